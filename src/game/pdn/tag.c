// Finds tags in text.
#include "game/notation/characters.h"
#include "game/pdn/lexer.h"
#include "game/pdn/record.h"

#include <string.h>

static bool is_name_character(char character) {
    return (unsigned char)character < 0x80 &&
           (means_letter(character) || means_digit(character) || character == '_');
}

static size_t get_name_size(const char *name) {
    size_t size = 0;
    while (size <= PDN_MAX_TAG_NAME && is_name_character(name[size])) {
        size++;
    }
    return size <= PDN_MAX_TAG_NAME && means_letter(*name) ? size : 0;
}

// Only these are taken for tags without quotes, since prose has brackets too.
static bool is_standard_name(const char *name, size_t size) {
    static const char *const NAMES[] = {"Event", "Site",     "Date",    "Round", "Black", "White",
                                        "FEN",   "GameType", "Variant", "SetUp", "Result"};
    for (size_t index = 0; index < sizeof NAMES / sizeof *NAMES; index++) {
        if (strlen(NAMES[index]) == size && starts_with_word(name, NAMES[index])) {
            return true;
        }
    }
    return false;
}

// Where the value begins, with its quote; NULL if the text starts no tag.
static const char *find_value_start(const char *text) {
    if (*text != '[') {
        return NULL;
    }
    const char *name = skip_spaces(text + 1);
    size_t size = get_name_size(name);
    const char *value = skip_spaces(name + size);
    bool has_sign = take_character(&value, ':') || take_character(&value, '=');
    value = skip_spaces(value);
    char means = character_at(value).means;
    if (means == '\n' && character_at(skip_spaces(value + 1)).means == '"') {
        return size ? skip_spaces(value + 1) : NULL;
    }
    bool spaced = value > name + size;
    bool quoted = means == '"' || (means == '\'' && spaced);
    bool is_remark = *value >= 'a' && *value <= 'z' && value[1] != ':'; // [Black resigns]
    // [White: 23-19 was better] is a remark too.
    bool may_be_bare =
        !has_sign || starts_with_word(name, "FEN") || starts_with_word(name, "GameType");
    bool bare = spaced && !is_remark && may_be_bare && is_standard_name(name, size);
    return size && (quoted || bare) ? value : NULL;
}

bool tag_starts(const char *text) {
    return find_value_start(text) != NULL;
}

const char *tag_find(const char *text) {
    for (text += strcspn(text, "["); *text && !tag_starts(text); text += strcspn(text, "[")) {
        text++;
    }
    return text;
}

// Closes the tag if a bracket follows the quote at the cursor.
static bool close_at(TagText *tag, const char *cursor) {
    const char *bracket = skip_spaces(cursor + character_at(cursor).width);
    if (*bracket == ']') {
        tag->value_size = (size_t)(cursor - tag->value);
        tag->end = bracket + 1;
        tag->closed = true;
    }
    return tag->closed;
}

// A value may be wrapped over lines, but not run into the next tag or past an empty line.
static void close_strictly(TagText *tag) {
    const char *inner_tag = NULL;
    const char *inner_quote = NULL;
    const char *cursor = tag->value;
    for (; *cursor && !(*cursor == '\n' && strchr("[\n", *skip_spaces(cursor + 1))); cursor++) {
        if (*cursor == '\\' && (cursor[1] == '\\' || cursor[1] == '"')) {
            cursor++;
        } else if (*cursor == '[') {
            inner_tag = cursor;
            inner_quote = find_value_start(cursor);
        } else if (*cursor == '"' && close_at(tag, cursor)) {
            return;
        } else if (*cursor == '"' && cursor == inner_quote) {
            cursor = inner_tag;
            break;
        }
    }
    tag->end = cursor;
}

// For curled quotes, and a value that ends in a bare backslash.
static void close_loosely(TagText *tag, const char *limit) {
    const char *cursor = tag->value;
    while (*cursor && *cursor != '\n' && cursor != limit) {
        Character next = character_at(cursor);
        if (means_quote(next.means) && close_at(tag, cursor)) {
            return;
        }
        cursor += next.width;
    }
    tag->end = cursor;
}

TagText tag_read(const char *text) {
    TagText tag = {.name = skip_spaces(text + 1)};
    tag.name_size = get_name_size(tag.name);
    const char *start = find_value_start(text);
    Character quote = character_at(start);
    if (!means_quote(quote.means)) {
        tag.value = start;
        tag.value_size = strcspn(start, "]\n");
        tag.closed = start[tag.value_size] == ']';
        tag.end = start + tag.value_size + tag.closed;
        return tag;
    }
    tag.value = start + quote.width;
    if (*start == '"') {
        close_strictly(&tag);
    }
    if (!tag.closed) {
        close_loosely(&tag, tag.end);
    }
    return tag;
}

void tag_append_value(Text *text, TagText tag) {
    for (size_t index = 0; index < tag.value_size; index++) {
        const char *cursor = tag.value + index;
        index += *cursor == '\\' && index + 1 < tag.value_size && strchr("\\\"", cursor[1]);
        text_append_char(text, tag.value[index]);
    }
}
