// The state of one search thread. Private to the engine.
#pragma once

#include "engine/nnue/network.h"
#include "engine/search/correction_history.h"
#include "engine/search/history.h"
#include "engine/search/parameters.h"
#include "engine/search/tt.h"
#include "game/rules/movegen.h"

// HISTORY_PLIES positions before the root can still repeat: more than any no-progress limit.
enum { HISTORY_PLIES = 100, EVAL_CACHE_SIZE = 1 << 14 };

// Tables of up to this many pieces have distances, and are fast enough to probe at every node.
enum { DISTANCE_TABLE_PIECES = 4 };

typedef struct {
    Move move;
    int score;      // from the last search in which it raised alpha
    uint64_t nodes; // spent on it so far
    Line line;
} RootMove;

typedef struct {
    uint64_t key;
    int history_index; // of the move that led here
} StackEntry;

typedef struct SearchThread SearchThread;

// The state that the threads of one search share.
typedef struct {
    const SearchRequest *request;
    SearchThread **threads;
    int thread_count;
    int64_t started_ms;
    bool stop; // atomic
    SearchResult *result;
} SharedSearch;

struct SearchThread {
    AccumulatorCache accumulators;
    SharedSearch *search;
    TranspositionTable tt;
    SearchParameters parameters;
    EngineData engine_data;
    int table_pieces;
    bool prunes_table_draws; // the tables say that the root is won or lost
    int index;
    int completed_depth;
    int root_depth;
    bool stopped;
    uint64_t nodes;
    uint64_t next_check;     // the node count at which to call check_limits
    uint64_t reported_nodes; // atomic: what other threads read
    int root_count;
    uint32_t network_checksum; // of the network that filled the cache
    bool needs_reset;          // the histories and corrections must be cleared
    StackEntry stack[HISTORY_PLIES + MAX_PLY + 1];
    int pv_lengths[MAX_PLY + 1];
    Move pv[MAX_PLY + 1][MAX_LINE_PLIES];
    uint64_t eval_cache[EVAL_CACHE_SIZE];
    Histories histories;
    CorrectionHistory corrections;
    RootMove root_moves[MAX_MOVES];
};

int64_t get_elapsed_ms(const SharedSearch *search);
uint64_t count_total_nodes(const SharedSearch *search);

// Sets `thread->stopped` if a limit has been reached.
void check_limits(SearchThread *thread);

// Returns the value of a root move, in EVAL units, and leaves its PV in `thread->pv[1]`.
int search_root_move(SearchThread *thread, const Position *root, Move move, int alpha, int beta,
                     int depth);

// Searches until a limit is reached. Thread 0 fills in the result.
void run_iterative_deepening(SearchThread *thread);

// engine_search without the root probe of the endgame tables.
struct Engine;
void search_tree(struct Engine *engine, const SearchRequest *request, SearchResult *result);

// Lists the root moves of `request`, one route for each effect.
void get_root_moves(const SearchRequest *request, MoveList *list);

// Returns the number of PVs to search when the root has `moves` moves.
int get_multipv_count(const SearchRequest *request, int moves);

// Returns the maximum piece count at which `request` may probe the endgame tables.
int get_probe_limit(const SearchRequest *request);
