/* LAPACK's Fortran symbols, for C and C++. LAPACK_dgesv(...) calls dgesv_, adding the lengths of
 * its option letters. */
#ifndef LAPACK_H
#define LAPACK_H

#include "lapacke_mangling.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>

/* Either switch gives lapack_int 64 bits, and makes each name stand for its _64 twin. */
#if defined(LAPACK_ILP64) || defined(LAPACKE_API64)
#define ORTHANT_LAPACK_INT int64_t
#define ORTHANT_LAPACK_IFMT PRId64
#define xerbla_ xerbla_64_
#define chla_transtype_ chla_transtype_64_
#define LAPACKE_ilaver LAPACKE_ilaver_64
#define LAPACKE_xerbla LAPACKE_xerbla_64
#include "generated/lapack_64_names.h"
#include "generated/lapacke_64_names.h"
#else
#define ORTHANT_LAPACK_INT int32_t
#define ORTHANT_LAPACK_IFMT PRId32
#endif

#ifndef lapack_int
#define lapack_int ORTHANT_LAPACK_INT
#endif
typedef char lapack_int_must_have_64_bits_with_LAPACK_ILP64_and_32_without
    [sizeof(lapack_int) == sizeof(ORTHANT_LAPACK_INT) ? 1 : -1];
#ifndef lapack_logical
#define lapack_logical lapack_int
#endif
#ifndef LAPACK_IFMT
#define LAPACK_IFMT ORTHANT_LAPACK_IFMT
#endif
#define LAPACK_FORTRAN_STRLEN_END

/* The complex types are C99's, unless the program defines the two names itself or chooses
 * LAPACK_COMPLEX_CPP or LAPACK_COMPLEX_STRUCTURE along with HAVE_LAPACK_CONFIG_H. */
#if defined(LAPACK_COMPLEX_CUSTOM)
#elif defined(HAVE_LAPACK_CONFIG_H) && defined(LAPACK_COMPLEX_STRUCTURE)
typedef struct {
    float real, imag;
} _lapack_complex_float;
typedef struct {
    double real, imag;
} _lapack_complex_double;
#define lapack_complex_float _lapack_complex_float
#define lapack_complex_double _lapack_complex_double
#define ORTHANT_COMPLEX_PART(z, part) ((z).part)
#elif defined(HAVE_LAPACK_CONFIG_H) && defined(LAPACK_COMPLEX_CPP)
#include <complex>
#define lapack_complex_float std::complex<float>
#define lapack_complex_double std::complex<double>
#define ORTHANT_COMPLEX_PART(z, part) ((z).part())
#else
#if defined(__cplusplus)
#include <complex>
#elif !defined(lapack_complex_float) || !defined(lapack_complex_double)
#include <complex.h>
#endif
#ifndef lapack_complex_float
#define lapack_complex_float float _Complex
#endif
#ifndef lapack_complex_double
#define lapack_complex_double double _Complex
#endif
#define ORTHANT_COMPLEX_PART(z, part) (c##part(z))
#endif

#if !defined(LAPACK_COMPLEX_CUSTOM) && !defined(lapack_complex_float_real)
#define lapack_complex_float_real(z) ORTHANT_COMPLEX_PART(z, real)
#define lapack_complex_float_imag(z) ORTHANT_COMPLEX_PART(z, imag)
#endif
#if !defined(LAPACK_COMPLEX_CUSTOM) && !defined(lapack_complex_double_real)
#define lapack_complex_double_real(z) ORTHANT_COMPLEX_PART(z, real)
#define lapack_complex_double_imag(z) ORTHANT_COMPLEX_PART(z, imag)
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef float lapack_float_return;

/* Callbacks that choose eigenvalues for the leading part of a Schur form. */
typedef lapack_logical (*LAPACK_S_SELECT2)(const float *, const float *);
typedef lapack_logical (*LAPACK_D_SELECT2)(const double *, const double *);
typedef lapack_logical (*LAPACK_S_SELECT3)(const float *, const float *, const float *);
typedef lapack_logical (*LAPACK_D_SELECT3)(const double *, const double *, const double *);
typedef lapack_logical (*LAPACK_C_SELECT1)(const lapack_complex_float *);
typedef lapack_logical (*LAPACK_Z_SELECT1)(const lapack_complex_double *);
typedef lapack_logical (*LAPACK_C_SELECT2)(const lapack_complex_float *,
                                           const lapack_complex_float *);
typedef lapack_logical (*LAPACK_Z_SELECT2)(const lapack_complex_double *,
                                           const lapack_complex_double *);

/* The letter N, T or C for the BLAST Forum's code 111, 112 or 113, and X for any other. */
void chla_transtype_(char *letter, size_t letter_length, const lapack_int *trans);

#include "generated/lapack_prototypes.h"

#ifdef __cplusplus
}
#endif

#endif
