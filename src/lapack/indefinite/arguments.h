/* The checks that the entries of this folder share. */
#pragma once

#include "core/arguments.h"
#include "lapack/indefinite/ldl.h"

static inline void require_orders(Call *call, char uplo, Index n, Index nrhs)
{
    require_option(call, uplo, "UL");
    require(call, n, n >= 0);
    require(call, nrhs, nrhs >= 0);
}

/* Checks uplo, n, nrhs and lda, in that order. */
static inline Ldl ldl_argument(Call *call, Symmetry symmetry, Scheme scheme, char uplo, Index n,
                               Index nrhs, const Scalar *a, Index lda, const Scalar *e,
                               Integers ipiv)
{
    require_orders(call, uplo, n, nrhs);
    return ldl_of(symmetry, scheme, uplo, matrix_argument(call, a, n, n, lda), e, ipiv);
}
