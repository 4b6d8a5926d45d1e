// A binary arithmetic coder. The same functions encode and decode, so a model is written once.
#pragma once

#include "base/text.h"

#define CODER_INLINE static inline __attribute__((always_inline))

// The probability that a bit is set, in 1/65536.
typedef uint16_t Probability;

enum { HALF_PROBABILITY = 1 << 15, ADAPTATION_SHIFT = 5 };

typedef struct {
    uint32_t low;
    uint32_t high;
    uint32_t window;
    const uint8_t *input; // past its end, it reads as zeros
    const uint8_t *input_end;
    Text *output; // NULL when decoding
} BitCoder;

CODER_INLINE void coder_read_byte(BitCoder *coder) {
    coder->window = coder->window << 8 | (coder->input < coder->input_end ? *coder->input++ : 0U);
}

CODER_INLINE BitCoder coder_reading(const uint8_t *input, size_t size) {
    BitCoder coder = {.high = UINT32_MAX, .input = input, .input_end = input + size};
    for (size_t i = 0; i < sizeof coder.window; i++) {
        coder_read_byte(&coder);
    }
    return coder;
}

CODER_INLINE BitCoder coder_writing(Text *output) {
    return (BitCoder){.high = UINT32_MAX, .output = output};
}

// The ends differ in their first byte, so one more byte names a number between them.
CODER_INLINE void coder_finish(BitCoder *coder) {
    if (coder->low) {
        text_append_char(coder->output, (char)(coder->high >> 24));
    }
}

// Writes the bit, or ignores it and reads one. Returns the bit either way.
CODER_INLINE bool code_bit(BitCoder *coder, Probability probability, bool bit) {
    uint32_t middle =
        coder->low + (uint32_t)((uint64_t)(coder->high - coder->low) * probability >> 16);
    if (!coder->output) {
        bit = coder->window <= middle;
    }
    coder->high = bit ? middle : coder->high;
    coder->low = bit ? coder->low : middle + 1;
    while (!((coder->low ^ coder->high) >> 24)) {
        if (coder->output) {
            text_append_char(coder->output, (char)(coder->high >> 24));
        } else {
            coder_read_byte(coder);
        }
        coder->low <<= 8;
        coder->high = coder->high << 8 | 0xff;
    }
    return bit;
}

CODER_INLINE bool code_adaptive_bit(BitCoder *coder, Probability *probability, bool bit) {
    bit = code_bit(coder, *probability, bit);
    *probability =
        (Probability)(*probability + (((bit ? UINT16_MAX : 1 << ADAPTATION_SHIFT) - *probability) >>
                                      ADAPTATION_SHIFT));
    return bit;
}
