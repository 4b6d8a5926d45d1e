#include "apps/checkerboard/options.h"

#include "platform/assets/assets.h"
#include "platform/os/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct {
    const char *name;
    int value;
    int min;
    int max;
} numbers[NUMBER_OPTION_COUNT] = {
    {"allscores", 0, 0, 1},      {"book", 2, 0, BEST_MOVES_ONLY},
    {"enable_wld", 1, 0, 1},     {"hashsize", 64, 1, 4096},
    {"max_dbpieces", 24, 0, 24}, {"searchthreads", 1, 1, MAX_THREADS},
};

static char chosen_directory[PATH_BYTES]; // empty for the default
static char default_directory[PATH_BYTES];

static int find_number_option(const char *name) {
    for (int index = 0; index < NUMBER_OPTION_COUNT; index++) {
        if (strcmp(numbers[index].name, name) == 0) {
            return index;
        }
    }
    return -1;
}

static bool parse_option(const char *name, const char *value, char reply[TEXT_BYTES]) {
    if (strcmp(name, "dbpath") == 0) {
        value += strspn(value, " ");
        size_t length = strcspn(value, "\r\n");
        if (length >= PATH_BYTES) {
            (void)snprintf(reply, TEXT_BYTES, "dbpath must be under %d bytes", PATH_BYTES);
            return false;
        }
        (void)snprintf(chosen_directory, PATH_BYTES, "%.*s", (int)length, value);
        return true;
    }
    int index = find_number_option(name);
    if (index < 0) {
        return false;
    }
    char *end = NULL;
    long number = strtol(value, &end, 10);
    if (end == value || number < numbers[index].min || number > numbers[index].max) {
        (void)snprintf(reply, TEXT_BYTES, "%s must be from %d to %d", name, numbers[index].min,
                       numbers[index].max);
        return false;
    }
    numbers[index].value = (int)number;
    return true;
}

// Reads the stored options at the first call. An invalid line leaves its option at the default.
static void load_options(void) {
    static bool is_loaded;
    if (is_loaded) {
        return;
    }
    is_loaded = true;
    Text directory = {0};
    Text path = {0};
    Text contents = {0};
    if (get_table_directory(RULES_AMERICAN, &directory) && data_directory(&path)) {
        (void)snprintf(default_directory, PATH_BYTES, "%s", text_string(&directory));
        text_append(&path, "/checkerboard.ini");
        file_read(text_string(&path), &contents);
    }
    for (char *rest = contents.bytes; rest;) {
        char *value = strsep(&rest, "\n");
        const char *name = strsep(&value, " ");
        char ignored[TEXT_BYTES];
        parse_option(name, value ? value : "", ignored);
    }
    text_free(&directory);
    text_free(&path);
    text_free(&contents);
}

static bool store_options(void) {
    Text contents = {0};
    for (int index = 0; index < NUMBER_OPTION_COUNT; index++) {
        text_format(&contents, "%s %d\n", numbers[index].name, numbers[index].value);
    }
    text_format(&contents, "dbpath %s\n", chosen_directory);
    Text path = {0};
    bool stored = data_directory(&path) && directory_create(text_string(&path));
    text_append(&path, "/checkerboard.ini");
    stored = stored && file_write_atomic(text_string(&path), contents.bytes, contents.length);
    text_free(&path);
    text_free(&contents);
    return stored;
}

int options_get_number(NumberOption option) {
    load_options();
    return numbers[option].value;
}

const char *options_get_table_directory(void) {
    load_options();
    return *chosen_directory ? chosen_directory : default_directory;
}

bool options_format(const char *name, char reply[TEXT_BYTES]) {
    if (strcmp(name, "dbpath") == 0) {
        (void)snprintf(reply, PATH_BYTES, "%s", options_get_table_directory());
        return true;
    }
    int index = find_number_option(name);
    if (index >= 0) {
        (void)snprintf(reply, PATH_BYTES, "%d", options_get_number((NumberOption)index));
    }
    return index >= 0;
}

bool options_set(const char *name, const char *value, char reply[TEXT_BYTES]) {
    load_options();
    if (!parse_option(name, value, reply)) {
        return false;
    }
    if (!store_options()) {
        (void)snprintf(reply, TEXT_BYTES, "%s is set, but checkerboard.ini cannot be written",
                       name);
        return true;
    }
    return options_format(name, reply);
}
