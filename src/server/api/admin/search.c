// The search knows no feature but players. A title is the column `title` of a table that the kind
// owns, or else the field "title" of the entity's first event.
#include "server/api/admin/search.h"

#include "platform/i18n/catalog.h"
#include "server/api/players/players.h"

#include <ctype.h>
#include <stdlib.h>

enum { MAX_RESULTS_PER_QUERY = 20, MAX_QUERY_BYTES = 400 };

typedef struct {
    Database *database;
    json_t *results; // by "KIND ID"
} Search;

static const Kind *get_kind(const Database *database, int index) {
    for (const Records *const *records = database->records; *records; records++)
        for (const Kind *const *kind = (*records)->kinds; kind && *kind; kind++)
            if (index-- == 0)
                return *kind;
    return NULL;
}

bool read_entity_id(const Kind *kind, const char *typed, char *id, size_t size) {
    if (kind->read_id)
        return kind->read_id(typed, id, size);
    return *typed && !strchr(typed, ':') && snprintf(id, size, "%s", typed) < (int)size;
}

// Finds the table whose rows are the entities themselves.
static const Table *find_title_table(const Database *database, const Kind *kind) {
    const Table *table = NULL;
    for (int i = 0; (table = table_number(database, i)); i++)
        if (table->owner == kind && table->columns && strstr(table->columns, " title text") &&
            strcmp(table->key, table->owner_column) == 0)
            break;
    return table;
}

static json_t *read_title(Database *database, const Kind *kind, const char *id, const char *key) {
    const Table *table = find_title_table(database, kind);
    if (table) {
        char sql[160];
        (void)snprintf(sql, sizeof sql, "SELECT title FROM %s WHERE %s = $1", table->name,
                       table->key);
        Row row = SELECT_ONE(database, sql, TEXT(id));
        if (row.found)
            return json_string(row_text(row, "title"));
    }
    const char *event = row_text(
        SELECT_ONE(database, "SELECT data FROM events WHERE entity = $1 AND seq = 1", TEXT(key)),
        "data");
    const char *field = event ? strstr(event, "\"title\":\"") : NULL;
    json_t *title = field ? json_loads(field + strlen("\"title\":"),
                                       JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, NULL)
                          : NULL;
    return title ? title : json_string("");
}

json_t *describe_entity(Database *database, const Kind *kind, const char *id) {
    EntityKey key;
    if (snprintf(key.text, sizeof key.text, "%s%s", kind->prefix, id) >= (int)sizeof key.text ||
        !NUMBER_OF(database, "SELECT 1 FROM entities WHERE id = $1", TEXT(key.text)))
        return NULL;
    json_t *entity = json_pack("{s:s,s:s,s:o}", "kind", kind->name, "id", id, "title",
                               read_title(database, kind, id, key.text));
    if (kind == &PLAYER_KIND) {
        json_t *card = get_card(database, id, RULES_AMERICAN);
        json_object_set(entity, "names", json_object_get(card, "names"));
        json_object_set(entity, "bot", json_object_get(card, "bot"));
        json_decref(card);
        json_object_set_new(entity, "banned",
                            json_boolean(NUMBER_OF(
                                database, "SELECT banned FROM players WHERE id = $1", TEXT(id))));
    }
    return entity;
}

static void add_result(Search *search, const Kind *kind, const char *id) {
    char key[128];
    (void)snprintf(key, sizeof key, "%s %s", kind->name, id);
    json_t *entity =
        json_object_get(search->results, key) ? NULL : describe_entity(search->database, kind, id);
    if (entity)
        json_object_set_new(search->results, key, entity);
}

static void add_rows(Search *search, const Kind *kind, Rows rows, size_t prefix_length) {
    for (int i = 0; i < rows.count; i++)
        add_result(search, kind, row_text(rows.at[i], "id") + prefix_length);
}

// Takes a bare id, or a link whose path ends in one.
static void search_id(Search *search, const Kind *kind, const char *query) {
    char text[MAX_QUERY_BYTES + 1];
    (void)snprintf(text, sizeof text, "%.*s", (int)strcspn(query, "?#"), query);
    const char *typed = strrchr(text, '/') ? strrchr(text, '/') + 1 : text;
    char id[sizeof(Entity){0}.id];
    if (read_entity_id(kind, typed, id, sizeof id))
        add_result(search, kind, id);
}

#define MATCHES_PATTERN " LIKE lower($1) ESCAPE '!'"

static void search_titles(Search *search, const Kind *kind, const char *pattern) {
    const Table *table = find_title_table(search->database, kind);
    if (table) {
        char sql[200];
        (void)snprintf(sql, sizeof sql,
                       "SELECT %s AS id FROM %s WHERE lower(title)" MATCHES_PATTERN " LIMIT $2",
                       table->key, table->name);
        add_rows(search, kind,
                 SELECT(search->database, sql, TEXT(pattern), NUMBER(MAX_RESULTS_PER_QUERY)), 0);
    }
    // A derived table may leave entities out, as that of tournaments does with unlisted ones.
    if (!*kind->prefix || kind == &PLAYER_KIND || (table && !table->derived))
        return;
    char upper_bound[32];
    char event_pattern[2 * MAX_QUERY_BYTES + 32];
    (void)snprintf(upper_bound, sizeof upper_bound, "%s\x7f", kind->prefix);
    (void)snprintf(event_pattern, sizeof event_pattern, "%%\"title\":\"%s", pattern);
    add_rows(search, kind,
             SELECT(search->database,
                    "SELECT e.id FROM entities e JOIN events v ON v.entity = e.id AND v.seq = 1"
                    " WHERE e.id BETWEEN $2 AND $3 AND lower(v.data)" MATCHES_PATTERN " LIMIT $4",
                    TEXT(event_pattern), TEXT(kind->prefix), TEXT(upper_bound),
                    NUMBER(MAX_RESULTS_PER_QUERY)),
             strlen(kind->prefix));
}

static void copy_in_lower_case(char *target, size_t size, const char *text) {
    (void)snprintf(target, size, "%s", text);
    for (; *target; target++)
        *target = (char)tolower((unsigned char)*target);
}

// Returns the index of the longest word of the list that occurs in `query`, or -1.
static int find_nickname_word(const char *list, int count, const char *query) {
    int best = -1;
    size_t best_length = 0;
    for (const Catalog *catalog = CATALOGS; catalog->language; catalog++)
        for (int i = 0; strcmp(catalog->area, "nicknames.") == 0 && i < count; i++) {
            char word[128];
            (void)snprintf(word, sizeof word, "nicknames.%s.%d", list, i);
            copy_in_lower_case(word, sizeof word, catalog_find(catalog->language, word));
            if (strlen(word) > best_length && strstr(query, word)) {
                best = i;
                best_length = strlen(word);
            }
        }
    return best;
}

// A nickname is stored as two digits each for its trait, its animal and its number.
static void search_nicknames(Search *search, const char *query) {
    char lower[MAX_QUERY_BYTES + 1];
    copy_in_lower_case(lower, sizeof lower, query);
    int trait = find_nickname_word("traits", NICKNAME_TRAITS, lower);
    int animal = find_nickname_word("animals", NICKNAME_ANIMALS, lower);
    const char *digits = strpbrk(lower, "0123456789");
    if (*query && trait < 0 && animal < 0)
        return;
    add_rows(search, &PLAYER_KIND,
             SELECT(search->database,
                    "SELECT id FROM players WHERE $1 IN (-1, nickname / 10000)"
                    " AND $2 IN (-1, nickname / 100 % 100) AND $3 IN (-1, nickname % 100)"
                    " ORDER BY bot, created DESC LIMIT $4",
                    NUMBER(trait), NUMBER(animal), NUMBER(digits ? strtoll(digits, NULL, 10) : -1),
                    NUMBER(MAX_RESULTS_PER_QUERY)),
             0);
}

void search_entities(Database *database, Request *request) {
    char query[8 * LINE_MAX_GRAPHEMES + 1];
    if (line_read(request_get_query(request, "q").text, LINE_MAX_GRAPHEMES, query) != NAME_OK ||
        strlen(query) > MAX_QUERY_BYTES) {
        reply_error(request, 400, "bad-request", "q must be one line of at most %d characters",
                    LINE_MAX_GRAPHEMES);
        return;
    }
    char pattern[2 * MAX_QUERY_BYTES + 3] = "%";
    char *end = pattern + 1;
    for (const char *at = query; *at; *end++ = *at++)
        if (strchr("%_!", *at))
            *end++ = '!';
    *end = '%';
    Search search = {database, json_object()};
    const Kind *kind = NULL;
    for (int i = 0; (kind = get_kind(database, i)); i++) {
        search_id(&search, kind, query);
        search_titles(&search, kind, pattern);
    }
    search_nicknames(&search, query);
    json_t *results = json_array();
    for (void *each = json_object_iter(search.results); each;
         each = json_object_iter_next(search.results, each))
        json_array_append(results, json_object_iter_value(each));
    json_decref(search.results);
    reply_json(request, 200, json_pack("{s:o}", "results", results));
}
