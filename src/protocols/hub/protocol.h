// The text of the Hub protocol: its lines, positions, moves and limits.
#pragma once

#include "game/rules/position.h"

#include <stdbool.h>
#include <stdint.h>

enum { HUB_MAX_ARGUMENTS = 24 };

typedef struct {
    const char *name;
    char *value; // empty for a flag
} HubArgument;

typedef struct {
    const char *command; // empty for a blank line
    int count;
    HubArgument arguments[HUB_MAX_ARGUMENTS];
} HubLine;

// Tokenizes the text in place. Fails on an unclosed quote or too many arguments.
bool hub_line_parse(char *text, HubLine *line);

bool hub_line_is(const HubLine *line, const char *command);

// NULL if the line has no such argument.
char *hub_value(const HubLine *line, const char *name);

// Whether the whole text, which may be NULL, is a number within the bounds.
bool hub_number(const char *text, double min, double max, double *number);

// Positions, moves and scores as the Hub protocol writes them. Black is "white" there, and sits at
// the end of the position string under either rule set. Moves keep their ordinary numbers.

typedef struct {
    char text[SQUARE_COUNT + 2];
} HubPositionText;

typedef struct {
    char text[3 * (MAX_JUMPS + 2)];
} HubMoveText;

HubPositionText hub_position_write(const Position *position);

// Returns NULL, or an error message.
const char *hub_position_read(Rules rules, const char *text, Position *position);

// From, to, then the victims in ascending order.
HubMoveText hub_move_write(Rules rules, Move move);

// Takes the victims in any order. NO_MOVE unless the move is legal.
Move hub_move_read(const Position *position, const char *text);

// In men. A win in N plies is 100 - N / 100, and a win known from the tables is 80.
double hub_score(int score);

// What a Hub "level" line allows one search.

// Zero means no limit.
typedef struct {
    int depth;
    uint64_t nodes;
    int64_t time_ms;
    int64_t soft_time_ms;
} HubLimits;

// Whether the line gives a limit or "infinite". Any other would read as an endless search.
bool hub_names_a_limit(const HubLine *line);

// Sets the limits that the line gives, and keeps the others.
// Returns NULL, or the name of an argument whose value is out of range, changing nothing.
const char *hub_limits_read(const HubLine *line, HubLimits *limits);

static inline bool hub_limits_are_endless(const HubLimits *limits) {
    return !limits->depth && !limits->nodes && !limits->time_ms;
}

// Takes a fixed move time as a mean. What earlier moves saved or overspent is spread over the next.
HubLimits hub_limits_averaged(HubLimits limits, int64_t saved_ms);
