/* LAPACK's Fortran symbols with 64-bit integers: dgesv_64_ beside dgesv_. */
#ifndef LAPACK_64_H
#define LAPACK_64_H

#include "lapack.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef int64_t (*LAPACK_S_SELECT2_64)(const float *, const float *);
typedef int64_t (*LAPACK_D_SELECT2_64)(const double *, const double *);
typedef int64_t (*LAPACK_S_SELECT3_64)(const float *, const float *, const float *);
typedef int64_t (*LAPACK_D_SELECT3_64)(const double *, const double *, const double *);
typedef int64_t (*LAPACK_C_SELECT1_64)(const lapack_complex_float *);
typedef int64_t (*LAPACK_Z_SELECT1_64)(const lapack_complex_double *);
typedef int64_t (*LAPACK_C_SELECT2_64)(const lapack_complex_float *, const lapack_complex_float *);
typedef int64_t (*LAPACK_Z_SELECT2_64)(const lapack_complex_double *,
                                       const lapack_complex_double *);

void chla_transtype_64_(char *letter, size_t letter_length, const int64_t *trans);

#include "generated/lapack_64_prototypes.h"

#ifdef __cplusplus
}
#endif

#endif
