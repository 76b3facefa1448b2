/* Builds the tabled form. */
#include "blas/sparse/forms.h"
#include "blas/sparse/pile.h"

#include "core/settings.h"

#include <stdlib.h>
#include <string.h>

/* Merges the rows of a slice by their offsets. Unsorted rows only make more diagonals. */
static TabledSlice add_slice(const Csr *A, Index first, Pile *diagonals, Pile *values)
{
    Index next[SLICE], end[SLICE], offsets[SLICE], width = 0;
    Index diagonals_start = diagonals->size, values_start = values->size;
    for (Index i = 0; i < SLICE; i++)
        next[i] = row_start(A, first + i), end[i] = row_start(A, first + i + 1);
    for (;; width++) {
        Index least = PTRDIFF_MAX;
        for (Index i = 0; i < SLICE; i++) {
            offsets[i] = next[i] < end[i] ? column_at(A, next[i]) - (first + i) : PTRDIFF_MAX;
            least = min(least, offsets[i]);
        }
        if (least == PTRDIFF_MAX) break;

        Diagonal diagonal = {(int32_t)least, 0};
        Scalar group[SLICE] = {0};
        for (Index i = 0; i < SLICE; i++)
            if (offsets[i] == least) group[i] = A->values[next[i]++], diagonal.rows |= 1U << i;
        pile_add(diagonals, &diagonal, sizeof diagonal);
        pile_add(values, group, sizeof group);
    }
    return (TabledSlice){(uint32_t)width,
                         (uint32_t)(pile_share(diagonals, diagonals_start) / sizeof(Diagonal)),
                         (uint32_t)(pile_share(values, values_start) / sizeof(Scalar[SLICE]))};
}

/* Makes each of the values a byte, if few of them differ. Gives the bytes that they then take. */
static Index encode_values(Tabled *tabled, Index bytes)
{
    enum { ITEM = sizeof(Scalar) < 8 ? 8 : sizeof(Scalar) }; /* the pile hashes whole words */
    Index count = bytes / (Index)sizeof(Scalar), k = 0;
    Scalar *book = calloc(MOST_CODES, sizeof *book);
    uint8_t *codes = malloc((size_t)count);
    Pile seen = {0};
    for (; book && codes && k < count; k++) {
        char item[ITEM] = {0};
        pile_add(&seen, memcpy(item, &tabled->values[k], sizeof(Scalar)), ITEM);
        Index code = pile_share(&seen, seen.size - ITEM) / ITEM;
        if (seen.failed || code == MOST_CODES) break;
        book[code] = tabled->values[k];
        codes[k] = (uint8_t)code;
    }
    if (k == count) {
        SWAP(tabled->values, book);
        SWAP(tabled->codes, codes);
        bytes = count + MOST_CODES * (Index)sizeof(Scalar);
    }
    pile_drop(&seen);
    free(book);
    free(codes);
    return bytes;
}

Index build_tabled(const Csr *A, Index limit, Tabled *tabled)
{
    Pile slices = {0}, diagonals = {0}, values = {0};
    limit = min(limit, UINT32_MAX * (Index)sizeof(Diagonal)); /* as far as a slice can point */
    for (Index first = 0; first < A->rows; first += SLICE) {
        TabledSlice slice = add_slice(A, first, &diagonals, &values);
        pile_add(&slices, &slice, sizeof slice);
        if (slices.size + diagonals.size + values.size > limit) {
            pile_drop(&slices), pile_drop(&diagonals), pile_drop(&values);
            return TOO_LARGE;
        }
    }
    Index index_bytes = slices.size + diagonals.size, value_bytes = values.size;
    *tabled = (Tabled){pile_keep(&slices), pile_keep(&diagonals), pile_keep(&values), NULL};
    if (!tabled->slices || !tabled->diagonals || !tabled->values) return 0;

    /* Looking values up pays only where they would come from beyond the caches. */
    if (value_bytes > tuned(8 << 20, 8 << 10)) value_bytes = encode_values(tabled, value_bytes);
    return (Index)sizeof *tabled + index_bytes + value_bytes;
}
