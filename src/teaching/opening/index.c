#include "teaching/opening/index.h"

#include "game/notation/notation.h"
#include "game/rules/movegen.h"

#include <string.h>

// The first of two runs of 32 letters that JSON need not escape.
enum { FIRST_LETTER = '#', FIRST_END_LETTER = ']' };

void index_add(Text *index, int number, const Game *game) {
    const Position *start = &game->positions[0];
    Position usual = position_start((Rules)start->rules);
    text_format(index, "1 %d %d %s ", number, start->rules,
                position_equal(start, &usual) ? "" : fen_write(start).text);
    for (int ply = 0; ply < game->plies; ply++) {
        Move move = game->moves[ply];
        text_append_char(index, (char)(FIRST_LETTER + square_index(move_from(move))));
        for (Bitboard victims = move_victims(move); victims;)
            text_append_char(index, (char)(FIRST_LETTER + square_index(pop_square(&victims))));
        text_append_char(index, (char)(FIRST_END_LETTER + square_index(move_to(move))));
    }
    text_append_char(index, '\n');
}

static bool is_letter(char letter, char first) {
    return letter >= first && letter < first + SQUARE_COUNT;
}

// The move's ends and victims, without its route; NO_MOVE at the line's end.
static Move read_move(const char **cursor) {
    const char *at = *cursor;
    if (!is_letter(*at, FIRST_LETTER))
        return NO_MOVE;
    Square from = square_at_index(*at++ - FIRST_LETTER);
    Bitboard victims = 0;
    while (is_letter(*at, FIRST_LETTER))
        victims |= square_bit(square_at_index(*at++ - FIRST_LETTER));
    if (!is_letter(*at, FIRST_END_LETTER))
        return NO_MOVE;
    *cursor = at + 1;
    return move_make(from, square_at_index(*at - FIRST_END_LETTER), victims);
}

static Move reverse_move(Move move) {
    return move_make(square_turned(move_from(move)), square_turned(move_to(move)),
                     board_turned(move_victims(move)));
}

static Move find_route(const MoveList *list, Move move) {
    for (int index = 0; index < list->count; index++)
        if (move_same_effect(list->moves[index], move))
            return list->moves[index];
    return NO_MOVE;
}

// The men of `side` in its first `row` + 1 rows. Men never move back, so this never grows.
static int count_rear_men(const Position *position, Side side, int row) {
    static const Bitboard ROWS[2][INDEX_CHECKED_ROWS] = {
        {0xf, 0xff, 0x1eff, 0x1feff}, {0x780000000, 0x7f8000000, 0x7fbc00000, 0x7fbfc0000}};
    return count_squares(position_men(position, side) & ROWS[side][row]);
}

void index_search_start(IndexSearch *search, const char *index, const Position *target) {
    *search = (IndexSearch){
        .cursor = index, .turn = target->turn, .usual_start = position_start((Rules)target->rules)};
    search->targets[target->turn] = *target;
    search->targets[opponent(target->turn)] = position_swapped(target);
    legal_moves(target, &search->moves);
    for (Side turn = BLACK; turn <= RED; turn++)
        for (Side side = BLACK; side <= RED; side++)
            for (int row = 0; row < INDEX_CHECKED_ROWS; row++)
                search->min_men[turn][side][row] =
                    count_rear_men(&search->targets[turn], side, row);
}

static bool can_reach(const IndexSearch *search, Side turn, const Position *position) {
    for (Side side = BLACK; side <= RED; side++) {
        if (count_squares(position->pieces[side]) <
            count_squares(search->targets[turn].pieces[side]))
            return false;
        for (int row = 0; row < INDEX_CHECKED_ROWS; row++)
            if (count_rear_men(position, side, row) < search->min_men[turn][side][row])
                return false;
    }
    return true;
}

// Reads digits and the space after them. Returns -1 if they are missing. strtol would take most of
// a search's time in WebAssembly.
static int read_field(const char **cursor) {
    enum { MAX_DIGITS = 9 };
    const char *start = *cursor;
    int value = 0;
    for (; **cursor >= '0' && **cursor <= '9' && *cursor - start < MAX_DIGITS; ++*cursor)
        value = value * 10 + **cursor - '0';
    if (*cursor == start || **cursor != ' ')
        return -1;
    ++*cursor;
    return value;
}

// Returns where the moves begin, or NULL for a game under other rules or a damaged line.
static const char *read_start(const IndexSearch *search, const char *line, Position *start,
                              int *number) {
    *start = search->usual_start;
    if (read_field(&line) != 1)
        return NULL;
    *number = read_field(&line);
    if (*number < 0 || read_field(&line) != start->rules)
        return NULL;
    if (*line == ' ')
        return line + 1;
    size_t size = strcspn(line, " \n");
    if (line[size] != ' ' || size >= sizeof(FenText))
        return NULL;
    FenText text = {0};
    memcpy(text.text, line, size);
    return fen_read((Rules)start->rules, text.text, start, &(NotationError){0}) ? line + size + 1
                                                                                : NULL;
}

static bool search_game(const IndexSearch *search, const char *line, IndexHit *hit) {
    enum { PLIES_BETWEEN_CHECKS = 6 };
    Position position;
    const char *moves = read_start(search, line, &position, &hit->game);
    for (hit->ply = 0; moves; hit->ply++) {
        Move move = read_move(&moves);
        if (position_equal(&position, &search->targets[position.turn])) {
            hit->is_reversed = position.turn != search->turn;
            bool needs_reversal = hit->is_reversed && move != NO_MOVE;
            hit->next = find_route(&search->moves, needs_reversal ? reverse_move(move) : move);
            return true;
        }
        if (move == NO_MOVE ||
            (hit->ply % PLIES_BETWEEN_CHECKS == PLIES_BETWEEN_CHECKS - 1 &&
             !can_reach(search, BLACK, &position) && !can_reach(search, RED, &position)))
            break;
        position = position_after(&position, move);
    }
    return false;
}

bool index_find(IndexSearch *search, IndexHit *hit) {
    for (const char *end; (end = strchr(search->cursor, '\n'));) {
        const char *line = search->cursor;
        search->cursor = end + 1;
        if (search_game(search, line, hit))
            return true;
    }
    return false;
}
