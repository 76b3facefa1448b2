/* A P = Q R, where each step takes the column that is farthest from the span of those before it
 * (Businger and Golub, Numer. Math. 7, 1965). */
#pragma once

#include "core/integers.h"
#include "core/matrix.h"

/* The norm of what is left of a column. */
typedef struct {
    Real estimate;
    Real exact, reciprocal; /* when it was last computed */
    Real share;             /* (estimate / exact)^2, kept by subtraction */
} ColumnNorm;

static inline ColumnNorm exact_norm(Real norm)
{
    return (ColumnNorm){norm, norm, norm == 0 ? 0 : 1 / norm, 1};
}

/* Below this the share has lost half its digits (Drmac and Bujanovic, ACM TOMS 35, 2008). */
#define LEAST_SHARE sqrt(ROUNDOFF)

static inline bool is_reliable(const ColumnNorm *c) { return c->share > LEAST_SHARE; }

/* Accounts for an element that has gone to R. An estimate that is not reliable is an upper bound. */
static inline void downdate(ColumnNorm *c, Scalar gone)
{
    c->share -= abs_squared(gone * c->reciprocal);
    Real bound = c->exact < SAFE_MIN ? 1 : LEAST_SHARE;
    c->estimate = c->exact * sqrt(c->share > LEAST_SHARE ? c->share : bound);
}

/* A factorization under way. Each member begins at the first column that is not yet factored. */
typedef struct {
    Matrix A;
    Index offset; /* so many rows of A belong to R already, and are only permuted */
    Integers order;
    Scalar *tau;
    ColumnNorm *norms;
    Matrix B; /* is multiplied by Q^H; its rows are those of A from the offset on */
} PivotedQr;

/* Takes up to `steps` steps and returns how many, at least 1 if any can be taken. Unless F is empty,
 * it receives the matrix for which the block of reflectors V has turned A into A - V F^H. */
Index pivoted_qr_panel(const PivotedQr *p, Index steps, Matrix F) TYPED(pivoted_qr_panel);

/* Takes all the steps that are left. */
void finish_pivoted_qr(const PivotedQr *p) TYPED(finish_pivoted_qr);

/* The contract of geqp3: columns whose `order` is not 0 come first. B := Q^H B, if B has columns. */
void pivoted_qr(Matrix A, Integers order, Scalar *tau, Matrix B) TYPED(pivoted_qr);

/* Records that columns i and j have changed places. */
static inline void swap_labels(const PivotedQr *p, Index i, Index j)
{
    Index held = integer_at(p->order, i);
    set_integer(p->order, i, integer_at(p->order, j));
    set_integer(p->order, j, held);
    SWAP(p->norms[i], p->norms[j]);
}
