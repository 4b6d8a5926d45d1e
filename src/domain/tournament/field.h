// What the pairing systems share.
#pragma once

#include "domain/tournament/draw.h"
#include "domain/tournament/matching.h"

typedef struct {
    int entrant; // NOBODY stands for the bye
    int points;
    int color_balance; // played rounds as Black, less those as Red
    int color_streak;  // consecutive played rounds as Black, or negative as Red
    int played_rounds;
    bool has_unplayed_win; // by forfeit, or by a requested bye worth a win
    int score_group_size;
    int score_level; // how many distinct scores are lower
    int table_index; // in the round robin's table
    int games_left;  // in the round robin
} Contender;

typedef struct {
    const Tournament *t;
    Contender all[TOURNAMENT_MAX_PLAYERS];
    uint8_t met[TOURNAMENT_MAX_PLAYERS][TOURNAMENT_MAX_PLAYERS]; // a bye is a meeting with oneself
    Contender seats[TOURNAMENT_MAX_PLAYERS + 1];                 // those being matched
    int partners[TOURNAMENT_MAX_PLAYERS + 1];
    int count;
    int table_size; // of the round robin: an even number
} Field;

// The cost of one color for a third consecutive round, or of three more of it than of the other.
enum { UNFAIR_COLOR_COST = 512 };

static inline int get_min(int first, int second) {
    return first < second ? first : second;
}

int count_meetings_of(const Field *field, const Contender *first, const Contender *second);
bool must_keep_apart(const Tournament *t, int first, int second);

// `color` is 1 for Black, -1 for Red and 0 for a bye.
int get_color_cost(const Contender *seat, int color);
int get_board_color_cost(const Contender *black, const Contender *red);

void add_board(Draw *draw, int black, int red);

// Adds a board with the colors that cost less. On a tie, `higher` has Black on every other board.
void add_colored_board(Draw *draw, const Contender *higher, const Contender *lower);

// Fills `field->partners` for `field->seats`, after adding a bye if their count is odd.
bool match_seats(Field *field, PairCost *cost, DomainError *error);

// Moves the byes after the other boards. Returns the number of boards that are not byes.
int move_byes_last(Draw *draw);
