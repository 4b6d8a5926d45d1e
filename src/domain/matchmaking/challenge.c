#include "domain/matchmaking/challenge.h"

#include <string.h>

enum {
    LIVE_LIFETIME_MS = 30 * 60 * 1000,
    CORRESPONDENCE_LIFETIME_MS = 7 * DAY_SECONDS * 1000,
    // An answered challenge stays for its sender to see, and for a retry to find.
    ANSWERED_LIFETIME_MS = 10 * 60 * 1000,
};

static bool is_same_player(const PlayerId *first, const PlayerId *second) {
    return strcmp(first->text, second->text) == 0;
}

bool challenge_read(json_t *body, Challenge *challenge, const char **target_text,
                    DomainError *error) {
    const char *side_text = side_choice_name(CHOICE_RANDOM);
    *target_text = NULL;
    if (!body_has_only(body, FIELDS("rules", "clock", "rated", "side", "to", "open"), error) ||
        !game_options_read(body, &challenge->game_options, error) ||
        !body_text(body, "side", &side_text, error) || !body_text(body, "to", target_text, error) ||
        !body_flag(body, "open", &challenge->listed, error))
        return false;
    int side = find_value_by_name(side_text, side_choice_name, CHOICE_RANDOM + 1);
    if (side < 0)
        return REJECT(error, "bad-request.challenge-side");
    challenge->side = (SideChoice)side;
    return !(*target_text && challenge->listed) || REJECT(error, "bad-request.open-challenge");
}

static bool is_duplicate(const Challenge *first, const Challenge *second) {
    return is_same_player(&first->target, &second->target) && first->listed == second->listed &&
           first->side == second->side &&
           strcmp(game_options_write(first->game_options).text,
                  game_options_write(second->game_options).text) == 0;
}

static bool check_can_start(const Challenge *challenge, const Opponents *opponents,
                            DomainError *error) {
    return check_opponents(&opponents->caller, &opponents->other, opponents->are_separated,
                           challenge->game_options, error);
}

Decision challenge_decide_create(Challenge *challenge, const Opponents *opponents,
                                 const Challenge *waiting, int waiting_count,
                                 const CommandContext *now, int *duplicate_index,
                                 DomainError *error) {
    if ((challenge->listed && !check_penalty(&opponents->caller, now->at, error)) ||
        !check_can_start(challenge, opponents, error))
        return DECISION_REJECTED;
    for (*duplicate_index = 0; *duplicate_index < waiting_count; ++*duplicate_index)
        if (is_duplicate(challenge, &waiting[*duplicate_index]))
            return DECISION_DONE;
    if (waiting_count >= MAX_WAITING_CHALLENGES) {
        REJECT(error, "too-many.challenges", WITH_NUMBER("max", MAX_WAITING_CHALLENGES));
        return DECISION_REJECTED;
    }
    challenge->expires =
        now->clock + (is_correspondence(challenge->game_options) ? CORRESPONDENCE_LIFETIME_MS
                                                                 : LIVE_LIFETIME_MS);
    return DECISION_APPEND;
}

static Decision record_answer(Challenge *challenge, const PlayerId *caller, ChallengeStatus status,
                              const CommandContext *now) {
    challenge->target = *caller;
    challenge->status = status;
    challenge->expires = now->clock + ANSWERED_LIFETIME_MS;
    return DECISION_APPEND;
}

static Decision reject_as_taken(DomainError *error) {
    REJECT(error, "challenge-taken");
    return DECISION_REJECTED;
}

Decision challenge_decide_accept(Challenge *challenge, const Opponents *opponents,
                                 const CommandContext *now, DomainError *error) {
    const PlayerId *caller = &opponents->caller.id;
    if ((*challenge->target.text && !is_same_player(&challenge->target, caller)) ||
        challenge->status == CHALLENGE_DECLINED)
        return reject_as_taken(error);
    if (challenge->status == CHALLENGE_ACCEPTED)
        return DECISION_DONE;
    return check_can_start(challenge, opponents, error)
               ? record_answer(challenge, caller, CHALLENGE_ACCEPTED, now)
               : DECISION_REJECTED;
}

Decision challenge_decide_delete(Challenge *challenge, const PlayerId *caller,
                                 const CommandContext *now, DomainError *error) {
    if (challenge->status == CHALLENGE_ACCEPTED)
        return reject_as_taken(error);
    if (is_same_player(&challenge->sender, caller))
        return DECISION_EXPIRED;
    return is_same_player(&challenge->target, caller)
               ? record_answer(challenge, caller, CHALLENGE_DECLINED, now)
               : reject_as_taken(error);
}
