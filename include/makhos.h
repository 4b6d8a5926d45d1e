/* Makhos: the rules of American and Thai checkers, and an engine. MIT licence.
 *
 * A program written against one release works with every later one.
 *
 * Failure.   A call that can fail returns a status. On failure it changes nothing, except that it
 *            sets a handle it would have made to NULL and, unless `error` is NULL, writes the cause
 *            there. The library never exits, and reads no files: its data is inside it.
 * Ownership. Destroy each handle that you get; destroying NULL does nothing. The library keeps no
 *            pointer of yours. A returned string is not yours to free.
 * Threads.   Separate handles are independent. Calls that take one handle as const may overlap;
 *            any other call needs that handle to itself. Give a thread that searches 2 MB of stack.
 * Text.      Moves are written with every landing square: "11-15", "9x18x25". Positions are FEN,
 *            with Red as W: "B:W21,22,K30:B1,K10".
 */
#ifndef MAKHOS_H
#define MAKHOS_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

/* Later releases may add more. */
typedef enum {
    MAKHOS_OK = 0,
    MAKHOS_BAD_ARGUMENT = 1,
    MAKHOS_BAD_FEN = 2,
    MAKHOS_BAD_MOVE = 3, /* not a move, not legal, or a short form that is ambiguous */
    MAKHOS_GAME_OVER = 4,
    MAKHOS_NO_MEMORY = 5
} makhos_status;

typedef struct {
    char message[256]; /* English, such as "a capture is compulsory: 15x22" */
} makhos_error;

typedef struct {
    char text[32];
} makhos_move;

/* Such as "1.0.0". */
const char *makhos_version(void);

/* ---- Games ---- */

typedef struct makhos_game makhos_game;

/* `rules` is "american" or "thai"; NULL means American. A NULL `fen` means the start. */
makhos_status makhos_game_create(const char *rules, const char *fen, makhos_game **game,
                                 makhos_error *error);
void makhos_game_destroy(makhos_game *game);

/* Takes a capture's short form ("9x25") too, where only one route fits. */
makhos_status makhos_game_play(makhos_game *game, const char *move, makhos_error *error);

/* Takes back one move. MAKHOS_BAD_ARGUMENT if none has been played. */
makhos_status makhos_game_undo(makhos_game *game, makhos_error *error);

/* The rest cannot fail, and need a game. Their strings last until it is changed or destroyed. */

const char *makhos_game_fen(const makhos_game *game);

/* "black" or "red". */
const char *makhos_game_turn(const makhos_game *game);

/* NULL while the game goes on; then "black", "red" or "draw". */
const char *makhos_game_result(const makhos_game *game);

/* NULL while the game goes on; then "no-pieces", "no-moves", "repetition" or "no-progress". */
const char *makhos_game_reason(const makhos_game *game);

/* The legal moves, from index 0; NULL past the last. A finished game has none. */
const char *makhos_game_legal_move(const makhos_game *game, int index);

/* ---- The engine ---- */

typedef struct makhos_engine makhos_engine;
typedef struct makhos_analysis makhos_analysis;

/* An engine holds about 16 MB, and serves games of either rule set. */
makhos_status makhos_engine_create(makhos_engine **engine, makhos_error *error);
void makhos_engine_destroy(makhos_engine *engine);

/* The move that a level, 1 to 12, plays. Within one release, the same level, seed and game give
 * the same move on every machine. MAKHOS_GAME_OVER if the game has ended. */
makhos_status makhos_engine_move(makhos_engine *engine, const makhos_game *game, int level,
                                 uint64_t seed, makhos_move *move, makhos_error *error);

/* Zero the struct and set `size`: makhos_search search = {.size = sizeof search};
 * Later releases add fields at the end. A field left at zero takes its default. */
typedef struct {
    size_t size;
    /* The search ends at the first of these limits; with none, and no should_stop, after 1 s. */
    int64_t time_ms;
    uint64_t nodes;
    int32_t depth;
    int32_t lines;   /* best moves to score, up to 32; default 1 */
    int32_t threads; /* up to 64; default 1 */
    /* Polled often, from any of the search's threads. Nonzero ends the search with what it has. */
    int (*should_stop)(void *context);
    void *context;
} makhos_search;

/* Searches at full strength. `search` may be NULL. MAKHOS_GAME_OVER if the game has ended. */
makhos_status makhos_engine_analyze(makhos_engine *engine, const makhos_game *game,
                                    const makhos_search *search, makhos_analysis **analysis,
                                    makhos_error *error);
void makhos_analysis_destroy(makhos_analysis *analysis);

/* The rest cannot fail, and need an analysis. Lines count from 0, best first; there is always one.
 */

int makhos_analysis_lines(const makhos_analysis *analysis);
int makhos_analysis_depth(const makhos_analysis *analysis);
uint64_t makhos_analysis_nodes(const makhos_analysis *analysis);

/* In hundredths of a man, for the side to move; beyond 9000 either way it is a proved result.
 * 0 if there is no such line. */
int makhos_analysis_score(const makhos_analysis *analysis, int line);

/* A line's moves, from ply 0; NULL past the last. They last as long as the analysis. */
const char *makhos_analysis_move(const makhos_analysis *analysis, int line, int ply);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
