/* The checks that triangular routines share, whatever their storage. */
#pragma once

#include "core/arguments.h"

static inline void require_triangle(Call *call, char uplo, char diag, Index n)
{
    require_option(call, uplo, "UL");
    require_option(call, diag, "NU");
    require(call, n, n >= 0);
}

static inline void require_triangular_system(Call *call, char uplo, char trans, char diag, Index n,
                                             Index nrhs)
{
    require_option(call, uplo, "UL");
    require_option(call, trans, "NTC");
    require_triangle(call, uplo, diag, n);
    require(call, nrhs, nrhs >= 0);
}

static inline void require_safe_solve(Call *call, char uplo, char trans, char diag, char normin,
                                      Index n)
{
    require_triangular_system(call, uplo, trans, diag, 0, 0);
    require_option(call, normin, "YN");
    require(call, n, n >= 0);
}
