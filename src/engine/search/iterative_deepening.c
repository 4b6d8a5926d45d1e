// The root of the search: iterative deepening, aspiration windows, MultiPV and time management.
#include "engine/search/thread.h"

#include <string.h>

static void promote_root_move(SearchThread *thread, int from, int to) {
    RootMove promoted = thread->root_moves[from];
    memmove(&thread->root_moves[to + 1], &thread->root_moves[to],
            (size_t)(from - to) * sizeof promoted);
    thread->root_moves[to] = promoted;
}

static void store_root_pv(const SearchThread *thread, RootMove *root_move, int score) {
    int length =
        thread->pv_lengths[1] < MAX_LINE_PLIES ? thread->pv_lengths[1] + 1 : MAX_LINE_PLIES;
    root_move->score = score;
    root_move->line.length = length;
    memcpy(&root_move->line.moves[1], thread->pv[1], (size_t)(length - 1) * sizeof(Move));
}

// Returns a weak level's roughly normal noise for one move. It is added at the root: noise at the
// leaves would favor forcing moves, even at the cost of pieces.
static int get_root_noise(const SearchRequest *request, Move move) {
    enum { MEAN = 382, DEVIATION = 128 }; // of the sum of three random bytes
    uint64_t bits =
        mix64(mix64(request->seed ^ position_key(history_current(request->history))) + move);
    int sum = (int)((bits & 255) + (bits >> 8 & 255) + (bits >> 16 & 255));
    return (sum - MEAN) * request->score_noise * EVAL_PER_SCORE / DEVIATION;
}

// Adds `error` to a heuristic value. Monotonic, and leaves proved values unchanged.
static int add_noise(int value, int error) {
    int moved = value + error;
    moved = moved > SCORE_PROVED ? SCORE_PROVED : moved < -SCORE_PROVED ? -SCORE_PROVED : moved;
    return score_is_proved(value) ? value : moved;
}

static int search_noisy_move(SearchThread *thread, Move move, int alpha, int beta, int depth) {
    const SearchRequest *request = thread->search->request;
    int error = get_root_noise(request, move);
    int low = add_noise(alpha, -error);
    int high = add_noise(beta, -error);
    int value = search_root_move(thread, history_current(request->history), move, low,
                                 high > low ? high : low + 1, depth);
    return add_noise(value, error);
}

static void update_result(SearchThread *thread, int lines) {
    SearchResult *result = thread->search->result;
    __atomic_store_n(&thread->reported_nodes, thread->nodes, __ATOMIC_RELAXED);
    result->line_count = lines;
    for (int line = 0; line < lines; line++) {
        result->lines[line] = thread->root_moves[line].line;
        result->lines[line].score = score_from_eval(thread->root_moves[line].score);
    }
    result->depth = thread->completed_depth;
    result->nodes = count_total_nodes(thread->search);
    result->ms = get_elapsed_ms(thread->search);
}

// Reports a single PV's win as soon as it is proved. The rest of that iteration can take far
// longer, because forward pruning is off against a proved bound.
static void report_new_win(SearchThread *thread) {
    const SearchRequest *request = thread->search->request;
    const SearchResult *result = thread->search->result;
    if (thread->index == 0 && request->on_depth && result->line_count == 1 &&
        result->lines[0].score <= SCORE_PROVED && thread->root_moves[0].score > SCORE_PROVED) {
        update_result(thread, 1);
        request->on_depth(request->on_depth_context, result);
    }
}

// Searches the root moves from index `first` on, and moves the best of them to that index.
static int search_root(SearchThread *thread, int first, int alpha, int beta, int depth) {
    int best = -SCORE_INFINITE;
    for (int index = first; index < thread->root_count && best < beta; index++) {
        Move move = thread->root_moves[index].move;
        uint64_t nodes_before = thread->nodes;
        int value = alpha + 1;
        if (index > first + 1 && depth >= 5) {
            value = search_noisy_move(thread, move, alpha, alpha + 1, depth - 1);
        }
        if (index > first && value > alpha) {
            value = search_noisy_move(thread, move, alpha, alpha + 1, depth);
        }
        if (value > alpha) {
            value = search_noisy_move(thread, move, alpha, beta, depth);
        }
        thread->root_moves[index].nodes += thread->nodes - nodes_before;
        if (thread->stopped) {
            break;
        }
        best = value > best ? value : best;
        if (value > alpha) {
            alpha = value;
            store_root_pv(thread, &thread->root_moves[index], value);
            promote_root_move(thread, index, first);
            report_new_win(thread);
        }
    }
    return best;
}

// Starts with an aspiration window around the last score, and widens it until the score is inside.
static void run_aspiration_search(SearchThread *thread, int line, int depth) {
    int window = depth >= 4 ? thread->parameters.aspiration_window : 2 * SCORE_INFINITE;
    int alpha = thread->root_moves[line].score - window;
    int beta = thread->root_moves[line].score + window;
    while (!thread->stopped) {
        alpha = alpha < -SCORE_PROVED ? -SCORE_INFINITE : alpha;
        beta = beta > SCORE_PROVED ? SCORE_INFINITE : beta;
        int value = search_root(thread, line, alpha, beta, depth);
        if (value > alpha && value < beta) {
            return;
        }
        window *= 2;
        alpha = value <= alpha ? value - window : alpha;
        beta = value >= beta ? value + window : beta;
    }
}

static void sort_lines(SearchThread *thread, int lines) {
    for (int line = 1; line < lines; line++) {
        int target = line;
        while (target > 0 &&
               thread->root_moves[target - 1].score < thread->root_moves[line].score) {
            target--;
        }
        promote_root_move(thread, line, target);
    }
}

// Whether every PV reaches the end of the game, with spare depth for reductions.
static bool is_mate_search_complete(const SearchThread *thread, int lines) {
    for (int line = 0; line < lines; line++) {
        int score = thread->root_moves[line].score;
        if (!score_is_final(score) || thread->completed_depth < SCORE_WIN - abs(score) + 6) {
            return false;
        }
    }
    return true;
}

// How the best move and its score have changed between iterations.
typedef struct {
    Move best;
    int best_move_changes; // 100 for each change of the best move, halved at every later depth
    int average_score;     // a running mean of the score
    int score_deviation;   // the score's distance from it
} SearchStability;

static void update_stability(SearchStability *stability, const RootMove *best) {
    bool changed = stability->best != NO_MOVE && stability->best != best->move;
    *stability =
        (SearchStability){.best = best->move,
                          .best_move_changes = stability->best_move_changes / 2 + 100 * changed,
                          .average_score = (stability->average_score + best->score) / 2,
                          .score_deviation = abs(stability->average_score - best->score)};
}

// Returns the percentage of the optimum time to use. It is highest where an advantage may or may
// not win, and where the best move or the score is unstable.
static int64_t get_time_percent(const SearchStability *stability) {
    enum { MAX_DEVIATION = 40 };
    int lead = abs(score_from_eval(stability->average_score));
    int64_t percent = lead > 125 ? 60 : lead > 75 ? 100 : lead > 12 ? 170 : lead > 4 ? 100 : 70;
    percent += percent * stability->best_move_changes * 6 / 1000;
    return percent + percent *
                         (stability->score_deviation < MAX_DEVIATION ? stability->score_deviation
                                                                     : MAX_DEVIATION) /
                         MAX_DEVIATION;
}

// The soft limit grows with the share of nodes spent on moves other than the best.
static bool is_soft_limit_reached(const SearchThread *thread, const SearchStability *stability) {
    enum { MIN_PERCENT = 45, PERCENT_FOR_OTHER_MOVES = 200 };
    const SearchRequest *request = thread->search->request;
    uint64_t other_move_nodes = thread->nodes - thread->root_moves[0].nodes;
    uint64_t percent = MIN_PERCENT + PERCENT_FOR_OTHER_MOVES * other_move_nodes / thread->nodes;
    return (request->soft_nodes && thread->nodes * 100 >= request->soft_nodes * percent) ||
           (request->soft_time_ms &&
            get_elapsed_ms(thread->search) * 100 >=
                request->soft_time_ms * (int64_t)percent * get_time_percent(stability) / 100);
}

void run_iterative_deepening(SearchThread *thread) {
    const SearchRequest *request = thread->search->request;
    int lines = get_multipv_count(request, thread->root_count);
    bool is_main_thread = thread->index == 0;
    int last = is_main_thread && request->depth > 0 && request->depth < MAX_DEPTH ? request->depth
                                                                                  : MAX_DEPTH;
    SearchStability stability = {.best = NO_MOVE};
    // Odd-numbered helper threads stay one ply ahead, so that the threads diverge.
    for (int depth = 1 + thread->index % 2; depth <= last; depth++) {
        thread->root_depth = depth;
        for (int line = 0; line < lines; line++) {
            run_aspiration_search(thread, line, depth);
        }
        // A single PV gains from an incomplete iteration, but several would not be comparable.
        if (thread->stopped && lines > 1) {
            break;
        }
        sort_lines(thread, lines);
        thread->completed_depth += !thread->stopped;
        if (is_main_thread) {
            update_result(thread, lines);
        }
        if (is_main_thread && !thread->stopped && request->on_depth) {
            request->on_depth(request->on_depth_context, thread->search->result);
        }
        update_stability(&stability, &thread->root_moves[0]);
        check_limits(thread);
        if (thread->stopped || is_mate_search_complete(thread, lines) ||
            (is_main_thread && is_soft_limit_reached(thread, &stability))) {
            break;
        }
    }
    if (is_main_thread) {
        __atomic_store_n(&thread->search->stop, true, __ATOMIC_RELAXED);
        thread->search->result->ms = get_elapsed_ms(thread->search);
    }
}
