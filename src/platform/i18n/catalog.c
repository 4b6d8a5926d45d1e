#include "platform/i18n/catalog.h"

#include <stdio.h>
#include <string.h>

const char *catalog_get_language(const char *name) {
    size_t length = name ? strcspn(name, "_-.@:") : 0;
    for (const Catalog *catalog = CATALOGS; length > 0 && catalog->language; catalog++)
        if (strlen(catalog->language) == length && strncmp(name, catalog->language, length) == 0)
            return catalog->language;
    return "en";
}

const char *catalog_find(const char *language, const char *key) {
    for (const Catalog *catalog = CATALOGS; catalog->language; catalog++) {
        size_t length = strlen(catalog->area);
        if (strncmp(key, catalog->area, length) != 0 || strcmp(language, catalog->language) != 0)
            continue;
        for (const char *name = catalog->entries; *name;) {
            const char *entry = name + strlen(name) + 1;
            if (strcmp(name, key + length) == 0)
                return entry;
            name = entry + strlen(entry) + 1;
        }
    }
    return NULL;
}

static MessageValue find_value(const Message *message, const char *name, size_t length) {
    for (MessageValue value = {0}; message_next(message, &value);)
        if (strlen(value.name) == length && strncmp(value.name, name, length) == 0)
            return value;
    return WITH_TEXT(name, "");
}

static const char *find_entry(const char *language, const char *key, const Message *message) {
    bool is_one = strcmp(find_value(message, "count", strlen("count")).text, "1") == 0;
    const char *entry = catalog_find(language, key);
    if (!entry && is_one)
        entry = catalog_find(language, key_in(key, "one").text);
    if (!entry)
        entry = catalog_find(language, key_in(key, "other").text);
    return entry ? entry : key;
}

// `depth` bounds the recursion of an entry that refers to itself.
static void append_message(Text *text, const char *language, const char *key,
                           const Message *message, int depth) {
    const char *entry = find_entry(language, key, message);
    for (const char *open, *close; (open = strchr(entry, '{')) && (close = strchr(open, '}'));) {
        text_append_bytes(text, entry, (size_t)(open - entry));
        MessageValue value = find_value(message, open + 1, (size_t)(close - open - 1));
        if (value.is_word && depth > 0)
            append_message(text, language, value.text, message, depth - 1);
        else
            text_append(text, value.text);
        entry = close + 1;
    }
    text_append(text, entry);
}

void catalog_append_message(Text *text, const char *language, const Message *message) {
    enum { MAX_DEPTH = 8 };
    append_message(text, language, message->code, message, MAX_DEPTH);
}

Sentence english(const Message *message) {
    Text text = {0};
    catalog_append_message(&text, "en", message);
    Sentence sentence;
    (void)snprintf(sentence.text, sizeof sentence.text, "%s", text_string(&text));
    text_free(&text);
    return sentence;
}
