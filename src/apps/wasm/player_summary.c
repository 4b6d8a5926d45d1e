// A player's summary, and matching names: see web/pages/study/library/player-summary.ts.
#include "teaching/review/player_summary.h"
#include "apps/wasm/engine_data.h"
#include "game/notation/characters.h"
#include "game/notation/notation.h"
#include "game/pdn/player_name.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SUMMARY_ENTRIES = 5 };

// Ends the field at `*cursor` with a zero, moves past `separator`, and returns the field.
static char *take_field(char **cursor, char separator) {
    char *field = *cursor;
    char *end = strchr(field, separator);
    *cursor = end ? end + 1 : field + strlen(field);
    if (end)
        *end = '\0';
    return field;
}

static int take_integer(char **cursor, char separator) {
    const char *field = take_field(cursor, separator);
    int value = 0;
    return read_integer(field, &value) > field ? value : -1;
}

// Each of `mistakes` is "PLY BEST WHY", and they are joined by commas.
static bool read_mistakes(char *mistakes, const Game *game, MoveReview *reviews) {
    while (*mistakes) {
        char *fields = take_field(&mistakes, ',');
        int ply = take_integer(&fields, ' ');
        if (ply < 0 || ply >= game->plies ||
            !move_read(&game->positions[ply], take_field(&fields, ' '), &reviews[ply].best,
                       &(NotationError){0}))
            return false;
        reviews[ply].grade = GRADE_MISTAKE;
        for (WhyCode code = WHY_LINE; code < WHY_CODE_COUNT; code++)
            if (strcmp(why_name(code), fields) == 0)
                reviews[ply].why.code = code;
    }
    return true;
}

// The fields are separated by tabs: number, side, result, accuracy, FEN, moves, mistakes.
static bool add_game_line(PlayerSummary *summary, Rules rules, char *line) {
    Game game;
    ReviewedGame reviewed = {take_integer(&line, '\t'), &game,
                             .book = loaded_engine_data(rules)->book};
    reviewed.side = strcmp(take_field(&line, '\t'), side_name(RED)) == 0 ? RED : BLACK;
    const char *result = take_field(&line, '\t');
    for (Result each = RESULT_BLACK; each <= RESULT_DRAW; each++)
        reviewed.result = strcmp(result, result_name(each)) == 0 ? each : reviewed.result;
    reviewed.accuracy = take_integer(&line, '\t');
    Position start;
    NotationError error;
    if (!fen_read(rules, take_field(&line, '\t'), &start, &error) || !game_init(&game, &start))
        return false;
    bool is_valid = game_play_record(&game, take_field(&line, '\t'), &error);
    MoveReview *reviews = calloc((size_t)game.plies + 1, sizeof *reviews);
    is_valid = is_valid && reviews && read_mistakes(line, &game, reviews);
    reviewed.reviews = reviews;
    if (is_valid)
        player_summary_add(summary, &reviewed);
    free(reviews);
    game_free(&game);
    return is_valid && !summary->out_of_memory;
}

static void reply_tally(JsonWriter *json, Tally tally) {
    json_write_number(json, "games", tally.games);
    json_write_number(json, "wins", tally.wins);
    json_write_number(json, "draws", tally.draws);
    json_write_number(json, "losses", tally.losses);
}

static void reply_player_summary(JsonWriter *json, const PlayerSummary *summary) {
    static const char *const TOPICS[TOPIC_COUNT] = {"opening", "mistakeKind", "repeatedMistake",
                                                    "bookExit"};
    json_open_object(json, NULL);
    reply_tally(json, summary->tally);
    if (player_summary_get_accuracy(summary) != NO_ACCURACY)
        json_write_number(json, "accuracy", player_summary_get_accuracy(summary));
    json_open_array(json, "entries");
    for (int index = 0; index < summary->entry_count; index++) {
        const SummaryEntry *entry = &summary->entries[index];
        json_open_object(json, NULL);
        json_write_string(json, "topic", TOPICS[entry->topic]);
        json_write_string(json, "side", side_name(entry->side));
        json_write_string(json, "name", entry->name);
        json_write_string(json, "better",
                          entry->better == NO_MOVE ? NULL
                                                   : move_write(entry->rules, entry->better).text);
        reply_tally(json, entry->tally);
        json_write_number(json, "game", entry->game);
        json_write_number(json, "ply", entry->ply);
        json_write_number(json, "moveNumber", entry->move_number);
        json_close_object(json);
    }
    json_close_array(json);
    json_close_object(json);
}

// rules, a line a game
WASM_EXPORT(player_summary) {
    Rules rules;
    if (!call_rules(call, &rules))
        return false;
    Argument lines = call_take(call);
    PlayerSummary summary = {0};
    bool is_valid = true;
    for (char *cursor = lines.bytes; is_valid && cursor && *cursor;)
        is_valid = add_game_line(&summary, rules, take_field(&cursor, '\n'));
    if (is_valid) {
        player_summary_finish(&summary, MAX_SUMMARY_ENTRIES);
        reply_player_summary(&call->reply, &summary);
    }
    player_summary_free(&summary);
    free(lines.bytes);
    return is_valid || call_fail(call, "player_summary got a malformed game, or ran out of memory");
}

// query, a name a line; replies with the indexes of the names that match
WASM_EXPORT(match_player_names) {
    const char *query = call_text(call);
    Argument names = call_take(call);
    json_open_array(&call->reply, NULL);
    int index = 0;
    for (char *cursor = names.bytes; cursor && *cursor; index++)
        if (player_name_matches(query, take_field(&cursor, '\n')))
            json_write_number(&call->reply, NULL, index);
    json_close_array(&call->reply);
    free(names.bytes);
    return true;
}
