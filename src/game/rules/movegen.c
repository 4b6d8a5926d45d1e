#include "game/rules/movegen.h"

typedef struct {
    Move *moves;
    int count;
    Bitboard enemies;
    Bitboard empty; // the moving piece's own square too, so that a king can circle back
    bool flying;
} Captures;

static inline Move add_jump(Move move, Bitboard victim, int jumps, int direction) {
    Move turn = jumps < MOVE_STORED_TURNS ? (Move)direction << (MOVE_TURNS_SHIFT + 2 * jumps) : 0;
    return move | victim | turn;
}

static inline void add_capture(Captures *captures, Move move, Bitboard here) {
    if (captures->count < MAX_MOVES) {
        captures->moves[captures->count++] = move | (Move)first_square(here) << MOVE_TO_SHIFT;
    }
}

// A man on the far row has no forward jump, so crowning ends its move with no test.
static void extend_man(Captures *captures, Move move, Bitboard here, int jumps, int forward) {
    for (;; jumps++) {
        Bitboard left = board_shift(here, forward) & captures->enemies;
        Bitboard right = board_shift(here, forward + 1) & captures->enemies;
        Bitboard past_left = board_shift(left, forward) & captures->empty;
        Bitboard past_right = board_shift(right, forward + 1) & captures->empty;
        if (!(past_left | past_right)) {
            add_capture(captures, move, here);
            return;
        }
        if (past_left && past_right) {
            extend_man(captures, add_jump(move, left, jumps, forward), past_left, jumps + 1,
                       forward);
        }
        move = add_jump(move, past_right ? right : left, jumps, forward + (past_right != 0));
        here = past_right ? past_right : past_left;
    }
}

// Victims leave the board at once. Only a flying king can tell: a short one never lands on them.
static void extend_king(Captures *captures, Move move, Bitboard here, int jumps) {
    Bitboard enemies = captures->enemies & ~move_victims(move);
    Bitboard empty = captures->empty | move_victims(move);
    bool jumped = false;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        Bitboard reach = captures->flying ? slide(here, empty, direction) : here;
        Bitboard victim = board_shift(reach, direction) & enemies;
        Bitboard landing = board_shift(victim, direction) & empty;
        if (landing) {
            jumped = true;
            extend_king(captures, add_jump(move, victim, jumps, direction), landing, jumps + 1);
        }
    }
    if (!jumped) {
        add_capture(captures, move, here);
    }
}

int generate_captures(const Position *position, Move *moves) {
    Side side = position->turn;
    Captures captures = {.moves = moves,
                         .enemies = position->pieces[opponent(side)],
                         .flying = position_rule_set(position)->flying_kings};
    for (Bitboard pieces = capturing_pieces(position, side); pieces;) {
        Square from = pop_square(&pieces);
        Bitboard here = square_bit(from);
        captures.empty = position_empty(position) | here;
        if (position->kings & here) {
            extend_king(&captures, move_make(from, 0, 0), here, 0);
        } else if (side == BLACK) {
            extend_man(&captures, move_make(from, 0, 0), here, 0, 0);
        } else {
            extend_man(&captures, move_make(from, 0, 0), here, 0, 2);
        }
    }
    return captures.count;
}

static inline Move *add_steps(Move *moves, Bitboard targets, int distance) {
    while (targets) {
        Square to = pop_square(&targets);
        *moves++ = move_make(to - distance, to, 0);
    }
    return moves;
}

int generate_steps(const Position *position, Move *moves) {
    Side side = position->turn;
    Bitboard empty = position_empty(position);
    Bitboard men = position_men(position, side);
    Move *end = moves;
    if (side == BLACK) {
        end = add_steps(end, men << 4 & empty, 4);
        end = add_steps(end, men << 5 & empty, 5);
    } else {
        end = add_steps(end, men >> 4 & empty, -4);
        end = add_steps(end, men >> 5 & empty, -5);
    }
    for (Bitboard kings = position_kings(position, side); kings;) {
        Square from = pop_square(&kings);
        for (Bitboard targets = king_steps(position, from); targets;) {
            *end++ = move_make(from, pop_square(&targets), 0);
        }
    }
    return (int)(end - moves);
}

void legal_moves(const Position *position, MoveList *list) {
    list->count = capturing_pieces(position, position->turn)
                      ? generate_captures(position, list->moves)
                      : generate_steps(position, list->moves);
}

void distinct_moves(const Position *position, MoveList *list) {
    legal_moves(position, list);
    int distinct_count = 0;
    for (int index = 0; index < list->count; index++) {
        int earlier = 0;
        while (earlier < distinct_count &&
               !move_same_effect(list->moves[earlier], list->moves[index])) {
            earlier++;
        }
        if (earlier == distinct_count) {
            list->moves[distinct_count++] = list->moves[index];
        }
    }
    list->count = distinct_count;
}
