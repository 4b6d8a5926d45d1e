// The routes that the server answers are exactly those of api/openapi.json. The tests in
// tests/server hold each reply to it.
#include "server/api/features.h"
#include "support/positions.h"

#include <ctype.h>
#include <string.h>

// "get" and "/a/{id}" give "GET /a/*".
static Text route_of(const char *method, const char *path) {
    Text route = {0};
    for (; *method; method++)
        text_append_char(&route, (char)toupper(*method));
    text_append_char(&route, ' ');
    for (; *path; path++) {
        text_append_char(&route, *path == '{' ? '*' : *path);
        if (*path == '{')
            path = strchr(path, '}');
    }
    return route;
}

static json_t *described_routes(void) {
    json_t *api = json_load_file("api/openapi.json", JSON_REJECT_DUPLICATES, NULL);
    json_t *routes = json_object();
    const char *path = NULL;
    const char *method = NULL;
    json_t *methods = NULL;
    json_t *operation = NULL;
    json_object_foreach(json_object_get(api, "paths"), path, methods) {
        json_object_foreach(methods, method, operation) {
            assert_non_null(json_object_get(operation, "operationId"));
            assert_non_null(json_object_get(operation, "tags"));
            Text route = route_of(method, path);
            json_object_set(routes, route.bytes, operation);
            text_free(&route);
        }
    }
    json_decref(api);
    return routes;
}

static void every_route_is_described_and_nothing_else(void **state) {
    (void)state;
    json_t *routes = described_routes();
    Text wrong = {0};
    for (const Feature *const *feature = FEATURES; *feature; feature++)
        for (const HttpRoute *each = (*feature)->routes; each && each->route; each++)
            if (json_object_del(routes, each->route) != 0)
                text_format(&wrong, "%s is not described. ", each->route);
    const char *route = NULL;
    json_t *operation = NULL;
    json_object_foreach(routes, route, operation) {
        text_format(&wrong, "%s is not answered. ", route);
    }
    assert_string_equal(text_string(&wrong), "");
    json_decref(routes);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_route_is_described_and_nothing_else)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
