// The host's credentials, and the audit log of what the host did.
#pragma once

#include "server/http/router.h"

// The bearer token must be that of a host's session.
extern const RouteRole HOST;

// Stores and returns a code that opens one session, within an hour.
Token host_create_link_code(Database *database);

// Ends every session, and invalidates every unused code.
void host_revoke_all(Database *database);

// `target` is "KIND ID", a path or empty. `request_key` is an Idempotency-Key, or NULL.
void audit_log_append(Database *database, const char *action, const char *target,
                      const char *detail, const char *request_key);

// Whether an entry has this Idempotency-Key, which may be NULL.
bool audit_log_has_key(Database *database, const char *request_key);
