// The image routes. Images are drawn on a worker thread. An address has one worker job running at a
// time, and the cache is checked again there, so a class that opens one link has it drawn once.
#include "game/notation/notation.h"
#include "platform/image/image.h"
#include "server/http/router.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { CACHE_BYTES = 32 << 20 };

static const RateLimit STILLS = {300, 200, "too-many-pictures",
                                 "this address has asked for too many pictures; wait a moment"};
static const RateLimit ANIMATIONS = {60, 3000, "too-many-pictures",
                                     "this address has asked for too many GIFs; wait a moment"};

// Replies share it with the cache, so that many slow readers of one GIF cost no memory.
typedef struct {
    UT_hash_handle hh;
    atomic_int references;
    size_t size;
    char key_then_bytes[];
} CachedImage;

static struct {
    pthread_mutex_t mutex;
    CachedImage *images; // least recently used first
    size_t bytes;
} cache = {PTHREAD_MUTEX_INITIALIZER};

typedef struct {
    ImageFormat format;
    char key[sizeof(QueryValue){0}.text + 1]; // the format's number, then the query
} ImageRequest;

static bool read_choice(Request *request, const char *name, const char *fallback, const char *other,
                        bool *is_other) {
    QueryValue value = request_get_query(request, name);
    *is_other = strcmp(value.text, other) == 0;
    return *is_other || !*value.text || strcmp(value.text, fallback) == 0 ||
           reply_error(request, 400, "bad-request", "%s must be %s or %s", name, fallback, other);
}

static bool read_game(Request *request, Game *game) {
    QueryValue name = request_get_query(request, "rules");
    QueryValue fen = request_get_query(request, "fen");
    Rules rules = RULES_AMERICAN;
    NotationError error;
    if (*name.text && !rules_from_name(name.text, &rules))
        return reply_error(request, 400, "bad-request", "rules must be american or thai");
    Position start = position_start(rules);
    if (*fen.text && !fen_read(rules, fen.text, &start, &error))
        return REJECT_BECAUSE(&request->error, "bad-position", &error.message);
    if (!game_init(game, &start))
        return reply_error(request, 503, "unavailable", "the server is out of memory");
    return game_play_record(game, request_get_query(request, "moves").text, &error) ||
           REJECT_BECAUSE(&request->error, "illegal-move", &error.message);
}

static size_t get_footprint(const CachedImage *image) {
    return sizeof *image + image->hh.keylen + image->size;
}

static void release_image(const void *data, size_t size, void *image) {
    (void)data;
    (void)size;
    if (--((CachedImage *)image)->references == 0)
        free(image);
}

// The caller holds the mutex.
static void reply_image(Request *request, CachedImage *image) {
    const ImageRequest *asked = request->data;
    image->references++;
    reply_header(request, "Cache-Control", "public, max-age=604800");
    reply_header(request, "Content-Security-Policy", "default-src 'none'");
    reply_borrowed(request, image_media_type(asked->format),
                   (Bytes){image->key_then_bytes + image->hh.keylen, image->size}, release_image,
                   image);
}

static bool reply_from_cache(Request *request) {
    const ImageRequest *asked = request->data;
    size_t length = strlen(asked->key);
    CachedImage *image = NULL;
    pthread_mutex_lock(&cache.mutex);
    HASH_FIND(hh, cache.images, asked->key, length, image);
    if (image) {
        HASH_DEL(cache.images, image);
        HASH_ADD(hh, cache.images, key_then_bytes, length, image);
        reply_image(request, image);
    }
    pthread_mutex_unlock(&cache.mutex);
    return image != NULL;
}

static void cache_and_reply(Request *request, const Text *bytes) {
    const ImageRequest *asked = request->data;
    size_t length = strlen(asked->key);
    CachedImage *image = bytes->failed ? NULL : malloc(sizeof *image + length + bytes->length);
    if (!image) {
        REJECT(&request->error, "no-memory");
        return;
    }
    *image = (CachedImage){.references = 1, .size = bytes->length};
    memcpy(image->key_then_bytes, asked->key, length);
    memcpy(image->key_then_bytes + length, bytes->bytes, image->size);
    pthread_mutex_lock(&cache.mutex);
    HASH_ADD(hh, cache.images, key_then_bytes, length, image);
    cache.bytes += get_footprint(image);
    reply_image(request, image);
    while (cache.images && cache.bytes > CACHE_BYTES) {
        CachedImage *oldest = cache.images;
        cache.bytes -= get_footprint(oldest); // NOLINT(clang-analyzer-*): it misreads uthash
        HASH_DEL(cache.images, oldest);       // NOLINT(clang-analyzer-*)
        release_image(NULL, 0, oldest);
    }
    pthread_mutex_unlock(&cache.mutex);
}

static void draw_image(Request *request) {
    if (reply_from_cache(request))
        return;
    Game game = {0};
    Image image = {((const ImageRequest *)request->data)->format, &game};
    bool red_below = false;
    bool is_valid = read_choice(request, "side", "black", "red", &red_below) &&
                    read_choice(request, "numbers", "off", "on", &image.numbers) &&
                    read_choice(request, "wide", "off", "on", &image.wide) &&
                    read_game(request, &game);
    image.bottom = red_below ? RED : BLACK;
    Text bytes = {0};
    Message error;
    if (is_valid && image_draw(&bytes, &image, &error)) {
        request->http.server->metrics.images++;
        cache_and_reply(request, &bytes);
    } else if (is_valid) {
        REJECT_BECAUSE(&request->error, "bad-picture", &error);
    }
    text_free(&bytes);
    game_free(&game);
}

static void find_image(Request *request, ImageFormat format) {
    ImageRequest *asked = request->data;
    asked->format = format;
    if (snprintf(asked->key, sizeof asked->key, "%d%s", (int)format,
                 request->query ? request->query : "") >= (int)sizeof asked->key)
        reply_error(request, 400, "bad-request", "a picture's query may take at most 4 KB");
    else if (!reply_from_cache(request))
        request_charge(request, format == IMAGE_GIF ? &ANIMATIONS : &STILLS);
}

static void find_svg(Request *request) {
    find_image(request, IMAGE_SVG);
}

static void find_png(Request *request) {
    find_image(request, IMAGE_PNG);
}

static void find_gif(Request *request) {
    find_image(request, IMAGE_GIF);
}

static const ErrorMapping IMAGE_ERRORS[] = {{"bad-picture", 422, "that cannot be drawn"}, {0}};

const Feature IMAGES = {
    .errors = IMAGE_ERRORS,
    .routes = ROUTES({"GET /api/v1/diagram.svg",
                      &ANYONE,
                      {LOOP(find_svg), WORKER(draw_image)},
                      DATA(ImageRequest, NULL)},
                     {"GET /api/v1/diagram.png",
                      &ANYONE,
                      {LOOP(find_png), WORKER(draw_image)},
                      DATA(ImageRequest, NULL)},
                     {"GET /api/v1/diagram.gif",
                      &ANYONE,
                      {LOOP(find_gif), WORKER(draw_image)},
                      .cost = 10,
                      DATA(ImageRequest, NULL)}),
};
