// Version 2 of CheckerBoard's engine interface, as its cb_api_reference.htm describes it, for
// American rules. The interface has no handle, so the one engine's state is global.
#include "apps/checkerboard/options.h"
#include "engine/book/book.h"
#include "game/notation/notation.h"
#include "game/rules/movegen.h"
#include "platform/assets/assets.h"
#include "platform/assets/table_build_status.h"
#include "platform/i18n/catalog.h"
#include "platform/os/clock.h"
#include "platform/os/native_host.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT __attribute__((visibility("default")))
#endif

// The interface's numbers.
enum { CELL_WHITE = 1, CELL_BLACK = 2, CELL_MAN = 4, CELL_KING = 8 };
enum { CLAIM_DRAW, CLAIM_WIN, CLAIM_LOSS, CLAIM_NOTHING };
enum { EXACT_TIME = 2, CLOCK_UNIT_SHIFT = 2 };

static Engine *engine;
static int engine_mib;
static Game recent_game; // from "set gamehist"

static int *get_cell(int board[8][8], Square square) {
    int index = square_number(RULES_AMERICAN, square) - 1;
    return &board[6 - 2 * (index % 4) + index / 4 % 2][index / 4];
}

// Converts through a FEN, whose parser reports what is invalid in an edited position.
static bool read_board(int board[8][8], int color, Position *position, NotationError *error) {
    Position given = {.rules = RULES_AMERICAN, .turn = color == CELL_BLACK ? BLACK : RED};
    for (Bitboard squares = ALL_SQUARES; squares;) {
        Square square = pop_square(&squares);
        int cell = *get_cell(board, square);
        if (cell & (CELL_BLACK | CELL_WHITE)) {
            given.pieces[cell & CELL_BLACK ? BLACK : RED] |= square_bit(square);
            given.kings |= cell & CELL_KING ? square_bit(square) : 0;
        }
    }
    return fen_read(RULES_AMERICAN, fen_write(&given).text, position, error);
}

static void write_board(int board[8][8], const Position *position) {
    for (Bitboard squares = ALL_SQUARES; squares;) {
        Square square = pop_square(&squares);
        Bitboard bit = square_bit(square);
        int color = position->pieces[BLACK] & bit ? CELL_BLACK
                    : position->pieces[RED] & bit ? CELL_WHITE
                                                  : 0;
        *get_cell(board, square) =
            color ? color | (position->kings & bit ? CELL_KING : CELL_MAN) : 0;
    }
}

// CheckerBoard plays on after a draw by our rules. The history is then ignored.
static History get_history(const Position *position) {
    if (!recent_game.positions ||
        position_key(game_position(&recent_game)) != position_key(position) ||
        game_outcome(&recent_game).result != RESULT_NONE) {
        return history_of(position);
    }
    return game_history(&recent_game);
}

static void set_times(SearchRequest *request, double seconds, int info, int clock) {
    static const int64_t UNIT_MS[] = {0, 1, 10, 100};
    int64_t unit = UNIT_MS[info >> CLOCK_UNIT_SHIFT & 3];
    int64_t optimum = seconds > 0 ? (int64_t)((seconds < 1e9 ? seconds : 1e9) * 1000) : 0;
    int64_t max = info & EXACT_TIME ? optimum : 3 * optimum;
    if (unit) {
        int64_t left = (int64_t)((unsigned)clock >> 16) * unit;
        optimum = (clock & 0xffff) * unit + left / 16;
        max = 3 * optimum < left / 2 ? 3 * optimum : left / 2;
    }
    request->time_ms = max > 0 ? max : 1;
    request->soft_time_ms = !unit && info & EXACT_TIME ? 0 : optimum * 3 / 4 + 1;
}

static void show_progress(void *status, const SearchResult *result) {
    Text text = {0};
    text_format(&text, "depth %d, %" PRIu64 " kN/s, ", result->depth,
                result->nodes / (uint64_t)(result->ms + 1));
    for (const Line *line = result->lines; line < result->lines + result->line_count; line++) {
        text_format(&text, "%s %+d  ", move_write(RULES_AMERICAN, line->moves[0]).text,
                    line->score);
    }
    for (int ply = 1; result->line_count == 1 && ply < result->lines[0].length; ply++) {
        text_format(&text, " %s", move_write(RULES_AMERICAN, result->lines[0].moves[ply]).text);
    }
    (void)snprintf(status, TEXT_BYTES, "%s", text_string(&text));
    text_free(&text);
}

static bool must_play_now(void *flag) {
    return flag && *(volatile int *)flag;
}

typedef struct {
    SearchRequest request;
    SearchResult result;
} SearchJob;

// The caller's thread has too small a stack for a deep search, so job 1 does it.
static void run_search_job(void *argument, int job) {
    SearchJob *search = argument;
    if (job == 1) {
        engine_search(engine, &search->request, &search->result);
    }
}

static Move pick_book_move(const Book *book, const Position *position) {
    Move move =
        book_move(book, position, options_get_number(OPTION_BOOK) ? WHOLE_BOOK : 0, clock_seed());
    BookMove moves[MAX_BOOK_MOVES];
    bool best = move != NO_MOVE && options_get_number(OPTION_BOOK) == BEST_MOVES_ONLY;
    return best && book_moves(book, position, moves) ? moves[0].move : move;
}

static bool ensure_engine(void) {
    if (!engine || engine_mib != options_get_number(OPTION_HASH_MIB)) {
        engine_destroy(engine);
        engine_mib = options_get_number(OPTION_HASH_MIB);
        engine = engine_create((size_t)engine_mib << 20);
    }
    return engine != NULL;
}

// Loads the tables at the first search, and again after "set dbpath".
static EngineData get_engine_data(void) {
    static TableSet *tables;
    static char loaded_directory[PATH_BYTES];
    const char *directory = options_get_table_directory();
    if (!tables || strcmp(directory, loaded_directory) != 0) {
        table_set_destroy(tables);
        tables = table_set_load(RULES_AMERICAN, directory);
        (void)snprintf(loaded_directory, sizeof loaded_directory, "%s", directory);
        engine_clear(engine);
    }
    EngineData engine_data = *embedded_engine_data(RULES_AMERICAN);
    engine_data.tables = tables ? table_set_get_tables(tables) : engine_data.tables;
    return engine_data;
}

static int get_claim(const SearchRequest *request, int score) {
    if (score_is_proved(score)) {
        return score > 0 ? CLAIM_WIN : CLAIM_LOSS;
    }
    const Position *position = history_current(request->history);
    bool known = request->engine_data.tables &&
                 position_piece_count(position) <= request->table_pieces &&
                 tables_probe(request->engine_data.tables, position).verdict == VERDICT_DRAW;
    return known ? CLAIM_DRAW : CLAIM_NOTHING;
}

// Plays the move on the board. The last argument is only for other rule sets.
EXPORT int getmove(int board[8][8], int color, double seconds, char status[TEXT_BYTES],
                   int *play_now, int info, int clock, void *described) {
    (void)described;
    Position position;
    NotationError error;
    if (!read_board(board, color, &position, &error)) {
        (void)snprintf(status, TEXT_BYTES, "%s", english(&error.message).text);
        return CLAIM_NOTHING;
    }
    MoveList list;
    distinct_moves(&position, &list);
    if (list.count == 0 || !ensure_engine()) {
        (void)snprintf(status, TEXT_BYTES, "%s", list.count ? "out of memory" : "no legal move");
        return list.count ? CLAIM_NOTHING : CLAIM_LOSS;
    }
    int pieces =
        options_get_number(OPTION_USE_TABLES) ? (int)options_get_number(OPTION_TABLE_PIECES) : 0;
    SearchJob search = {{.history = get_history(&position),
                         .engine_data = get_engine_data(),
                         .host = native_host(NULL),
                         .depth = list.count == 1 ? 4 : 0,
                         .lines = options_get_number(OPTION_ALL_SCORES) ? MAX_LINES : 1,
                         .threads = (int)options_get_number(OPTION_THREADS),
                         .table_pieces = pieces ? pieces : -1,
                         .on_depth = show_progress,
                         .on_depth_context = status}};
    search.request.host.context = play_now;
    search.request.host.should_stop = must_play_now;
    set_times(&search.request, seconds, info, clock);
    Move move = options_get_number(OPTION_ALL_SCORES)
                    ? NO_MOVE
                    : pick_book_move(search.request.engine_data.book, &position);
    int claim = CLAIM_NOTHING;
    if (move != NO_MOVE) {
        (void)snprintf(status, TEXT_BYTES, "book %s", move_write(RULES_AMERICAN, move).text);
    } else {
        search.request.host.run_parallel(NULL, 2, run_search_job, &search);
        show_progress(status, &search.result);
        move = search.result.lines[0].moves[0];
        claim = get_claim(&search.request, search.result.lines[0].score);
    }
    position = position_after(&position, move);
    write_board(board, &position);
    return claim;
}

// A FEN, then the king moves since it. What cannot be read leaves no history, or a shorter one.
static void set_history(const char *text) {
    char fen[256] = "";
    int length = 0;
    Position start;
    NotationError error;
    game_free(&recent_game);
    recent_game = (Game){0};
    if (sscanf(text, "%255s%n", fen, &length) == 1 &&
        fen_read(RULES_AMERICAN, fen, &start, &error) && game_init(&recent_game, &start)) {
        game_play_text(&recent_game, text + length, &error);
    }
}

// Returns whether the command was understood.
EXPORT int enginecommand(const char *command, char reply[TEXT_BYTES]) {
    static const char *const FIXED_REPLIES[][3] = {
        {"name", "", "Makhos " MAKHOS_VERSION},
        {"about", "",
         "Makhos " MAKHOS_VERSION "\n\nA free checkers engine, under the MIT licence."},
        {"help", "", "makhos.htm"},
        {"get", "protocolversion", "2"},
        {"get", "gametype", "21"},
    };
    char verb[32] = "";
    char name[32] = "";
    int length = 0;
    (void)sscanf(command, "%31s %31s%n", verb, name, &length);
    (void)snprintf(reply, TEXT_BYTES, "?");
    for (size_t i = 0; i < sizeof FIXED_REPLIES / sizeof *FIXED_REPLIES; i++) {
        if (strcmp(verb, FIXED_REPLIES[i][0]) == 0 && strcmp(name, FIXED_REPLIES[i][1]) == 0) {
            (void)snprintf(reply, TEXT_BYTES, "%s", FIXED_REPLIES[i][2]);
            return 1;
        }
    }
    bool setting = strcmp(verb, "set") == 0;
    if (setting && strcmp(name, "gamehist") == 0) {
        set_history(command + length);
        (void)snprintf(reply, TEXT_BYTES, "%d moves", recent_game.plies);
        return 1;
    }
    if (strcmp(verb, "check_wld_dir") == 0) {
        const char *directory = strstr(command, verb) + strlen(verb);
        directory += strspn(directory, " ");
        (void)snprintf(reply, TEXT_BYTES, "Makhos has tables of up to %d pieces with %s",
                       count_installed_pieces(directory), directory);
        return 1;
    }
    if (strcmp(verb, "get") == 0 && strcmp(name, "cpus") == 0) {
        (void)snprintf(reply, TEXT_BYTES, "%d", processor_count());
        return 1;
    }
    return setting ? options_set(name, command + length, reply)
                   : strcmp(verb, "get") == 0 && options_format(name, reply);
}
