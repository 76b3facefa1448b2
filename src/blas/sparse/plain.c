/* Builds the plain form. */
#include "blas/sparse/forms.h"
#include "blas/sparse/pile.h"

#include <stdlib.h>

typedef struct {
    Index start, length, place;
} Row;

static int longer_first(const void *first, const void *second)
{
    const Row *a = first, *b = second;
    return a->length == b->length ? (int)(a->place - b->place) : a->length < b->length ? 1 : -1;
}

static void add_index(Pile *indices, Index value)
{
    pile_add(indices, &(uint32_t){(uint32_t)value}, sizeof(uint32_t));
}

static void add_entry(const Csr *A, Index k, Pile *indices, Pile *values)
{
    add_index(indices, column_at(A, k));
    pile_add(values, &A->values[k], sizeof(Scalar));
}

static void add_slice(const Csr *A, const Row rows[SLICE], Pile *indices, Pile *values)
{
    Index common = rows[SLICE - 1].length, longer = 0;
    while (rows[longer].length > common) longer++;
    add_index(indices, common);
    add_index(indices, longer);
    for (Index k = 0; k < common; k++)
        for (Index i = 0; i < SLICE; i++) add_entry(A, rows[i].start + k, indices, values);
    for (Index i = 0; i < longer; i++) {
        add_index(indices, rows[i].length - common);
        for (Index k = common; k < rows[i].length; k++)
            add_entry(A, rows[i].start + k, indices, values);
    }
}

Index build_plain(const Csr *A, Plain *plain)
{
    Pile windows = {0}, order = {0}, indices = {0}, values = {0};
    Row rows[WINDOW];
    for (Index first = 0; first < A->rows; first += WINDOW) {
        PlainWindow window = {indices.size / (Index)sizeof(uint32_t),
                              values.size / (Index)sizeof(Scalar)};
        pile_add(&windows, &window, sizeof window);

        Index count = round_up(min(WINDOW, A->rows - first), SLICE);
        for (Index i = 0; i < count; i++) {
            Index start = row_start(A, first + i);
            rows[i] = (Row){start, row_start(A, first + i + 1) - start, i};
        }
        qsort(rows, (size_t)count, sizeof *rows, longer_first);
        for (Index i = 0; i < count; i++)
            pile_add(&order, &(uint16_t){(uint16_t)rows[i].place}, sizeof(uint16_t));
        for (Index i = 0; i < count; i += SLICE) add_slice(A, rows + i, &indices, &values);
    }
    Index bytes = (Index)sizeof *plain + windows.size + order.size + indices.size + values.size;
    *plain =
        (Plain){pile_keep(&windows), pile_keep(&order), pile_keep(&indices), pile_keep(&values)};
    return plain->windows && plain->order && plain->indices && plain->values ? bytes : 0;
}
