// Reading and writing networks and books, for the commands that make them.
#pragma once

#include "apps/command/command.h"
#include "base/bytes.h"
#include "engine/search/engine.h"
#include "game/rules/position.h"

#include <stdio.h>

#define NETWORK_FLAG                                                                               \
    FLAG(.name = "network", .value = "FILE",                                                       \
         .help = "a network file, or 'none'; by default the embedded one")

// The installed tables with the network that the flag names, which lasts as long as the program.
// Returns a STATUS.
int load_engine_data_from_flag(const Arguments *arguments, const char *flag,
                               EngineData *engine_data);

// Returns a STATUS.
int save_with_header(const Arguments *arguments, const char *path, Bytes header, Bytes body);

// What self-play writes and training reads: files of fixed records, after a header of the same
// size. Appending is safe to interrupt, since a reader drops a partial last record.

enum { PROBABILITY_SCALE = 65535 };

// A position with no capture due, turned so that Black is to move.
typedef struct {
    uint32_t own;
    uint32_t enemy;
    uint32_t kings;
    uint16_t searched; // the expected result by the search, out of PROBABILITY_SCALE
    uint16_t followed; // the same by how the game went on
} Sample;

Sample encode_sample(const Position *position);
Position sample_position(const Sample *sample, Rules rules);

// The expected result, 0 to 1, of a search's score.
double score_to_probability(int score);

// These return NULL, or an error message.
const char *samples_open_to_append(const char *path, Rules rules, FILE **file, uint64_t *count);
const char *samples_read(const char *path, Rules rules, Sample **samples, size_t *count);
