# Each header here is implemented once: beside it where C and pthreads suffice, and otherwise in
# both posix/ and windows/.
find_package(Threads REQUIRED)
makhos_layer(os USES base Threads::Threads)

get_target_property(sources os SOURCES)
if(WIN32)
    list(FILTER sources EXCLUDE REGEX "/os/posix/")
    target_link_libraries(os PUBLIC ws2_32 iphlpapi psapi shell32 ole32)
else()
    list(FILTER sources EXCLUDE REGEX "/os/windows/")
endif()
set_target_properties(os PROPERTIES SOURCES "${sources}")
