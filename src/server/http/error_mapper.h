// Maps the domain's error keys to HTTP statuses and English messages.
#pragma once

#include "server/http/route.h"

// Searches the common table, then each feature's. `features` ends with NULL.
const ErrorMapping *find_error_mapping(const Feature *const *features, const char *key);

// A key that no table has gives status 500.
HttpError map_domain_error(const Feature *const *features, const DomainError *error);
