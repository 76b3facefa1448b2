/* A library that a program was built for, and that must not be the one to answer. */
#include <stdio.h>

double cblas_ddot(void) { return -1; }

__attribute__((constructor)) static void announce(void) { puts("loaded"); }
