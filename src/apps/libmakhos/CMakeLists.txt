file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(libmakhos SHARED ${sources})
target_link_libraries(libmakhos PRIVATE assets notation i18n)
target_compile_definitions(libmakhos PRIVATE MAKHOS_VERSION="${PROJECT_VERSION}")

# No release breaks a program written for an earlier one, so the soname stays at 1.
set_target_properties(libmakhos PROPERTIES OUTPUT_NAME makhos VERSION 1.0.0 SOVERSION 1)
target_link_options(libmakhos PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
