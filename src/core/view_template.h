/* The operations on one view type, VIEW. matrix.h includes this once for each, and picks by type. */

static inline VIEW NAMED(block)(VIEW A, Index i, Index j, Index rows, Index cols)
{
    A.data += i * A.row_stride + j * A.col_stride;
    A.rows = rows;
    A.cols = cols;
    return A;
}

static inline __typeof__((VIEW){0}.data) NAMED(address)(VIEW A, Index i, Index j)
{
    return A.data + i * A.row_stride + j * A.col_stride;
}

static inline VIEW NAMED(row_range)(VIEW A, Index from, Index to)
{
    return NAMED(block)(A, from, 0, to - from, A.cols);
}

static inline VIEW NAMED(column_range)(VIEW A, Index from, Index to)
{
    return NAMED(block)(A, 0, from, A.rows, to - from);
}

static inline VIEW NAMED(trailing)(VIEW A, Index i, Index j)
{
    return NAMED(block)(A, i, j, A.rows - i, A.cols - j);
}

static inline VIEW NAMED(transposed)(VIEW A)
{
    VIEW T = A;
    T.rows = A.cols, T.row_stride = A.col_stride;
    T.cols = A.rows, T.col_stride = A.row_stride;
    return T;
}

static inline VIEW NAMED(transposed_if)(VIEW A, bool wanted)
{
    return wanted ? NAMED(transposed)(A) : A;
}

static inline VIEW NAMED(rows_reversed)(VIEW A)
{
    A.data += max(A.rows - 1, 0) * A.row_stride;
    A.row_stride = -A.row_stride;
    return A;
}

static inline VIEW NAMED(columns_reversed)(VIEW A)
{
    A.data += max(A.cols - 1, 0) * A.col_stride;
    A.col_stride = -A.col_stride;
    return A;
}

static inline VIEW NAMED(column)(VIEW A, Index j) { return NAMED(block)(A, 0, j, A.rows, 1); }

static inline VIEW NAMED(diagonal)(VIEW A)
{
    A.rows = min(A.rows, A.cols);
    A.cols = 1;
    A.row_stride += A.col_stride;
    return A;
}

#undef VIEW
#undef NAMED
