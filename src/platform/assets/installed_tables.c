// The endgame tables that were built on this machine.
#include "engine/endgame/generator/table_specs.h"
#include "platform/assets/assets.h"
#include "platform/assets/embedded.h"
#include "platform/os/files.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_TABLE_FILES = 32 };

// Immutable once loaded, because other threads probe it without a lock. A rescan makes a new set,
// which shares the file contents of `previous`.
struct TableSet {
    EngineData engine_data;
    Tables *tables;
    int file_count;
    Bytes files[MAX_TABLE_FILES + 1];
    char *names[MAX_TABLE_FILES];
    uint64_t fingerprint;
    TableSet *previous;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static TableSet *installed[RULES_COUNT];

bool get_table_directory(Rules rules, Text *path) {
    bool found = data_directory(path);
    text_format(path, "/endgames/%s", rule_set(rules)->name);
    return found && !path->failed;
}

static bool is_temporary_file(const char *name) {
    const char *extension = strrchr(name, '.');
    return extension && strcmp(extension, ".tmp") == 0;
}

// A file is used for what it holds. But under another table's name it hides that one's absence.
static void check_name(const char *path, const char *name, Rules rules, Bytes bytes) {
    for (const TableSpec *spec = LARGE_TABLE_SPECS; spec->name; spec++) {
        const char *error = strcmp(spec->name, name) ? NULL : table_spec_check(spec, rules, bytes);
        if (error)
            (void)fprintf(stderr, "makhos: %s is misnamed: %s\n", path, error);
    }
}

static void add_file(TableSet *set, Rules rules, const char *path, const char *name) {
    for (int i = 0; i < set->file_count; i++)
        if (strcmp(set->names[i], name) == 0)
            return;
    Bytes file = {0};
    char *copy = strdup(name);
    const char *error = set->file_count == MAX_TABLE_FILES ? "the directory has too many tables"
                        : !copy || !file_load(path, &file)
                            ? strerror(errno)
                            : tables_add(set->tables, file.data, file.size);
    if (error) {
        warn_unused_file(path, error);
        file_unload(file);
        free(copy);
        return;
    }
    check_name(path, name, rules, file);
    set->names[set->file_count] = copy;
    set->files[set->file_count++] = file;
}

// Returns a hash of the size and modification time of each file in `directory`. With a `set`, also
// adds the files to it.
static uint64_t scan_directory(Rules rules, const char *directory, TableSet *set) {
    DirectoryListing listing;
    if (!directory_list(directory, &listing) && errno != ENOENT && set)
        warn_unused_file(directory, strerror(errno));
    uint64_t fingerprint = 0;
    for (size_t i = 0; i < listing.count; i++) {
        if (is_temporary_file(listing.names[i]))
            continue;
        Text path = {0};
        struct stat status = {0};
        text_format(&path, "%s/%s", directory, listing.names[i]);
        (void)stat(text_string(&path), &status);
        fingerprint = mix64(fingerprint + (uint64_t)status.st_size) + (uint64_t)status.st_mtime;
        if (set)
            add_file(set, rules, text_string(&path), listing.names[i]);
        text_free(&path);
    }
    directory_listing_free(&listing);
    return fingerprint;
}

static TableSet *load_set(Rules rules, const char *directory, TableSet *previous) {
    TableSet *set = calloc(1, sizeof *set);
    Tables *tables = set ? load_embedded_tables(rules) : NULL;
    if (!tables) {
        free(set);
        return NULL;
    }
    if (previous)
        *set = *previous;
    set->previous = previous;
    set->engine_data = *embedded_engine_data(rules);
    set->engine_data.tables = set->tables = tables;
    for (int i = 0; i < set->file_count; i++)
        warn_unused_file(set->names[i], tables_add(tables, set->files[i].data, set->files[i].size));
    set->fingerprint = scan_directory(rules, directory, set);
    return set;
}

TableSet *table_set_load(Rules rules, const char *directory) {
    return load_set(rules, directory, NULL);
}

const Tables *table_set_get_tables(const TableSet *set) {
    return set->tables;
}

void table_set_destroy(TableSet *set) {
    if (!set)
        return;
    tables_destroy(set->tables);
    for (int i = 0; i < set->file_count; i++) {
        file_unload(set->files[i]);
        free(set->names[i]);
    }
    free(set);
}

// Returns NULL if there is no data directory or memory runs out.
static const TableSet *get_installed_set(Rules rules, bool rescans) {
    Text directory = {0};
    pthread_mutex_lock(&lock);
    TableSet *set = installed[rules];
    if ((!set || rescans) && get_table_directory(rules, &directory) &&
        (!set || set->fingerprint != scan_directory(rules, directory.bytes, NULL))) {
        TableSet *loaded = load_set(rules, directory.bytes, set);
        set = installed[rules] = loaded ? loaded : set;
    }
    pthread_mutex_unlock(&lock);
    text_free(&directory);
    return set;
}

const EngineData *installed_engine_data(Rules rules) {
    const TableSet *set = get_installed_set(rules, false);
    return set ? &set->engine_data : embedded_engine_data(rules);
}

const Bytes *installed_table_files(Rules rules, bool rescans) {
    static const Bytes NO_FILES[1];
    const TableSet *set = get_installed_set(rules, rescans);
    return set ? set->files : NO_FILES;
}
