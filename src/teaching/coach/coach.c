#include "teaching/coach/coach.h"

#include "engine/endgame/tables.h"
#include "game/rules/movegen.h"

enum { HINT_PLIES = 10, COMPARED_PLIES = MAX_WHY_PLIES + 4, EXTENSION_NODE_DIVISOR = 24 };

// A deeper search makes a large lead larger, so warnings count a game as decided a little sooner.
// Sooner still once one line is proved, since the other's proof is often just out of sight.
enum { DECIDED_SCORE = 300, NEARLY_DECIDED_SCORE = 215, DECIDED_BESIDE_PROOF = 180 };

// A loss between these two is searched again, this many times harder. There is no smaller search
// first: one would often favor the very move that is wrong.
enum { MIN_VERIFY_LOSS = 30, MAX_VERIFY_LOSS = 170, VERIFY_MULTIPLIER = 4 };

// With no reason to show on the board, more must be at stake to interrupt.
enum { EXPLAINED_LOSS = 55, UNEXPLAINED_LOSS = 80 };

static SearchRequest make_request(const Coach *coach, History history) {
    return (SearchRequest){
        .history = history, .engine_data = coach->engine_data, .nodes = coach->nodes};
}

// Starts afresh, since what an earlier search left in the hash table would cut the line short.
static Line search_first_line(const Coach *coach, const SearchRequest *request) {
    SearchResult result;
    engine_clear(coach->engine);
    engine_search(coach->engine, request, &result);
    return result.lines[0];
}

// A search stops its line where the tables or a repetition give the score, often before anything
// has been shown. Small searches carry it on.
static void extend_line(const Coach *coach, const Position *start, Line *line, int plies) {
    Position end = *start;
    int played = 0;
    while (line->length < plies) {
        for (; played < line->length; played++) {
            end = position_after(&end, line->moves[played]);
        }
        if (!has_legal_move(&end)) {
            return;
        }
        SearchRequest request = make_request(coach, history_of(&end));
        request.nodes = request.nodes / EXTENSION_NODE_DIVISOR + 1;
        Line more = search_first_line(coach, &request);
        for (int ply = 0; ply < more.length && line->length < MAX_LINE_PLIES; ply++) {
            line->moves[line->length++] = more.moves[ply];
        }
    }
}

Why coach_hint(const Coach *coach, History history) {
    SearchRequest request = make_request(coach, history);
    request.lines = MAX_LINES; // every move's score tells which ideas matter
    SearchResult result;
    engine_clear(coach->engine);
    engine_search(coach->engine, &request, &result);
    if (result.line_count > 0) {
        extend_line(coach, history_current(history), result.lines, HINT_PLIES);
    }
    return why_for(history_current(history), result.lines, result.line_count);
}

// The tables' longest defence only puts off the next capture or man move, and may walk into a
// quick loss to do so. A search without them rules out such moves first.
Move coach_defence(const Coach *coach, History history) {
    SearchRequest request = make_request(coach, history);
    const Position *position = history_current(history);
    if (tables_probe(coach->engine_data.tables, position).verdict != VERDICT_LOSS) {
        return search_first_line(coach, &request).moves[0];
    }
    request.engine_data = (EngineData){0};
    request.lines = MAX_LINES;
    SearchResult result;
    engine_clear(coach->engine);
    engine_search(coach->engine, &request, &result);
    int best = result.lines[0].score;
    int worst_allowed = score_is_proved(best) ? best : best - SCORE_MAN / 2;
    Move choice = result.lines[0].moves[0];
    int longest = 0;
    for (int i = 0; i < result.line_count && result.lines[i].score >= worst_allowed; i++) {
        Move move = result.lines[i].moves[0];
        int distance = tables_judge_move(coach->engine_data.tables, position, move).distance;
        if (distance > longest) {
            longest = distance;
            choice = move;
        }
    }
    return choice;
}

Comparison coach_compare(const Coach *coach, History history, Move move) {
    SearchRequest request = make_request(coach, history);
    Line best = search_first_line(coach, &request);
    Comparison comparison = {.best = best, .played = best};
    if (!move_same_effect(best.moves[0], move)) {
        request.only = &move;
        request.only_count = 1;
        comparison.played = search_first_line(coach, &request);
    }
    comparison.played.moves[0] = move;
    return comparison;
}

void coach_lengthen(const Coach *coach, const Position *position, Comparison *comparison) {
    extend_line(coach, position, &comparison->best, COMPARED_PLIES);
    extend_line(coach, position, &comparison->played, COMPARED_PLIES);
}

Why coach_refutation(const Coach *coach, History history, Move move) {
    Comparison comparison = coach_compare(coach, history, move);
    coach_lengthen(coach, history_current(history), &comparison);
    return why_refuted(history_current(history), &comparison.played, &comparison.best);
}

static int clamp_score(int score, int limit) {
    return score > limit ? limit : score < -limit ? -limit : score;
}

static int compute_clamped_loss(const Comparison *comparison, int limit) {
    return clamp_score(comparison->best.score, limit) -
           clamp_score(comparison->played.score, limit);
}

int comparison_loss(const Comparison *comparison) {
    return compute_clamped_loss(comparison, DECIDED_SCORE);
}

// What is lost for sure, allowing for a lead that a deeper search would find decisive.
static int compute_certain_loss(const Comparison *comparison) {
    bool proved =
        score_is_proved(comparison->best.score) || score_is_proved(comparison->played.score);
    return compute_clamped_loss(comparison, proved ? DECIDED_BESIDE_PROOF : NEARLY_DECIDED_SCORE);
}

// A larger search seldom overturns a great loss. It often does a small one, or one between two
// scores that both favor the same side.
static bool is_certain_loss(const Comparison *comparison) {
    return compute_certain_loss(comparison) >= MAX_VERIFY_LOSS;
}

Why coach_warning(const Coach *coach, History history, Move move) {
    const Why silence = {.code = WHY_NONE};
    const Position *position = history_current(history);
    MoveList choices;
    distinct_moves(position, &choices);
    if (choices.count < 2) {
        return silence;
    }
    Comparison comparison = coach_compare(coach, history, move);
    if (comparison_loss(&comparison) < MIN_VERIFY_LOSS) {
        return silence;
    }
    if (!is_certain_loss(&comparison)) {
        Coach harder = *coach;
        harder.nodes *= VERIFY_MULTIPLIER;
        comparison = coach_compare(&harder, history, move);
    }
    if (compute_certain_loss(&comparison) < EXPLAINED_LOSS) {
        return silence;
    }
    coach_lengthen(coach, position, &comparison);
    Why why = why_against(position, &comparison.played, &comparison.best);
    return why.code != WHY_LINE || compute_certain_loss(&comparison) >= UNEXPLAINED_LOSS ? why
                                                                                         : silence;
}
