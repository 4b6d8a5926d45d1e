// Each line is a request: a letter for its kind, a byte for who sends it and when, then the body.
// The kind "n" plays the legal move that the body's first byte picks, to reach deep into games.
#include "domain/room/decide.h"
#include "domain/room/view.h"
#include "game/rules/movegen.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void require(bool truth) {
    if (!truth)
        abort();
}

static void store(Room *room, const RoomRecord *record) {
    Text text = {0};
    RoomRecord stored;
    int64_t deadline = room_deadline_after(room, record);
    room_record_write(record, &text);
    require(room_record_read(text.bytes, &stored) && room_apply(room, &stored));
    require(room_deadline(room) == deadline);
    text_free(&text);
}

static void settle(Room *room, const RoomRequest *request, const CommandContext *now) {
    RoomRecord record;
    DomainError error;
    Decision decision = room_decide(room, request, now, &record, &error);
    if (decision == DECISION_TIMEOUT) {
        store(room, &record);
        decision = room_decide(room, request, now, &record, &error);
    }
    if (decision == DECISION_EXPIRED)
        room_free(room);
    if (decision != DECISION_APPEND)
        return;
    store(room, &record);
    // At once again, it must change nothing.
    require(room_decide(room, request, now, &record, &error) != DECISION_APPEND);
}

static void take_line(Room *room, CommandContext *now, const uint8_t *line, size_t size) {
    static const char kinds[] = "cjman";
    const char *kind = size >= 2 ? memchr(kinds, line[0], sizeof kinds - 1) : NULL;
    if (!kind)
        return;
    int seat = line[1] & 1;
    char key[] = {(char)('a' + size % 8), 0};
    char body[96];
    RequestSource source = {(const char *)line + 2, size - 2, NULL, line[1] & 2 ? key : NULL};
    now->clock += (1LL << (line[1] >> 3)) / 2;
    now->presence.present[seat] = line[1] & 4;
    if (*kind == 'n' && room->seq && !room->result && size > 2) {
        MoveList list;
        legal_moves(game_position(&room->game), &list);
        MoveText move =
            move_write((Rules)room->settings.start.rules, list.moves[line[2] % list.count]);
        source.body = body;
        source.length = (size_t)snprintf(body, sizeof body, "{\"ply\":%d,\"move\":\"%s\"}",
                                         room->game.plies + 1, move.text);
        seat = room_seat_to_move(room);
    }
    source.bearer = seat ? "the-token-of-seat-1" : "the-token-of-seat-0";
    RoomRequest request;
    DomainError error;
    if (request_read(*kind == 'n' ? REQUEST_MOVE : (RequestKind)(kind - kinds), &source, &request,
                     &error))
        settle(room, &request, now);
}

static void require_valid_views(const Room *room, const CommandContext *now) {
    Text text = {0};
    JsonWriter json = {.text = &text};
    json_open_object(&json, NULL);
    view_state(&json, code_from_bits(0), room, now);
    view_games(&json, room);
    json_open_array(&json, "events");
    for (int seq = 1; seq <= room->seq; seq++)
        view_event(&json, room, seq);
    json_close_array(&json);
    json_close_object(&json);
    json_t *parsed = json_loads(text.bytes, JSON_REJECT_DUPLICATES, NULL);
    require(parsed != NULL);
    json_decref(parsed);
    view_pdn(&text, code_from_bits(0), room, 0);
    text_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Room room = {0};
    CommandContext now = {.at = 1798000000000, .clock = 1};
    for (size_t at = 0; at < size;) {
        const uint8_t *end = memchr(data + at, '\n', size - at);
        size_t length = end ? (size_t)(end - data) - at : size - at;
        take_line(&room, &now, data + at, length);
        at += length + 1;
    }
    if (room.seq)
        require_valid_views(&room, &now);
    room_free(&room);
    return 0;
}
