/* The product of a sparse matrix and a vector, in the precisions s, d, c and z. For d:
 *
 *     orthant_dsparse *A = orthant_dsparse_from_csr(rows, cols, starts, columns, values, 0, NULL);
 *     orthant_dsparse_mv(alpha, A, x, beta, y);         y = alpha A x + beta y
 *     orthant_dsparse_free(A);
 *
 * docs/sparse.md describes each function. Complex numbers are passed as in CBLAS. */
#ifndef ORTHANT_SPARSE_H
#define ORTHANT_SPARSE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    int64_t row; /* the one at fault, counted from the base; -1 if it is none */
    char message[160];
} orthant_sparse_error;

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types. */
#define ORTHANT_DECLARE_SPARSE(sparse, Element, Factor)                                            \
    typedef struct sparse sparse;                                                                  \
    sparse *sparse##_from_csr(int32_t rows, int32_t cols, const int32_t *starts,                   \
                              const int32_t *columns, const Element *values, int base,             \
                              orthant_sparse_error *error);                                        \
    sparse *sparse##_from_csr_64(int64_t rows, int64_t cols, const int64_t *starts,                \
                                 const int64_t *columns, const Element *values, int base,          \
                                 orthant_sparse_error *error);                                     \
    void sparse##_mv(Factor alpha, const sparse *A, const Element *x, Factor beta, Element *y);    \
    size_t sparse##_bytes(const sparse *A);                                                        \
    void sparse##_free(sparse *A);
/* NOLINTEND(bugprone-macro-parentheses) */

ORTHANT_DECLARE_SPARSE(orthant_ssparse, float, float)
ORTHANT_DECLARE_SPARSE(orthant_dsparse, double, double)
ORTHANT_DECLARE_SPARSE(orthant_csparse, void, const void *)
ORTHANT_DECLARE_SPARSE(orthant_zsparse, void, const void *)
#undef ORTHANT_DECLARE_SPARSE

#ifdef __cplusplus
}
#endif

#endif
