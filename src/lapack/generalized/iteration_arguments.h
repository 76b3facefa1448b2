/* Arguments that the entries of the reduction, the iteration and the drivers share. */
#pragma once

#include "lapack/generalized/iteration.h"
#include "lapack/schur/arguments.h"

static inline PencilSpectrum ratios_argument(Index n, Real *alphar, Real *alphai, Scalar *alpha,
                                             Scalar *beta)
{
    return (PencilSpectrum){spectrum_argument(n, alphar, alphai, alpha), vector(beta, n)};
}

/* Checks ilo and ihi, of which the rows between may be none. */
static inline Range pencil_range_argument(Call *call, Index n, Index ilo, Index ihi)
{
    require(call, n, n >= 0);
    require(call, ilo, ilo >= 1);
    require(call, ihi, ihi <= n && ihi >= ilo - 1);
    return (Range){ilo - 1, ihi};
}

/* Starts Q and Z as the options I ask, and zeroes what lies below B's diagonal. */
static inline void start_pencil(char compq, char compz, const Pencil *p)
{
    if (is(compq, 'I')) set_identity(p->Q);
    if (is(compz, 'I')) set_identity(p->Z);
    clear_below_diagonal(p->B);
}
