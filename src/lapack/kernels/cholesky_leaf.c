/* Left-looking Cholesky, a few columns at a time, on an aligned copy that is padded with zeros. */
#include "lapack/kernels/cholesky_leaf.h"

#include "blas/kernels/copy.h"
#include "blas/kernels/quick_scalar.h"
#include "blas/kernels/substitution.h"

enum { WIDTH = IS_COMPLEX ? 4 : 8 };

/* The textbook's way, for a diagonal block with a pivot that is not positive or has no reciprocal. */
static NEVER_INLINE Index factor_carefully(Matrix A, Scalar *reciprocals)
{
    for (Index j = 0; j < A.cols; j++) {
        Real pivot = re(at(A, j, j));
        at(A, j, j) = pivot > 0 ? sqrt(pivot) : pivot;
        if (!(pivot > 0)) return j + 1;
        reciprocals[j] = 1 / re(at(A, j, j)); /* no square root is tiny */
        for (Index i = j + 1; i < A.rows; i++) {
            at(A, i, j) *= re(reciprocals[j]);
            for (Index c = j + 1; c <= i; c++)
                at(A, i, c) -= mul(at(A, i, j), conjugate(at(A, c, j)));
        }
    }
    return 0;
}

/* In registers, as L D L^H: each pivot then waits for a division only, not for a square root too. */
ALWAYS_INLINE Index factor_of_order(int n, Scalar *data, Index down, Index across,
                                    Scalar *reciprocals)
{
    Matrix A = view(data, n, n, down, across);
    Scalar a[WIDTH][WIDTH];
    Real inverse[WIDTH];
    UNROLLED
    for (int j = 0; j < n; j++) {
        UNROLLED_FROM (i, j, n) a[j][i] = at(A, i, j);
    }
    UNROLLED
    for (int j = 0; j < n; j++) {
        Real pivot = re(a[j][j]);
        if (unlikely(!(pivot >= SAFE_MIN && pivot <= SAFE_MAX)))
            return factor_carefully(A, reciprocals);
        inverse[j] = 1 / pivot;
        UNROLLED_FROM (c, j + 1, n) {
            Scalar multiplier = conjugate(a[j][c]) * inverse[j];
            UNROLLED_FROM (i, c, n) a[c][i] = less_product(a[c][i], a[j][i], multiplier);
        }
    }
    UNROLLED
    for (int j = 0; j < n; j++) {
        Real root = sqrt(re(a[j][j])), reciprocal = root * inverse[j];
        at(A, j, j) = root;
        reciprocals[j] = reciprocal;
        UNROLLED_FROM (i, j + 1, n) at(A, i, j) = a[j][i] * reciprocal;
    }
    return 0;
}

static Index factor_block(Index n, Scalar *a, Index down, Index across, Scalar *reciprocals)
{
    switch (n) {
    case 1: return factor_of_order(1, a, down, across, reciprocals);
    case 2: return factor_of_order(2, a, down, across, reciprocals);
    case 3: return factor_of_order(3, a, down, across, reciprocals);
    case 4: return factor_of_order(4, a, down, across, reciprocals);
    case 5: return WIDTH < 5 ? 0 : factor_of_order(5, a, down, across, reciprocals);
    case 6: return WIDTH < 6 ? 0 : factor_of_order(6, a, down, across, reciprocals);
    case 7: return WIDTH < 7 ? 0 : factor_of_order(7, a, down, across, reciprocals);
    case 8: return WIDTH < 8 ? 0 : factor_of_order(8, a, down, across, reciprocals);
    default: return 0;
    }
}

/* Columns [k, k + WIDTH) of a strip of rows: less the earlier columns' share, and, once the
 * diagonal block is factored, solved with it. */
ALWAYS_INLINE void advance_strip(int vectors, Matrix L, Index row, Index k,
                                 const Scalar *reciprocals)
{
    const TileShape shape = {.vectors = vectors, .cols = TILE_COLS};
    const Operand U = {L.data, L.cols, L.rows, L.col_stride, 1, IS_COMPLEX};
    for (Index j = k; j < k + WIDTH; j += TILE_COLS) {
        if (reciprocals) {
            solve_tile(shape, L.data + row, L.col_stride, U, j, reciprocals + (j - k));
            continue;
        }
        Tile tile;
        load_less_products(shape, &tile, L.data + row, L.col_stride, U, j, k);
        FOR_TILE (shape, c, v)
            vstore(L.data + row + v * LANES + (j + c) * L.col_stride, tile.column[c][v]);
    }
}

static Index factor_padded(Matrix L)
{
    /* A vector longer than the diagonal block overhangs it upwards, where nothing is kept. */
    enum { DIAGONAL_VECTORS = (WIDTH + LANES - 1) / LANES, AT_ONCE = DIAGONAL_VECTORS > 1 ? 2 : 1 };
    Index n = L.rows;
    for (Index k = 0; k < n; k += WIDTH) {
        Scalar reciprocals[WIDTH];
        for (Index row = k; k > 0 && row < k + WIDTH; row += AT_ONCE * LANES)
            advance_strip(AT_ONCE, L, row + min(WIDTH - LANES, 0), k, NULL);
        Index failed = factor_block(min(WIDTH, n - k), &at(L, k, k), 1, L.col_stride, reciprocals);
        if (failed) return k + failed;

        for (Index row = k + WIDTH, taken; row < n; row += taken * LANES) {
            taken = strip_vectors(ceil_div(n - row, LANES));
            if (taken == TILE_VECTORS) advance_strip(TILE_VECTORS, L, row, k, reciprocals);
            else if (taken == 2) advance_strip(2, L, row, k, reciprocals);
            else advance_strip(1, L, row, k, reciprocals);
        }
    }
    return 0;
}

static NEVER_INLINE Index factor_copy(const Matrix *A)
{
    Index n = A->rows, height = round_up(n, max(LANES, WIDTH)) + (WIDTH < LANES ? LANES : 0);
    OPEN_SCRATCH(scratch);
    Matrix L = new_matrix(&scratch, height, round_up(n, WIDTH));
    for (Index j = 0; j < L.cols; j++)
        for (Index i = j < n ? n - n % LANES : 0; i < height; i += LANES)
            vstore(&at(L, i, j), vzero());
    L.rows = L.cols = n;
    copy_lower_padded(A, L.data, L.col_stride);
    Index failed = factor_padded(L);
    copy_lower_back(L.data, L.col_stride, A);
    return failed;
}

/* C -= X X^H in the lower triangle, for as many columns of a block as the registers hold. */
ALWAYS_INLINE void subtract_gram_columns(int from, int to, Matrix X, Matrix C)
{
    Scalar c[WIDTH][WIDTH];
    UNROLLED_FROM (j, from, to) {
        UNROLLED_FROM (i, j, WIDTH) c[j][i] = at(C, i, j);
    }
    for (Index p = 0; p < X.cols; p++) {
        UNROLLED_FROM (j, from, to) {
            UNROLLED_FROM (i, j, WIDTH)
                c[j][i] = less_product(c[j][i], at(X, i, p), conjugate(at(X, j, p)));
        }
    }
    UNROLLED_FROM (j, from, to) {
        UNROLLED_FROM (i, j, WIDTH) at(C, i, j) = c[j][i];
    }
}

/* Up to twice the block's order, the copy would cost more than vectors save. The last block is whole. */
static NEVER_INLINE Index factor_two_blocks(const Matrix *matrix)
{
    const Matrix A = *matrix;
    Index k = A.rows - WIDTH;
    Scalar reciprocals[WIDTH];
    Index failed = factor_block(k, A.data, A.row_stride, A.col_stride, reciprocals);
    if (failed) return failed;

    Quadrants q = split(A, k);
    for (Index j = 0; j < k; j++) {
        Scalar x[WIDTH];
        UNROLLED
        for (int i = 0; i < WIDTH; i++) x[i] = at(q.a21, i, j);
        for (Index p = 0; p < j; p++) {
            UNROLLED
            for (int i = 0; i < WIDTH; i++)
                x[i] = less_product(x[i], at(q.a21, i, p), conjugate(at(A, j, p)));
        }
        UNROLLED
        for (int i = 0; i < WIDTH; i++) at(q.a21, i, j) = x[i] * re(reciprocals[j]);
    }
    subtract_gram_columns(0, WIDTH / 4, q.a21, q.a22);
    subtract_gram_columns(WIDTH / 4, WIDTH, q.a21, q.a22);
    failed = factor_block(WIDTH, q.a22.data, A.row_stride, A.col_stride, reciprocals);
    return failed ? k + failed : 0;
}

Index cholesky_leaf(const Matrix *A)
{
    Scalar reciprocals[WIDTH];
    if (A->rows > 2 * WIDTH) return factor_copy(A);
    if (A->rows > WIDTH) return factor_two_blocks(A);
    return factor_block(A->rows, A->data, A->row_stride, A->col_stride, reciprocals);
}
