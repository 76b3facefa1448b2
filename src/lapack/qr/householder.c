/* Making one reflector, and applying it. */
#include "lapack/qr/householder.h"

#include "blas/blas.h"
#include "core/settings.h"

/* Divides the vector by the power of two that brings it near 1, and returns the exponent. */
static int normalize(Scalar *head, Matrix tail)
{
    Real largest = largest_part(*head);
    for (Index i = 0; i < tail.rows; i++) largest = larger(largest, largest_part(element(tail, i)));
    if (largest == 0 || !isfinite(largest)) return 0;

    int exponent = ilogb(largest);
    *head = times_power_of_two(*head, -exponent);
    for (Index i = 0; i < tail.rows; i++)
        element(tail, i) = times_power_of_two(element(tail, i), -exponent);
    return exponent;
}

static inline Real sum_of_squares(Matrix x) { return x.rows ? re(dot(conjugated(x), x)) : 0; }

static bool is_zero(Matrix x)
{
    for (Index i = 0; i < x.rows; i++)
        if (element(x, i) != 0) return false;
    return true;
}

/* A vector's squared norm, less the square of its first real part, and its norm. Both are those of
 * the vector as it now stands, which is the original over 2^exponent. */
typedef struct {
    Real rest, norm;
    int exponent;
} Length;

static Length measure(Scalar *head, Matrix tail, Real rest)
{
    int exponent = 0;
    Real squared = square(re(*head)) + rest;
    if (!is_safe_square(squared)) {
        exponent = normalize(head, tail);
        rest = square(im(*head)) + sum_of_squares(tail);
    }
    return (Length){rest, sqrt(square(re(*head)) + rest), exponent};
}

/* `gap` is head - beta, the first element of v before it is scaled to 1. */
static Scalar finish(Scalar *head, Matrix tail, Real beta, Scalar gap, int exponent)
{
    if (tail.rows) scale(divide(1, gap), tail);
    *head = exponent ? scalbn(beta, exponent) : beta;
    return make_scalar(-re(gap) / beta, -im(gap) / beta);
}

Scalar make_reflector(Scalar *head, Matrix tail)
{
    Real rest = square(im(*head)) + sum_of_squares(tail);
    if (rest == 0 && im(*head) == 0 && is_zero(tail)) return 0;

    Length length = measure(head, tail, rest);
    Real beta = -copysign(length.norm, re(*head));
    return finish(head, tail, beta, *head - beta, length.exponent);
}

/* Parlett, "Analysis of algorithms for reflections in bisectors" (1971), gives the gap without
 * cancellation. A rest below rounding is dropped, since it would make v huge. */
Scalar make_nonnegative_reflector(Scalar *head, Matrix tail)
{
    Length length = measure(head, tail, square(im(*head)) + sum_of_squares(tail));
    Real first = re(*head), beta = length.norm;
    if (first >= 0 && isfinite(beta) && length.rest <= square(ROUNDOFF * first)) {
        for (Index i = 0; i < tail.rows; i++) element(tail, i) = 0;
        *head = length.exponent ? scalbn(beta, length.exponent) : beta;
        return 0;
    }
    Real gap = first > 0 ? -length.rest / (first + beta) : first - beta;
    return finish(head, tail, beta, make_scalar(gap, im(*head)), length.exponent);
}

/* For so few elements that calls of level 2 would cost more than their arithmetic. */
static inline void reflect_few(Scalar tau, Scalar head, Operand tail, Strided top, Matrix C)
{
    for (Index j = 0; j < C.cols; j++, top.data += top.step) {
        Scalar sum = mul(conjugate(head), *top.data);
        for (Index i = 0; i < tail.rows; i++)
            sum += mul(conjugate(value_at(tail, i, 0)), at(C, i, j));
        sum = mul(tau, sum);
        *top.data -= mul(head, sum);
        for (Index i = 0; i < tail.rows; i++) at(C, i, j) -= mul(value_at(tail, i, 0), sum);
    }
}

ALWAYS_INLINE void reflect(Scalar tau, Scalar head, Operand tail, Strided top, Matrix C)
{
    if (tau == 0) return;
    if (tail.rows * C.cols <= tuned(48, 4)) {
        reflect_few(tau, head, tail, top, C);
        return;
    }
    Index width = min(C.cols, tuned(4096, 13));
    OPEN_SCRATCH(scratch);
    Scalar *products = take(&scratch, Scalar, width);

    for (Index j = 0; j < C.cols; j += width) {
        Matrix w = vector(products, min(width, C.cols - j)), below = column_range(C, j, j + w.rows);
        Scalar *first = top.data + j * top.step;
        for (Index p = 0; p < w.rows; p++) products[p] = mul(conjugate(head), first[p * top.step]);
        if (w.rows == 1) products[0] += dot(conjugated(tail), below);
        else gemv(1, transposed(below), conjugated(tail), 1, w);

        for (Index p = 0; p < w.rows; p++) first[p * top.step] -= mul(mul(tau, head), products[p]);
        if (w.rows == 1) axpy(-mul(tau, products[0]), tail, below);
        else ger(-tau, tail, w, below);
    }
}

void reflect_by_parts(Scalar tau, Scalar head, Operand tail, Matrix C)
{
    if (C.rows > 0)
        reflect(tau, head, tail, strided(row_vector(C, 0)), row_range(C, 1, 1 + tail.rows));
}

void reflect_apart(Scalar tau, Operand tail, Matrix top, Matrix rest)
{
    reflect(tau, 1, tail, strided(top), rest);
}
