#include "server/api/rooms/rooms.h"

#include <string.h>

const Table GAMES = {"games",
                     .since = 2,
                     .columns = "room text, game int, rules text, result text, reason text,"
                                " plies int, ended int",
                     .key = "room, game",
                     .indexes = LIST("ended"),
                     .derived = true,
                     .owner = &ROOM_KIND,
                     .owner_column = "room"};

RoomCode room_code_of(const Entity *entity) {
    RoomCode code = {0};
    memcpy(code.text, entity->id, CODE_LENGTH);
    return code;
}

bool open_room(Database *database, const char *code, const RoomRecord *opening) {
    return entity_execute(database, &ROOM_KIND, code,
                          &(RoomRequest){.type = EVENT_CREATE, .opening = opening},
                          &(DomainError){0});
}

static bool apply_to_room(void *room, const char *event) {
    RoomRecord record;
    return room_record_read(event, &record) && room_apply(room, &record);
}

// Players' lists show the games that they are in, and whose turn it is in a slow one.
static bool affects_player_lists(const Room *room, EventType type) {
    bool passes_turn = type == EVENT_MOVE || type == EVENT_ACCEPT_TAKEBACK;
    return room_has_players(room) &&
           (is_rematch_event(type) || (passes_turn && clock_days(room->settings.clock)));
}

static Decision decide_room(const void *room, const void *request, const CommandContext *now,
                            CommandResult *command_result) {
    RoomRecord record;
    Decision decision = room_decide(room, request, now, &record, &command_result->error);
    if (decision == DECISION_APPEND || decision == DECISION_TIMEOUT) {
        room_record_write(&record, &command_result->event);
        command_result->routine = !record.event.ending &&
                                  !(request && ((const RoomRequest *)request)->opening) &&
                                  !affects_player_lists(room, (EventType)record.event.type);
        command_result->deadline = room_deadline_after(room, &record);
    }
    return decision;
}

static void clear_room(void *room) {
    room_free(room);
}

static int64_t get_room_deadline(const void *room) {
    return room_deadline(room);
}

static int get_stream_epoch_of_room(const void *room) {
    return ((const Room *)room)->seats_freed;
}

static bool is_room_abandoned(const void *room, const CommandContext *now) {
    return room_is_abandoned(room, now);
}

static void derive_from_room(Database *database, const Entity *entity, const char *event) {
    (void)event;
    const Room *room = entity->state;
    GameEnd end;
    if (room_game_end(room, &end) && end.result)
        EXEC(database,
             "INSERT INTO games (room, game, rules, result, reason, plies, ended)"
             " VALUES ($1, $2, $3, $4, $5, $6, $7)",
             TEXT(entity->id), NUMBER(end.game),
             TEXT(position_rule_set(&room->settings.start)->name), TEXT(result_name(end.result)),
             TEXT(ending_name(end.ending)), NUMBER(end.plies),
             NUMBER(room->events[room->seq - 1].at));
}

static bool read_room_id(const char *text, char *id, size_t size) {
    RoomCode code;
    return code_read(text, strlen(text), &code) && snprintf(id, size, "%s", code.text) > 0;
}

// A room lasts as long as one of its players does, since their history shows its games.
static bool is_in_a_history(Database *database, const Entity *entity) {
    return NUMBER_OF(database, "SELECT 1 FROM results WHERE room = $1 LIMIT 1", TEXT(entity->id));
}

const Kind ROOM_KIND = {
    .name = "room",
    .prefix = "",
    .size = sizeof(Room),
    .apply = apply_to_room,
    .decide = decide_room,
    .clear = clear_room,
    .deadline = get_room_deadline,
    .derive = derive_from_room,
    .retention_days = 730,
    .is_retained = is_in_a_history,
    .read_id = read_room_id,
    .stream_epoch = get_stream_epoch_of_room,
    .is_overdue = is_room_abandoned,
};
