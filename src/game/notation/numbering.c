#include "game/notation/numbering.h"

#include "game/notation/characters.h"

#include <string.h>

static const char NUMBERING_NAMES[][4] = {[NUMBERING_PDN] = "pdn", [NUMBERING_TCA] = "tca"};

bool numbering_from_name(const char *name, Numbering *numbering) {
    *numbering = strcmp(name, NUMBERING_NAMES[NUMBERING_TCA]) == 0 ? NUMBERING_TCA : NUMBERING_PDN;
    return strcmp(name, NUMBERING_NAMES[*numbering]) == 0;
}

const char *numbering_name(Numbering numbering) {
    return NUMBERING_NAMES[numbering];
}

static bool is_square_number(int number) {
    return number >= 1 && number <= SQUARE_COUNT;
}

int convert_square_number(Rules rules, Numbering numbering, int number) {
    bool is_reversed = numbering == NUMBERING_TCA && rule_set(rules)->black_starts_high;
    return is_reversed && is_square_number(number) ? SQUARE_COUNT + 1 - number : number;
}

// Returns the end of the numbers joined by "-" or "x" that start at `text`. Sets `square_count` to
// their count, or to 0 if one of them is not a square number.
static const char *scan_number_chain(const char *text, int *square_count) {
    bool all_squares = true;
    for (int count = 1;; count++, text++) {
        int number = 0;
        text = read_integer(text, &number);
        all_squares = all_squares && is_square_number(number);
        if ((*text != '-' && lower_case(*text) != 'x') || !means_digit(text[1])) {
            *square_count = all_squares ? count : 0;
            return text;
        }
    }
}

// Converts each chain of at least `min_square_count` square numbers.
static void convert_chains(Rules rules, Numbering numbering, const char *text, int min_square_count,
                           Text *output) {
    while (*text) {
        int square_count = 0;
        const char *end = means_digit(*text) ? scan_number_chain(text, &square_count) : text + 1;
        if (*end == '/') // the result 1/2-1/2
            square_count = 0;
        while (text < end) {
            if (square_count >= min_square_count && means_digit(*text)) {
                int number = 0;
                text = read_integer(text, &number);
                text_append_number(output, convert_square_number(rules, numbering, number));
            } else {
                text_append_char(output, *text++);
            }
        }
    }
}

void convert_move_text(Rules rules, Numbering numbering, const char *text, Text *output) {
    if (convert_square_number(rules, numbering, 1) == 1)
        text_append(output, text);
    else
        convert_chains(rules, numbering, text, 2, output);
}

void convert_message_squares(Rules rules, Numbering numbering, Message *message) {
    if (convert_square_number(rules, numbering, 1) == 1)
        return;
    Message converted = message_of(message->code, &(MessageValue){0});
    Text text = {0};
    for (MessageValue value = {0}; message_next(message, &value);) {
        bool has_squares = strcmp(value.name, "square") == 0 || strcmp(value.name, "squares") == 0;
        text_clear(&text);
        convert_chains(rules, numbering, value.text, has_squares ? 1 : 2, &text);
        message_add(&converted, value.is_word ? value : WITH_TEXT(value.name, text_string(&text)));
    }
    text_free(&text);
    *message = converted;
}

MoveText move_write_numbered(Rules rules, Numbering numbering, Move move) {
    MoveText text = {0};
    char *at = text.text;
    Route route = move_route(move);
    for (int index = 0; index < route.length; index++) {
        if (index > 0)
            *at++ = move_is_capture(move) ? 'x' : '-';
        int number = square_number(rules, route.squares[index]);
        at = put_square_number(at, convert_square_number(rules, numbering, number));
    }
    return text;
}
