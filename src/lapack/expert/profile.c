#include "lapack/expert/profile.h"

#include "lapack/auxiliary/norms.h"
#include "lapack/kernels/residual.h"

Profile tridiagonal_profile(Scratch *scratch, Index n, const Scalar *below, const Scalar *middle,
                            const Real *real_middle, const Scalar *above)
{
    Matrix A = view(take(scratch, Scalar, 3 * n + 1) + 1, n, n, 1, 2);
    for (Index j = 0; j < n; j++) {
        at(A, j, j) = middle ? middle[j] : real_middle[j];
        if (below && j + 1 < n) at(A, j + 1, j) = below[j];
        if (above && j + 1 < n) at(A, j, j + 1) = above[j];
    }
    return band_profile(A, below != NULL, above != NULL);
}

Real profile_norm(char norm, Profile A)
{
    if (A.row_bend) {
        A = transposed_profile(A);
        norm = is(norm, 'I') ? '1' : is_one_of(norm, "1O") ? 'I' : norm;
    }
    Region R =
        with_unit_diagonal_if(A.implied == ONES_ON_DIAGONAL, band_region(A.view, A.below, A.above));
    R.bend = A.col_bend;
    if (is_mirrored(&A))
        R = with_mirror_image(A.implied == HERMITIAN_MIRROR ? HERMITIAN : SYMMETRIC, R);
    return region_norm(norm, R);
}

void subtract_product(Profile A, const Scalar *x, Scalar *r, Real *sizes)
{
    bool down = runs_down(&A), flips = A.implied == HERMITIAN_MIRROR;
    if (!down) A = transposed_profile(A);
    Index n = A.view.cols;
    OPEN_SCRATCH(scratch);
    Scalar *parts = take(&scratch, Scalar, n);
    for (Index i = 0; i < n; i++) parts[i] = sizes[i];

    for (Index j = 0; j < n; j++) {
        Segment s = stored_column(&A, j, !A.implied);
        Operand as_column = conjugated_if(flips && !down, s.values);
        Operand as_row = conjugated_if(flips && down, s.values);
        if (down || is_mirrored(&A))
            kernel(subtract_column)(&as_column, x[j], r + s.from, parts + s.from);
        if (!down || is_mirrored(&A)) kernel(subtract_row)(&as_row, x + s.from, r + j, parts + j);
        if (A.implied) {
            Scalar middle = profile_value(&A, j, j);
            r[j] -= mul(middle, x[j]);
            parts[j] += abs1(middle) * abs1(x[j]);
        }
    }
    for (Index i = 0; i < n; i++) sizes[i] = abs1(parts[i]);
}
