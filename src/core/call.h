/* One call through a public symbol: which one, in what layout, and what was wrong with it. */
#pragma once

#include "core/base.h"

enum { OUT_OF_MEMORY = -1010, WORKSPACE_QUERY = -1 };

typedef enum { FORTRAN, CBLAS, LAPACKE } Abi;

typedef struct {
    Abi abi;
    bool is_twin;          /* its integers have 64 bits */
    const char *name;      /* as the error handler is told it */
    const char *arguments; /* their names in order, each followed by a space */
} Symbol;

/* The length of a work array: what the caller gave, and the least that LAPACK documents. */
typedef struct {
    Index given, least;
} WorkLength;

typedef struct {
    const Symbol *symbol;
    bool row_major, is_query;
    bool is_apart;            /* in the entry's out-of-line copy, which alone may offload */
    const char *bad_argument; /* the name of the first one found */
    WorkLength lwork, lrwork, liwork;
} Call;

/* A Fortran string, which has no terminator. */
typedef struct {
    const char *letters;
    size_t length;
} Text;

static inline void require_named(Call *call, const char *argument, bool holds)
{
    if (unlikely(!holds) && !call->bad_argument) call->bad_argument = argument;
}

/* Blames `argument` unless the condition holds. Check in the order that Netlib reports. */
#define require(call, argument, condition) require_named(call, #argument, condition)
#define require_option(call, option, capitals) require(call, option, is_one_of(option, capitals))

static inline void require_length(Call *call, const char *argument, WorkLength *length, Index least)
{
    length->least = max(least, 1);
    require_named(call, argument, call->is_query || length->given >= least);
}

/* States the least legal lwork, lrwork or liwork, which is also the answer to a query. The work
 * arrays themselves are never used: scratch comes from the arena. */
#define require_work(call, length, least) require_length(call, #length, &(call)->length, least)

/* Whether the entry must now return, having touched nothing. What it returns is then ignored. */
static inline bool stops(const Call *call) { return call->bad_argument || call->is_query; }

/* Of the argument whose name has so many letters, counting from 1; 0 if the symbol has none. */
Index position_of(const Symbol *symbol, const char *name, size_t length) INTERNAL(position_of);

/* Calls xerbla_, or xerbla_64_ for a twin. */
void call_xerbla(const Symbol *caller, Text routine, Index position) INTERNAL(call_xerbla);

/* Tells the ABI's error handler, which might not return. Gives the call's negative info. */
Index report_bad_argument(const Symbol *symbol, const char *argument) INTERNAL(report_bad_argument);
void report_uncountable(const Symbol *symbol, const char *length, Index least)
    INTERNAL(report_uncountable);
Index report_out_of_memory(const Symbol *symbol) INTERNAL(report_out_of_memory);
