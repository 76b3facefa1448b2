/* The linker's name for a Fortran routine. */
#ifndef LAPACK_GLOBAL
#define LAPACK_GLOBAL(lower, UPPER) lower##_
#endif
