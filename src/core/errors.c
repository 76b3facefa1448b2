/* Error reports, and the default handlers. These are weak and are called through their public
 * names, so a program's own handler replaces them in static and dynamic links alike. */
#include "core/call.h"

#include "cblas.h"
#include "lapacke.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define REPLACEABLE EXPORT __attribute__((weak))

/* Netlib's CBLAS testers link to these two. */
EXPORT int RowMajorStrg, CBLAS_CallFromC;

/* The handlers are given only a position; this lets the default ones name the argument too. */
static _Thread_local const char *blamed_argument;

static void print_bad_argument(const char *routine, size_t length, long position)
{
    while (length > 0 && routine[length - 1] == ' ') length--;
    if (blamed_argument)
        fprintf(stderr, "orthant: %.*s: argument %ld (%s) has an illegal value\n", (int)length,
                routine, position, blamed_argument);
    else
        fprintf(stderr, "orthant: %.*s: argument %ld has an illegal value\n", (int)length, routine,
                position);
}

REPLACEABLE void xerbla_(const char *routine, const int32_t *position, size_t length);
REPLACEABLE void xerbla_(const char *routine, const int32_t *position, size_t length)
{
    /* A caller in C may have left the length out; its name is then terminated. */
    print_bad_argument(routine, strnlen(routine, length < 32 ? length : 32), *position);
}

REPLACEABLE void cblas_xerbla(CBLAS_INT position, const char *routine, const char *format, ...)
{
    if (position) print_bad_argument(routine, strlen(routine), position);
    va_list details;
    va_start(details, format);
    vfprintf(stderr, format, details);
    va_end(details);
}

REPLACEABLE void LAPACKE_xerbla(const char *routine, lapack_int info)
{
    if (info == LAPACK_WORK_MEMORY_ERROR || info == LAPACK_TRANSPOSE_MEMORY_ERROR)
        fprintf(stderr, "orthant: %s: out of memory\n", routine);
    else if (info < 0) print_bad_argument(routine, strlen(routine), -(long)info);
}

static int32_t position_of(const char *argument, const char *list)
{
    size_t length = strlen(argument);
    int32_t position = 1;
    for (; *list; list = strchr(list, ' ') + 1, position++)
        if (strncmp(list, argument, length) == 0 && list[length] == ' ') break;
    return position;
}

Index report_bad_argument(const Symbol *symbol, const char *argument)
{
    const int32_t position = position_of(argument, symbol->arguments);
    int32_t handlers_copy = position;
    blamed_argument = argument;
    switch (symbol->abi) {
    case FORTRAN: xerbla_(symbol->name, &handlers_copy, strlen(symbol->name)); break;
    case LAPACKE: LAPACKE_xerbla(symbol->name, -position); break;
    case CBLAS:
        if (RowMajorStrg) RowMajorStrg = 0; /* or Netlib's handler would swap the positions */
        cblas_xerbla(position, symbol->name, "");
    }
    blamed_argument = NULL;
    return -position;
}

Index report_out_of_memory(const Symbol *symbol)
{
    fprintf(stderr, "orthant: %s: out of memory\n", symbol->name);
    return OUT_OF_MEMORY;
}
