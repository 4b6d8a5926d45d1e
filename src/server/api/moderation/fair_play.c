// Compares rated games with the engine in the background, and reports a player whose moves match
// it far beyond their rating. The host decides what follows; nothing here punishes anyone.
#include "domain/room/view.h"
#include "platform/assets/assets.h"
#include "server/api/moderation/moderation.h"
#include "server/api/players/periodic.h"
#include "server/api/players/players.h"
#include "server/api/rooms/rooms.h"
#include "teaching/fair_play/engine_match.h"

#include <string.h>

// A game takes about a quarter of a second, so this uses at most about 5% of one core.
enum { CHECK_INTERVAL_MS = 5000, MAX_QUEUED_MS = DAY_SECONDS * 1000 };

static const Table QUEUE = {"fair_play_queue",
                            .since = 3,
                            .columns = "room text, game int, queued int",
                            .key = "room, game",
                            .indexes = LIST("queued"),
                            .owner = &ROOM_KIND,
                            .owner_column = "room"};

// Each player's running total: see engine_match_accumulate.
static const Table TOTALS = {"engine_matches", .since = 3, OF_PLAYER,
                             .columns = "player text, rules int, decisions int, matches int",
                             .key = "player, rules"};

static void enqueue_game(Database *database, const Entity *entity, const char *event) {
    (void)event;
    GameEnd end;
    if (room_game_end(entity->state, &end) && end.rated && end.plies >= ENGINE_MATCH_MIN_PLIES)
        EXEC(database,
             "INSERT INTO fair_play_queue (room, game, queued) VALUES ($1, $2, $3)"
             " ON CONFLICT DO NOTHING",
             TEXT(entity->id), NUMBER(end.game), NUMBER(database->now.at));
}

// The game that this server is checking. A crash loses only this one check.
static struct {
    RoomCode room;
    int number;
    PlayerId players[2]; // by side
    Game game;           // with no positions if there is nothing to check
    EngineMatch matches[2];
} current;

static bool has_queued_game(Database *database) {
    return NUMBER_OF(database, "SELECT 1 FROM fair_play_queue LIMIT 1");
}

static void dequeue_game(Database *database) {
    game_free(&current.game);
    memset(&current, 0, sizeof current);
    EXEC(database, "DELETE FROM fair_play_queue WHERE queued < $1",
         NUMBER(database->now.at - MAX_QUEUED_MS));
    Row row =
        SELECT_ONE(database, "SELECT room, game FROM fair_play_queue ORDER BY queued LIMIT 1");
    if (!row.found)
        return;
    EXEC(database, "DELETE FROM fair_play_queue WHERE room = $1 AND game = $2",
         row_value(row, "room"), row_value(row, "game"));
    current.number = (int)row_number(row, "game");
    Entity entity;
    if (entity_load(database, &ROOM_KIND, row_text(row, "room"), &entity) &&
        room_replay_game(entity.state, current.number, &current.game)) {
        const Room *room = entity.state;
        current.room = room_code_of(&entity);
        for (Side side = BLACK; side <= RED; side++)
            current.players[side] = room->seats[seat_in_game(side, current.number)].occupant.player;
    }
    entity_free(&entity);
}

static void analyze_game(void) {
    Engine *engine = current.game.positions ? engine_create(ENGINE_MATCH_HASH_BYTES) : NULL;
    if (!engine)
        return;
    engine_match_count(engine, embedded_engine_data((Rules)current.game.positions->rules),
                       &current.game, current.matches);
    engine_destroy(engine);
}

static void judge_side(Database *database, Side side) {
    const char *player = current.players[side].text;
    Rules rules = (Rules)current.game.positions->rules;
    Row row = SELECT_ONE(database,
                         "SELECT decisions, matches FROM players p LEFT JOIN engine_matches m"
                         " ON m.player = p.id AND m.rules = $2 WHERE p.id = $1 AND p.bot = 0",
                         TEXT(player), NUMBER(rules));
    if (!row.found)
        return;
    EngineMatch total = {(int)row_number(row, "decisions"), (int)row_number(row, "matches")};
    engine_match_accumulate(&total, current.matches[side]);
    // The upper end of the rating, so that a strong newcomer is not judged as a beginner.
    Rating rating = get_standing(database, player, rules, database->now.at).rating;
    if (engine_match_is_suspicious(total, rating.rating + rating.deviation)) {
        char path[32];
        char detail[96];
        (void)snprintf(path, sizeof path, "/p/%s", player);
        (void)snprintf(detail, sizeof detail, "%d/%d, %.0f, /r/%s?game=%d", total.match_count,
                       total.decision_count, rating.rating, current.room.text, current.number);
        report_add(database, path, "engine-match", player, detail);
        total = (EngineMatch){0};
    }
    EXEC(database,
         "INSERT INTO engine_matches (player, rules, decisions, matches) VALUES ($1, $2, $3, $4)"
         " ON CONFLICT (player, rules) DO UPDATE SET decisions = $3, matches = $4",
         TEXT(player), NUMBER(rules), NUMBER(total.decision_count), NUMBER(total.match_count));
}

static void judge_game(Database *database) {
    for (Side side = BLACK; current.game.positions && side <= RED; side++)
        judge_side(database, side);
}

static void tick(Server *server) {
    static PeriodicTask task = {.interval_ms = CHECK_INTERVAL_MS,
                                .has_work = has_queued_game,
                                .write = dequeue_game,
                                .compute = analyze_game,
                                .store_result = judge_game};
    periodic_task_tick(server, &task);
}

const Feature FAIR_PLAY = {
    .records = {TABLES(&QUEUE, &TOTALS), .follows = &ROOM_KIND,
                .follower = &(const Kind){.react = enqueue_game}},
    .tick = tick,
};
