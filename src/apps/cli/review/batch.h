// Reviews a list of games on several threads, and prints them in their order.
#pragma once

#include "apps/command/command.h"
#include "game/pdn/record.h"

typedef enum { FORMAT_TEXT, FORMAT_JSON, FORMAT_PDN } ReviewFormat;

typedef struct {
    int number;
    int player_side; // the Side of --player, or -1
    Text pdn;        // the game as clean PDN, which is far smaller than its record
    Text output;
    Text checkpoint_path;
    bool is_done;
} ReviewJob;

// Set the fields up to `thread_count`, and leave the rest zero.
typedef struct {
    const Arguments *arguments;
    ReviewFormat format;
    bool is_all;        // numbers the games, shows progress and writes checkpoints
    const char *player; // to sum up in the text format, or NULL
    uint64_t nodes;
    int thread_count;
    ReviewJob *jobs;
    int job_count;
    int job_capacity;
} ReviewBatch;

// Copies the game. False when memory runs out.
bool batch_add_game(ReviewBatch *batch, const PdnGame *game, int player_side);

// Returns a STATUS.
int batch_run(ReviewBatch *batch);
void batch_free(ReviewBatch *batch);
