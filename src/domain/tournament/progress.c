#include "domain/tournament/progress.h"

enum { MAX_GROUPS = 128 };

static int get_max(int first, int second) {
    return first > second ? first : second;
}

// A unit is what gets paired: a team in a team event, and otherwise an entrant.
static int get_unit(const Tournament *t, int entrant) {
    return t->settings.team_boards ? t->entrants[entrant].team_index : entrant;
}

static bool is_counted(const Tournament *t, const Entrant *entrant) {
    return t->round_count ? entrant->is_starter : !entrant->withdrawn;
}

int count_players(const Tournament *t) {
    int count = 0;
    for (int i = 0; i < t->entrant_count; i++)
        count += is_counted(t, &t->entrants[i]);
    return count;
}

int count_largest_division(const Tournament *t) {
    int sizes[TOURNAMENT_MAX_DIVISIONS] = {0};
    bool seen[TOURNAMENT_MAX_PLAYERS] = {0};
    int max = 0;
    for (int i = 0; i < t->entrant_count; i++) {
        if (!is_counted(t, &t->entrants[i]) || seen[get_unit(t, i)])
            continue;
        seen[get_unit(t, i)] = true;
        max = get_max(max, ++sizes[t->entrants[i].division]);
    }
    return max;
}

int count_groups(const Tournament *t) {
    if (t->settings.system != SYSTEM_GROUPS)
        return count_divisions(&t->settings);
    if (t->settings.groups)
        return t->settings.groups;
    // A power of two fills the bracket with no byes.
    int groups = 1;
    for (int players = count_players(t); groups < MAX_GROUPS && 2 * groups * 3 <= players;)
        groups *= 2;
    return groups;
}

static void count_meetings(const Tournament *t, int *meetings) {
    for (int i = 0; i < t->match_count; i++)
        for (int which = 0; which < 2 && t->matches[i].teams[1] != NOBODY; which++)
            meetings[t->matches[i].teams[which]]++;
    for (int i = 0; i < t->pairing_count && !t->settings.team_boards; i++)
        for (int which = 0; which < 2 && !is_bye(&t->pairings[i]); which++)
            meetings[t->pairings[i].players[which]]++;
}

int count_group_games_left(const Tournament *t) {
    if (t->round_count && get_latest_round(t)->knockout)
        return 0;
    int sizes[TOURNAMENT_MAX_PLAYERS] = {0};
    int meetings[TOURNAMENT_MAX_PLAYERS] = {0};
    bool seen[TOURNAMENT_MAX_PLAYERS] = {0};
    for (int i = 0; i < t->entrant_count; i++) {
        if (t->entrants[i].group == NOBODY || seen[get_unit(t, i)])
            continue;
        seen[get_unit(t, i)] = true;
        sizes[t->entrants[i].group]++;
    }
    count_meetings(t, meetings);
    int max = 0;
    for (int i = 0; i < t->entrant_count; i++)
        if (t->entrants[i].group != NOBODY)
            max = get_max(max, sizes[t->entrants[i].group] - 1 - meetings[get_unit(t, i)]);
    return max;
}

static int ceil_log2(int number) {
    int exponent = 0;
    while (1 << exponent < number)
        exponent++;
    return exponent;
}

// One round more than a knockout needs, as in Thai school events. A legal pairing is guaranteed for
// half as many rounds as there are players (Dirac's theorem), and for four players to the end.
static int get_default_swiss_rounds(int players) {
    if (players <= 4)
        return players <= 2 ? 1 : 3;
    int guaranteed = (players + 1) / 2;
    return ceil_log2(players) + 1 < guaranteed ? ceil_log2(players) + 1 : guaranteed;
}

static int count_group_rounds(const Tournament *t) {
    int groups = t->settings.system == SYSTEM_GROUPS ? count_groups(t) : 1;
    int largest = (count_largest_division(t) + groups - 1) / groups;
    int left = count_group_games_left(t);
    if (t->round_count && !left)
        return t->round_count;
    return get_max(t->round_count + left, largest - 1 + largest % 2);
}

int count_preliminary_rounds(const Tournament *t) {
    const TournamentSettings *settings = &t->settings;
    if (settings->system == SYSTEM_SWISS)
        return settings->rounds ? settings->rounds
                                : get_default_swiss_rounds(count_largest_division(t));
    return settings->system == SYSTEM_KNOCKOUT ? 0 : count_group_rounds(t);
}

static bool can_anyone_advance(const Tournament *t, const Round *round) {
    for (int i = round->first; i < round->first + round->count; i++)
        if (!pairing_is_over(t, &t->pairings[i]) ||
            get_pairing_winner(t, &t->pairings[i]) != NOBODY)
            return true;
    return false;
}

int count_planned_rounds(const Tournament *t) {
    const TournamentSettings *settings = &t->settings;
    const Round *round = get_latest_round(t);
    if (t->ended || (round && round->last))
        return t->round_count;
    if (round && round->knockout)
        return t->round_count + (can_anyone_advance(t, round) ? ceil_log2(round->slot_count) : 0);
    int players = count_largest_division(t);
    if (settings->system == SYSTEM_KNOCKOUT)
        return ceil_log2(players);
    int qualifiers = settings->system == SYSTEM_GROUPS ? count_groups(t) * settings->advance
                                                       : settings->qualifiers;
    return count_preliminary_rounds(t) + ceil_log2(qualifiers < players ? qualifiers : players);
}

TournamentStatus tournament_get_status(const Tournament *t) {
    if (!t->round_count)
        return TOURNAMENT_WAITING;
    bool over = t->ended || (t->round_count >= count_planned_rounds(t) && !find_open_pairing(t));
    return over ? TOURNAMENT_FINISHED : TOURNAMENT_PLAYING;
}

const char *tournament_get_status_name(const Tournament *t) {
    return (const char *const[]){"waiting", "playing", "finished"}[tournament_get_status(t)];
}
