// What seeks, challenges and rematches share: loading the players, and starting their game. Writes
// are serialized among all servers, so nothing changes between the two.
#pragma once

#include "domain/matchmaking/challenge.h"
#include "server/api/players/players.h"

// More columns of the player `p`, for read_participant.
#define PARTICIPANT_COLUMNS                                                                        \
    ", (SELECT count(*) FROM playing WHERE player = p.id AND slow = 0) AS live_game_count"         \
    ", (SELECT count(*) FROM playing WHERE player = p.id AND slow = 1) AS slow_game_count"         \
    ", (SELECT wait_until FROM strikes WHERE player = p.id) AS wait_until"

// `row` also has the columns id and bot.
Participant read_participant(Row row);

// `other` may be empty, for a challenge that anyone may accept.
Opponents load_opponents(Database *database, const char *caller, const char *other);

// Adds the header Retry-After if the request was rejected with "left-games".
void add_retry_header(const Database *database, Request *request, const Participant *caller);

RoomCode start_game(Database *database, GameOptions game_options, const char *first,
                    const char *second, SideChoice first_side);

static inline PlayerId to_player_id(const char *text) {
    PlayerId id;
    (void)snprintf(id.text, sizeof id.text, "%s", text ? text : "");
    return id;
}
