// The result of an endgame table probe.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum { VERDICT_UNKNOWN, VERDICT_LOSS, VERDICT_DRAW, VERDICT_WIN } Verdict;

enum { NO_DISTANCE = -1 };

typedef struct {
    // For the side to move, counting the no-progress rule from quiet_plies. A table without
    // distances says unknown where that count might change its verdict.
    Verdict verdict;
    // For a win or a loss, plies up to and including the next capture or man move (or to the end
    // of the game) under best play. NO_DISTANCE where the table does not keep it.
    int distance;
} Probe;

// A verdict with its distance in one byte, for a position whose no-progress count is zero.
typedef uint8_t Value;

// Tables omit positions with a pending capture, which are probed through their successors.
enum { VALUE_DRAW = 0, VALUE_LEFT_OUT = 255 };

static inline Value value_decided(bool win, int distance) {
    return (Value)(1 + 2 * distance + win);
}

static inline Probe value_probe(Value value) {
    if (value == VALUE_DRAW) {
        return (Probe){VERDICT_DRAW, NO_DISTANCE};
    }
    return (Probe){value & 1 ? VERDICT_LOSS : VERDICT_WIN, (value - 1) / 2};
}
