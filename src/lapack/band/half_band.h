#pragma once

#include "core/band.h"
#include "core/shaped.h"

/* One triangle of a band, blaming `ld` if it is too small. */
#define shaped_half_band(call, uplo, data, n, kd, ld)                                              \
    shaped_half(uplo, half_band_argument(call, uplo, data, n, kd, ld).matrix, kd)
