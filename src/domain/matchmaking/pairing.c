#include "domain/matchmaking/pairing.h"

#include <math.h>

enum { INITIAL_RANGE = 100, RANGE_PER_SECOND = 25 };

// The rating difference that `seeker` accepts. It grows with their deviation and their wait.
static double get_rating_range(const Seeker *seeker) {
    return INITIAL_RANGE + seeker->rating.deviation / 2 +
           RANGE_PER_SECOND * (double)seeker->waited_ms / 1000;
}

void pair_seekers(Seeker *seekers, int count, PairFilter *may_meet, void *context) {
    for (int i = 0; i < count; i++)
        seekers[i].partner = UNPAIRED;
    for (int i = 0; i < count; i++) {
        Seeker *seeker = &seekers[i];
        if (seeker->partner != UNPAIRED)
            continue;
        double nearest = INFINITY;
        for (int other = i + 1; other < count; other++) {
            double gap = fabs(seeker->rating.rating - seekers[other].rating.rating);
            if (seekers[other].partner == UNPAIRED && gap < nearest &&
                2 * gap <= get_rating_range(seeker) + get_rating_range(&seekers[other]) &&
                may_meet(context, i, other)) {
                nearest = gap;
                seeker->partner = other;
            }
        }
        if (seeker->partner != UNPAIRED)
            seekers[seeker->partner].partner = i;
    }
}
