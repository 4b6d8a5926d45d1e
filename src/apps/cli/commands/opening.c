#include "teaching/opening/opening.h"

#include "apps/command/command.h"
#include "game/notation/notation.h"
#include "platform/assets/assets.h"

static void write_json(Text *text, const Position *position, Opening opening, const Book *book) {
    JsonWriter json = {.text = text};
    json_open_object(&json, NULL);
    json_write_string(&json, "name", opening.name);
    if (opening.ballot)
        json_write_number(&json, "ballot", opening.ballot);
    else
        json_write_null(&json, "ballot");
    opening_write_book(&json, "book", book, position);
    json_close_object(&json);
}

static void write_table(Text *text, const Position *position, Opening opening, const Book *book) {
    if (opening.name)
        text_format(text, "%s\n", opening.name);
    if (opening.ballot) {
        Ballot ballot = ballot_numbered(opening.ballot);
        text_format(text, "ballot %d: %s%s\n", ballot.number, ballot.moves,
                    ballot.accepted ? "" : " (barred)");
    }
    BookMove moves[MAX_BOOK_MOVES];
    int count = book_moves(book, position, moves);
    text_append(text, count ? "book:" : "out of book");
    for (const BookMove *entry = moves; entry < moves + count; entry++)
        text_format(text, "\n%+6.2f  %s", (double)entry->score / SCORE_MAN,
                    move_write((Rules)position->rules, entry->move).text);
}

static int run_opening(const Arguments *arguments) {
    Text text = {0};
    (flag_on(arguments, "json") ? write_json : write_table)(
        &text, game_position(&arguments->game), opening_of(game_history(&arguments->game)),
        embedded_engine_data(arguments->rules)->book);
    return command_print_moves(arguments, &text);
}

const Command opening_command = {
    .name = "opening",
    .summary = "Name a position's opening and ballot, and list the book's moves",
    .details = "The order of the moves does not matter. The ballot is its number in the ACF's "
               "three-move deck. Thai openings have neither names nor ballots. Scores are for the "
               "side to move: in men, or with --json in hundredths of a man.",
    .example = "makhos opening --moves \"11-15 23-19 8-11 22-17 4-8\"",
    .flags = FLAGS(JSON_FLAG),
    .takes = TAKES_POSITION,
    .run = run_opening,
};
