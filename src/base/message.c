#include "base/message.h"

#include <string.h>

enum { KIND_TEXT = 't', KIND_WORD = 'w' };

// Appends the text if it fits with a zero after it, and returns the end of what is there.
static char *put(char *at, const char *end, const char *text) {
    size_t size = strlen(text);
    return size < (size_t)(end - at) ? (char *)memcpy(at, text, size + 1) + size : at;
}

static const char *after(const char *text) {
    return text + strlen(text) + 1;
}

void message_add(Message *message, MessageValue value) {
    NumberText digits = number_text(value.number);
    const char *text = value.text ? value.text : digits.text;
    char *at = message->values;
    while (*at)
        at += after(after(at)) - at;
    const char *end = message->values + sizeof message->values;
    if (strlen(value.name) + strlen(text) + 4 > (size_t)(end - at))
        return;
    *at = value.is_word ? KIND_WORD : KIND_TEXT;
    put(put(at + 1, end, value.name) + 1, end, text);
}

Message message_of(const char *code, const MessageValue *values) {
    Message message = {0};
    put(message.code, message.code + sizeof message.code, code);
    for (; values->name; values++)
        message_add(&message, *values);
    return message;
}

void message_wrap(Message *message, const char *code, const char *name) {
    message_add(message, WITH_WORD(name, message->code));
    put(message->code, message->code + sizeof message->code, code);
}

bool message_next(const Message *message, MessageValue *value) {
    const char *at = value->text ? after(value->text) : message->values;
    if (*at)
        *value = (MessageValue){at + 1, after(at), .is_word = *at == KIND_WORD};
    return *at != '\0';
}

void message_write_json(JsonWriter *json, const char *key, const Message *message) {
    json_open_object(json, key);
    json_write_string(json, "code", message->code);
    json_open_object(json, "values");
    for (MessageValue value = {0}; message_next(message, &value);) {
        if (value.is_word)
            json_open_object(json, value.name);
        json_write_string(json, value.is_word ? "code" : value.name, value.text);
        if (value.is_word)
            json_close_object(json);
    }
    json_close_object(json);
    json_close_object(json);
}

MessageKey key_in(const char *group, const char *name) {
    MessageKey key = {0};
    const char *end = key.text + sizeof key.text;
    put(put(put(key.text, end, group), end, "."), end, name);
    return key;
}
