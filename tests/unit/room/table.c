#include "table.h"

#include <stdio.h>
#include <string.h>

static const char *const TOKENS[] = {"the-token-of-seat-0", "the-token-of-seat-1",
                                     "the-token-of-nobody"};

static void store(Table *table, const RoomRecord *record) {
    int64_t deadline = room_deadline_after(&table->room, record);
    size_t start = table->log.length;
    room_record_write(record, &table->log);
    RoomRecord stored;
    assert_true(room_record_read(table->log.bytes + start, &stored));
    assert_true(room_apply(&table->room, &stored));
    assert_int_equal(room_deadline(&table->room), deadline);
    text_append_bytes(&table->log, "", 1);
}

static const char *settle(Table *table, const RoomRequest *request) {
    RoomRecord record;
    Decision decision = DECISION_TIMEOUT;
    while (decision == DECISION_TIMEOUT) {
        decision = room_decide(&table->room, request, &table->now, &record, &table->error);
        if (decision == DECISION_APPEND || decision == DECISION_TIMEOUT)
            store(table, &record);
    }
    if (decision == DECISION_REJECTED)
        return table->error.code;
    return decision == DECISION_APPEND ? "stored"
           : decision == DECISION_DONE ? "repeat"
                                       : "expired";
}

const char *table_ask(Table *table, int seat, RequestKind kind, const char *body) {
    RoomRequest request;
    RequestSource source = {body, strlen(body), TOKENS[seat], table->key};
    return request_read(kind, &source, &request, &table->error) ? settle(table, &request)
                                                                : table->error.code;
}

const char *table_act(Table *table, int seat, const char *type) {
    char body[64];
    snprintf(body, sizeof body, "{\"type\":\"%s\"}", type);
    return table_ask(table, seat, REQUEST_ACTION, body);
}

const char *table_move(Table *table, const char *move) {
    char body[96];
    snprintf(body, sizeof body, "{\"ply\":%d,\"move\":\"%s\"}", table->room.game.plies + 1, move);
    return table_ask(table, room_seat_to_move(&table->room), REQUEST_MOVE, body);
}

const char *table_wait(Table *table, int64_t ms) {
    table->now.clock += ms;
    table->now.at += ms;
    return settle(table, NULL);
}

Table table_start(const char *settings) {
    Table table = {.now = {.at = 1798000000000, .clock = 1000000}};
    assert_string_equal(table_ask(&table, 0, REQUEST_CREATE, settings), "stored");
    assert_string_equal(table_ask(&table, 1, REQUEST_JOIN, ""), "stored");
    return table;
}

Table table_open(RoomSettings settings) {
    Table table = {.now = {.at = 1798000000000, .clock = 1000000}};
    settings.start = position_start(RULES_AMERICAN);
    SeatOccupant occupants[2] = {{true, token_hash(TOKENS[0])},
                                 {true, token_hash(TOKENS[1]), .player = {"2345678923"}}};
    RoomRecord record = create_room_opening(&settings, occupants, table.now.at, table.now.clock);
    store(&table, &record);
    return table;
}

void table_free(Table *table) {
    room_free(&table->room);
    text_free(&table->log);
}
