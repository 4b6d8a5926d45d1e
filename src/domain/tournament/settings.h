// What the organiser chooses. The JSON names are stored and public.
#pragma once

#include "domain/room/body.h"

enum {
    TOURNAMENT_MAX_PLAYERS = 1000,
    TOURNAMENT_MAX_SCHEDULED = 256, // players in one of the host's events
    TOURNAMENT_MAX_ROUNDS = 64,
    TOURNAMENT_MAX_GAMES = 12, // in a pairing, before any extra games
    TOURNAMENT_MAX_DIVISIONS = 16,
    TOURNAMENT_MAX_TEAM_BOARDS = 10,
    TOURNAMENT_MAX_LABEL = LINE_MAX_GRAPHEMES, // in a title, a name, a team or a division
    POINT = 100,                               // points are counted in hundredths
    BYE_AS_WIN = -1,
};

typedef enum { SYSTEM_SWISS, SYSTEM_ROUND_ROBIN, SYSTEM_GROUPS, SYSTEM_KNOCKOUT, SYSTEMS } System;

typedef enum {
    TIE_BUCHHOLZ,
    TIE_BUCHHOLZ_CUT,
    TIE_SONNEBORN_BERGER,
    TIE_HEAD_TO_HEAD,
    TIE_WINS,
    TIE_DIFFERENCE,
    TIE_MINOR,
    TIE_PLAY_OFF,
    TIE_BREAKS,
    TIE_GIVEN, // internal: see compute_standings_with
} TieBreak;

// How a level knockout match is decided.
typedef enum { TIE_RULE_EXTRA_GAMES, TIE_RULE_SEED, TIE_RULE_PLAY_OFF } TieRule;

typedef struct {
    const char *title;
    Rules rules;
    System system;
    int rounds; // of a Swiss; 0 for automatic
    int games;
    int knockout_games; // 0 for as many as in other rounds
    int win, draw, loss;
    int bye;             // on the scale of `win`, or BYE_AS_WIN
    bool scores_matches; // a pairing earns points once, as a whole
    TieBreak tie_breaks[TIE_BREAKS];
    int tie_break_count;
    int groups;     // 0 for automatic
    int advance;    // from each group
    int qualifiers; // for a knockout after a Swiss or round robin, in each division; 0 for none
    bool third_place;
    TieRule tie_rule;
    bool ballots;
    bool apart;      // keeps teammates from meeting
    int teams;       // how many of a team's best players count; 0 for no team standings
    int team_boards; // in a match between teams; 0 for an individual event
    bool free_line_up;
    const char *divisions[TOURNAMENT_MAX_DIVISIONS];
    int division_count; // 0 if the event is not divided
    bool online;
    bool agreed_draws;
    TimeControl clock;
    int wait; // seconds until a no-show forfeits
    bool listed;
    // The host's events have no organiser. They are rated, and start and pair themselves.
    int64_t starts_at; // Unix milliseconds; 0 for an organiser's event
    int every;         // seconds until the next such event; 0 for none
    int pause;         // seconds between rounds
} TournamentSettings;

// Sets the defaults and then applies `object`. The strings in `settings` point into `object`.
bool settings_create(json_t *object, TournamentSettings *settings, DomainError *error);

// If `begun`, rejects a change that would reinterpret the rounds so far.
bool settings_change(json_t *object, bool begun, TournamentSettings *settings, DomainError *error);

json_t *settings_to_json(const TournamentSettings *settings);

static inline int get_bye_points(const TournamentSettings *settings) {
    return settings->bye == BYE_AS_WIN ? settings->win : settings->bye;
}

// An event without divisions has one.
static inline int count_divisions(const TournamentSettings *settings) {
    return settings->division_count ? settings->division_count : 1;
}

// Returns the index of the division called `name`, or -1.
int find_division(const TournamentSettings *settings, const char *name);

const char *get_tie_break_name(TieBreak kind);
bool read_venue(const json_t *object, bool *online, DomainError *error);
bool read_points_field(const json_t *object, const char *key, int *hundredths, DomainError *error);

// Replaces the text of the field `key`, if it has one, with its normalized form.
bool read_label(json_t *object, const char *key, const char **text, DomainError *error);

static inline bool reject_no_memory(DomainError *error) {
    return REJECT(error, "no-memory");
}
