/* What the generated symbols use to pass between an ABI and an entry. */
#pragma once

#include "core/arguments.h"
#include "core/verbose.h"

/* twins.h gives these five their other meanings. */
#define Int int32_t
#define IS_TWIN 0
#define DETOUR static NEVER_INLINE __attribute__((cold, used))
#define FORTRAN_NAME(...) PICK(__VA_ARGS__)
#define C_NAME(...) PICK(__VA_ARGS__)

#define JOINED(head, tail) PASTED(head, tail)
#define PASTED(head, tail) head##tail

/* A symbol that has its entry inlined has a detour too, by way of the one copy that stands apart
 * and can be timed or offloaded. Twins always take it, which keeps them small. */
#define TAKES_DETOUR (IS_TWIN || unlikely(takes_detours))

/* For BLAS, whose smallest calls would notice a Call that is kept in memory. */
#define INLINES_ALL __attribute__((flatten))

enum { ROW_MAJOR = 101, COLUMN_MAJOR = 102 };

/* Marks an integer result that the entry has not set, and whose address may thus be invalid. */
#define UNSET PTRDIFF_MIN

static inline Call begin(const Symbol *symbol, int layout)
{
    const WorkLength unlimited = {PTRDIFF_MAX, 1};
    Call call = {symbol, layout == ROW_MAJOR, false, false, NULL, unlimited, unlimited, unlimited};
    require(&call, layout, layout == ROW_MAJOR || layout == COLUMN_MAJOR);
    return call;
}

static inline void give_length(Call *call, WorkLength *length, Index given)
{
    length->given = given;
    call->is_query |= given == WORKSPACE_QUERY;
}

/* Rounded up, so that the caller's conversion back to an integer is accepted. */
static inline Real length_as_real(Index length)
{
    Real rounded = (Real)length;
    return (Index)rounded < length ? nextafter(rounded, (Real)INFINITY) : rounded;
}

/* Refuses a query whose answer would wrap round in the caller's integer. */
static inline void require_countable(Call *call, const char *name, const WorkLength *length)
{
    if (!unlikely(call->is_query) || call->bad_argument || call->symbol->is_twin) return;
    if ((double)length_as_real(length->least) <= INT32_MAX) return;
    report_uncountable(call->symbol, name, length->least);
    call->bad_argument = name;
}

static inline Index finish(const Call *call, Index info)
{
    if (unlikely(call->bad_argument)) return report_bad_argument(call->symbol, call->bad_argument);
    return call->is_query ? 0 : info;
}

#define caller_integers(data) ((Integers){(void *)(data), IS_TWIN})

/* The option letter for a CBLAS enumeration whose values start at `first`. */
static inline char cblas_letter(int value, int first, const char *letters)
{
    return (size_t)(value - first) < __builtin_strlen(letters) ? letters[value - first] : '?';
}

static inline size_t cblas_index(Index one_based) { return (size_t)max(one_based - 1, 0); }
