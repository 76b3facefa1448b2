/* Including this first has the effect of HAVE_LAPACK_CONFIG_H: see lapack.h. */
#ifndef HAVE_LAPACK_CONFIG_H
#define HAVE_LAPACK_CONFIG_H
#endif
#include "lapack.h"

#ifndef LAPACK_malloc
#define LAPACK_malloc(size) malloc(size)
#endif
#ifndef LAPACK_free
#define LAPACK_free(pointer) free(pointer)
#endif
