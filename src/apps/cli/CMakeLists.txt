include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)

makhos_program(makhos USES command bot hub api image assets os room ${MAKHOS_PURE_LAYERS})

makhos_embed(caddy_source CADDY_FILES ${PROJECT_SOURCE_DIR}/packaging/caddy site.caddy options.caddy)
target_sources(makhos PRIVATE ${caddy_source})

if(WIN32)
    enable_language(RC)
    target_sources(makhos PRIVATE ${PROJECT_SOURCE_DIR}/packaging/windows/makhos.rc)
    target_link_options(makhos PRIVATE LINKER:--stack,8388608)
else()
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(libedit REQUIRED QUIET IMPORTED_TARGET libedit)
    target_link_libraries(makhos PRIVATE PkgConfig::libedit)
endif()
