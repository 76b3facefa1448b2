/* The functions of orthant_sparse.h. */
#include "blas/kernels/sparse_product.h"
#include "core/threads.h"

#pragma GCC visibility push(default)
#include "orthant_sparse.h"
#pragma GCC visibility pop

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#define PUBLIC(name)                                                                               \
    PICK(orthant_ssparse##name, orthant_dsparse##name, orthant_csparse##name, orthant_zsparse##name)

typedef PICK(float, double, void, void) Element;
typedef PICK(float, double, const void *, const void *) Multiplier;

typedef struct PUBLIC() {
    Index rows, entries, bytes;
    Tabled tabled; /* the form in use has its arrays, and the other has NULL */
    Plain plain;
} Sparse;

/* Returns false. */
__attribute__((format(printf, 3, 4))) static bool complain(orthant_sparse_error *error, Index row,
                                                           const char *format, ...)
{
    orthant_sparse_error own, *report = error ? error : &own;
    va_list details;
    va_start(details, format);
    vsnprintf(report->message, sizeof report->message, format, details);
    va_end(details);
    report->row = row;
    if (!error) fprintf(stderr, "orthant: sparse matrix: %s\n", own.message);
    return false;
}

static bool is_valid(const Csr *A, orthant_sparse_error *error)
{
    if (min(A->rows, A->cols) < 0 || max(A->rows, A->cols) > INT32_MAX)
        return complain(error, -1, "its size, %td by %td, is not within 0 to %d", A->rows, A->cols,
                        INT32_MAX);
    if (A->base != 0 && A->base != 1)
        return complain(error, -1, "the base of its indices is %td, not 0 or 1", A->base);
    if (!A->starts.data) return complain(error, -1, "the starts of its rows are NULL");
    if (integer_at(A->starts, 0) != A->base)
        return complain(error, A->base, "row %td starts at %td, not at the base", A->base,
                        integer_at(A->starts, 0));

    /* All of the starts come first, so that a wild one leads to no stray read. */
    for (Index i = 0; i < A->rows; i++) {
        Index row = i + A->base, start = integer_at(A->starts, i),
              end = integer_at(A->starts, i + 1);
        if (end < start || end - start > INT32_MAX)
            return complain(error, row, "row %td starts at %td and ends at %td", row, start, end);
    }
    if (row_start(A, A->rows) > 0 && !(A->columns.data && A->values))
        return complain(error, -1, "its columns or its values are NULL");
    for (Index i = 0; i < A->rows; i++) {
        for (Index k = row_start(A, i), row = i + A->base; k < row_start(A, i + 1); k++) {
            Index column = integer_at(A->columns, k), last = A->cols - 1 + A->base;
            if (column < A->base || column > last)
                return complain(error, row, "row %td has column %td, outside %td to %td", row,
                                column, A->base, last);
        }
    }
    return true;
}

void PUBLIC(_free)(Sparse *A)
{
    if (!A) return;
    void *arrays[] = {A->tabled.slices, A->tabled.diagonals, A->tabled.values, A->tabled.codes,
                      A->plain.windows, A->plain.order,      A->plain.indices, A->plain.values};
    for (Index i = 0; i < COUNT_OF(arrays); i++) free(arrays[i]);

    free(A);
}

static Sparse *from_csr(const Csr *csr, orthant_sparse_error *error)
{
    if (!is_valid(csr, error)) return NULL;
    Sparse *A = malloc(sizeof *A);
    if (A) {
        *A = (Sparse){.rows = csr->rows, .entries = row_start(csr, csr->rows)};
        Index plain_bytes = A->entries * (Index)(sizeof(Scalar) + sizeof(uint32_t)) +
                            A->rows * (Index)sizeof(uint16_t);
        A->bytes = build_tabled(csr, plain_bytes, &A->tabled);
        if (A->bytes == TOO_LARGE) A->bytes = build_plain(csr, &A->plain);
        if (A->bytes > 0) return A;
    }
    PUBLIC(_free)(A);
    complain(error, -1, "out of memory");
    return NULL;
}

Sparse *PUBLIC(_from_csr)(int32_t rows, int32_t cols, const int32_t *starts, const int32_t *columns,
                          const Element *values, int base, orthant_sparse_error *error)
{
    Csr csr = {rows, cols, base, {(void *)starts, false}, {(void *)columns, false}, values};
    return from_csr(&csr, error);
}

Sparse *PUBLIC(_from_csr_64)(int64_t rows, int64_t cols, const int64_t *starts,
                             const int64_t *columns, const Element *values, int base,
                             orthant_sparse_error *error)
{
    Csr csr = {rows, cols, base, {(void *)starts, true}, {(void *)columns, true}, values};
    return from_csr(&csr, error);
}

size_t PUBLIC(_bytes)(const Sparse *A) { return (size_t)A->bytes; }

typedef struct {
    const Sparse *A;
    SparseProduct product;
    Index pieces;
} Job;

static void multiply_piece(void *context, Index piece)
{
    const Job *job = context;
    const Sparse *A = job->A;
    Range rows = share_of(A->rows, WINDOW, job->pieces, piece);
    if (A->tabled.slices) kernel(tabled_product)(&A->tabled, &job->product, rows.from, rows.to);
    else kernel(plain_product)(&A->plain, &job->product, rows.from, rows.to);
}

#if IS_COMPLEX
static Scalar value_of(Multiplier number) { return *(const Scalar *)number; }
#else
static Scalar value_of(Multiplier number) { return number; }
#endif

void PUBLIC(_mv)(Multiplier alpha, const Sparse *A, const Element *x, Multiplier beta, Element *y)
{
    SparseProduct product = {value_of(alpha), value_of(beta), x, y};
    if (product.alpha == 0) {
        for (Index i = 0; product.beta != 1 && i < A->rows; i++)
            product.y[i] = product.beta == 0 ? 0 : mul(product.beta, product.y[i]);
        return;
    }
    /* Several pieces for each thread even out rows of unequal cost. */
    Index threads = threads_for((double)(A->entries + A->rows) * (A->tabled.slices ? 0.06 : 0.3));
    Job job = {A, product, threads == 1 ? 1 : 8 * threads};
    parallel_for(threads, job.pieces, multiply_piece, &job);
}
