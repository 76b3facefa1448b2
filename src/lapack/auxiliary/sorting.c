#include "lapack/auxiliary/sorting.h"

#include <string.h>

static void swap_columns(Matrix A, Index j, Index k)
{
    for (Index i = 0; i < A.rows; i++) SWAP(at(A, i, j), at(A, i, k));
}

/* Each cycle of the permutation is a chain of exchanges. */
static void follow_cycles(Matrix A, const Index *order, bool inverse, bool *placed)
{
    memset(placed, 0, (size_t)A.cols);
    for (Index start = 0; start < A.cols; start++) {
        if (placed[start]) continue;
        placed[start] = true;
        for (Index j = start; !placed[order[j]]; j = order[j]) {
            swap_columns(A, inverse ? start : j, order[j]);
            placed[order[j]] = true;
        }
    }
}

static void permute(Matrix A, const Index *order, bool inverse)
{
    OPEN_SCRATCH(scratch);
    bool *placed = take(&scratch, bool, A.cols);
    Index step = lies_by_rows(A) ? 8 : A.rows; /* so that the rows in hand stay in the cache */
    for (Index i = 0; i < A.rows; i += step)
        follow_cycles(row_range(A, i, min(i + step, A.rows)), order, inverse, placed);
}

void gather_columns(Matrix A, const Index *order) { permute(A, order, false); }
void scatter_columns(Matrix A, const Index *order) { permute(A, order, true); }

void sort_with_columns(SortOrder direction, Real *values, Matrix A)
{
    OPEN_SCRATCH(scratch);
    Index *order = take(&scratch, Index, A.cols);
    Real *unsorted = take(&scratch, Real, A.cols);
    sorting_order(direction, values, A.cols, order);
    for (Index j = 0; j < A.cols; j++) unsorted[j] = values[j];
    for (Index j = 0; j < A.cols; j++) values[j] = unsorted[order[j]];
    gather_columns(A, order);
}

#if !IS_COMPLEX
enum { INSERTION_LIMIT = 12 };

static inline bool precedes(SortOrder direction, Real a, Real b)
{
    return !(direction == ASCENDING ? a >= b : a <= b) && !isnan(a);
}

static void merge_sort(SortOrder direction, const Real *keys, Index n, Index *order, Index *spare)
{
    if (n <= INSERTION_LIMIT) {
        for (Index i = 1; i < n; i++)
            for (Index j = i; j > 0 && precedes(direction, keys[order[j]], keys[order[j - 1]]); j--)
                SWAP(order[j], order[j - 1]);
        return;
    }
    Index half = n / 2;
    merge_sort(direction, keys, half, order, spare);
    merge_sort(direction, keys, n - half, order + half, spare);
    memcpy(spare, order, (size_t)half * sizeof *order);
    for (Index left = 0, right = half, next = 0; left < half; next++) {
        bool from_right = right < n && precedes(direction, keys[order[right]], keys[spare[left]]);
        order[next] = from_right ? order[right++] : spare[left++];
    }
}

void sorting_order(SortOrder direction, const Real *keys, Index n, Index *order)
{
    OPEN_SCRATCH(scratch);
    for (Index i = 0; i < n; i++) order[i] = i;
    merge_sort(direction, keys, n, order, take(&scratch, Index, n / 2));
}

void sort_reals(SortOrder direction, Real *x, Index n)
{
    if (n > INSERTION_LIMIT) {
        sort_with_columns(direction, x, view(x, 0, n, 1, 0));
        return;
    }
    for (Index i = 1; i < n; i++)
        for (Index j = i; j > 0 && precedes(direction, x[j], x[j - 1]); j--) SWAP(x[j], x[j - 1]);
}
#endif
