/* CBLAS with 64-bit integers, under names of its own: cblas_dgemm_64 beside cblas_dgemm. */
#ifndef CBLAS_64_H
#define CBLAS_64_H

#include "cblas.h"

#ifdef __cplusplus
extern "C" {
#endif

void cblas_xerbla_64(int64_t position, const char *routine, const char *format, ...);

#include "generated/cblas_64_prototypes.h"

#ifdef __cplusplus
}
#endif

#endif
