// The log as the public sees it, and the erasure of names from the stored log.
#pragma once

#include "domain/tournament/action.h"

// Returns the event at `seq` without its secrets and its bulk. Names are the entrants' current
// ones, so a corrected or removed name never appears.
json_t *view_tournament_event(const Tournament *t, int seq);

// If `event`, which changed `before` into `after`, corrects or removes names, adds "redact": the
// seqs of the events that hold the old ones.
void add_redactions(const Tournament *before, const Tournament *after, json_t *event);

// Returns the event at `seq` with every name that is no longer in use replaced by ERASED_NAME. It
// replays to the same final state. The caller frees it. Returns NULL if memory runs out.
char *redact_event(const Tournament *t, int seq);
