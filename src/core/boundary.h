/* What the generated symbols use to pass between an ABI and an entry. */
#pragma once

#include "core/arguments.h"

typedef int32_t Int;

enum { ROW_MAJOR = 101, COLUMN_MAJOR = 102 };

/* Marks an integer result that the entry has not set, and whose address may thus be invalid. */
#define UNSET PTRDIFF_MIN

static inline Call begin(const Symbol *symbol, int layout)
{
    const WorkLength unlimited = {PTRDIFF_MAX, 1};
    Call call = {symbol, layout == ROW_MAJOR, false, NULL, unlimited, unlimited, unlimited};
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

static inline Int finish(const Call *call, Index info)
{
    if (unlikely(call->bad_argument))
        return (Int)report_bad_argument(call->symbol, call->bad_argument);
    return call->is_query ? 0 : (Int)info;
}

static inline Integers caller_integers(const Int *data) { return (Integers){(void *)data, false}; }

/* The option letter for a CBLAS enumeration whose values start at `first`. */
static inline char cblas_letter(int value, int first, const char *letters)
{
    return (size_t)(value - first) < __builtin_strlen(letters) ? letters[value - first] : '?';
}

static inline size_t cblas_index(Index one_based) { return (size_t)max(one_based - 1, 0); }
