# What `cmake --install` puts under a prefix. scripts/package wraps it.

# makhos_install_manual(FORMAT PATH) installs what `makhos manual` prints.
function(makhos_install_manual format path)
    install(CODE "
        set(file \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${path}\")
        get_filename_component(directory \"\${file}\" DIRECTORY)
        file(MAKE_DIRECTORY \"\${directory}\")
        execute_process(COMMAND \"$<TARGET_FILE:makhos>\" manual --format ${format}
                        OUTPUT_FILE \"\${file}\" COMMAND_ERROR_IS_FATAL ANY)")
endfunction()

set(top ${PROJECT_SOURCE_DIR})
set(docs share/doc/makhos)
configure_file(makhos.pc.in makhos.pc @ONLY)

install(TARGETS makhos libmakhos RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(FILES ${top}/include/makhos.h DESTINATION include)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/makhos.pc DESTINATION lib/pkgconfig)
install(FILES makhos.service DESTINATION lib/systemd/system)

makhos_install_manual(man share/man/man6/makhos.6)
makhos_install_manual(bash share/bash-completion/completions/makhos)
makhos_install_manual(zsh share/zsh/site-functions/_makhos)
makhos_install_manual(fish share/fish/vendor_completions.d/makhos.fish)

install(DIRECTORY ${top}/docs/ DESTINATION ${docs})
file(GLOB examples CONFIGURE_DEPENDS ${top}/examples/*.c *.conf *.default)
install(FILES ${top}/api/openapi.json DESTINATION ${docs})
install(FILES ${examples} DESTINATION ${docs}/examples)
install(FILES ${top}/LICENSE DESTINATION ${docs} RENAME copyright)
