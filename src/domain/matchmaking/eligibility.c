#include "domain/matchmaking/eligibility.h"

#include <string.h>

static bool is_at_game_limit(const Participant *participant, GameOptions game_options) {
    if (is_correspondence(game_options))
        return participant->correspondence_game_count >= MAX_CORRESPONDENCE_GAMES;
    return participant->live_game_count >= (participant->bot ? MAX_BOT_LIVE_GAMES : MAX_LIVE_GAMES);
}

static bool reject_at_game_limit(GameOptions game_options, DomainError *error) {
    if (is_correspondence(game_options))
        return REJECT(error, "too-many.slow-games", WITH_NUMBER("max", MAX_CORRESPONDENCE_GAMES));
    return REJECT(error, "playing");
}

int get_penalty_seconds(const Participant *participant, int64_t now_ms) {
    return participant->wait_until > now_ms ? (int)((participant->wait_until - now_ms + 999) / 1000)
                                            : 0;
}

bool check_penalty(const Participant *participant, int64_t now_ms, DomainError *error) {
    int seconds = get_penalty_seconds(participant, now_ms);
    return !seconds || REJECT(error, "left-games", WITH_NUMBER("seconds", seconds));
}

Decision seek_decide(const Participant *seeker, GameOptions game_options, int64_t now_ms,
                     DomainError *error) {
    if (!check_penalty(seeker, now_ms, error))
        return DECISION_REJECTED;
    if (!is_at_game_limit(seeker, game_options))
        return DECISION_APPEND;
    if (!is_correspondence(game_options))
        return DECISION_DONE;
    reject_at_game_limit(game_options, error);
    return DECISION_REJECTED;
}

bool check_opponents(const Participant *caller, const Participant *other, bool are_separated,
                     GameOptions game_options, DomainError *error) {
    if (strcmp(caller->id.text, other->id.text) == 0)
        return REJECT(error, "own-challenge");
    if (is_at_game_limit(caller, game_options))
        return reject_at_game_limit(game_options, error);
    return !(are_separated || is_at_game_limit(other, game_options)) ||
           REJECT(error, "not-available");
}
