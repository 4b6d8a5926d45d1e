#include "server/http/site.h"

#include "platform/assets/assets.h"
#include "platform/os/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const ENCODING_NAMES[ENCODINGS] = {"br", "gzip", "identity"};

static int compare_files(const void *first, const void *second) {
    return strcmp(((const SiteFile *)first)->path, ((const SiteFile *)second)->path);
}

const SiteFile *site_file(const Site *site, const char *path) {
    if (!path || !site->file_count)
        return NULL;
    return bsearch(&(SiteFile){path}, site->files, site->file_count, sizeof(SiteFile),
                   compare_files);
}

bool path_matches(const char *pattern, const char *path, PathParts *parts) {
    parts->first[0] = parts->second[0] = 0;
    for (; *pattern; pattern++) {
        size_t length = *pattern == '*' ? strcspn(path, "/") : *pattern == *path;
        if (!length)
            return false;
        if (*pattern == '*')
            (void)snprintf(*parts->first ? parts->second : parts->first, sizeof parts->first,
                           "%.*s", (int)length, path);
        path += length;
    }
    return !*path || strcmp(path, "/") == 0;
}

const json_t *site_page(const Site *site, const char *path, PathParts *parts) {
    for (size_t i = 0; i < json_array_size(site->pages); i++) {
        const json_t *page = json_array_get(site->pages, i);
        if (path_matches(json_string_value(json_object_get(page, "path")), path, parts))
            return page;
    }
    return NULL;
}

static bool read_file(json_t *entry, Bytes bodies, SiteFile *file) {
    for (int encoding = 0; encoding < ENCODINGS; encoding++) {
        json_t *range = json_object_get(entry, ENCODING_NAMES[encoding]);
        size_t offset = (size_t)json_integer_value(json_array_get(range, 0));
        size_t size = (size_t)json_integer_value(json_array_get(range, 1));
        if (range && offset <= bodies.size && size <= bodies.size - offset)
            file->bodies[encoding] = (Bytes){(const char *)bodies.data + offset, size};
    }
    return file->bodies[ENCODING_IDENTITY].data &&
           json_unpack(entry, "{s:s,s:s,s:s,s:s}", "path", &file->path, "type", &file->type,
                       "cache", &file->cache, "etag", &file->etag) == 0;
}

bool site_load(Site *site) {
    *site = (Site){0};
    Bytes manifest = embedded_site_manifest();
    if (!manifest.data)
        return true;
    json_t *files = NULL;
    site->manifest = json_loadb(manifest.data, manifest.size, 0, NULL);
    if (json_unpack(site->manifest, "{s:s,s:o,s:o,s:o,s:o}", "csp", &site->policy, "files", &files,
                    "languages", &site->languages, "routes", &site->pages, "notFound",
                    &site->not_found) != 0)
        return false;
    site->files = calloc(json_array_size(files) + 1, sizeof *site->files);
    if (!site->files)
        return false;
    for (size_t i = 0; i < json_array_size(files); i = ++site->file_count)
        if (!read_file(json_array_get(files, i), embedded_site_bodies(), &site->files[i]))
            return false;
    qsort(site->files, site->file_count, sizeof *site->files, compare_files);
    return true;
}

void site_free(Site *site) {
    json_decref(site->manifest);
    free(site->files);
    *site = (Site){0};
}

bool site_export(const Site *site, const char *directory, Text *path) {
    for (const SiteFile *file = site->files; file < site->files + site->file_count; file++) {
        Bytes body = file->bodies[ENCODING_IDENTITY];
        text_clear(path);
        text_format(path, "%s%s", directory, file->path);
        errno = ENOMEM;
        if (path->failed)
            return false;
        char *slash = strrchr(path->bytes, '/');
        *slash = 0;
        if (!directory_create(path->bytes))
            return false;
        *slash = '/';
        if (!file_write_atomic(path->bytes, body.data, body.size))
            return false;
    }
    return true;
}
