# The order of the layers. Each includes and calls only what is later in its list, and within a
# group, only what its CMakeLists.txt links. `scripts/lint layers` checks the sources against the
# graph that this file writes.

set(MAKHOS_GROUPS apps protocols server platform domain teaching engine game base)
# These include no header of an operating system.
set(MAKHOS_PURE_GROUPS domain teaching engine game base)
# Each directory that matches a "*" is a layer of its own.
set(MAKHOS_WEB_LAYERS pages/* features ui platform)

function(makhos_to_json_array variable)
    list(TRANSFORM ARGN REPLACE "^.+$" "\"\\0\"")
    list(JOIN ARGN ", " items)
    set(${variable} "[${items}]" PARENT_SCOPE)
endfunction()

# Sets VARIABLE to the directories of the targets that those in DIRECTORY link.
function(makhos_get_linked_directories variable directory)
    set(linked "")
    get_directory_property(targets DIRECTORY ${directory} BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
        get_target_property(own ${target} LINK_LIBRARIES)
        get_target_property(inherited ${target} INTERFACE_LINK_LIBRARIES)
        foreach(library IN LISTS own inherited)
            string(REGEX REPLACE "^\\$<TARGET_NAME_IF_EXISTS:(.*)>$" "\\1" library ${library})
            if(TARGET ${library} AND NOT library MATCHES "::")
                get_target_property(source ${library} SOURCE_DIR)
                file(RELATIVE_PATH source ${PROJECT_SOURCE_DIR} ${source})
                list(APPEND linked ${source})
            endif()
        endforeach()
    endforeach()
    list(REMOVE_DUPLICATES linked)
    set(${variable} ${linked} PARENT_SCOPE)
endfunction()

function(makhos_write_layer_graph)
    set(links "{}")
    get_directory_property(directories DIRECTORY ${PROJECT_SOURCE_DIR} SUBDIRECTORIES)
    foreach(directory IN LISTS directories)
        file(RELATIVE_PATH layer ${PROJECT_SOURCE_DIR} ${directory})
        makhos_get_linked_directories(linked ${directory})
        makhos_to_json_array(linked ${linked})
        string(JSON links SET "${links}" ${layer} "${linked}")
    endforeach()
    makhos_to_json_array(groups ${MAKHOS_GROUPS})
    makhos_to_json_array(pure ${MAKHOS_PURE_GROUPS})
    makhos_to_json_array(web ${MAKHOS_WEB_LAYERS})
    file(WRITE ${PROJECT_BINARY_DIR}/layers.json
         "{\"groups\": ${groups}, \"pure\": ${pure}, \"web\": ${web}, \"links\": ${links}}\n")
endfunction()
