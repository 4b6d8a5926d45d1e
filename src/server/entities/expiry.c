#include "server/entities/expiry.h"

int64_t entity_get_expiry(Database *database, const Kind *kind, const char *id) {
    return NUMBER_OF(database, "SELECT expires FROM expiries WHERE entity = $1 || $2",
                     TEXT(kind->prefix), TEXT(id));
}

static void schedule_kind(Database *database, const Kind *kind) {
    // Only a room's key has no colon.
    EXEC(database,
         "INSERT INTO expiries (entity, expires) SELECT id, $2 FROM entities"
         " WHERE CASE WHEN $1 = '' THEN id NOT LIKE '%:%' ELSE id LIKE $1 || '%' END"
         " ON CONFLICT DO NOTHING",
         TEXT(kind->prefix), NUMBER(kind_get_next_expiry(kind)));
}

void expiry_schedule_all(Database *database) {
    for (const Records *const *records = database->records; *records; records++)
        for (const Kind *const *kind = (*records)->kinds; kind && *kind; kind++)
            if ((*kind)->retention_days)
                schedule_kind(database, *kind);
}

static const char *find_due_key(Database *database) {
    return row_text(SELECT_ONE(database,
                               "SELECT entity FROM expiries WHERE expires <= $1"
                               " ORDER BY expires LIMIT 1",
                               NUMBER(database->now.at)),
                    "entity");
}

bool expiry_has_due(Database *database) {
    return find_due_key(database) != NULL;
}

static bool is_retained(Database *database, const Kind *kind, const char *id) {
    Entity entity = {0};
    bool is_needed = kind->is_retained && entity_load(database, kind, id, &entity) &&
                     kind->is_retained(database, &entity);
    entity_free(&entity);
    return is_needed;
}

bool expiry_process_next(Database *database) {
    const char *key = find_due_key(database);
    if (!key)
        return false;
    EXEC(database, "DELETE FROM expiries WHERE entity = $1", TEXT(key));
    const Kind *kind = kind_of_key(database->records, key);
    if (!kind || !kind->retention_days)
        return true;
    const char *id = key + strlen(kind->prefix);
    if (is_retained(database, kind, id))
        entity_renew(database, kind, id);
    else
        entity_expire(database, kind, id);
    return true;
}
