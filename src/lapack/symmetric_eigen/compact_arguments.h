/* Argument checks that the packed, band and two-stage drivers share. */
#pragma once

#include "core/band.h"
#include "lapack/symmetric_eigen/selection.h"

static inline void require_hermitian(Call *call, char uplo, Index n)
{
    require_option(call, uplo, "UL");
    require(call, n, n >= 0);
}

/* For divide and conquer on packed or band storage. Only lwork with vectors varies by driver. */
static inline void require_compact_work(Call *call, char jobz, Index n, Index for_vectors)
{
    bool vectors = is(jobz, 'V');
    require_work(call, lwork, n <= 1 ? 1 : vectors ? for_vectors : IS_COMPLEX ? n : 2 * n);
    if (IS_COMPLEX) require_work(call, lrwork, n <= 1 ? 1 : vectors ? 1 + 5 * n + 2 * n * n : n);
    require_work(call, liwork, n > 1 && vectors ? 3 + 5 * n : 1);
}

static inline Band hermitian_band_argument(Call *call, char uplo, Index n, Index kd, Scalar *ab,
                                           Index ldab)
{
    require_hermitian(call, uplo, n);
    require(call, kd, kd >= 0);
    return half_band_argument(call, uplo, ab, n, kd, ldab);
}

/* An n by n matrix; or, with no check, one of no rows. */
static inline Matrix basis_argument(Call *call, bool wanted, Index n, Scalar *q, Index ldq)
{
    return wanted ? matrix_argument(call, q, n, n, ldq) : column_major(q, 0, n, 0);
}
