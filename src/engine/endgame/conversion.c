// Builds the graph of king moves from the root breadth first, keeping only the winner's winning
// moves, and solves it by retrograde analysis. Nodes beyond the budget stay unsolved, so a distance
// is an upper bound, and is exact if the whole graph fits.
#include "engine/endgame/conversion.h"

#include <stdlib.h>

enum { UNSOLVED = 255, EDGES_PER_NODE = 8 };

typedef struct {
    Position position; // with a no-progress count of zero
    uint32_t first_edge;
    uint8_t edge_count;
    uint8_t distance;
    bool is_winning; // for the winner at the root
} Node;

typedef struct {
    const Tables *tables;
    const ConversionRequest *request;
    Side winner;
    Node *nodes;
    uint32_t node_count;
    uint32_t *edges; // node indexes
    uint32_t edge_count;
    uint32_t *slots; // an open-addressing hash table of node index + 1
    uint32_t slot_count;
} Graph;

static int list_moves(const Graph *graph, uint32_t index, Move *moves) {
    if (index == 0) {
        for (int move = 0; move < graph->request->move_count; move++) {
            moves[move] = graph->request->moves[move];
        }
        return graph->request->move_count;
    }
    const Position *position = &graph->nodes[index].position;
    int count = generate_captures(position, moves);
    return count ? count : generate_steps(position, moves);
}

// Returns the index of the node for `position`, which is added if it is new.
static uint32_t intern_position(Graph *graph, Position position) {
    position.quiet_plies = 0;
    uint32_t slot = (uint32_t)(position_key(&position) % graph->slot_count);
    while (graph->slots[slot] &&
           !position_equal(&graph->nodes[graph->slots[slot] - 1].position, &position)) {
        slot = (slot + 1) % graph->slot_count;
    }
    if (!graph->slots[slot]) {
        // The loser cannot move out of a loss, so only the winner's moves need a probe.
        bool is_winning = position.turn == graph->winner ||
                          tables_probe(graph->tables, &position).verdict == VERDICT_LOSS;
        graph->nodes[graph->node_count] =
            (Node){.position = position, .distance = UNSOLVED, .is_winning = is_winning};
        graph->slots[slot] = ++graph->node_count;
    }
    return graph->slots[slot] - 1;
}

// Whether `move` is a capture or man move that its player would choose to end the line with.
static bool is_conversion(const Graph *graph, const Position *position, Move move) {
    Position next = position_after(position, move);
    return next.quiet_plies == 0 && (position->turn != graph->winner ||
                                     tables_probe(graph->tables, &next).verdict == VERDICT_LOSS);
}

// Returns false if the graph is full.
static bool expand_node(Graph *graph, uint32_t index) {
    Node *node = &graph->nodes[index];
    Move moves[MAX_MOVES];
    int count = list_moves(graph, index, moves);
    uint32_t capacity = graph->request->max_positions;
    if (graph->node_count + (uint32_t)count > capacity ||
        graph->edge_count + (uint32_t)count > capacity * EDGES_PER_NODE) {
        return false;
    }
    bool is_winner = node->position.turn == graph->winner;
    for (int move = 0; is_winner && move < count; move++) {
        if (is_conversion(graph, &node->position, moves[move])) {
            node->distance = 1;
            return true;
        }
    }
    node->first_edge = graph->edge_count;
    for (int move = 0; move < count; move++) {
        Position next = position_after(&node->position, moves[move]);
        uint32_t child = next.quiet_plies ? intern_position(graph, next) : 0;
        if (next.quiet_plies && graph->nodes[child].is_winning) {
            graph->edges[graph->edge_count++] = child;
            node->edge_count++;
        }
    }
    if (!is_winner && node->edge_count == 0) {
        node->distance = count > 0;
    }
    return true;
}

// Returns the distance of the child that the player to move would choose, or UNSOLVED.
static int get_best_child_distance(const Graph *graph, const Node *node) {
    bool is_winner = node->position.turn == graph->winner;
    int best = is_winner ? UNSOLVED : 0;
    for (uint32_t edge = 0; edge < node->edge_count; edge++) {
        int distance = graph->nodes[graph->edges[node->first_edge + edge]].distance;
        best = (is_winner ? distance < best : distance > best) ? distance : best;
    }
    return best;
}

// Round d solves the nodes of distance d. Returns whether the root is solved within `max_distance`.
static bool solve_graph(Graph *graph, int max_distance) {
    Node *end = graph->nodes + graph->node_count;
    bool has_changed = true;
    for (int distance = 1; distance <= max_distance && graph->nodes->distance == UNSOLVED &&
                           (has_changed || distance == 2);
         distance++) {
        has_changed = false;
        for (Node *node = graph->nodes; node < end; node++) {
            if (node->edge_count && node->distance == UNSOLVED &&
                get_best_child_distance(graph, node) < distance) {
                node->distance = (uint8_t)distance;
                has_changed = true;
            }
        }
    }
    return graph->nodes->distance != UNSOLVED;
}

// Returns the move from node `*index` that realizes its distance, and advances `*index`.
static Move follow_best_move(Graph *graph, uint32_t *index) {
    const Node *node = &graph->nodes[*index];
    Move moves[MAX_MOVES];
    int count = list_moves(graph, *index, moves);
    for (int move = 0; move < count; move++) {
        Position next = position_after(&node->position, moves[move]);
        if (node->edge_count == 0 && is_conversion(graph, &node->position, moves[move])) {
            return moves[move];
        }
        if (node->edge_count && next.quiet_plies) {
            uint32_t child = intern_position(graph, next);
            if (graph->nodes[child].distance == node->distance - 1) {
                *index = child;
                return moves[move];
            }
        }
    }
    return NO_MOVE;
}

int tables_find_conversion(const Tables *tables, const ConversionRequest *request, Move *line,
                           int max_plies) {
    const Position *root = request->root;
    size_t capacity = request->max_positions + 1;
    bool root_wins = tables_judge_move(tables, root, request->moves[0]).verdict == VERDICT_WIN;
    Graph graph = {.tables = tables,
                   .request = request,
                   .winner = root_wins ? root->turn : opponent(root->turn),
                   .nodes = malloc(capacity * sizeof(Node)),
                   .node_count = 1,
                   .edges = malloc(capacity * EDGES_PER_NODE * sizeof(uint32_t)),
                   .slots = calloc(2 * capacity, sizeof(uint32_t)),
                   .slot_count = (uint32_t)(2 * capacity)};
    int length = 0;
    if (graph.nodes && graph.edges && graph.slots) {
        // The root is not in the hash table: a later visit to its position may use every move.
        graph.nodes[0] = (Node){.position = *root, .distance = UNSOLVED, .is_winning = true};
        for (uint32_t index = 0; index < graph.node_count; index++) {
            if (graph.nodes[index].is_winning && !expand_node(&graph, index)) {
                break;
            }
        }
        if (solve_graph(&graph, position_rule_set(root)->no_progress_plies - root->quiet_plies)) {
            int distance = graph.nodes[0].distance;
            for (uint32_t index = 0; length < distance && length < max_plies; length++) {
                line[length] = follow_best_move(&graph, &index);
            }
        }
    }
    free(graph.nodes);
    free(graph.edges);
    free(graph.slots);
    return length;
}
