// Who plays, as a user writes it: KIND[,NAME=VALUE]...
#pragma once

#include "base/text.h"

enum { MAX_SETTINGS = 24 };

typedef enum { PLAYER_HUB, PLAYER_LEVEL, PLAYER_RANDOM, PLAYER_MATERIAL } PlayerKind;

typedef enum { LIMIT_TIME, LIMIT_NODES, LIMIT_DEPTH, LIMIT_COUNT } LimitKind;

typedef struct {
    LimitKind kind;
    int64_t amount; // time is in milliseconds a move
} Limit;

typedef struct {
    const char *name;
    const char *value;
} Setting;

typedef struct {
    PlayerKind kind;
    const char *name;
    int level;
    const char *command; // this and the rest are for a Hub engine
    Limit limit;
    int parameter_count;
    Setting parameters[MAX_SETTINGS];
    Text words; // what the strings point into
} PlayerSettings;

extern const char *const LIMIT_NAMES[LIMIT_COUNT];

// A Hub engine starts from the limit and the shared settings ("NAME=VALUE,...", or NULL), which
// its own override. Free the player even if this fails.
bool player_settings_read(const char *text, Limit limit, const char *shared, PlayerSettings *player,
                          Text *error);
void player_settings_free(PlayerSettings *player);

// Appends all that decides how it plays.
void player_settings_describe(const PlayerSettings *player, Text *text);
