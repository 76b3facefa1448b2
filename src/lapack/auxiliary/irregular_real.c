/* Symbols whose signatures follow none of the generator's rules. */
#include "lapack/auxiliary/environment_entries.h"

#if !IS_SINGLE /* they have no precision, and double is always built */

/* Fortran returns a string through two hidden leading arguments. */
EXPORT void chla_transtype_(char *letter, size_t letter_length UNUSED, const int32_t *trans)
{
    *letter = 'X';
    for (const char *option = "NTC"; *option; option++)
        if (ilatrans(*option) == *trans) *letter = *option;
}

EXPORT void LAPACKE_ilaver(int32_t *vers_major, int32_t *vers_minor, int32_t *vers_patch)
{
    Index major, minor, patch;
    ilaver(&major, &minor, &patch);
    *vers_major = (int32_t)major, *vers_minor = (int32_t)minor, *vers_patch = (int32_t)patch;
}
#endif
