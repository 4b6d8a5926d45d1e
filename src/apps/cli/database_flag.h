// The --db flag of the commands that use the server's database.
#pragma once

#include "apps/command/command.h"
#include "server/api/features.h"
#include "server/entities/maintenance.h"

#define DATABASE_FLAG                                                                              \
    FLAG(.name = "db", .value = "FILE", .variable = true,                                          \
         .help =                                                                                   \
             "a SQLite file or a postgresql:// URL; by default rooms.db in the data directory")

// Appends the flag's value or its default, which is the service's database if the user has none.
// Returns a STATUS.
int database_location(const Arguments *arguments, bool creates_directory, Text *location);

// Copies from --db to the first operand, and reports the totals. Returns a STATUS.
int database_copy_with(const Arguments *arguments, Copier *copier);
