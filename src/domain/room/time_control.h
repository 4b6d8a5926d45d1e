// Time controls. Only this module and body_clock know their kinds: a total with an increment, a
// time for each move, and days for each move.
#pragma once

#include "base/json.h"
#include "base/message.h"

#include <jansson.h>

enum {
    DAY_SECONDS = 24 * 3600,
    CLOCK_MAX_SECONDS = DAY_SECONDS,
    CLOCK_MAX_INCREMENT = 600,
    CLOCK_MAX_DAYS = 14,
};

typedef struct {
    int seconds; // 0 for no clock
    int increment;
    bool per_move; // `seconds` is for each move, and nothing carries over
} TimeControl;

// The days for each move of a correspondence game, or 0 for a live game.
int clock_days(TimeControl clock);

// The mover's time in ms after a move made with `left_ms`. `is_running` is false for first moves.
int32_t clock_get_time_after_move(TimeControl clock, int32_t left_ms, bool is_running);

// How long a mover who began the turn with `left_ms` may be disconnected and still be thinking.
int32_t clock_get_absence_allowance_ms(TimeControl clock, int32_t left_ms);

// In the form that body_clock reads.
json_t *clock_json(TimeControl clock);

// The fields of a stored event, inside an open object.
void clock_write_stored(JsonWriter *json, TimeControl clock);
bool clock_read_stored(json_t *object, TimeControl *clock);

// The fields of a room's state, inside an open object.
void clock_write_view(JsonWriter *json, TimeControl clock);

typedef struct {
    char text[32];
} ClockText;

// The value of PDN's TimeControl tag.
ClockText clock_format_pdn(TimeControl clock);

// Part of the text that identifies a request to create a room. The format must never change.
ClockText clock_format_key(TimeControl clock);

// A message of locales/*/rooms.json. `clock.seconds` must not be 0.
Message clock_describe(TimeControl clock);
