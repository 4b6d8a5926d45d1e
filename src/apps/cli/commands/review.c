#include "teaching/review/review.h"
#include "apps/cli/game_file.h"
#include "apps/cli/review/batch.h"
#include "game/pdn/player_name.h"
#include "platform/os/native_host.h"

#include <string.h>

// The side that `player` had in the game, or -1.
static int find_player_side(const PdnRecord *record, const char *player) {
    for (Side side = BLACK; player && side <= RED; side++) {
        const char *name = record_get_player(record, side);
        if (name && player_name_matches(player, name)) {
            return (int)side;
        }
    }
    return -1;
}

// Prints the game's errors, and adds it to the batch if it has none. Returns a STATUS.
static int add_game(const GameFile *file, ReviewBatch *batch, const PdnGame *game) {
    if (game_file_report(file, game) != STATUS_OK) {
        return STATUS_FAILURE;
    }
    if (!batch_add_game(batch, game, find_player_side(&game->record, batch->player))) {
        return command_fail(file->arguments, "out of memory");
    }
    bool prints_names =
        batch->format == FORMAT_PDN || (batch->format == FORMAT_TEXT && batch->is_all);
    bool loses_text =
        (prints_names && game->has_damaged_text) || (batch->is_all && game->omits_moves);
    return loses_text ? STATUS_FAILURE : STATUS_OK;
}

static int add_all_games(const GameFile *file, ReviewBatch *batch) {
    int status = STATUS_OK;
    for (const PdnGame *game; (game = pdn_read(file->reader));) {
        if (!batch->player || find_player_side(&game->record, batch->player) >= 0) {
            status |= add_game(file, batch, game);
        }
    }
    if (batch->player && batch->job_count == 0 && status == STATUS_OK) {
        return command_fail(file->arguments, "--player: no game has a player named \"%s\"",
                            batch->player);
    }
    return status;
}

static int add_chosen_game(const GameFile *file, ReviewBatch *batch) {
    int64_t number = flag_number(file->arguments, "game");
    int count = 0;
    const PdnGame *game = NULL;
    while (count < number && (game = pdn_read(file->reader))) {
        count++;
    }
    if (!game) {
        return count == 0 ? STATUS_FAILURE
                          : command_fail(file->arguments, "there is no game %lld: the file has %d",
                                         (long long)number, count);
    }
    if (!game->failed && game->plies == 0 && batch->format != FORMAT_PDN) {
        command_fail(file->arguments, "note: game %d has no moves to review", count);
        return game_file_report(file, game);
    }
    return add_game(file, batch, game);
}

static int run(const Arguments *arguments) {
    int threads = (int)flag_number(arguments, "threads");
    ReviewBatch batch = {
        .arguments = arguments,
        .format = flag_on(arguments, "pdn")    ? FORMAT_PDN
                  : flag_on(arguments, "json") ? FORMAT_JSON
                                               : FORMAT_TEXT,
        .is_all = flag_on(arguments, "all"),
        .player = flag_text(arguments, "player"),
        .nodes =
            strcmp(flag_text(arguments, "effort"), "deep") == 0 ? DEEP_REVIEW_NODES : REVIEW_NODES,
        .thread_count = threads ? threads : processor_count(),
    };
    if (flag_on(arguments, "pdn") && flag_on(arguments, "json")) {
        return command_misused(arguments, "--pdn and --json exclude each other");
    }
    if (batch.is_all ? flag_given(arguments, "game") : batch.player != NULL) {
        return command_misused(arguments, batch.is_all ? "--all and --game exclude each other"
                                                       : "--player needs --all");
    }
    GameFile file;
    if (game_file_open(&file, arguments) != STATUS_OK) {
        return STATUS_FAILURE;
    }
    int status = batch.is_all ? add_all_games(&file, &batch) : add_chosen_game(&file, &batch);
    status |= game_file_close(&file);
    if (batch.job_count > 0) {
        status |= batch_run(&batch);
    }
    batch_free(&batch);
    return status;
}

const Command review_command = {
    .name = "review",
    .summary = "Judge each move of a game, or of every game in a file",
    .details = "FILE is PDN or a bare list of moves, or - for standard input. Prints who was "
               "winning and a verdict for each move, then each side's accuracy and the moments "
               "that decided the game. With --all it prints a line a game, and an interrupted run "
               "resumes when it is started again. --rules is for games with no GameType tag.",
    .example = "makhos review --all --player \"Marion Tinsley\" games.pdn",
    .operands = "FILE",
    .flags =
        FLAGS(JSON_FLAG, {.name = "pdn", .help = "print the games as annotated PDN"},
              {.name = "all", .help = "review every game"},
              {"player", "NAME", "with --all, only this player's games, and a summary of them"},
              {.name = "threads",
               .value = "N",
               .help = "games to review at once; by default one for each core",
               .min = 1,
               .max = 1024},
              ENCODING_FLAG, NUMBERING_FLAG,
              {"effort", "quick|deep", "deep searches eight times as much", "quick"},
              {.name = "game",
               .value = "N",
               .help = "which game of the file",
               .fallback = "1",
               .min = 1,
               .max = INT32_MAX}),
    .takes = TAKES_RULES,
    .run = run,
};
