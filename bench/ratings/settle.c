// How many games a newcomer's rating needs to come within 100 points of their known strength.
// The site's own pairing and rating run a crowd until it has settled, and then newcomers join it
// one at a time.
#include "base/random.h"
#include "domain/matchmaking/pairing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { CROWD = 1000, SEEKING = 10, WARM_UP = 20000, NEWCOMERS = 2000, GAMES = 100, CLOSE = 100 };

typedef struct {
    double strength;
    Rating rating;
} Person;

static double uniform(Random *random) {
    return (random_below(random, 1U << 30) + 0.5) / (1U << 30);
}

// Strengths are normal, 1500 give or take 300.
static Person new_person(Random *random) {
    double radius = sqrt(-2 * log(uniform(random)));
    return (Person){1500 + 300 * radius * cos(2 * M_PI * uniform(random)), FIRST_RATING};
}

// A quarter of the games between equals are drawn, and the expected score is Elo's.
static void play(Person *first, Person *second, Random *random) {
    double expected = 1 / (1 + pow(10, (second->strength - first->strength) / 400));
    double draws = expected * (1 - expected);
    double lot = uniform(random);
    double score = lot < expected - draws / 2 ? 1 : lot < expected + draws / 2 ? 0.5 : 0;
    Rating before = first->rating;
    first->rating = rating_after(before, &(RatedGame){second->rating, score}, 1);
    second->rating = rating_after(second->rating, &(RatedGame){before, 1 - score}, 1);
}

static bool anyone(void *context, int first, int second) {
    return !context && first != second;
}

// This person and a few of the crowd seek at once. False if this one found nobody.
static bool seek(Person *person, Person *crowd, Random *random) {
    Person *people[SEEKING] = {person};
    Seeker seekers[SEEKING];
    uint32_t start = random_below(random, CROWD);
    for (int i = 0; i < SEEKING; i++) {
        if (i > 0)
            people[i] = &crowd[(start + i) % CROWD];
        seekers[i] = (Seeker){people[i]->rating, .waited_ms = 10000};
    }
    pair_seekers(seekers, SEEKING, anyone, NULL);
    for (int i = 0; i < SEEKING; i++)
        if (seekers[i].partner > i && people[i] != people[seekers[i].partner])
            play(people[i], people[seekers[i].partner], random);
    return seekers[0].partner != UNPAIRED;
}

static int ascending(const void *first, const void *second) {
    return *(const int *)first - *(const int *)second;
}

int main(void) {
    static Person crowd[CROWD];
    static int first_close[NEWCOMERS];
    static int close_after[GAMES + 1];
    static int settled_after[GAMES + 1];
    Random random = {1};
    for (int i = 0; i < CROWD; i++)
        crowd[i] = new_person(&random);
    for (int i = 0; i < WARM_UP; i++)
        seek(&crowd[i % CROWD], crowd, &random);
    for (int i = 0; i < NEWCOMERS; i++) {
        Person person = new_person(&random);
        // Ratings mean something only beside each other, so the crowd's mean error is taken out.
        double drift = 0;
        for (int each = 0; each < CROWD; each++)
            drift += (crowd[each].rating.rating - crowd[each].strength) / CROWD;
        first_close[i] = GAMES + 1;
        for (int games = 1; games <= GAMES; games++) {
            for (int tries = 0; tries < 1000 && !seek(&person, crowd, &random);)
                tries++;
            bool close = fabs(person.rating.rating - drift - person.strength) <= CLOSE;
            close_after[games] += close;
            settled_after[games] += !rating_is_provisional(person.rating);
            if (close && first_close[i] > games)
                first_close[i] = games;
        }
        crowd[i % CROWD] = person;
    }
    qsort(first_close, NEWCOMERS, sizeof *first_close, ascending);
    printf("games until first within %d points: median %d, 90th percentile %d\n", CLOSE,
           first_close[NEWCOMERS / 2], first_close[NEWCOMERS * 9 / 10]);
    static const int shown[] = {1, 5, 10, 15, 20, 30, 50, GAMES};
    for (size_t i = 0; i < sizeof shown / sizeof *shown; i++)
        printf("after %3d games: %2.0f%% within %d points, %3.0f%% no longer provisional\n",
               shown[i], 100.0 * close_after[shown[i]] / NEWCOMERS, CLOSE,
               100.0 * settled_after[shown[i]] / NEWCOMERS);
    return 0;
}
