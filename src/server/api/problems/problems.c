// Shared problems, and the attempts at them. The server stores no solution, and only the author's
// token reads the attempts, so no public reply can reveal the answer.
#include "domain/room/body.h"
#include "game/notation/notation.h"
#include "platform/assets/assets.h"
#include "server/api/players/players.h"
#include "server/http/router.h"
#include "teaching/problem/problem.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>

enum {
    MAX_TITLE = 80,
    MAX_ATTEMPT_ROWS = 5000, // for one problem; later attempts are judged but not counted
    RETENTION_DAYS = 2 * 365,
    JUDGE_HASH_BYTES = 1 << 20,
};

static const RateLimit CREATIONS = {100, 60000, "too-many-requests",
                                    "this address has shared too many problems"};

static bool apply_to_problem(void *state, const char *event) {
    *(bool *)state = true;
    return *event == '{';
}

static Decision decide_problem(const void *state, const void *command, const CommandContext *now,
                               CommandResult *result) {
    (void)now;
    if (!command || *(const bool *)state)
        return DECISION_DONE;
    text_append(&result->event, "{\"type\":\"publish\"}");
    return DECISION_APPEND;
}

static const Kind PROBLEM_KIND = {.name = "problem",
                                  .prefix = "q:",
                                  .size = sizeof(bool),
                                  .apply = apply_to_problem,
                                  .decide = decide_problem,
                                  .retention_days = RETENTION_DAYS};

// `token` is the hash of the author's.
static const Table PROBLEMS_TABLE = {"problems",
                                     .since = 3,
                                     .columns =
                                         "id text, token text, title text, rules text, fen text",
                                     .key = "id",
                                     .owner = &PROBLEM_KIND,
                                     .owner_column = "id"};

// One row for each solver and first move. `solver` is a hash of the id that the page chose.
static const Table ATTEMPTS = {"problem_attempts",
                               .since = 3,
                               .columns = "problem text, solver text, move text, solved int",
                               .key = "problem, solver, move",
                               .owner = &PROBLEM_KIND,
                               .owner_column = "problem"};

static bool reply_missing(Request *request) {
    return reply_error(request, 404, "no-problem", "there is no problem with that id");
}

static bool read_start(Request *request, Position *start) {
    const char *fen = "";
    Rules rules = RULES_AMERICAN;
    NotationError error;
    if (!body_rules(request->json, &rules, &request->error) ||
        !body_text(request->json, "fen", &fen, &request->error))
        return false;
    if (!fen_read(rules, fen, start, &error))
        return REJECT_BECAUSE(&request->error, "bad-position", &error.message);
    return history_outcome(history_of(start)).result == RESULT_NONE ||
           reply_error(request, 422, "bad-position", "the game is already over in that position");
}

// The id derives from the token and the content, so a retry finds the same problem.
static void create_problem(Database *database, Request *request) {
    uint8_t random[TOKEN_RANDOM_BYTES];
    randombytes_buf(random, sizeof random);
    Token token;
    Position start;
    const char *typed_title = "";
    char title[8 * MAX_TITLE + 1];
    if (!request_get_json(request) ||
        !body_has_only(request->json, FIELDS("rules", "fen", "title", "token"), &request->error) ||
        !body_token(request->json, token_from_bytes(random).text, &token, &request->error) ||
        !body_text(request->json, "title", &typed_title, &request->error) ||
        !read_start(request, &start))
        return;
    if (line_read(typed_title, MAX_TITLE, title)) {
        reply_error(request, 422, "bad-title", "a title is one line of at most %d characters",
                    MAX_TITLE);
        return;
    }
    const char *rules = position_rule_set(&start)->name;
    FenText fen = fen_write(&start);
    char identity[sizeof token + sizeof fen + sizeof title + 16];
    int length =
        snprintf(identity, sizeof identity, "%s %s %s %s", token.text, rules, fen.text, title);
    char id[17];
    (void)snprintf(id, sizeof id, "%016" PRIx64,
                   database_keyed_hash(database, identity, (size_t)length));
    if (!entity_execute(database, &PROBLEM_KIND, id, "publish", &request->error))
        return;
    EXEC(database,
         "INSERT INTO problems (id, token, title, rules, fen) VALUES ($1, $2, $3, $4, $5)"
         " ON CONFLICT DO NOTHING",
         TEXT(id), TEXT(hash_text(token.text).text), TEXT(title), TEXT(rules), TEXT(fen.text));
    reply_json(request, 201, json_pack("{s:s,s:s}", "id", id, "token", token.text));
}

static Row find_problem(Database *database, Request *request) {
    Row row = SELECT_ONE(database, "SELECT token, title, rules, fen FROM problems WHERE id = $1",
                         TEXT(request->params[0]));
    if (!row.found)
        reply_missing(request);
    return row;
}

static bool authenticate_author(Database *database, Request *request) {
    Row row = find_problem(database, request);
    return row.found && ((request->bearer &&
                          strcmp(row_text(row, "token"), hash_text(request->bearer).text) == 0) ||
                         reply_error(request, 401, "bad-token",
                                     "only the token that shared a problem may do this"));
}

static const RouteRole AUTHOR = {authenticate_author};

static void get_problem(Database *database, Request *request) {
    Row row = find_problem(database, request);
    if (row.found)
        reply_json(request, 200,
                   json_pack("{s:s,s:s,s:s,s:s}", "id", request->params[0], "title",
                             row_text(row, "title"), "rules", row_text(row, "rules"), "fen",
                             row_text(row, "fen")));
}

static void delete_problem(Database *database, Request *request) {
    if (entity_delete(database, &PROBLEM_KIND, request->params[0]))
        reply_json(request, 200, json_object());
}

typedef struct {
    Game game;
    bool is_solved;
    HashText solver;
} Attempt;

static void free_attempt(void *attempt) {
    game_free(&((Attempt *)attempt)->game);
}

static void load_attempt(Database *database, Request *request) {
    Row row = find_problem(database, request);
    Rules rules = RULES_AMERICAN;
    Position start;
    if (row.found && !(rules_from_name(row_text(row, "rules"), &rules) &&
                       fen_read(rules, row_text(row, "fen"), &start, &(NotationError){0}) &&
                       game_init(&((Attempt *)request->data)->game, &start)))
        REJECT(&request->error, "damaged");
}

static bool play_attempt(Request *request, Game *game) {
    const json_t *moves = body_field(request->json, "moves");
    size_t count = json_array_size(moves);
    if (count == 0 || count > PROBLEM_MAX_PLIES + 1)
        return reply_error(request, 400, "bad-request", "\"moves\" must hold 1 to %d moves",
                           PROBLEM_MAX_PLIES + 1);
    for (size_t i = 0; i < count; i++) {
        const char *move = json_string_value(json_array_get(moves, i));
        NotationError error;
        if (!move)
            return reply_error(request, 400, "bad-request", "move %zu is not a string", i + 1);
        if (!game_play_text(game, move, &error))
            return REJECT_BECAUSE(&request->error, "illegal-move", &error.message);
        if ((size_t)game->plies != i + 1)
            return reply_error(request, 400, "bad-request", "move %zu is not one move", i + 1);
    }
    return true;
}

static void judge_attempt(Request *request) {
    Attempt *attempt = request->data;
    const char *solver = NULL;
    if (!request_get_json(request) ||
        !body_has_only(request->json, FIELDS("solver", "moves"), &request->error) ||
        !body_text(request->json, "solver", &solver, &request->error) ||
        !play_attempt(request, &attempt->game))
        return;
    if (!solver) {
        reply_error(request, 400, "bad-request", "an attempt needs a \"solver\"");
        return;
    }
    attempt->solver = hash_text(solver);
    ProblemSearch search = {engine_create(JUDGE_HASH_BYTES),
                            *embedded_engine_data((Rules)attempt->game.positions[0].rules)};
    if (search.engine)
        attempt->is_solved = problem_judge(&search, &attempt->game) == ATTEMPT_SOLVED;
    else
        REJECT(&request->error, "no-memory");
    engine_destroy(search.engine);
}

static void store_attempt(Database *database, Request *request) {
    const Attempt *attempt = request->data;
    const char *id = request->params[0];
    MoveText first = move_write((Rules)attempt->game.positions[0].rules, attempt->game.moves[0]);
    if (find_problem(database, request).found &&
        NUMBER_OF(database, "SELECT count(*) FROM problem_attempts WHERE problem = $1", TEXT(id)) <
            MAX_ATTEMPT_ROWS)
        EXEC(database,
             "INSERT INTO problem_attempts (problem, solver, move, solved) VALUES ($1, $2, $3, $4)"
             " ON CONFLICT (problem, solver, move) DO UPDATE SET solved = $4 WHERE "
             "problem_attempts.solved = 0",
             TEXT(id), TEXT(attempt->solver.text), TEXT(first.text), NUMBER(attempt->is_solved));
    reply_json(request, 200, json_pack("{s:b}", "solved", attempt->is_solved));
}

static void get_results(Database *database, Request *request) {
    const char *id = request->params[0];
    Row totals = SELECT_ONE(database,
                            "SELECT count(DISTINCT solver) AS tried,"
                            " count(DISTINCT CASE WHEN solved = 1 THEN solver END) AS solved"
                            " FROM problem_attempts WHERE problem = $1",
                            TEXT(id));
    Rows rows =
        SELECT(database,
               "SELECT move, count(*) AS tried, count(CASE WHEN solved = 1 THEN 1 END) AS solved"
               " FROM problem_attempts WHERE problem = $1 GROUP BY move ORDER BY 2 DESC, move",
               TEXT(id));
    json_t *moves = json_array();
    for (int i = 0; i < rows.count; i++)
        json_array_append_new(moves,
                              json_pack("{s:s,s:I,s:I}", "move", row_text(rows.at[i], "move"),
                                        "tried", (json_int_t)row_number(rows.at[i], "tried"),
                                        "solved", (json_int_t)row_number(rows.at[i], "solved")));
    reply_json(request, 200,
               json_pack("{s:I,s:I,s:o}", "tried", (json_int_t)row_number(totals, "tried"),
                         "solved", (json_int_t)row_number(totals, "solved"), "firstMoves", moves));
}

const Feature PROBLEMS = {
    .records = {KINDS(&PROBLEM_KIND), TABLES(&PROBLEMS_TABLE, &ATTEMPTS)},
    .routes = ROUTES(
        {"POST /api/v1/problems", &ANYONE, {WRITE(create_problem)}, .rate_limit = &CREATIONS},
        {"GET /api/v1/problems/*", &ANYONE, {READ(get_problem)}, .unguessable = true},
        {"DELETE /api/v1/problems/*", &AUTHOR, {WRITE(delete_problem)}},
        {"GET /api/v1/problems/*/results",
         &AUTHOR,
         {READ(get_results)},
         .cost = 3,
         .unguessable = true},
        {"POST /api/v1/problems/*/attempts",
         &ANYONE,
         {READ(load_attempt), WORKER(judge_attempt), WRITE(store_attempt)},
         DATA(Attempt, free_attempt),
         .cost = 20,
         .unguessable = true}),
};
