add_executable(example-selfplay selfplay.c)
target_link_libraries(example-selfplay PRIVATE libmakhos)
