/* The parts of LAPACKE that stand for no LAPACK routine. */
#include "core/settings.h"

#include "lapacke_64.h"

#include <stdatomic.h>
#include <string.h>

enum { UNDECIDED = -1 };

static atomic_int checks_for_nan = UNDECIDED;

EXPORT void LAPACKE_set_nancheck(int flag) { checks_for_nan = flag != 0; }

EXPORT int LAPACKE_get_nancheck(void)
{
    if (checks_for_nan == UNDECIDED)
        checks_for_nan = switch_from("LAPACKE_NANCHECK", true, "0 or 1");
    return checks_for_nan;
}

EXPORT lapack_complex_float lapack_make_complex_float(float re, float im)
{
    lapack_complex_float z;
    memcpy(&z, (float[]){re, im}, sizeof z);
    return z;
}

EXPORT lapack_complex_double lapack_make_complex_double(double re, double im)
{
    lapack_complex_double z;
    memcpy(&z, (double[]){re, im}, sizeof z);
    return z;
}

/* These take no lapack_int, so each is its own twin. */
#define TWIN_OF(name) EXPORT __typeof__(name) name##_64 __attribute__((alias(#name)))
TWIN_OF(LAPACKE_set_nancheck);
TWIN_OF(LAPACKE_get_nancheck);
TWIN_OF(lapack_make_complex_float);
TWIN_OF(lapack_make_complex_double);
