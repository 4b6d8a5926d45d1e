#include "domain/matchmaking/strikes.h"

// One strike is free, since anyone's connection can fail once.
enum { FREE_STRIKES = 1, INITIAL_WAIT_MS = 60000, MAX_DOUBLINGS = 6 };

static int64_t get_wait_ms(int strike_count) {
    int doublings = strike_count - FREE_STRIKES - 1;
    if (doublings < 0)
        return 0;
    return (int64_t)INITIAL_WAIT_MS << (doublings < MAX_DOUBLINGS ? doublings : MAX_DOUBLINGS);
}

Strikes strikes_after_game(Strikes before, const GameEnd *end, int seat, int64_t now_ms) {
    // Not starting a rematch is no offence: the offer may have been accepted long after.
    bool left = seat == end->leaver && (end->result || end->game == 1);
    if (left || seat == end->canceller)
        return (Strikes){before.count + 1, now_ms + get_wait_ms(before.count + 1)};
    before.count -= before.count > 0 && end->plies >= ROOM_FREE_PLIES;
    return before;
}
