/* Householder QR of one panel, in one pass for each column. While a pass applies a reflector, it
 * sums the products of the next column with all the others. Those give the next reflector's norm,
 * its effect and its links, before the column has even been scaled. */
#include "lapack/kernels/qr_panels.h"
#include "lapack/kernels/qr_step.h"
#include "lapack/qr/householder.h"

enum { CHAINS = IS_COMPLEX ? 2 : 4 }; /* independent sums, which hide an FMA's latency */

ALWAYS_INLINE Vec total_of_chains(const Products sums[CHAINS])
{
    Vec total = total_of(sums[0]) + total_of(sums[1]);
    return CHAINS == 2 ? total : total + (total_of(sums[CHAINS - 2]) + total_of(sums[CHAINS - 1]));
}

ALWAYS_INLINE Products add_row(Products sum, const Scalar *row, Index lane)
{
    return add_product(sum, vsplat(re(row[lane])), vsplat(im(row[lane])), vload(row));
}

/* The products of one column with every column, below the first row. On the way it adds up the
 * squares of all the rows. */
ALWAYS_INLINE Vec column_products(const Scalar *top, Index rows, Index lane, Vec *squares)
{
    Products sums[CHAINS] = {0};
    Vec squared[CHAINS] = {vload(top) * vload(top)};
    const Scalar *row = top + LANES;
    for (rows--; rows >= CHAINS; rows -= CHAINS) {
        UNROLLED
        for (int c = 0; c < CHAINS; c++, row += LANES) {
            sums[c] = add_row(sums[c], row, lane);
            squared[c] = vfma(vload(row), vload(row), squared[c]);
        }
    }
    for (; rows > 0; rows--, row += LANES) {
        sums[0] = add_row(sums[0], row, lane);
        squared[0] = vfma(vload(row), vload(row), squared[0]);
    }
    UNROLLED
    for (int c = 1; c < CHAINS; c++) squared[0] += squared[c];
    *squares = IS_COMPLEX ? squared[0] + vswap_parts(squared[0]) : squared[0];
    return total_of_chains(sums);
}

/* What a reflector does to each row below its first: row := (row & kept) + row[lane] * factors. */
typedef struct {
    Index lane;
    IntVec kept, next_lane;
    Vec factors, factors_times_i;
} RowUpdate;

ALWAYS_INLINE Vec update_row(const RowUpdate *u, Scalar *row)
{
    Scalar x = row[u->lane];
    Vec updated = vfma(vsplat(re(x)), u->factors, (Vec)((IntVec)vload(row) & u->kept));
    if (IS_COMPLEX) updated = vfma(vsplat(im(x)), u->factors_times_i, updated);
    vstore(row, updated);
    return updated;
}

ALWAYS_INLINE Products update_and_add_row(const RowUpdate *u, Scalar *row, Products sum)
{
    Vec y = update_row(u, row);
    return add_product(sum, vshuffle(y, u->next_lane), vshuffle(y, u->next_lane + 1), y);
}

/* Updates at least one row, and returns column_products() of them for the next lane. */
ALWAYS_INLINE Vec update_rows(Scalar *row, Index rows, Index lane, Vec factors)
{
    RowUpdate u = {lane, lane_numbers() >> IS_COMPLEX != (LaneInt)lane,
                   (IntVec){0} + (LaneInt)((lane + 1) * REALS_PER_SCALAR), factors,
                   vtimes_i(factors)};
    Products sums[CHAINS] = {0};
    update_row(&u, row);
    for (rows--, row += LANES; rows >= CHAINS; rows -= CHAINS) {
        UNROLLED
        for (int c = 0; c < CHAINS; c++, row += LANES) {
            sums[c] = update_and_add_row(&u, row, sums[c]);
        }
    }
    UNROLLED
    for (int c = 0; c < CHAINS - 1; c++, row += LANES) {
        if (c < rows) sums[c] = update_and_add_row(&u, row, sums[c]);
    }
    return total_of_chains(sums);
}

/* Lanes before j, lane j, and lanes after j, from three vectors. */
ALWAYS_INLINE Vec join_at(Index j, Vec before, Scalar own, Vec after)
{
    return vselect(first_lanes(j + 1), vselect(first_lanes(j), before, vsplat_scalar(own)), after);
}

/* A step for any input: it makes the reflector first, and takes its products afterwards. */
static NEVER_INLINE Vec careful_step(const Reflectors *H, Index j, bool nonnegative)
{
    Scalar *top = H->v + j * LANES;
    Index below = H->rows - j - 1;
    Matrix tail = view(top + LANES + j, below, 1, LANES, 0);
    Scalar tau = (nonnegative ? make_nonnegative_reflector : make_reflector)(top + j, tail);

    Vec squares, head = vload(top), products = head + column_products(top, below + 1, j, &squares);
    vstore(H->links + j * LANES, join_at(j, products, tau, vzero()));

    /* Only the later lanes are touched, so that a NaN cannot reach the finished columns. */
    Vec factors = vscale(factor_of(-conjugate(tau)), products);
    for (Index i = 0; tau != 0 && i <= below; i++) {
        Scalar *row = top + i * LANES;
        Vec updated = vadd_scaled(vload(row), factor_of(i == 0 ? 1 : row[j]), factors);
        vstore(row, vselect(first_lanes(j + 1), vload(row), updated));
    }
    return below && j + 1 < H->count ? column_products(top + LANES, below, j + 1, &squares)
                                     : vzero();
}

void factor_panel(const Reflectors *H, Index cols, bool nonnegative)
{
    Scalar *top = H->v, *links = H->links;
    Index rows = H->rows, count = H->count;
    Vec squares, products = column_products(top, rows, 0, &squares);
    unsigned safe = mask_bits(vless(vsplat(LEAST_SAFE_SQUARE), squares)) &
                    mask_bits(vless(squares, vsplat(GREATEST_SAFE_SQUARE)));
    bool is_safe = (mask_bits(first_lanes(cols)) & ~safe) == 0;

    for (Index j = 0; j < count; j++, top += LANES, links += LANES) {
        Vec head = vload(top);
        Index below = rows - j - 1;
        Real tail_squared = vspread(products, j)[0];
        if (below == 0 && im(top[j]) == 0 && !nonnegative) {
            vstore(links, join_at(j, head, 0, vzero()));
        } else if (unlikely(!is_safe || !is_plain_step(top[j], tail_squared) ||
                            (nonnegative && !allows_positive_step(top[j], tail_squared)))) {
            products = careful_step(H, j, nonnegative);
        } else {
            Step s = plain_step(top[j], tail_squared, nonnegative);
            Vec unscaled = vadd_scaled(products, factor_of(conjugate(s.gap)), head);
            Vec factors = join_at(j, vzero(), s.scale, vscale(factor_of(s.weight), unscaled));
            if (below) products = update_rows(top + LANES, below, j, factors);
            Vec own = vscale(factor_of(conjugate(s.scale)), unscaled);
            vstore(links, join_at(j, own, s.tau, vzero()));
            vstore(top, join_at(j, head, s.beta, vfma(unscaled, vsplat(s.over_beta), head)));
        }
    }
}
