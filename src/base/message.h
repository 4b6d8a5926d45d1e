// What a pure layer has to say: a code and its values, never a sentence. The code is a key of the
// catalogs, "AREA.group.entry" for locales/LANGUAGE/AREA.json, and each frontend localizes it.
//
//     Message message = MESSAGE("errors.fen.twice", WITH_NUMBER("square", 5));
#pragma once

#include "base/json.h"

typedef struct {
    char code[64];    // empty for no message
    char values[448]; // a kind, a name and a text for each; those that do not fit are left out
} Message;

typedef struct {
    const char *name;
    const char *text; // NULL for a number
    int64_t number;
    bool is_word; // the text is a key, to be localized with the same values
} MessageValue;

#define WITH_TEXT(name, text) ((MessageValue){name, text})
#define WITH_NUMBER(name, number) ((MessageValue){name, NULL, (int64_t)(number)})
#define WITH_WORD(name, key) ((MessageValue){name, key, 0, true})

#define MESSAGE(...) MESSAGE_ENDED(__VA_ARGS__, {0})
#define MESSAGE_ENDED(code, ...) message_of(code, (const MessageValue[]){__VA_ARGS__})

// The values end with one that has no name. Texts are copied.
Message message_of(const char *code, const MessageValue *values);
void message_add(Message *message, MessageValue value);

// Makes the message a part of a longer one, which has it as the word `name`.
void message_wrap(Message *message, const char *code, const char *name);

// Steps through the values, from a value of {0}. A number comes back as its digits.
bool message_next(const Message *message, MessageValue *value);

// {"code": "errors.fen.tooMany", "values": {"count": "13", "side": {"code": "errors.side.red"}}}
void message_write_json(JsonWriter *json, const char *key, const Message *message);

typedef struct {
    char text[64];
} MessageKey;

// "group.name", for an entry that a name chooses.
MessageKey key_in(const char *group, const char *name);
