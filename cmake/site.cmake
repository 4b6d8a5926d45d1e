# The target `site`: the WebAssembly modules, then the pages, into build/PRESET/web/.

set(site_directory ${PROJECT_BINARY_DIR}/web)
add_custom_target(site
    COMMAND ${PROJECT_SOURCE_DIR}/scripts/lib/build-site ${site_directory}
    BYPRODUCTS ${site_directory}/site.json ${site_directory}/site.bin
    COMMENT "Building the site"
    USES_TERMINAL VERBATIM)
