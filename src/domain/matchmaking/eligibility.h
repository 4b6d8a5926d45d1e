// Who may seek a game, and which two players may start one.
#pragma once

#include "domain/matchmaking/game_options.h"

enum {
    MAX_LIVE_GAMES = 1,
    MAX_BOT_LIVE_GAMES = 32,
    MAX_CORRESPONDENCE_GAMES = 20,
    SEEK_LIFETIME_MS = 30000, // unless the seeker has a stream open
    // A seek alert notifies its owner of other players' seeks.
    ALERT_LIFETIME_MS = 3 * 3600 * 1000,
    ALERT_MIN_INTERVAL_MS = 10 * 60 * 1000,
    ALERT_VISIBLE_MS = 2 * 60 * 1000,
};

// What matchmaking knows of a player.
typedef struct {
    PlayerId id; // empty for the open seat of a challenge
    bool bot;
    int live_game_count;
    int correspondence_game_count;
    int64_t wait_until; // see strikes.h
} Participant;

// The whole seconds that `participant` must still wait after leaving games; 0 for none.
int get_penalty_seconds(const Participant *participant, int64_t now_ms);

// Rejects with "left-games" during that wait.
bool check_penalty(const Participant *participant, int64_t now_ms, DomainError *error);

// DECISION_APPEND stores the seek. A seek for a live game during one is DECISION_DONE, since it
// may be a retry of the seek that found that game.
Decision seek_decide(const Participant *seeker, GameOptions game_options, int64_t now_ms,
                     DomainError *error);

// `are_separated` is true if either blocks the other, or a class keeps them apart. The error never
// tells that from the other player being busy.
bool check_opponents(const Participant *caller, const Participant *other, bool are_separated,
                     GameOptions game_options, DomainError *error);
