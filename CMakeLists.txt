cmake_minimum_required(VERSION 3.25)
project(makhos VERSION 2.0.0 LANGUAGES C
        DESCRIPTION "Learn and play American and Thai checkers")

option(MAKHOS_SITE "Build the site (needs Node) and embed it in makhos" OFF)
option(MAKHOS_PURE "Build only the layers that need no operating system" OFF)
set(MAKHOS_DIRECTORIES "src/apps/wasm" CACHE STRING "The directories to build beside the pure layers")
set(MAKHOS_SANITIZERS "" CACHE STRING "The value for -fsanitize")

if(NOT MAKHOS_PURE)
    enable_language(CXX)
endif()

include(cmake/flags.cmake)
include(cmake/layers.cmake)
include(cmake/layer-graph.cmake)

makhos_add_layers()
makhos_write_layer_graph()
if(NOT MAKHOS_PURE AND NOT WIN32)
    enable_testing()
    include(cmake/tests.cmake)
    makhos_add_directories(bench bench/* examples packaging)
endif()
