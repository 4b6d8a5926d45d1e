#include "engine/endgame/generator/solver.h"

#include "engine/endgame/generator/rounds.h"
#include "engine/endgame/generator/spill.h"

#include <stdlib.h>

// Each man's move leaves one step less to crown all the men. So the pairs of groups with the same
// number of steps left between them form a stage, which depends only on the stage before it.

typedef struct {
    Solution *solution;
    Split split;
    bool distances;
    int (*pairs)[2];
} Stage;

static uint64_t count_valid_placements(int pieces, bool kings_only) {
    uint64_t count = 0;
    for (int men = 0; men <= (kings_only ? 0 : pieces); men++) {
        count += (uint64_t)CHOOSE[men][MAN_SLOTS] * CHOOSE[pieces - men][SQUARE_COUNT - men];
    }
    return count;
}

uint64_t estimate_split_work(Split split) {
    return count_valid_placements(split.pieces[0], split.kings_only) *
           count_valid_placements(split.pieces[1], split.kings_only) *
           (uint64_t)split_tables(split);
}

static size_t count_blocks(Split split) {
    return (size_t)group_count(split.pieces[0]) * (size_t)group_count(split.pieces[1]);
}

static bool allocate_split(Solution *solution, Split split) {
    for (int side = 0; side < 2; side++) {
        PlacementIndex **placements = &solution->placement_indexes[split.pieces[side]];
        Block **blocks = &solution->blocks[split.pieces[side]][split.pieces[1 - side]];
        *placements =
            *placements ? *placements : placement_index_create(solution->rules, split.pieces[side]);
        *blocks = *blocks ? *blocks : calloc(count_blocks(split), sizeof **blocks);
        if (!*placements || !*blocks) {
            return false;
        }
    }
    return true;
}

static size_t list_pairs(Stage *stage, int steps) {
    const PlacementIndex *first = stage->solution->placement_indexes[stage->split.pieces[0]];
    const PlacementIndex *second = stage->solution->placement_indexes[stage->split.pieces[1]];
    size_t count = 0;
    for (int one = 0; one < first->group_count; one++) {
        for (int other = first == second ? one : 0; other < second->group_count; other++) {
            const Group *groups[] = {&first->groups[one], &second->groups[other]};
            bool is_selected = !stage->split.kings_only || one + other == 0;
            if (is_selected && groups[0]->size && groups[1]->size &&
                groups[0]->steps_left + groups[1]->steps_left == steps) {
                stage->pairs[count][0] = one;
                stage->pairs[count++][1] = other;
            }
        }
    }
    return count;
}

static uint64_t solve_pair(void *argument, size_t task) {
    const Stage *stage = argument;
    const int *groups = stage->pairs[task];
    if (!solve_groups(stage->solution, stage->split.pieces, groups, stage->distances)) {
        return 0;
    }
    const Group *first =
        &stage->solution->placement_indexes[stage->split.pieces[0]]->groups[groups[0]];
    const Group *second =
        &stage->solution->placement_indexes[stage->split.pieces[1]]->groups[groups[1]];
    return (uint64_t)first->size * second->size * (first == second ? 1 : 2);
}

static uint64_t spill_pair(void *argument, size_t task) {
    const Stage *stage = argument;
    const int *pieces = stage->split.pieces;
    const int *groups = stage->pairs[task];
    for (int side = 0; side < 2; side++) {
        Grid grid = {stage->solution->rules, pieces[side], pieces[1 - side]};
        Block *block = solution_block(stage->solution, pieces[side], groups[side], pieces[1 - side],
                                      groups[1 - side]);
        if (block->wins.bits && !spill_block(stage->solution, &grid, block)) {
            return 0;
        }
    }
    return 1;
}

GeneratorStatus solution_add(Solution *solution, Split split, bool distances,
                             const ThreadPool *pool) {
    Stage stage = {solution, split, distances, malloc(count_blocks(split) * sizeof *stage.pairs)};
    GeneratorStatus status =
        stage.pairs && allocate_split(solution, split) ? GENERATOR_DONE : GENERATOR_NO_MEMORY;
    int last = STEPS_TO_CROWN * (split.pieces[0] + split.pieces[1]);
    for (int steps = 0; steps <= last + 1 && status == GENERATOR_DONE; steps++) {
        status = thread_pool_run(pool, list_pairs(&stage, steps), solve_pair, &stage);
        if (status == GENERATOR_DONE && split.spilled) {
            status = thread_pool_run(pool, list_pairs(&stage, steps - 1), spill_pair, &stage);
        }
    }
    free((void *)stage.pairs);
    return status;
}

void solution_free_split(Solution *solution, Split split) {
    for (int side = 0; side < 2; side++) {
        Block **blocks = &solution->blocks[split.pieces[side]][split.pieces[1 - side]];
        for (size_t i = 0; *blocks && i < count_blocks(split); i++) {
            free((*blocks)[i].wins.bits);
            free((*blocks)[i].losses.bits);
            free((*blocks)[i].values);
        }
        free(*blocks);
        *blocks = NULL;
    }
}

void solution_free(Solution *solution) {
    for (int larger = 1; larger <= MAX_SIDE_PIECES; larger++) {
        for (int smaller = 1; smaller <= larger; smaller++) {
            solution_free_split(solution, (Split){{larger, smaller}, false});
        }
        placement_index_destroy(solution->placement_indexes[larger]);
        solution->placement_indexes[larger] = NULL;
    }
}
