/* Symbols whose signatures follow none of the generator's rules. */
#include "lapack/auxiliary/environment_entries.h"

#if !IS_SINGLE /* they have no precision, and double is always built */

static char transposition_letter(Index code)
{
    for (const char *option = "NTC"; *option; option++)
        if (ilatrans(*option) == code) return *option;
    return 'X';
}

/* Fortran returns a string through two hidden leading arguments. */
EXPORT void chla_transtype_(char *letter, size_t letter_length UNUSED, const int32_t *trans)
{
    *letter = transposition_letter(*trans);
}

EXPORT void chla_transtype_64_(char *letter, size_t letter_length UNUSED, const int64_t *trans)
{
    *letter = transposition_letter(*trans);
}

EXPORT void LAPACKE_ilaver(int32_t *vers_major, int32_t *vers_minor, int32_t *vers_patch)
{
    Index major, minor, patch;
    ilaver(&major, &minor, &patch);
    *vers_major = (int32_t)major, *vers_minor = (int32_t)minor, *vers_patch = (int32_t)patch;
}

EXPORT void LAPACKE_ilaver_64(int64_t *vers_major, int64_t *vers_minor, int64_t *vers_patch)
{
    ilaver(vers_major, vers_minor, vers_patch);
}
#endif
