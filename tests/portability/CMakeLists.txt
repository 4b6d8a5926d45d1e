add_executable(portable-bench bench.c)
makhos_link(portable-bench assets)
