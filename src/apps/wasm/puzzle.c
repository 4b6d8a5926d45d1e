// The puzzle bank and the refutation of a wrong move: see web/platform/puzzles/bank.ts.
#include "apps/wasm/engine_data.h"
#include "game/notation/notation.h"
#include "teaching/puzzle/bank.h"
#include "teaching/puzzle/difficulty.h"
#include "teaching/puzzle/proof.h"
#include "teaching/puzzle/theme.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Whichever file the bank asks for is the call's next argument.
static Bytes next_argument(void *call, Rules rules, const char *path) {
    (void)rules;
    (void)path;
    const char *text = call_text(call);
    return (Bytes){text, strlen(text)};
}

// rules, the index's text
static bool call_bank(Call *call, Bank *bank) {
    Rules rules;
    BankError error;
    return call_rules(call, &rules) &&
           (bank_open(rules, (BankFiles){call, next_argument}, bank, &error) ||
            call_fail(call, error.message));
}

static bool call_date(Call *call, Date *date) {
    Message error;
    return date_read(call_text(call), date, &error) || call_reject(call, &error);
}

// What the page needs beyond the public fields.
static void write_notes(JsonWriter *json, const Puzzle *puzzle) {
    json_open_array(json, "roles");
    for (int ply = 0; ply < puzzle->plies; ply++) {
        json_write_string(json, NULL, role_name(puzzle_role(puzzle, ply)));
    }
    json_close_array(json);
    json_open_array(json, "alternatives");
    for (int index = 0; index < puzzle->alternative_count; index++) {
        const Alternative *alternative = &puzzle->alternatives[index];
        char word[sizeof(MoveText) + 16];
        (void)snprintf(word, sizeof word, "%d:%s", alternative->ply,
                       move_write((Rules)puzzle->start.rules, alternative->move).text);
        json_write_string(json, NULL, word);
    }
    json_close_array(json);
    json_write_number(json, "lead", puzzle_final_lead(puzzle));
    json_write_bool(json, "winsGame", puzzle_wins_game(puzzle));
    json_write_number(json, "difficulty", puzzle_difficulty(puzzle));
    json_write_number(json, "rating", puzzle_rating(puzzle));
}

static void write_practice_file(JsonWriter *json, const Bank *bank, Theme theme, Tier tier) {
    json_open_object(json, NULL);
    json_write_string(json, "theme", theme_name(theme));
    json_write_string(json, "tier", tier_name(tier));
    json_write_number(json, "count", bank->practice[theme][tier]);
    json_write_string(json, "path", bank_practice_name(theme, tier).text);
    json_close_object(json);
}

// bank
WASM_EXPORT(puzzle_index) {
    Bank bank;
    if (!call_bank(call, &bank)) {
        return false;
    }
    JsonWriter *json = &call->reply;
    json_open_object(json, NULL);
    json_write_string(json, "first", date_write(bank.first).text);
    json_open_object(json, "tiers");
    for (int tier = 0; tier < TIER_COUNT; tier++) {
        json_write_number(json, tier_name((Tier)tier), TIER_FROM[tier]);
    }
    json_close_object(json);
    json_open_object(json, "ratings");
    for (int tier = 0; tier < TIER_COUNT; tier++) {
        json_write_number(json, tier_name((Tier)tier), rating_of_difficulty(TIER_FROM[tier]));
    }
    json_close_object(json);
    json_open_array(json, "themes");
    for (int theme = 0; theme < THEME_COUNT; theme++) {
        if (bank_offers(&bank, (Theme)theme)) {
            json_write_string(json, NULL, theme_name((Theme)theme));
        }
    }
    json_close_array(json);
    json_open_array(json, "practice");
    for (int theme = 0; theme < THEME_COUNT; theme++) {
        for (int tier = 0; tier < TIER_COUNT; tier++) {
            if (bank.practice[theme][tier] > 0) {
                write_practice_file(json, &bank, (Theme)theme, (Tier)tier);
            }
        }
    }
    json_close_array(json);
    json_close_object(json);
    return true;
}

// bank, date
WASM_EXPORT(puzzle_month_path) {
    Bank bank;
    Date date;
    if (!call_bank(call, &bank) || !call_date(call, &date)) {
        return false;
    }
    json_write_string(&call->reply, NULL, bank_month_name(bank_source_date(&bank, date)).text);
    return true;
}

// bank, date, the month's text
WASM_EXPORT(puzzle_day) {
    Bank bank;
    Date date;
    PuzzleDay day;
    BankError error;
    if (!call_bank(call, &bank) || !call_date(call, &date)) {
        return false;
    }
    if (!bank_day(&bank, date, &day, &error)) {
        return call_fail(call, error.message);
    }
    json_open_array(&call->reply, NULL);
    for (int tier = 0; tier < TIER_COUNT; tier++) {
        json_open_object(&call->reply, NULL);
        puzzle_write_daily_fields(&call->reply, &day, (Tier)tier);
        write_notes(&call->reply, &day.puzzles[tier]);
        json_close_object(&call->reply);
    }
    json_close_array(&call->reply);
    return true;
}

// bank, theme, tier, the file's text
WASM_EXPORT(puzzle_practice) {
    Bank bank;
    Theme theme;
    Tier tier;
    if (!call_bank(call, &bank)) {
        return false;
    }
    if (!theme_from_name(call_text(call), &theme) || !tier_from_name(call_text(call), &tier)) {
        return call_fail(call, "there is no such theme or tier");
    }
    int count = bank.practice[theme][tier];
    Puzzle *puzzles = calloc((size_t)count + 1, sizeof *puzzles);
    BankError error = {"out of memory"};
    bool read = puzzles && bank_practice(&bank, theme, tier, puzzles, &error);
    json_open_array(&call->reply, NULL);
    for (int index = 0; read && index < count; index++) {
        json_open_object(&call->reply, NULL);
        puzzle_write_fields(&call->reply, &puzzles[index]);
        write_notes(&call->reply, &puzzles[index]);
        json_close_object(&call->reply);
    }
    json_close_array(&call->reply);
    free(puzzles);
    return read || call_fail(call, error.message);
}

// the solution as a game, a ply of it, the solver's move there, the puzzle's alternatives
WASM_EXPORT(puzzle_judge) {
    static const char *const NAMES[] = {"wrong", "right", "solved"};
    const Game *game = call_game(call);
    if (!game) {
        return false;
    }
    int64_t ply = call_number(call);
    Move move;
    if (ply < 0 || ply >= game->plies || game->plies > PUZZLE_MAX_PLIES ||
        !move_read(&game->positions[ply], call_text(call), &move, &(NotationError){0})) {
        return call_fail(call, "that is no move at a ply of the solution");
    }
    Puzzle puzzle = {.start = game->positions[0], .plies = game->plies};
    memcpy(puzzle.solution, game->moves, (size_t)game->plies * sizeof(Move));
    if (!record_read_alternatives(call_text(call), &puzzle)) {
        return call_fail(call, "an alternative is invalid");
    }
    json_write_string(&call->reply, NULL, NAMES[puzzle_judge_move(&puzzle, (int)ply, move)]);
    return true;
}

// a game from the puzzle's position, whose last move is the wrong one
WASM_EXPORT(puzzle_refute) {
    const Game *game = call_game(call);
    Engine *engine = game ? call_engine(call) : NULL;
    if (!engine) {
        return false;
    }
    if (game->plies == 0) {
        return call_fail(call, "there is no move to refute");
    }
    Rules rules = (Rules)game->positions[0].rules;
    Prover prover = {.engine = engine, .engine_data = *loaded_engine_data(rules)};
    Refutation refutation = puzzle_refute(&prover, &game->positions[0], game_position(game));
    json_open_object(&call->reply, NULL);
    json_write_string(&call->reply, "setback", setback_name(refutation.setback));
    moves_write_json(&call->reply, "line", rules, refutation.line, refutation.plies);
    json_close_object(&call->reply);
    return true;
}
