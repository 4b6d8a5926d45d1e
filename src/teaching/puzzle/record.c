#include "teaching/puzzle/record.h"

#include "game/notation/notation.h"
#include "teaching/puzzle/one_move.h"

#include "base/text.h"
#include <stdio.h>
#include <string.h>

enum {
    FIELD_KEY,
    FIELD_TIER,
    FIELD_LEVEL,
    FIELD_FEN,
    FIELD_SOLUTION,
    FIELD_THEMES,
    FIELD_ALTERNATIVES
};

// Leaves no fields if the text does not fit.
static void row_split(TsvRow *row, const char *text, size_t length, char separator) {
    row->count = 0;
    if (length >= ROW_BYTES) {
        return;
    }
    memcpy(row->storage, text, length);
    row->storage[length] = '\0';
    for (char *field = row->storage; field && row->count < ROW_FIELDS;) {
        row->fields[row->count++] = field;
        field = strchr(field, separator);
        if (field) {
            *field++ = '\0';
        }
    }
}

bool rows_next(RowReader *reader, TsvRow *row) {
    const char *end = reader->size ? memchr(reader->text, '\n', reader->size) : NULL;
    if (!end) {
        return false;
    }
    size_t length = (size_t)(end - reader->text);
    row_split(row, reader->text, length - (length > 0 && end[-1] == '\r'), '\t');
    reader->text = end + 1;
    reader->size -= length + 1;
    return true;
}

const char *rows_open(RowReader *reader) {
    TsvRow row;
    if (!rows_next(reader, &row) || row.count != 1 ||
        strncmp(row.fields[0], RECORD_VERSION_LINE, strlen("makhos-puzzles ")) != 0) {
        return "it is not a puzzle file";
    }
    return strcmp(row.fields[0], RECORD_VERSION_LINE) == 0 ? NULL
                                                           : "its format needs a newer Makhos";
}

bool parse_field_number(const char *field, int *number) {
    size_t digits = strspn(field, "0123456789");
    if (digits == 0 || digits > 9 || field[digits] != '\0') {
        return false;
    }
    for (*number = 0; *field; field++) {
        *number = *number * 10 + *field - '0';
    }
    return true;
}

RowText record_write(const char *key, const Puzzle *puzzle) {
    Text text = {0};
    text_format(&text, "%s\t%s\t%d\t%s", key, tier_name(puzzle->tier), puzzle->level,
                fen_write(&puzzle->start).text);
    for (int ply = 0; ply < puzzle->plies; ply++) {
        MoveText move = move_write((Rules)puzzle->start.rules, puzzle->solution[ply]);
        text_format(&text, "%c%s", ply == 0 ? '\t' : ' ', move.text);
    }
    for (ThemeSet left = puzzle->themes; left; left &= left - 1) {
        text_format(&text, "%c%s", left == puzzle->themes ? '\t' : ' ',
                    theme_name(main_theme(left)));
    }
    for (int index = 0; index < puzzle->alternative_count; index++) {
        const Alternative *alternative = &puzzle->alternatives[index];
        text_format(&text, "%c%d:%s", index == 0 ? '\t' : ' ', alternative->ply,
                    move_write((Rules)puzzle->start.rules, alternative->move).text);
    }
    RowText row;
    (void)snprintf(row.text, sizeof row.text, "%s\n", text_string(&text));
    text_free(&text);
    return row;
}

// Copies the next word and steps past it. False at the end.
static bool read_word(const char **text, MoveText *word) {
    size_t length = strcspn(*text, " ");
    size_t copy_length = length < sizeof word->text ? length : sizeof word->text - 1;
    memcpy(word->text, *text, copy_length);
    word->text[copy_length] = '\0';
    *text += length + ((*text)[length] == ' ');
    return length > 0;
}

static bool read_solution(const char *text, Puzzle *puzzle) {
    Position position = puzzle->start;
    NotationError error;
    for (MoveText word; read_word(&text, &word);) {
        Move move;
        if (puzzle->plies == PUZZLE_MAX_PLIES || !move_read(&position, word.text, &move, &error)) {
            return false;
        }
        puzzle->solution[puzzle->plies++] = move;
        position = position_after(&position, move);
    }
    return true;
}

static bool read_themes(const char *text, ThemeSet *themes) {
    for (MoveText word; read_word(&text, &word);) {
        Theme theme;
        if (!theme_from_name(word.text, &theme)) {
            return false;
        }
        *themes |= theme_bit(theme);
    }
    return *themes != 0;
}

bool record_read_alternatives(const char *text, Puzzle *puzzle) {
    PuzzlePath path = puzzle_path(puzzle);
    for (MoveText word; read_word(&text, &word);) {
        char *separator = strchr(word.text, ':');
        if (!separator) {
            return false;
        }
        *separator = '\0';
        int ply;
        Move move;
        if (!parse_field_number(word.text, &ply) || ply >= puzzle->plies || ply % 2 != 0 ||
            !move_read(&path.at[ply], separator + 1, &move, &(NotationError){0}) ||
            !puzzle_add_alternative(puzzle, ply, move)) {
            return false;
        }
    }
    return true;
}

static const char *validate_one_move(const Puzzle *puzzle) {
    return puzzle->plies == 1 && one_move_reaches_goal(main_theme(puzzle->themes), &puzzle->start,
                                                       puzzle->solution[0])
               ? NULL
               : "a one-move puzzle does not reach its goal";
}

const char *record_read(Rules rules, const TsvRow *row, Puzzle *puzzle) {
    *puzzle = (Puzzle){0};
    NotationError error;
    if (row->count != FIELD_ALTERNATIVES && row->count != FIELD_ALTERNATIVES + 1) {
        return "a puzzle does not have six or seven fields";
    }
    if (!tier_from_name(row->fields[FIELD_TIER], &puzzle->tier) ||
        !parse_field_number(row->fields[FIELD_LEVEL], &puzzle->level)) {
        return "a puzzle has a bad tier or level";
    }
    if (!fen_read(rules, row->fields[FIELD_FEN], &puzzle->start, &error)) {
        return "a puzzle has a bad FEN";
    }
    if (!read_solution(row->fields[FIELD_SOLUTION], puzzle)) {
        return "a puzzle has an illegal move";
    }
    if (!read_themes(row->fields[FIELD_THEMES], &puzzle->themes)) {
        return "a puzzle has an unknown theme";
    }
    if (row->count > FIELD_ALTERNATIVES &&
        !record_read_alternatives(row->fields[FIELD_ALTERNATIVES], puzzle)) {
        return "a puzzle has an invalid alternative";
    }
    return themes_are_one_move(puzzle->themes) ? validate_one_move(puzzle)
                                               : puzzle_validate(puzzle);
}
