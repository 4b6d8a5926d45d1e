add_executable(endgames-bench EXCLUDE_FROM_ALL probes.c)
makhos_link(endgames-bench assets)
