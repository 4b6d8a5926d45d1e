// Replaces postgres.c in the Windows build, which has no libpq.
#include "server/db/database.h"

#ifdef _WIN32
Database *postgres_open(const char *url, StoreAccess access, StoreError *error) {
    (void)url;
    (void)access;
    *error = (StoreError){"makhos.exe has no PostgreSQL driver: give --db a SQLite file"};
    return NULL;
}
#endif
