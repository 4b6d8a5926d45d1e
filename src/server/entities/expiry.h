// Deletes entities that have not been used for their kind's retention_days. Dates are on the
// calendar, unlike an entity's deadline, so they also pass while no server runs.
#pragma once

#include "server/entities/event_log.h"

// Unix ms, always at midnight UTC; 0 if the entity does not expire.
int64_t entity_get_expiry(Database *database, const Kind *kind, const char *id);

// Gives a full retention period, from now, to every entity that has no expiry date.
void expiry_schedule_all(Database *database);

bool expiry_has_due(Database *database);

// Deletes the entity that has been due longest, or renews it if its kind retains it. False if none
// was due.
bool expiry_process_next(Database *database);
