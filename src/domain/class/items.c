#include "domain/class/items.h"

#include "domain/class/progress.h"
#include "domain/class/puzzle_pool.h"
#include "teaching/ending/ending.h"

#include <string.h>

typedef struct {
    const ClassResources *resources;
    PuzzlePool pool;
    json_t *items;
    DomainError *error;
} Resolver;

// Takes the reference to `item`, which is NULL if memory ran out.
static bool append_item(Resolver *resolver, json_t *item) {
    if (json_array_append_new(resolver->items, item) != 0)
        return REJECT(resolver->error, "no-memory");
    return json_array_size(resolver->items) <= ASSIGNMENT_MAX_ITEMS ||
           REJECT(resolver->error, "too-long", WITH_TEXT("field", "items"),
                  WITH_NUMBER("max", ASSIGNMENT_MAX_ITEMS));
}

static json_t *puzzle_to_item(const NamedPuzzle *named) {
    const Puzzle *puzzle = &named->puzzle;
    Rules rules = (Rules)puzzle->start.rules;
    json_t *alternatives = json_array();
    for (int i = 0; i < puzzle->alternative_count; i++)
        json_array_append_new(alternatives,
                              json_sprintf("%d:%s", puzzle->alternatives[i].ply,
                                           move_write(rules, puzzle->alternatives[i].move).text));
    return json_pack("{ss ss ss so so ss si}", "kind", "puzzle", "puzzle", named->name, "fen",
                     fen_write(&puzzle->start).text, "solution",
                     moves_to_json(rules, puzzle->solution, puzzle->plies), "alternatives",
                     alternatives, "theme", theme_name(main_theme(puzzle->themes)), "rating",
                     named->rating);
}

static bool resolve_named_puzzle(Resolver *resolver, const json_t *request) {
    const char *name = "";
    NamedPuzzle puzzle;
    return body_text(request, "puzzle", &name, resolver->error) &&
           pool_find(&resolver->pool, name, &puzzle, resolver->error) &&
           append_item(resolver, puzzle_to_item(&puzzle));
}

static bool resolve_puzzle_batch(Resolver *resolver, const json_t *request) {
    DomainError *error = resolver->error;
    const char *theme = NULL;
    const char *tier = NULL;
    int count = 0;
    PuzzleFilter filter = {THEME_COUNT, TIER_COUNT};
    if (!body_number(request, "count", 1, ASSIGNMENT_MAX_ITEMS, &count, error) ||
        !body_text(request, "theme", &theme, error) || !body_text(request, "tier", &tier, error))
        return false;
    if (theme && !theme_from_name(theme, &filter.theme))
        return REJECT(error, "bad-item.value", WITH_TEXT("field", "theme"));
    if (tier && !tier_from_name(tier, &filter.tier))
        return REJECT(error, "bad-item.value", WITH_TEXT("field", "tier"));
    for (int i = 0; i < count; i++) {
        const NamedPuzzle *puzzle = pool_draw(&resolver->pool, filter, error);
        if (!puzzle || !append_item(resolver, puzzle_to_item(puzzle)))
            return false;
    }
    return true;
}

static bool resolve_adaptive_batch(Resolver *resolver, const json_t *request) {
    int count = 0;
    if (!body_number(request, "ownLevel", 1, ASSIGNMENT_MAX_ITEMS, &count, resolver->error))
        return false;
    for (int i = 0; i < count; i++) {
        json_t *variants = json_array();
        if (!append_item(resolver, json_pack("{ss so}", "kind", "adaptive", "variants", variants)))
            return false;
        for (int band = 0; band < BAND_COUNT; band++) {
            const NamedPuzzle *puzzle =
                pool_draw_near(&resolver->pool, get_band_rating(band), resolver->error);
            if (!puzzle)
                return false;
            if (json_array_append_new(variants, puzzle_to_item(puzzle)) != 0)
                return REJECT(resolver->error, "no-memory");
        }
    }
    return true;
}

static bool resolve_problem(Resolver *resolver, const json_t *request) {
    DomainError *error = resolver->error;
    Rules rules = resolver->resources->rules;
    const char *fen = NULL;
    const json_t *solution = NULL;
    ClassLabel title = {0};
    Game game = {0};
    bool valid =
        require_fields(request, FIELDS("fen"), error) && body_text(request, "fen", &fen, error) &&
        read_label_field(request, "title", &title, error) &&
        read_array_field(request, "solution", JSON_STRING, ITEM_MAX_PLIES, &solution, error) &&
        replay_line(rules, fen, solution, &game, error) &&
        (game.plies % 2 == 1 || REJECT(error, "bad-item.solution")) &&
        append_item(resolver,
                    json_pack("{ss ss so ss}", "kind", "problem", "fen",
                              fen_write(game.positions).text, "solution",
                              moves_to_json(rules, game.moves, game.plies), "title", title.text));
    game_free(&game);
    return valid;
}

static bool resolve_lesson(Resolver *resolver, const json_t *request) {
    const ClassResources *resources = resolver->resources;
    const char *id = "";
    Exercise exercises[ITEM_MAX_EXERCISES];
    return body_text(request, "lesson", &id, resolver->error) &&
           (resources->find_lesson(resources->rules, id, exercises) > 0 ||
            REJECT(resolver->error, "no-lesson",
                   WITH_TEXT("rules", rule_set(resources->rules)->name),
                   WITH_TEXT("lesson", id))) &&
           append_item(resolver, json_pack("{ss ss}", "kind", "lesson", "lesson", id));
}

static bool resolve_ending(Resolver *resolver, const json_t *request) {
    DomainError *error = resolver->error;
    Rules rules = resolver->resources->rules;
    const char *goal_name = "";
    int stage = 0;
    if (!body_text(request, "ending", &goal_name, error) ||
        !body_number(request, "stage", 0, ENDING_STAGES - 1, &stage, error))
        return false;
    bool is_win = strcmp(goal_name, "win") == 0;
    if (!is_win && strcmp(goal_name, "hold") != 0)
        return REJECT(error, "bad-item.value", WITH_TEXT("field", "ending"));
    const Tables *tables = resolver->resources->get_engine_data(rules)->tables;
    Position start;
    if (!tables || !ending_draw(tables, rules, is_win ? GOAL_WIN : GOAL_HOLD, stage,
                                random_next(&resolver->pool.random), &start))
        return REJECT(error, "bad-item.value", WITH_TEXT("field", "stage"));
    return append_item(resolver, json_pack("{ss ss si ss}", "kind", "ending", "ending", goal_name,
                                           "stage", stage, "fen", fen_write(&start).text));
}

static bool resolve_level(Resolver *resolver, const json_t *request) {
    int level = 1;
    return body_number(request, "level", 1, ITEM_MAX_LEVEL, &level, resolver->error) &&
           append_item(resolver, json_pack("{ss si}", "kind", "level", "level", level));
}

// The first field of each form identifies it.
static const struct {
    const char *fields[4];
    bool (*resolve)(Resolver *resolver, const json_t *request);
} ITEM_FORMS[] = {
    {{"puzzle"}, resolve_named_puzzle},
    {{"count", "theme", "tier"}, resolve_puzzle_batch},
    {{"ownLevel"}, resolve_adaptive_batch},
    {{"solution", "fen", "title"}, resolve_problem},
    {{"lesson"}, resolve_lesson},
    {{"ending", "stage"}, resolve_ending},
    {{"level"}, resolve_level},
};

static bool resolve_item(Resolver *resolver, json_t *request) {
    for (size_t i = 0; i < sizeof ITEM_FORMS / sizeof *ITEM_FORMS; i++)
        if (body_field(request, ITEM_FORMS[i].fields[0]))
            return body_has_only(request, ITEM_FORMS[i].fields, resolver->error) &&
                   ITEM_FORMS[i].resolve(resolver, request);
    return REJECT(resolver->error, "bad-item.form");
}

json_t *items_resolve(const ClassResources *resources, const json_t *requested, uint64_t seed,
                      DomainError *error) {
    Resolver resolver = {
        resources, {resources->rules, resources->read_file, {seed}}, json_array(), error};
    bool valid = json_array_size(requested) > 0 || REJECT(error, "bad-item.none");
    for (size_t i = 0; valid && i < json_array_size(requested); i++)
        valid = resolve_item(&resolver, json_array_get(requested, i));
    pool_free(&resolver.pool);
    if (valid)
        return resolver.items;
    json_decref(resolver.items);
    return NULL;
}

json_t *question_resolve(Rules rules, const json_t *body, DomainError *error) {
    const char *fen = NULL;
    const char *answer = NULL;
    if (!body_text(body, "fen", &fen, error) || !body_text(body, "answer", &answer, error))
        return NULL;
    json_t *line = json_pack("[s*]", answer);
    json_t *items = NULL;
    Game game;
    if (replay_line(rules, fen, line, &game, error)) {
        if (has_legal_move(game.positions))
            items =
                json_pack("[{ss ss so}]", "kind", "question", "fen", fen_write(game.positions).text,
                          "solution", moves_to_json(rules, game.moves, game.plies));
        else
            REJECT(error, "bad-item.no-move");
    }
    game_free(&game);
    json_decref(line);
    return items;
}

const json_t *items_get(const json_t *items, int index, int band) {
    const json_t *item = json_array_get(items, (size_t)index);
    const json_t *variants = json_object_get(item, "variants");
    return variants ? json_array_get(variants, (size_t)band) : item;
}

bool items_are_adaptive(const json_t *items) {
    for (size_t i = 0; i < json_array_size(items); i++)
        if (json_object_get(json_array_get(items, i), "variants"))
            return true;
    return false;
}

void items_write_themes(const json_t *items, Text *text) {
    int band_count = items_are_adaptive(items) ? BAND_COUNT : 1;
    for (int band = 0; band < band_count; band++) {
        text_append(text, band ? ";" : "");
        for (int i = 0; i < (int)json_array_size(items); i++)
            text_format(text, "%s,", get_string_field(items_get(items, i, band), "theme"));
    }
}
