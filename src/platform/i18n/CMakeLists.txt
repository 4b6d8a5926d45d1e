# Each catalog is compiled in as a string, so that wording a message cannot fail or need a parser.
set(directory ${PROJECT_SOURCE_DIR}/locales)
set(script ${CMAKE_CURRENT_SOURCE_DIR}/flatten.cmake)
file(GLOB catalogs CONFIGURE_DEPENDS RELATIVE ${directory} ${directory}/*/*.json)
set(rows "")
set(parts "")
foreach(catalog IN LISTS catalogs)
    set(part ${CMAKE_CURRENT_BINARY_DIR}/${catalog}.inc)
    add_custom_command(OUTPUT ${part} DEPENDS ${directory}/${catalog} ${script}
        COMMAND ${CMAKE_COMMAND} -DIN=${directory}/${catalog} -DOUT=${part} -P ${script})
    string(REGEX REPLACE "^(.*)/(.*)\\.json$" "\"\\1\", \"\\2.\"" names ${catalog})
    string(APPEND rows "{${names},\n#include \"${catalog}.inc\"\n},\n")
    list(APPEND parts ${part})
endforeach()
file(CONFIGURE OUTPUT catalogs.c CONTENT [[
#include "platform/i18n/catalog.h"
const Catalog CATALOGS[] = {
${rows}{0}};
]])
makhos_layer(i18n USES base SOURCES ${CMAKE_CURRENT_BINARY_DIR}/catalogs.c ${parts})
