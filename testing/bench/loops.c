/* The batch routines as loops over single calls. Loaded in front of a peer, it races as "mkl-loop"
 * or "openblas-loop". */
#include <stddef.h>

typedef const int *In;
typedef const char *Option;

enum { WORK = 1 << 14 };

#define EACH(statement)                                                                            \
    for (ptrdiff_t i = 0; i < *count; i++) statement

/* Arrays are typed as bytes, `size` of them to an element. */
#define AT(array, size) ((array) + i * *array##_stride * (size))

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parts of names. */
#define DEFINE_LOOPS(p, size)                                                                      \
    void p##gemm_(Option, Option, In, In, In, void *, void *, In, void *, In, void *, void *, In); \
    void p##getrf_(In, In, void *, In, int *, int *);                                              \
    void p##getrs_(Option, In, In, void *, In, int *, void *, In, int *);                          \
    void p##gesv_(In, In, void *, In, int *, void *, In, int *);                                   \
    void p##potrf_(Option, In, void *, In, int *);                                                 \
    void p##posv_(Option, In, In, void *, In, void *, In, int *);                                  \
    void p##gemm_batch_strided_(Option transa, Option transb, In m, In n, In k, void *alpha,       \
                                char *a, In lda, In a_stride, char *b, In ldb, In b_stride,        \
                                void *beta, char *c, In ldc, In c_stride, In count)                \
    {                                                                                              \
        EACH(p##gemm_(transa, transb, m, n, k, alpha, AT(a, size), lda, AT(b, size), ldb, beta,    \
                      AT(c, size), ldc));                                                          \
    }                                                                                              \
    void p##getrf_batch_strided_(In m, In n, char *a, In lda, In a_stride, int *ipiv,              \
                                 In ipiv_stride, In count, int *info)                              \
    {                                                                                              \
        EACH(p##getrf_(m, n, AT(a, size), lda, AT(ipiv, 1), info + i));                            \
    }                                                                                              \
    void p##getrs_batch_strided_(Option trans, In n, In nrhs, char *a, In lda, In a_stride,        \
                                 int *ipiv, In ipiv_stride, char *b, In ldb, In b_stride,          \
                                 In count, int *info)                                              \
    {                                                                                              \
        EACH(                                                                                      \
            p##getrs_(trans, n, nrhs, AT(a, size), lda, AT(ipiv, 1), AT(b, size), ldb, info + i)); \
    }                                                                                              \
    void p##gesv_batch_strided_(In n, In nrhs, char *a, In lda, In a_stride, int *ipiv,            \
                                In ipiv_stride, char *b, In ldb, In b_stride, In count, int *info) \
    {                                                                                              \
        EACH(p##gesv_(n, nrhs, AT(a, size), lda, AT(ipiv, 1), AT(b, size), ldb, info + i));        \
    }                                                                                              \
    void p##potrf_batch_strided_(Option uplo, In n, char *a, In lda, In a_stride, In count,        \
                                 int *info)                                                        \
    {                                                                                              \
        EACH(p##potrf_(uplo, n, AT(a, size), lda, info + i));                                      \
    }                                                                                              \
    void p##posv_batch_strided_(Option uplo, In n, In nrhs, char *a, In lda, In a_stride, char *b, \
                                In ldb, In b_stride, In count, int *info)                          \
    {                                                                                              \
        EACH(p##posv_(uplo, n, nrhs, AT(a, size), lda, AT(b, size), ldb, info + i));               \
    }

/* The complex routines take rwork before info, and the real ones ignore their last argument. */
#define DEFINE_EIGEN_LOOP(name, size, real_size, rwork)                                            \
    void name##_(Option, Option, In, void *, In, void *, void *, In, void *, int *);               \
    void name##_batch_strided_(Option jobz, Option uplo, In n, char *a, In lda, In a_stride,       \
                               char *w, In w_stride, In count, int *info)                          \
    {                                                                                              \
        static double work[3 * WORK];                                                              \
        EACH(name##_(jobz, uplo, n, AT(a, size), lda, AT(w, real_size), work, &(int){WORK}, rwork, \
                     info + i));                                                                   \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

DEFINE_LOOPS(s, 4)
DEFINE_LOOPS(d, 8)
DEFINE_LOOPS(c, 8)
DEFINE_LOOPS(z, 16)
DEFINE_EIGEN_LOOP(ssyev, 4, 4, info + i)
DEFINE_EIGEN_LOOP(dsyev, 8, 8, info + i)
DEFINE_EIGEN_LOOP(cheev, 8, 4, &work[WORK + WORK])
DEFINE_EIGEN_LOOP(zheev, 16, 8, &work[WORK + WORK])
