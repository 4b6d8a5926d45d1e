#include "protocols/match/openings.h"

#include "game/notation/notation.h"
#include "game/rules/movegen.h"
#include "platform/i18n/catalog.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_COLUMNS = 16, BALANCE_NODES = 10000, BALANCE_SCORE = 50 };

typedef struct {
    int count;
    const char *cells[MAX_COLUMNS];
} Row;

static Row split_row(char *line) {
    Row row = {0};
    line[strcspn(line, "\r")] = '\0';
    while (line && row.count < MAX_COLUMNS) {
        row.cells[row.count++] = strsep(&line, "\t");
    }
    return row;
}

static int find_column(const Row *row, const char *name) {
    for (int column = 0; column < row->count; column++) {
        if (strcmp(row->cells[column], name) == 0) {
            return column;
        }
    }
    return -1;
}

static const char *get_cell(const Row *row, int column) {
    return column < row->count ? row->cells[column] : "";
}

static bool add_opening(Openings *openings, const char *fen, int line, Text *notation_error) {
    Position *position = &openings->listed[openings->count];
    NotationError error;
    if (!fen_read(openings->rules, fen, position, &error)) {
        text_format(notation_error, "line %d: %s", line, english(&error.message).text);
        return false;
    }
    if (history_outcome(history_of(position)).result != RESULT_NONE) {
        text_format(notation_error, "line %d: the game is already over", line);
        return false;
    }
    openings->count++;
    return true;
}

static bool read_rows(Openings *openings, char *text, Text *notation_error) {
    int fen_column = 0;
    int status_column = -1;
    for (int line = 1; text; line++) {
        Row row = split_row(strsep(&text, "\n"));
        bool blank = row.count == 1 && !*row.cells[0];
        if (find_column(&row, "fen") >= 0) {
            fen_column = find_column(&row, "fen");
            status_column = find_column(&row, "status");
        } else if (!blank &&
                   (status_column < 0 || strcmp(get_cell(&row, status_column), "accepted") == 0) &&
                   !add_opening(openings, get_cell(&row, fen_column), line, notation_error)) {
            return false;
        }
    }
    return true;
}

static void shuffle(Openings *openings) {
    Random random = {openings->seed};
    for (int i = openings->count - 1; i > 0; i--) {
        uint32_t other = random_below(&random, (uint32_t)i + 1);
        Position moved = openings->listed[i];
        openings->listed[i] = openings->listed[other];
        openings->listed[other] = moved;
    }
}

bool openings_read(Openings *openings, char *text, Text *notation_error) {
    size_t lines = 1;
    for (const char *letter = text; *letter; letter++) {
        lines += *letter == '\n';
    }
    openings->listed = calloc(lines, sizeof *openings->listed);
    if (!openings->listed) {
        text_append(notation_error, "out of memory");
        return false;
    }
    const char *byte_order_mark = "\xef\xbb\xbf";
    if (!read_rows(openings, text + (strncmp(text, byte_order_mark, 3) == 0 ? 3 : 0),
                   notation_error)) {
        return false;
    }
    if (!openings->count) {
        text_append(notation_error, "it holds no opening");
    }
    shuffle(openings);
    return openings->count > 0;
}

void openings_free(Openings *openings) {
    free(openings->listed);
}

static Position play_random_moves(const Openings *openings, Random *random) {
    Position position = position_start(openings->rules);
    for (int ply = 0; ply < openings->plies && has_legal_move(&position); ply++) {
        MoveList moves;
        distinct_moves(&position, &moves);
        position = position_after(&position, moves.moves[random_below(random, moves.count)]);
    }
    position.quiet_plies = 0;
    return position;
}

// With no network, so that training a new one does not change the openings.
static bool is_balanced(const Position *position, Engine *engine) {
    if (!has_legal_move(position) || capturing_pieces(position, position->turn)) {
        return false;
    }
    SearchRequest request = {.history = history_of(position), .nodes = BALANCE_NODES};
    SearchResult result;
    engine_clear(engine);
    engine_search(engine, &request, &result);
    return abs(result.lines[0].score) <= BALANCE_SCORE;
}

Position opening_for_pair(const Openings *openings, int pair, Engine *engine) {
    if (openings->count) {
        return openings->listed[pair % openings->count];
    }
    Random random = {mix64(mix64(openings->seed) + (uint64_t)pair)};
    Position position;
    do {
        position = play_random_moves(openings, &random);
    } while (openings->plies && !is_balanced(&position, engine));
    return position;
}
