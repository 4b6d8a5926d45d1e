// Every placement of some number of one side's pieces, by group, with the steps between them.
#pragma once

#include "engine/endgame/generator/bits.h"
#include "engine/endgame/placement.h"

typedef enum {
    STEP_KING,
    STEP_KING_FURTHER, // one square beyond the step before it, and legal only if that one is
    STEP_MAN,
    STEP_CROWNING,
} StepKind;

// Legal if the enemy is not in the way and there is nothing to capture.
typedef struct {
    unsigned target : 24; // a member of the group that the kind leads to
    unsigned square : 6;
    unsigned kind : 2;
} Step;

typedef struct {
    uint32_t king_steps; // where this member's steps start; the next member's start ends them
    uint32_t man_steps;
} StepRange;

typedef struct {
    int men;
    int steps_left;
    uint32_t size;
    Placement *members;
    StepRange *ranges;
    Step *steps;
    Matrix vacant; // for each square as the enemy sees it, the members that leave it empty
} Group;

typedef struct {
    unsigned member : 24;
    unsigned group : 8;
} Address;

typedef struct {
    int pieces;
    int group_count;
    Group *groups;
    Address *addresses; // by placement index; all zero where that is no placement
} PlacementIndex;

// Returns NULL if memory runs out.
PlacementIndex *placement_index_create(Rules rules, int pieces);
void placement_index_destroy(PlacementIndex *placements);
