/* LAPACKE with 64-bit integers, under names of its own: LAPACKE_dgesv_64 beside LAPACKE_dgesv. */
#ifndef LAPACKE_64_H
#define LAPACKE_64_H

#include "lapack_64.h"
#include "lapacke.h"

#ifdef __cplusplus
extern "C" {
#endif

lapack_complex_float lapack_make_complex_float_64(float re, float im);
lapack_complex_double lapack_make_complex_double_64(double re, double im);
void LAPACKE_set_nancheck_64(int flag);
int LAPACKE_get_nancheck_64(void);
void LAPACKE_ilaver_64(int64_t *vers_major, int64_t *vers_minor, int64_t *vers_patch);
void LAPACKE_xerbla_64(const char *routine, int64_t info);

#include "generated/lapacke_64_prototypes.h"

#ifdef __cplusplus
}
#endif

#endif
