// Random requests at random times, against a second, simpler account of the clocks and the score.
#include "domain/room/view.h"
#include "table.h"

#include <stdio.h>
#include <string.h>

enum { SEEDS = 60, STEPS = 400, START_MS = 60000, INCREMENT_MS = 2000 };

typedef struct {
    int seat;
    RequestKind kind;
    char body[96];
    char key[16];
} Asked;

typedef struct {
    int64_t clocks[STEPS + 1][2]; // by seat, when each ply began
    int plies;
    int64_t turn_started;
    bool over;
    int half_points[2];
    int seq;
} Model;

static int seen_types[EVENT_TYPES];

static int64_t model_time_left(const Model *model, const Room *room, int seat, int64_t now) {
    bool runs = model->plies >= 2 && seat == (model->plies + room->game_number + 1) % 2;
    return model->clocks[model->plies][seat] - (runs ? now - model->turn_started : 0);
}

static void model_follow(Model *model, const Room *room, const RoomEvent *event, int64_t now) {
    int64_t left = model_time_left(model, room, event->seat, now);
    seen_types[event->type]++;
    if (event->type == EVENT_TIMEOUT)
        assert_true(left <= 0 && !model->over);
    if (event->type == EVENT_MOVE) {
        assert_true(left > 0 && !model->over);
        int64_t *next = memcpy(model->clocks[model->plies + 1], model->clocks[model->plies],
                               sizeof *model->clocks);
        next[event->seat] = left + (model->plies++ >= 2 ? INCREMENT_MS : 0);
    } else if (event->type == EVENT_ACCEPT_TAKEBACK) {
        do
            model->plies--;
        while ((model->plies + room->game_number + 1) % 2 == event->seat);
    } else if (event->type == EVENT_ACCEPT_REMATCH) {
        assert_true(model->over);
        model->plies = 0;
        model->over = false;
    }
    if (event->type == EVENT_MOVE || event->type == EVENT_ACCEPT_TAKEBACK)
        model->turn_started = now;
    model->over |= event->result != RESULT_NONE;
    if (event->result == RESULT_DRAW) {
        model->half_points[0]++;
        model->half_points[1]++;
    } else if (event->result) {
        bool loses = event->type == EVENT_RESIGN || event->type == EVENT_TIMEOUT;
        model->half_points[event->seat ^ loses] += 2;
    }
}

static void model_check(Model *model, const Table *table) {
    const Room *room = &table->room;
    int64_t now = table->now.clock;
    for (; model->seq < room->seq; model->seq++)
        model_follow(model, room, &room->events[model->seq], now);
    assert_int_equal(room->game.plies, model->plies);
    assert_int_equal(room->result != RESULT_NONE, model->over);
    assert_true(model->over || !game_outcome(&room->game).result);
    for (int seat = 0; seat < 2; seat++) {
        assert_int_equal(room->seats[seat].half_points, model->half_points[seat]);
        if (!model->over)
            assert_int_equal(room_time_left(room, seat, now),
                             model_time_left(model, room, seat, now));
    }
}

static Asked random_request(Random *random, const Room *room, int step) {
    Asked asked = {(int)random_below(random, 2), REQUEST_ACTION};
    snprintf(asked.key, sizeof asked.key, "%d", step);
    MoveList list;
    legal_moves(game_position(&room->game), &list);
    if (list.count && random_below(random, 2)) {
        Move move = list.moves[random_below(random, (uint32_t)list.count)];
        asked.kind = REQUEST_MOVE;
        snprintf(asked.body, sizeof asked.body, "{\"seq\":%d,\"ply\":%d,\"move\":\"%s\"}",
                 room->seq, room->game.plies + 1 + !random_below(random, 20),
                 move_write((Rules)room->settings.start.rules, move).text);
        return asked;
    }
    int type = EVENT_RESIGN + (int)random_below(random, EVENT_TYPES - EVENT_RESIGN);
    type = type == EVENT_FREE_SEAT ? EVENT_CLAIM : type;
    bool may_end = type == EVENT_RESIGN || type == EVENT_OFFER_DRAW;
    snprintf(asked.body, sizeof asked.body, "{\"seq\":%d,\"type\":\"%s\",\"phrase\":\"oops\"}",
             room->seq,
             event_type_name(may_end && random_below(random, 8) ? EVENT_OFFER_TAKEBACK : type));
    return asked;
}

static const char *ask(Table *table, const Asked *asked) {
    table->key = asked->key;
    return table_ask(table, asked->seat, asked->kind, asked->body);
}

static void describe(Text *text, const Room *room, const CommandContext *now) {
    JsonWriter json = {.text = text};
    view_state(&json, code_from_bits(0), room, now);
    view_games(&json, room);
    view_pdn(text, code_from_bits(0), room, 0);
}

static void assert_log_replays(const Table *table) {
    Room room = {0};
    const char *end = table->log.bytes + table->log.length;
    for (const char *text = table->log.bytes; text < end; text += strlen(text) + 1) {
        RoomRecord record;
        assert_true(room_record_read(text, &record) && room_apply(&room, &record));
    }
    Text live = {0};
    Text replayed = {0};
    describe(&live, &table->room, &table->now);
    describe(&replayed, &room, &table->now);
    assert_string_equal(live.bytes, replayed.bytes);
    text_free(&live);
    text_free(&replayed);
    room_free(&room);
}

static void play_at_random(uint64_t seed) {
    static Asked stored[STEPS];
    static Asked needless[STEPS]; // acknowledged, though there was nothing to store
    int stored_count = 0;
    int needless_count = 0;
    Random random = {seed};
    char settings[96];
    snprintf(settings, sizeof settings,
             "{\"rules\":\"%s\",\"clock\":{\"seconds\":60,\"increment\":2}}",
             rule_set((Rules)(seed % RULES_COUNT))->name);
    Table table = table_start(settings);
    Model model = {.clocks[0] = {START_MS, START_MS}, .seq = 2};
    for (int step = 0; step < STEPS; step++) {
        // Long waits are commoner before the clocks start, when they allow a claim.
        bool waits = !random_below(&random, model.plies < 2 ? 4 : 60);
        table.now.clock += random_below(&random, waits ? 200000 : 800);
        Asked asked = random_request(&random, &table.room, step);
        // A request must find for itself that time has run out.
        const char *answer = ask(&table, &asked);
        if (strcmp(answer, "stored") == 0)
            stored[stored_count++] = asked;
        else if (strcmp(answer, "repeat") == 0)
            needless[needless_count++] = asked;
        model_check(&model, &table);
        for (int i = needless_count > 4 ? needless_count - 4 : 0; i < needless_count; i++)
            assert_string_not_equal(ask(&table, &needless[i]), "stored");
        if (stored_count)
            assert_string_equal(ask(&table, &stored[random_below(&random, (uint32_t)stored_count)]),
                                "repeat");
    }
    assert_log_replays(&table);
    table_free(&table);
}

static void clocks_scores_and_retries_hold_in_random_rooms(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS; seed++)
        play_at_random(seed);
    for (int type = EVENT_MOVE; type < EVENT_TYPES; type++)
        assert_true(seen_types[type] > 0 || type == EVENT_CALL_OFF || type == EVENT_FREE_SEAT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clocks_scores_and_retries_hold_in_random_rooms)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
