/* The parts of LAPACKE that stand for no LAPACK routine. */
#include "core/base.h"

#include "lapacke.h"

#include <stdatomic.h>
#include <string.h>

enum { UNDECIDED = -1 };

static atomic_int checks_for_nan = UNDECIDED;

EXPORT void LAPACKE_set_nancheck(int flag) { checks_for_nan = flag != 0; }

EXPORT int LAPACKE_get_nancheck(void)
{
    if (checks_for_nan == UNDECIDED) {
        const char *setting = getenv("LAPACKE_NANCHECK");
        checks_for_nan = !setting || strtol(setting, NULL, 10) != 0;
    }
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
