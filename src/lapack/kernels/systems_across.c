/* LU and Cholesky factorizations and their solves, on one matrix in each lane. `usual` has a bit for
 * each lane whose divisors have all been safe. */
#include "blas/kernels/across.h"
#include "lapack/kernels/batch_across.h"

Index members_across(void) { return REAL_LANES; }

ALWAYS_INLINE Across reciprocal(Across x, unsigned *usual)
{
    Vec size = IS_COMPLEX ? across_abs_squared(x) : across_abs1(x);
    *usual &= moderate_lanes(size);
    return IS_COMPLEX ? across_scaled(1 / size, across_conj(x))
                      : across_of(1 / real_parts(x), vzero());
}

typedef int32_t Rows __attribute__((vector_size(4 * REAL_LANES)));

ALWAYS_INLINE unsigned named_rows(Vec rows)
{
    Rows bits = 1 << __builtin_convertvector(rows, Rows);
    unsigned named = 0;
    UNROLLED
    for (int lane = 0; lane < REAL_LANES; lane++) named |= (unsigned)bits[lane];
    return named;
}

/* Exchanges row k with the row, not above it, that each lane names. */
ALWAYS_INLINE void exchange_rows(const Group *A, Index k, Vec other)
{
    const Index m = A->rows, n = A->cols;
    Across *a = A->data;
    /* Visiting every row that might be named can be cheaper than a mispredicted loop. */
    unsigned rows = (m - k) * n <= 40 ? (1U << m) - (1U << k) : named_rows(other);
    for (rows &= ~(1U << k); rows; rows &= rows - 1) {
        Index i = __builtin_ctz(rows);
        Mask moves = vequal(other, vsplat((Real)i));
        for (Across *column = a; column < a + m * n; column += m) {
            Across top = column[k], below = column[i];
            column[k] = across_select(moves, below, top);
            column[i] = across_select(moves, top, below);
        }
    }
}

/* B := P B, or P^T B. */
static void permute(const Group *B, const Vec *pivots, bool backwards)
{
    const Index n = B->rows;
    for (Across *b = B->data; b < B->data + n * B->cols; b += n)
        for (Index done = 0; done < n; done++) {
            Index k = backwards ? n - 1 - done : done;
            Across top = b[k];
            Vec other = pivots[k], row = vsplat((Real)(k + 1));
            for (Index i = k + 1; i < n; i++, row += 1) {
                Mask moves = vequal(other, row);
                Across below = b[i];
                b[i] = across_select(moves, top, below);
                top = across_select(moves, below, top);
            }
            b[k] = top;
        }
}

/* Subtracts from the next `width` columns, at and below row `from`, multiples of this one. */
ALWAYS_INLINE void update_columns(const Across *column, Across *next, Index m, Index from,
                                  const Across *multiples, int width)
{
    for (Index i = from; i < m; i++) {
        Across l = column[i];
        UNROLLED
        for (int j = 0; j < width; j++)
            next[i + j * m] = across_fnma(l, multiples[j], next[i + j * m]);
    }
}

static void factor_lu(const Group *A, Vec *pivots, unsigned *usual)
{
    const Index m = A->rows, n = A->cols;
    for (Index k = 0; k < min(m, n); k++) {
        Across *column = A->data + k * m;
        Vec largest = across_abs1(column[k]), row = vsplat((Real)k), pivot = row;
        for (Index i = k + 1; i < m; i++) {
            Vec size = across_abs1(column[i]);
            row += 1;
            pivot = vselect(vless(largest, size), row, pivot);
            largest = vmax(size, largest);
        }
        exchange_rows(A, k, pivots[k] = pivot);

        Across scale = reciprocal(column[k], usual), *next = column + m;
        for (Index i = k + 1; i < m; i++) column[i] = across_mul(column[i], scale);
        Index left = n - k - 1;
        for (; left >= 3; left -= 3, next += 3 * m)
            update_columns(column, next, m, k + 1,
                           (Across[]){next[k], next[k + m], next[k + 2 * m]}, 3);
        for (; left > 0; left--, next += m)
            update_columns(column, next, m, k + 1, (Across[]){next[k]}, 1);
    }
}

/* Left-looking, two rows at a time, so that the sums stay in registers. */
static void factor_cholesky(const Group *A, unsigned *usual)
{
    const Index n = A->rows;
    for (Index k = 0; k < n; k++) {
        Across *column = A->data + k * n;
        Vec square = real_parts(column[k]);
        for (const Across *done = A->data; done < column; done += n)
            square -= across_abs_squared(done[k]);
        *usual &= moderate_lanes(square);
        Vec root = vsqrt(square), scale = root * (1 / square);
        column[k] = across_of(root, vzero());
        for (Index i = k + 1; i < n; i += 2) {
            Index second = min(i + 1, n - 1);
            Across x = column[i], y = column[second];
            for (const Across *done = A->data; done < column; done += n) {
                x = across_fnma(done[i], across_conj(done[k]), x);
                y = across_fnma(done[second], across_conj(done[k]), y);
            }
            column[i] = across_scaled(scale, x), column[second] = across_scaled(scale, y);
        }
    }
}

/* B := T^-1 B, where T is the lower or the upper triangle of A or of its transpose. */
static void solve_triangle(const Group *A, bool transposes, Part part, bool is_unit, const Group *B,
                           unsigned *usual)
{
    const Index n = A->rows, step = part == LOWER ? 1 : -1, corner = part == LOWER ? 0 : n - 1;
    const Index down = step * (transposes ? n : 1), along = step * (n + 1);
    const Across *diagonal = A->data + corner * (n + 1);
    for (Index k = 0; k < n; k++, diagonal += along) {
        Across scale = is_unit ? across_splat(1) : reciprocal(*diagonal, usual);
        for (Index j = 0; j < B->cols; j++) {
            Across *b = B->data + corner + k * step + j * n;
            Across x = *b = is_unit ? *b : across_mul(*b, scale);
            for (Index i = 1; i < n - k; i++)
                b[i * step] = across_fnma(diagonal[i * down], x, b[i * step]);
        }
    }
}

static void solve_lu(char trans, const Group *A, const Vec *pivots, const Group *B, unsigned *usual)
{
    const Index n = A->rows;
    const bool transposes = !is(trans, 'N');
    if (is(trans, 'C')) conjugate_across(B->data, n * B->cols);
    if (!transposes) permute(B, pivots, false);
    solve_triangle(A, transposes, LOWER, !transposes, B, usual);
    solve_triangle(A, transposes, UPPER, transposes, B, usual);
    if (transposes) permute(B, pivots, true);
    if (is(trans, 'C')) conjugate_across(B->data, n * B->cols);
}

/* Clears `usual` where a pivot names an earlier row, which getrf's never do. */
ALWAYS_INLINE void load_pivots(const Problems *p, Range members, Vec *pivots, unsigned *usual)
{
    const Index stride = p->vector_stride, last = members.to - 1 - members.from;
    const Integers first = pivots_of_member(p, members.from);
    for (Index k = 0; k < p->A.first.rows; k++) {
        Rows rows;
        UNROLLED
        for (int lane = 0; lane < REAL_LANES; lane++)
            rows[lane] = (int32_t)integer_at(first, k + min(lane, last) * stride);
        pivots[k] = __builtin_convertvector(rows, Vec) - 1;
        *usual &= ~mask_bits(vless(pivots[k], vsplat((Real)k)));
    }
}

ALWAYS_INLINE void store_pivots(const Problems *p, Range members, unsigned lanes, const Vec *pivots)
{
    const Index n = min(p->A.first.rows, p->A.first.cols), stride = p->vector_stride;
    const Integers first = pivots_of_member(p, members.from);
    for (Index k = 0; k < n; k++) {
        Rows rows = __builtin_convertvector(pivots[k], Rows) + 1;
        UNROLLED
        for (int lane = 0; lane < REAL_LANES; lane++) {
            if (lanes >> lane & 1) set_integer(first, k + lane * stride, rows[lane]);
        }
    }
}

void lu_across(const void *problems, Range members)
{
    const Problems *p = problems;
    OPEN_SCRATCH(scratch);
    const Group A = new_group(&scratch, p->A, WHOLE), B = new_group(&scratch, p->B, WHOLE);
    Vec *pivots = take(&scratch, Vec, A.rows);
    FOR_GROUPS (members) {
        unsigned usual = lanes_in_use(members);
        if (!p->factors) load_pivots(p, members, pivots, &usual);
        load_group(&A, members);
        if (p->factors) factor_lu(&A, pivots, &usual);
        if (B.cols > 0) {
            load_group(&B, members);
            solve_lu(p->option, &A, pivots, &B, &usual);
            store_group(&B, members, usual);
        }
        if (p->factors) {
            store_group(&A, members, usual);
            store_pivots(p, members, usual, pivots);
        }
        solve_alone(p, members.from, lanes_in_use(members) & ~usual);
    }
}

void cholesky_across(const void *problems, Range members)
{
    const Problems *p = problems;
    /* The transpose of an upper triangle is the lower one of conj(A). */
    const bool is_upper = is(p->option, 'U');
    OPEN_SCRATCH(scratch);
    const Batch lower = {transposed_if(is_upper, p->A.first), p->A.stride};
    const Group A = new_group(&scratch, lower, LOWER), B = new_group(&scratch, p->B, WHOLE);
    FOR_GROUPS (members) {
        unsigned usual = lanes_in_use(members);
        load_group(&A, members);
        factor_cholesky(&A, &usual);
        if (B.cols > 0) {
            load_group(&B, members);
            if (is_upper) conjugate_across(B.data, B.rows * B.cols);
            solve_triangle(&A, false, LOWER, false, &B, &usual);
            conjugate_across(B.data, B.rows * B.cols);
            solve_triangle(&A, true, UPPER, false, &B, &usual);
            if (!is_upper) conjugate_across(B.data, B.rows * B.cols);
            store_group(&B, members, usual);
        }
        store_group(&A, members, usual);
        solve_alone(p, members.from, lanes_in_use(members) & ~usual);
    }
}
