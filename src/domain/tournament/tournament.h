// The state of a tournament: start from {0} and apply each event of its log in order.
//
// Only facts are state: who entered, who was paired, and how each game ended. Scores, ranks and the
// status are computed on demand, so correcting a result has nothing to undo. Every string points
// into the log.
#pragma once

#include "domain/room/code.h"
#include "domain/tournament/settings.h"

enum {
    // Version 2 treats unplayed games as FIDE does, and advances nobody from a knockout match that
    // both players miss. A version 1 event is upgraded by its next change, unless it has finished.
    TOURNAMENT_VERSION = 2,
    NOBODY = -1,
    PLAY_OFF_PAIR_COUNT = 6,
    PAIRING_MAX_GAMES = TOURNAMENT_MAX_GAMES + 2 * PLAY_OFF_PAIR_COUNT + 1,
};

typedef struct {
    const char *name;
    const char *team;   // empty for none
    const char *player; // the id of a player of the site, or NULL
    int group;          // from 0; NOBODY if in none
    int division;       // index into `settings.divisions`; 0 if there are none
    int team_index;     // in a team event
    int board_order;    // in a team event: the registered order, lowest first
    int line_up_order;  // in a team event: the order chosen for the next rounds, lowest first
    int play_off_score; // for TIE_PLAY_OFF; higher is better
    int skip_points;    // for the round that `skipping` refers to
    bool withdrawn;
    bool skipping;   // the next round
    bool is_starter; // present when round 1 was paired
    bool expelled;   // the site's player was banned or deleted after being paired
    bool removed;    // erased; the index is kept so that later ids do not change
    int entered_seq;
    int named_seq; // of the event that holds `name`
    int renamed_seq;
    int rejoin_count; // with their own token, since the organiser last readmitted them
    int token_generation;
} Entrant;

// The first two are also the index of that player in a pairing.
typedef enum { WON_BY_FIRST, WON_BY_SECOND, DRAWN, LOST_BY_BOTH } GameResult;

typedef struct {
    uint8_t result; // a GameResult
    bool forfeit;
    const json_t *played; // the event that holds its moves, or NULL
} PairingGame;

typedef struct {
    int players[2]; // the first has Black in the first game; the second is NOBODY for a bye
    int round;      // from 0
    // From 0. In a knockout, the position in the division's bracket; in a team event, the board
    // within the match.
    int slot;
    int count;
    PairingGame games[PAIRING_MAX_GAMES];
    int chosen;     // whom the organiser advanced from a level knockout match, or NOBODY
    bool walkover;  // forfeited when it was paired, by a player who had withdrawn
    bool unopposed; // in a team match, the other team had no player for this board
    bool online;
    RoomCode room;   // of the game in progress; empty for none
    int changed_seq; // of the last change to its players or results
    int touched_seq; // of the last change to its venue or scoresheets
} Pairing;

typedef struct {
    int teams[2]; // team indexes; the first has Black on board 1, and the second may be NOBODY
    int round;
    int first; // its pairings are `first` to `first + count - 1`
    int count;
} TeamMatch;

// A bye that a player asked for.
typedef struct {
    int round;
    int entrant;
    int points;
} Skip;

typedef struct {
    int first; // its pairings are `first` to `first + count - 1`
    int count;
    int version;
    int slot_count; // in each division's bracket; a slot that nobody reached has no pairing
    bool knockout;
    bool last;  // the final, in slot 0, with any third-place match in slot 1
    int ballot; // its number in the deck, or 0
    const char *opening;
    int64_t started_at;
    int64_t ends_at; // by the hall's clock, or 0
} Round;

typedef struct {
    int seq;
    int version;
    json_t *log;      // the event with seq n is at index n - 1
    size_t log_bytes; // without the online games
    TokenHash organiser;
    uint8_t secret[32]; // the other tokens and the room codes are derived from it
    int helper_generation, join_generation;
    TournamentSettings settings;
    Entrant *entrants; // in seeding order
    int entrant_count;
    int team_count; // in a team event; a team may have no members left
    Pairing *pairings;
    int pairing_count;
    TeamMatch *matches;
    int match_count;
    Skip *skips;
    int skip_count;
    Round rounds[TOURNAMENT_MAX_ROUNDS];
    int round_count;
    int paired_seq;    // of the last event that paired or undid a round
    int structure_seq; // of the last event that changed more than pairings and standings
    int64_t played_at, played_clock; // of the last online game's end, or the last "due" event
    int due_count;                   // "due" events since a round was last paired
    bool ended;                      // early, by the organiser
    bool is_unchanged;               // by the last action: see mark_unchanged
} Tournament;

// The copy keeps the log alive but must not read it, so another thread may use the copy while the
// original changes. Returns false if memory runs out; free the copy either way.
bool tournament_copy(const Tournament *t, Tournament *copy);

// Leaves `t` as {0}.
void tournament_free(Tournament *t);

// Returns NULL before round 1.
static inline const Round *get_latest_round(const Tournament *t) {
    return t->round_count ? &t->rounds[t->round_count - 1] : NULL;
}

static inline bool is_bye(const Pairing *pairing) {
    return pairing->players[1] == NOBODY;
}

// Returns the index in `Pairing.players` of whoever has Black in `game`, which counts from 0.
static inline int get_black_index(int game) {
    return game % 2;
}

static inline int get_board_number(const Tournament *t, const Pairing *pairing) {
    return (int)(pairing - t->pairings) - t->rounds[pairing->round].first + 1;
}

static inline int get_pairing_division(const Tournament *t, const Pairing *pairing) {
    return t->entrants[pairing->players[0]].division;
}

// Returns NULL if `entrant` has no pairing in `round`.
Pairing *find_pairing(const Tournament *t, const Round *round, int entrant);

bool was_paired(const Tournament *t, int entrant);

// Plays `opening`, which may be NULL, and then `moves`. Free `game` even if this fails.
bool tournament_replay_game(const Tournament *t, const char *opening, const char *moves,
                            Game *game);

// The public id of the entrant at index 0 is "p1".
typedef struct {
    char text[16];
} EntrantId;

EntrantId format_entrant_id(int entrant);
json_t *entrant_to_json(int entrant);

// Returns NOBODY if `id` is NULL, malformed or out of range. The entrant may have been removed.
int parse_entrant_id(const Tournament *t, const char *id);

// The same, but also NOBODY for a removed entrant.
int find_entrant(const Tournament *t, const char *id);
