add_executable(ratings-bench EXCLUDE_FROM_ALL settle.c)
makhos_link(ratings-bench matchmaking)
