#pragma once

#include "core/band.h"
#include "lapack/expert/profile.h"

/* One triangle of a band, blaming `ld` if it is too small. */
#define half_band_profile(call, uplo, data, n, kd, ld)                                             \
    half_profile(uplo, half_band_argument(call, uplo, data, n, kd, ld).matrix, kd)
