// The kernel for vectors of 16 bytes: SSE2, NEON or WebAssembly SIMD.
#define VECTOR_BYTES 16
#include "engine/nnue/simd/vectors.h"

#if defined(__x86_64__)
#include <emmintrin.h>

#define KERNEL_NAME network_kernel_sse2
#define KERNEL_TARGET

static inline KERNEL_TARGET Vector32 multiply_add(Vector16 first, Vector16 second) {
    return (Vector32)_mm_madd_epi16((__m128i)first, (__m128i)second);
}

static inline KERNEL_TARGET Vector16 clamp16(Vector16 values, int16_t max) {
    __m128i positive = _mm_max_epi16((__m128i)values, _mm_setzero_si128());
    return (Vector16)_mm_min_epi16(positive, _mm_set1_epi16(max));
}

static inline KERNEL_TARGET Vector16 pack_clamped(Vector32 low, Vector32 high) {
    return (Vector16)_mm_packs_epi32((__m128i)low, (__m128i)high);
}

static inline KERNEL_TARGET unsigned get_positive_lanes(Vector32 values) {
    return (unsigned)_mm_movemask_ps((__m128)(values > 0));
}

#elif defined(__aarch64__)
#include <arm_neon.h>

#define KERNEL_NAME network_kernel_neon
#define KERNEL_TARGET

static inline KERNEL_TARGET Vector32 multiply_add(Vector16 first, Vector16 second) {
    int32x4_t low = vmull_s16(vget_low_s16((int16x8_t)first), vget_low_s16((int16x8_t)second));
    return (Vector32)vpaddq_s32(low, vmull_high_s16((int16x8_t)first, (int16x8_t)second));
}

static inline KERNEL_TARGET Vector16 clamp16(Vector16 values, int16_t max) {
    return (Vector16)vminq_s16(vmaxq_s16((int16x8_t)values, vdupq_n_s16(0)), vdupq_n_s16(max));
}

static inline KERNEL_TARGET Vector16 pack_clamped(Vector32 low, Vector32 high) {
    return (Vector16)vqmovn_high_s32(vqmovn_s32((int32x4_t)low), (int32x4_t)high);
}

static inline KERNEL_TARGET unsigned get_positive_lanes(Vector32 values) {
    return vaddvq_u32((uint32x4_t)((values > 0) & (Vector32){1, 2, 4, 8}));
}

#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>

#define KERNEL_NAME network_kernel_wasm
#define KERNEL_TARGET

static inline KERNEL_TARGET Vector32 multiply_add(Vector16 first, Vector16 second) {
    return (Vector32)wasm_i32x4_dot_i16x8((v128_t)first, (v128_t)second);
}

static inline KERNEL_TARGET Vector16 clamp16(Vector16 values, int16_t max) {
    v128_t positive = wasm_i16x8_max((v128_t)values, wasm_i16x8_splat(0));
    return (Vector16)wasm_i16x8_min(positive, wasm_i16x8_splat(max));
}

static inline KERNEL_TARGET Vector16 pack_clamped(Vector32 low, Vector32 high) {
    return (Vector16)wasm_i16x8_narrow_i32x4((v128_t)low, (v128_t)high);
}

static inline KERNEL_TARGET unsigned get_positive_lanes(Vector32 values) {
    return wasm_i32x4_bitmask((v128_t)(values > 0));
}

#endif

#ifdef KERNEL_NAME
#include "engine/nnue/simd/kernel.h"
#endif
