#pragma once

#include "core/dispatch.h"

/* `count` lines, `stride` reals apart. Line l has the elements from `from + slope * l` up to
 * `to + slope * l`, so far as they are in [0, length). An element is `width` reals. */
typedef struct {
    const Real *data;
    Index width, count, length, stride, from, to, slope;
} Lines;

bool lines_have_nan(const Lines *lines) REAL_KERNEL(lines_have_nan);
