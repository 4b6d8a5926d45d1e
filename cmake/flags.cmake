# Compiler and linker settings for every target.

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
if(NOT CMAKE_RUNTIME_OUTPUT_DIRECTORY)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_program(CCACHE ccache)
if(CCACHE)
    set(CMAKE_C_COMPILER_LAUNCHER ${CCACHE})
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

include_directories(${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wformat=2 -Wvla
                    -Wno-missing-field-initializers -ffunction-sections -fdata-sections)
add_compile_definitions(_GNU_SOURCE)
add_link_options(LINKER:--gc-sections)

if(CMAKE_SYSTEM_NAME STREQUAL "WASI")
    # Given -O when linking, clang would run whatever wasm-opt it finds.
    set(CMAKE_C_FLAGS_RELEASE -DNDEBUG)
    add_compile_options(-O3)
    return()
endif()

if(WIN32)
    include_directories(BEFORE SYSTEM ${PROJECT_SOURCE_DIR}/src/platform/os/windows/include)
    add_compile_definitions(WIN32_LEAN_AND_MEAN NOGDI _WIN32_WINNT=0x0a00 _FILE_OFFSET_BITS=64
                            _POSIX_THREAD_SAFE_FUNCTIONS)
else()
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
    add_link_options(-fuse-ld=lld LINKER:--as-needed LINKER:-z,relro,-z,now)
endif()
link_libraries(m)

# Runs on any x86-64 made since 2009. The engine chooses wider vectors at run time.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    add_compile_options(-march=x86-64-v2)
endif()

if(MAKHOS_SANITIZERS)
    add_compile_options(-O1 -fsanitize=${MAKHOS_SANITIZERS} -fno-sanitize-recover=all
                        -fno-omit-frame-pointer -gline-tables-only)
    add_compile_definitions(MAKHOS_SANITIZED)
    add_link_options(-fsanitize=${MAKHOS_SANITIZERS})
endif()

if(CMAKE_INTERPROCEDURAL_OPTIMIZATION)
    add_link_options(LINKER:--thinlto-cache-dir=${PROJECT_BINARY_DIR}/lto-cache)
endif()
