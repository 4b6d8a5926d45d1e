// Picks a language and an encoding, answers conditional requests, and fills in a link's preview.
#include "server/http/pages.h"

#include "platform/i18n/catalog.h"

#include <event2/http.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// Browsers send the first header on https, and the second with every navigation.
static bool is_from_browser(const HttpRequest *http) {
    return http_get_header(http, "Sec-Fetch-Dest") ||
           http_get_header(http, "Upgrade-Insecure-Requests");
}

// A shared link names its sender's language in `hl`, since a chat's crawler sends no
// Accept-Language. It applies only if `is_preview`: a recipient's page is in their own language.
static const char *choose_language(const HttpRequest *http, bool is_preview) {
    const json_t *languages = http->server->site.languages;
    QueryValue asked = http_get_query(http, "lang");
    if (!asked.given && is_preview)
        asked = http_get_query(http, "hl");
    const char *header = http_get_header(http, "Accept-Language");
    const char *best = json_string_value(json_array_get(languages, 0));
    for (size_t i = 0; i < json_array_size(languages); i++) {
        const char *language = json_string_value(json_array_get(languages, i));
        if (strcmp(asked.text, language) == 0)
            return language;
        if (http_get_quality(header, language) > http_get_quality(header, best))
            best = language;
    }
    const char *preferred = http->server->default_language;
    return preferred && *preferred ? preferred : best;
}

static Encoding choose_encoding(const HttpRequest *http, const SiteFile *file) {
    const char *header = http_get_header(http, "Accept-Encoding");
    int encoding = 0;
    while (encoding < ENCODING_IDENTITY &&
           !(file->bodies[encoding].data && http_get_quality(header, ENCODING_NAMES[encoding]) > 0))
        encoding++;
    return (Encoding)encoding;
}

static void add_security_headers(const HttpRequest *http, const SiteFile *file) {
    static const char no_frames[] = "frame-ancestors 'none'";
    const Site *site = &http->server->site;
    const json_t *embed = site_page(site, "/embed", &(PathParts){0});
    const char *language = NULL;
    const json_t *path = NULL;
    bool may_be_framed = false;
    json_object_foreach((json_t *)embed, language, path) {
        may_be_framed |= strcmp(json_string_value(path), file->path) == 0;
    }
    const char *rule = may_be_framed ? strstr(site->policy, no_frames) : NULL;
    char policy[1024];
    if (rule)
        (void)snprintf(policy, sizeof policy, "%.*sframe-ancestors *%s", (int)(rule - site->policy),
                       site->policy, rule + strlen(no_frames));
    // A page probes the stable URL before it moves there.
    const char *sources = rule ? NULL : strstr(site->policy, "connect-src");
    bool adds_source = sources && *http->server->stable_url;
    if (adds_source)
        (void)snprintf(policy, sizeof policy, "%.*sconnect-src %s%s", (int)(sources - site->policy),
                       site->policy, http->server->stable_url, sources + strlen("connect-src"));
    http_add_header(http, "Content-Security-Policy", rule || adds_source ? policy : site->policy);
    // A room's address is its invitation.
    http_add_header(http, "Referrer-Policy", "no-referrer");
}

static void send_file(const HttpRequest *http, int status, const SiteFile *file,
                      const char *varies) {
    Encoding encoding = choose_encoding(http, file);
    char etag[128];
    (void)snprintf(etag, sizeof etag, "\"%s-%s\"", file->etag, ENCODING_NAMES[encoding]);
    add_security_headers(http, file);
    http_add_header(http, "Vary", varies);
    http_add_header(http, "Cache-Control", file->cache);
    const char *known = http_get_header(http, "If-None-Match");
    if (status == HTTP_OK)
        http_add_header(http, "ETag", etag);
    if (status == HTTP_OK && known && strstr(known, etag)) {
        http_send_static(http, HTTP_NOTMODIFIED, file->type, (Bytes){0});
        return;
    }
    if (encoding != ENCODING_IDENTITY)
        http_add_header(http, "Content-Encoding", ENCODING_NAMES[encoding]);
    http_send_static(http, status, file->type, file->bodies[encoding]);
}

static void append_escaped(Text *html, const char *value) {
    for (; *value; value++)
        if (strchr("&<>\"'", *value))
            text_format(html, "&#%d;", *value);
        else
            text_append_char(html, *value);
}

// A client that takes Brotli gets the stored file, unless it is following a shared link.
static bool may_be_crawler(const HttpRequest *http, const SiteFile *file) {
    return !is_from_browser(http) && (choose_encoding(http, file) != ENCODING_BROTLI ||
                                      http_get_query(http, "openExternalBrowser").given);
}

// Open Graph needs an absolute og:image, and the build does not know the site's origin.
static void send_page(const HttpRequest *http, int status, const SiteFile *file) {
    static const char tag[] = "property=\"og:image\" content=\"";
    const char *page = file->bodies[ENCODING_IDENTITY].data;
    size_t size = file->bodies[ENCODING_IDENTITY].size;
    const char *url = may_be_crawler(http, file) ? memmem(page, size, tag, sizeof tag - 1) : NULL;
    if (!url) {
        send_file(http, status, file, "Accept-Encoding, Accept-Language");
        return;
    }
    url += sizeof tag - 1;
    const char *path = url + strspn(url, "./");
    Text html = {0};
    text_append_bytes(&html, page, (size_t)(url - page));
    append_escaped(&html, origin_for(http).url);
    text_append_char(&html, '/');
    text_append_bytes(&html, path, (size_t)(page + size - path));
    add_security_headers(http, file);
    http_add_header(http, "Vary", "Accept-Language");
    http_add_header(http, "Cache-Control", file->cache);
    http_send_text(http, status, file->type, &html);
}

typedef struct {
    Job queued;
    CommandJob command; // used instead of the job for a cached entity
    HttpRequest http;
    const SiteFile *file;
    const PagePreview *kind;
    Preview preview;
    bool found;
    PathParts parts;
    char query[];
} PreviewJob;

static void write_tag(Text *html, const char *name, const char *start, const char *rest) {
    text_format(html, "<meta property=\"og:%s\" content=\"", name);
    append_escaped(html, start);
    append_escaped(html, rest);
    text_append(html, "\">");
}

static void write_tags(Text *html, const Preview *preview, const char *origin) {
    char locale[16];
    (void)snprintf(locale, sizeof locale, "%s", catalog_find(preview->language, "language.locale"));
    if (strchr(locale, '-'))
        *strchr(locale, '-') = '_';
    write_tag(html, "type", "website", "");
    write_tag(html, "site_name", "Makhos", "");
    write_tag(html, "locale", locale, "");
    write_tag(html, "title", text_string(&preview->title), "");
    write_tag(html, "description", text_string(&preview->description), "");
    write_tag(html, "image", origin, text_string(&preview->image));
    write_tag(html, "image:width", "1200", "");
    write_tag(html, "image:height", "630", "");
    text_append(html, "<meta name=\"twitter:card\" content=\"summary_large_image\">");
}

// The preview takes the place of the page's own, between these marks.
static void send_with_preview(const HttpRequest *http, const SiteFile *file,
                              const Preview *preview) {
    static const char opening[] = "<!--preview-->";
    static const char closing[] = "<!--/preview-->";
    const char *page = file->bodies[ENCODING_IDENTITY].data;
    size_t size = file->bodies[ENCODING_IDENTITY].size;
    const char *start = memmem(page, size, opening, sizeof opening - 1);
    const char *end = memmem(page, size, closing, sizeof closing - 1);
    Text html = {0};
    text_append_bytes(&html, page, (size_t)(start - page));
    write_tags(&html, preview, origin_for(http).url);
    end += sizeof closing - 1;
    text_append_bytes(&html, end, (size_t)(page + size - end));
    add_security_headers(http, file);
    http_add_header(http, "Vary", "Accept-Language");
    if (!*preview->part)
        http_add_header(http, "Cache-Control", file->cache);
    http_send_text(http, HTTP_OK, file->type, &html);
}

static bool describe(Database *database, Job *queued) {
    PreviewJob *preview_job = (PreviewJob *)queued;
    return preview_job->found = preview_job->kind->describe(database, &preview_job->preview);
}

// The page always loads, and itself explains what is missing, or an outage.
static void send_plain(Job *queued) {
    const PreviewJob *preview_job = (PreviewJob *)queued;
    send_page(&preview_job->http, HTTP_OK, preview_job->file);
}

// A guesser gets the page with nothing in it to say that the guess was right.
static void on_described(Job *queued, bool ok) {
    PreviewJob *preview_job = (PreviewJob *)queued;
    const HttpRequest *http = &preview_job->http;
    RateLimiter *limiter = &http->server->limiter;
    bool may_know = ok && !rate_limiter_get_wait(limiter, http->client_id, &GUESSES);
    if (may_know && !preview_job->found && *preview_job->parts.first)
        rate_limiter_charge_guess(
            limiter, http->client_id,
            rate_limiter_hash(limiter, preview_job->parts.first, strlen(preview_job->parts.first)));
    if (!queued->is_late && may_know && preview_job->found)
        send_with_preview(http, preview_job->file, &preview_job->preview);
    else if (!queued->is_late)
        send_plain(queued);
    text_free(&preview_job->preview.title);
    text_free(&preview_job->preview.description);
    text_free(&preview_job->preview.image);
    free(preview_job);
}

static void on_entity_loaded(CommandJob *command, CachedEntity *cached, const DomainError *error) {
    PreviewJob *preview_job = (PreviewJob *)((char *)command - offsetof(PreviewJob, command));
    preview_job->found = cached != NULL;
    if (cached)
        preview_job->kind->describe_cached(&cached->entity, &preview_job->preview);
    on_described(&preview_job->queued, cached || strcmp(error->key, "not-found") == 0);
}

// False if the page is to go as it is.
static bool start_preview(const HttpRequest *http, const SiteFile *file, const PagePreview *kind,
                          const PathParts *parts) {
    Server *server = http->server;
    const char *query = http_get_query_string(http);
    size_t size = query ? strlen(query) + 1 : 1;
    if (kind->unlisted)
        http_add_header(http, "X-Robots-Tag", "noindex");
    // A browser on its way to a page that is nobody's own is better served by the compressed file.
    if (!*parts->first && http_get_header(http, "Sec-Fetch-Dest"))
        return false;
    if (!entity_cache_is_healthy(&server->cache) ||
        rate_limiter_get_wait(&server->limiter, http->client_id, &REQUESTS))
        return false;
    rate_limiter_charge(&server->limiter, http->client_id, &REQUESTS, 1);
    PreviewJob *preview_job = malloc(sizeof *preview_job + size);
    if (!preview_job)
        return false;
    *preview_job =
        (PreviewJob){{JOB_TYPE_READ, describe, on_described, send_plain, .client = http->client_id},
                     {.done = on_entity_loaded, .client = http->client_id},
                     *http,
                     file,
                     kind,
                     {choose_language(http, true), preview_job->parts.first, preview_job->query},
                     .parts = *parts};
    memcpy(preview_job->query, query ? query : "", size);
    if (kind->kind)
        entity_cache_submit(&server->cache, kind->kind, preview_job->parts.first,
                            &preview_job->command);
    else
        entity_cache_send(&server->cache, &preview_job->queued);
    return true;
}

void serve_site(const HttpRequest *http, const char *path, const PagePreview *previews) {
    const Site *site = &http->server->site;
    const SiteFile *file = site_file(site, path);
    if (!site->file_count) {
        http_send_error(http, 404, "no-site", "this program was built without the site");
        return;
    }
    if (file) {
        send_file(http, HTTP_OK, file, "Accept-Encoding");
        return;
    }
    PathParts parts;
    const json_t *page = site_page(site, path, &parts);
    const json_t *name = json_object_get(page ? page : site->not_found,
                                         choose_language(http, !is_from_browser(http)));
    file = site_file(site, json_string_value(name));
    while (previews->path && !path_matches(previews->path, path, &parts))
        previews++;
    if (!page || !previews->path || !start_preview(http, file, previews, &parts))
        send_page(http, page ? HTTP_OK : HTTP_NOTFOUND, file);
}
