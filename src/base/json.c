#include "base/json.h"

#include "base/bytes.h"

#include <string.h>

static void append_ascii(Text *text, char character) {
    if (character == '"' || character == '\\') {
        text_append_char(text, '\\');
        text_append_char(text, character);
    } else if (character == '\n') {
        text_append(text, "\\n");
    } else if (character < ' ' || character == 0x7f) {
        text_append(text, "\\u00");
        text_append_char(text, (char)('0' + character / 16));
        text_append_char(text, "0123456789abcdef"[character % 16]);
    } else {
        text_append_char(text, character);
    }
}

static bool is_plain(unsigned char byte) {
    return byte >= ' ' && byte < 0x7f && byte != '"' && byte != '\\';
}

static void append_quoted(Text *text, const char *bytes, size_t size) {
    text_append_char(text, '"');
    // Most strings are plain throughout, and the server writes hundreds for each move.
    size_t at = 0;
    while (at < size && is_plain((unsigned char)bytes[at]))
        at++;
    text_append_bytes(text, bytes, at);
    while (at < size) {
        size_t length = utf8_read(bytes + at, size - at, &(uint32_t){0});
        if (length == 0)
            text_append(text, "\xef\xbf\xbd");
        else if (length == 1)
            append_ascii(text, bytes[at]);
        else
            text_append_bytes(text, bytes + at, length);
        at += length ? length : 1;
    }
    text_append_char(text, '"');
}

static void begin_value(JsonWriter *json, const char *key) {
    if (json->needs_comma)
        text_append_char(json->text, ',');
    json->needs_comma = true;
    if (key) {
        append_quoted(json->text, key, strlen(key));
        text_append_char(json->text, ':');
    }
}

void json_write_raw(JsonWriter *json, const char *key, const char *value) {
    begin_value(json, key);
    text_append(json->text, value);
}

void json_open_object(JsonWriter *json, const char *key) {
    json_write_raw(json, key, "{");
    json->needs_comma = false;
}

void json_close_object(JsonWriter *json) {
    text_append_char(json->text, '}');
    json->needs_comma = true;
}

void json_open_array(JsonWriter *json, const char *key) {
    json_write_raw(json, key, "[");
    json->needs_comma = false;
}

void json_close_array(JsonWriter *json) {
    text_append_char(json->text, ']');
    json->needs_comma = true;
}

void json_write_bytes(JsonWriter *json, const char *key, const char *value, size_t size) {
    begin_value(json, key);
    append_quoted(json->text, value, size);
}

void json_write_string(JsonWriter *json, const char *key, const char *value) {
    if (value)
        json_write_bytes(json, key, value, strlen(value));
    else
        json_write_null(json, key);
}

void json_write_number(JsonWriter *json, const char *key, int64_t value) {
    begin_value(json, key);
    text_append_number(json->text, value);
}

void json_write_bool(JsonWriter *json, const char *key, bool value) {
    json_write_raw(json, key, value ? "true" : "false");
}

void json_write_null(JsonWriter *json, const char *key) {
    json_write_raw(json, key, "null");
}
