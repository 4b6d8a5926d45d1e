#include "platform/assets/assets.h"
#include "platform/assets/embedded.h"

extern const EmbeddedFile DATA_FILES[];

// NULL if the file belongs to another rule set.
static const char *name_within(Rules rules, const EmbeddedFile *file) {
    const char *directory = rule_set(rules)->name;
    size_t length = strlen(directory);
    bool inside = strncmp(file->path, directory, length) == 0 && file->path[length] == '/';
    return inside ? file->path + length + 1 : NULL;
}

Bytes embedded_file(Rules rules, const char *name) {
    for (const EmbeddedFile *file = DATA_FILES; file->path; file++) {
        const char *own = name_within(rules, file);
        if (own && strcmp(own, name) == 0)
            return embedded_bytes(file);
    }
    return (Bytes){0};
}

const char *embedded_name(Rules rules, int index) {
    for (const EmbeddedFile *file = DATA_FILES; file->path; file++) {
        const char *name = name_within(rules, file);
        if (name && index-- == 0)
            return name;
    }
    return NULL;
}

Bytes embedded_scan_model(void) {
    return embedded_find(DATA_FILES, "scan.bin");
}

extern const EmbeddedFile SITE_FILES[];

Bytes embedded_site_manifest(void) {
    return embedded_find(SITE_FILES, "site.json");
}

Bytes embedded_site_bodies(void) {
    return embedded_find(SITE_FILES, "site.bin");
}
