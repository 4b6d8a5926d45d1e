// The analysis board's lines: see web/pages/study/analysis/use-analysis.ts.
#include "apps/wasm/engine_data.h"
#include "engine/endgame/tables.h"
#include "game/notation/notation.h"
#include "teaching/review/review.h"

enum { SHOWN_PLIES = 12 };

typedef struct {
    Call *call;
    Position position;
} Analysis;

static const char *verdict_result(Verdict verdict, Side side) {
    if (verdict == VERDICT_DRAW) {
        return result_name(RESULT_DRAW);
    }
    return result_name(win_for(verdict == VERDICT_WIN ? side : opponent(side)));
}

// The exact result of each move that the tables know, best first.
static void reply_tables(JsonWriter *json, const Position *position) {
    const Tables *tables = loaded_engine_data((Rules)position->rules)->tables;
    Ranking ranking = {0};
    json_write_bool(json, "solved", tables && tables_rank_moves(tables, position, &ranking));
    json_open_array(json, "tables");
    for (int index = 0; index < ranking.count; index++) {
        RankedMove ranked = ranking.moves[index];
        if (ranked.probe.verdict == VERDICT_UNKNOWN) {
            continue;
        }
        json_open_object(json, NULL);
        json_write_string(json, "move", move_write((Rules)position->rules, ranked.move).text);
        json_write_string(json, "result", verdict_result(ranked.probe.verdict, position->turn));
        json_close_object(json);
    }
    json_close_array(json);
}

// Scores are for Black.
static void reply_line(JsonWriter *json, const Position *position, const Line *line) {
    Rules rules = (Rules)position->rules;
    int score = position->turn == BLACK ? line->score : -line->score;
    json_open_object(json, NULL);
    json_write_number(json, "score", score);
    json_write_bool(json, "proved", score_is_proved(score));
    json_write_number(json, "expected", expected_result(result_curve(rules), score));
    int progress_plies = score_is_proved(score) ? count_plies_to_progress(position, line) : 0;
    json_write_bool(json, "lacksProgress", progress_plies > line->length);
    json_open_array(json, "moves");
    for (int ply = 0; ply < line->length && (ply < SHOWN_PLIES || ply < progress_plies); ply++) {
        json_write_string(json, NULL, move_write(rules, line->moves[ply]).text);
    }
    json_close_array(json);
    json_close_object(json);
}

static void reply_result(const Analysis *analysis, const SearchResult *result) {
    JsonWriter *json = &analysis->call->reply;
    json_open_object(json, NULL);
    json_write_number(json, "depth", result->depth);
    json_open_array(json, "lines");
    for (int index = 0; index < result->line_count; index++) {
        reply_line(json, &analysis->position, &result->lines[index]);
    }
    json_close_array(json);
    reply_tables(json, &analysis->position);
    json_close_object(json);
}

static void send_depth(void *context, const SearchResult *result) {
    const Analysis *analysis = context;
    reply_result(analysis, result);
    call_send_progress(analysis->call);
}

// game, nodes or 0 for no limit, lines; each depth also goes out as progress
WASM_EXPORT(analyze_position) {
    const Game *game = call_game(call);
    Engine *engine = game ? call_engine(call) : NULL;
    if (!engine) {
        return false;
    }
    Analysis analysis = {call, *game_position(game)};
    // A recorded game may go on past a draw. Its position is then looked at afresh.
    bool is_over = game_outcome(game).result != RESULT_NONE;
    analysis.position.quiet_plies = is_over ? 0 : analysis.position.quiet_plies;
    uint64_t nodes = (uint64_t)call_number(call);
    uint64_t lines = (uint64_t)call_number(call);
    SearchRequest request = {
        .history = is_over ? history_of(&analysis.position) : game_history(game),
        .engine_data = *loaded_engine_data((Rules)analysis.position.rules),
        .nodes = nodes,
        .lines = lines < MAX_LINES ? (int)lines : MAX_LINES,
        .on_depth = send_depth,
        .on_depth_context = &analysis,
    };
    SearchResult result;
    engine_clear(engine);
    engine_search(engine, &request, &result);
    reply_result(&analysis, &result);
    return true;
}
