// Quick match: stores seeks, and pairs each pool of seeks with the same options.
#include "domain/matchmaking/pairing.h"
#include "server/api/players/circles.h"
#include "server/api/players/matches.h"
#include "server/api/players/periodic.h"

#include <string.h>

enum { MAX_SEEKERS_PER_PASS = 500, PAIRING_INTERVAL_MS = 1000 };

// Bots seek only one another, so that a person's quick match is always a person.
static const Table SEEKS = {
    "seeks",
    .since = 2,
    OF_PLAYER,
    .columns = "player text, terms text, rules int, slow int, bot int, since int, expires int",
    .key = "player",
    .indexes = LIST("terms, bot, since")};

static const RateLimit NEW_SEEKS = {600, 100, "too-many-seeks", "too many seeks from this address"};

typedef struct {
    Database *database;
    Rows rows;
} Pool;

// Most pairs are decided from the pool's rows, without a query.
static bool may_meet(void *context, int first_index, int second_index) {
    const Pool *pool = context;
    Row first = pool->rows.at[first_index];
    Row second = pool->rows.at[second_index];
    bool is_restricted = row_number(first, "closed") || row_number(second, "closed");
    if (is_restricted && !(row_text(first, "circle") && row_text(second, "circle")))
        return false;
    bool needs_query =
        row_number(first, "blocks_any") || row_number(second, "blocks_any") ||
        (is_restricted && strcmp(row_text(first, "circle"), row_text(second, "circle")) != 0);
    return !needs_query || !players_are_separated(pool->database, row_text(first, "player"),
                                                  row_text(second, "player"));
}

// A pool stays small however many seek, since a newcomer is paired at once if anyone is in range.
static void pair_pool(Database *database, const char *options_text, bool bots) {
    const CommandContext *now = &database->now;
    Rows rows = SELECT(
        database,
        "SELECT seeks.player, since, " STANDING_COLUMNS ","
        " (SELECT 1 FROM blocks b WHERE b.player = seeks.player LIMIT 1) AS blocks_any,"
        " (SELECT min(circle) FROM circles c WHERE c.player = seeks.player) AS circle,"
        " (SELECT max(closed) FROM circles c WHERE c.player = seeks.player) AS closed"
        " FROM seeks LEFT JOIN ratings r ON r.player = seeks.player AND r.rules = seeks.rules"
        " WHERE terms = $1 AND bot = $2 AND " SEEK_IS_ACTIVE("$3") " ORDER BY since LIMIT $4",
        TEXT(options_text), NUMBER(bots), NUMBER(now->clock), NUMBER(MAX_SEEKERS_PER_PASS));
    Seeker seekers[MAX_SEEKERS_PER_PASS];
    for (int i = 0; i < rows.count; i++)
        seekers[i] = (Seeker){read_standing(rows.at[i], now->at).rating,
                              now->at - row_number(rows.at[i], "since")};
    pair_seekers(seekers, rows.count, may_meet, &(Pool){database, rows});
    GameOptions game_options = game_options_parse(options_text);
    for (int i = 0; i < rows.count; i++) {
        if (seekers[i].partner < i)
            continue;
        const char *first = row_text(rows.at[i], "player");
        const char *second = row_text(rows.at[seekers[i].partner], "player");
        // The start of a live game deletes its players' seeks by itself.
        if (is_correspondence(game_options))
            EXEC(database, "DELETE FROM seeks WHERE player IN ($1, $2)", TEXT(first), TEXT(second));
        start_game(database, game_options, first, second, CHOICE_RANDOM);
    }
}

typedef struct {
    Request *request;
    GameOptions game_options;
    GameOptionsText options_text; // empty unless the seek is stored
    Participant seeker;
    MeQuery reply;
} SeekRequest;

static void read_seeker(void *context, Row row) {
    SeekRequest *seek = context;
    read_caller(row, &seek->request->caller);
    seek->seeker = read_participant(row);
}

static void store_seek(Database *database, SeekRequest *seek) {
    Request *request = seek->request;
    if (!admit_caller(request) || !request_get_json(request) ||
        !body_has_only(request->json, FIELDS("rules", "clock", "rated"), &request->error) ||
        !game_options_read(request->json, &seek->game_options, &request->error))
        return;
    if (seek_decide(&seek->seeker, seek->game_options, database->now.at, &request->error) !=
        DECISION_APPEND) {
        add_retry_header(database, request, &seek->seeker);
        return;
    }
    seek->options_text = game_options_write(seek->game_options);
    EXEC(database,
         "INSERT INTO seeks (player, terms, rules, slow, bot, since, expires)"
         " VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (player) DO UPDATE"
         " SET since = CASE WHEN seeks.terms = $2 THEN seeks.since ELSE $6 END,"
         " terms = $2, rules = $3, slow = $4, expires = $7",
         TEXT(seek->seeker.id.text), TEXT(seek->options_text.text),
         NUMBER(seek->game_options.rules), NUMBER(is_correspondence(seek->game_options)),
         NUMBER(seek->seeker.bot), NUMBER(database->now.at),
         NUMBER(database->now.clock + SEEK_LIFETIME_MS));
}

static bool is_same_pool(const SeekRequest *first, const SeekRequest *second) {
    return first->seeker.bot == second->seeker.bot &&
           strcmp(first->options_text.text, second->options_text.text) == 0;
}

// A batch shares one round trip for authentication, one pass over each pool, and one round trip for
// the replies.
static void post_seeks(Database *database, Request *const *requests, int count) {
    SeekRequest seeks[MAX_BATCH_REQUESTS];
    for (int i = 0; i < count; i++) {
        seeks[i] = (SeekRequest){requests[i]};
        RUN(database, CALLER_QUERY(PARTICIPANT_COLUMNS),
            {TEXT(hash_text(requests[i]->bearer).text)}, read_seeker, &seeks[i]);
    }
    database_flush(database);
    for (int i = 0; i < count; i++)
        store_seek(database, &seeks[i]);
    for (const SeekRequest *seek = seeks; seek < seeks + count; seek++) {
        const SeekRequest *first = seeks;
        while (!is_same_pool(first, seek))
            first++;
        if (first == seek && *seek->options_text.text)
            pair_pool(database, seek->options_text.text, seek->seeker.bot);
    }
    for (int i = 0; i < count; i++) {
        if (request_has_failed(requests[i]))
            continue;
        player_touch(database, seeks[i].seeker.id.text);
        me_query_start(database, &seeks[i].reply, seeks[i].seeker.id.text);
    }
    for (int i = 0; i < count; i++)
        if (seeks[i].reply.id)
            reply_json(requests[i], 200, me_query_finish(database, &seeks[i].reply));
}

static void delete_seek(Database *database, Request *request) {
    EXEC(database, "DELETE FROM seeks WHERE player = $1", TEXT(request->caller.id.text));
    reply_changed_me(database, request);
}

static Rows select_crowded_pools(Database *database) {
    return SELECT(database, "SELECT terms, bot FROM seeks GROUP BY terms, bot HAVING count(*) > 1");
}

static bool has_pairing_work(Database *database) {
    return select_crowded_pools(database).count ||
           NUMBER_OF(database, "SELECT count(*) FROM seeks WHERE NOT " SEEK_IS_ACTIVE("$1"),
                     NUMBER(database->now.clock));
}

// As time passes, rating ranges widen and seeks expire.
static void pair_all_pools(Database *database) {
    EXEC(database, "DELETE FROM seeks WHERE NOT " SEEK_IS_ACTIVE("$1"),
         NUMBER(database->now.clock));
    Rows pools = select_crowded_pools(database);
    for (int i = 0; i < pools.count; i++)
        pair_pool(database, row_text(pools.at[i], "terms"), row_number(pools.at[i], "bot"));
}

static void tick(Server *server) {
    static PeriodicTask task = {
        .interval_ms = PAIRING_INTERVAL_MS, .has_work = has_pairing_work, .write = pair_all_pools};
    periodic_task_tick(server, &task);
}

const Feature SEEKING = {
    .records = {TABLES(&SEEKS)},
    .routes = ROUTES(
        {"POST /api/v1/seeks", &TOKEN_HOLDER, {WRITE_BATCH(post_seeks)}, .rate_limit = &NEW_SEEKS},
        {"DELETE /api/v1/seeks", &ANY_PLAYER, {WRITE(delete_seek)}}),
    .tick = tick,
};
