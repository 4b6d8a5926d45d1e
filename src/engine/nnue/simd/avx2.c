#define VECTOR_BYTES 32
#include "engine/nnue/simd/vectors.h"

#ifdef __x86_64__
#include <immintrin.h>

#define KERNEL_NAME network_kernel_avx2
#define KERNEL_TARGET __attribute__((target("avx2,bmi")))

static inline KERNEL_TARGET Vector32 multiply_add(Vector16 first, Vector16 second) {
    return (Vector32)_mm256_madd_epi16((__m256i)first, (__m256i)second);
}

static inline KERNEL_TARGET Vector16 clamp16(Vector16 values, int16_t max) {
    __m256i positive = _mm256_max_epi16((__m256i)values, _mm256_setzero_si256());
    return (Vector16)_mm256_min_epi16(positive, _mm256_set1_epi16(max));
}

static inline KERNEL_TARGET Vector16 pack_clamped(Vector32 low, Vector32 high) {
    // Packing works within each half, so the quarters need putting back in order.
    return (Vector16)_mm256_permute4x64_epi64(_mm256_packs_epi32((__m256i)low, (__m256i)high),
                                              0xd8);
}

static inline KERNEL_TARGET unsigned get_positive_lanes(Vector32 values) {
    return (unsigned)_mm256_movemask_ps((__m256)(values > 0));
}

#include "engine/nnue/simd/kernel.h"
#endif
