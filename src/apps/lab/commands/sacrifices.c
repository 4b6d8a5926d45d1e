// A suite of forced wins that begin with a sacrifice, and the nodes needed to prove them.
#include "apps/lab/training/games.h"
#include "apps/lab/training/settings.h"
#include "engine/search/levels.h"
#include "game/notation/notation.h"
#include "game/rules/movegen.h"
#include "platform/assets/assets.h"
#include "platform/os/files.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    HASH_BYTES = 4 << 20,
    MAX_PIECES = 14, // with more, a win is seldom provable by the embedded tables
    MAX_GAME_PLIES = 120,
    SCREENING_NODES = 1500,
    PROMISING_SCORE = 120,
    PROOF_NODES = 60000,
    SHORT_SEARCH_NODES = 20000,
    MAX_SUITE_SIZE = 4096,
};

typedef struct {
    Engine *engine;
    const EngineData *engine_data;
    SearchParameters parameters;
} Searcher;

static void stop_when_proved(void *is_proved, const SearchResult *result) {
    *(bool *)is_proved = result->lines[0].score > SCORE_PROVED;
}

static bool read_flag(void *flag) {
    return *(bool *)flag;
}

// Searches `only`, or every move if it is NULL, until a win is proved or `nodes` are spent.
static SearchResult search_for_win(const Searcher *searcher, const Position *position,
                                   const Move *only, uint64_t nodes) {
    bool is_proved = false;
    SearchRequest request = {.history = history_of(position),
                             .engine_data = *searcher->engine_data,
                             .host = {.context = &is_proved, .should_stop = read_flag},
                             .nodes = nodes,
                             .only = only,
                             .only_count = only != NULL,
                             .parameters = &searcher->parameters,
                             .on_depth = stop_when_proved,
                             .on_depth_context = &is_proved};
    SearchResult result;
    engine_clear(searcher->engine);
    engine_search(searcher->engine, &request, &result);
    return result;
}

static int get_score(const Searcher *searcher, const Position *position, const Move *only,
                     uint64_t nodes) {
    return search_for_win(searcher, position, only, nodes).lines[0].score;
}

// Whether the opponent must capture after `move`, with no immediate recapture.
static bool is_sacrifice(const Position *position, Move move) {
    Position next = position_after(position, move);
    Move captures[MAX_MOVES];
    if (generate_captures(&next, captures) == 0) {
        return false;
    }
    next = position_after(&next, captures[0]);
    return !capturing_pieces(&next, next.turn);
}

// Returns a sacrifice that is proved to win where a short search proves nothing, or NO_MOVE.
static Move find_missed_sacrifice(const Searcher *searcher, const Position *position) {
    Move moves[MAX_MOVES];
    int count = capturing_pieces(position, position->turn) ? 0 : generate_steps(position, moves);
    for (const Move *move = moves; move < moves + count; move++) {
        if (!is_sacrifice(position, *move) ||
            get_score(searcher, position, move, SCREENING_NODES) < PROMISING_SCORE) {
            continue;
        }
        if (get_score(searcher, position, NULL, SHORT_SEARCH_NODES) > SCORE_PROVED) {
            return NO_MOVE;
        }
        return get_score(searcher, position, move, PROOF_NODES) > SCORE_PROVED ? *move : NO_MOVE;
    }
    return NO_MOVE;
}

// Plays one game between weak levels, and prints at most one position from it.
static bool mine_game(const Searcher *searcher, Rules rules, Random *random) {
    Position position = random_opening(rules, random);
    for (int ply = 0; ply < MAX_GAME_PLIES && has_legal_move(&position); ply++) {
        int piece_count = position_piece_count(&position);
        int lead = 2 * count_squares(position.pieces[position.turn]) - piece_count;
        if (piece_count <= 6 || abs(lead) > 2) {
            break;
        }
        position.quiet_plies = 0;
        Move move = piece_count <= MAX_PIECES && lead <= 1
                        ? find_missed_sacrifice(searcher, &position)
                        : NO_MOVE;
        if (move != NO_MOVE) {
            printf("%s\t%s\n", fen_write(&position).text, move_write(rules, move).text);
            return fflush(stdout) == 0;
        }
        position = position_after(&position,
                                  level_move(searcher->engine, searcher->engine_data,
                                             history_of(&position), 4, random_next(random), NULL));
    }
    return false;
}

static int compare_counts(const void *first, const void *second) {
    uint64_t left = *(const uint64_t *)first;
    uint64_t right = *(const uint64_t *)second;
    return (left > right) - (left < right);
}

static int measure_suite(const Arguments *arguments, const Searcher *searcher, char *rows) {
    static uint64_t node_counts[MAX_SUITE_SIZE];
    uint64_t limit = (uint64_t)flag_number(arguments, "nodes");
    int count = 0;
    int proved_count = 0;
    for (char *row; count < MAX_SUITE_SIZE && (row = strsep(&rows, "\n")) && *row;) {
        Position position;
        NotationError error;
        if (!fen_read(arguments->rules, strsep(&row, "\t"), &position, &error) ||
            !has_legal_move(&position)) {
            return command_fail(arguments, "line %d is not a FEN with a legal move", count + 1);
        }
        SearchResult result = search_for_win(searcher, &position, NULL, limit);
        proved_count += result.lines[0].score > SCORE_PROVED;
        node_counts[count++] = result.nodes;
    }
    qsort(node_counts, (size_t)count, sizeof *node_counts, compare_counts);
    printf("proved %d of %d; median %" PRIu64 " nodes\n", proved_count, count,
           node_counts[count / 2]);
    return STATUS_OK;
}

static int run_with_searcher(const Arguments *arguments, const Searcher *searcher) {
    const char *path = flag_text(arguments, "suite");
    if (!path) {
        Random random = {mix64((uint64_t)flag_number(arguments, "seed"))};
        for (int64_t count = 0; count < flag_number(arguments, "count");) {
            count += mine_game(searcher, arguments->rules, &random);
        }
        return STATUS_OK;
    }
    Text rows = {0};
    int status = file_read(path, &rows)
                     ? measure_suite(arguments, searcher, rows.bytes)
                     : command_fail(arguments, "cannot read %s: %s", path, strerror(errno));
    text_free(&rows);
    return status;
}

static int run(const Arguments *arguments) {
    Searcher searcher = {engine_create(HASH_BYTES), embedded_engine_data(arguments->rules),
                         DEFAULT_PARAMETERS};
    int status = searcher.engine ? apply_settings(arguments, &searcher.parameters)
                                 : command_fail(arguments, "out of memory");
    status = status == STATUS_OK ? run_with_searcher(arguments, &searcher) : status;
    engine_destroy(searcher.engine);
    return status;
}

const Command sacrifices_command = {
    .name = "sacrifices",
    .summary = "Mine forced wins that begin with a sacrifice, or measure the search on them",
    .details = "Without --suite it prints a FEN and a winning sacrifice a line, for positions in "
               "which a short search proves no win. With --suite it prints how many wins the "
               "search proves, and the median nodes. Each SETTING is as for tune.",
    .example = "makhos-lab sacrifices --suite bench/sacrifices/american.tsv",
    .operands = "[SETTING...]",
    .flags = FLAGS({.name = "suite", .value = "FILE", .help = "the positions to measure"},
                   {.name = "nodes",
                    .value = "N",
                    .help = "the limit for each position of the suite",
                    .fallback = "300000",
                    .min = 1,
                    .max = INT32_MAX},
                   {.name = "count",
                    .value = "N",
                    .help = "positions to mine",
                    .fallback = "500",
                    .min = 1,
                    .max = MAX_SUITE_SIZE},
                   {.name = "seed",
                    .value = "S",
                    .help = "chooses the games to mine",
                    .fallback = "1",
                    .max = INT64_MAX}),
    .takes = TAKES_RULES,
    .run = run,
};
