#include "apps/cli/game_file.h"
#include "base/json.h"
#include "game/notation/notation.h"
#include "game/pdn/write.h"
#include "platform/i18n/catalog.h"

#include <string.h>

typedef enum { MATCH_NONE, MATCH_EXACT, MATCH_REVERSED } Match;

static void write_error(JsonWriter *json, const char *key, const PdnError *error) {
    json_open_object(json, key);
    json_write_number(json, "line", error->line);
    json_write_string(json, "message", english(&error->message).text);
    json_close_object(json);
}

static void write_summary(Text *text, const PdnGame *game, Match match) {
    JsonWriter json = {.text = text};
    json_open_object(&json, NULL);
    json_write_number(&json, "game", game->number);
    json_write_number(&json, "plies", game->plies);
    json_write_string(&json, "fen", game->has_start ? fen_write(&game->last).text : NULL);
    json_write_string(&json, "result", result_name(game->record.result));
    if (!game->failed) {
        json_write_null(&json, "error");
    } else {
        write_error(&json, "error", &game->error);
    }
    if (match == MATCH_REVERSED) {
        json_write_bool(&json, "reversed", true);
    }
    json_close_object(&json);
    text_append_char(text, '\n');
}

// The position of --find, under each rule set that can hold it.
typedef struct {
    Position positions[RULES_COUNT];
    bool fits[RULES_COUNT];
    bool accepts_reversed;
} SearchTarget;

static int read_search_target(const Arguments *arguments, SearchTarget *target) {
    NotationError errors[RULES_COUNT];
    bool fits_any = false;
    target->accepts_reversed = strcmp(flag_text(arguments, "colors"), "both") == 0;
    for (Rules rules = 0; rules < RULES_COUNT; rules++) {
        target->fits[rules] = fen_read(rules, flag_text(arguments, "find"),
                                       &target->positions[rules], &errors[rules]);
        fits_any |= target->fits[rules];
    }
    return fits_any ? STATUS_OK
                    : command_fail(arguments, "--find: %s",
                                   english(&errors[arguments->rules].message).text);
}

static Match match_target(const PdnGame *game, const SearchTarget *target) {
    const PdnRecord *record = &game->record;
    if (!game->has_start || !target->fits[record->start.rules]) {
        return MATCH_NONE;
    }
    const Position *position = &target->positions[record->start.rules];
    Position reversed = position_swapped(position);
    Match match = MATCH_NONE;
    RecordWalk walk;
    walk_start(&walk, &record->start);
    for (int index = 0; !position_equal(&walk.lines[0].position, position); index++) {
        if (target->accepts_reversed && position_equal(&walk.lines[0].position, &reversed)) {
            match = MATCH_REVERSED;
        }
        if (index == record->item_count) {
            return match;
        }
        walk_step(&walk, record->items[index]);
    }
    return MATCH_EXACT;
}

// A game that cannot be read is named even in a search, since it may be one that matches.
static int print_games(const GameFile *file, const SearchTarget *target) {
    bool as_json = flag_on(file->arguments, "json");
    int status = STATUS_OK;
    Text text = {0};
    size_t written = 0;
    for (const PdnGame *game; !ferror(stdout) && (game = pdn_read(file->reader));) {
        Match match = target ? match_target(game, target) : MATCH_EXACT;
        bool is_selected = match != MATCH_NONE;
        if (is_selected || game->failed || game->omits_moves) {
            status |= game_file_report(file, game);
        }
        if (game->omits_moves || (is_selected && !as_json && game->has_damaged_text)) {
            status = STATUS_FAILURE;
        }
        text_clear(&text);
        if (is_selected && as_json) {
            write_summary(&text, game, match);
        } else if (is_selected && !game->failed) {
            pdn_write_numbered(&text, &game->record, file->arguments->numbering);
            written += text.length;
        }
        // What we write must be short enough to read again.
        if (text.failed || written > PDN_MAX_FILE_BYTES) {
            Message error = text.failed ? MESSAGE("errors.noMemory") : pdn_file_too_large();
            status = command_fail(file->arguments, "stopped at game %d: %s", game->number,
                                  english(&error).text);
            break;
        }
        (void)fputs(text_string(&text), stdout);
    }
    text_free(&text);
    return status;
}

static int run(const Arguments *arguments) {
    bool searches = flag_given(arguments, "find");
    SearchTarget target;
    GameFile file;
    if ((searches && read_search_target(arguments, &target) != STATUS_OK) ||
        game_file_open(&file, arguments) != STATUS_OK) {
        return STATUS_FAILURE;
    }
    int status = print_games(&file, searches ? &target : NULL);
    return status | game_file_close(&file);
}

const Command pdn_command = {
    .name = "pdn",
    .summary = "Check a file of games and print it as clean PDN 3.0",
    .details = "FILE may be - for standard input. With --json it prints a line a game instead. A "
               "game that cannot be read is named on standard error and left out of the PDN; the "
               "others are still read, and the exit status is 1. It is also 1 if moves outside "
               "any game are left out, or if text that could not be decoded is written. --rules is "
               "for games with no "
               "GameType tag.",
    .example = "makhos pdn --json games.pdn",
    .operands = "FILE",
    .flags = FLAGS(JSON_FLAG, ENCODING_FLAG, NUMBERING_FLAG,
                   {"find", "FEN", "only the games whose main line reaches this position"},
                   {"colors", "both|same",
                    "whether --find also takes the position with colors reversed", "both"}),
    .takes = TAKES_RULES,
    .run = run,
};
