#include "apps/cli/host_link.h"

#include "server/api/admin/host.h"
#include "server/api/admin/settings.h"
#include "server/api/features.h"
#include "server/entities/maintenance.h"

bool create_host_link(const char *location, const char *origin, const char *path, bool revokes,
                      Text *link, StoreError *error) {
    Database *database = database_open(location, ACCESS_BESIDE, feature_records(), error);
    if (!database)
        return false;
    database_begin_alone(database);
    if (database->version < SCHEMA_VERSION)
        database_fail(database, "of an older version: makhos serve upgrades it");
    origin = origin ? origin : setting_get(database, "url");
    if (!origin)
        database_fail(database, "no server has used it yet: start makhos serve first");
    if (revokes)
        host_revoke_all(database);
    if (origin)
        text_format(link, "%s%s#%s", origin, path, host_create_link_code(database).text);
    bool committed = database_commit(database);
    *error = database->error;
    database_close(database);
    return committed;
}
