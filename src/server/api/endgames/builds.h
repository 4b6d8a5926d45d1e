// Builds endgame tables in the background: up to six pieces automatically, and seven on request.
// Each build is a child process at the lowest priority, so running out of memory ends only the
// child. Call these on the event loop.
#pragma once

#include "game/rules/rules.h"
#include "server/http/router.h"

enum { DEFAULT_AUTOMATIC_TABLE_PIECES = 6 };

// Sets the piece count to build without a request. Four or fewer builds nothing.
void table_builds_set_automatic_pieces(int pieces);

// Queues a build up to `pieces`, 5 to 7. Returns false if the machine lacks the memory or disk
// space. A request for tables that are installed or being built succeeds and changes nothing.
bool table_builds_start(Server *server, Rules rules, int pieces);

// Returns an array with an object for each rule set:
//   {"rules", "pieces", "building": null or {"pieces", "percent"}, "canBuild", "error"}
// `pieces` is what is installed, and a queued build has percent 0. `canBuild` says that seven
// pieces are missing and would fit. `error` is null, "memory" or "disk" if they would not fit, or
// "failed" if the last build did not finish; the server's standard error has the cause.
json_t *table_builds_json(const Server *server);

void table_builds_tick(Server *server);
