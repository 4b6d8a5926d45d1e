#include "apps/lab/puzzles/puzzles.h"
#include "game/notation/notation.h"
#include "platform/os/clock.h"
#include "protocols/match/player.h"

#include <stdio.h>
#include <stdlib.h>

enum { TIMEOUT_MS = 60000 };

static bool ask_player(Player *player, const Puzzle *puzzle, Choice *choice, Text *error) {
    Game game;
    require_allocation(game_init(&game, &puzzle->start) ? &game : NULL);
    bool answered = player_begin_game(player, position_key(&puzzle->start), error) &&
                    player_choose(player, &game, choice, error);
    game_free(&game);
    return answered;
}

static bool ask_sample(const Arguments *arguments, const WholeBank *bank, Player *player,
                       Text *error) {
    int size = whole_bank_size(bank);
    int count = (int)flag_number(arguments, "sample");
    count = count < size ? count : size;
    int *order = shuffle_indexes(size, (uint64_t)flag_number(arguments, "seed"));
    Progress progress = progress_start("puzzles", (uint64_t)count);
    int agreed = 0;
    int done = 0;
    for (; done < count; done++) {
        PuzzleLabel label;
        const Puzzle *puzzle = whole_bank_puzzle(bank, order[done], &label);
        Choice choice;
        if (!ask_player(player, puzzle, &choice, error)) {
            break;
        }
        if (move_same_effect(choice.move, puzzle->solution[0])) {
            agreed++;
        } else {
            printf("%s\t%s\t%s, but it plays %s\n", label.text, fen_write(&puzzle->start).text,
                   move_write(bank->rules, puzzle->solution[0]).text,
                   move_write(bank->rules, choice.move).text);
            fflush(stdout);
        }
        progress_update(&progress, (uint64_t)done + 1);
    }
    progress_finish(&progress);
    printf("%d of %d first moves agree\n", agreed, done);
    free(order);
    return done == count;
}

static int compare_player(const Arguments *arguments, WholeBank *bank) {
    PlayerSettings settings;
    Player player = {.settings = &settings, .rules = bank->rules, .timeout_ms = TIMEOUT_MS};
    Limit limit = {LIMIT_TIME, flag_number(arguments, "time")};
    Text error = {0};
    int status = STATUS_OK;
    if (!player_settings_read(arguments->operands[0], limit, NULL, &settings, &error)) {
        status = command_misused(arguments, "%s", text_string(&error));
    } else if (!ask_sample(arguments, bank, &player, &error)) {
        status = command_fail(arguments, "%s", text_string(&error));
    }
    player_free(&player);
    player_settings_free(&settings);
    text_free(&error);
    return status;
}

static int run(const Arguments *arguments) {
    return run_with_bank(arguments, compare_player);
}

const Command puzzles_compare_command = {
    .name = "compare",
    .summary = "Ask another engine for the first move of sampled puzzles",
    .details = "PLAYER is written as for a match. Each disagreement is printed on a line.",
    .example = "makhos-lab puzzles compare level:6 --sample 20",
    .operands = "PLAYER",
    .flags = FLAGS({"sample", "N", "puzzles to ask", "300", .min = 1, .max = INT32_MAX},
                   {"time", "MS", "a Hub engine's time a move", "1000", .min = 1, .max = INT32_MAX},
                   DATA_FLAG, SEED_FLAG),
    .takes = TAKES_RULES,
    .run = run,
};
