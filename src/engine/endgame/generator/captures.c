#include "engine/endgame/generator/captures.h"

#include <string.h>

// A partial capture sequence, and the enemy placements against which it is legal.
typedef struct {
    const CaptureContext *context;
    Placement others; // the side's pieces that stay
    Bitboard here;
    bool king;
    Bitboard victims;
    const Word *columns;
    Word *won; // NULL to look no further than one jump
    Word *lost;
} CaptureSequence;

enum { ROW_PATH, ROW_JUMPING, ROW_JUMPED, ROWS_PER_JUMP };

static Word *get_scratch_row(const CaptureSequence *sequence, int row) {
    return matrix_row(&sequence->context->rows,
                      (size_t)count_squares(sequence->victims) * ROWS_PER_JUMP + (size_t)row);
}

// A victim has left the board, so its square is empty against every enemy that is still in
// question.
static const Word *get_vacancy(const CaptureSequence *sequence, Bitboard square) {
    return square & sequence->victims
               ? sequence->columns
               : matrix_row(&sequence->context->enemy->vacant, (size_t)first_square(square));
}

static Verdict probe_reply(const Solution *solution, Placement enemy, int own_pieces,
                           Address waiter) {
    int pieces = count_squares(enemy.pieces);
    if (!pieces) {
        return VERDICT_LOSS;
    }
    Address mover = solution->placement_indexes[pieces]->addresses[placement_index(enemy)];
    return block_verdict(solution_block(solution, pieces, mover.group, own_pieces, waiter.group),
                         mover, waiter);
}

// Looks up the result wherever the capture cannot go on.
static void resolve_sequence(const CaptureSequence *sequence, const Word *jumped) {
    const CaptureContext *context = sequence->context;
    Placement own = sequence->others;
    own.pieces |= sequence->here;
    own.kings |= sequence->king ? sequence->here : sequence->here & crowning_row(BLACK);
    int own_pieces = count_squares(own.pieces);
    Address waiter =
        context->solution->placement_indexes[own_pieces]->addresses[placement_index(own)];
    Bitboard survivors = ~board_turned(sequence->victims);
    for (size_t word = 0; word < context->rows.words; word++) {
        Word winning = 0;
        Word safe = 0;
        for (Word rest = sequence->columns[word] & ~jumped[word] & ~sequence->won[word]; rest;) {
            int bit = pop_square(&rest);
            Placement enemy = context->enemy->members[word * WORD_BITS + (size_t)bit];
            enemy = (Placement){enemy.pieces & survivors, enemy.kings & survivors};
            Verdict reply = probe_reply(context->solution, enemy, own_pieces, waiter);
            winning |= (Word)(reply == VERDICT_LOSS) << bit;
            safe |= (Word)(reply != VERDICT_WIN) << bit;
        }
        sequence->won[word] |= winning;
        sequence->lost[word] &= ~safe;
    }
}

// Adds the columns where the piece can jump again, and follows each such jump.
// NOLINTNEXTLINE(misc-no-recursion): each jump takes a piece
static void extend_jumps(const CaptureSequence *sequence, Word *restrict jumped) {
    size_t words = sequence->context->rows.words;
    bool flying = sequence->king && rule_set(sequence->context->solution->rules)->flying_kings;
    Bitboard open = ALL_SQUARES ^ sequence->others.pieces;
    Word *restrict path = get_scratch_row(sequence, ROW_PATH);
    Word *restrict jumping = get_scratch_row(sequence, ROW_JUMPING);
    for (int direction = 0; direction < (sequence->king ? DIRECTION_COUNT : 2); direction++) {
        memcpy(path, sequence->columns, words * sizeof *path);
        Bitboard victim = board_shift(sequence->here, direction) & open;
        for (Bitboard landing; (landing = board_shift(victim, direction) & open);) {
            const Word *no_victim = get_vacancy(sequence, victim);
            const Word *available = get_vacancy(sequence, landing);
            Word any = 0;
            for (size_t word = 0; word < words; word++) {
                jumping[word] = path[word] & ~no_victim[word] & available[word];
                jumped[word] |= jumping[word];
                any |= jumping[word];
                path[word] &= no_victim[word];
            }
            if (any && sequence->won) {
                CaptureSequence next = *sequence;
                next.here = landing;
                next.victims |= victim;
                next.columns = jumping;
                Word *further =
                    memset(get_scratch_row(&next, ROW_JUMPED), 0, words * sizeof *further);
                extend_jumps(&next, further);
                resolve_sequence(&next, further);
            }
            victim = flying ? landing : 0;
        }
    }
}

static void jump_with_each_piece(CaptureSequence sequence, Placement own, Word *jumped) {
    memset(jumped, 0, sequence.context->rows.words * sizeof *jumped);
    for (Bitboard rest = own.pieces; rest;) {
        sequence.here = square_bit(pop_square(&rest));
        sequence.king = (own.kings & sequence.here) != 0;
        sequence.others = (Placement){own.pieces ^ sequence.here, own.kings & ~sequence.here};
        extend_jumps(&sequence, jumped);
    }
}

void find_captures(const CaptureContext *context, Placement own, const Word *valid,
                   Word *captures) {
    jump_with_each_piece((CaptureSequence){.context = context, .columns = valid}, own, captures);
}

void resolve_captures(const CaptureContext *context, Placement own, const Word *captures, Word *won,
                      Word *lost) {
    for (size_t word = 0; word < context->rows.words; word++) {
        lost[word] |= captures[word];
    }
    CaptureSequence sequence = {.context = context, .columns = captures};
    sequence.won = won;
    sequence.lost = lost;
    jump_with_each_piece(sequence, own, get_scratch_row(&sequence, ROW_JUMPED));
}
