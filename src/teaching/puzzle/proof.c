#include "teaching/puzzle/proof.h"
#include "game/rules/movegen.h"
#include "teaching/puzzle/theme.h"

enum { MINING_NODES = 15000, TENFOLD_NODES = 10 * MINING_NODES };

const ProofStandard PROOF_SCREENING = {4000, 70, 45, 70, 0};
const ProofStandard PROOF_MINING = {MINING_NODES, 90, 35, 90, 0};
const ProofStandard PROOF_ADMISSION = {TENFOLD_NODES, 90, 35, 90, 0};
const ProofStandard PROOF_CHECK = {TENFOLD_NODES, 60, 60, 50, 100};

// Past this the game is lost either way, and the evaluation's differences mean little.
enum { DECIDED_SCORE = 3 * SCORE_MAN };

// A gain must outlast this many plies of best play.
enum { LASTING_PLIES = 6 };

const char *proof_verdict_text(ProofVerdict verdict) {
    static const char *const TEXTS[] = {
        [PROOF_HOLDS] = "proved",
        [PROOF_REFUTED] = "the answer does not win",
        [PROOF_SECOND_SOLUTION] = "a second solution",
        [PROOF_BETTER_DEFENCE] = "a better defence",
        [PROOF_NO_GAIN] = "no lasting gain",
    };
    return TEXTS[verdict];
}

// The best line that starts with one of these moves, or with any if there are none.
static Line search_best_line(Prover *prover, History history, const Move *moves, int count,
                             uint64_t nodes) {
    SearchRequest request = {.history = history,
                             .engine_data = prover->engine_data,
                             .nodes = nodes,
                             .only = moves,
                             .only_count = count};
    request.engine_data.book = NULL;
    SearchResult result;
    engine_search(prover->engine, &request, &result);
    prover->nodes += result.nodes;
    return result.lines[0];
}

// The best line that starts with neither `answer` nor one of the puzzle's alternatives. Its length
// is 0 if there is no such move. `puzzle` may be NULL.
static Line search_other_lines(Prover *prover, History history, const Puzzle *puzzle, Move answer,
                               uint64_t nodes) {
    MoveList list;
    distinct_moves(history_current(history), &list);
    int count = 0;
    for (int index = 0; index < list.count; index++) {
        Move move = list.moves[index];
        if (!move_same_effect(move, answer) &&
            !(puzzle && puzzle_has_alternative(puzzle, history.count - 1, move))) {
            list.moves[count++] = move;
        }
    }
    return count > 0 ? search_best_line(prover, history, list.moves, count, nodes) : (Line){0};
}

// The answer's line is mostly forced and goes deep cheaply, so its rivals get more of the nodes.
static uint64_t get_answer_nodes(const ProofStandard *standard) {
    return standard->nodes / 4;
}

static Proof judge_choice(Prover *prover, History history, const Puzzle *puzzle, const Line *answer,
                          const ProofStandard *standard) {
    Proof proof = {.ply = history.count - 1, .score = answer->score};
    if (answer->score < standard->winning) {
        proof.verdict = PROOF_REFUTED;
        return proof;
    }
    Line rival = search_other_lines(prover, history, puzzle, answer->moves[0],
                                    standard->nodes - get_answer_nodes(standard));
    proof.move = rival.moves[0];
    proof.rival_score = rival.score;
    if (rival.score > standard->not_winning || answer->score - rival.score < standard->margin) {
        proof.verdict = PROOF_SECOND_SOLUTION;
    }
    return proof;
}

static bool gain_lasts(const Position *start, const Position *end, const Line *line) {
    Position position = *end;
    for (int ply = 0; ply < line->length && ply < LASTING_PLIES; ply++) {
        position = position_after(&position, line->moves[ply]);
        if (!capturing_pieces(&position, position.turn) &&
            piece_lead(&position, start->turn) <= piece_lead(start, start->turn)) {
            return false;
        }
    }
    return true;
}

// The last position is searched afresh, since it lies deepest in the earlier searches.
static Proof judge_end(Prover *prover, History history, const ProofStandard *standard,
                       bool must_last) {
    Proof proof = {.ply = history.count - 1};
    const Position *end = history_current(history);
    if (!has_legal_move(end)) {
        return proof;
    }
    Line line = search_best_line(prover, history, NULL, 0, get_answer_nodes(standard));
    proof.score = -line.score;
    if (proof.score < standard->winning) {
        proof.verdict = PROOF_REFUTED;
    } else if (must_last && !gain_lasts(history.positions, end, &line)) {
        proof.verdict = PROOF_NO_GAIN;
    }
    return proof;
}

static Proof find_move(Prover *prover, History history, const ProofStandard *standard, Move *move) {
    Proof proof = {.ply = history.count - 1};
    MoveList list;
    distinct_moves(history_current(history), &list);
    if (history_outcome(history).result != RESULT_NONE) {
        proof.verdict = PROOF_REFUTED;
    } else if (list.count == 1) {
        *move = list.moves[0];
    } else {
        Line line = search_best_line(prover, history, NULL, 0, get_answer_nodes(standard));
        *move = line.moves[0];
        if (proof.ply % 2 == 0) {
            proof = judge_choice(prover, history, NULL, &line, standard);
        }
    }
    return proof;
}

Proof puzzle_solve(Prover *prover, const Position *start, const ProofStandard *standard,
                   Puzzle *puzzle) {
    *puzzle = (Puzzle){.start = *start};
    puzzle->start.quiet_plies = 0;
    PuzzlePath path = {{puzzle->start}};
    engine_clear(prover->engine);
    for (int ply = 0; ply < PUZZLE_MAX_PLIES; ply++) {
        Proof proof = find_move(prover, path_history(&path, ply), standard, &puzzle->solution[ply]);
        if (proof.verdict != PROOF_HOLDS) {
            return proof;
        }
        path.at[ply + 1] = position_after(&path.at[ply], puzzle->solution[ply]);
        puzzle->plies = ply + 1;
        if (ply % 2 == 0 && puzzle_goal_reached(start, &path.at[ply + 1])) {
            puzzle->themes = themes_detect(puzzle);
            return judge_end(prover, path_history(&path, ply + 1), standard, true);
        }
    }
    return (Proof){.verdict = PROOF_NO_GAIN, .ply = PUZZLE_MAX_PLIES};
}

static int cap_score(int score) {
    return score > DECIDED_SCORE ? DECIDED_SCORE : score;
}

static Proof check_defence(Prover *prover, History history, Move defence,
                           const ProofStandard *standard) {
    Line best = search_best_line(prover, history, NULL, 0, get_answer_nodes(standard));
    Proof proof = {.ply = history.count - 1, .move = best.moves[0], .rival_score = -best.score};
    proof.score =
        move_same_effect(best.moves[0], defence)
            ? -best.score
            : -search_best_line(prover, history, &defence, 1, get_answer_nodes(standard)).score;
    if (proof.rival_score < standard->winning) {
        proof.verdict = PROOF_REFUTED;
    } else if (cap_score(proof.score) - cap_score(proof.rival_score) > standard->defence_loss) {
        proof.verdict = PROOF_BETTER_DEFENCE;
    }
    return proof;
}

static Proof check_move(Prover *prover, History history, const Puzzle *puzzle,
                        const ProofStandard *standard) {
    Move move = puzzle->solution[history.count - 1];
    if (count_choices(history_current(history)) == 1) {
        return (Proof){.verdict = PROOF_HOLDS};
    }
    if (history.count % 2 == 0) {
        return check_defence(prover, history, move, standard);
    }
    Line answer = search_best_line(prover, history, &move, 1, get_answer_nodes(standard));
    return judge_choice(prover, history, puzzle, &answer, standard);
}

Proof puzzle_check(Prover *prover, const Puzzle *puzzle, const ProofStandard *standard) {
    PuzzlePath path = puzzle_path(puzzle);
    engine_clear(prover->engine);
    for (int ply = 0; ply < puzzle->plies; ply++) {
        Proof proof = check_move(prover, path_history(&path, ply), puzzle, standard);
        if (proof.verdict != PROOF_HOLDS) {
            return proof;
        }
    }
    return judge_end(prover, path_history(&path, puzzle->plies), standard, false);
}

bool puzzle_find_alternatives(Prover *prover, Puzzle *puzzle) {
    // A rival that scores above this in the first search is searched again, ten times deeper.
    enum { SUSPICIOUS_SCORE = 45 };
    uint64_t nodes = PROOF_CHECK.nodes - get_answer_nodes(&PROOF_CHECK);
    PuzzlePath path = puzzle_path(puzzle);
    engine_clear(prover->engine);
    for (int ply = 0; ply < puzzle->plies; ply += 2) {
        History history = path_history(&path, ply);
        Move answer = puzzle->solution[ply];
        while (search_other_lines(prover, history, puzzle, answer, nodes).score >
               SUSPICIOUS_SCORE) {
            Line rival = search_other_lines(prover, history, puzzle, answer, 10 * nodes);
            if (rival.score <= PROOF_CHECK.not_winning) {
                break;
            }
            if (!puzzle_add_alternative(puzzle, ply, rival.moves[0])) {
                return false;
            }
        }
    }
    return true;
}

enum { REFUTATION_NODES = 30000 };

// A loss that takes longer than this to show would teach nothing.
enum { MAX_SETBACK_PLIES = 5 };

const char *setback_name(Setback setback) {
    static const char *const NAMES[] = {
        [SETBACK_LOSES_GAME] = "loses-game", [SETBACK_LOSES_PIECES] = "loses-pieces",
        [SETBACK_EVEN_TRADE] = "even-trade", [SETBACK_NO_GAIN] = "no-gain",
        [SETBACK_NOT_ENOUGH] = "not-enough",
    };
    return NAMES[setback];
}

static Setback classify_setback(const Position *start, const Position *position) {
    if (position->turn == start->turn && !has_legal_move(position)) {
        return SETBACK_LOSES_GAME;
    }
    int gain = piece_lead(position, start->turn) - piece_lead(start, start->turn);
    if (gain != 0) {
        return gain < 0 ? SETBACK_LOSES_PIECES : SETBACK_NOT_ENOUGH;
    }
    bool traded = position_piece_count(position) < position_piece_count(start);
    return traded ? SETBACK_EVEN_TRADE : SETBACK_NO_GAIN;
}

// Plays best moves for both sides. The line is cut at the first quiet position after the reply,
// unless a loss shows soon after it, or a gain there is soon given back.
Refutation puzzle_refute(Prover *prover, const Position *start, const Position *after_wrong) {
    Position position = *after_wrong;
    Refutation refutation = {.setback = SETBACK_NO_GAIN};
    engine_clear(prover->engine);
    for (int plies = 1; plies <= REFUTATION_MAX_PLIES && has_legal_move(&position); plies++) {
        refutation.line[plies - 1] =
            search_best_line(prover, history_of(&position), NULL, 0, REFUTATION_NODES).moves[0];
        position = position_after(&position, refutation.line[plies - 1]);
        if (capturing_pieces(&position, position.turn) && plies < REFUTATION_MAX_PLIES) {
            continue;
        }
        Setback setback = classify_setback(start, &position);
        bool loses = setback == SETBACK_LOSES_GAME || setback == SETBACK_LOSES_PIECES;
        bool given_back = refutation.setback == SETBACK_NOT_ENOUGH && setback != refutation.setback;
        if (refutation.plies == 0 || loses || given_back) {
            refutation.setback = setback;
            refutation.plies = plies;
        }
        if (loses || plies >= MAX_SETBACK_PLIES) {
            break;
        }
    }
    return refutation;
}
