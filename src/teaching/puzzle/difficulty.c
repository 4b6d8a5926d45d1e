#include "teaching/puzzle/difficulty.h"

#include "engine/search/levels.h"
#include "teaching/puzzle/theme.h"

const int TIER_FROM[TIER_COUNT] = {1, 4, 7};

enum { LEVELS_FOR_DEPTH = 2 };

// A beginner sees an offer or an attack, its reply and the capture, but not a longer line however
// forced, nor the point of a move that does neither.
enum { EASY_PLIES = 3 };

// The first levels are beginners, and what they can solve is never hard.
enum { STRONGEST_BEGINNER = 3 };

// Weak levels stumble on answers by luck, so a level must solve half of eight tries.
enum { SUCCESSES_NEEDED = 4, FAILURES_ALLOWED = 4 };

bool level_solves(Prover *prover, const Puzzle *puzzle, int level, uint64_t seed) {
    PuzzlePath path = puzzle_path(puzzle);
    EngineData engine_data = prover->engine_data;
    engine_data.book = NULL;
    Host host = {0};
    for (int ply = 0; ply < puzzle->plies; ply += 2) {
        if (count_choices(&path.at[ply]) == 1) {
            continue;
        }
        Move move =
            level_move(prover->engine, &engine_data, path_history(&path, ply), level, seed, &host);
        Answer answer = puzzle_judge_move(puzzle, ply, move);
        if (answer != ANSWER_RIGHT) {
            return answer == ANSWER_SOLVED;
        }
    }
    return true;
}

static bool level_finds_answer(Prover *prover, const Puzzle *puzzle, int level) {
    Random seeds = {position_key(&puzzle->start)};
    int successes = 0;
    int failures = 0;
    while (successes < SUCCESSES_NEEDED && failures <= FAILURES_ALLOWED) {
        (*(level_solves(prover, puzzle, level, random_next(&seeds)) ? &successes : &failures))++;
    }
    return successes == SUCCESSES_NEEDED;
}

void puzzle_grade(Prover *prover, Puzzle *puzzle) {
    puzzle->level = 1;
    while (puzzle->level <= LEVEL_COUNT && !level_finds_answer(prover, puzzle, puzzle->level)) {
        puzzle->level++;
    }
    puzzle->tier = tier_of_difficulty(puzzle_difficulty(puzzle));
}

static bool is_plain(const Puzzle *puzzle) {
    ThemeSet subtle = theme_bit(THEME_QUIET_MOVE) | theme_bit(THEME_NO_SAFE_MOVE);
    return puzzle->plies <= EASY_PLIES && puzzle_choices(puzzle) == 1 && !(puzzle->themes & subtle);
}

int puzzle_difficulty(const Puzzle *puzzle) {
    if (themes_are_one_move(puzzle->themes)) {
        int level = puzzle->level < STRONGEST_BEGINNER ? puzzle->level : STRONGEST_BEGINNER;
        return MIN_DIFFICULTY + (puzzle_choices(puzzle) == 0 ? 0 : level + 1);
    }
    if (is_plain(puzzle)) {
        return puzzle->level;
    }
    int difficulty = puzzle->level + LEVELS_FOR_DEPTH + puzzle_choices(puzzle) - 1;
    if (difficulty < TIER_FROM[TIER_MEDIUM]) {
        return TIER_FROM[TIER_MEDIUM];
    }
    bool overrated = puzzle->level <= STRONGEST_BEGINNER && difficulty >= TIER_FROM[TIER_HARD];
    return overrated ? TIER_FROM[TIER_HARD] - 1 : difficulty;
}

Tier tier_of_difficulty(int difficulty) {
    if (difficulty >= TIER_FROM[TIER_HARD]) {
        return TIER_HARD;
    }
    return difficulty >= TIER_FROM[TIER_MEDIUM] ? TIER_MEDIUM : TIER_EASY;
}
