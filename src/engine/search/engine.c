// Owns the search's memory, and starts its threads.
#include "engine/search/engine.h"
#include "engine/search/thread.h"

#include <string.h>

// Used to size the TT for a time limit, with room for entries from earlier searches.
enum { NODES_PER_MS = 10000 };

#define PARAMETER_VALUE(name, value, step) .name = (value),
const SearchParameters DEFAULT_PARAMETERS = {SEARCH_PARAMETERS(PARAMETER_VALUE)};

struct Engine {
    TranspositionTable tt;
    SearchThread *threads[MAX_THREADS];
    int thread_count;
    uint64_t evaluation_key; // a hash of everything that the TT's scores depend on
};

// Returns the number of threads available, which is below `requested` if memory runs out.
static int allocate_threads(Engine *engine, int requested) {
    while (engine->thread_count < requested && engine->thread_count < MAX_THREADS) {
        SearchThread *thread = aligned_alloc(_Alignof(SearchThread), sizeof *thread);
        if (!thread) {
            break;
        }
        thread->needs_reset = true;
        thread->network_checksum = 0;
        engine->threads[engine->thread_count++] = thread;
    }
    return engine->thread_count < requested ? engine->thread_count : requested;
}

Engine *engine_create(size_t hash_bytes) {
    Engine *engine = calloc(1, sizeof *engine);
    if (engine && (!tt_init(&engine->tt, hash_bytes) || allocate_threads(engine, 1) < 1)) {
        engine_destroy(engine);
        return NULL;
    }
    return engine;
}

void engine_destroy(Engine *engine) {
    if (engine) {
        for (int index = 0; index < engine->thread_count; index++) {
            aligned_free(engine->threads[index]);
        }
        tt_free(&engine->tt);
        free(engine);
    }
}

void engine_clear(Engine *engine) {
    tt_clear(&engine->tt);
    for (int index = 0; index < engine->thread_count; index++) {
        engine->threads[index]->needs_reset = true;
    }
}

static uint64_t estimate_nodes(const SearchRequest *request) {
    uint64_t nodes = request->nodes ? request->nodes : UINT64_MAX;
    if (request->time_ms > 0 && (uint64_t)request->time_ms < nodes / NODES_PER_MS / MAX_THREADS) {
        nodes = (uint64_t)request->time_ms * NODES_PER_MS *
                (request->threads > 1 ? (uint64_t)request->threads : 1);
    }
    if (request->depth > 0 && request->depth < 32 && 256ULL << request->depth < nodes) {
        nodes = 256ULL << request->depth;
    }
    return nodes;
}

static uint64_t get_evaluation_key(const SearchRequest *request) {
    const Network *network = request->engine_data.network;
    uint64_t evaluation_key = mix64(history_current(request->history)->rules + 1U);
    evaluation_key = mix64(evaluation_key + (uint64_t)get_probe_limit(request));
    return mix64(evaluation_key + (network ? network->checksum : 0));
}

static void load_game_history(SearchThread *thread, History history) {
    int past = history_current(history)->quiet_plies;
    for (int back = 0; back <= HISTORY_PLIES && (back <= past || back <= 1); back++) {
        uint64_t key = back < history.count ? position_key(history_current(history) - back) : 0;
        thread->stack[HISTORY_PLIES - back] = (StackEntry){.key = key};
    }
}

static void prepare_thread(SearchThread *thread, SharedSearch *search, const MoveList *moves) {
    const SearchRequest *request = search->request;
    const Network *network = request->engine_data.network;
    if (thread->needs_reset) {
        memset(&thread->histories, 0, sizeof thread->histories);
        memset(&thread->corrections, 0, sizeof thread->corrections);
        thread->needs_reset = false;
    }
    // The evaluation cache holds exact values, so keeping it across engine_clear changes no result.
    if (network && thread->network_checksum != (network->checksum | 1)) {
        thread->network_checksum = network->checksum | 1;
        memset(thread->eval_cache, 0, sizeof thread->eval_cache);
        accumulator_cache_reset(&thread->accumulators, network);
    }
    thread->search = search;
    thread->parameters = request->parameters ? *request->parameters : DEFAULT_PARAMETERS;
    thread->engine_data = request->engine_data;
    thread->table_pieces = get_probe_limit(request);
    const Position *root = history_current(request->history);
    Verdict verdict = position_piece_count(root) <= thread->table_pieces
                          ? tables_probe(request->engine_data.tables, root).verdict
                          : VERDICT_UNKNOWN;
    thread->prunes_table_draws = verdict == VERDICT_WIN || verdict == VERDICT_LOSS;
    thread->completed_depth = 0;
    thread->stopped = false;
    thread->nodes = thread->next_check = thread->reported_nodes = 0;
    thread->root_count = moves->count;
    for (int index = 0; index < moves->count; index++) {
        Move move = moves->moves[index];
        thread->root_moves[index] =
            (RootMove){.move = move, .line = {.length = 1, .moves = {move}}};
    }
    load_game_history(thread, request->history);
}

static void run_thread(void *argument, int index) {
    run_iterative_deepening(((SharedSearch *)argument)->threads[index]);
}

void search_tree(Engine *engine, const SearchRequest *request, SearchResult *result) {
    const Host *host = &request->host;
    SharedSearch search = {.request = request,
                           .threads = engine->threads,
                           .started_ms = host->now_ms ? host->now_ms(host->context) : 0,
                           .result = result};
    MoveList moves;
    get_root_moves(request, &moves);
    result->line_count = result->depth = 0;
    result->nodes = 0;
    result->ms = 0;
    if (moves.count == 0) {
        return;
    }
    if (engine->evaluation_key != get_evaluation_key(request)) {
        engine->evaluation_key = get_evaluation_key(request);
        engine_clear(engine);
    }
    tt_new_search(&engine->tt, estimate_nodes(request));
    search.thread_count =
        allocate_threads(engine, host->run_parallel && request->threads > 1 ? request->threads : 1);
    for (int index = 0; index < search.thread_count; index++) {
        engine->threads[index]->index = index;
        engine->threads[index]->tt = engine->tt;
        prepare_thread(engine->threads[index], &search, &moves);
    }
    if (search.thread_count > 1 && host->run_parallel) {
        host->run_parallel(host->context, search.thread_count, run_thread, &search);
    } else {
        run_thread(&search, 0);
    }
    result->nodes = 0;
    for (int index = 0; index < search.thread_count; index++) {
        result->nodes += engine->threads[index]->nodes;
    }
}
