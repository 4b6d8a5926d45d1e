#include "domain/tournament/matching.h"

#define LEMON_ONLY_TEMPLATES
#include <lemon/full_graph.h>
#include <lemon/matching.h>

bool find_min_cost_matching(int count, PairCost *cost, const void *context, int *partners) try {
    using Graph = lemon::FullGraph;
    using Weights = Graph::EdgeMap<Cost>;
    Graph graph(count);
    Weights weights(graph);
    for (int second = 1; second < count; second++)
        for (int first = 0; first < second; first++)
            weights[graph.edge(graph(first), graph(second))] = -cost(context, first, second);
    lemon::MaxWeightedPerfectMatching<Graph, Weights> matching(graph, weights);
    matching.run();
    for (int node = 0; node < count; node++)
        partners[node] = Graph::index(matching.mate(graph(node)));
    return true;
} catch (const std::bad_alloc &) {
    return false;
}
