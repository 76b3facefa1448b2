#pragma once

#include "core/arguments.h"

/** Gaps between eigenvalues (job E), or the singular values of an m by n matrix for its left or
 *  right vectors (L, R). A vector's error is about the unit roundoff times the norm over its gap.
 *  @names  sdisna ddisna - -
 *  @in     d  vector(is(job, 'E') ? m : min(m, n))  The values, ascending or descending.
 *  @out    sep  vector(is(job, 'E') ? m : min(m, n))  The gaps, raised to a rounding error of the norm.
 *  @info   0. */
static inline Index disna(Call *call, char job, Index m, Index n, const Real *d, Real *sep)
{
    bool is_singular = !is(job, 'E'), ascends = true, descends = true;
    Index k = is_singular ? min(m, n) : m;
    require_option(call, job, "ELR");
    require(call, m, m >= 0);
    require(call, n, k >= 0);
    if (stops(call) || k == 0) return 0;
    for (Index i = 1; i < k; i++) ascends &= d[i - 1] <= d[i], descends &= d[i - 1] >= d[i];
    require(call, d, (ascends || descends) && (!is_singular || (d[0] >= 0 && d[k - 1] >= 0)));
    if (stops(call)) return 0;

    Real norm = larger(fabs(d[0]), fabs(d[k - 1]));
    Real least = norm == 0 ? ROUNDOFF : larger(ROUNDOFF * norm, SAFE_MIN);
    bool has_null_space = is_singular && (is(job, 'L') ? m : n) > k;
    Real before = REAL_MAX;
    for (Index i = 0; i < k; i++) {
        Real after = i < k - 1 ? fabs(d[i + 1] - d[i]) : REAL_MAX;
        Real gap = before < after ? before : after;
        if (has_null_space) gap = smaller(gap, d[i]);
        sep[i] = gap > least ? gap : least;
        before = after;
    }
    return 0;
}
