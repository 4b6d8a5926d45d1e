// Compiles the engine's move generator and network inputs for the GPU, and wraps them for packed
// positions. With a host C++ compiler instead of nvcc, the kernels run as loops on the CPU.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#ifdef __CUDACC__
#define DEVICE __device__
#define HOST_DEVICE __host__ __device__
#else
#define DEVICE
#define HOST_DEVICE
#endif

#ifdef __CUDA_ARCH__
#define __builtin_popcountll __popcll
#define __builtin_ctzll(bits) (__ffsll(bits) - 1)
#define __builtin_bitreverse32 __brev
#define __builtin_bswap64(bits)                                                                    \
    ((uint64_t)__byte_perm((uint32_t)(bits), 0, 0x0123) << 32 |                                    \
     __byte_perm((uint32_t)((bits) >> 32), 0, 0x0123))
#endif

// The C sources have no CUDA annotations, so every static function gets them from a macro, and the
// two public generators get them from an earlier declaration. Device code cannot read the host's
// RULE_SETS array, so that name becomes a call that returns the copy in constant memory.
#define static static HOST_DEVICE
#define RULE_SETS (*get_rule_sets())
#define extern HOST_DEVICE
#include "game/rules/rules.h"
#undef extern
#include "engine/nnue/inputs.h"
HOST_DEVICE int generate_captures(const Position *position, Move *moves);
HOST_DEVICE int generate_steps(const Position *position, Move *moves);
#include "game/rules/movegen.c"
#undef RULE_SETS
#undef static

extern "C" const RuleSet RULE_SETS[RULES_COUNT];

#ifdef __CUDACC__
__constant__ RuleSet device_rule_sets[RULES_COUNT];

template <class Body> __global__ void run_kernel(int64_t count, Body body) {
    int64_t index = blockIdx.x * (int64_t)blockDim.x + threadIdx.x;
    if (index < count) {
        body(index);
    }
}

template <class Body> void for_each_index(void *stream, int64_t count, Body body) {
    if (count) {
        run_kernel<<<(count + 127) / 128, 128, 0, (cudaStream_t)stream>>>(count, body);
    }
}

// Returns 0, or a CUDA error code. The stack must hold the recursive capture search.
extern "C" int initialize_kernels() {
    cudaError_t error = cudaMemcpyToSymbol(device_rule_sets, RULE_SETS, sizeof RULE_SETS);
    return error ? error : cudaDeviceSetLimit(cudaLimitStackSize, 24576);
}
#else
template <class Body> void for_each_index(void *, int64_t count, Body body) {
    for (int64_t index = 0; index < count; index++) {
        body(index);
    }
}

extern "C" int initialize_kernels() {
    return 0;
}
#endif

HOST_DEVICE const RuleSet (*get_rule_sets())[RULES_COUNT] {
#ifdef __CUDA_ARCH__
    return &device_rule_sets;
#else
    return &RULE_SETS;
#endif
}

// Three 32-bit boards, rotated so that the side to move is Black.
struct PackedPosition {
    uint32_t own, enemy, kings;
};

// Further moves are dropped. Self-play practically never exceeds these.
enum { MAX_CHILDREN = 96, MAX_CAPTURE_CHILDREN = 24 };

static DEVICE Position unpack_position(PackedPosition packed, int64_t rules) {
    return {{board_unpack(packed.own), board_unpack(packed.enemy)},
            board_unpack(packed.kings),
            BLACK,
            0,
            (uint8_t)rules};
}

static DEVICE uint32_t rotate_packed_board(uint32_t board) {
#if defined(__CUDACC__) && !defined(__CUDA_ARCH__)
    return board; // nvcc's host pass only parses device functions
#else
    return __builtin_bitreverse32(board);
#endif
}

// Writes the positions after each legal move, at most `capacity`, and returns their count. Not
// inlined, so that the move list stays out of the capture search's recursive frames.
static DEVICE __attribute__((noinline)) int
generate_children(const Position &position, PackedPosition *children, int capacity) {
    Move moves[MAX_MOVES];
    int count = capturing_pieces(&position, BLACK) ? generate_captures(&position, moves)
                                                   : generate_steps(&position, moves);
    count = count < capacity ? count : capacity;
    for (int index = 0; index < count; index++) {
        Position next = position_after(&position, moves[index]);
        children[index] = {rotate_packed_board(board_pack(next.pieces[RED])),
                           rotate_packed_board(board_pack(next.pieces[BLACK])),
                           rotate_packed_board(board_pack(next.kings))};
    }
    return count;
}
