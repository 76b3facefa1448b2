/* Error reports, and the default handlers. These are weak and are called through their public
 * names, so a program's own handler replaces them in static and dynamic links alike. */
#include "core/call.h"

#include "cblas_64.h"
#include "lapacke_64.h"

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

/* A caller in C may have left the length out; its name is then terminated. */
static void print_for_fortran(const char *routine, size_t length, long position)
{
    print_bad_argument(routine, strnlen(routine, length < 32 ? length : 32), position);
}

static void print_for_cblas(long position, const char *routine, const char *format, va_list details)
{
    if (position) print_bad_argument(routine, strlen(routine), position);
    vfprintf(stderr, format, details);
}

static void print_for_lapacke(const char *routine, long info)
{
    if (info == LAPACK_WORK_MEMORY_ERROR || info == LAPACK_TRANSPOSE_MEMORY_ERROR)
        fprintf(stderr, "orthant: %s: out of memory\n", routine);
    else if (info < 0) print_bad_argument(routine, strlen(routine), -info);
}

REPLACEABLE void xerbla_(const char *routine, const int32_t *position, size_t length)
{
    print_for_fortran(routine, length, *position);
}

REPLACEABLE void xerbla_64_(const char *routine, const int64_t *position, size_t length)
{
    print_for_fortran(routine, length, *position);
}

REPLACEABLE void cblas_xerbla(int32_t position, const char *routine, const char *format, ...)
{
    va_list details;
    va_start(details, format);
    print_for_cblas(position, routine, format, details);
    va_end(details);
}

REPLACEABLE void cblas_xerbla_64(int64_t position, const char *routine, const char *format, ...)
{
    va_list details;
    va_start(details, format);
    print_for_cblas(position, routine, format, details);
    va_end(details);
}

REPLACEABLE void LAPACKE_xerbla(const char *routine, int32_t info)
{
    print_for_lapacke(routine, info);
}

REPLACEABLE void LAPACKE_xerbla_64(const char *routine, int64_t info)
{
    print_for_lapacke(routine, info);
}

Index position_of(const Symbol *symbol, const char *name, size_t length)
{
    Index position = 1;
    for (const char *list = symbol->arguments; *list; list = strchr(list, ' ') + 1, position++)
        if (strncmp(list, name, length) == 0 && list[length] == ' ') return position;
    return 0;
}

static Index argument_count(const Symbol *symbol)
{
    Index count = 0;
    for (const char *letter = symbol->arguments; *letter; letter++) count += *letter == ' ';
    return count;
}

void call_xerbla(const Symbol *caller, Text routine, Index position)
{
    if (caller->is_twin) xerbla_64_(routine.letters, &(int64_t){position}, routine.length);
    else xerbla_(routine.letters, &(int32_t){(int32_t)position}, routine.length);
}

Index report_bad_argument(const Symbol *symbol, const char *argument)
{
    Index position = position_of(symbol, argument, strlen(argument));
    /* A routine that lacks the argument still fails, and blames the one after its last. */
    if (position == 0) position = argument_count(symbol) + 1;
    blamed_argument = argument;
    switch (symbol->abi) {
    case FORTRAN: call_xerbla(symbol, (Text){symbol->name, strlen(symbol->name)}, position); break;
    case LAPACKE:
        if (symbol->is_twin) LAPACKE_xerbla_64(symbol->name, -position);
        else LAPACKE_xerbla(symbol->name, (int32_t)-position);
        break;
    case CBLAS:
        if (RowMajorStrg) RowMajorStrg = 0; /* or Netlib's handler would swap the positions */
        if (symbol->is_twin) cblas_xerbla_64(position, symbol->name, "");
        else cblas_xerbla((int32_t)position, symbol->name, "");
    }
    blamed_argument = NULL;
    return -position;
}

void report_uncountable(const Symbol *symbol, const char *length, Index least)
{
    fprintf(stderr,
            "orthant: %s: %s would have to be %td, which is too much for a 32-bit integer; "
            "call the routine's _64 twin, or its LAPACKE form without work arrays\n",
            symbol->name, length, least);
}

Index report_out_of_memory(const Symbol *symbol)
{
    fprintf(stderr, "orthant: %s: out of memory\n", symbol->name);
    return OUT_OF_MEMORY;
}
