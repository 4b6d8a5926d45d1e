// Rebuilds the derived rows while servers go on taking moves.
#pragma once

#include "server/entities/event_log.h"

// `changed_rows` gets the number of rows that had to be inserted or deleted.
bool store_rebuild(const char *location, const Records *const *records, int64_t *changed_rows,
                   StoreError *error);
