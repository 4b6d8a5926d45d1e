// The catalogs of locales/, inside the program: a message's code and values become a sentence.
// A language is its two-letter code. All of this is safe from many threads.
#pragma once

#include "base/message.h"

// The language of a name such as "th" or "th_TH.UTF-8" if it has a catalog, and otherwise "en".
const char *catalog_get_language(const char *name);

// An entry as it is written, with its {placeholders}, or NULL. A list's are "key.0", "key.1"...
const char *catalog_find(const char *language, const char *key);

// Appends the sentence. Of the forms by number it knows "one" and "other", chosen by the value
// `count`. A code that no catalog has stands for itself.
void catalog_append_message(Text *text, const char *language, const Message *message);

// SAY(&text, "th", "errors.fen.twice", WITH_NUMBER("square", 5));
#define SAY(text, language, ...)                                                                   \
    catalog_append_message(text, language, (Message[]){MESSAGE(__VA_ARGS__)})

typedef struct {
    char text[640];
} Sentence;

// For the messages of commands, routes and makhos.h, which are in English.
Sentence english(const Message *message);

// What the build makes of each locales/LANGUAGE/AREA.json.
typedef struct {
    const char *language; // NULL ends the array
    const char *area;     // with a dot
    const char *entries;  // a key and a text for each, and then an empty key
} Catalog;

extern const Catalog CATALOGS[];
