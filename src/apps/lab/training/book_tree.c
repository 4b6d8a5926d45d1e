#include "apps/lab/training/book_tree.h"

#include "game/rules/movegen.h"

#include <limits.h>
#include <search.h>
#include <stdlib.h>

// In hundredths of a man.
enum {
    COST_PER_PLY = 3,
    EQUAL = 2, // the book's own side plays a move this close to the best
    SOUND = 8,
    FIRST_EQUAL = 12, // stands for both in each side's first move, where variety matters most
    DECIDED = 70,     // no line is followed past such a lead
};

// A line that runs on for fewer plies has seen less than a search of a second would.
enum { TRUSTED_REACH = 8, LINES = 3, UNREACHED = INT_MAX / 2 };

// Three-move openings are forced on both sides, so under American rules all of them cost nothing.
static const int FREE_PLIES[RULES_COUNT] = {[RULES_AMERICAN] = 3, [RULES_THAI] = 2};

typedef struct Node Node;

typedef struct {
    Node *next;
    BookEntry searched;
    int score; // backed up
} Branch;

struct Node {
    Position position;
    int choices; // its legal moves
    int count;   // of branches; 0 for a leaf
    bool forced;
    Branch branches[MAX_BOOK_MOVES]; // best first
    int reach;                       // choices that the book has along its best line
    int ply;
    int cost[2]; // by the side that keeps to the book
    int visit;
    Node *after; // in a list of all nodes, parents first
};

struct BookTree {
    void *index; // of tsearch
    Node *root;
    size_t size;
    int visit;
};

static int compare_keys(const void *first, const void *second) {
    uint64_t left = position_key(&((const Node *)first)->position);
    uint64_t right = position_key(&((const Node *)second)->position);
    return (left > right) - (left < right);
}

static bool open_node(BookTree *tree, Node *node, const BookEntry *entries, int count);

static Node *find_node(BookTree *tree, Position position) {
    Node **found = tfind(&(Node){.position = position}, &tree->index, compare_keys);
    if (found) {
        return *found;
    }
    Node *node = calloc(1, sizeof *node);
    if (node) {
        node->position = position;
    }
    if (!node || !tsearch(node, &tree->index, compare_keys)) {
        free(node);
        return NULL;
    }
    MoveList list;
    distinct_moves(&position, &list);
    node->choices = list.count;
    node->forced = list.count == 1 && !position.kings;
    return !node->forced || open_node(tree, node, &(BookEntry){0}, 1) ? node : NULL;
}

static bool open_node(BookTree *tree, Node *node, const BookEntry *entries, int count) {
    MoveList list;
    distinct_moves(&node->position, &list);
    for (node->count = 0; node->count < count; node->count++) {
        BookEntry entry = entries[node->count];
        Node *next = find_node(tree, position_after(&node->position, list.moves[entry.choice]));
        if (!next) {
            return false;
        }
        node->branches[node->count] = (Branch){next, entry};
    }
    return true;
}

BookTree *book_tree_create(Rules rules) {
    BookTree *tree = calloc(1, sizeof *tree);
    if (tree) {
        tree->root = find_node(tree, position_start(rules));
    }
    if (tree && !tree->root) {
        book_tree_destroy(tree);
        return NULL;
    }
    return tree;
}

void book_tree_destroy(BookTree *tree) {
    if (tree) {
        tdestroy(tree->index, free);
        free(tree);
    }
}

bool book_tree_add(BookTree *tree, const SearchRecord *searched) {
    Node *node = find_node(tree, searched->position);
    tree->size += node && node->count == 0;
    return node && open_node(tree, node, searched->entries, searched->count);
}

size_t book_tree_size(const BookTree *tree) {
    return tree->size;
}

static int compare_branches(const void *first, const void *second) {
    const Branch *left = first;
    const Branch *right = second;
    return left->score != right->score ? right->score - left->score
                                       : left->searched.choice - right->searched.choice;
}

// Men only move forward and no position with a king is opened, so there is no cycle.
static void back_up(BookTree *tree, Node *node, Node **list) {
    if (node->visit == tree->visit) {
        return;
    }
    node->visit = tree->visit;
    for (Branch *branch = node->branches; branch < node->branches + node->count; branch++) {
        const Node *next = branch->next;
        back_up(tree, branch->next, list);
        branch->score = next->reach ? -next->branches[0].score : branch->searched.score;
    }
    qsort(node->branches, (size_t)node->count, sizeof(Branch), compare_branches);
    node->reach = node->count ? node->branches[0].next->reach + !node->forced : 0;
    node->cost[BLACK] = node->cost[RED] = node->ply = UNREACHED;
    node->after = *list;
    *list = node;
}

static int min(int first, int second) {
    return first < second ? first : second;
}

static bool is_free(const Node *node) {
    return node->ply < FREE_PLIES[node->position.rules];
}

static void propagate_costs(const Node *node) {
    for (const Branch *branch = node->branches; branch < node->branches + node->count; branch++) {
        Node *next = branch->next;
        int loss = node->branches[0].score - branch->score;
        int price = is_free(node) || node->forced ? 0 : COST_PER_PLY + loss;
        next->ply = min(next->ply, node->ply + 1);
        for (int side = BLACK; side <= RED && abs(branch->score) <= DECIDED; side++) {
            if (side != (int)node->position.turn || loss <= EQUAL || is_free(node)) {
                next->cost[side] = min(next->cost[side], node->cost[side] + price);
            }
        }
    }
}

static void update_tree(BookTree *tree) {
    Node *list = NULL;
    tree->visit++;
    back_up(tree, tree->root, &list);
    tree->root->cost[BLACK] = tree->root->cost[RED] = tree->root->ply = 0;
    for (const Node *node = list; node; node = node->after) {
        propagate_costs(node);
    }
}

static int get_cost(const Node *node) {
    return min(node->cost[BLACK], node->cost[RED]);
}

// How many lines the node's next search should have, or 0 if it needs none. A node is searched
// again, wider, once its moves have all turned out worse than one that it left out may be.
static int get_multipv_needed(const Node *node) {
    if (node->choices < 2 || node->choices > BOOK_MOVE_INDEX + 1 || node->position.kings) {
        return 0;
    }
    bool wider = node->count < min(node->choices, MAX_BOOK_MOVES);
    for (const Branch *branch = node->branches; branch < node->branches + node->count; branch++) {
        wider &= branch->searched.score > node->branches[0].score + EQUAL;
    }
    return !wider ? 0 : is_free(node) ? MAX_BOOK_MOVES : min(node->count + LINES, MAX_BOOK_MOVES);
}

size_t book_tree_leaves(BookTree *tree, Leaf *leaves, size_t capacity) {
    update_tree(tree);
    size_t count = 0;
    // Costs are small numbers, so a pass for each is as quick as a sort.
    for (int cost = 0, next_cost = UNREACHED; count < capacity && cost < UNREACHED;
         cost = next_cost, next_cost = UNREACHED) {
        for (const Node *node = tree->root; node && count < capacity; node = node->after) {
            if (get_cost(node) == cost && get_multipv_needed(node)) {
                leaves[count++] = (Leaf){node->position, get_multipv_needed(node)};
            } else if (get_cost(node) > cost && get_multipv_needed(node)) {
                next_cost = min(next_cost, get_cost(node));
            }
        }
    }
    return count;
}

static BookEntry encode_entry(const Node *node, const Branch *branch) {
    int loss = node->branches[0].score - branch->score;
    bool first = node->ply < 2 && loss <= FIRST_EQUAL;
    bool sound = first || loss <= SOUND;
    bool played = first || (loss <= EQUAL && branch->next->reach >= TRUSTED_REACH);
    return (BookEntry){(uint8_t)(branch->searched.choice | (sound ? BOOK_SOUND : 0) |
                                 (played ? BOOK_PLAYED : 0) |
                                 (branch == &node->branches[node->count - 1] ? BOOK_LAST : 0)),
                       (int8_t)branch->score};
}

void book_tree_write(BookTree *tree, Text *entries) {
    update_tree(tree);
    // The list is made again, as the queue of a walk that goes breadth first.
    tree->root->after = NULL;
    tree->root->visit = ++tree->visit;
    Node *last = tree->root;
    for (const Node *node = tree->root; node; node = node->after) {
        for (int index = 0; index < node->count; index++) {
            BookEntry entry = encode_entry(node, &node->branches[index]);
            Node *next = node->branches[index].next;
            if (next->reach && next->visit != tree->visit) {
                entry.choice |= BOOK_OPENS;
                next->visit = tree->visit;
                next->after = NULL;
                last = last->after = next;
            }
            text_append_bytes(entries, &entry, sizeof entry);
        }
    }
}
