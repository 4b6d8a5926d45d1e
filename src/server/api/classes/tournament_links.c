// The tournaments of a class. Each is an ordinary tournament whose entrants are mapped to pupils,
// so that its games count in the season table.
#include "domain/tournament/standings.h"
#include "server/api/classes/classes.h"
#include "server/api/tournaments/tournaments.h"

#include <sodium.h>
#include <stdlib.h>

static void copy_standings(Database *database, const Entity *entity, const char *event) {
    (void)event;
    const Tournament *tournament = entity->state;
    if (!CHANGED(database, "UPDATE class_tournaments SET title = $2 WHERE tournament = $1",
                 TEXT(entity->id), TEXT(tournament->settings.title)))
        return;
    StandingRow *standings = compute_standings(tournament);
    if (!standings) {
        database_fail(database, "out of memory");
        return;
    }
    for (int i = 0; i < tournament->entrant_count; i++)
        EXEC(database,
             "UPDATE class_entrants SET wins = $3, draws = $4, losses = $5"
             " WHERE tournament = $1 AND entrant = $2 AND (wins <> $3 OR draws <> $4 OR losses <> "
             "$5)",
             TEXT(entity->id), NUMBER(standings[i].entrant),
             NUMBER(standings[i].wins + standings[i].bye_wins),
             NUMBER(standings[i].draws + standings[i].bye_draws), NUMBER(standings[i].losses));
    free(standings);
}

static void unlink_tournament(Database *database, const Entity *entity) {
    EXEC(database, "DELETE FROM class_entrants WHERE tournament = $1", TEXT(entity->id));
    EXEC(database, "DELETE FROM class_tournaments WHERE tournament = $1", TEXT(entity->id));
}

static const Kind TOURNAMENT_FOLLOWER = {.react = copy_standings, .erase = unlink_tournament};

const Feature CLASS_TOURNAMENTS = {
    .records = {.follows = &TOURNAMENT_KIND, .follower = &TOURNAMENT_FOLLOWER}};

static bool store_link(const ActionContext *context, const Entity *entity) {
    Database *database = context->database;
    const ClassAction *action = context->action;
    unlink_tournament(database, entity);
    EXEC(database,
         "INSERT INTO class_tournaments (class, tournament, title, token, created)"
         " VALUES ($1, $2, '', $3, $4)",
         TEXT(context->class_id), TEXT(entity->id), TEXT(action->token), NUMBER(database->now.at));
    for (size_t i = 0; i < json_array_size(action->pupil_ids); i++)
        EXEC(database,
             "INSERT INTO class_entrants (class, tournament, entrant, pupil, wins, draws, losses)"
             " VALUES ($1, $2, $3, $4, 0, 0, 0)",
             TEXT(context->class_id), TEXT(entity->id), NUMBER((int64_t)i),
             TEXT(json_string_value(json_array_get(action->pupil_ids, i))));
    copy_standings(database, entity, NULL);
    return NUMBER_OF(database, "SELECT count(*) FROM class_tournaments WHERE class = $1",
                     TEXT(context->class_id)) <= CLASS_MAX_TOURNAMENTS ||
           REJECT(context->error, "class-full", WITH_NUMBER("max", CLASS_MAX_TOURNAMENTS),
                  WITH_TEXT("what", "tournaments"));
}

// The pupil at index i of "pupils" is the tournament's entrant i.
bool link_tournament(const ActionContext *context) {
    if (!require_pupils(context))
        return false;
    Entity entity;
    TokenHash hash = token_hash(context->action->token);
    bool is_organiser =
        entity_load(context->database, &TOURNAMENT_KIND, context->action->tournament, &entity) &&
        sodium_memcmp(&hash, &((const Tournament *)entity.state)->organiser, sizeof hash) == 0;
    bool linked =
        is_organiser ? store_link(context, &entity) : REJECT(context->error, "no-tournament.class");
    entity_free(&entity);
    return linked;
}

bool remove_tournament(const ActionContext *context) {
    const char *id = context->action->tournament;
    if (NUMBER_OF(context->database,
                  "SELECT count(*) FROM class_tournaments WHERE class = $1 AND tournament = $2",
                  TEXT(context->class_id), TEXT(id)))
        entity_delete(context->database, &TOURNAMENT_KIND, id);
    return true;
}

void erase_entrant_names(Database *database, const char *pupil_id) {
    Rows rows = SELECT(database,
                       "DELETE FROM class_entrants WHERE pupil = $1 RETURNING tournament, entrant",
                       TEXT(pupil_id));
    for (int i = 0; i < rows.count; i++) {
        EntrantId id = format_entrant_id((int)row_number(rows.at[i], "entrant"));
        execute_server_action(
            database, row_text(rows.at[i], "tournament"),
            json_pack("{ss ss ss}", "type", "rename", "player", id.text, "name", id.text));
    }
}

// A tournament holds the pupils' names, so it is deleted with its class.
void delete_class_tournaments(Database *database, const char *class_id) {
    Rows rows = SELECT(database, "SELECT tournament FROM class_tournaments WHERE class = $1",
                       TEXT(class_id));
    for (int i = 0; i < rows.count; i++)
        entity_delete(database, &TOURNAMENT_KIND, row_text(rows.at[i], "tournament"));
}
