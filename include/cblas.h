/* The C interface to BLAS. */
#ifndef CBLAS_H
#define CBLAS_H

#include "cblas_mangling.h"

#include <inttypes.h>
#include <stddef.h>

/* Either switch gives CBLAS_INT 64 bits, and makes each name stand for its _64 twin. */
#if defined(WeirdNEC) || defined(CBLAS_API64)
#define ORTHANT_CBLAS_INT int64_t
#define ORTHANT_CBLAS_IFMT PRId64
#define cblas_xerbla cblas_xerbla_64
#include "generated/cblas_64_names.h"
#else
#define ORTHANT_CBLAS_INT int32_t
#define ORTHANT_CBLAS_IFMT PRId32
#endif

#ifndef CBLAS_INT
#define CBLAS_INT ORTHANT_CBLAS_INT
#endif
#ifndef CBLAS_IFMT
#define CBLAS_IFMT ORTHANT_CBLAS_IFMT
#endif
typedef char CBLAS_INT_must_have_64_bits_with_WeirdNEC_and_32_without
    [sizeof(CBLAS_INT) == sizeof(ORTHANT_CBLAS_INT) ? 1 : -1];

#define CBLAS_INDEX size_t
#define CBLAS_ORDER CBLAS_LAYOUT

#ifdef __cplusplus
extern "C" {
#endif

typedef enum CBLAS_LAYOUT { CblasRowMajor = 101, CblasColMajor } CBLAS_LAYOUT;
typedef enum CBLAS_TRANSPOSE { CblasNoTrans = 111, CblasTrans, CblasConjTrans } CBLAS_TRANSPOSE;
typedef enum CBLAS_UPLO { CblasUpper = 121, CblasLower } CBLAS_UPLO;
typedef enum CBLAS_DIAG { CblasNonUnit = 131, CblasUnit } CBLAS_DIAG;
typedef enum CBLAS_SIDE { CblasLeft = 141, CblasRight } CBLAS_SIDE;

/* Called for a bad argument. Prints one line and returns; a program may define its own. */
void cblas_xerbla(CBLAS_INT position, const char *routine, const char *format, ...);

#include "generated/cblas_prototypes.h"

#ifdef __cplusplus
}
#endif

#endif
