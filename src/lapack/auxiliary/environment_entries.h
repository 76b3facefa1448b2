#pragma once

#include "core/scalar.h"
#include "lapack/auxiliary/advice.h"

#include <time.h>

/** Advice for a caller's own blocked code: a block size (ispec = 1), the least useful one (2), the
 *  order below which not to block (3), and LAPACK's other settings (4 to 17). Orthant's routines do
 *  not consult it.
 *  @fortran  ilaenv
 *  @return The value, or -1 for an unknown ispec. */
static inline Index ilaenv(Index ispec, Text name, Text opts, Index n1, Index n2, Index n3,
                           Index n4)
{
    (void)opts;
    return advice(ispec, name, n1, n2, n3, n4);
}

/** Advice for the multishift QR algorithm on rows ilo to ihi, with ispec from 12 to 17.
 *  @fortran  iparmq
 *  @return The value, or -1 for an unknown ispec. */
static inline Index iparmq(Index ispec, Text name, Text opts, Index n, Index ilo, Index ihi,
                           Index lwork)
{
    (void)opts, (void)n, (void)lwork;
    return multishift_advice(ispec, name, ihi - ilo + 1);
}

/** Sizes for the two-stage reductions: the bandwidth (ispec = 17), the block size (18), and the
 *  lengths of the second stage's reflectors (19) and of the work array (20).
 *  @fortran  iparam2stage
 *  @return The value, or -1 for an unknown ispec or precision. */
static inline Index iparam2stage(Index ispec, Text name, Text opts, Index ni, Index nbi, Index ibi,
                                 Index nxi)
{
    return two_stage_advice(ispec, name, opts.length ? opts.letters[0] : ' ', ni, nbi, ibi, nxi);
}

/** The same as iparam2stage, with ispec counting from 1.
 *  @fortran  ilaenv2stage
 *  @return The value, or -1 for an unknown ispec or precision. */
static inline Index ilaenv2stage(Index ispec, Text name, Text opts, Index n1, Index n2, Index n3,
                                 Index n4)
{
    return iparam2stage(TWO_STAGE_BANDWIDTH - 1 + ispec, name, opts, n1, n2, n3, n4);
}

/** The version of LAPACK whose interface this is.
 *  @fortran  ilaver
 *  @out    vers_major  3.
 *  @out    vers_minor  11.
 *  @out    vers_patch  0. */
static inline void ilaver(Index *vers_major, Index *vers_minor, Index *vers_patch)
{
    *vers_major = 3, *vers_minor = 11, *vers_patch = 0;
}

static inline char capital_of(char letter)
{
    return letter >= 'a' && letter <= 'z' ? (char)(letter - 'a' + 'A') : letter;
}

/** Compares the first n letters of two strings, in either case.
 *  @fortran  lsamen
 *  @return Whether both have so many, and they match. */
static inline bool lsamen(Index n, Text ca, Text cb)
{
    if ((Index)ca.length < n || (Index)cb.length < n) return false;
    for (Index i = 0; i < n; i++)
        if (capital_of(ca.letters[i]) != capital_of(cb.letters[i])) return false;
    return true;
}

/* The BLAST Forum numbers the letters of an option in order. */
static inline Index forum_code(char option, Index first, const char *capitals)
{
    for (Index i = 0; capitals[i]; i++)
        if (is(option, capitals[i])) return first + i;
    return -1;
}

/** The BLAST Forum's code for N, T or C.
 *  @fortran  ilatrans
 *  @return 111, 112, 113, or -1. */
static inline Index ilatrans(char trans) { return forum_code(trans, 111, "NTC"); }

/** The BLAST Forum's code for U or L.
 *  @fortran  ilauplo
 *  @return 121, 122, or -1. */
static inline Index ilauplo(char uplo) { return forum_code(uplo, 121, "UL"); }

/** The BLAST Forum's code for N or U.
 *  @fortran  iladiag
 *  @return 131, 132, or -1. */
static inline Index iladiag(char diag) { return forum_code(diag, 131, "NU"); }

/** The BLAST Forum's code for single (S), double (D), indigenous (I) or extra (X, E) precision.
 *  @fortran  ilaprec
 *  @return 211 to 214, or -1. */
static inline Index ilaprec(char prec)
{
    return forum_code(is(prec, 'E') ? 'X' : prec, 211, "SDIX");
}

/** The processor time that the process has used.
 *  @fortran  second dsecnd - -
 *  @return The time, in seconds. */
static inline Real second(void) { return (Real)((double)clock() / CLOCKS_PER_SEC); }
