include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/site.cmake)

set(data_directory ${PROJECT_SOURCE_DIR}/data)
file(GLOB_RECURSE data_files CONFIGURE_DEPENDS RELATIVE ${data_directory} ${data_directory}/*)
list(FILTER data_files EXCLUDE REGEX "\\.(md|tmp)$")
makhos_embed(data_source DATA_FILES ${data_directory} ${data_files})

if(MAKHOS_SITE)
    set(site_files site.json site.bin)
endif()
makhos_embed(site_source SITE_FILES ${site_directory} ${site_files})

makhos_layer(assets USES search os SOURCES ${data_source} ${site_source})
if(MAKHOS_SITE)
    add_dependencies(assets site)
endif()
