// A challenge is for one player, for whoever has its link, or for anyone in the lobby. These
// functions decide its transitions; the server loads and stores it.
#pragma once

#include "domain/matchmaking/eligibility.h"

enum { MAX_WAITING_CHALLENGES = 10 };

// The values are stored.
typedef enum { CHALLENGE_WAITING, CHALLENGE_ACCEPTED, CHALLENGE_DECLINED } ChallengeStatus;

typedef struct {
    PlayerId sender;
    PlayerId target; // empty until accepted, unless it is for one player
    bool listed;
    GameOptions game_options;
    SideChoice side; // the sender's
    ChallengeStatus status;
    int64_t expires; // on the service clock
} Challenge;

// The two sides of a challenge, from the point of view of the player who sends the request.
typedef struct {
    Participant caller;
    Participant other;
    bool are_separated;
} Opponents;

// Reads all but `sender` and `target`. `*target_text` is the field "to", or NULL.
bool challenge_read(json_t *body, Challenge *challenge, const char **target_text,
                    DomainError *error);

// Each returns DECISION_APPEND after updating `challenge`, DECISION_DONE for a repeated request,
// or DECISION_REJECTED.

// `waiting` holds the sender's waiting challenges. For DECISION_DONE, `*duplicate_index` is set.
Decision challenge_decide_create(Challenge *challenge, const Opponents *opponents,
                                 const Challenge *waiting, int waiting_count,
                                 const CommandContext *now, int *duplicate_index,
                                 DomainError *error);

// After DECISION_APPEND the caller starts the game.
Decision challenge_decide_accept(Challenge *challenge, const Opponents *opponents,
                                 const CommandContext *now, DomainError *error);

// The target declines. The sender withdraws, which is DECISION_EXPIRED: delete the challenge.
Decision challenge_decide_delete(Challenge *challenge, const PlayerId *caller,
                                 const CommandContext *now, DomainError *error);
