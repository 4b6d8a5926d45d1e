add_executable(bridge EXCLUDE_FROM_ALL bridge.c)
