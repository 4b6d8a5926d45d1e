// Writes compact JSON to a Text: JsonWriter json = {.text = &text};
// Each value takes its key first, which is NULL inside an array and at the top.
// The WebAssembly size budget rules out Jansson, and the pages and commands share their writers.
#pragma once

#include "base/text.h"

typedef struct {
    Text *text;
    bool needs_comma;
} JsonWriter;

void json_open_object(JsonWriter *json, const char *key);
void json_close_object(JsonWriter *json);
void json_open_array(JsonWriter *json, const char *key);
void json_close_array(JsonWriter *json);

// NULL is written as null. Bytes that are not UTF-8 become U+FFFD.
void json_write_string(JsonWriter *json, const char *key, const char *value);
void json_write_bytes(JsonWriter *json, const char *key, const char *value, size_t size);
void json_write_number(JsonWriter *json, const char *key, int64_t value);
void json_write_bool(JsonWriter *json, const char *key, bool value);
void json_write_null(JsonWriter *json, const char *key);

// A value that is JSON already.
void json_write_raw(JsonWriter *json, const char *key, const char *value);
