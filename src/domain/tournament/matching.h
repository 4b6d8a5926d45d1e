// Minimum-cost perfect matching: Edmonds' blossom algorithm, from LEMON.
#pragma once

#include <stdbool.h>

// Wide enough to rank several criteria strictly, each in bits of its own. A whole matching must
// cost less than 2^120.
typedef __int128 Cost;

typedef Cost PairCost(const void *context, int first, int second); // first < second

// `count` is even. Fills `partners` with the index matched to each. Returns false if memory runs
// out.
#ifdef __cplusplus
extern "C"
#endif
    bool
    find_min_cost_matching(int count, PairCost *cost, const void *context, int *partners);
