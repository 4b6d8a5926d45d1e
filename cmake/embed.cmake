# makhos_embed(VARIABLE SYMBOL FOLDER [file...])
# Sets VARIABLE to a C source that holds the files, as the EmbeddedFile array SYMBOL. The assembler
# reads them with .incbin, which takes a moment where a hex array takes seconds a megabyte.
function(makhos_embed variable symbol directory)
    set(blocks "")
    set(entries "")
    set(index 0)
    foreach(file IN LISTS ARGN)
        math(EXPR index "${index} + 1")
        string(APPEND blocks "EMBED(${symbol}_${index}, \"${directory}/${file}\");\n")
        string(APPEND entries "    {\"${file}\", ${symbol}_${index}, ${symbol}_${index}_end},\n")
    endforeach()
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
    file(CONFIGURE OUTPUT ${source} CONTENT [[
#include "platform/assets/embedded.h"
${blocks}const EmbeddedFile ${symbol}[] = {
${entries}    {0},
};
]])
    list(TRANSFORM ARGN PREPEND ${directory}/ OUTPUT_VARIABLE paths)
    # The link-time optimizer's cache would not notice a changed file.
    set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${paths}"
                                                     COMPILE_OPTIONS -fno-lto)
    set(${variable} ${source} PARENT_SCOPE)
endfunction()
