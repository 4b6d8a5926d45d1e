// A move changes only the mover's placement, so one step is tried against 64 placements of the
// enemy with one machine word. Round d finds the positions whose distance is d.
#include "engine/endgame/generator/rounds.h"

#include "engine/endgame/generator/captures.h"

#include <stdlib.h>
#include <string.h>

// One side's view of the two groups. In its matrices a row is its own placement.
typedef struct {
    const Solution *solution;
    int own_pieces;
    int enemy_pieces;
    const Group *own;
    const Group *enemy;
    Block *block;                            // with this side to move
    const Block *replies[STEP_CROWNING + 1]; // with the enemy to move, after each kind of step
    Matrix open;                             // not decided yet
    Matrix may_lose;                         // every man's move loses
    Matrix won;                              // in this round
    Matrix lost;                             // in this round
    Matrix scratch;
    CaptureContext context;
} Mover;

enum { SCRATCH_PATH, SCRATCH_MOVABLE, SCRATCH_WINNING, SCRATCH_SAFE, SCRATCH_ROWS };

static const Word *get_vacancy(const Mover *mover, Square square) {
    return matrix_row(&mover->enemy->vacant, (size_t)square);
}

static void store_values(const Mover *mover, uint32_t member, const Word *columns, Value value) {
    if (!mover->block->values) {
        return;
    }
    Value *values = mover->block->values + (size_t)member * mover->enemy->size;
    for (size_t word = 0; word < mover->open.words; word++) {
        for (Word rest = columns[word]; rest; rest &= rest - 1) {
            values[word * WORD_BITS + (size_t)__builtin_ctzll(rest)] = value;
        }
    }
}

static void find_valid(const Mover *mover, Placement own, Word *restrict valid) {
    size_t words = mover->open.words;
    memset(valid, 0xff, words * sizeof *valid);
    for (Bitboard rest = own.pieces; rest;) {
        const Word *empty = get_vacancy(mover, pop_square(&rest));
        for (size_t word = 0; word < words; word++) {
            valid[word] &= empty[word];
        }
    }
}

// Marks where some step wins, and where some step does not lose.
static void try_steps(const Mover *mover, const Step *step, const Step *end) {
    size_t words = mover->open.words;
    Word *restrict path = matrix_row(&mover->scratch, SCRATCH_PATH);
    Word *restrict winning = matrix_row(&mover->scratch, SCRATCH_WINNING);
    Word *restrict safe = matrix_row(&mover->scratch, SCRATCH_SAFE);
    memset(winning, 0, words * sizeof *winning);
    memset(safe, 0, words * sizeof *safe);
    for (; step < end; step++) {
        const Block *replies = mover->replies[step->kind];
        const Word *wins = matrix_row(&replies->wins, step->target);
        const Word *losses = matrix_row(&replies->losses, step->target);
        const Word *empty = get_vacancy(mover, step->square);
        Word fresh = step->kind == STEP_KING_FURTHER ? 0 : ~(Word)0;
        for (size_t word = 0; word < words; word++) {
            path[word] = (path[word] | fresh) & empty[word];
            winning[word] |= path[word] & losses[word];
            safe[word] |= path[word] & ~wins[word];
        }
    }
}

static void find_movable(const Mover *mover, uint32_t member, Word *restrict movable) {
    const Group *own = mover->own;
    size_t words = mover->open.words;
    memset(movable, 0, words * sizeof *movable);
    for (uint32_t i = own->ranges[member].king_steps; i < own->ranges[member + 1].king_steps; i++) {
        if (own->steps[i].kind != STEP_KING_FURTHER) {
            const Word *empty = get_vacancy(mover, own->steps[i].square);
            for (size_t word = 0; word < words; word++) {
                movable[word] |= empty[word];
            }
        }
    }
}

// Round 0: the positions with no move.
static void find_blocked(Mover *mover, uint32_t member) {
    Word *open = matrix_row(&mover->open, member);
    Word *lost = matrix_row(&mover->lost, member);
    Word *movable = matrix_row(&mover->scratch, SCRATCH_MOVABLE);
    // Kept here until round 1.
    Word *captures = matrix_row(&mover->may_lose, member);
    find_valid(mover, mover->own->members[member], open);
    find_captures(&mover->context, mover->own->members[member], open, captures);
    find_movable(mover, member, movable);
    for (size_t word = 0; word < mover->open.words; word++) {
        lost[word] = open[word] & ~captures[word] & ~movable[word];
        open[word] &= ~captures[word] & movable[word];
    }
    store_values(mover, member, lost, value_decided(false, 0));
}

// The start of round 1: the moves that leave these groups.
static void try_exits(Mover *mover, uint32_t member) {
    const Group *own = mover->own;
    Word *may_lose = matrix_row(&mover->may_lose, member);
    Word *won = matrix_row(&mover->won, member);
    resolve_captures(&mover->context, own->members[member], may_lose, won,
                     matrix_row(&mover->lost, member));
    try_steps(mover, own->steps + own->ranges[member].man_steps,
              own->steps + own->ranges[member + 1].king_steps);
    const Word *winning = matrix_row(&mover->scratch, SCRATCH_WINNING);
    const Word *safe = matrix_row(&mover->scratch, SCRATCH_SAFE);
    Word *open = matrix_row(&mover->open, member);
    for (size_t word = 0; word < mover->open.words; word++) {
        won[word] |= open[word] & winning[word];
        open[word] &= ~winning[word];
        may_lose[word] = ~safe[word];
    }
}

static void try_kings(Mover *mover, uint32_t member) {
    const Group *own = mover->own;
    size_t words = mover->open.words;
    Word *restrict open = matrix_row(&mover->open, member);
    Word any = 0;
    for (size_t word = 0; word < words; word++) {
        any |= open[word];
    }
    if (!any) {
        return;
    }
    try_steps(mover, own->steps + own->ranges[member].king_steps,
              own->steps + own->ranges[member].man_steps);
    const Word *winning = matrix_row(&mover->scratch, SCRATCH_WINNING);
    const Word *safe = matrix_row(&mover->scratch, SCRATCH_SAFE);
    const Word *may_lose = matrix_row(&mover->may_lose, member);
    Word *restrict won = matrix_row(&mover->won, member);
    Word *restrict lost = matrix_row(&mover->lost, member);
    for (size_t word = 0; word < words; word++) {
        won[word] |= open[word] & winning[word];
        lost[word] |= open[word] & may_lose[word] & ~safe[word];
        open[word] &= ~(won[word] | lost[word]);
    }
}

static void solve_round(Mover *mover, int distance) {
    for (uint32_t member = 0; member < mover->own->size; member++) {
        if (distance == 0) {
            find_blocked(mover, member);
            continue;
        }
        if (distance == 1) {
            try_exits(mover, member);
        }
        try_kings(mover, member);
        store_values(mover, member, matrix_row(&mover->won, member), value_decided(true, distance));
        store_values(mover, member, matrix_row(&mover->lost, member),
                     value_decided(false, distance));
    }
}

// Publishes the round's results to the other side. Returns whether there were any.
static bool publish_round(Mover *mover, int distance) {
    bool wins = matrix_drain_transposed(&mover->won, &mover->block->wins);
    bool losses = matrix_drain_transposed(&mover->lost, &mover->block->losses);
    if (wins || losses) {
        mover->block->longest = distance;
    }
    return wins || losses;
}

static void solve_rounds(Mover *movers, int count, int limit) {
    bool changed = true;
    for (int distance = 0; distance <= limit && (changed || distance == 1); distance++) {
        for (int side = 0; side < count; side++) {
            solve_round(&movers[side], distance);
        }
        changed = false;
        for (int side = 0; side < count; side++) {
            changed |= publish_round(&movers[side], distance);
        }
    }
}

static void find_replies(Mover *mover, int enemy_group) {
    int men = mover->own->men;
    int steps = mover->own->steps_left;
    int groups[] = {[STEP_KING] = group_number(men, steps),
                    [STEP_KING_FURTHER] = group_number(men, steps),
                    [STEP_MAN] = steps > men ? group_number(men, steps - 1) : 0,
                    [STEP_CROWNING] = men ? group_number(men - 1, steps - 1) : 0};
    for (int kind = 0; kind <= STEP_CROWNING; kind++) {
        mover->replies[kind] = solution_block(mover->solution, mover->enemy_pieces, enemy_group,
                                              mover->own_pieces, groups[kind]);
    }
}

static bool allocate_mover(Mover *mover, bool distances) {
    size_t rows = mover->own->size;
    size_t columns = mover->enemy->size;
    Block *block = mover->block;
    block->wins = matrix_create(mover->enemy->size, mover->own->size);
    block->losses = matrix_create(mover->enemy->size, mover->own->size);
    block->values = distances ? calloc(rows, columns) : NULL;
    mover->open = matrix_create(rows, columns);
    mover->may_lose = matrix_create(rows, columns);
    mover->won = matrix_create(rows, columns);
    mover->lost = matrix_create(rows, columns);
    mover->scratch = matrix_create(SCRATCH_ROWS, columns);
    mover->context = (CaptureContext){mover->solution, mover->enemy,
                                      matrix_create(CAPTURE_SCRATCH_ROWS, columns)};
    return block->wins.bits && block->losses.bits && (block->values || !distances) &&
           mover->open.bits && mover->may_lose.bits && mover->won.bits && mover->lost.bits &&
           mover->scratch.bits && mover->context.rows.bits;
}

static void free_mover(Mover *mover) {
    free(mover->open.bits);
    free(mover->may_lose.bits);
    free(mover->won.bits);
    free(mover->lost.bits);
    free(mover->scratch.bits);
    free(mover->context.rows.bits);
}

bool solve_groups(Solution *solution, const int pieces[2], const int groups[2], bool distances) {
    // A group against itself is the same for both sides.
    int count = pieces[0] == pieces[1] && groups[0] == groups[1] ? 1 : 2;
    Mover movers[2];
    bool allocated = true;
    for (int side = 0; side < count; side++) {
        int other = 1 - side;
        movers[side] = (Mover){
            .solution = solution,
            .own_pieces = pieces[side],
            .enemy_pieces = pieces[other],
            .own = &solution->placement_indexes[pieces[side]]->groups[groups[side]],
            .enemy = &solution->placement_indexes[pieces[other]]->groups[groups[other]],
            .block =
                solution_block(solution, pieces[side], groups[side], pieces[other], groups[other]),
        };
        find_replies(&movers[side], groups[other]);
        allocated &= allocate_mover(&movers[side], distances);
    }
    if (allocated) {
        solve_rounds(movers, count, rule_set(solution->rules)->no_progress_plies);
    }
    for (int side = 0; side < count; side++) {
        free_mover(&movers[side]);
    }
    return allocated;
}
