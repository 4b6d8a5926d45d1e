#include "protocols/match/settings.h"

#include "engine/search/levels.h"
#include "protocols/hub/protocol.h"

#include <inttypes.h>
#include <string.h>

const char *const LIMIT_NAMES[LIMIT_COUNT] = {"time", "nodes", "depth"};

static bool read_whole_number(const char *text, double max, int64_t *number) {
    double value;
    if (!hub_number(text, 1, max, &value) || value != (double)(int64_t)value) {
        return false;
    }
    *number = (int64_t)value;
    return true;
}

static bool read_kind(const char *text, PlayerSettings *player, Text *error) {
    int64_t level;
    player->name = text;
    if (strncmp(text, "hub:", 4) == 0 && text[4]) {
        player->kind = PLAYER_HUB;
        player->name = player->command = text + 4;
    } else if (strncmp(text, "level:", 6) == 0 &&
               read_whole_number(text + 6, LEVEL_COUNT, &level)) {
        player->kind = PLAYER_LEVEL;
        player->level = (int)level;
    } else if (strcmp(text, "random") == 0) {
        player->kind = PLAYER_RANDOM;
    } else if (strcmp(text, "material") == 0) {
        player->kind = PLAYER_MATERIAL;
    } else {
        text_format(error,
                    "a player is hub:COMMAND, level:1 to level:%d, random or material, not '%s'",
                    LEVEL_COUNT, text);
        return false;
    }
    return true;
}

static bool set_parameter(PlayerSettings *player, Setting setting, Text *error) {
    int place = 0;
    while (place < player->parameter_count &&
           strcmp(player->parameters[place].name, setting.name) != 0) {
        place++;
    }
    if (place == MAX_SETTINGS) {
        text_format(error, "an engine takes at most %d parameters", MAX_SETTINGS);
        return false;
    }
    player->parameters[place] = setting;
    player->parameter_count += place == player->parameter_count;
    return true;
}

static bool read_setting(char *text, PlayerSettings *player, Text *error) {
    char *equals = strchr(text, '=');
    if (!equals || equals == text || strpbrk(text, "\"\r\n")) {
        text_format(error, "a setting is NAME=VALUE with no quotes, not '%s'", text);
        return false;
    }
    *equals = '\0';
    Setting setting = {text, equals + 1};
    if (strcmp(setting.name, "name") == 0) {
        player->name = setting.value;
        return true;
    }
    if (player->kind != PLAYER_HUB) {
        text_format(error, "only a Hub engine takes the setting '%s'", setting.name);
        return false;
    }
    for (int kind = 0; kind < LIMIT_COUNT; kind++) {
        if (strcmp(setting.name, LIMIT_NAMES[kind]) != 0) {
            continue;
        }
        player->limit.kind = (LimitKind)kind;
        if (!read_whole_number(setting.value, 1e12, &player->limit.amount)) {
            text_format(error, "%s must be a whole number from 1, not '%s'", text, setting.value);
            return false;
        }
        return true;
    }
    return set_parameter(player, setting, error);
}

bool player_settings_read(const char *text, Limit limit, const char *shared, PlayerSettings *player,
                          Text *error) {
    *player = (PlayerSettings){.limit = limit};
    int kind_length = (int)strcspn(text, ",");
    bool takes_shared = shared && strncmp(text, "hub:", 4) == 0;
    text_format(&player->words, "%.*s,%s%s", kind_length, text, takes_shared ? shared : "",
                text + kind_length);
    if (player->words.failed) {
        text_append(error, "out of memory");
        return false;
    }
    char *rest = player->words.bytes;
    if (!read_kind(strsep(&rest, ","), player, error)) {
        return false;
    }
    for (char *setting = strsep(&rest, ","); setting; setting = strsep(&rest, ",")) {
        if (*setting && !read_setting(setting, player, error)) {
            return false;
        }
    }
    return true;
}

void player_settings_free(PlayerSettings *player) {
    text_free(&player->words);
}

void player_settings_describe(const PlayerSettings *player, Text *text) {
    text_append(text, text_string(&player->words));
    if (player->kind == PLAYER_HUB) {
        text_format(text, ",%s=%" PRId64, LIMIT_NAMES[player->limit.kind], player->limit.amount);
    }
    for (int i = 0; i < player->parameter_count; i++) {
        text_format(text, ",%s=%s", player->parameters[i].name, player->parameters[i].value);
    }
}
