add_executable(fair-play-bench EXCLUDE_FROM_ALL flag_rates.c)
makhos_link(fair-play-bench fair_play assets pdn)
