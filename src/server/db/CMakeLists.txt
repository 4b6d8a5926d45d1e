# STRICT tables came with SQLite 3.37, and pipelines with libpq 14.
if(WIN32)
    set_source_files_properties(postgres.c PROPERTIES HEADER_FILE_ONLY TRUE)
else()
    set(libpq libpq>=14)
endif()
makhos_layer(db USES entity os PACKAGES sqlite3>=3.37 ${libpq} libsodium libutf8proc)
