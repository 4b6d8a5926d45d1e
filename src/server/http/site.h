// The site inside the program, as the web build describes it in site.json.
#pragma once

#include "base/bytes.h"
#include "base/text.h"

#include <jansson.h>

typedef enum { ENCODING_BROTLI, ENCODING_GZIP, ENCODING_IDENTITY, ENCODINGS } Encoding;

extern const char *const ENCODING_NAMES[ENCODINGS];

typedef struct {
    const char *path;
    const char *type;
    const char *cache;
    const char *etag;
    Bytes bodies[ENCODINGS]; // the data is NULL for an encoding that it lacks
} SiteFile;

typedef struct {
    json_t *manifest;   // owns the rest
    const char *policy; // the Content-Security-Policy
    json_t *languages;  // their codes, the default first
    json_t *pages;      // each is its "path", and the path of its file in each language
    json_t *not_found;
    SiteFile *files; // sorted by path
    size_t file_count;
} Site;

// What a pattern's stars stood for, truncated if too long.
typedef struct {
    char first[96];
    char second[96];
} PathParts;

// A program built without the site gives one with no files.
bool site_load(Site *site);
void site_free(Site *site);

const SiteFile *site_file(const Site *site, const char *path);
const json_t *site_page(const Site *site, const char *path, PathParts *parts);

// A "*" in the pattern stands for one segment. A slash at the path's end is ignored.
bool path_matches(const char *pattern, const char *path, PathParts *parts);

// Writes each file under `directory`. On failure `path` is the file that failed, and errno says
// why.
bool site_export(const Site *site, const char *directory, Text *path);
