// A round of a round robin is a minimum-cost perfect matching that prefers Berger's table, so that
// a skipped game is made up later and a latecomer fits in.
#include "domain/tournament/round_robin.h"

// Berger's table: two indexes meet in the round that is their sum, and the last index meets whoever
// would meet themselves.
static bool is_scheduled(const Field *field, int first, int second) {
    int cycle = field->table_size - 1;
    return (first + (second == cycle ? first : second)) % cycle == field->t->round_count % cycle;
}

// Two who have met may be matched: then both rest, at a cost that grows with their games left.
static Cost get_round_robin_cost(const void *context, int first, int second) {
    const Field *field = context;
    const Contender *one = &field->seats[first];
    const Contender *other = &field->seats[second];
    bool rests = other->entrant == NOBODY || count_meetings_of(field, one, other);
    return (rests ? (one->games_left + other->games_left) << 10 : 0) +
           !is_scheduled(field, one->table_index, other->table_index);
}

static bool draw_group(Field *field, int group, Draw *draw, DomainError *error) {
    const Tournament *t = field->t;
    int member_count = field->count = 0;
    for (int i = 0; i < t->entrant_count; i++) {
        if (draw->groups[i] != group)
            continue;
        Contender seat = field->all[i];
        seat.table_index = member_count++;
        for (int other = 0; other < t->entrant_count; other++)
            seat.games_left += other != i && draw->groups[other] == group && !field->met[i][other];
        if (!t->entrants[i].skipping)
            field->seats[field->count++] = seat;
    }
    field->table_size = member_count + member_count % 2;
    if (field->count && !match_seats(field, get_round_robin_cost, error))
        return false;
    for (int i = 0; i < field->count; i++) {
        const Contender *one = &field->seats[i];
        const Contender *other = &field->seats[field->partners[i]];
        if (other < one)
            continue;
        bool against_last = other->table_index == field->table_size - 1;
        bool black =
            (against_last ? t->round_count + 1 : other->table_index - one->table_index) % 2;
        if (other->entrant == NOBODY && one->games_left)
            add_board(draw, one->entrant, NOBODY);
        else if (other->entrant != NOBODY && !count_meetings_of(field, one, other))
            add_board(draw, (black ? one : other)->entrant, (black ? other : one)->entrant);
    }
    return true;
}

// Seeds snake through the groups. Each goes to the first group of its pass that has the fewest of
// its teammates. Returns the number of entrants assigned.
static int assign_groups(const Tournament *t, int group_count, Draw *draw) {
    int sizes[TOURNAMENT_MAX_PLAYERS] = {0};
    int assigned = 0;
    for (int i = 0; i < t->entrant_count; i++) {
        if (t->entrants[i].withdrawn)
            continue;
        int teammates[TOURNAMENT_MAX_PLAYERS] = {0};
        for (int other = 0; other < i; other++)
            if (draw->groups[other] != NOBODY)
                teammates[draw->groups[other]] += must_keep_apart(t, i, other);
        int pass = assigned++ / group_count;
        int *best = &draw->groups[i];
        for (int step = 0; step < group_count; step++) {
            int group = pass % 2 ? group_count - 1 - step : step;
            if (sizes[group] == pass && (*best == NOBODY || teammates[group] < teammates[*best]))
                *best = group;
        }
        sizes[*best]++;
    }
    return assigned;
}

bool draw_groups(Field *field, Draw *draw, DomainError *error) {
    const Tournament *t = field->t;
    int group_count = count_groups(t);
    bool is_by_division = t->settings.system != SYSTEM_GROUPS;
    for (int i = 0; i < t->entrant_count && is_by_division && !t->round_count; i++)
        draw->groups[i] = t->entrants[i].withdrawn ? NOBODY : t->entrants[i].division;
    if (!t->round_count && !is_by_division && assign_groups(t, group_count, draw) < 2 * group_count)
        return REJECT(error, "too-few-players");
    for (int group = 0; group < group_count; group++)
        if (!draw_group(field, group, draw, error))
            return false;
    return move_byes_last(draw) || REJECT(error, "too-few-players");
}
