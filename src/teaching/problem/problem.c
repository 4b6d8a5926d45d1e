#include "teaching/problem/problem.h"

#include "game/notation/notation.h"
#include "game/rules/movegen.h"

enum {
    WINNING_SCORE = 150, // from here an unproved score counts as a win
    DRAWN_SCORE = 40,    // up to here it counts as a draw
    SOLUTION_NODES = 150000,
    MAX_SOLUTION_PLIES = 80,
};

// `only` limits the root moves, unless `only_count` is 0.
static Line find_best_line(const ProblemSearch *search, History history, uint64_t nodes,
                           const Move *only, int only_count) {
    SearchRequest request = {.history = history,
                             .engine_data = search->engine_data,
                             .nodes = nodes,
                             .only = only,
                             .only_count = only_count};
    SearchResult result;
    engine_search(search->engine, &request, &result);
    return result.lines[0];
}

static Verdict probe_verdict(const ProblemSearch *search, const Position *position) {
    const Tables *tables = search->engine_data.tables;
    Ranking ranking;
    return tables && tables_rank_moves(tables, position, &ranking) ? ranking.moves[0].probe.verdict
                                                                   : VERDICT_UNKNOWN;
}

static int get_piece_lead(const Position *position, Side side) {
    return count_squares(position->pieces[side]) - count_squares(position->pieces[opponent(side)]);
}

AttemptStatus problem_judge(const ProblemSearch *search, const Game *attempt) {
    const Position *start = &attempt->positions[0];
    const Position *position = game_position(attempt);
    Result result = game_outcome(attempt).result;
    if (result != RESULT_NONE)
        return result == win_for(start->turn) ? ATTEMPT_SOLVED : ATTEMPT_FAILED;
    if (position->turn != start->turn || attempt->plies == 0)
        return ATTEMPT_OPEN;
    if (probe_verdict(search, position) == VERDICT_DRAW)
        return ATTEMPT_FAILED;
    Line line = find_best_line(search, game_history(attempt), PROBLEM_JUDGE_NODES, NULL, 0);
    int lead = get_piece_lead(position, start->turn);
    bool has_gained = lead > 0 && lead > get_piece_lead(start, start->turn);
    bool is_quiet =
        !move_victims(line.moves[0]) && (line.length < 2 || !move_victims(line.moves[1]));
    if (has_gained && is_quiet && line.score >= WINNING_SCORE)
        return ATTEMPT_SOLVED;
    return line.score < -SCORE_PROVED || attempt->plies >= PROBLEM_MAX_PLIES ? ATTEMPT_FAILED
                                                                             : ATTEMPT_OPEN;
}

Move problem_find_defence(const ProblemSearch *search, const Game *attempt) {
    return find_best_line(search, game_history(attempt), PROBLEM_DEFENCE_NODES, NULL, 0).moves[0];
}

// The search's own line ends early at a hit in the TT, so each move is searched for again, with
// the TT still holding the deep result.
static bool play_solution(const ProblemSearch *search, const Line *best,
                          ProblemAnalysis *analysis) {
    Game *game = &analysis->solution;
    bool is_win = analysis->verdict == PROBLEM_WIN;
    bool ok = game_play(game, best->moves[0]);
    while (ok && game->plies < (is_win ? MAX_SOLUTION_PLIES : best->length)) {
        if (is_win ? problem_judge(search, game) != ATTEMPT_OPEN
                   : game_outcome(game).result != RESULT_NONE)
            break;
        ok = game_play(
            game, is_win
                      ? find_best_line(search, game_history(game), SOLUTION_NODES, NULL, 0).moves[0]
                      : best->moves[game->plies]);
    }
    return ok;
}

// Searches the remaining moves together, and removes each winner, until the best does not win.
static void find_alternatives(const ProblemSearch *search, const Position *start, Move winner,
                              uint64_t nodes, ProblemAnalysis *analysis) {
    MoveList moves;
    distinct_moves(start, &moves);
    while (analysis->alternative_count < MAX_LINES) {
        int count = 0;
        for (int i = 0; i < moves.count; i++) {
            Position reached = position_after(start, winner);
            Position other = position_after(start, moves.moves[i]);
            if (!position_equal(&reached, &other))
                moves.moves[count++] = moves.moves[i];
        }
        moves.count = count;
        if (count == 0)
            return;
        Line line = find_best_line(search, history_of(start), nodes, moves.moves, count);
        if (line.score < WINNING_SCORE)
            return;
        winner = analysis->alternatives[analysis->alternative_count++] = line.moves[0];
        nodes = nodes / 2 > SOLUTION_NODES ? nodes / 2 : nodes;
    }
}

static ProblemVerdict get_verdict(int score) {
    if (score >= WINNING_SCORE || score <= -WINNING_SCORE)
        return score > 0 ? PROBLEM_WIN : PROBLEM_LOSS;
    return score <= DRAWN_SCORE && score >= -DRAWN_SCORE ? PROBLEM_DRAW : PROBLEM_UNKNOWN;
}

bool problem_analyze(const ProblemSearch *search, const Position *start, uint64_t nodes,
                     ProblemAnalysis *analysis) {
    *analysis = (ProblemAnalysis){0};
    if (!game_init(&analysis->solution, start))
        return false;
    Result result = game_outcome(&analysis->solution).result;
    if (result != RESULT_NONE) {
        analysis->verdict = result == win_for(start->turn) ? PROBLEM_WIN : PROBLEM_LOSS;
        analysis->proved = true;
        return true;
    }
    engine_clear(search->engine);
    Line best = find_best_line(search, history_of(start), nodes, NULL, 0);
    bool is_table_draw = probe_verdict(search, start) == VERDICT_DRAW;
    analysis->verdict = is_table_draw ? PROBLEM_DRAW : get_verdict(best.score);
    analysis->proved = is_table_draw || score_is_proved(best.score);
    if (!play_solution(search, &best, analysis))
        return false;
    if (analysis->verdict == PROBLEM_WIN)
        find_alternatives(search, start, best.moves[0], nodes / 2, analysis);
    return true;
}

static void write_moves(JsonWriter *json, const char *key, Rules rules, const Move *moves,
                        int count) {
    json_open_array(json, key);
    for (int i = 0; i < count; i++)
        json_write_string(json, NULL, move_write(rules, moves[i]).text);
    json_close_array(json);
}

void problem_write_json(JsonWriter *json, const ProblemAnalysis *analysis) {
    static const char *const VERDICTS[] = {"unknown", "win", "draw", "loss"};
    const Game *solution = &analysis->solution;
    Rules rules = (Rules)solution->positions[0].rules;
    json_open_object(json, NULL);
    json_write_string(json, "verdict", VERDICTS[analysis->verdict]);
    json_write_bool(json, "proved", analysis->proved);
    write_moves(json, "solution", rules, solution->moves, solution->plies);
    write_moves(json, "alternatives", rules, analysis->alternatives, analysis->alternative_count);
    json_close_object(json);
}
