// Vector types of VECTOR_BYTES bytes, which the including file defines.
#pragma once

#include "engine/nnue/network.h"

typedef int16_t Vector16 __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef uint16_t Unsigned16 __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef int32_t Vector32 __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef int32_t Pair __attribute__((may_alias));
