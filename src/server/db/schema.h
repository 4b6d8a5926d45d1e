// Each table is described once. Its creation, backup, deletion and rebuilding all follow from that.
#pragma once

#include "server/db/database.h"

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})
#define TABLES(...) .tables = ((const Table *const[]){__VA_ARGS__, NULL})
#define KINDS(...) .kinds = ((const struct Kind *const[]){__VA_ARGS__, NULL})

// Once released, a definition never changes. To alter a table, keep the old definition as the
// `previous` of a new one, and add the ALTER to that version's step in schema.c. New columns go
// last.
typedef struct Table {
    const char *name;
    int since;           // the version of the schema that brought it
    const char *columns; // "name text, count int": only these two types, and never NULL
    const char *key;
    const char *const *indexes; // each is "a, b" or "(a, b) WHERE ..."
    bool derived;               // it can be rebuilt from the logs
    bool transient;             // it describes running servers, and is not copied
    const struct Kind *owner;   // its rows go with the entity whose id is in this column
    const char *owner_column;
    const struct Table *previous;
    // Optional: a column of token hashes, which entity_remove turns into tombstones.
    const char *tombstone_column;
} Table;

// What one feature keeps in the database. Any of it may be NULL.
typedef struct Records {
    const struct Kind *const *kinds;
    const Table *const *tables;
    void (*rebuilt)(Database *database); // runs once every log has been replayed
    // The follower's derive, react and erase run after those of another feature's kind.
    const struct Kind *follows;
    const struct Kind *follower;
} Records;

extern const Table ENTITIES, EVENTS, PRESENCE;

// Every table in turn, the store's own first, and then NULL.
const Table *table_number(const Database *database, int number);

// The table as this database has it; NULL if its schema is too old.
const Table *table_in(const Database *database, const Table *table);

// Appends the names of the first columns, with commas between. Gives their number.
int table_write_columns(const Table *table, int max, Text *sql);

// Takes the database from its version to this one, within the transaction.
void schema_advance(Database *database, int version);
