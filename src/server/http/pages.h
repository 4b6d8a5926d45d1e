// Serves the site's pages and files.
#pragma once

#include "server/http/http_request.h"

// A link preview for chat apps (Open Graph). The texts are plain.
typedef struct {
    const char *language;
    const char *part;  // the path's "*"
    const char *query; // or NULL
    Text title;
    Text description;
    Text image; // the path on this site of a PNG of 1200 by 630
} Preview;

typedef struct {
    const char *path; // as the site lists the page
    // Runs on the store's thread. False if there is no such thing.
    bool (*describe)(Database *database, Preview *preview);
    bool unlisted; // its address is a secret
    // In place of `describe`, where the log is too long to replay for each request: the path's "*"
    // is the id of an entity of this kind, which comes from the cache.
    const Kind *kind;
    void (*describe_cached)(const Entity *entity, Preview *preview);
} PagePreview;

// The previews end with one that has no path.
void serve_site(const HttpRequest *http, const char *path, const PagePreview *previews);
