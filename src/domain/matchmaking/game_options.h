// The options of a seek or a challenge.
#pragma once

#include "domain/room/body.h"

typedef struct {
    Rules rules;
    TimeControl clock;
    bool rated;
} GameOptions;

bool game_options_read(const json_t *body, GameOptions *game_options, DomainError *error);
json_t *game_options_json(GameOptions game_options);

// The stored form, which is JSON. Equal options always give equal text.
typedef struct {
    char text[128];
} GameOptionsText;

GameOptionsText game_options_write(GameOptions game_options);
GameOptions game_options_parse(const char *stored_text);

static inline bool is_correspondence(GameOptions game_options) {
    return clock_days(game_options.clock) > 0;
}

RoomSettings get_match_settings(GameOptions game_options);
