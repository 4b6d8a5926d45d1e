// Sends one push message a game to a player who has disconnected from a live game. A locked phone
// runs no page, so nothing else can warn its owner before they forfeit.
#include "server/api/players/periodic.h"
#include "server/api/players/players.h"
#include "server/api/players/push_queue.h"

enum { POLL_INTERVAL_MS = 2000, MAX_WARNINGS_PER_PASS = 50 };

// The start time of the last game in which each player was warned.
static const Table WARNINGS = {"absence_warnings", .since = 3, OF_PLAYER,
                               .columns = "player text, game_started int", .key = "player"};

static Rows select_absent_players(Database *database) {
    // clang-format off
    return SELECT(database,
                  "SELECT player, room, since FROM playing g WHERE slow = 0"
                  " AND EXISTS (SELECT 1 FROM pushes WHERE pushes.player = g.player)"
                  " AND NOT " IS_ONLINE("g.player") " AND NOT " WAS_JUST_CONNECTED("g.player", "$1")
                  " AND NOT EXISTS (SELECT 1 FROM absence_warnings w"
                  " WHERE w.player = g.player AND w.game_started >= g.since) LIMIT $2",
                  NUMBER(database->now.clock), NUMBER(MAX_WARNINGS_PER_PASS));
    // clang-format on
}

static bool has_absent_players(Database *database) {
    return select_absent_players(database).count > 0;
}

static void warn_absent_players(Database *database) {
    Rows rows = select_absent_players(database);
    for (int i = 0; i < rows.count; i++) {
        Row row = rows.at[i];
        EXEC(database,
             "INSERT INTO absence_warnings (player, game_started) VALUES ($1, $2)"
             " ON CONFLICT (player) DO UPDATE SET game_started = $2",
             row_value(row, "player"), row_value(row, "since"));
        push_enqueue_absence_warning(database, row_text(row, "player"), row_text(row, "room"));
    }
}

static void tick(Server *server) {
    static PeriodicTask task = {.interval_ms = POLL_INTERVAL_MS,
                                .has_work = has_absent_players,
                                .write = warn_absent_players};
    periodic_task_tick(server, &task);
}

const Feature ABSENCE_WARNINGS = {.records = {TABLES(&WARNINGS)}, .tick = tick};
