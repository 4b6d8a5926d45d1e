// Batched one-ply search, endgame tables and feature encoding. kernels.py calls these functions;
// every argument is 64 bits wide, and the first is the CUDA stream.
#include "rules.cuh"

// One traversal serves three passes: count the leaves, write them, and back up their values.
struct LeafCursor {
    int64_t index;
    PackedPosition *leaves;
    const float *values;
};

// Quiescence search without pruning. Returns the minimax value in -1..1.
static DEVICE float search_captures(PackedPosition packed, int64_t rules, LeafCursor &cursor) {
    Position position = unpack_position(packed, rules);
    if (!capturing_pieces(&position, BLACK)) {
        if (!stepping_pieces(&position, BLACK)) {
            return -1;
        }
        int64_t index = cursor.index++;
        if (cursor.leaves) {
            cursor.leaves[index] = packed;
        }
        return cursor.values ? cursor.values[index] : 0;
    }
    PackedPosition children[MAX_CAPTURE_CHILDREN];
    int count = generate_children(position, children, MAX_CAPTURE_CHILDREN);
    float best = -1;
    for (int index = 0; index < count; index++) {
        best = fmaxf(best, -search_captures(children[index], rules, cursor));
    }
    return best;
}

// With `leaves` NULL, fills `offsets` with each root's leaf count. Otherwise writes each root's
// leaves at its offset.
extern "C" void expand_roots(void *stream, int64_t count, int64_t rules,
                             const PackedPosition *roots, int64_t *offsets,
                             PackedPosition *leaves) {
    for_each_index(stream, count, [=] DEVICE(int64_t index) {
        PackedPosition children[MAX_CHILDREN];
        LeafCursor cursor = {leaves ? offsets[index] : 0, leaves, nullptr};
        int child_count =
            generate_children(unpack_position(roots[index], rules), children, MAX_CHILDREN);
        for (int child = 0; child < child_count; child++) {
            search_captures(children[child], rules, cursor);
        }
        if (!leaves) {
            offsets[index] = cursor.index;
        }
    });
}

static DEVICE float sample_gumbel(Random *random) {
    return -logf(-logf(((random_next(random) >> 41) + 0.5f) / (1 << 23)));
}

struct MoveChoice {
    float best_value, chosen_value, discount, is_capture, move_count, piece_count;
};

// Backs up the leaf `values`, and replaces each root with a child sampled by softmax.
extern "C" void play_moves(void *stream, int64_t count, int64_t rules, int64_t seed,
                           PackedPosition *roots, const int64_t *offsets, const float *values,
                           const float *temperatures, MoveChoice *choices) {
    for_each_index(stream, count, [=] DEVICE(int64_t index) {
        PackedPosition root = roots[index];
        PackedPosition children[MAX_CHILDREN];
        Position position = unpack_position(root, rules);
        LeafCursor cursor = {offsets[index], nullptr, values};
        int child_count = generate_children(position, children, MAX_CHILDREN);
        bool is_capture = capturing_pieces(&position, BLACK);
        MoveChoice choice = {-1,
                             -1,
                             1,
                             (float)is_capture,
                             (float)child_count,
                             (float)position_piece_count(&position)};
        // King steps are discounted, so that a position without progress converges to a draw.
        float king_discount = position_rule_set(&position)->flying_kings ? 0.985f : 0.992f;
        Random random = {(uint64_t)seed * 0xd6e8feb86659fd93ULL + ((uint64_t)index << 32)};
        float best_score = -INFINITY;
        for (int child = 0; child < child_count; child++) {
            uint32_t men = rotate_packed_board(children[child].enemy & ~children[child].kings);
            float discount = !is_capture && men == (root.own & ~root.kings) ? king_discount : 1;
            float value = -discount * search_captures(children[child], rules, cursor);
            float score = value + temperatures[index] * sample_gumbel(&random);
            choice.best_value = fmaxf(choice.best_value, value);
            if (score > best_score) {
                best_score = score;
                choice.chosen_value = value;
                choice.discount = discount;
                roots[index] = children[child];
            }
        }
        choices[index] = choice;
    });
}

// Endgame tables. A position is a set of (piece kind, square) slots, ranked in colexicographic
// order. binomials[k * 129 + n] is C(n, k); row 0 holds the first index for each piece count
// instead. An entry is 0 for a draw, else 1 + the plies to the end of the game. The no-progress
// rule is ignored.
enum { SLOT_COUNT = 4 * SQUARE_COUNT };

static DEVICE int64_t rank_position(PackedPosition packed, const int64_t *binomials) {
    uint32_t boards[4] = {packed.own & ~packed.kings, packed.own & packed.kings,
                          packed.enemy & ~packed.kings, packed.enemy & packed.kings};
    int64_t rank = 0;
    int piece_count = 0;
    for (int kind = 0; kind < 4; kind++) {
        for (Bitboard bits = boards[kind]; bits;) {
            rank += binomials[++piece_count * (SLOT_COUNT + 1) + 32 * kind + pop_square(&bits)];
        }
    }
    return binomials[piece_count] + rank;
}

// Writes the position of each index. An impossible position gets `enemy` 0.
extern "C" void unrank_positions(void *stream, int64_t count, const int64_t *binomials,
                                 PackedPosition *positions) {
    for_each_index(stream, count, [=] DEVICE(int64_t index) {
        int piece_count = 0;
        while (binomials[piece_count + 1] <= index) {
            piece_count++;
        }
        int64_t rank = index - binomials[piece_count];
        uint32_t boards[4] = {0, 0, 0, 0};
        int slot = SLOT_COUNT;
        for (int remaining = piece_count; remaining > 0; remaining--) {
            do {
                slot--;
            } while (binomials[remaining * (SLOT_COUNT + 1) + slot] > rank);
            rank -= binomials[remaining * (SLOT_COUNT + 1) + slot];
            boards[slot / 32] |= 1U << slot % 32;
        }
        PackedPosition packed = {boards[0] | boards[1], boards[2] | boards[3],
                                 boards[1] | boards[3]};
        if (count_squares(packed.own | packed.enemy) != piece_count || boards[0] >> 28 ||
            boards[2] & 15) {
            packed.enemy = 0;
        }
        positions[index] = packed;
    });
}

// One round of retrograde analysis: solves the positions that end in exactly `distance` plies.
extern "C" void solve_distance(void *stream, int64_t count, int64_t rules, int64_t distance,
                               const PackedPosition *positions, const int64_t *binomials,
                               uint8_t *table, bool *is_solved) {
    for_each_index(stream, count, [=] DEVICE(int64_t index) {
        if (is_solved[index]) {
            return;
        }
        PackedPosition children[MAX_CHILDREN];
        int child_count =
            generate_children(unpack_position(positions[index], rules), children, MAX_CHILDREN);
        bool is_win_round = distance % 2;
        bool is_decided = !is_win_round;
        for (int child = 0; child < child_count && is_decided != is_win_round; child++) {
            int entry = table[rank_position(children[child], binomials)];
            is_decided = is_win_round ? entry == distance : entry && entry % 2 == 0;
        }
        if (is_decided) {
            table[rank_position(positions[index], binomials)] = distance + 1;
            is_solved[index] = true;
        }
    });
}

// Overwrites the values of the positions that the table holds. A shorter win is worth more.
extern "C" void probe_table(void *stream, int64_t count, int64_t max_pieces,
                            const PackedPosition *positions, const int64_t *binomials,
                            const uint8_t *table, float *values) {
    for_each_index(stream, count, [=] DEVICE(int64_t index) {
        if (count_squares(positions[index].own | positions[index].enemy) <= max_pieces) {
            int entry = table[rank_position(positions[index], binomials)];
            values[index] = !entry ? 0 : (entry % 2 ? -1 : 1) * (1 - 0.0005f * entry);
        }
    });
}

// Writes each position's material class, and its leads in men and in kings.
extern "C" void classify_material(void *stream, int64_t count, const PackedPosition *positions,
                                  int8_t *classes) {
    for_each_index(stream, count, [=] DEVICE(int64_t index) {
        Position position = unpack_position(positions[index], 0);
        classes[3 * index] = get_material_class(&position);
        classes[3 * index + 1] = count_piece_lead(&position, ~position.kings);
        classes[3 * index + 2] = count_piece_lead(&position, position.kings);
    });
}

// Writes `word_count` (2 or 4) words of feature bits for each position. The first two are the
// engine's inputs. The others, for the teacher, mark the pieces that have a safe step.
extern "C" void compute_feature_bits(void *stream, int64_t count, int64_t rules, int64_t word_count,
                                     const PackedPosition *positions, uint64_t *words) {
    for_each_index(stream, count, [=] DEVICE(int64_t index) {
        Position position = unpack_position(positions[index], rules);
        encode_inputs(&position, &words[index * word_count]);
        for (int side = 0; side < word_count - 2; side++) {
            uint64_t word = 0;
            for (int turn = 0; turn < 2; turn++) {
                Bitboard targets =
                    find_safe_targets(position.pieces[side], position.pieces[side ^ 1],
                                      position.kings, 2 * side, turn);
                word |= (uint64_t)board_pack(board_shift(targets, (2 * side + turn) ^ 2))
                        << 32 * turn;
            }
            words[index * word_count + 2 + side] = word;
        }
    });
}

struct alignas(16) FloatGroup {
    uint16_t values[8];
};

// Expands each of `count` bytes to eight 16-bit floats. `one_bits` is the encoding of 1.0.
extern "C" void expand_bits(void *stream, int64_t count, int64_t one_bits, const uint8_t *bytes,
                            FloatGroup *groups) {
    for_each_index(stream, count, [=] DEVICE(int64_t index) {
        FloatGroup group;
        for (int bit = 0; bit < 8; bit++) {
            group.values[bit] = bytes[index] >> bit & 1 ? one_bits : 0;
        }
        groups[index] = group;
    });
}
