// The link preview of each kind of page. Chat services fetch and cache these, so they contain no
// solution and no typed name.
#include "domain/tournament/progress.h"
#include "game/notation/notation.h"
#include "platform/assets/assets.h"
#include "platform/i18n/catalog.h"
#include "server/api/players/players.h"
#include "server/api/rooms/rooms.h"
#include "server/http/router.h"
#include "teaching/puzzle/bank.h"

#include <stdlib.h>
#include <string.h>

#define TITLE(preview, ...) SAY(&(preview)->title, (preview)->language, __VA_ARGS__)
#define DETAIL(preview, ...) add_detail(preview, (Message[]){MESSAGE(__VA_ARGS__)})

static void add_detail(Preview *preview, const Message *detail) {
    if (preview->description.length)
        text_append(&preview->description, " · ");
    catalog_append_message(&preview->description, preview->language, detail);
}

static void add_rules(Preview *preview, Rules rules) {
    DETAIL(preview, key_in("previews.rules", rule_set(rules)->name).text);
}

static void add_clock(Preview *preview, TimeControl clock) {
    Message description = clock.seconds ? clock_describe(clock) : MESSAGE("previews.noClock");
    add_detail(preview, &description);
}

static void set_preview_position(Preview *preview, const Position *position, Side bottom) {
    text_format(&preview->image, "/api/v1/diagram.png?wide=on&rules=%s&side=%s&fen=%s",
                position_rule_set(position)->name, side_name(bottom), fen_write(position).text);
}

static void set_preview_game(Preview *preview, const Game *game) {
    int last = game->plies ? game->plies - 1 : 0;
    set_preview_position(preview, &game->positions[last], BLACK);
    if (game->plies)
        text_format(&preview->image, "&moves=%s",
                    move_write((Rules)game->positions->rules, game->moves[last]).text);
}

static void write_room(Preview *preview, const Room *room) {
    const RoomSettings *settings = &room->settings;
    bool waiting = room_status(room) == ROOM_WAITING;
    // Any typed name may be a child's. A match has only nicknames.
    bool named = settings->kind == ROOM_MATCH;
    const char *first = named ? room->seats[0].occupant.name.text : "";
    const char *second = named ? room->seats[1].occupant.name.text : "";
    if (*first && *second)
        TITLE(preview, "previews.room.against", WITH_TEXT("first", first),
              WITH_TEXT("second", second));
    else
        TITLE(preview, waiting ? "previews.room.invitation" : "previews.room.game");
    Position usual = position_start((Rules)settings->start.rules);
    add_rules(preview, (Rules)usual.rules);
    add_clock(preview, settings->clock);
    if (!position_equal(&settings->start, &usual))
        DETAIL(preview, "previews.room.fromPosition");
    DETAIL(preview, waiting ? "previews.room.join" : "previews.room.watch");
    set_preview_game(preview, &room->game);
}

static bool describe_room(Database *database, Preview *preview) {
    RoomCode code;
    Entity room = {0};
    bool found = code_read(preview->part, strlen(preview->part), &code) &&
                 entity_load(database, &ROOM_KIND, code.text, &room);
    if (found) {
        fill_nicknames(database, room.state, preview->language);
        write_room(preview, room.state);
    }
    entity_free(&room);
    return found;
}

static Bytes read_embedded(void *context, Rules rules, const char *path) {
    (void)context;
    return embedded_file(rules, path);
}

// By a name such as "fork-easy-12".
static bool find_practice(Rules rules, char *name, Puzzle *puzzle) {
    char *parts[2];
    for (int i = 0; i < 2; i++) {
        parts[i] = strrchr(name, '-');
        if (!parts[i])
            return false;
        *parts[i]++ = 0;
    }
    long number = strtol(parts[0], NULL, 10);
    Bank bank;
    BankError error;
    Theme theme = 0;
    Tier tier = 0;
    if (!theme_from_name(name, &theme) || !tier_from_name(parts[1], &tier) ||
        !bank_open(rules, (BankFiles){.read = read_embedded}, &bank, &error) || number < 1 ||
        number > bank.practice[theme][tier])
        return false;
    Puzzle *all = calloc((size_t)bank.practice[theme][tier], sizeof *all);
    bool found = all && bank_practice(&bank, theme, tier, all, &error);
    if (found)
        *puzzle = all[number - 1];
    free(all);
    return found;
}

static bool find_daily(Rules rules, const char *query, int64_t at, Puzzle *puzzle) {
    QueryValue asked = query_value(query, "date");
    Date date = (Date)(at / (DAY_SECONDS * 1000LL));
    Tier tier = TIER_EASY;
    PuzzleDay day;
    tier_from_name(query_value(query, "tier").text, &tier);
    if ((asked.given && !date_read(asked.text, &date, &(Message){0})) ||
        !puzzle_day_find(embedded_file, rules, date, &day, &(BankError){0}))
        return false;
    *puzzle = day.puzzles[tier];
    return true;
}

// Even the theme would give the solution away.
static bool describe_puzzle(Database *database, Preview *preview) {
    QueryValue name = query_value(preview->query, "puzzle");
    Rules rules = RULES_AMERICAN;
    Puzzle puzzle;
    rules_from_name(query_value(preview->query, "rules").text, &rules);
    if (name.given ? !find_practice(rules, name.text, &puzzle)
                   : !find_daily(rules, preview->query, database->now.at, &puzzle))
        return false;
    Side solver = puzzle.start.turn;
    TITLE(preview, key_in("previews.puzzle.toMove", side_name(solver)).text);
    add_rules(preview, rules);
    DETAIL(preview, key_in("previews.puzzle.tier", tier_name(puzzle.tier)).text);
    DETAIL(preview, "previews.puzzle.solve");
    set_preview_position(preview, &puzzle.start, solver);
    return true;
}

static bool describe_study(Database *database, Preview *preview) {
    Row row = SELECT_ONE(database, "SELECT title, games, rules, fen FROM studies WHERE id = $1",
                         TEXT(preview->part));

    Rules rules = RULES_AMERICAN;
    Position cover;
    if (!row.found || !rules_from_name(row_text(row, "rules"), &rules) ||
        !fen_read(rules, row_text(row, "fen"), &cover, &(NotationError){0}))
        return false;
    if (*row_text(row, "title"))
        text_append(&preview->title, row_text(row, "title"));
    else
        TITLE(preview, "previews.study.untitled");
    add_rules(preview, rules);
    DETAIL(preview, "previews.study.chapters", WITH_NUMBER("count", row_number(row, "games")));
    DETAIL(preview, "previews.study.read");
    set_preview_position(preview, &cover, cover.turn);
    return true;
}

static void add_ratings(Database *database, Preview *preview, const char *id) {
    for (Rules rules = 0; rules < RULES_COUNT; rules++) {
        Standing standing = get_standing(database, id, rules, database->now.at);
        if (standing.games)
            DETAIL(preview,
                   rating_is_provisional(standing.rating) ? "previews.player.provisional"
                                                          : "previews.player.rating",
                   WITH_WORD("rules", key_in("previews.rules", rule_set(rules)->name).text),
                   WITH_NUMBER("rating", standing.rating.rating + 0.5));
    }
}

// The board is that of the player's latest room.
static bool describe_player(Database *database, Preview *preview) {
    PlayerId id;
    if (!find_player(database, &(Request){0}, preview->part, &id))
        return false;
    TITLE(preview, "previews.player.title",
          WITH_TEXT("name", nickname_of(database, id.text, preview->language).text));
    if (NUMBER_OF(database, "SELECT bot FROM players WHERE id = $1", TEXT(id.text)))
        DETAIL(preview, "previews.player.bot");
    add_ratings(database, preview, id.text);
    DETAIL(preview, "previews.player.challenge");
    Rows last =
        SELECT(database, "SELECT room FROM results WHERE player = $1 ORDER BY ended DESC LIMIT 1",
               TEXT(id.text));
    Entity room = {0};
    Position start = position_start(RULES_AMERICAN);
    if (last.count && entity_load(database, &ROOM_KIND, row_text(last.at[0], "room"), &room))
        set_preview_game(preview, &((const Room *)room.state)->game);
    else
        set_preview_position(preview, &start, BLACK);
    entity_free(&room);
    return true;
}

extern const Kind TOURNAMENT_KIND; // its state begins with a Tournament

// The board is that of the round's ballot, if it has one.
static void describe_tournament(const Entity *entity, Preview *preview) {
    const Tournament *t = entity->state;
    const Round *round = get_latest_round(t);
    if (t->settings.title && *t->settings.title)
        text_append(&preview->title, t->settings.title);
    else
        TITLE(preview, "previews.tournament.untitled");
    add_rules(preview, t->settings.rules);
    DETAIL(preview, "previews.tournament.players", WITH_NUMBER("count", count_players(t)));
    DETAIL(preview, key_in("previews.tournament.status", tournament_get_status_name(t)).text,
           WITH_NUMBER("round", t->round_count));
    DETAIL(preview, "previews.tournament.follow");
    Game game;
    if (tournament_replay_game(t, round ? round->opening : NULL, "", &game))
        set_preview_game(preview, &game);
    game_free(&game);
}

static bool describe_problem(Database *database, Preview *preview) {
    Row row = SELECT_ONE(database, "SELECT title, rules, fen FROM problems WHERE id = $1",
                         TEXT(preview->part));
    Rules rules = RULES_AMERICAN;
    Position start;
    if (!row.found || !rules_from_name(row_text(row, "rules"), &rules) ||
        !fen_read(rules, row_text(row, "fen"), &start, &(NotationError){0}))
        return false;
    if (*row_text(row, "title"))
        text_append(&preview->title, row_text(row, "title"));
    else
        TITLE(preview, "previews.problem.untitled");
    add_rules(preview, rules);
    DETAIL(preview, "previews.problem.task",
           WITH_WORD("side", key_in("terms.side", side_name(start.turn)).text));
    set_preview_position(preview, &start, start.turn);
    return true;
}

static const PagePreview PAGES[] = {
    {"/r/*", describe_room, .unlisted = true},
    {"/puzzle", describe_puzzle},
    {"/p/*", describe_player},
    {"/t/*", .unlisted = true, .kind = &TOURNAMENT_KIND, .describe_cached = describe_tournament},
    {"/problem/*", describe_problem, .unlisted = true},
    {"/s/*", describe_study, .unlisted = true},
    {0},
};

const Feature PREVIEWS = {.previews = PAGES};
