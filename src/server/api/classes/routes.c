// The routes of classes.
#include "server/api/classes/attempts.h"
#include "server/api/classes/grid.h"

enum { MAX_ROSTER_BYTES = 256 << 10, MAX_ATTEMPT_BYTES = 32 << 10 };

static const RateLimit CREATIONS = {60, 60000, "too-many-classes",
                                    "this address has created too many classes; wait a minute"};

// A player who is deleted leaves every class.
static void erase_memberships(Database *database, const Entity *player) {
    Rows pupils =
        SELECT(database, "UPDATE pupils SET signed_in = 1 WHERE player = $1 RETURNING id, class",
               TEXT(player->id));
    for (int i = 0; i < pupils.count; i++) {
        erase_pupil(database, row_text(pupils.at[i], "id"));
        revoke_class_streams(database, row_text(pupils.at[i], "class"));
        announce_class_change(database, row_text(pupils.at[i], "class"));
    }
    Rows taught = SELECT(database, "DELETE FROM class_teachers WHERE player = $1 RETURNING class",
                         TEXT(player->id));
    for (int i = 0; i < taught.count; i++)
        revoke_class_streams(database, row_text(taught.at[i], "class"));
}

static const Kind PLAYER_FOLLOWER = {.erase = erase_memberships};

// A class id has 75 bits. Each handler calls authorize_class, in the transaction that it works in.
#define CLASS_ROUTE(pattern, ...)                                                                  \
    { pattern, &OPTIONAL_PLAYER, __VA_ARGS__, .unguessable = true }

const Feature CLASSES = {
    .records = {KINDS(&CLASS_KIND), .tables = CLASS_TABLES, .follows = &PLAYER_KIND,
                .follower = &PLAYER_FOLLOWER},
    .errors = CLASS_ERRORS,
    .routes =
        ROUTES({"GET /api/v1/me/classes", &ANY_PLAYER, {READ(list_my_classes)}},
               {"POST /api/v1/me/classes", &ANY_PLAYER, {WRITE(join_class)}},
               {"POST /api/v1/classes",
                &OPTIONAL_PLAYER,
                {WORKER(parse_new_class), WRITE(create_class)},
                .cost = 10,
                .max_body = MAX_ROSTER_BYTES,
                .rate_limit = &CREATIONS,
                DATA(NewClass, free_new_class)},
               CLASS_ROUTE("GET /api/v1/classes/*", {READ(get_class)}),
               CLASS_ROUTE("DELETE /api/v1/classes/*", {WRITE(delete_class)}),
               CLASS_ROUTE("POST /api/v1/classes/*/actions",
                           {READ(authorize_action), WORKER(parse_action), WRITE(perform_action)},
                           .max_body = MAX_ROSTER_BYTES, DATA(ActionRequest, free_action_request)),
               {"POST /api/v1/classes/*/attempts",
                &TOKEN_HOLDER,
                {READ(load_attempted_item), WORKER(check_attempt), WRITE(record_attempt)},
                .max_body = MAX_ATTEMPT_BYTES,
                DATA(AttemptRequest, free_attempt_request),
                .unguessable = true},
               CLASS_ROUTE("GET /api/v1/classes/*/report", {READ(load_grid), WORKER(render_grid)},
                           DATA(Grid, free_grid)),
               CLASS_ROUTE("GET /api/v1/classes/*/cards", {READ(get_cards)}),
               CLASS_ROUTE("GET /api/v1/classes/*/season", {READ(get_season)}),
               CLASS_ROUTE("GET /api/v1/classes/*/pupils/*", {READ(get_pupil)}),
               CLASS_ROUTE("GET /api/v1/classes/*/assignments/*", {READ(get_assignment_results)}),
               CLASS_ROUTE("GET /api/v1/classes/*/activity", {READ(get_activity)}),
               CLASS_ROUTE("GET /api/v1/classes/*/events",
                           {READ(authorize_stream), ENTITY(open_class_stream)})),
};
