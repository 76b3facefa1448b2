/* LAPACK's Fortran symbols, for C and C++. LAPACK_dgesv(...) calls dgesv_, adding the lengths of
 * its option letters. */
#ifndef LAPACK_H
#define LAPACK_H

#include "lapacke_mangling.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>

#ifndef lapack_int
#ifdef LAPACK_ILP64
#error "Orthant's integers have 32 bits: do not define LAPACK_ILP64"
#endif
#define lapack_int int32_t
#endif
#ifndef lapack_logical
#define lapack_logical lapack_int
#endif
#ifndef LAPACK_IFMT
#define LAPACK_IFMT PRId32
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
