/* Groups of blocks rise through a window on the diagonal, and the rest follows in level 3: Kressner,
 * "Block algorithms for reordering standard and generalized Schur forms", ACM TOMS 32, 2006. */
#include "lapack/schur/moves.h"

#include "lapack/qr/householder.h"

/* X := X (I - tau v v^T), in plain loops. The first element of v stands for 1. */
ALWAYS_INLINE void reflect_small(Matrix X, Real tau, Matrix v)
{
    for (Index i = 0; i < X.rows; i++) {
        Real sum = re(at(X, i, 0));
        for (Index j = 1; j < v.rows; j++) sum += re(at(X, i, j)) * re(at(v, j, 0));
        sum *= tau;
        at(X, i, 0) -= sum;
        for (Index j = 1; j < v.rows; j++) at(X, i, j) -= sum * re(at(v, j, 0));
    }
}

/* Reflectors, unlike rotations, leave the blocks with the signs that LAPACK's users know. */
void complete_basis(Matrix basis, Matrix U)
{
    for (Index j = 0; j < U.cols; j++)
        for (Index i = 0; i < U.rows; i++) at(U, i, j) = i == j;
    for (Index j = 0; j < basis.cols; j++) {
        Matrix rest = trailing(basis, j, j), v = column(rest, 0);
        Real tau = re(annihilate(v));
        reflect_small(transposed(column_range(rest, 1, rest.cols)), tau, v);
        reflect_small(column_range(U, j, U.cols), tau, v);
    }
}

/* Rounding has made a pair real on its way, so its halves go on one after the other. */
static bool move_halves(Exchange *exchange, const Pencil *p, Index *k, Index boundary)
{
    Index second = *k + 1;
    if (boundary <= *k)
        return move_by_exchanges(exchange, p, k, boundary) &&
               move_by_exchanges(exchange, p, &second, boundary + 1);
    return move_by_exchanges(exchange, p, &second, boundary) &&
           move_by_exchanges(exchange, p, k, boundary - 1);
}

bool move_by_exchanges(Exchange *exchange, const Pencil *p, Index *k, Index boundary)
{
    Index order = order_at(p->A, *k);
    while (*k > boundary || *k + order < boundary) {
        if (order_at(p->A, *k) < order) return move_halves(exchange, p, k, boundary);
        if (*k > boundary) {
            Index other = order_before(p->A, *k);
            if (!exchange(p, *k - other, other, order)) return false;
            *k -= other;
        } else {
            Index other = order_at(p->A, *k + order);
            if (!exchange(p, *k, order, other)) return false;
            *k += other;
        }
    }
    return true;
}

bool move_between_rows(Exchange *exchange, const Pencil *p, Index *from, Index *to)
{
    Index k = block_start(p->A, *from - 1), target = block_start(p->A, *to - 1);
    *from = k + 1;
    bool arrived =
        move_by_exchanges(exchange, p, &k, target > k ? target + order_at(p->A, target) : target);
    *to = k + 1;
    return arrived;
}

/* Brings the chosen rows to the top, and their flags too. Returns their number, or -1 on failure. */
static Index gather_directly(Exchange *exchange, const Pencil *p, bool *chosen)
{
    Index gathered = 0;
    for (Index k = 0, order; k < p->A.rows; k += order) {
        order = order_at(p->A, k);
        if (!chosen[k]) continue;
        Index place = k;
        if (!move_by_exchanges(exchange, p, &place, gathered)) return -1;
        gathered += order;
    }
    for (Index k = 0; k < p->A.rows; k++) chosen[k] = k < gathered;
    return gathered;
}

static Index gather_in_window(Exchange *exchange, const Pencil *p, Index top, Index end,
                              bool *chosen)
{
    Index n = end - top, pencil_rows = p->B.rows ? n : 0;
    OPEN_SCRATCH(scratch);
    Pencil local = {new_matrix(&scratch, n, n), new_matrix(&scratch, pencil_rows, n),
                    new_matrix(&scratch, pencil_rows, n), new_matrix(&scratch, n, n)};
    extract_block(p, top, &local);
    Index gathered = gather_directly(exchange, &local, chosen + top);
    restore_block(p, top, &local, true);
    return gathered;
}

bool gather_by_exchanges(Exchange *exchange, const Pencil *p, Integers select)
{
    Index n = p->A.rows, largest_group = tuned(IS_COMPLEX ? 16 : 24, 3);
    OPEN_SCRATCH(scratch);
    bool *chosen = take(&scratch, bool, n);
    for (Index k = 0, order; k < n; k += order) {
        order = order_at(p->A, k);
        chosen[k] = chosen[k + order - 1] = is_block_selected(select, k, order);
    }
    if (n <= 3 * largest_group) return gather_directly(exchange, p, chosen) >= 0;

    for (Index done = 0;;) {
        while (done < n && chosen[done]) done++;
        Index end = done, group = 0;
        for (Index k = done; k < n && group < largest_group; k += order_at(p->A, k))
            if (chosen[k]) end = k + order_at(p->A, k), group += end - k;
        if (group == 0) return true;

        for (Index top = n; top > done;) {
            top = end - group - max(group, tuned(8, 2));
            top = top <= done ? done : block_start(p->A, top);
            Index gathered = gather_in_window(exchange, p, top, end, chosen);
            if (gathered < 0) return false;
            end = top + gathered;
        }
    }
}
