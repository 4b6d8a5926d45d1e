#include "domain/tournament/settings.h"

#include <math.h>
#include <string.h>

static const char *const SYSTEM_NAMES[] = {"swiss", "round-robin", "groups", "knockout", NULL};
static const char *const TIE_BREAK_NAMES[] = {"opponents",    "opponents-cut", "beaten",
                                              "head-to-head", "wins",          "difference",
                                              "minor",        "play-off",      NULL};
static const char *const VENUES[] = {"board", "online", NULL};
static const char *const SCORINGS[] = {"games", "matches", NULL};
static const char *const TIE_RULES[] = {"extra-games", "seed", "play-off", NULL};
static const char *const LINE_UPS[] = {"ordered", "free", NULL};

static const TieBreak DEFAULT_TIE_BREAKS[SYSTEMS][3] = {
    [SYSTEM_SWISS] = {TIE_BUCHHOLZ, TIE_HEAD_TO_HEAD, TIE_WINS},
    [SYSTEM_ROUND_ROBIN] = {TIE_HEAD_TO_HEAD, TIE_SONNEBORN_BERGER, TIE_WINS},
    [SYSTEM_GROUPS] = {TIE_DIFFERENCE, TIE_WINS, TIE_HEAD_TO_HEAD},
};

#define CHANGEABLE                                                                                 \
    "title", "rounds", "tieBreaks", "thirdPlace", "apart", "teams", "venue", "clock", "wait",      \
        "listed", "agreedDraws", "lineUp"
#define FIXED                                                                                      \
    "rules", "system", "games", "knockoutGames", "points", "scoring", "groups", "advance", "tie",  \
        "ballots", "qualifiers", "teamBoards", "divisions"

// `value` is a JSON string, and `key` names it in errors.
static bool normalize_label(json_t *value, const char *key, DomainError *error) {
    char normalized[8 * TOURNAMENT_MAX_LABEL + 1];
    NameError name_error = line_read(json_string_value(value), TOURNAMENT_MAX_LABEL, normalized);
    if (name_error == NAME_TOO_LONG)
        return REJECT(error, "name-too-long.label", WITH_TEXT("field", key),
                      WITH_NUMBER("max", TOURNAMENT_MAX_LABEL));
    if (name_error != NAME_OK)
        return REJECT(error, "bad-name.label", WITH_TEXT("field", key));
    return strcmp(json_string_value(value), normalized) == 0 ||
           json_string_set(value, normalized) == 0 || reject_no_memory(error);
}

bool read_label(json_t *object, const char *key, const char **text, DomainError *error) {
    const char *given = NULL;
    if (!body_text(object, key, &given, error) ||
        (given && !normalize_label(json_object_get(object, key), key, error)))
        return false;
    if (given)
        *text = json_string_value(json_object_get(object, key));
    return true;
}

static bool read_choice(const json_t *value, const char *key, const char *const *words, int *index,
                        DomainError *error) {
    if (!value)
        return true;
    for (*index = 0; words[*index]; ++*index)
        if (json_is_string(value) && strcmp(json_string_value(value), words[*index]) == 0)
            return true;
    Text list = {0};
    for (int i = 0; words[i]; i++)
        text_format(&list, "%s%s", i ? ", " : "", words[i]);
    REJECT(error, "bad-request.choice", WITH_TEXT("field", key),
           WITH_TEXT("choices", text_string(&list)));
    text_free(&list);
    return false;
}

// `words` has two entries, and `second` is set if the field is the second.
static bool read_binary_choice(const json_t *object, const char *key, const char *const *words,
                               bool *second, DomainError *error) {
    int index = *second;
    bool read = read_choice(body_field(object, key), key, words, &index, error);
    *second = index;
    return read;
}

bool read_venue(const json_t *object, bool *online, DomainError *error) {
    return read_binary_choice(object, "venue", VENUES, online, error);
}

const char *get_tie_break_name(TieBreak kind) {
    return TIE_BREAK_NAMES[kind];
}

bool read_points_field(const json_t *object, const char *key, int *hundredths, DomainError *error) {
    json_t *value = body_field(object, key);
    double given = json_number_value(value) * POINT;
    if (value && (!json_is_number(value) || given < 0 || given > 100 * POINT ||
                  fabs(given - round(given)) > 1e-6))
        return REJECT(error, "bad-request.score", WITH_TEXT("field", key));
    if (value)
        *hundredths = (int)round(given);
    return true;
}

static bool read_points(json_t *points, TournamentSettings *settings, DomainError *error) {
    if (!points)
        return true;
    if (!json_is_object(points))
        return REJECT(error, "bad-request.points");
    if (!body_has_only(points, FIELDS("win", "draw", "loss", "bye"), error) ||
        !read_points_field(points, "bye", &settings->bye, error) ||
        !read_points_field(points, "win", &settings->win, error) ||
        !read_points_field(points, "draw", &settings->draw, error) ||
        !read_points_field(points, "loss", &settings->loss, error))
        return false;
    if (settings->bye > settings->win)
        return REJECT(error, "bad-points.bye");
    return (settings->win > settings->loss && settings->win >= settings->draw &&
            settings->draw >= settings->loss) ||
           REJECT(error, "bad-points");
}

static bool read_tie_breaks(const json_t *list, TournamentSettings *settings, DomainError *error) {
    if (!list)
        return true;
    if (!json_is_array(list))
        return REJECT(error, "bad-request.tie-breaks");
    unsigned seen = 0;
    settings->tie_break_count = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        int kind = 0;
        if (!read_choice(json_array_get(list, i), "tieBreaks", TIE_BREAK_NAMES, &kind, error))
            return false;
        if (seen & 1U << kind)
            return REJECT(error, "bad-request.tie-break-twice",
                          WITH_TEXT("name", TIE_BREAK_NAMES[kind]));
        seen |= 1U << kind;
        settings->tie_breaks[settings->tie_break_count++] = (TieBreak)kind;
    }
    return true;
}

int find_division(const TournamentSettings *settings, const char *name) {
    for (int i = 0; i < settings->division_count; i++)
        if (strcmp(settings->divisions[i], name) == 0)
            return i;
    return -1;
}

static bool read_divisions(const json_t *list, TournamentSettings *settings, DomainError *error) {
    if (!list)
        return true;
    bool is_valid = json_is_array(list) && json_array_size(list) <= TOURNAMENT_MAX_DIVISIONS;
    settings->division_count = 0;
    for (size_t i = 0; is_valid && i < json_array_size(list); i++) {
        json_t *value = json_array_get(list, i);
        if (json_is_string(value) && !normalize_label(value, "division", error))
            return false;
        const char *name = json_string_value(value);
        is_valid = name && *name && find_division(settings, name) < 0;
        settings->divisions[i] = name;
        settings->division_count += is_valid;
    }
    return is_valid ||
           REJECT(error, "bad-request.divisions", WITH_NUMBER("max", TOURNAMENT_MAX_DIVISIONS));
}

static bool read_tie_rule(const json_t *object, TournamentSettings *settings, DomainError *error) {
    int rule = (int)settings->tie_rule;
    bool read = read_choice(body_field(object, "tie"), "tie", TIE_RULES, &rule, error);
    settings->tie_rule = (TieRule)rule;
    return read;
}

// 0 selects the automatic number.
static bool read_round_count(const json_t *object, int *rounds, DomainError *error) {
    const json_t *value = body_field(object, "rounds");
    if (!json_is_integer(value) || json_integer_value(value))
        return body_number(object, "rounds", 1, TOURNAMENT_MAX_ROUNDS, rounds, error);
    *rounds = 0;
    return true;
}

static bool check_format(const TournamentSettings *s, DomainError *error) {
    bool has_bracket = s->system == SYSTEM_GROUPS || s->system == SYSTEM_KNOCKOUT;
    if (s->qualifiers == 1 || (s->qualifiers && has_bracket))
        return REJECT(error, "bad-format.qualifiers");
    if (s->team_boards && (has_bracket || s->qualifiers))
        return REJECT(error, "bad-format.teams");
    return !s->division_count || s->system != SYSTEM_GROUPS ||
           REJECT(error, "bad-format.divisions");
}

static bool read_format(const json_t *object, TournamentSettings *s, DomainError *error) {
    int system = (int)s->system;
    if (!body_rules(object, &s->rules, error) ||
        !read_choice(body_field(object, "system"), "system", SYSTEM_NAMES, &system, error))
        return false;
    if (system != (int)s->system) {
        memcpy(s->tie_breaks, DEFAULT_TIE_BREAKS[system], sizeof *DEFAULT_TIE_BREAKS);
        s->tie_break_count = system == SYSTEM_KNOCKOUT ? 0 : 3;
    }
    s->system = (System)system;
    return body_number(object, "games", 1, TOURNAMENT_MAX_GAMES, &s->games, error) &&
           body_number(object, "knockoutGames", 0, TOURNAMENT_MAX_GAMES, &s->knockout_games,
                       error) &&
           read_points(body_field(object, "points"), s, error) &&
           read_binary_choice(object, "scoring", SCORINGS, &s->scores_matches, error) &&
           body_number(object, "groups", 0, 128, &s->groups, error) &&
           body_number(object, "advance", 1, 16, &s->advance, error) &&
           read_tie_rule(object, s, error) &&
           body_number(object, "qualifiers", 0, 128, &s->qualifiers, error) &&
           body_number(object, "teamBoards", 0, TOURNAMENT_MAX_TEAM_BOARDS, &s->team_boards,
                       error) &&
           read_divisions(body_field(object, "divisions"), s, error) && check_format(s, error) &&
           body_flag(object, "ballots", &s->ballots, error) &&
           (!s->ballots || s->rules == RULES_AMERICAN || REJECT(error, "no-ballots"));
}

bool settings_change(json_t *object, bool begun, TournamentSettings *s, DomainError *error) {
    if (!json_is_object(object))
        return REJECT(error, "bad-request.settings");
    if (!body_has_only(object, FIELDS(CHANGEABLE, FIXED), error))
        return false;
    for (const char *const *key = FIELDS(FIXED); begun && *key; key++)
        if (body_field(object, *key))
            return REJECT(error, "begun.setting", WITH_TEXT("field", *key));
    if (json_object_get(object, "clock"))
        s->clock = (TimeControl){0};
    return read_format(object, s, error) && read_label(object, "title", &s->title, error) &&
           read_round_count(object, &s->rounds, error) &&
           body_flag(object, "agreedDraws", &s->agreed_draws, error) &&
           read_binary_choice(object, "lineUp", LINE_UPS, &s->free_line_up, error) &&
           read_tie_breaks(body_field(object, "tieBreaks"), s, error) &&
           body_flag(object, "thirdPlace", &s->third_place, error) &&
           body_flag(object, "apart", &s->apart, error) &&
           body_number(object, "teams", 0, TOURNAMENT_MAX_PLAYERS, &s->teams, error) &&
           read_venue(object, &s->online, error) && body_clock(object, &s->clock, error) &&
           body_number(object, "wait", 1, 7 * 24 * 3600, &s->wait, error) &&
           body_flag(object, "listed", &s->listed, error);
}

bool settings_create(json_t *object, TournamentSettings *settings, DomainError *error) {
    *settings = (TournamentSettings){.title = "",
                                     .games = 1,
                                     .win = POINT,
                                     .draw = POINT / 2,
                                     .bye = BYE_AS_WIN,
                                     .agreed_draws = true,
                                     .tie_break_count = 3,
                                     .advance = 2,
                                     .wait = 300};
    memcpy(settings->tie_breaks, DEFAULT_TIE_BREAKS[SYSTEM_SWISS], sizeof *DEFAULT_TIE_BREAKS);
    return settings_change(object, false, settings, error);
}

static json_t *points_to_json(int64_t hundredths) {
    return hundredths % POINT ? json_real((double)hundredths / POINT)
                              : json_integer(hundredths / POINT);
}

json_t *settings_to_json(const TournamentSettings *s) {
    json_t *tie_breaks = json_array();
    for (int i = 0; i < s->tie_break_count; i++)
        json_array_append_new(tie_breaks, json_string(TIE_BREAK_NAMES[s->tie_breaks[i]]));
    json_t *divisions = json_array();
    for (int i = 0; i < s->division_count; i++)
        json_array_append_new(divisions, json_string(s->divisions[i]));
    const struct {
        const char *key;
        json_t *value;
    } fields[] = {
        {"title", json_string(s->title)},
        {"rules", json_string(rule_set(s->rules)->name)},
        {"system", json_string(SYSTEM_NAMES[s->system])},
        {"fixedRounds", s->rounds ? json_integer(s->rounds) : json_null()},
        {"games", json_integer(s->games)},
        {"knockoutGames", json_integer(s->knockout_games ? s->knockout_games : s->games)},
        {"points",
         json_pack("{so so so so}", "win", points_to_json(s->win), "draw", points_to_json(s->draw),
                   "loss", points_to_json(s->loss), "bye", points_to_json(get_bye_points(s)))},
        {"scoring", json_string(SCORINGS[s->scores_matches])},
        {"tieBreaks", tie_breaks},
        {"groups", json_integer(s->groups)},
        {"advance", json_integer(s->advance)},
        {"qualifiers", json_integer(s->qualifiers)},
        {"thirdPlace", json_boolean(s->third_place)},
        {"tie", json_string(TIE_RULES[s->tie_rule])},
        {"ballots", json_boolean(s->ballots)},
        {"apart", json_boolean(s->apart)},
        {"teams", json_integer(s->teams)},
        {"teamBoards", json_integer(s->team_boards)},
        {"lineUp", json_string(LINE_UPS[s->free_line_up])},
        {"divisions", divisions},
        {"venue", json_string(VENUES[s->online])},
        {"agreedDraws", json_boolean(s->agreed_draws)},
        {"clock", s->clock.seconds ? clock_json(s->clock) : json_null()},
        {"wait", json_integer(s->wait)},
        {"pause", json_integer(s->pause)},
        {"listed", json_boolean(s->listed)},
        {"startsAt", s->starts_at ? json_integer(s->starts_at) : json_null()},
    };
    json_t *object = json_object();
    bool failed = false;
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        failed |= json_object_set_new(object, fields[i].key, fields[i].value) != 0;
    if (failed)
        json_decref(object);
    return failed ? NULL : object;
}
