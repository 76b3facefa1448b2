/* An integer or logical array of either width, so that a caller's pivots are used where they lie. */
#pragma once

#include "core/base.h"

typedef struct {
    void *data;
    bool wide; /* Index elements; otherwise 32 bits */
} Integers;

static inline Integers integers_of(Index *data) { return (Integers){data, true}; }

static inline Index integer_at(Integers array, Index i)
{
    return array.wide ? ((Index *)array.data)[i] : ((int32_t *)array.data)[i];
}

static inline void set_integer(Integers array, Index i, Index value)
{
    if (array.wide) ((Index *)array.data)[i] = value;
    else ((int32_t *)array.data)[i] = (int32_t)value;
}

static inline Integers integers_from(Integers array, Index first)
{
    array.data = (char *)array.data + first * (Index)(array.wide ? sizeof(Index) : sizeof(int32_t));
    return array;
}
