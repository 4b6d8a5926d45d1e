// A Swiss round is a minimum-cost perfect matching. Pairing the score groups one by one, as on
// paper, can reach the bottom with two players who have met; a matching considers the whole
// division at once, so it fails only when no legal pairing exists.
#include "domain/tournament/swiss.h"

#include <stdlib.h>

// The bit offset of each criterion, lowest priority first. Each has room for its sum over 500
// boards, so no amount of a lower one outweighs a higher one.
enum {
    RANK_SHIFT = 0,
    COLOR_SHIFT = RANK_SHIFT + 19,
    GAP_SHIFT = COLOR_SHIFT + 18,
    TEAM_SHIFT = GAP_SHIFT + 42,
    BYE_SCORE_SHIFT = TEAM_SHIFT + 9,
    BYE_HISTORY_SHIFT = BYE_SCORE_SHIFT + 10,
    REPEAT_SHIFT = BYE_HISTORY_SHIFT + 2,
    MAX_GAP = (1 << 15) - 1,
};

// Avoiding an unfair color is worth two boards whose players are a win apart, and no more. In a
// match with an even number of games, both players have each color equally often anyway.
static Cost get_unfair_color_cost(const TournamentSettings *s) {
    Cost win = get_min(scale_to_pairing(s, s->win - s->loss), MAX_GAP);
    return s->games % 2 ? 2 * win * win + win * win / 8 : 0;
}

// The bye avoids first whoever has won without playing, then whoever has missed a round.
static Cost get_bye_cost(const Field *field, const Contender *seat) {
    int history = seat->has_unplayed_win ? 2 : seat->played_rounds < field->t->round_count;
    return ((Cost)history << BYE_HISTORY_SHIFT) + ((Cost)seat->score_level << BYE_SCORE_SHIFT) +
           ((Cost)get_color_cost(seat, 0) << COLOR_SHIFT);
}

static Cost get_swiss_cost(const void *context, int first, int second) {
    const Field *field = context;
    const Contender *upper = &field->seats[first];
    const Contender *lower = &field->seats[second];
    Cost cost = (Cost)count_meetings_of(field, upper, lower) << REPEAT_SHIFT;
    if (lower->entrant == NOBODY)
        return cost + get_bye_cost(field, upper) + (second - first);
    // Squared, so that two small gaps cost less than one large gap.
    Cost gap = get_min(upper->points - lower->points, MAX_GAP);
    int colors = get_min(get_board_color_cost(upper, lower), get_board_color_cost(lower, upper));
    Cost gaps = gap * gap + colors / UNFAIR_COLOR_COST * get_unfair_color_cost(&field->t->settings);
    // The top half of a score group meets its bottom half; between groups, neighbours meet.
    int ideal_distance = gap ? 1 : upper->score_group_size / 2;
    return cost + ((Cost)must_keep_apart(field->t, upper->entrant, lower->entrant) << TEAM_SHIFT) +
           (gaps << GAP_SHIFT) + ((Cost)(colors % UNFAIR_COLOR_COST) << COLOR_SHIFT) +
           abs(second - first - ideal_distance);
}

static int compare_points(const void *first, const void *second) {
    const Contender *one = first;
    const Contender *other = second;
    return one->points != other->points ? other->points - one->points
                                        : one->entrant - other->entrant;
}

static void seat_division(Field *field, int division) {
    const Tournament *t = field->t;
    Contender *seats = field->seats;
    field->count = 0;
    for (int i = 0; i < t->entrant_count; i++)
        if (t->entrants[i].division == division && !t->entrants[i].withdrawn &&
            !t->entrants[i].skipping)
            seats[field->count++] = field->all[i];
    qsort(seats, field->count, sizeof *seats, compare_points);
    for (int i = field->count - 2; i >= 0; i--)
        seats[i].score_level = seats[i + 1].score_level + (seats[i].points != seats[i + 1].points);
    for (int i = 0; i < field->count; i++)
        for (int other = 0; other < field->count; other++)
            seats[i].score_group_size += seats[other].points == seats[i].points;
}

// Returns the number of repeated meetings and byes.
static int add_matched_boards(const Field *field, Draw *draw) {
    int repeats = 0;
    int bye = NOBODY;
    for (int i = 0; i < field->count; i++) {
        const Contender *partner = &field->seats[field->partners[i]];
        if (field->partners[i] < i)
            continue;
        repeats += count_meetings_of(field, &field->seats[i], partner) > 0;
        if (partner->entrant == NOBODY)
            bye = field->seats[i].entrant;
        else
            add_colored_board(draw, &field->seats[i], partner);
    }
    if (bye != NOBODY)
        add_board(draw, bye, NOBODY);
    return repeats;
}

bool draw_swiss(Field *field, Draw *draw, DomainError *error) {
    const Tournament *t = field->t;
    int largest = count_largest_division(t);
    for (int division = 0; division < count_divisions(&t->settings); division++) {
        seat_division(field, division);
        int size = field->count;
        if (size < 2)
            continue;
        if (!match_seats(field, get_swiss_cost, error))
            return false;
        int first_board = draw->count;
        int repeats = add_matched_boards(field, draw);
        // A small division that has run out of opponents rests while the others play on.
        if (repeats && t->settings.division_count && size < largest && size <= 2 * t->round_count)
            draw->count = first_board;
        else
            draw->repeats += repeats;
    }
    return draw->count || REJECT(error, "too-few-players");
}
