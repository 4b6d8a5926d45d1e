#include "engine/endgame/generator/placement_index.h"

#include <stdlib.h>

enum { MAX_STEPS_PER_PIECE = 13 };

static void assign_addresses(PlacementIndex *placements) {
    for (uint32_t index = 0; index < placement_count(placements->pieces, false); index++) {
        Placement placement = placement_unrank(placements->pieces, index);
        if (placement.pieces) {
            int number = get_group(placement);
            placements->addresses[index] =
                (Address){placements->groups[number].size++, (unsigned)number};
        }
    }
}

static bool allocate_group(Group *group) {
    group->members = malloc(group->size * sizeof *group->members);
    group->ranges = malloc((group->size + 1) * sizeof *group->ranges);
    group->vacant = matrix_create(SQUARE_LIMIT, group->size);
    return group->members && group->ranges && group->vacant.bits;
}

static void list_members(PlacementIndex *placements) {
    for (uint32_t index = 0; index < placement_count(placements->pieces, false); index++) {
        Placement placement = placement_unrank(placements->pieces, index);
        if (placement.pieces) {
            Address address = placements->addresses[index];
            placements->groups[address.group].members[address.member] = placement;
        }
    }
}

static void mark_vacant(Group *group) {
    for (uint32_t member = 0; member < group->size; member++) {
        for (Bitboard rest = ALL_SQUARES ^ group->members[member].pieces; rest;) {
            bit_set(matrix_row(&group->vacant, (size_t)square_turned(pop_square(&rest))), member);
        }
    }
}

static Step make_step(const PlacementIndex *placements, Placement before, Bitboard from,
                      Bitboard to, StepKind kind) {
    Placement after = {before.pieces ^ from ^ to,
                       (before.kings & ~from) | (kind == STEP_MAN ? 0 : to)};
    return (Step){placements->addresses[placement_index(after)].member, (unsigned)first_square(to),
                  kind};
}

static Step *add_king_steps(const PlacementIndex *placements, Placement placement, bool flying,
                            Step *step) {
    Bitboard open = ALL_SQUARES ^ placement.pieces;
    for (Bitboard kings = placement.kings; kings;) {
        Bitboard from = square_bit(pop_square(&kings));
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            StepKind kind = STEP_KING;
            for (Bitboard to = board_shift(from, direction) & open; to;
                 to = flying ? board_shift(to, direction) & open : 0) {
                *step++ = make_step(placements, placement, from, to, kind);
                kind = STEP_KING_FURTHER;
            }
        }
    }
    return step;
}

static Step *add_man_steps(const PlacementIndex *placements, Placement placement, Step *step) {
    for (Bitboard men = placement.pieces & ~placement.kings; men;) {
        Bitboard from = square_bit(pop_square(&men));
        for (Bitboard targets = steps_forward(from, BLACK) & ~placement.pieces; targets;) {
            Bitboard to = square_bit(pop_square(&targets));
            StepKind kind = to & crowning_row(BLACK) ? STEP_CROWNING : STEP_MAN;
            *step++ = make_step(placements, placement, from, to, kind);
        }
    }
    return step;
}

static bool list_steps(const PlacementIndex *placements, Group *group, bool flying) {
    // The unused end is never touched, so it costs no real memory.
    group->steps =
        malloc(sizeof(Step) * MAX_STEPS_PER_PIECE * (size_t)placements->pieces * group->size);
    if (!group->steps) {
        return false;
    }
    Step *next = group->steps;
    for (uint32_t member = 0; member < group->size; member++) {
        group->ranges[member].king_steps = (uint32_t)(next - group->steps);
        next = add_king_steps(placements, group->members[member], flying, next);
        group->ranges[member].man_steps = (uint32_t)(next - group->steps);
        next = add_man_steps(placements, group->members[member], next);
    }
    group->ranges[group->size].king_steps = (uint32_t)(next - group->steps);
    return true;
}

static bool fill_placement_index(PlacementIndex *placements, bool flying) {
    for (int men = 0; men <= placements->pieces; men++) {
        for (int steps = men; steps <= STEPS_TO_CROWN * men; steps++) {
            placements->groups[group_number(men, steps)] = (Group){.men = men, .steps_left = steps};
        }
    }
    assign_addresses(placements);
    for (int number = 0; number < placements->group_count; number++) {
        if (placements->groups[number].size && !allocate_group(&placements->groups[number])) {
            return false;
        }
    }
    list_members(placements);
    for (int number = 0; number < placements->group_count; number++) {
        Group *group = &placements->groups[number];
        mark_vacant(group);
        if (group->size && !list_steps(placements, group, flying)) {
            return false;
        }
    }
    return true;
}

PlacementIndex *placement_index_create(Rules rules, int pieces) {
    PlacementIndex *placements = calloc(1, sizeof *placements);
    if (!placements) {
        return NULL;
    }
    placements->pieces = pieces;
    placements->group_count = group_count(pieces);
    placements->groups = calloc((size_t)placements->group_count, sizeof *placements->groups);
    placements->addresses = calloc(placement_count(pieces, false), sizeof *placements->addresses);
    if (!placements->groups || !placements->addresses ||
        !fill_placement_index(placements, rule_set(rules)->flying_kings)) {
        placement_index_destroy(placements);
        return NULL;
    }
    return placements;
}

void placement_index_destroy(PlacementIndex *placements) {
    if (!placements) {
        return;
    }
    for (int number = 0; placements->groups && number < placements->group_count; number++) {
        Group *group = &placements->groups[number];
        free(group->members);
        free(group->ranges);
        free(group->steps);
        free(group->vacant.bits);
    }
    free(placements->groups);
    free(placements->addresses);
    free(placements);
}
