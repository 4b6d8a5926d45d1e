#include "server/api/players/history.h"

#include "domain/room/view.h"
#include "server/api/players/circles.h"
#include "server/api/rooms/rooms.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    GAMES_PER_PAGE = 30,
    MAX_EVENTS_A_PAGE = 10000,
    PDN_GAMES_PER_PAGE = 50,
    EXPORTED_GAMES_PER_PAGE = 100,
    LEADERBOARD_SIZE = 50,
    ACTIVE_DAYS = 30
};

static void add_score(Database *database, json_t *player, const PlayerId *me,
                      const PlayerId *other) {
    json_int_t counts[3] = {0};
    Rows rows = SELECT(database,
                       "SELECT result, side, count(*) AS game_count FROM results WHERE player = $1 "
                       "AND opponent = $2"
                       " GROUP BY result, side",
                       TEXT(me->text), TEXT(other->text));
    for (int i = 0; i < rows.count; i++) {
        Row row = rows.at[i];
        bool won = strcmp(row_text(row, "result"), side_name((Side)row_number(row, "side"))) == 0;
        counts[won                                                              ? 0
               : strcmp(row_text(row, "result"), result_name(RESULT_DRAW)) == 0 ? 1
                                                                                : 2] +=
            row_number(row, "game_count");
    }
    json_object_set_new(
        player, "score",
        json_pack("{s:I,s:I,s:I}", "wins", counts[0], "draws", counts[1], "losses", counts[2]));
    json_object_set_new(
        player, "blocked",
        json_boolean(NUMBER_OF(database,
                               "SELECT count(*) FROM blocks WHERE player = $1 AND other = $2",
                               TEXT(me->text), TEXT(other->text))));
}

static void get_player(Database *database, Request *request) {
    PlayerId id;
    if (!find_player(database, request, request->params[0], &id))
        return;
    json_t *player = player_json(database, id.text);

    if (*request->caller.id.text)
        add_score(database, player, &request->caller.id, &id);
    reply_json(request, 200, player);
}

// A cursor into a player's games, as "ENDED-ROOM". No room has two games that end in one
// millisecond.
typedef struct {
    int64_t ended;
    RoomCode room;
} PageCursor;

static bool read_cursor(Request *request, PageCursor *cursor) {
    QueryValue before = request_get_query(request, "before");
    char *rest = NULL;
    *cursor = (PageCursor){before.given ? strtoll(before.text, &rest, 10) : INT64_MAX};
    return !rest || code_read(rest, strlen(rest), &cursor->room) ||
           reply_error(request, 400, "bad-request",
                       "\"before\" takes the \"next\" of an earlier page");
}

static Rows truncate_page(Rows rows, int count, char next[32]) {
    Row last = rows.at[count - 1];
    (void)snprintf(next, 32, "%" PRId64 "-%s", row_number(last, "ended"), row_text(last, "room"));
    return (Rows){count, rows.at};
}

#define GAMES_OF_PLAYER                                                                            \
    "SELECT " RESULT_COLUMNS ", " CARD_COLUMNS                                                     \
    " FROM results g" WITH_CARD("g.opponent", "g.rules") " WHERE g.player = $1 AND "

// Sets `next` to the cursor of the next page, or to "" on the last page.
static Rows read_page(Database *database, const PlayerId *id, PageCursor before, int size,
                      char next[32]) {
    Rows rows =
        SELECT(database,
               GAMES_OF_PLAYER "(g.ended, g.room) < ($2, $3)"
                               " ORDER BY g.ended DESC, g.room DESC LIMIT $4",
               TEXT(id->text), NUMBER(before.ended), TEXT(before.room.text), NUMBER(size + 1));
    *next = '\0';
    return rows.count > size ? truncate_page(rows, size, next) : rows;
}

static void get_games(Database *database, Request *request) {
    PlayerId id;
    PageCursor before;
    if (!find_player(database, request, request->params[0], &id) || !read_cursor(request, &before))
        return;
    QueryValue asked = request_get_query(request, "room");
    RoomCode room;
    char next[32] = "";
    Rows rows = {0};
    // The sum keeps the planner off the index that would walk all of the player's games.
    if (code_read(asked.text, strlen(asked.text), &room))
        rows = SELECT(database, GAMES_OF_PLAYER "g.room = $2 ORDER BY g.ended + 0 DESC",
                      TEXT(id.text), TEXT(room.text));
    else if (!asked.given)
        rows = read_page(database, &id, before, GAMES_PER_PAGE, next);
    json_t *games = json_array();
    for (int i = 0; i < rows.count; i++)
        json_array_append_new(games, read_result_json(rows.at[i], card_in(database, rows.at[i])));
    reply_json(request, 200, json_pack("{s:o,s:o}", "games", games, "next", text_or_null(next)));
}

// Ends the page early, and sets `next`, once its rooms' logs are too long to replay in one job.
static Rows limit_replay(Database *database, Rows rows, char next[32]) {
    int64_t event_count = 0;
    for (int i = 0; i < rows.count; i++) {
        const char *room = row_text(rows.at[i], "room");
        if (i && strcmp(room, row_text(rows.at[i - 1], "room")) == 0)
            continue;
        event_count += NUMBER_OF(database, "SELECT seq FROM entities WHERE id = $1", TEXT(room));
        if (i && event_count > MAX_EVENTS_A_PAGE)
            return truncate_page(rows, i, next);
    }
    return rows;
}

// Rematches follow one another, so the room that is kept in `last` is often the one needed.
static void append_pdn(Database *database, Row game, Entity *last, Text *text) {
    if (strcmp(last->id, row_text(game, "room")) != 0) {
        entity_free(last);
        if (entity_load(database, &ROOM_KIND, row_text(game, "room"), last))
            fill_nicknames(database, last->state, "en");
    }
    if (last->seq)
        view_pdn(text, room_code_of(last), last->state, (int)row_number(game, "game"));
}

json_t *games_with_moves(Database *database, Request *request, const PlayerId *id) {
    PageCursor before;
    if (!read_cursor(request, &before))
        return NULL;
    char next[32];
    Entity room = {0};
    json_t *games = json_array();
    Rows rows = limit_replay(database,
                             read_page(database, id, before, EXPORTED_GAMES_PER_PAGE, next), next);
    for (int i = 0; i < rows.count; i++) {
        Text pdn = {0};
        append_pdn(database, rows.at[i], &room, &pdn);
        json_t *game = read_result_json(rows.at[i], card_in(database, rows.at[i]));
        json_object_set_new(game, "pdn", json_string(text_string(&pdn)));
        json_array_append_new(games, game);
        text_free(&pdn);
    }
    entity_free(&room);
    return json_pack("{s:o,s:o}", "games", games, "next", text_or_null(next));
}

static void get_pdn(Database *database, Request *request) {
    PlayerId id;
    PageCursor before;
    if (!find_player(database, request, request->params[0], &id) || !read_cursor(request, &before))
        return;
    char next[32];
    char header[160];
    Text text = {0};
    Entity room = {0};
    Rows rows =
        limit_replay(database, read_page(database, &id, before, PDN_GAMES_PER_PAGE, next), next);
    for (int i = 0; i < rows.count; i++)
        append_pdn(database, rows.at[i], &room, &text);
    entity_free(&room);
    (void)snprintf(header, sizeof header, "</api/v1/players/%s/pdn?before=%s>; rel=\"next\"",
                   id.text, next);
    if (*next)
        reply_header(request, "Link", header);
    (void)snprintf(header, sizeof header, "attachment; filename=\"makhos-%s.pdn\"", id.text);
    reply_header(request, "Content-Disposition", header);
    reply_text(request, 200, "text/plain; charset=utf-8", &text);
}

static void get_ratings(Database *database, Request *request) {
    PlayerId id;
    if (!find_player(database, request, request->params[0], &id))
        return;
    json_t *history = json_object();
    for (Rules rules = 0; rules < RULES_COUNT; rules++) {
        json_t *days = json_array();
        Rows rows =
            SELECT(database,
                   "SELECT rated_at, rating FROM rating_days WHERE player = $1 AND rules = $2"
                   " ORDER BY day",
                   TEXT(id.text), NUMBER(rules));
        for (int i = 0; i < rows.count; i++)
            json_array_append_new(
                days, json_pack("{s:I,s:I}", "at", (json_int_t)row_number(rows.at[i], "rated_at"),
                                "rating", (json_int_t)row_number(rows.at[i], "rating")));
        json_object_set_new(history, rule_set(rules)->name, days);
    }
    reply_json(request, 200, history);
}

static void get_leaderboard(Database *database, Request *request) {
    QueryValue name = request_get_query(request, "rules");
    Rules rules = RULES_AMERICAN;
    if (name.given && !rules_from_name(name.text, &rules)) {
        reply_error(request, 400, "bad-request", "\"rules\" must be american or thai");
        return;
    }
    // A rating that was settled at its last game may have become provisional, so this reads extra
    // rows.
    int64_t now = database->now.at;
    Rows rows = SELECT(database,
                       "SELECT " CARD_COLUMNS " FROM ratings r JOIN players p ON p.id = r.player"
                       " WHERE r.rules = $1 AND r.settled = 1 AND r.rated_at > $2"
                       " AND p.bot = 0 AND p.banned = 0 AND NOT " IS_RESTRICTED(
                           "p.id") " ORDER BY r.rating DESC LIMIT $3",
                       NUMBER(rules), NUMBER(now - (int64_t)ACTIVE_DAYS * RATING_DAY_MS),
                       NUMBER(4LL * LEADERBOARD_SIZE));
    json_t *players = json_array();
    for (int i = 0; i < rows.count && json_array_size(players) < LEADERBOARD_SIZE; i++)
        if (!rating_is_provisional(read_standing(rows.at[i], now).rating))
            json_array_append_new(players, card_in(database, rows.at[i]));
    reply_json(request, 200, json_pack("{s:o}", "players", players));
}

static const RateLimit DOWNLOADS = {300, 500, "too-many-requests",
                                    "too many downloads from this address"};

const Feature HISTORY = {
    .routes = ROUTES({"GET /api/v1/players/*", &OPTIONAL_PLAYER, {READ(get_player)}},
                     {"GET /api/v1/players/*/games", &ANYONE, {READ(get_games)}},
                     {"GET /api/v1/players/*/pdn",
                      &ANYONE,
                      {READ(get_pdn)},
                      .cost = 20,
                      .rate_limit = &DOWNLOADS},
                     {"GET /api/v1/players/*/ratings", &ANYONE, {READ(get_ratings)}},
                     {"GET /api/v1/leaderboard", &ANYONE, {READ(get_leaderboard)}}),
};
