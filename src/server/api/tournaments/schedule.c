// A series needs no record of its own: each event, as it starts, makes the next in the same
// transaction. So there is always exactly one to come, and forgetting that one ends the series.
//
// The start is by the calendar, which an entity's deadline is not, so servers poll for it.
#include "server/api/tournaments/schedule.h"

#include "platform/os/clock.h"
#include "server/api/players/players.h"
#include "server/http/request.h"

#include <sodium.h>

enum { POLL_INTERVAL_MS = 1000 };

bool schedule_event(Database *database, json_t *body, TournamentId *id, DomainError *error) {
    uint8_t random[TOKEN_RANDOM_BYTES];
    randombytes_buf(random, sizeof random);
    Token unused = token_from_bytes(random);
    TournamentCommand command = {body, unused.text, .from_server = true, .creates = true};
    randombytes_buf(command.secret, sizeof command.secret);
    *id = derive_tournament_id(database->secret, unused.text, body);
    return entity_execute(database, &TOURNAMENT_KIND, id->text, &command, error);
}

// A finished event keeps its standings.
static void expel_from_open_events(Database *database, const Entity *player) {
    Rows rows = SELECT(database,
                       "SELECT l.id FROM listed_tournaments l JOIN entries e ON e.tournament = "
                       "l.id AND e.player = $1"
                       " WHERE l.starts > 0 AND l.status <> 'finished'",
                       TEXT(player->id));
    for (int i = 0; i < rows.count; i++) {
        Entity event;
        if (entity_load(database, &TOURNAMENT_KIND, row_text(rows.at[i], "id"), &event))
            expel_player(database, event.id, event.state, player->id);
        entity_free(&event);
    }
}

static void expel_if_banned(Database *database, const Entity *player, const char *event) {
    (void)event;
    if (((const Profile *)player->state)->banned)
        expel_from_open_events(database, player);
}

static void start_event(Database *database, const char *id) {
    Entity event;
    DomainError error;
    json_t *next = entity_load(database, &TOURNAMENT_KIND, id, &event)
                       ? tournament_build_successor(event.state, database->now.at)
                       : NULL;
    entity_free(&event);
    // One that cannot be read must not be tried again each second.
    if (!entity_execute(database, &TOURNAMENT_KIND, id,
                        &(TournamentCommand){.notice = NOTICE_START}, &error))
        EXEC(database, "DELETE FROM listed_tournaments WHERE id = $1", TEXT(id));
    if (next)
        schedule_event(database, next, &(TournamentId){0}, &error);
    json_decref(next);
}

// The poll starts as a read job, since usually nothing is due.
static struct {
    Job queued;
    Server *server;
    bool is_running;
    bool found;
    int64_t sent_ms;
} poll;

static bool find_due(Database *database, Job *queued) {
    Rows due = SELECT(database,
                      "SELECT id FROM listed_tournaments WHERE status = 'waiting' AND starts > 0 "
                      "AND starts <= $1 LIMIT 1",
                      NUMBER(database->now.at));
    poll.found = due.count;
    if (due.count && queued->kind == JOB_TYPE_WRITE)
        start_event(database, row_text(due.at[0], "id"));
    return true;
}

static void on_polled(Job *queued, bool ok) {
    poll.is_running = ok && poll.found;
    queued->kind = JOB_TYPE_WRITE;
    if (poll.is_running)
        job_submit(poll.server, queued);
}

static void poll_schedule(Server *server) {
    if (poll.is_running || clock_steady_ms() - poll.sent_ms < POLL_INTERVAL_MS)
        return;
    poll.queued = (Job){JOB_TYPE_READ, find_due, on_polled};
    poll.server = server;
    poll.is_running = true;
    poll.sent_ms = clock_steady_ms();
    job_submit(server, &poll.queued);
}

static const Kind OPEN_EVENT_PLAYERS = {.react = expel_if_banned, .erase = expel_from_open_events};

const Feature OPEN_EVENTS = {
    .records = {.follows = &PLAYER_KIND, .follower = &OPEN_EVENT_PLAYERS},
    .tick = poll_schedule,
};
