#include "apps/libmakhos/internal.h"
#include "engine/search/levels.h"
#include "platform/assets/assets.h"
#include "platform/os/native_host.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_TIME_MS = 1000 };

// The size of makhos_search in the first release, which is the minimum that a caller can pass.
#define FIRST_SEARCH_SIZE (offsetof(makhos_search, context) + sizeof(void *))

struct makhos_engine {
    Engine *engine;
};

struct makhos_analysis {
    SearchResult result;
    MoveText moves[MAX_LINES][MAX_LINE_PLIES];
};

makhos_status makhos_engine_create(makhos_engine **engine, makhos_error *error) {
    if (!engine)
        return api_fail_null_argument(error);
    *engine = NULL;
    makhos_engine *made = malloc(sizeof *made);
    if (made)
        made->engine = engine_create(LEVEL_HASH_BYTES);
    if (!made || !made->engine) {
        free(made);
        return api_fail_no_memory(error);
    }
    *engine = made;
    return MAKHOS_OK;
}

void makhos_engine_destroy(makhos_engine *engine) {
    if (engine)
        engine_destroy(engine->engine);
    free(engine);
}

makhos_status makhos_engine_move(makhos_engine *engine, const makhos_game *game, int level,
                                 uint64_t seed, makhos_move *move, makhos_error *error) {
    if (!engine || !game || !move)
        return api_fail_null_argument(error);
    if (level < 1 || level > LEVEL_COUNT)
        return api_fail(error, MAKHOS_BAD_ARGUMENT, "the level must be 1 to 12");
    if (game->outcome.result != RESULT_NONE)
        return api_fail_game_over(error);
    Move chosen = level_move(engine->engine, embedded_engine_data(api_get_rules(game)),
                             game_history(&game->game), level, seed, &(Host){0});
    snprintf(move->text, sizeof move->text, "%s", move_write(api_get_rules(game), chosen).text);
    return MAKHOS_OK;
}

// Copies the caller's struct, which may be from another release. Returns NULL, or an error message.
static const char *read_search(const makhos_search *given, makhos_search *search) {
    if (given->size < FIRST_SEARCH_SIZE)
        return "set the search's size to sizeof(makhos_search)";
    for (size_t at = sizeof *search; at < given->size; at++)
        if (((const char *)given)[at])
            return "the search sets a field that only a later release has";
    memcpy(search, given, given->size < sizeof *search ? given->size : sizeof *search);
    if (search->time_ms < 0 || search->depth < 0)
        return "a search's limits must not be negative";
    if (search->lines < 0 || search->lines > MAX_LINES)
        return "a search has at most 32 lines";
    if (search->threads < 0 || search->threads > MAX_THREADS)
        return "a search has at most 64 threads";
    return NULL;
}

static bool should_stop(void *context) {
    const makhos_search *search = context;
    return search->should_stop && search->should_stop(search->context);
}

static SearchRequest create_search_request(const makhos_game *game, makhos_search *search) {
    bool bounded = search->time_ms || search->nodes || search->depth || search->should_stop;
    SearchRequest request = {
        .history = game_history(&game->game),
        .engine_data = *embedded_engine_data(api_get_rules(game)),
        .host = native_host(NULL),
        .depth = search->depth < MAX_PLY ? search->depth : MAX_PLY - 1,
        .nodes = search->nodes,
        .time_ms = bounded ? search->time_ms : DEFAULT_TIME_MS,
        .lines = search->lines,
        .threads = search->threads,
    };
    request.host.context = search;
    request.host.should_stop = should_stop;
    return request;
}

makhos_status makhos_engine_analyze(makhos_engine *engine, const makhos_game *game,
                                    const makhos_search *search, makhos_analysis **analysis,
                                    makhos_error *error) {
    if (analysis)
        *analysis = NULL;
    if (!engine || !game || !analysis)
        return api_fail_null_argument(error);
    makhos_search own = {0};
    const char *message = search ? read_search(search, &own) : NULL;
    if (message)
        return api_fail(error, MAKHOS_BAD_ARGUMENT, message);
    if (game->outcome.result != RESULT_NONE)
        return api_fail_game_over(error);
    makhos_analysis *made = malloc(sizeof *made);
    if (!made)
        return api_fail_no_memory(error);

    SearchRequest request = create_search_request(game, &own);
    engine_clear(engine->engine);
    engine_search(engine->engine, &request, &made->result);
    for (int index = 0; index < made->result.line_count; index++) {
        const Line *line = &made->result.lines[index];
        for (int ply = 0; ply < line->length; ply++)
            made->moves[index][ply] = move_write(api_get_rules(game), line->moves[ply]);
    }
    *analysis = made;
    return MAKHOS_OK;
}

void makhos_analysis_destroy(makhos_analysis *analysis) {
    free(analysis);
}

int makhos_analysis_lines(const makhos_analysis *analysis) {
    return analysis->result.line_count;
}

int makhos_analysis_depth(const makhos_analysis *analysis) {
    return analysis->result.depth;
}

uint64_t makhos_analysis_nodes(const makhos_analysis *analysis) {
    return analysis->result.nodes;
}

static bool has_line(const makhos_analysis *analysis, int line) {
    return line >= 0 && line < analysis->result.line_count;
}

int makhos_analysis_score(const makhos_analysis *analysis, int line) {
    return has_line(analysis, line) ? analysis->result.lines[line].score : 0;
}

const char *makhos_analysis_move(const makhos_analysis *analysis, int line, int ply) {
    bool exists = has_line(analysis, line) && ply >= 0 && ply < analysis->result.lines[line].length;
    return exists ? analysis->moves[line][ply].text : NULL;
}
