#include "apps/wasm/call.h"

#include "game/notation/notation.h"

#include <stdlib.h>
#include <string.h>

#define EXPORT(name) __attribute__((export_name(#name)))
#define IMPORT(name) __attribute__((import_module("host"), import_name(#name)))

IMPORT(now_ms) double host_now_ms(void);
IMPORT(progress) void host_progress(const char *json, size_t size);

// The page's half of a call: see web/platform/core/instance.ts.
EXPORT(call_add_argument) char *call_add_argument(size_t size);
EXPORT(call_reply_text) const char *call_reply_text(void);
EXPORT(call_reply_size) size_t call_reply_size(void);
EXPORT(call_reset) void call_reset(void);

static Text reply_text;
static Call current = {.reply.text = &reply_text};

char *call_add_argument(size_t size) {
    char *bytes = current.argument_count < MAX_ARGUMENTS ? calloc(size + 1, 1) : NULL;
    if (bytes)
        current.arguments[current.argument_count++] = (Argument){bytes, size};
    return bytes;
}

const char *call_reply_text(void) {
    return text_string(&reply_text);
}

size_t call_reply_size(void) {
    return reply_text.length;
}

void call_reset(void) {
    for (int index = 0; index < current.argument_count; index++)
        free(current.arguments[index].bytes);
    game_free(&current.game);
    text_clear(&reply_text);
    current = (Call){.reply.text = &reply_text};
}

bool call_run(bool (*body)(Call *call)) {
    if (!body(&current))
        return false;
    if (current.lacked_argument || current.arguments_read < current.argument_count)
        return call_fail(&current, "the call's arguments are not those that it reads");
    return !reply_text.failed || call_fail(&current, "out of memory");
}

bool call_fail(Call *call, const char *message) {
    text_clear(call->reply.text);
    text_append(call->reply.text, message);
    return false;
}

bool call_reject(Call *call, const Message *message) {
    text_clear(call->reply.text);
    message_write_json(&(JsonWriter){.text = call->reply.text}, NULL, message);
    return false;
}

void call_send_progress(Call *call) {
    Text *text = call->reply.text;
    if (!text->failed)
        host_progress(text_string(text), text->length);
    text_clear(text);
    call->reply = (JsonWriter){.text = text};
}

static int64_t now_ms(void *context) {
    (void)context;
    return (int64_t)host_now_ms();
}

Host call_host(void) {
    return (Host){.now_ms = now_ms};
}

static Argument *next_argument(Call *call) {
    call->lacked_argument |= call->arguments_read == call->argument_count;
    return call->lacked_argument ? NULL : &call->arguments[call->arguments_read++];
}

const char *call_text(Call *call) {
    const Argument *argument = next_argument(call);
    return argument ? argument->bytes : "";
}

int64_t call_number(Call *call) {
    const char *text = call_text(call);
    bool negative = *text == '-';
    uint64_t value = 0;
    for (text += negative; *text >= '0' && *text <= '9'; text++)
        value = value * 10 + (uint64_t)(*text - '0');
    return (int64_t)(negative ? -value : value);
}

Argument call_take(Call *call) {
    Argument *argument = next_argument(call);
    if (!argument)
        return (Argument){0};
    Argument taken = *argument;
    *argument = (Argument){0};
    return taken;
}

bool call_rules(Call *call, Rules *rules) {
    return rules_from_name(call_text(call), rules) || call_fail(call, "unknown rules");
}

bool call_side(Call *call, Side *side) {
    const char *name = call_text(call);
    *side = strcmp(name, side_name(BLACK)) == 0 ? BLACK : RED;
    return strcmp(name, side_name(*side)) == 0 || call_fail(call, "unknown side");
}

bool call_position(Call *call, Position *position) {
    Rules rules;
    NotationError error;
    if (!call_rules(call, &rules))
        return false;
    return fen_read(rules, call_text(call), position, &error) || call_reject(call, &error.message);
}

Game *call_game(Call *call) {
    Position start;
    if (!call_position(call, &start))
        return NULL;
    game_free(&call->game);
    if (!game_init(&call->game, &start)) {
        call_fail(call, "out of memory");
        return NULL;
    }
    NotationError error;
    if (game_play_record(&call->game, call_text(call), &error))
        return &call->game;
    call_reject(call, &error.message);
    return NULL;
}

void reply_squares(Call *call, const char *key, Rules rules, Bitboard squares) {
    json_open_array(&call->reply, key);
    while (squares)
        json_write_number(&call->reply, NULL, square_number(rules, pop_square(&squares)));
    json_close_array(&call->reply);
}
