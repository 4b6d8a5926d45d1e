#include "domain/tournament/events.h"

#include "domain/tournament/attendance.h"
#include "domain/tournament/results.h"
#include "domain/tournament/roster.h"
#include "domain/tournament/rounds.h"

#include <sodium.h>
#include <string.h>

static bool read_hex(const json_t *event, const char *key, uint8_t bytes[32]) {
    const char *hex = get_text(event, key);
    return hex && sodium_hex2bin(bytes, 32, hex, strlen(hex), NULL, NULL, NULL) == 0;
}

static bool create_tournament(Tournament *t, json_t *event, DomainError *error) {
    if (!t->version || !read_hex(event, "secret", t->secret) ||
        !read_hex(event, "organiser", t->organiser.bytes) ||
        !settings_create(json_object_get(event, "settings"), &t->settings, error))
        return false;
    t->settings.starts_at = get_number(event, "startsAt");
    t->settings.every = (int)get_number(event, "every");
    t->settings.pause = (int)get_number(event, "pause");
    return enter_all(t, body_field(event, "players"), error);
}

static bool change_settings(Tournament *t, json_t *event, DomainError *error) {
    TournamentSettings previous = t->settings;
    json_t *object = json_object_get(event, "settings");
    if (!settings_change(object, t->round_count, &t->settings, error))
        return false;
    int paired = t->round_count;
    while (t->settings.system == SYSTEM_SWISS && paired && t->rounds[paired - 1].knockout)
        paired--;
    int rounds = t->settings.rounds ? t->settings.rounds : count_preliminary_rounds(t);
    if (body_field(object, "rounds") && rounds < paired &&
        (t->settings.rounds || t->settings.system == SYSTEM_SWISS))
        return REJECT(error, "rounds-played", WITH_NUMBER("count", paired));
    return adapt_roster(t, &previous, error);
}

// A board without a result stays unplayed, and its room closes.
static bool finish_tournament(Tournament *t, json_t *event, DomainError *error) {
    (void)event;
    if (t->ended)
        return mark_unchanged(t);
    t->ended = true;
    for (int i = 0; i < t->pairing_count; i++)
        t->pairings[i].room = (RoomCode){0};
    return t->round_count || REJECT(error, "not-begun");
}

static bool resume_tournament(Tournament *t, json_t *event, DomainError *error) {
    (void)event;
    (void)error;
    bool ended = t->ended;
    t->ended = false;
    return ended || mark_unchanged(t);
}

// "link" is "join", "helper", "organiser" or an entrant's id.
static bool replace_link(Tournament *t, json_t *event, DomainError *error) {
    const char *link = get_text(event, "link");
    if (link && strcmp(link, "organiser") == 0)
        return read_hex(event, "organiser", t->organiser.bytes);
    int *generation = link ? find_token_generation(t, link) : NULL;
    if (!generation)
        return REJECT(error, "bad-request.link");
    int entrant = find_entrant(t, link);
    const Round *round = get_latest_round(t);
    const Pairing *pairing = round && entrant != NOBODY ? find_pairing(t, round, entrant) : NULL;
    ++*generation;
    return !pairing || !*pairing->room.text || REJECT(error, "in-game");
}

// One of the host's events is due to pair a round. The server answers with "pair" or "finish".
static bool mark_due(Tournament *t, json_t *event, DomainError *error) {
    (void)error;
    t->due_count++;
    t->played_at = get_number(event, "at");
    t->played_clock = get_number(event, "clock");
    return true;
}

enum {
    GUEST = 1 << ROLE_GUEST,
    SERVER = 1 << ROLE_SERVER,
    ORGANISER = 1 << ROLE_ORGANISER | SERVER,
    HELPER = 1 << ROLE_HELPER | ORGANISER,
    PLAYER = 1 << ROLE_PLAYER | ORGANISER,
};

static const Action ACTIONS[] = {
    {"played", SERVER, NULL, enter_played_game, true},
    {"result", HELPER, FIELDS("round", "board", "results"), enter_results, true},
    {"forfeit", HELPER, FIELDS("round", "board", "absent"), enter_forfeit, true},
    {"advance", HELPER, FIELDS("round", "board", "player"), advance_player, true},
    {"scoresheet", HELPER, FIELDS("round", "board", "game", "moves"), enter_scoresheet, true},
    {"venue", ORGANISER, FIELDS("round", "board", "venue"), set_board_venue, true},
    {"reopen", SERVER, NULL, reopen_board, true},
    {"due", SERVER, NULL, mark_due, true},
    {"swap", ORGANISER, FIELDS("round", "players", "repeats"), swap_players},
    {"pair", ORGANISER, FIELDS("repeats"), pair_round},
    {"undo", ORGANISER, FIELDS("round"), undo_round},
    {"clock", ORGANISER, FIELDS("round", "minutes"), set_round_clock},
    {"add", ORGANISER, FIELDS("name", "team", "division", "players"), add_entrants},
    {"join", GUEST, FIELDS("name", "team", "division"), join_event},
    {"rename", ORGANISER, FIELDS("player", "name", "team", "division"), rename_entrant},
    {"remove", ORGANISER, FIELDS("player", "players"), remove_entrants},
    {"withdraw", PLAYER, FIELDS("player"), withdraw_entrant},
    {"rejoin", PLAYER, FIELDS("player"), rejoin_entrant},
    {"skip", ORGANISER, FIELDS("player", "points"), skip_round},
    {"expel", SERVER, NULL, expel_entrant},
    {"line-up", HELPER, FIELDS("players"), set_line_up},
    {"play-off", ORGANISER, FIELDS("players"), enter_play_off},
    {"replace-link", ORGANISER, FIELDS("link", "token"), replace_link},
    {"settings", ORGANISER, FIELDS("settings"), change_settings},
    {"finish", ORGANISER, FIELDS("type"), finish_tournament},
    {"resume", ORGANISER, FIELDS("type"), resume_tournament},
    {"create", SERVER, NULL, create_tournament},
};

const Action *find_action(const char *type) {
    for (size_t i = 0; type && i < sizeof ACTIONS / sizeof *ACTIONS; i++)
        if (strcmp(ACTIONS[i].type, type) == 0)
            return &ACTIONS[i];
    return NULL;
}

// Any event may have "open": the boards of the latest round that it gave rooms, with their codes.
static bool assign_rooms(Tournament *t, const json_t *rooms) {
    const Round *round = get_latest_round(t);
    for (size_t i = 0; i < json_array_size(rooms); i++) {
        int board = 0;
        const char *code = NULL;
        if (json_unpack(json_array_get(rooms, i), "[is]", &board, &code) != 0 || !round ||
            board < 1 || board > round->count ||
            !code_read(code, strlen(code), &t->pairings[round->first + board - 1].room))
            return false;
    }
    return true;
}

bool tournament_change(Tournament *t, json_t *event, DomainError *error) {
    const Action *action = find_action(get_text(event, "type"));
    int64_t version = get_number(event, "version");
    bool is_first = t->seq++ == 0;
    t->is_unchanged = false;
    if (!action || is_first != (action->change == create_tournament) || version < 0 ||
        version > TOURNAMENT_VERSION)
        return REJECT(error, "damaged.tournament");
    if (version || !action->is_incremental)
        t->structure_seq = t->seq;
    t->version = version ? (int)version : t->version;
    DomainError cause = {0};
    if (action->change(t, event, &cause) && assign_rooms(t, json_object_get(event, "open")))
        return true;
    *error = cause;
    return cause.key ? false : REJECT(error, "damaged.tournament");
}

bool tournament_apply(Tournament *t, const char *text) {
    json_t *event = json_loads(text, 0, NULL);
    // A copy's arrays are never NULL, so their ends may be computed even while they are empty.
    if (!t->log && tournament_copy(&(Tournament){0}, t))
        t->log = json_array();
    // Version 1 stored an unvalidated "team", of any size, beside "players".
    if (has_type(event, "add") && body_field(event, "players"))
        json_object_del(event, "team");
    t->log_bytes += has_type(event, "played") ? 0 : strlen(text);
    return json_array_append_new(t->log, event) == 0 &&
           tournament_change(t, event, &(DomainError){0});
}
