#include "domain/player/player.h"

#include "base/random.h"

#include <string.h>

static const char *profile_event_name(int value) {
    static const char *const names[PROFILE_TYPES] = {"create", "rename", "sign-out", "ban",
                                                     "unban"};
    return names[value];
}

// The numbers stop at 59, short of those that children snigger at.
static void generate_identity(json_t *event, uint64_t seed) {
    Random random = {seed};
    uint32_t nickname = random_below(&random, NICKNAME_TRAITS);
    nickname = 100 * nickname + random_below(&random, NICKNAME_ANIMALS);
    nickname = 100 * nickname + 10 + random_below(&random, 50);
    json_object_set_new(event, "nickname", json_integer(nickname));
    json_object_set_new(event, "picture", json_integer(random_below(&random, INT32_MAX)));
}

static int append_json(const char *bytes, size_t size, void *text) {
    text_append_bytes(text, bytes, size);
    return 0;
}

Decision profile_decide(const Profile *profile, const ProfileRequest *request,
                        const CommandContext *now, CommandResult *command_result) {
    if (!request)
        return DECISION_DONE;
    if (request->type == PROFILE_CREATE && profile->nicknames)
        REJECT(&command_result->error, "unavailable.id-taken");
    else if (request->type != PROFILE_CREATE && !profile->nicknames)
        REJECT(&command_result->error, "no-player");
    else if (request->type == PROFILE_RENAME && profile->nicknames >= MAX_NICKNAMES)
        REJECT(&command_result->error, "too-many.nicknames", WITH_NUMBER("max", MAX_NICKNAMES));
    if (command_result->error.key)
        return DECISION_REJECTED;
    if (request->type == (profile->banned ? PROFILE_BAN : PROFILE_UNBAN))
        return DECISION_DONE;
    json_t *event = json_pack("{s:s,s:I}", "type", profile_event_name(request->type), "at",
                              (json_int_t)now->at);
    if (request->type <= PROFILE_RENAME)
        generate_identity(event, request->random);
    if (request->bot)
        json_object_set_new(event, "botLevel", json_integer(request->level));
    command_result->event.failed |=
        json_dump_callback(event, append_json, &command_result->event, JSON_COMPACT) != 0;
    json_decref(event);
    return DECISION_APPEND;
}

bool profile_apply(Profile *profile, const char *text) {
    json_t *event = json_loads(text, 0, NULL);
    const char *name = NULL;
    json_int_t at = 0;
    json_unpack(event, "{s:s,s:I,s?i,s?i,s?i}", "type", &name, "at", &at, "nickname",
                &profile->nickname, "picture", &profile->image, "botLevel", &profile->level);
    int type = find_value_by_name(name, profile_event_name, PROFILE_TYPES);
    profile->bot |= json_object_get(event, "botLevel") != NULL;
    json_decref(event);
    if (type == PROFILE_CREATE)
        profile->created_at = at;
    if (type >= PROFILE_BAN)
        profile->banned = type == PROFILE_BAN;
    profile->nicknames += type <= PROFILE_RENAME;
    profile->sign_outs += type == PROFILE_SIGN_OUT || type == PROFILE_BAN;
    return type >= 0;
}
