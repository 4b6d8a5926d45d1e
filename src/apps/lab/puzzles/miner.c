#include "apps/lab/puzzles/generator.h"

#include "engine/search/levels.h"
#include "game/rules/movegen.h"

// Levels that are quick. The weaker fall for short shots, and the stronger only for deep ones.
enum { WEAKEST_PLAYER = 1, WEAKEST_FOR_HARD = 3, STRONGEST_PLAYER = 4 };

enum { MAX_GAME_PLIES = 140, STALE_PLIES = 10, DECIDED_PLIES = 2, MAX_TAKEBACKS = 10 };

enum { SHALLOW_NODES = 700, SHALLOW_MIN_SCORE = 60 };

// With fewer pieces traded it is still the opening, where the same few traps come up.
enum { MIN_PIECES_CAPTURED = 2 };

static bool is_candidate(const Position *position) {
    int lead = piece_lead(position, position->turn);
    int gone = 2 * position_rule_set(position)->men - position_piece_count(position);
    return (lead == 0 || lead == -1) && gone >= MIN_PIECES_CAPTURED && puzzle_may_start(position);
}

// The first filter: the best `lines` of a search of SHALLOW_NODES.
static SearchResult search_shallow(Prover *prover, const Position *position, int lines) {
    SearchRequest request = {.history = history_of(position),
                             .engine_data = prover->engine_data,
                             .nodes = SHALLOW_NODES,
                             .lines = lines};
    SearchResult result;
    engine_search(prover->engine, &request, &result);
    return result;
}

// A chance that the players overlook stays on the board, and would be found again and again.
static bool is_duplicate_answer(const MinedPuzzles *mined, Move answer) {
    for (int index = 0; index < mined->count; index++) {
        const Puzzle *earlier = &mined->puzzles[index];
        for (int ply = 0; ply < earlier->plies; ply += 2) {
            if (earlier->solution[ply] == answer) {
                return true;
            }
        }
    }
    return false;
}

// Adds the position's puzzle, if it has one. False if any of several moves wins here, as they then
// will for the rest of the game.
static bool find_puzzle(Prover *prover, const Position *position, MinedPuzzles *mined) {
    if (!is_candidate(position)) {
        return true;
    }
    engine_clear(prover->engine);
    Line best = search_shallow(prover, position, 1).lines[0];
    if (best.score < SHALLOW_MIN_SCORE || is_duplicate_answer(mined, best.moves[0])) {
        return true;
    }
    if (search_shallow(prover, position, 2).lines[1].score >= SHALLOW_MIN_SCORE) {
        return false;
    }
    Puzzle *puzzle = &mined->puzzles[mined->count];
    mined->count +=
        puzzle_solve(prover, position, &PROOF_SCREENING, puzzle).verdict == PROOF_HOLDS &&
        puzzle_solve(prover, position, &PROOF_MINING, puzzle).verdict == PROOF_HOLDS &&
        puzzle->themes != 0;
    return true;
}

// The game so far, with its two players.
typedef struct {
    Position positions[MAX_GAME_PLIES + 1];
    int ply;
    int last_level_ply; // where the sides last had equal pieces and no capture was due
    int uneven_plies;   // since then, not counting captures
    int takebacks;
    int levels[2];
    Random random;
} Match;

static void play_move(Match *match, Prover *prover) {
    const Position *position = &match->positions[match->ply];
    Move move = level_move(prover->engine, &prover->engine_data,
                           (History){match->positions, match->ply + 1},
                           match->levels[position->turn], random_next(&match->random), NULL);
    match->positions[++match->ply] = position_after(position, move);
}

// A game with one side winning has no more puzzles in it, and a new one would spend its time in the
// opening. So the losing moves are taken back, and the players try again.
static void take_back(Match *match) {
    int back = 2 + (int)random_below(&match->random, 8);
    match->ply = match->last_level_ply > back ? match->last_level_ply - back : 0;
    match->last_level_ply = match->ply;
    match->uneven_plies = 0;
    match->takebacks++;
}

static bool stays_uneven(Match *match) {
    const Position *position = &match->positions[match->ply];
    if (capturing_pieces(position, position->turn)) {
        return false;
    }
    if (piece_lead(position, BLACK) == 0) {
        match->last_level_ply = match->ply;
        match->uneven_plies = 0;
        return false;
    }
    return ++match->uneven_plies == DECIDED_PLIES;
}

static bool should_continue(const Match *match) {
    return match->takebacks <= MAX_TAKEBACKS && match->ply < MAX_GAME_PLIES &&
           match->positions[match->ply].quiet_plies < STALE_PLIES &&
           has_legal_move(&match->positions[match->ply]);
}

MinedPuzzles mine_game(Prover *prover, Rules rules, uint64_t seed, bool hard) {
    Match match = {.positions = {position_start(rules)}, .random = {seed}};
    uint32_t weakest = hard ? WEAKEST_FOR_HARD : WEAKEST_PLAYER;
    match.levels[BLACK] =
        (int)(weakest + random_below(&match.random, STRONGEST_PLAYER - weakest + 1));
    match.levels[RED] = match.levels[BLACK] + (int)random_below(&match.random, 2);
    MinedPuzzles mined = {0};
    while (mined.count < MAX_PUZZLES_PER_GAME && should_continue(&match)) {
        if (stays_uneven(&match) || !find_puzzle(prover, &match.positions[match.ply], &mined)) {
            take_back(&match);
        }
        play_move(&match, prover);
    }
    return mined;
}
