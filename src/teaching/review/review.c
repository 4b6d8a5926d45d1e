#include "teaching/review/review.h"

#include "engine/endgame/tables.h"

#include <math.h>
#include <string.h>

// A move that seems to lose this much has its alternatives searched again at a larger scale: they
// may only look better because their own loss lies deeper.
enum { RECHECK_LOSS = 25 };

// Between strong players a game is lost long before a piece is. This is the chance of that, by the
// winner's score: such games that end level seldom pass the margin, and the others jump across it.
static const ResultCurve BEST_PLAY = {.margin = 60, .spread = 20};

// How much of the chance to hold a move must give up to be called the losing one, and to be so
// clearly that one that no earlier move is considered.
static const double MIN_DROP = 0.1;
static const double CLEAR_DROP = 0.2;

typedef struct {
    const ReviewRequest *request;
    const Game *game;
    bool is_incomplete; // a search was missing, so the verdicts from there on are guesses
} ReviewRun;

// One move of the game, or its last position.
typedef struct {
    const Coach *coach;
    int ply;
    Position position;
    Move move;
    bool ends_in_repetition;
} JudgedMove;

// The search for the losing move, which ends where the loser last stood safe.
typedef struct {
    bool open;
    Side loser;
    double drop; // the largest so far, which was at...
    int ply;
    Comparison comparison;
} LosingMoveSearch;

ResultCurve result_curve(Rules rules) {
    // From `makhos-lab result-curve`.
    static const ResultCurve CURVES[RULES_COUNT] = {
        [RULES_AMERICAN] = {.margin = 0, .spread = 195},
        [RULES_THAI] = {.margin = 25, .spread = 125},
    };
    return CURVES[rules];
}

double win_chance(ResultCurve curve, int score) {
    return 1 / (1 + exp((double)(curve.margin - score) / curve.spread));
}

int expected_result(ResultCurve curve, int score) {
    if (score_is_proved(score)) {
        return score > 0 ? EXPECT_WIN : EXPECT_LOSS;
    }
    double lead = win_chance(curve, score) - win_chance(curve, -score);
    return EXPECT_DRAW + (int)lround(lead * (EXPECT_WIN - EXPECT_DRAW));
}

// Over the board a draw must be claimed, so a repetition counts only if the game ends there, and
// play past the no-progress limit is judged as if the count began again.
static JudgedMove get_judged_move(const Coach *coach, const Game *game, int ply) {
    JudgedMove judged = {coach, ply, game->positions[ply],
                         ply < game->plies ? game->moves[ply] : NO_MOVE};
    judged.position.quiet_plies %= position_rule_set(&judged.position)->no_progress_plies;
    judged.ends_in_repetition =
        ply == game->plies - 1 && game_outcome(game).reason == REASON_REPETITION;
    return judged;
}

static int get_expected_result(const JudgedMove *judged, int score) {
    return expected_result(result_curve((Rules)judged->position.rules), score);
}

static bool is_lost(int score) {
    return score <= -BEST_PLAY.margin;
}

static Line make_drawn_line(Move move) {
    return (Line){.score = 0, .length = 1, .moves = {move}};
}

// Follows the tables. Among drawing moves they have no favorite, so a draw shows no more.
static Line follow_tables(const JudgedMove *judged, RankedMove first) {
    Line line = make_drawn_line(first.move);
    if (first.probe.verdict == VERDICT_DRAW) {
        return line;
    }
    line.score = first.probe.verdict == VERDICT_WIN ? SCORE_TABLE_WIN : -SCORE_TABLE_WIN;
    Position position = position_after(&judged->position, first.move);
    Ranking ranking;
    while (line.length < MAX_WHY_PLIES &&
           tables_rank_moves(judged->coach->engine_data.tables, &position, &ranking)) {
        line.moves[line.length++] = ranking.moves[0].move;
        position = position_after(&position, ranking.moves[0].move);
    }
    return line;
}

// False if the tables do not judge every move.
static bool compare_by_tables(const JudgedMove *judged, Comparison *comparison) {
    const Tables *tables = judged->coach->engine_data.tables;
    Ranking ranking;
    if (!tables || !tables_rank_moves(tables, &judged->position, &ranking)) {
        return false;
    }
    RankedMove best = ranking.moves[0];
    RankedMove played = {judged->move, tables_judge_move(tables, &judged->position, judged->move)};
    if (judged->ends_in_repetition) {
        played.probe.verdict = VERDICT_DRAW;
        if (ranking.count > 1 && move_same_effect(best.move, played.move)) {
            best = ranking.moves[1];
        }
    }
    bool as_fast =
        best.probe.verdict == VERDICT_DRAW || played.probe.distance == best.probe.distance;
    bool as_good = played.probe.verdict > best.probe.verdict ||
                   (played.probe.verdict == best.probe.verdict && as_fast);
    comparison->played = follow_tables(judged, played);
    comparison->best = as_good ? comparison->played : follow_tables(judged, best);
    return true;
}

Line review_run_search(const Coach *coach, const Game *game, ReviewSearch search) {
    const JudgedMove *judged = (JudgedMove[]){get_judged_move(coach, game, search.ply)};
    MoveList alternatives;
    distinct_moves(&judged->position, &alternatives);
    SearchRequest request = {.history = history_of(&judged->position),
                             .engine_data = judged->coach->engine_data,
                             .nodes = (uint64_t)search.scale * judged->coach->nodes,
                             .only = alternatives.moves};
    for (int index = 0; index < alternatives.count; index++) {
        if (!move_same_effect(alternatives.moves[index], judged->move)) {
            alternatives.moves[request.only_count++] = alternatives.moves[index];
        }
    }
    SearchResult result;
    engine_clear(coach->engine);
    engine_search(judged->coach->engine, &request, &result);
    return result.lines[0];
}

// Sets `line` to the search's result. Leaves it as it is if that is not available yet.
static void get_search_result(ReviewRun *run, int ply, int scale, Line *line) {
    const ReviewRequest *request = run->request;
    ReviewSearch search = {ply, scale};
    if (!request->find_search) {
        *line = review_run_search(&request->coach, run->game, search);
        return;
    }
    const Line *found = request->find_search(request->search_context, search);
    *line = found ? *found : *line;
    run->is_incomplete |= !found;
}

// A move, then the best line from the position that it leads to.
static Line prepend_move(Move move, const Line *next) {
    // A proved result is one ply further off.
    int delay = score_is_proved(next->score) ? (next->score > 0 ? 1 : -1) : 0;
    int kept = next->length < MAX_LINE_PLIES ? next->length : MAX_LINE_PLIES - 1;
    Line line = {.score = delay - next->score, .length = kept + 1, .moves = {move}};
    memcpy(&line.moves[1], next->moves, (size_t)kept * sizeof move);
    return line;
}

// Whether the score turns here, and by enough to matter to the result.
static bool needs_recheck(const JudgedMove *judged, const Comparison *comparison) {
    int best = comparison->best.score;
    int played = comparison->played.score;
    return best - played >= RECHECK_LOSS &&
           get_expected_result(judged, best) - get_expected_result(judged, played) >= RECHECK_LOSS;
}

static Comparison compare_by_search(ReviewRun *run, const JudgedMove *judged, const Line *next,
                                    bool may_decide) {
    Comparison comparison = {.played = prepend_move(judged->move, next)};
    comparison.best = comparison.played;
    get_search_result(run, judged->ply, SCALE_BASE, &comparison.best);
    if (needs_recheck(judged, &comparison)) {
        get_search_result(run, judged->ply, SCALE_RECHECK, &comparison.best);
    }
    if (may_decide && needs_recheck(judged, &comparison) && !is_lost(comparison.best.score)) {
        get_search_result(run, judged->ply, SCALE_DECIDING, &comparison.best);
    }
    if (comparison.played.score >= comparison.best.score) {
        comparison.best = comparison.played;
    }
    return comparison;
}

static Grade get_grade(const MoveReview *review) {
    int loss = review->before - review->after;
    if (move_same_effect(review->best, review->move)) {
        return GRADE_BEST;
    }
    if (review->exact && loss > 0) {
        return review->after == EXPECT_LOSS ? GRADE_BLUNDER : GRADE_MISTAKE;
    }
    if (loss >= MISTAKE_LOSS) {
        return loss >= BLUNDER_LOSS ? GRADE_BLUNDER : GRADE_MISTAKE;
    }
    return loss >= INACCURACY_LOSS ? GRADE_INACCURACY : GRADE_GOOD;
}

static Why find_reason(const JudgedMove *judged, Grade grade, const Comparison *comparison) {
    if (grade >= GRADE_INACCURACY) {
        return why_against(&judged->position, &comparison->played, &comparison->best);
    }
    Why why = {.code = WHY_NONE};
    if (grade == GRADE_BEST) {
        why = why_for(&judged->position, &comparison->played, 1);
    }
    return why.code == WHY_LINE ? (Why){.code = WHY_NONE} : why;
}

static MoveReview review_move(ReviewRun *run, const JudgedMove *judged, const Line *next,
                              bool may_decide, Comparison *comparison) {
    MoveReview review = {.mover = judged->position.turn, .move = judged->move};
    MoveList choices;
    distinct_moves(&judged->position, &choices);
    review.exact = compare_by_tables(judged, comparison);
    if (choices.count == 1) {
        comparison->best = comparison->played =
            review.exact ? comparison->played : prepend_move(judged->move, next);
    } else if (!review.exact) {
        *comparison = compare_by_search(run, judged, next, may_decide);
    }
    review.best = comparison->best.moves[0];
    review.before = get_expected_result(judged, comparison->best.score);
    review.after = get_expected_result(judged, comparison->played.score);
    review.grade = choices.count == 1 ? GRADE_FORCED : get_grade(&review);
    if (!run->is_incomplete) {
        review.why = find_reason(judged, review.grade, comparison);
    }
    return review;
}

// Everything else rests on the last position's score, so it gets the largest search.
static Line search_last_position(ReviewRun *run) {
    const Game *game = run->game;
    Result result = game_outcome(game).result;
    if (result != RESULT_NONE) {
        return (Line){.score = result == RESULT_DRAW ? 0 : -SCORE_WIN};
    }
    Line line = {0};
    get_search_result(run, game->plies, SCALE_DECIDING, &line);
    return line;
}

static void update_losing_move(LosingMoveSearch *losing, int ply, const Comparison *comparison) {
    double lost_anyway = win_chance(BEST_PLAY, -comparison->best.score);
    double drop = win_chance(BEST_PLAY, -comparison->played.score) - lost_anyway;
    if (drop > losing->drop) {
        *losing = (LosingMoveSearch){true, losing->loser, drop, ply, *comparison};
    }
    bool explained = losing->drop >= CLEAR_DROP && !is_lost(comparison->best.score);
    losing->open = !explained && lost_anyway > MIN_DROP;
}

static void report_move(const ReviewRun *run, int ply, const MoveReview *reviews) {
    const ReviewRequest *request = run->request;
    if (request->on_move && !run->is_incomplete) {
        request->on_move(request->context, ply, &reviews[ply]);
    }
}

ReviewSummary review_game(const ReviewRequest *request, const Game *game, MoveReview *reviews) {
    // 1. Judge the last position. There is a losing move to find if a side stands lost in it, and
    // the record does not say that it got away.
    const Coach *coach = &request->coach;
    ReviewRun run = {request, game};
    Line next = search_last_position(&run);
    Side to_move = game_position(game)->turn;
    Side loser = next.score < 0 ? to_move : opponent(to_move);
    Result result = request->result;
    bool is_decisive = result == RESULT_BLACK || result == RESULT_RED;
    bool decided = (is_lost(next.score) || is_lost(-next.score)) &&
                   (result == RESULT_NONE || result == win_for(opponent(loser)));
    LosingMoveSearch losing = {decided, loser, MIN_DROP, NO_MOMENT};

    // 2. Work back. A move is worth what the position after it has been found to be.
    for (int ply = game->plies - 1; ply >= request->from; ply--) {
        JudgedMove judged = get_judged_move(coach, game, ply);
        bool may_decide = losing.open && judged.position.turn == loser;
        Comparison comparison;
        reviews[ply] = review_move(&run, &judged, &next, may_decide, &comparison);
        report_move(&run, ply, reviews);
        if (may_decide) {
            update_losing_move(&losing, ply, &comparison);
        }
        next = comparison.best;
    }

    // 3. The move that lost is a mistake, however little it would cost between weaker players.
    if (losing.ply != NO_MOMENT && !run.is_incomplete) {
        MoveReview *review = &reviews[losing.ply];
        JudgedMove judged = get_judged_move(coach, game, losing.ply);
        review->decides = true;
        review->grade = review->grade > GRADE_MISTAKE ? review->grade : GRADE_MISTAKE;
        coach_lengthen(coach, &judged.position, &losing.comparison);
        review->why = find_reason(&judged, review->grade, &losing.comparison);
        report_move(&run, losing.ply, reviews);
    }
    ReviewSummary summary = review_summarize(reviews, request->from, game->plies);
    summary.resigned_early = is_decisive && !decided && game_outcome(game).result == RESULT_NONE;
    return summary;
}
