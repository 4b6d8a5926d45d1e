#include "apps/lab/puzzles/puzzles.h"

const Command puzzles_command = {
    .name = "puzzles",
    .summary = "Mine, assemble and check the puzzle bank",
    .example = "makhos-lab puzzles check --sample 20",
    .subcommands =
        SUBCOMMANDS(&puzzles_mine_command, &puzzles_assemble_command, &puzzles_one_move_command,
                    &puzzles_alternatives_command, &puzzles_check_command, &puzzles_levels_command,
                    &puzzles_compare_command),
};
