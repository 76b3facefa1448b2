/* Most auxiliary routines check nothing, and take a negative size for 0. */
#pragma once

#include "core/arguments.h"

static inline Part triangle_part(char uplo) { return is(uplo, 'U') ? UPPER : LOWER; }
