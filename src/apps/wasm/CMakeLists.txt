# The WebAssembly modules. Their functions name themselves: see call.h.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "WASI")
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)

function(makhos_module name)
    add_executable(${name} ${sources})
    makhos_link(${name} ${MAKHOS_PURE_LAYERS})
    target_compile_options(${name} PRIVATE -Oz)
    target_link_options(${name} PRIVATE -mexec-model=reactor LINKER:--stack-first,--strip-all
                                        LINKER:-z,stack-size=2097152)
    set_target_properties(${name} PROPERTIES SUFFIX .wasm
                          RUNTIME_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/build/modules)
endfunction()

makhos_module(${MAKHOS_MODULE})

# The light module searches nothing, so the build without SIMD serves every browser.
if(NOT CMAKE_C_FLAGS MATCHES "simd")
    makhos_module(makhos-light)
    target_compile_definitions(makhos-light PRIVATE LIGHT_MODULE)
endif()
