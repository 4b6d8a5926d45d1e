// A player's state is the fold of its events: a random nickname and avatar, and whether the host
// has banned the player. Games are in the rooms' logs, and mutable data is in plain rows.
#pragma once

#include "domain/entity/entity.h"
#include "domain/room/body.h"

// The lengths of the lists in locales/*/nicknames.json, which may only grow, to 100 at most.
enum { NICKNAME_TRAITS = 40, NICKNAME_ANIMALS = 40, MAX_NICKNAMES = 1000 };

typedef struct {
    int nicknames; // generated so far; 0 until the player is created
    int nickname;  // two digits each for its trait, its animal and its number
    int image;
    bool bot;
    int level; // that a bot says it plays, or 0
    bool banned;
    int sign_outs; // of a device, or by a ban
    int64_t created_at;
} Profile;

typedef enum {
    PROFILE_CREATE,
    PROFILE_RENAME,
    PROFILE_SIGN_OUT,
    PROFILE_BAN,
    PROFILE_UNBAN,
    PROFILE_TYPES
} ProfileEvent;

typedef struct {
    ProfileEvent type;
    uint64_t random;
    bool bot;
    int level;
} ProfileRequest;

Decision profile_decide(const Profile *profile, const ProfileRequest *request,
                        const CommandContext *now, CommandResult *command_result);
bool profile_apply(Profile *profile, const char *event);
