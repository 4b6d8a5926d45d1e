// Root probing of the endgame tables. The tables give the moves that preserve the result; a search
// chooses among them, for a fast win or for a trap in a draw.
#include "engine/endgame/conversion.h"
#include "engine/search/engine.h"
#include "engine/search/thread.h"

// The node limit for that search when the tables have distances.
enum { FINISH_NODES = 60000 };

// The limit for a request that has none. Its lines are reported only when the search ends.
enum { UNLIMITED_REQUEST_NODES = 4000000 };

int count_plies_to_progress(const Position *root, const Line *line) {
    Position position = *root;
    int ply = 0;
    for (; ply < line->length; ply++) {
        position = position_after(&position, line->moves[ply]);
        if (position.quiet_plies == 0 || !has_legal_move(&position)) {
            break;
        }
    }
    return ply + 1;
}

static int get_table_score(Probe probe) {
    int sign = (int)probe.verdict - VERDICT_DRAW;
    return sign * (SCORE_TABLE_WIN - (probe.distance == NO_DISTANCE ? MAX_PLY : probe.distance));
}

static Line build_table_line(const Tables *tables, const Position *root, RankedMove first) {
    Line line = {.score = get_table_score(first.probe), .length = 1, .moves = {first.move}};
    Position position = position_after(root, first.move);
    Ranking ranking;
    while (line.length < MAX_LINE_PLIES && tables_rank_moves(tables, &position, &ranking) &&
           ranking.moves[0].probe.distance != NO_DISTANCE) {
        line.moves[line.length++] = ranking.moves[0].move;
        position = position_after(&position, ranking.moves[0].move);
    }
    return line;
}

// If `line` ends before a capture or man move, replaces its moves with a line that reaches one.
// That takes at most about half as long as the search for `line`, which visited `nodes` nodes.
static void ensure_progress(const SearchRequest *request, uint64_t nodes, Line *line) {
    enum { NODES_PER_POSITION = 8, MAX_POSITIONS = 400000 };
    const Position *root = history_current(request->history);
    if (count_plies_to_progress(root, line) <= line->length) {
        return;
    }
    uint64_t budget = nodes / NODES_PER_POSITION;
    ConversionRequest conversion = {root, request->only, request->only_count,
                                    budget < MAX_POSITIONS ? (uint32_t)budget : MAX_POSITIONS};
    int length = tables_find_conversion(request->engine_data.tables, &conversion, line->moves,
                                        MAX_LINE_PLIES);
    line->length = length ? length : line->length;
}

// Returns the best line among the moves with the best verdict. Adds its nodes and time to `total`.
static Line find_best_line(Engine *engine, SearchRequest request, const Ranking *ranking,
                           SearchResult *total) {
    RankedMove first = ranking->moves[0];
    Move moves[MAX_MOVES];
    int count = 0;
    for (; count < ranking->count && ranking->moves[count].probe.verdict == first.probe.verdict;
         count++) {
        moves[count] = ranking->moves[count].move;
    }
    request.only = moves;
    request.only_count = count;
    SearchResult found;
    search_tree(engine, &request, &found);
    total->nodes += found.nodes;
    total->ms += found.ms;
    total->depth = found.depth > total->depth ? found.depth : total->depth;
    Line line = found.lines[0];
    int score = get_table_score(first.probe);
    if (score != 0 && score_is_final(line.score) && (line.score > 0) == (score > 0)) {
        return line;
    }
    if (score != 0 && request.table_pieces < 0) {
        return build_table_line(request.engine_data.tables, history_current(request.history),
                                first);
    }
    if (score != 0) {
        ensure_progress(&request, found.nodes, &line);
    }
    line.score = score;
    return line;
}

static void filter_moves(Ranking *ranking, const MoveList *requested, Move excluded) {
    int kept = 0;
    for (int index = 0; index < ranking->count; index++) {
        Move move = ranking->moves[index].move;
        for (int other = 0; other < requested->count && !move_same_effect(move, excluded);
             other++) {
            if (move_same_effect(move, requested->moves[other])) {
                ranking->moves[kept++] =
                    (RankedMove){requested->moves[other], ranking->moves[index].probe};
            }
        }
    }
    ranking->count = kept;
}

static void insert_line(SearchResult *result, const Line *line) {
    int target = result->line_count++;
    for (; target > 0 && result->lines[target - 1].score < line->score; target--) {
        result->lines[target] = result->lines[target - 1];
    }
    result->lines[target] = *line;
}

static void search_by_tables(Engine *engine, const SearchRequest *request, Ranking *ranking,
                             SearchResult *result) {
    const Position *root = history_current(request->history);
    MoveList requested;
    get_root_moves(request, &requested);
    filter_moves(ranking, &requested, NO_MOVE);
    int lines = get_multipv_count(request, ranking->count);
    int shares = lines > 0 ? lines : 1;
    SearchRequest part = *request;
    part.lines = 1;
    part.on_depth = NULL;
    // With distances the tables guarantee progress. Probing inside the search would only hide a
    // faster win.
    if (position_piece_count(root) <= DISTANCE_TABLE_PIECES ||
        tables_probe(request->engine_data.tables, root).distance != NO_DISTANCE) {
        part.table_pieces = -1;
        part.nodes = part.nodes && part.nodes < FINISH_NODES ? part.nodes : FINISH_NODES;
    }
    if (!part.nodes && !part.time_ms && !part.depth) {
        part.nodes = UNLIMITED_REQUEST_NODES;
    }
    part.nodes = (part.nodes + (uint64_t)shares - 1) / (uint64_t)shares;
    part.time_ms = (part.time_ms + shares - 1) / shares;
    part.soft_time_ms = (part.soft_time_ms + shares - 1) / shares;
    *result = (SearchResult){0};
    while (result->line_count < lines) {
        Line line = find_best_line(engine, part, ranking, result);
        filter_moves(ranking, &requested, line.moves[0]);
        insert_line(result, &line);
    }
    if (request->on_depth && lines > 0) {
        request->on_depth(request->on_depth_context, result);
    }
}

void engine_search(Engine *engine, const SearchRequest *request, SearchResult *result) {
    const Position *root = history_current(request->history);
    Ranking ranking;
    if (position_piece_count(root) <= get_probe_limit(request) &&
        tables_rank_moves(request->engine_data.tables, root, &ranking)) {
        search_by_tables(engine, request, &ranking, result);
    } else {
        search_tree(engine, request, result);
    }
}
