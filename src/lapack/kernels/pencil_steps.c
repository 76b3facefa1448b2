#include "lapack/kernels/pencil_steps.h"

#include "blas/kernels/quick_scalar.h"
#include "blas/kernels/simd.h"

/* A complex number, or a real element of A with its twin in B. */
typedef Real Duo __attribute__((vector_size(2 * sizeof(Real))));
typedef Real StoredDuo __attribute__((vector_size(sizeof(Duo)), aligned(sizeof(Real)), may_alias));

ALWAYS_INLINE Duo load_duo(const Scalar *a, const Scalar *b)
{
    if (IS_COMPLEX) return *(const StoredDuo *)a;
    return (Duo){re(*a), re(*b)};
}

ALWAYS_INLINE void store_duo(Scalar *a, Scalar *b, Duo x)
{
    if (IS_COMPLEX) *(StoredDuo *)a = x;
    else *a = x[0], *b = x[1];
}

ALWAYS_INLINE Duo add_duo_product(Duo c, Duo a, Duo b)
{
#if !IS_SINGLE && (defined(FOR_AVX512) || defined(FOR_AVX2))
    return _mm_fmadd_pd(a, b, c);
#else
    return c + a * b;
#endif
}

ALWAYS_INLINE void turn_duos(Turn t, Duo *x, Duo *y)
{
    Duo s = {re(t.s), re(t.s)}, crossed = {-im(t.s), im(t.s)};
    Duo first = add_duo_product(t.c * *x, s, *y), second = add_duo_product(t.c * *y, -s, *x);
    if (IS_COMPLEX) {
        first = add_duo_product(first, crossed, __builtin_shufflevector(*y, *y, 1, 0));
        second = add_duo_product(second, crossed, __builtin_shufflevector(*x, *x, 1, 0));
    }
    *x = first, *y = second;
}

/* A place in a matrix, with the steps to the next line and to the next position in a line. */
typedef struct {
    Scalar *x;
    Index line, next;
} Cursor;

ALWAYS_INLINE Cursor along_rows(Matrix X, Index i, Index j)
{
    return (Cursor){&at(X, i, j), X.col_stride, X.row_stride};
}

ALWAYS_INLINE Cursor up_columns(Matrix X, Index i, Index j)
{
    return (Cursor){&at(X, i, j), -X.row_stride, X.col_stride};
}

ALWAYS_INLINE void turn_line(int order, const Turn t[2], Cursor a, Cursor b)
{
    Duo x0 = load_duo(a.x, b.x), x1 = load_duo(a.x + a.next, b.x + b.next);
    if (order == 3) {
        Duo x2 = load_duo(a.x + 2 * a.next, b.x + 2 * b.next);
        turn_duos(t[0], &x1, &x2);
        store_duo(a.x + 2 * a.next, b.x + 2 * b.next, x2);
    }
    turn_duos(t[order - 2], &x0, &x1);
    store_duo(a.x, b.x, x0), store_duo(a.x + a.next, b.x + b.next, x1);
}

ALWAYS_INLINE void turn_twin_lines(int order, const Turn t[2], Cursor a, Cursor b, Index count)
{
    for (; count > 0; count--, a.x += a.line, b.x += b.line) {
        turn_line(order, t, a, b);
        if (IS_COMPLEX) turn_line(order, t, b, b);
    }
}

ALWAYS_INLINE void turn_lines(Turn t, Cursor a, Index count)
{
    for (; count > 0; count--, a.x += a.line) {
#if IS_COMPLEX
        turn_line(2, (Turn[2]){t, t}, a, a);
#else
        Real x = a.x[0], y = a.x[a.next];
        a.x[0] = less_product(t.c * x, -t.s, y), a.x[a.next] = less_product(t.c * y, t.s, x);
#endif
    }
}

ALWAYS_INLINE Turn conjugate_turn(Turn t) { return (Turn){t.c, conjugate(t.s)}; }

ALWAYS_INLINE bool is_in_range(Real low, Real high)
{
    return low > SAFE_MIN / ULP && high < SAFE_MAX;
}

/* The turns that take x to (*length, 0, 0). Returns false if squares would lose accuracy. */
ALWAYS_INLINE bool quick_turns(int order, const Scalar x[3], Turn t[2], Scalar *length)
{
    Real head = abs_squared(x[0]), tail = abs_squared(x[1]);
    if (order == 3) tail += abs_squared(x[2]);
    Real total = head + tail;
    if (IS_COMPLEX) {
        if (unlikely(!is_in_range(head < total * head ? head : total * head, total * head)))
            return false;
        Real inverse = 1 / sqrt(head * total);
        t[0] = (Turn){head * inverse, mul(conjugate(x[1]), x[0]) * inverse};
        *length = x[0] * total * inverse;
        return true;
    }
    if (unlikely(!is_in_range(order == 3 ? tail : total, total))) return false;
    Real whole = sqrt(total), part = order == 3 ? sqrt(tail) : re(x[1]);
    if (order == 3) t[0] = (Turn){re(x[1]) / part, x[2] / part};
    t[order - 2] = (Turn){re(x[0]) / whole, part / whole};
    *length = whole;
    return true;
}

/* The same for any x. */
ALWAYS_INLINE Scalar find_turns(int order, const Scalar x[3], Turn t[2])
{
    Scalar length;
    if (x[1] != 0 && quick_turns(order, x, t, &length)) return length;
    Rotation lower = order == 3 ? make_rotation(x[1], x[2]) : (Rotation){1, 0, x[1]};
    Rotation upper = make_rotation(x[0], lower.r);
    t[0] = (Turn){lower.c, lower.s}, t[order - 2] = (Turn){upper.c, upper.s};
    return upper.r;
}

/* a d - b c, to full relative accuracy by Kahan's method. */
ALWAYS_INLINE Real determinant(Real a, Real b, Real c, Real d)
{
    Real product = b * c;
    return real_less_product(-product, -a, d) + real_less_product(product, b, c);
}

/* The columns must be turned so that the first is a multiple of B^-1 x. A backward stable solution
 * gives those turns without waiting for the rows', which halves the chain of dependent operations. */
ALWAYS_INLINE bool foresee_turns(int order, Matrix B, const Scalar x[3], Turn t[2])
{
    Scalar y[3], length;
    if (order == 2) {
        if (!IS_COMPLEX && at(B, 1, 0) != 0) return false;
        y[0] = less_product(mul(at(B, 1, 1), x[0]), at(B, 0, 1), x[1]);
        y[1] = mul(at(B, 0, 0), x[1]);
    } else {
#if defined(FOR_PORTABLE)
        return false; /* the determinants need fused products */
#endif
        Real b00 = re(at(B, 0, 0)), b01 = re(at(B, 0, 1)), b10 = re(at(B, 1, 0));
        Real b11 = re(at(B, 1, 1));
        Real u0 = re(less_product(at(B, 2, 2) * re(x[0]), at(B, 0, 2), x[2]));
        Real u1 = re(less_product(at(B, 2, 2) * re(x[1]), at(B, 1, 2), x[2]));
        y[0] = determinant(u0, b01, u1, b11), y[1] = determinant(b00, u0, b10, u1);
        y[2] = determinant(b00, b01, b10, b11) * x[2];
    }
    return quick_turns(order, y, t, &length);
}

ALWAYS_INLINE void step(int order, const Stage *s, Index k, bool is_last, const Scalar *start,
                        Turn *left, Turn *right)
{
    Matrix A = s->A, B = s->B;
    Scalar x[3];
    Turn l[2], r[2];
    UNROLLED
    for (int i = 0; i < order; i++) x[i] = start ? start[i] : at(A, k + i, k - 1);
    Scalar length = find_turns(order, x, l);
    bool foreseen = foresee_turns(order, trailing(B, k, k), x, r);
    UNROLLED
    for (int i = 0; i < order; i++) {
        if (!start) at(A, k + i, k - 1) = i ? 0 : length;
    }

    turn_twin_lines(order, l, along_rows(A, k, k), along_rows(B, k, k), s->last_column - k);
    if (unlikely(!foreseen)) {
        Turn careful[2];
        if (order == 3) pair_clearing_left(&s->B, k, careful), r[1] = careful[1];
        r[0] = order == 3 ? careful[0] : turn_clearing_left(at(B, k + 1, k), at(B, k + 1, k + 1));
    }
    UNROLLED
    for (int i = 0; i < order - 1; i++)
        left[i] = l[i], right[i] = r[i], r[i] = conjugate_turn(r[i]);
    Index bottom = k + order - is_last;
    turn_twin_lines(order, r, up_columns(A, bottom, k), up_columns(B, bottom, k),
                    bottom + 1 - s->first_row);
    at(B, k + 1, k) = at(B, k + order - 1, k) = 0;
}

void chase_pencil_bulge(const Stage *stage, const Scalar *start, const Run *left, const Run *right)
{
    Index k = left->first, last = left->last, end = stage->A.rows;
    Turn *l = left->turns, *r = right->turns;
    for (; k + BULGE_ORDER <= last + 1; k++, start = NULL) {
        step(BULGE_ORDER, stage, k, k + BULGE_ORDER == end, start, l, r);
        l += BULGE_ORDER - 1, r += BULGE_ORDER - 1;
    }
    if (!IS_COMPLEX && left->course == CLOSING) step(2, stage, k, true, start, l, r);
}

void fold_pencil_column(const Matrix *x, const Matrix *B, const Run *left, const Run *right)
{
    Matrix T = *B;
    Index first = left->first, last = left->last;
    Scalar folded = element(*x, last);
    for (Index i = last - 1; i >= first; i--) {
        Turn l[2], r[2];
        folded = find_turns(2, (Scalar[3]){element(*x, i), folded}, l);
        element(*x, i + 1) = 0;
        turn_lines(l[0], along_rows(T, i, i), last + 1 - i);

        Scalar row[3] = {at(T, i + 1, i + 1), -at(T, i + 1, i)};
        at(T, i + 1, i + 1) = find_turns(2, row, r), at(T, i + 1, i) = 0;
        turn_lines(conjugate_turn(r[0]), up_columns(T, i, i), i + 1 - first);
        left->turns[last - 1 - i] = l[0], right->turns[last - 1 - i] = r[0];
    }
    element(*x, first) = folded;
}
