#include "domain/tournament/attendance.h"

#include "domain/tournament/roster.h"

#include <string.h>

enum {
    MAX_REJOINS = 20, // without a limit, one player could fill the log, which stops the event
    MAX_LISTED_PLAYERS = 64,
};

static bool set_presence(Tournament *t, Entrant *entrant, bool withdrawn, bool skipping,
                         int skip_points) {
    if (entrant->withdrawn == withdrawn && entrant->skipping == skipping &&
        entrant->skip_points == skip_points)
        return mark_unchanged(t);
    entrant->withdrawn = withdrawn;
    entrant->skipping = skipping;
    entrant->skip_points = skip_points;
    return true;
}

static bool is_sent_by_player(const json_t *event) {
    const char *role = get_text(event, "by");
    return role && strcmp(role, "player") == 0;
}

bool withdraw_entrant(Tournament *t, json_t *event, DomainError *error) {
    Entrant *entrant = read_player_field(t, event, error);
    if (entrant && !is_sent_by_player(event))
        entrant->rejoin_count = MAX_REJOINS;
    return entrant && set_presence(t, entrant, true, false, 0);
}

bool rejoin_entrant(Tournament *t, json_t *event, DomainError *error) {
    Entrant *entrant = read_player_field(t, event, error);
    if (!entrant)
        return false;
    set_presence(t, entrant, false, false, 0);
    if (t->is_unchanged)
        return true;
    entrant->rejoin_count = is_sent_by_player(event) ? entrant->rejoin_count + 1 : 0;
    if (entrant->rejoin_count > MAX_REJOINS || entrant->expelled)
        return REJECT(error, "not-allowed.rejoin");
    int index = (int)(entrant - t->entrants);
    bool is_seated =
        entrant->group != NOBODY || (t->round_count && find_pairing(t, t->rounds, index));
    return is_seated || seat_latecomer(t, index, error);
}

bool skip_round(Tournament *t, json_t *event, DomainError *error) {
    const TournamentSettings *settings = &t->settings;
    if (settings->system == SYSTEM_KNOCKOUT || (t->round_count && get_latest_round(t)->knockout))
        return REJECT(error, "no-skipping");
    int points = 0;
    Entrant *entrant = read_player_field(t, event, error);
    if (!entrant || !read_points_field(event, "points", &points, error))
        return false;
    if (points && (settings->system != SYSTEM_SWISS || settings->team_boards))
        return REJECT(error, "bad-points.skip-system");
    if (points > scale_to_pairing(settings, settings->win))
        return REJECT(error, "bad-points.bye");
    return set_presence(t, entrant, false, true, points);
}

// The site's player was banned or deleted. Their opponents keep the results against them.
bool expel_entrant(Tournament *t, json_t *event, DomainError *error) {
    Entrant *entrant = read_player_field(t, event, error);
    if (!entrant)
        return false;
    if (entrant->expelled)
        return mark_unchanged(t);
    entrant->expelled = entrant->withdrawn = true;
    if (!was_paired(t, (int)(entrant - t->entrants)))
        erase_entrant(entrant);
    return true;
}

// Reads the field "players" as distinct entrants. Returns their count, or 0 after setting `error`.
static int read_player_list(const Tournament *t, const json_t *event, int *players,
                            DomainError *error) {
    const json_t *ids = json_object_get(event, "players");
    int count = json_array_size(ids) > MAX_LISTED_PLAYERS ? 0 : (int)json_array_size(ids);
    bool is_valid = count > 0;
    for (int i = 0; i < count; i++) {
        if (!read_entrant(t, json_array_get(ids, i), &players[i], error))
            return 0;
        for (int earlier = 0; earlier < i; earlier++)
            is_valid = is_valid && players[earlier] != players[i];
    }
    return is_valid || REJECT(error, "bad-request.player-list") ? count : 0;
}

// Before round 1 this registers a team's board order. Afterwards it chooses who plays. Either way
// the members who are not listed follow as reserves.
bool set_line_up(Tournament *t, json_t *event, DomainError *error) {
    int players[MAX_LISTED_PLAYERS];
    if (!t->settings.team_boards)
        return REJECT(error, "not-team-event");
    int count = read_player_list(t, event, players, error);
    if (!count)
        return false;
    int team_index = t->entrants[players[0]].team_index;
    for (int i = 0; i < t->entrant_count; i++) {
        Entrant *member = &t->entrants[i];
        if (member->team_index != team_index)
            continue;
        member->line_up_order = 0;
        member->board_order = t->round_count ? member->board_order : i;
    }
    for (int i = 0; i < count; i++) {
        Entrant *member = &t->entrants[players[i]];
        if (member->team_index != team_index)
            return REJECT(error, "bad-line-up.teams");
        if (t->round_count && !t->settings.free_line_up && i && i < t->settings.team_boards &&
            member->board_order < t->entrants[players[i - 1]].board_order)
            return REJECT(error, "bad-line-up.order");
        *(t->round_count ? &member->line_up_order : &member->board_order) = i - count;
    }
    return true;
}

// "players" is the finishing order of a play-off among players who are tied in the standings.
bool enter_play_off(Tournament *t, json_t *event, DomainError *error) {
    int players[MAX_LISTED_PLAYERS];
    int count = read_player_list(t, event, players, error);
    for (int i = 0; i < count; i++)
        t->entrants[players[i]].play_off_score = count - i;
    return count > 0;
}
