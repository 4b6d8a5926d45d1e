#include "teaching/opening/opening.h"

#include "engine/book/book.h"
#include "game/notation/notation.h"

#include <string.h>

// A line has two moves, and then the third move of each ballot that starts so. "?" is barred.
static const char DECK[] = "9-13 21-17 5-9 6-9 10-14?\n"
                           "9-13 22-17 13x22\n"
                           "9-13 22-18 6-9 10-14 10-15 11-15 11-16 12-16\n"
                           "9-13 23-18 5-9 6-9 10-14? 10-15 11-15 11-16 12-16\n"
                           "9-13 23-19 5-9 6-9 10-14 10-15 11-16\n"
                           "9-13 24-19 5-9 6-9 10-14 10-15? 11-15 11-16\n"
                           "9-13 24-20 5-9 6-9 10-14 10-15 11-15 11-16 12-16?\n"
                           "9-14 22-17 5-9 6-9 11-15 11-16\n"
                           "9-14 22-18 5-9 10-15 11-15 11-16 12-16? 14-17?\n"
                           "9-14 23-18 14x23\n"
                           "9-14 23-19 5-9 10-15? 11-16 14-18\n"
                           "9-14 24-19 5-9 10-15? 11-15 11-16\n"
                           "9-14 24-20 5-9 10-15 11-15 11-16\n"
                           "10-14 22-17 7-10 9-13 11-15 11-16 14-18\n"
                           "10-14 22-18 6-10 7-10 11-15 11-16 12-16\n"
                           "10-14 23-18 14x23\n"
                           "10-14 23-19 6-10 7-10 11-15 11-16 14-18\n"
                           "10-14 24-19 6-10 7-10 11-15? 11-16 14-18\n"
                           "10-14 24-20 6-10 7-10 11-15 11-16 14-18\n"
                           "10-15 21-17 6-10 7-10 9-13 9-14? 11-16 15-18\n"
                           "10-15 22-17 6-10 7-10 9-13 9-14? 11-16 15-19\n"
                           "10-15 22-18 15x22\n"
                           "10-15 23-18 6-10 7-10 9-14 11-16 12-16\n"
                           "10-15 23-19 6-10 7-10 11-16\n"
                           "10-15 24-19 15x24\n"
                           "10-15 24-20 6-10 7-10 11-16? 15-19\n"
                           "11-15 21-17 8-11 9-13 9-14 10-14? 15-19\n"
                           "11-15 22-17 8-11 9-13 15-18 15-19\n"
                           "11-15 22-18 15x22\n"
                           "11-15 23-18 8-11 9-14 10-14 12-16 15-19\n"
                           "11-15 23-19 8-11 9-13 9-14\n"
                           "11-15 24-19 15x24\n"
                           "11-15 24-20 8-11 12-16 15-18\n"
                           "11-16 21-17 7-11 8-11 9-13 9-14 10-14? 16-20\n"
                           "11-16 22-17 7-11 8-11 9-13 16-20\n"
                           "11-16 22-18 7-11 8-11 10-15? 16-19 16-20\n"
                           "11-16 23-18 7-11 8-11 9-14 10-14 16-20\n"
                           "11-16 23-19 16x23\n"
                           "11-16 24-19 7-11 8-11 10-15? 16-20\n"
                           "11-16 24-20 7-11 16-19\n"
                           "12-16 21-17 9-13 9-14 16-19 16-20\n"
                           "12-16 22-17 16-19 16-20\n"
                           "12-16 22-18 16-19 16-20\n"
                           "12-16 23-18 9-14? 16-19 16-20\n"
                           "12-16 23-19 16x23?\n"
                           "12-16 24-19 16-20\n"
                           "12-16 24-20 8-12 10-15\n";

// A line comes after any that it continues.
static const struct {
    const char *moves;
    const char *name;
} NAMES[] = {
    {"9-13", "Edinburgh"},
    {"9-14", "Double Corner"},
    {"10-14", "Denny"},
    {"10-15", "Kelso"},
    {"11-16", "Bristol"},
    {"12-16", "Dundee"},
    {"11-15 21-17", "Switcher"},
    {"11-15 22-18", "Single Corner"},
    {"11-15 23-18", "Cross"},
    {"11-15 24-19", "Second Double Corner"},
    {"11-15 24-20", "Ayrshire Lassie"},
    {"10-14 22-18 12-16", "White Doctor"},
    {"10-15 21-17 7-10", "Octopus"},
    {"11-15 22-17 15-19", "Dyke"},
    {"11-15 23-19 9-14 27-23", "Defiance"},
    {"11-15 23-19 8-11 22-17 4-8", "Old Fourteenth"},
    {"11-15 23-19 8-11 22-17 11-16", "Glasgow"},
    {"11-15 23-19 8-11 22-17 9-13", "Laird and Lady"},
    {"11-15 23-19 8-11 22-17 3-8", "Alma"},
};

enum { NAMED_PLIES = 5 };

static Position play_from_start(const char *moves) {
    Position position = position_start(RULES_AMERICAN);
    for (size_t size; (size = strcspn(moves, " ")) > 0; moves += size + (moves[size] == ' ')) {
        MoveText word = {0};
        memcpy(word.text, moves, size);
        Move move = NO_MOVE;
        NotationError error;
        move_read(&position, word.text, &move, &error);
        position = position_after(&position, move);
    }
    return position;
}

Ballot ballot_numbered(int number) {
    Ballot ballot = {number};
    for (const char *line = DECK; *line; line = strchr(line, '\n') + 1) {
        const char *first = strchr(strchr(line, ' ') + 1, ' ');
        for (const char *third = first; *third == ' '; third += 1 + strcspn(third + 1, " \n")) {
            if (--number == 0) {
                size_t size = 1 + strcspn(third + 1, " ?\n");
                memcpy(ballot.moves, line, (size_t)(first - line));
                memcpy(ballot.moves + (first - line), third, size);
                ballot.accepted = third[size] != '?';
                ballot.position = play_from_start(ballot.moves);
                return ballot;
            }
        }
    }
    return ballot;
}

Ballot ballot_drawn(uint64_t seed) {
    Random random = {seed};
    Ballot ballot = {0};
    while (!ballot.accepted)
        ballot = ballot_numbered(1 + (int)random_below(&random, BALLOT_COUNT));
    return ballot;
}

const char *opening_named_line(int index) {
    return (size_t)index < sizeof NAMES / sizeof *NAMES ? NAMES[index].moves : NULL;
}

// Men never move back, so an opening's position can only come among the first few.
static bool passes_through(History history, Position position) {
    for (int ply = 0; ply < history.count && ply <= NAMED_PLIES; ply++)
        if (position_equal(&history.positions[ply], &position))
            return true;
    return false;
}

Opening opening_of(History history) {
    Opening opening = {0};
    if (history.positions[0].rules != RULES_AMERICAN)
        return opening;
    Ballot ballot = {0};
    for (int number = 1; number <= BALLOT_COUNT && !opening.ballot; number++) {
        ballot = ballot_numbered(number);
        opening.ballot = passes_through(history, ballot.position) ? number : 0;
    }
    // A ballot takes its name from its own order of moves, and not from the game's.
    for (size_t index = 0; index < sizeof NAMES / sizeof *NAMES; index++) {
        const char *moves = NAMES[index].moves;
        int plies = 1;
        for (const char *letter = moves; *letter; letter++)
            plies += *letter == ' ';
        if (opening.ballot && plies < BALLOT_PLIES
                ? strncmp(ballot.moves, moves, strlen(moves)) == 0
                : passes_through(history, play_from_start(moves)))
            opening.name = NAMES[index].name;
    }
    return opening;
}

void opening_write_book(JsonWriter *json, const char *key, const Book *book,
                        const Position *position) {
    BookMove moves[MAX_BOOK_MOVES];
    int count = book_moves(book, position, moves);
    json_open_array(json, key);
    for (const BookMove *entry = moves; entry < moves + count; entry++) {
        json_open_object(json, NULL);
        json_write_string(json, "move", move_write((Rules)position->rules, entry->move).text);
        json_write_number(json, "score", entry->score);
        json_write_bool(json, "sound", entry->sound);
        json_close_object(json);
    }
    json_close_array(json);
}
