#include "lapack/schur/reorder.h"

/* Triangular form, for real eigenvalues that are well apart, if they are. */
static bool split_distinct(StandardBlock *s)
{
    Real p = (s->a - s->d) / 2, big = fmax(fabs(s->b), fabs(s->c));
    Real small = fmin(fabs(s->b), fabs(s->c)) * copysign((Real)1, s->b) * copysign((Real)1, s->c);
    Real size = fmax(fabs(p), big), discriminant = p / size * p + big / size * small;
    if (!(discriminant >= 4 * ULP * size)) return false;

    Real z = p + copysign(sqrt(size) * sqrt(discriminant), p), length = hypotenuse(s->c, z);
    *s = (StandardBlock){s->d + z,   s->b - s->c,  0, s->d - big / z * small,
                         z / length, s->c / length};
    return true;
}

static void equalize_diagonal(StandardBlock *s)
{
    Real sum = s->b + s->c, gap = s->a - s->d, size = fmax(fabs(sum), fabs(gap));
    if (size < TINY) sum /= TINY, gap /= TINY;
    Real length = hypotenuse(sum, gap), cosine = sqrt((1 + fabs(sum) / length) / 2);
    Real sine = -gap / (2 * length * cosine) * copysign((Real)1, sum);
    Real a = s->a * cosine + s->b * sine, b = s->b * cosine - s->a * sine;
    Real c = s->c * cosine + s->d * sine, d = s->d * cosine - s->c * sine;
    Real mean = ((a * cosine + c * sine) + (d * cosine - b * sine)) / 2;
    *s = (StandardBlock){mean, b * cosine + d * sine, c * cosine - a * sine, mean, cosine, sine};
}

/* Triangular form, for an equal diagonal and b c >= 0. */
static void split_close(StandardBlock *s)
{
    Real root_b = sqrt(fabs(s->b)), root_c = sqrt(fabs(s->c)), length = sqrt(fabs(s->b + s->c));
    Real p = copysign(root_b * root_c, s->c), cosine = root_b / length, sine = root_c / length;
    *s = (StandardBlock){s->a + p,
                         s->b - s->c,
                         0,
                         s->a - p,
                         s->cosine * cosine - s->sine * sine,
                         s->cosine * sine + s->sine * cosine};
}

static bool is_standard(const StandardBlock *s)
{
    return s->c == 0 || (s->a == s->d && s->b != 0 && (s->b < 0) != (s->c < 0));
}

StandardBlock standard_form(Real a, Real b, Real c, Real d)
{
    StandardBlock s = {a, b, c, d, 1, 0};
    if (is_standard(&s)) return s;
    if (b == 0) return (StandardBlock){d, -c, 0, a, 0, 1};

    Real size = fabs(a) + fabs(b) + fabs(c) + fabs(d);
    Real unit = size > REAL_MAX / 8 ? 32 : size < TINY ? TINY : 1;
    if (unit != 1) s.a /= unit, s.b /= unit, s.c /= unit, s.d /= unit;
    if (!is_standard(&s) && !split_distinct(&s)) {
        if (s.a != s.d) equalize_diagonal(&s);
        if (!is_standard(&s)) split_close(&s);
    }
    return (StandardBlock){s.a * unit, s.b * unit, s.c * unit, s.d * unit, s.cosine, s.sine};
}
