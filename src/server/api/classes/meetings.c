// Attendance, the day's games, and the season table that they add up to.
#include "domain/class/season.h"
#include "server/api/classes/classes.h"
#include "server/api/rooms/rooms.h"

#include <stdlib.h>
#include <string.h>

// An online game fits a lesson, and is called off if it has not begun by the lesson's end.
enum { MAX_ROOM_CODE_TRIES = 8, FIRST_MOVE_TIMEOUT_SECONDS = 30 * 60 };
static const TimeControl CLASS_CLOCK = {.seconds = 15 * 60, .increment = 10};

typedef struct {
    Rows pupils;     // id, name and player, in the roster's order
    json_t *indexes; // from a pupil's id to their index in `pupils`
    SeasonRecord records[CLASS_MAX_PUPILS];
    SeasonGame *games;
    int game_count;
} LoadedSeason;

static int get_pupil_index(const LoadedSeason *season, const char *id) {
    const json_t *index = json_object_get(season->indexes, id);
    return index ? (int)json_integer_value(index) : NO_PUPIL;
}

static Result read_result(const char *name) {
    for (int result = RESULT_BLACK; result <= RESULT_DRAW; result++)
        if (strcmp(name, result_name((Result)result)) == 0)
            return (Result)result;
    return RESULT_NONE;
}

// Free the season also after a failure.
static bool load_season(Database *database, const char *class_id, LoadedSeason *season) {
    *season = (LoadedSeason){
        SELECT(database,
               "SELECT id, name, player FROM pupils WHERE class = $1 ORDER BY ordinal LIMIT $2",
               TEXT(class_id), NUMBER(CLASS_MAX_PUPILS)),
        json_object()};
    for (int i = 0; i < season->pupils.count; i++)
        json_object_set_new(season->indexes, row_text(season->pupils.at[i], "id"), json_integer(i));
    Rows entrants =
        SELECT(database, "SELECT pupil, wins, draws, losses FROM class_entrants WHERE class = $1",
               TEXT(class_id));
    for (int i = 0; i < entrants.count; i++) {
        int index = get_pupil_index(season, row_text(entrants.at[i], "pupil"));
        if (index != NO_PUPIL) {
            season->records[index].wins += (int)row_number(entrants.at[i], "wins");
            season->records[index].draws += (int)row_number(entrants.at[i], "draws");
            season->records[index].losses += (int)row_number(entrants.at[i], "losses");
        }
    }
    Rows games = SELECT(database, "SELECT black, red, result FROM class_games WHERE class = $1",
                        TEXT(class_id));
    season->games = calloc((size_t)games.count + 1, sizeof *season->games);
    if (!season->games)
        return database_fail(database, "out of memory");
    for (int i = 0; i < games.count; i++) {
        const char *red = row_text(games.at[i], "red");
        season->games[season->game_count++] = (SeasonGame){
            get_pupil_index(season, row_text(games.at[i], "black")), get_pupil_index(season, red),
            !*red, read_result(row_text(games.at[i], "result"))};
    }
    season_tally(season->records, season->pupils.count, season->games, season->game_count);
    return true;
}

static void free_season(LoadedSeason *season) {
    json_decref(season->indexes);
    free(season->games);
}

static bool store_attendance(const ActionContext *context) {
    Database *database = context->database;
    const json_t *ids = context->action->pupil_ids;
    for (size_t i = 0; i < json_array_size(ids); i++)
        EXEC(database,
             "INSERT INTO attendance (class, date, pupil) VALUES ($1, $2, $3) ON CONFLICT DO "
             "NOTHING",
             TEXT(context->class_id), TEXT(context->action->date.text),
             TEXT(json_string_value(json_array_get(ids, i))));
    return NUMBER_OF(database, "SELECT count(DISTINCT date) FROM attendance WHERE class = $1",
                     TEXT(context->class_id)) <= CLASS_MAX_MEETINGS ||
           REJECT(context->error, "class-full", WITH_NUMBER("max", CLASS_MAX_MEETINGS),
                  WITH_TEXT("what", "dates with attendance"));
}

bool record_attendance(const ActionContext *context) {
    if (!require_pupils(context))
        return false;
    EXEC(context->database, "DELETE FROM attendance WHERE class = $1 AND date = $2",
         TEXT(context->class_id), TEXT(context->action->date.text));
    return store_attendance(context);
}

// The room knows the two players only by id, so a spectator sees nicknames.
static RoomCode open_class_room(Database *database, Rules rules, Row black, Row red) {
    SeatOccupant occupants[2] = {{.seated = true}, {.seated = true}};
    memcpy(occupants[BLACK].player.text, row_text(black, "player"), PLAYER_ID_LENGTH);
    memcpy(occupants[RED].player.text, row_text(red, "player"), PLAYER_ID_LENGTH);
    RoomSettings settings = {.start = position_start(rules),
                             .clock = CLASS_CLOCK,
                             .kind = ROOM_MATCH,
                             .wait_seconds = FIRST_MOVE_TIMEOUT_SECONDS};
    RoomRecord record =
        create_room_opening(&settings, occupants, database->now.at, database->now.clock);
    RoomCode code;
    for (int tries = 0; tries < MAX_ROOM_CODE_TRIES; tries++) {
        draw_code(code.text, sizeof code.text);
        if (open_room(database, code.text, &record))
            return code;
    }
    database_fail(database, "no unused room code in %d tries", MAX_ROOM_CODE_TRIES);
    return code;
}

static bool store_round(const ActionContext *context, const LoadedSeason *loaded, int round) {
    const ClassAction *action = context->action;
    int present[CLASS_MAX_PUPILS];
    int present_count = (int)json_array_size(action->pupil_ids);
    int board_count = (present_count + 1) / 2;
    if (loaded->game_count + board_count > CLASS_MAX_GAMES)
        return REJECT(context->error, "class-full", WITH_NUMBER("max", CLASS_MAX_GAMES),
                      WITH_TEXT("what", "games"));
    for (int i = 0; i < present_count; i++)
        present[i] = get_pupil_index(
            loaded, json_string_value(json_array_get(action->pupil_ids, (size_t)i)));
    Season season = {loaded->records, loaded->pupils.count, loaded->games, loaded->game_count};
    SeasonGame pairings[CLASS_MAX_PUPILS];
    if (context->database->failed ||
        !season_pair(&season, present, present_count,
                     ((const ActionRequest *)context->request->data)->seed, pairings))
        return REJECT(context->error, "unavailable");
    for (int i = 0; i < board_count; i++) {
        bool is_bye = pairings[i].is_bye;
        Row black = loaded->pupils.at[pairings[i].black];
        Row red = is_bye ? black : loaded->pupils.at[pairings[i].red];
        RoomCode room = action->online && !is_bye
                            ? open_class_room(context->database, context->access->rules, black, red)
                            : (RoomCode){0};
        EXEC(context->database,
             "INSERT INTO class_games (class, date, round, board, black, red, result, room)"
             " VALUES ($1, $2, $3, $4, $5, $6, '', $7)",
             TEXT(context->class_id), TEXT(action->date.text), NUMBER(round), NUMBER(i + 1),
             TEXT(row_text(black, "id")), TEXT(is_bye ? "" : row_text(red, "id")), TEXT(room.text));
    }
    return true;
}

// With "round", a repeat of the request changes nothing, so two teachers cannot pair twice.
bool pair_present(const ActionContext *context) {
    const ClassAction *action = context->action;
    int next_round = 1 + (int)NUMBER_OF(context->database,
                                        "SELECT coalesce(max(round), 0) FROM class_games"
                                        " WHERE class = $1 AND date = $2",
                                        TEXT(context->class_id), TEXT(action->date.text));
    int round = action->round ? action->round : next_round;
    json_object_set_new(context->reply, "round", json_integer(round));
    if (round != next_round)
        return round < next_round ||
               REJECT(context->error, "stale-round", WITH_NUMBER("round", next_round));
    if (json_array_size(action->pupil_ids) < 2)
        return REJECT(context->error, "too-few-pupils", WITH_NUMBER("min", 2));
    if (!require_pupils(context) || !store_attendance(context))
        return false;
    LoadedSeason season;
    bool paired = load_season(context->database, context->class_id, &season) &&
                  store_round(context, &season, round);
    free_season(&season);
    return paired;
}

bool enter_result(const ActionContext *context) {
    const ClassAction *action = context->action;
    return CHANGED(context->database,
                   "UPDATE class_games SET result = $5"
                   " WHERE class = $1 AND date = $2 AND round = $3 AND board = $4 AND red <> ''",
                   TEXT(context->class_id), TEXT(action->date.text), NUMBER(action->round),
                   NUMBER(action->board),
                   TEXT(action->result ? result_name(action->result) : "")) ||
           REJECT(context->error, "no-game");
}

bool unpair_round(const ActionContext *context) {
    Database *database = context->database;
    Rows games = SELECT(database,
                        "DELETE FROM class_games WHERE class = $1 AND date = $2 AND round = $3"
                        " RETURNING room, result",
                        TEXT(context->class_id), TEXT(context->action->date.text),
                        NUMBER(context->action->round));
    for (int i = 0; i < games.count; i++) {
        const char *room = row_text(games.at[i], "room");
        if (*row_text(games.at[i], "result"))
            return REJECT(context->error, "round-played");
        if (*room)
            entity_delete(database, &ROOM_KIND, room);
    }
    return true;
}

// A room's first game counts, unless the teacher has entered a result already.
static void record_room_result(Database *database, const Entity *room, const char *event) {
    (void)event;
    GameEnd end;
    if (!room_has_players(room->state) || !room_game_end(room->state, &end) || !end.result)
        return;
    Row row = SELECT_ONE(database,
                         "UPDATE class_games SET result = $2"
                         " WHERE room = $1 AND result = '' AND $3 = 1 RETURNING class",
                         TEXT(room->id), TEXT(result_name(end.result)), NUMBER(end.game));
    if (row.found)
        announce_class_change(database, row_text(row, "class"));
}

static const Kind ROOM_FOLLOWER = {.react = record_room_result};

const Feature CLASS_ROOMS = {.records = {.follows = &ROOM_KIND, .follower = &ROOM_FOLLOWER}};

static void write_game_player(JsonWriter *json, const char *key, const char *id, const char *name) {
    if (!*id) {
        json_write_null(json, key);
        return;
    }
    json_open_object(json, key);
    json_write_string(json, "id", id);
    write_optional_string(json, "name", name);
    json_close_object(json);
}

void write_class_games(Database *database, const char *class_id, const char *pupil_id,
                       JsonWriter *json) {
    Rows rows =
        SELECT(database,
               "SELECT g.date, g.round, g.board, g.black, g.red, g.result, g.room,"
               " coalesce(b.name, '') AS black_name, coalesce(r.name, '') AS red_name"
               " FROM class_games g LEFT JOIN pupils b ON b.id = g.black AND b.class = g.class"
               " LEFT JOIN pupils r ON r.id = g.red AND r.class = g.class"
               " WHERE g.class = $1 AND ($2 = '' OR g.black = $2 OR g.red = $2)"
               " ORDER BY g.date, g.round, g.board",
               TEXT(class_id), TEXT(pupil_id));
    json_open_array(json, "games");
    for (int i = 0; i < rows.count; i++) {
        Row row = rows.at[i];
        json_open_object(json, NULL);
        json_write_string(json, "date", row_text(row, "date"));
        json_write_number(json, "round", row_number(row, "round"));
        json_write_number(json, "board", row_number(row, "board"));
        write_game_player(json, "black", row_text(row, "black"), row_text(row, "black_name"));
        write_game_player(json, "red", row_text(row, "red"), row_text(row, "red_name"));
        write_optional_string(json, "result", row_text(row, "result"));
        write_optional_string(json, "room", row_text(row, "room"));
        json_close_object(json);
    }
    json_close_array(json);
}

static void write_table(const LoadedSeason *season, JsonWriter *json) {
    json_open_array(json, "table");
    for (int rank = 1; rank <= season->pupils.count; rank++)
        for (int i = 0; i < season->pupils.count; i++) {
            const SeasonRecord *record = &season->records[i];
            if (record->rank != rank)
                continue;
            json_open_object(json, NULL);
            json_write_string(json, "id", row_text(season->pupils.at[i], "id"));
            json_write_string(json, "name", row_text(season->pupils.at[i], "name"));
            json_write_number(json, "rank", rank);
            json_write_number(json, "halfPoints", get_half_points(record));
            json_write_number(json, "wins", record->wins);
            json_write_number(json, "draws", record->draws);
            json_write_number(json, "losses", record->losses);
            json_close_object(json);
        }
    json_close_array(json);
}

static void write_meetings(Database *database, const char *class_id, JsonWriter *json) {
    Rows rows =
        SELECT(database, "SELECT date, pupil FROM attendance WHERE class = $1 ORDER BY date",
               TEXT(class_id));
    json_open_array(json, "meetings");
    for (int i = 0; i < rows.count;) {
        const char *date = row_text(rows.at[i], "date");
        json_open_object(json, NULL);
        json_write_string(json, "date", date);
        json_open_array(json, "present");
        for (; i < rows.count && strcmp(row_text(rows.at[i], "date"), date) == 0; i++)
            json_write_string(json, NULL, row_text(rows.at[i], "pupil"));
        json_close_array(json);
        json_close_object(json);
    }
    json_close_array(json);
}

void get_season(Database *database, Request *request) {
    ClassAccess access;
    if (!authorize_class(database, request, FOR_TEACHER, &access))
        return;
    LoadedSeason season;
    Text text = {0};
    JsonWriter json = {&text};
    if (load_season(database, access.id.text, &season)) {
        json_open_object(&json, NULL);
        write_table(&season, &json);
        write_meetings(database, access.id.text, &json);
        write_class_games(database, access.id.text, "", &json);
        json_close_object(&json);
    }
    free_season(&season);
    reply_json_text(request, 200, &text);
}
