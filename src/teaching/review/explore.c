#include "teaching/review/explore.h"

#include "engine/book/book.h"

// In hundredths of a man. Between strong players a lead of most of a man nearly always wins.
enum { RISKY_SCORE = 45, DECISIVE_SCORE = 85 };

static Prospect get_prospect(int score) {
    if (score <= -RISKY_SCORE) {
        return score <= -DECISIVE_SCORE ? PROSPECT_LOSES : PROSPECT_RISKY;
    }
    return score >= DECISIVE_SCORE ? PROSPECT_WINS : PROSPECT_HOLDS;
}

static ExploredMove judge_line(const Coach *coach, const Position *position, const Line *line) {
    Move move = line->moves[0];
    const Tables *tables = coach->engine_data.tables;
    Verdict verdict = tables ? tables_judge_move(tables, position, move).verdict : VERDICT_UNKNOWN;
    if (verdict != VERDICT_UNKNOWN) {
        int score = verdict == VERDICT_DRAW ? 0 : verdict == VERDICT_WIN ? SCORE_WIN : -SCORE_WIN;
        return (ExploredMove){move, get_prospect(score), true};
    }
    int score = line->score;
    BookMove book[MAX_BOOK_MOVES];
    int count = score_is_proved(score) ? 0 : book_moves(coach->engine_data.book, position, book);
    for (int index = 0; index < count; index++) {
        score = move_same_effect(book[index].move, move) ? book[index].score : score;
    }
    return (ExploredMove){move, get_prospect(score), score_is_proved(score)};
}

int explore_moves(const Coach *coach, History history, ExploredMove moves[MAX_LINES]) {
    SearchRequest request = {.history = history,
                             .engine_data = coach->engine_data,
                             .nodes = coach->nodes,
                             .lines = MAX_LINES};
    SearchResult result;
    engine_clear(coach->engine);
    engine_search(coach->engine, &request, &result);
    int count = result.line_count;
    int win_count = 0;
    int loss_count = 0;
    for (int index = 0; index < count; index++) {
        moves[index] = judge_line(coach, history_current(history), &result.lines[index]);
        win_count += moves[index].prospect == PROSPECT_WINS;
        loss_count += moves[index].prospect == PROSPECT_LOSES;
    }
    for (int index = 0; index < count && count > 1; index++) {
        Prospect prospect = moves[index].prospect;
        moves[index].is_only = prospect == PROSPECT_WINS
                                   ? win_count == 1
                                   : prospect != PROSPECT_LOSES && loss_count == count - 1;
    }
    return count;
}

const char *prospect_name(Prospect prospect) {
    static const char *const NAMES[] = {"loses", "risky", "holds", "wins"};
    return NAMES[prospect];
}
