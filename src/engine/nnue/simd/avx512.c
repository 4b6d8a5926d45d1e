#define VECTOR_BYTES 64
#include "engine/nnue/simd/vectors.h"

#ifdef __x86_64__
#include <immintrin.h>

#define KERNEL_NAME network_kernel_avx512
#define KERNEL_TARGET __attribute__((target("avx512bw,avx512dq,bmi"), min_vector_width(512)))

static inline KERNEL_TARGET Vector32 multiply_add(Vector16 first, Vector16 second) {
    return (Vector32)_mm512_madd_epi16((__m512i)first, (__m512i)second);
}

static inline KERNEL_TARGET Vector16 clamp16(Vector16 values, int16_t max) {
    __m512i positive = _mm512_max_epi16((__m512i)values, _mm512_setzero_si512());
    return (Vector16)_mm512_min_epi16(positive, _mm512_set1_epi16(max));
}

static inline KERNEL_TARGET Vector16 pack_clamped(Vector32 low, Vector32 high) {
    // Packing works within each quarter, so the eighths need putting back in order.
    return (Vector16)_mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7),
                                              _mm512_packs_epi32((__m512i)low, (__m512i)high));
}

static inline KERNEL_TARGET unsigned get_positive_lanes(Vector32 values) {
    return _mm512_test_epi32_mask((__m512i)values, (__m512i)values);
}

#include "engine/nnue/simd/kernel.h"
#endif
