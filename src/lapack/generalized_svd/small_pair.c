#include "lapack/generalized_svd/small_pair.h"

#include "lapack/auxiliary/small_eigen.h"

static Upper2x2 normalized(Upper2x2 T)
{
    Real size = larger(larger(fabs(T.first), fabs(T.last)), largest_part(T.corner));
    return size == 0 ? T : (Upper2x2){T.first / size, T.corner / size, T.last / size};
}

/* The first row of G^H T, and how much of it has survived cancellation. */
typedef struct {
    Scalar x, y;
    Real reliability;
} FirstRow;

static FirstRow first_row(Rotation g, Upper2x2 T)
{
    FirstRow row = {g.c * T.first, g.c * T.corner - g.s * T.last, 0};
    Real size = abs1(row.x) + abs1(row.y);
    if (size != 0)
        row.reliability = size / (abs1(row.x) + abs1(g.c * T.corner) + abs1(g.s * T.last));
    return row;
}

/* U and V diagonalize A adj(B). Either product then determines Q, but only the more reliable row
 * does so stably. */
PairRotations generalized_svd_2x2(Upper2x2 A, Upper2x2 B)
{
    A = normalized(A), B = normalized(B);
    Scalar corner = A.corner * B.first - A.first * B.corner, phase = phase_of(corner);
    Svd2x2 svd = svd_2x2(A.first * B.last, modulus(corner), A.last * B.first);
    Rotation u = {svd.left_c, -svd.left_s * phase, 0}, v = {svd.right_c, -svd.right_s * phase, 0};
    if (fabs(u.c) < fabs(svd.left_s) &&
        fabs(v.c) < fabs(svd.right_s)) { /* the other order is nearer */
        u = (Rotation){svd.left_s, svd.left_c * phase, 0};
        v = (Rotation){svd.right_s, svd.right_c * phase, 0};
    }
    FirstRow a = first_row(u, A), b = first_row(v, B), row = b.reliability > a.reliability ? b : a;
    return (PairRotations){u, v, make_rotation(conjugate(row.x), -conjugate(row.y))};
}
