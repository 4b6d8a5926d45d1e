#include "protocols/hub/protocol.h"

#include "engine/search/score.h"
#include "game/rules/movegen.h"

#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r\n"

// Ends the word at the cursor before the first of these characters, and returns that character.
static char cut_word(char **cursor, const char *enders) {
    char *end = *cursor + strcspn(*cursor, enders);
    char ender = *end;
    *end = '\0';
    *cursor = ender ? end + 1 : end;
    return ender;
}

static bool read_argument(char **cursor, HubArgument *argument) {
    char *name = *cursor;
    argument->name = name;
    if (cut_word(cursor, BLANKS "=") != '=') {
        argument->value = name + strlen(name);
        return true;
    }
    bool quoted = **cursor == '"';
    *cursor += quoted;
    argument->value = *cursor;
    char ender = cut_word(cursor, quoted ? "\"" : BLANKS);
    return !quoted || ender == '"';
}

bool hub_line_parse(char *text, HubLine *line) {
    char *cursor = text + strspn(text, BLANKS);
    line->command = cursor;
    line->count = 0;
    cut_word(&cursor, BLANKS);
    for (cursor += strspn(cursor, BLANKS); *cursor; cursor += strspn(cursor, BLANKS)) {
        if (line->count == HUB_MAX_ARGUMENTS ||
            !read_argument(&cursor, &line->arguments[line->count++])) {
            return false;
        }
    }
    return true;
}

bool hub_line_is(const HubLine *line, const char *command) {
    return strcmp(line->command, command) == 0;
}

char *hub_value(const HubLine *line, const char *name) {
    for (int i = 0; i < line->count; i++) {
        if (strcmp(line->arguments[i].name, name) == 0) {
            return line->arguments[i].value;
        }
    }
    return NULL;
}

bool hub_number(const char *text, double min, double max, double *number) {
    if (!text || !*text) {
        return false;
    }
    char *end;
    double value = strtod(text, &end);
    if (*end || !(value >= min && value <= max)) {
        return false;
    }
    *number = value;
    return true;
}

static Bitboard get_letter_bit(int letter) {
    return square_bit(square_at_index(SQUARE_COUNT - letter));
}

HubPositionText hub_position_write(const Position *position) {
    HubPositionText written = {{position->turn == BLACK ? 'W' : 'B'}};
    for (int letter = 1; letter <= SQUARE_COUNT; letter++) {
        Bitboard bit = get_letter_bit(letter);
        int side = position->pieces[BLACK] & bit ? 1 : position->pieces[RED] & bit ? 2 : 0;
        written.text[letter] = (position->kings & bit ? "eWB" : "ewb")[side];
    }
    return written;
}

const char *hub_position_read(Rules rules, const char *text, Position *position) {
    if ((text[0] != 'W' && text[0] != 'B') || strlen(text) != SQUARE_COUNT + 1 ||
        strspn(text + 1, "ewbWB") != SQUARE_COUNT) {
        return "a position is W or B, then 32 letters out of e, w, b, W and B";
    }
    Position read = {.turn = text[0] == 'W' ? BLACK : RED, .rules = (uint8_t)rules};
    for (int letter = 1; letter <= SQUARE_COUNT; letter++) {
        char piece = text[letter];
        if (piece != 'e') {
            read.pieces[piece == 'w' || piece == 'W' ? BLACK : RED] |= get_letter_bit(letter);
        }
        if (piece == 'W' || piece == 'B') {
            read.kings |= get_letter_bit(letter);
        }
    }
    if (!position_is_valid(&read)) {
        return "the position has too many pieces for this variant, or an uncrowned man on the far "
               "row";
    }
    *position = read;
    return NULL;
}

HubMoveText hub_move_write(Rules rules, Move move) {
    HubMoveText written;
    char *end = written.text + sizeof written.text;
    char *cursor = written.text;
    cursor += snprintf(cursor, sizeof written.text, "%d%c%d", square_number(rules, move_from(move)),
                       move_is_capture(move) ? 'x' : '-', square_number(rules, move_to(move)));
    for (int number = 1; number <= SQUARE_COUNT; number++) {
        if (move_victims(move) & square_bit(square_from_number(rules, number))) {
            cursor += snprintf(cursor, (size_t)(end - cursor), "x%d", number);
        }
    }
    return written;
}

// Reads a square, and the separator after it if another square follows.
static Square read_square(Rules rules, const char **cursor) {
    size_t digits = strspn(*cursor, "0123456789");
    if (digits < 1 || digits > 2) {
        return NO_SQUARE;
    }
    Square square = square_from_number(rules, (int)strtol(*cursor, NULL, 10));
    *cursor += digits;
    if ((**cursor == '-' || **cursor == 'x') && (*cursor)[1]) {
        (*cursor)++;
    }
    return square;
}

Move hub_move_read(const Position *position, const char *text) {
    Rules rules = (Rules)position->rules;
    Square from = read_square(rules, &text);
    Square to = read_square(rules, &text);
    if (from == NO_SQUARE || to == NO_SQUARE) {
        return NO_MOVE;
    }
    Bitboard victims = 0;
    while (*text) {
        Square victim = read_square(rules, &text);
        if (victim == NO_SQUARE) {
            return NO_MOVE;
        }
        victims |= square_bit(victim);
    }
    MoveList legal;
    legal_moves(position, &legal);
    for (int i = 0; i < legal.count; i++) {
        if (move_same_effect(legal.moves[i], move_make(from, to, victims))) {
            return legal.moves[i];
        }
    }
    return NO_MOVE;
}

double hub_score(int score) {
    if (!score_is_proved(score)) {
        return (double)score / SCORE_MAN;
    }
    int plies = SCORE_WIN - abs(score);
    double size = plies <= 2 * MAX_PLY ? 100 - plies / 100.0 : 80;
    return score > 0 ? size : -size;
}

enum { DEPTH, NODES, MOVE_TIME, TIME, INCREMENT, MOVES, FIELD_COUNT };

static const struct {
    const char *name;
    double min;
    double max;
} FIELDS[FIELD_COUNT] = {
    [DEPTH] = {"depth", 1, 1e6},
    [NODES] = {"nodes", 1, 1e18},
    [MOVE_TIME] = {"move-time", 0, 1e9},
    [TIME] = {"time", -1e9, 1e9}, // clients subtract the increment, which can leave it negative
    [INCREMENT] = {"inc", 0, 1e9},
    [MOVES] = {"moves", 0, 1e6},
};

static const double MOVES_TO_PLAN_FOR = 24;
static const double SOFT_SHARES = 0.6;
static const double LONGEST_SHARES = 5;
static const double LAG_SECONDS = 0.03;

static int64_t convert_to_ms(double seconds) {
    return (int64_t)fmax(1, round(seconds * 1000));
}

// The increment is added before the move. A depth begun within the soft limit usually ends near
// the move's share of the clock.
static void plan_clock(double time, double increment, double moves, HubLimits *limits) {
    double available = fmax(0, time + increment - LAG_SECONDS);
    double horizon = moves >= 1 ? fmin(moves, MOVES_TO_PLAN_FOR) : MOVES_TO_PLAN_FOR;
    double share = (available + increment * (horizon - 1)) / horizon;
    double max = fmin(LONGEST_SHARES * share, available * (horizon < 2 ? 0.9 : 0.6));
    limits->time_ms = convert_to_ms(max);
    limits->soft_time_ms = convert_to_ms(fmin(SOFT_SHARES * share, max));
}

bool hub_names_a_limit(const HubLine *line) {
    static const int LIMITING[] = {DEPTH, NODES, MOVE_TIME, TIME};
    for (size_t i = 0; i < sizeof LIMITING / sizeof *LIMITING; i++) {
        if (hub_value(line, FIELDS[LIMITING[i]].name)) {
            return true;
        }
    }
    return hub_value(line, "infinite") != NULL;
}

const char *hub_limits_read(const HubLine *line, HubLimits *limits) {
    double values[FIELD_COUNT] = {0};
    bool given[FIELD_COUNT];
    for (int i = 0; i < FIELD_COUNT; i++) {
        const char *text = hub_value(line, FIELDS[i].name);
        given[i] = text != NULL;
        if (text && !hub_number(text, FIELDS[i].min, FIELDS[i].max, &values[i])) {
            return FIELDS[i].name;
        }
    }
    limits->depth = given[DEPTH] ? (int)fmin(values[DEPTH], MAX_PLY) : limits->depth;
    limits->nodes = given[NODES] ? (uint64_t)values[NODES] : limits->nodes;
    if (given[MOVE_TIME]) {
        limits->time_ms = convert_to_ms(values[MOVE_TIME]);
        limits->soft_time_ms = 0;
    } else if (given[TIME]) {
        plan_clock(values[TIME], values[INCREMENT], values[MOVES], limits);
    }
    return NULL;
}

HubLimits hub_limits_averaged(HubLimits limits, int64_t saved_ms) {
    double mean = (double)limits.time_ms;
    double share =
        fmin(fmax(mean + (double)saved_ms / (2 * MOVES_TO_PLAN_FOR), mean / 2), 2 * mean) / 1000;
    limits.time_ms = convert_to_ms(LONGEST_SHARES * share);
    limits.soft_time_ms = convert_to_ms(SOFT_SHARES * share);
    return limits;
}
