/* One description for dense, band and packed matrices, so that work of order n^2 is written once. */
#pragma once

#include "core/matrix.h"

/* What the elements that are not stored are, besides zero. */
typedef enum { NOTHING_IMPLIED, ONES_ON_DIAGONAL, SYMMETRIC_MIRROR, HERMITIAN_MIRROR } Implied;

/* The diagonals of a view from `below` under the main one to `above` over it. In packed storage the
 * stride changes by one from line to line: column j starts col_bend * j (j + 1) / 2 further on. */
typedef struct {
    Operand view;
    Index below, above, row_bend, col_bend;
    Implied implied;
} Profile;

/* at(A, i, j) is element (i, j) wherever that is in the band. */
#define band_profile(A, below, above) ((Profile){operand(A), below, above, 0, 0, NOTHING_IMPLIED})
#define dense_profile(A) band_profile(A, (A).rows, (A).cols)

/* The triangle `uplo` of A, with `width` diagonals beside the main one. */
static inline Profile half_profile(char uplo, Operand A, Index width)
{
    return band_profile(A, is(uplo, 'U') ? 0 : width, is(uplo, 'U') ? width : 0);
}
#define half_profile(uplo, A, width) half_profile(uplo, operand(A), width)

static inline Profile transposed_profile(Profile A)
{
    return (Profile){transposed(A.view), A.above, A.below, A.col_bend, A.row_bend, A.implied};
}

static inline Profile packed_profile(char uplo, Index n, const Scalar *data, bool row_major)
{
    bool grows = is(uplo, 'U') != row_major;
    Profile A = half_profile(grows ? 'U' : 'L', view(data, n, n, 1, grows ? 0 : n), n);
    A.col_bend = grows ? 1 : -1;
    return row_major ? transposed_profile(A) : A;
}

/* A copy, in band storage, of the tridiagonal matrix with these diagonals. One that is NULL is left
 * out, to be implied by mirrored_profile(). The main one is `middle`, or else `real_middle`. */
Profile tridiagonal_profile(Scratch *scratch, Index n, const Scalar *below, const Scalar *middle,
                            const Real *real_middle, const Scalar *above)
    TYPED(tridiagonal_profile);

/* These two say what a stored triangle stands for. */
static inline Profile mirrored_profile(Symmetry symmetry, Profile half)
{
    half.implied = symmetry == HERMITIAN ? HERMITIAN_MIRROR : SYMMETRIC_MIRROR;
    return half;
}

static inline Profile triangular_profile(char diag, Profile half)
{
    half.implied = is(diag, 'U') ? ONES_ON_DIAGONAL : NOTHING_IMPLIED;
    return half;
}

static inline Profile profile_op(char trans, Profile A)
{
    A.view = conjugated_if(is(trans, 'C'), A.view);
    return is(trans, 'N') ? A : transposed_profile(A);
}

static inline bool is_mirrored(const Profile *A) { return A->implied >= SYMMETRIC_MIRROR; }

static inline bool is_packed(const Profile *A) { return A->row_bend || A->col_bend; }

/* Whether it is columns, not rows, that are best to walk along. If so, stored_column() is allowed. */
static inline bool runs_down(const Profile *A)
{
    Index down = A->view.row_stride, across = A->view.col_stride;
    return is_packed(A) ? !A->row_bend : max(down, -down) <= max(across, -across);
}

/* The stored elements, with no conjugation, for a caller that owns them. */
static inline Matrix writable(Operand A)
{
    return matrix_view((Scalar *)A.data, A.rows, A.cols, A.row_stride, A.col_stride);
}

/* Likewise writable. */
static inline Scalar *profile_address(const Profile *A, Index i, Index j)
{
    Index bend = A->row_bend * (i * (i + 1) / 2) + A->col_bend * (j * (j + 1) / 2);
    return (Scalar *)A->view.data + (i * A->view.row_stride + j * A->view.col_stride + bend);
}

static inline Scalar profile_value(const Profile *A, Index i, Index j)
{
    if (i == j && A->implied == ONES_ON_DIAGONAL) return 1;
    Scalar stored = conjugate_if(A->view.conjugate, *profile_address(A, i, j));
    return i == j && A->implied == HERMITIAN_MIRROR ? re(stored) : stored;
}

/* Rows `from` up to `to` of one column. */
typedef struct {
    Operand values;
    Index from, to;
} Segment;

/* What is stored of column j. Only a triangle can leave out its diagonal. */
static inline Segment stored_column(const Profile *A, Index j, bool with_diagonal)
{
    Index from = max(j - A->above, 0), to = min(j + A->below + 1, A->view.rows);
    if (!with_diagonal && A->above == 0) from++;
    else if (!with_diagonal) to--;
    from = min(from, to);
    Operand values = {profile_address(A, from, j), to - from, 1,
                      A->view.row_stride,          0,         A->view.conjugate};
    return (Segment){values, from, to};
}

/* The norm that the letter names: 1 or O, I, or M for the largest modulus. */
Real profile_norm(char norm, Profile A) TYPED(profile_norm);

/* r -= A x and sizes += |A| |x|, by abs1, in one pass over a square A. */
void subtract_product(Profile A, const Scalar *x, Scalar *r, Real *sizes) TYPED(subtract_product);
