#include "domain/room/time_control.h"

#include <stdio.h>

enum { MAX_ABSENCE_ALLOWANCE_MS = 10 * 60 * 1000 };

int clock_days(TimeControl clock) {
    return clock.per_move ? clock.seconds / DAY_SECONDS : 0;
}

int32_t clock_get_time_after_move(TimeControl clock, int32_t left_ms, bool is_running) {
    if (clock.per_move)
        return clock.seconds * 1000;
    return left_ms + (is_running ? clock.increment * 1000 : 0);
}

int32_t clock_get_absence_allowance_ms(TimeControl clock, int32_t left_ms) {
    int32_t allowance_ms = clock.per_move ? left_ms : left_ms / 2;
    return allowance_ms < MAX_ABSENCE_ALLOWANCE_MS ? allowance_ms : MAX_ABSENCE_ALLOWANCE_MS;
}

json_t *clock_json(TimeControl clock) {
    if (clock_days(clock))
        return json_pack("{s:i}", "days", clock_days(clock));
    return clock.per_move
               ? json_pack("{s:i,s:b}", "seconds", clock.seconds, "perMove", true)
               : json_pack("{s:i,s:i}", "seconds", clock.seconds, "increment", clock.increment);
}

void clock_write_stored(JsonWriter *json, TimeControl clock) {
    json_write_number(json, "seconds", clock.seconds);
    json_write_number(json, "increment", clock.increment);
    if (clock.per_move)
        json_write_bool(json, "perMove", true);
}

bool clock_read_stored(json_t *object, TimeControl *clock) {
    clock->per_move = json_is_true(json_object_get(object, "perMove"));
    return json_unpack(object, "{s:i,s:i}", "seconds", &clock->seconds, "increment",
                       &clock->increment) == 0;
}

void clock_write_view(JsonWriter *json, TimeControl clock) {
    json_write_number(json, "seconds", clock.seconds);
    json_write_number(json, "increment", clock.increment);
    json_write_bool(json, "perMove", clock.per_move);
    json_write_number(json, "days", clock_days(clock));
}

ClockText clock_format_pdn(TimeControl clock) {
    ClockText tag;
    if (clock.per_move)
        (void)snprintf(tag.text, sizeof tag.text, "1/%d", clock.seconds);
    else
        (void)snprintf(tag.text, sizeof tag.text, "%d+%d", clock.seconds, clock.increment);
    return tag;
}

ClockText clock_format_key(TimeControl clock) {
    ClockText key;
    (void)snprintf(key.text, sizeof key.text, "%d %d", clock.seconds,
                   clock.per_move ? -1 : clock.increment);
    return key;
}

Message clock_describe(TimeControl clock) {
    const char *kind = clock.increment ? "added" : "plain";
    const char *unit = clock.seconds % 60 ? "rooms.seconds" : "rooms.minutes";
    int count = clock.seconds % 60 ? clock.seconds : clock.seconds / 60;
    int days = clock_days(clock);
    return MESSAGE(key_in("rooms.timeControl", clock.per_move ? "perMove" : kind).text,
                   WITH_WORD("time", days ? "terms.days" : unit),
                   WITH_NUMBER("count", days ? days : count),
                   WITH_NUMBER("increment", clock.increment));
}
