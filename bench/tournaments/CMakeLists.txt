add_executable(swiss-bench EXCLUDE_FROM_ALL swiss.c)
makhos_link(swiss-bench tournament os)
