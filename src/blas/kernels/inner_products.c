/* A small product of great depth, as a tile of dot products. The vectors run along the depth, so
 * nothing is packed and no lane is wasted, however few the rows and columns. */
#include "blas/kernels/inner_products.h"

#include "blas/kernels/simd.h"

enum {
    DOT_ROWS = REGISTERS == 32 ? 4
               : IS_COMPLEX    ? 2
                               : 3,
    DOT_COLS = REGISTERS * 3 / 4 / REALS_PER_SCALAR / DOT_ROWS,
};

/* Lane by lane: the products of like parts, and of unlike ones. */
typedef struct {
    Vec straight[DOT_ROWS][DOT_COLS], crossed[DOT_ROWS][DOT_COLS];
} Sums;

#define FOR_DOTS(i, j)                                                                             \
    UNROLLED                                                                                       \
    for (int j = 0; j < cols; j++) UNROLLED                                                        \
    for (int i = 0; i < rows; i++)

ALWAYS_INLINE Vec load_lanes(const Scalar *p, Index lanes)
{
    Vec v = lanes == LANES ? vload(p) : vload_masked(p, first_lanes(lanes));
#if defined(__x86_64__)
    __asm__("" : "+v"(v)); /* or the compiler loads it afresh for each use */
#endif
    return v;
}

ALWAYS_INLINE void add_vectors(int rows, int cols, Operand A, Operand B, Index p, Index lanes,
                               Sums *sums)
{
    Vec a[DOT_ROWS], b = vzero();
    FOR_DOTS(i, j)
    {
        if (j == 0) a[i] = load_lanes(A.data + i * A.row_stride + p, lanes);
        if (i == 0) b = load_lanes(B.data + j * B.col_stride + p, lanes);
        sums->straight[i][j] = vfma(a[i], b, sums->straight[i][j]);
        if (IS_COMPLEX) sums->crossed[i][j] = vfma(a[i], vswap_parts(b), sums->crossed[i][j]);
    }
}

static NEVER_INLINE void add_sums(const Sums *sums, bool conjugate_a, bool conjugate_b, Matrix C)
{
    for (Index j = 0; j < C.cols; j++)
        for (Index i = 0; i < C.rows; i++) {
            bool differ = conjugate_a != conjugate_b;
            Real real = vsum_reals(vconj_if(!differ, sums->straight[i][j]));
            Real imaginary = IS_COMPLEX ? vsum_reals(vconj_if(differ, sums->crossed[i][j])) : 0;
            at(C, i, j) += conjugate_if(conjugate_b, make_scalar(real, imaginary));
        }
}

ALWAYS_INLINE void dot_tile(int rows, int cols, Operand A, Operand B, Matrix C)
{
    Sums sums, kept;
    FOR_DOTS(i, j) sums.straight[i][j] = sums.crossed[i][j] = vzero();
    Index p = 0;
    for (; p + LANES <= A.cols; p += LANES) add_vectors(rows, cols, A, B, p, LANES, &sums);
    if (p < A.cols) add_vectors(rows, cols, A, B, p, A.cols & (LANES - 1), &sums);
    FOR_DOTS(i, j)
    {
        kept.straight[i][j] = sums.straight[i][j];
        if (IS_COMPLEX) kept.crossed[i][j] = sums.crossed[i][j];
    }
    add_sums(&kept, A.conjugate, B.conjugate, C);
}

#define DEFINE_TILE(rows, cols)                                                                    \
    static void tile_##rows##_##cols(const Operand *A, const Operand *B, const Matrix *C)          \
    {                                                                                              \
        if ((rows) <= DOT_ROWS && (cols) <= DOT_COLS) dot_tile(rows, cols, *A, *B, *C);            \
    }
#define NAME_TILE(rows, cols) tile_##rows##_##cols,
#define EACH_WIDTH(DO, i) DO(i, 1) DO(i, 2) DO(i, 3) DO(i, 4) DO(i, 5) DO(i, 6)
#define EACH_TILE(DO) EACH_WIDTH(DO, 1) EACH_WIDTH(DO, 2) EACH_WIDTH(DO, 3) EACH_WIDTH(DO, 4)

EACH_TILE(DEFINE_TILE)

void inner_products(const Operand *A, const Operand *B, const Matrix *C)
{
    static void (*const tiles[])(const Operand *, const Operand *,
                                 const Matrix *) = {EACH_TILE(NAME_TILE)};
    Index depth = even_block(A->cols, tuned(8192 / sizeof(Scalar), 24), LANES);
    Index height = even_block(C->rows, DOT_ROWS, 1), width = even_block(C->cols, DOT_COLS, 1);
    for (Index j = 0; j < C->cols; j++)
        for (Index i = 0; i < C->rows; i++) at(*C, i, j) = 0;

    for (Index p = 0; p < A->cols; p += depth)
        for (Index j = 0; j < C->cols; j += width)
            for (Index i = 0; i < C->rows; i += height) {
                Matrix tile = block(*C, i, j, min(height, C->rows - i), min(width, C->cols - j));
                Operand rows = block(*A, i, p, tile.rows, min(depth, A->cols - p));
                Operand columns = block(*B, p, j, rows.cols, tile.cols);
                tiles[(tile.rows - 1) * 6 + tile.cols - 1](&rows, &columns, &tile);
            }
}
