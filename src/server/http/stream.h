// Server-Sent Events, for an entity of any kind.
#pragma once

#include "server/http/http_request.h"

// Each writes one line of JSON.
typedef struct {
    void (*write_event)(Text *text, const CachedEntity *cached,
                        int seq); // NULL to send only states
    void (*write_state)(Text *text, const EntityCache *cache, const CachedEntity *cached,
                        int seat); // or NULL
    const char *state_event;       // NULL for "state"
    // Optional: whether its readers need to learn quickly that the connection is dead.
    bool (*is_urgent)(const CachedEntity *cached);
    int max_spectators; // on one server; 0 for the usual number
    // Optional: the kind of the caller's own entity. The stream ends when its stream_epoch changes.
    const Kind *caller_kind;
} StreamView;

// Turns the exchange into a stream of the events after the seq that it asks for, or rejects it.
void stream_open(const HttpRequest *http, CachedEntity *cached, int seat, const StreamView *view,
                 const char *caller_id);
