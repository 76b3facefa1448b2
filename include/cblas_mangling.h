/* The linker's name for a Fortran routine. */
#ifndef F77_GLOBAL
#define F77_GLOBAL(lower, UPPER) lower##_
#endif
