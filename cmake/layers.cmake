# Each layer, src/GROUP/NAME/, is the target NAME, declared in the directory's own CMakeLists.txt.

# The layers that need no library, and so build for WebAssembly too.
set(MAKHOS_PURE_DIRECTORIES src/base src/game/* src/engine/* src/teaching/*)
list(TRANSFORM MAKHOS_PURE_DIRECTORIES PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE patterns)
file(GLOB MAKHOS_PURE_LAYERS CONFIGURE_DEPENDS ${patterns})
list(TRANSFORM MAKHOS_PURE_LAYERS REPLACE "^.*/" "")

# makhos_layer(NAME [USES layer...] [PACKAGES pkg-config-name...] [SOURCES extra...])
# A static library of every .c file in and under the current directory.
function(makhos_layer name)
    cmake_parse_arguments(ARG "" "" "USES;PACKAGES;SOURCES" ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
    list(APPEND sources ${ARG_SOURCES})
    if(sources)
        add_library(${name} STATIC ${sources})
    else()
        add_library(${name} INTERFACE)
    endif()
    if(ARG_PACKAGES)
        find_package(PkgConfig REQUIRED)
        pkg_check_modules(${name}_packages REQUIRED QUIET IMPORTED_TARGET GLOBAL ${ARG_PACKAGES})
        list(APPEND ARG_USES PkgConfig::${name}_packages)
    endif()
    if(sources)
        target_link_libraries(${name} PUBLIC ${ARG_USES})
    else()
        target_link_libraries(${name} INTERFACE ${ARG_USES})
    endif()
endfunction()

# Links a target with those of the layers that this build has.
function(makhos_link target)
    foreach(layer IN LISTS ARGN)
        target_link_libraries(${target} PRIVATE $<TARGET_NAME_IF_EXISTS:${layer}>)
    endforeach()
endfunction()

# Adds each directory that has a CMakeLists.txt.
function(makhos_add_directories)
    foreach(pattern IN LISTS ARGN)
        file(GLOB lists CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${pattern}/CMakeLists.txt)
        foreach(list IN LISTS lists)
            cmake_path(GET list PARENT_PATH directory)
            add_subdirectory(${directory})
        endforeach()
    endforeach()
endfunction()

function(makhos_add_layers)
    if(MAKHOS_PURE)
        makhos_add_directories(${MAKHOS_PURE_DIRECTORIES} ${MAKHOS_DIRECTORIES})
    else()
        makhos_add_directories(src/base src/*/*)
    endif()
endfunction()

# makhos_program(NAME USES layer...)
# The .c files in and under the current directory as a program. Each commands/FILE.c defines
# FILE_command, and the array COMMANDS lists them all.
function(makhos_program name)
    cmake_parse_arguments(ARG "" "" "USES" ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
    file(GLOB commands commands/*.c)
    list(TRANSFORM commands REPLACE "^.*/(.*)\\.c$" "\\1_command")
    set(declarations "")
    set(entries "")
    foreach(command IN LISTS commands)
        string(APPEND declarations "extern const Command ${command};\n")
        string(APPEND entries "&${command}, ")
    endforeach()
    file(CONFIGURE OUTPUT commands.c CONTENT [[
#include "apps/command/command.h"
${declarations}const Command *const COMMANDS[] = {${entries}NULL};
]])
    add_executable(${name} ${sources} ${CMAKE_CURRENT_BINARY_DIR}/commands.c)
    makhos_link(${name} ${ARG_USES})
endfunction()
