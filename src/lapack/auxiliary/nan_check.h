/* LAPACKE's search for NaN in its input: one function for each storage shape of the annotations.
 * It runs before the arguments are checked, so it passes over an array whose sizes are illegal. */
#pragma once

#include "core/boundary.h"
#include "lapack/kernels/nan_scan.h"

int LAPACKE_get_nancheck(void);

typedef struct {
    const Real *data;
    Index width; /* in reals */
    int layout;
} Stored;

#define stored(data, layout) ((Stored){(const Real *)(data), sizeof *(data) / sizeof(Real), layout})

/* An m by n array. Each column j has the rows from top + slope * j to bottom + slope * j. */
static inline bool nan_in_slanted(Stored a, Index m, Index n, Index ld, Index top, Index bottom,
                                  Index slope)
{
    Lines lines = {a.data, a.width, n, m, ld * a.width, top, bottom + 1, slope};
    if (a.layout == ROW_MAJOR) {
        lines.count = m, lines.length = n;
        if (slope > 0) lines.from = -bottom, lines.to = 1 - top;
    } else if (a.layout != COLUMN_MAJOR) return false;
    return ld >= lines.length && kernel(lines_have_nan)(&lines);
}

static inline bool nan_in_scalar(Stored x)
{
    return isnan(x.data[0]) || isnan(x.data[x.width - 1]);
}

static inline bool nan_in_general(Stored a, Index m, Index n, Index ld)
{
    if (m > 0 && n > 0 && ld == (a.layout == ROW_MAJOR ? n : m)) { /* one unbroken line */
        ld = m * n;
        return nan_in_slanted((Stored){a.data, a.width, COLUMN_MAJOR}, ld, 1, ld, 0, ld, 1);
    }
    return nan_in_slanted(a, m, n, ld, -n, m, 1);
}

static inline bool nan_in_vector(Stored x, Index n, Index increment)
{
    x.layout = COLUMN_MAJOR;
    return increment == 0 ? n > 0 && nan_in_scalar(x)
                          : nan_in_general(x, 1, n, max(increment, -increment));
}

static inline bool nan_in_trapezoid(Stored a, char uplo, Index m, Index n, Index ld, char diag)
{
    Index skipped = is(diag, 'U');
    return nan_in_slanted(a, m, n, ld, is(uplo, 'L') ? skipped : -n, is(uplo, 'U') ? -skipped : m,
                          1);
}

static inline bool nan_in_triangle(Stored a, char uplo, Index n, Index ld, char diag)
{
    return is_one_of(uplo, "UL") && nan_in_trapezoid(a, uplo, n, n, ld, diag);
}

static inline bool nan_in_hessenberg(Stored a, Index n, Index ld)
{
    return nan_in_slanted(a, n, n, ld, -n, 1, 1);
}

/* The band's array has one row for each diagonal, below `spare` rows that are not input. */
static inline bool nan_in_band(Stored a, Index m, Index n, Index kl, Index ku, Index ld,
                               Index spare)
{
    if (spare < 0 || (a.layout == COLUMN_MAJOR && ld < spare + kl + ku + 1)) return false;
    a.data += spare * a.width * (a.layout == ROW_MAJOR ? ld : 1);
    return nan_in_slanted(a, kl + ku + 1, n, ld, ku, ku + m - 1, -1);
}

static inline bool nan_in_half_band(Stored a, char uplo, Index n, Index kd, Index ld, char diag)
{
    Index skipped = is(diag, 'U');
    if (is(uplo, 'U')) return nan_in_band(a, n, n, -skipped, kd, ld, 0);
    return is(uplo, 'L') && nan_in_band(a, n, n, kd, -skipped, ld, skipped);
}

static inline bool nan_in_packed(Stored a, char uplo, Index n, char diag)
{
    if (!is(diag, 'U')) return n > 0 && nan_in_vector(a, n * (n + 1) / 2, 1);
    bool diagonal_leads = is(uplo, 'U') == (a.layout == ROW_MAJOR);
    for (Index line = 0; line < n; line++) {
        Index length = diagonal_leads ? n - line : line + 1;
        if (nan_in_vector((Stored){a.data + diagonal_leads * a.width, a.width, a.layout},
                          length - 1, 1))
            return true;
        a.data += length * a.width;
    }
    return false;
}

/* The rectangle holds a lower triangle and the rows under it, and an upper triangle and the rows
 * over it. The two diagonals lie side by side. */
static inline bool nan_in_rfp(Stored a, char transr, char uplo, Index n, char diag)
{
    if (n <= 0 || !is(diag, 'U')) return nan_in_packed(a, uplo, n, diag);
    Index cols = (n + 1) / 2, rows = n + 1 - n % 2, first = is(uplo, 'U') ? n / 2 : -(n % 2);
    a.layout = is(transr, 'N') == (a.layout == ROW_MAJOR) ? ROW_MAJOR : COLUMN_MAJOR;
    Index ld = a.layout == ROW_MAJOR ? cols : rows;
    return nan_in_slanted(a, rows, cols, ld, -cols, first - 1, 1) ||
           nan_in_slanted(a, rows, cols, ld, first + 2, rows, 1);
}
