#include "domain/class/puzzle_pool.h"

#include "teaching/puzzle/difficulty.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RATING_SPREAD = 150 };

static Bytes read_pool_file(void *pool, Rules rules, const char *path) {
    return ((PuzzlePool *)pool)->read_file(rules, path);
}

static bool append_practice_file(PuzzlePool *pool, const Bank *bank, Theme theme, Tier tier) {
    int count = bank->practice[theme][tier];
    Puzzle *puzzles = calloc((size_t)count + 1, sizeof *puzzles);
    bool loaded = puzzles && bank_practice(bank, theme, tier, puzzles, &(BankError){0});
    for (int i = 0; loaded && i < count; i++) {
        NamedPuzzle *named = &pool->puzzles[pool->count++];
        *named = (NamedPuzzle){.puzzle = puzzles[i], .rating = puzzle_rating(&puzzles[i])};
        (void)snprintf(named->name, sizeof named->name, "%s-%s-%d", theme_name(theme),
                       tier_name(tier), i + 1);
    }
    free(puzzles);
    return loaded;
}

static bool load_practice(PuzzlePool *pool, DomainError *error) {
    Bank bank;
    if (pool->puzzles)
        return true;
    if (!bank_open(pool->rules, (BankFiles){pool, read_pool_file}, &bank, &(BankError){0}))
        return REJECT(error, "unavailable");
    size_t total = 1;
    for (int file = 0; file < THEME_COUNT * TIER_COUNT; file++)
        total += (size_t)bank.practice[file / TIER_COUNT][file % TIER_COUNT];
    pool->puzzles = calloc(total, sizeof *pool->puzzles);
    bool loaded = pool->puzzles != NULL;
    for (int file = 0; loaded && file < THEME_COUNT * TIER_COUNT; file++)
        loaded = append_practice_file(pool, &bank, (Theme)(file / TIER_COUNT),
                                      (Tier)(file % TIER_COUNT));
    return loaded || REJECT(error, "no-memory");
}

bool pool_find(PuzzlePool *pool, const char *name, NamedPuzzle *puzzle, DomainError *error) {
    *puzzle = (NamedPuzzle){0};
    if (strlen(name) >= sizeof puzzle->name ||
        !puzzle_find_by_id(pool->read_file, pool->rules, name, &puzzle->puzzle))
        return REJECT(error, "no-puzzle", WITH_TEXT("rules", rule_set(pool->rules)->name),
                      WITH_TEXT("puzzle", name));
    memcpy(puzzle->name, name, strlen(name));
    puzzle->rating = puzzle_rating(&puzzle->puzzle);
    for (int i = 0; i < pool->count; i++)
        if (strcmp(pool->puzzles[i].name, name) == 0)
            pool->puzzles[i].drawn = true;
    return true;
}

// Draws the puzzle with the lowest distance from `rating` plus noise. A rating of 0 matches all.
static const NamedPuzzle *draw_best(PuzzlePool *pool, PuzzleFilter filter, int rating,
                                    DomainError *error) {
    if (!load_practice(pool, error))
        return NULL;
    NamedPuzzle *best = NULL;
    int64_t best_cost = INT64_MAX;
    for (int i = 0; i < pool->count; i++) {
        NamedPuzzle *named = &pool->puzzles[i];
        if (named->drawn ||
            (filter.theme != THEME_COUNT && filter.theme != main_theme(named->puzzle.themes)) ||
            (filter.tier != TIER_COUNT && filter.tier != named->puzzle.tier))
            continue;
        int64_t distance = rating ? abs(named->rating - rating) : 0;
        int64_t cost = (distance << 16) + random_below(&pool->random, RATING_SPREAD << 16);
        if (cost < best_cost) {
            best_cost = cost;
            best = named;
        }
    }
    if (best)
        best->drawn = true;
    else
        REJECT(error, "too-few-puzzles");
    return best;
}

const NamedPuzzle *pool_draw(PuzzlePool *pool, PuzzleFilter filter, DomainError *error) {
    return draw_best(pool, filter, 0, error);
}

const NamedPuzzle *pool_draw_near(PuzzlePool *pool, int rating, DomainError *error) {
    return draw_best(pool, (PuzzleFilter){THEME_COUNT, TIER_COUNT}, rating, error);
}

void pool_free(PuzzlePool *pool) {
    free(pool->puzzles);
    pool->puzzles = NULL;
    pool->count = 0;
}
