/* The substitutions, for a right-hand side whose elements have the type SIDE: scalars, or vectors
 * that hold several sides. tridiagonal_solve.c includes this for each, and defines LESS(c, a, x) as
 * c - a x, OVER(x, pivot) and NAMED. */

static void NAMED(solve_upper)(const Tridiagonal *LU, SIDE *x, Index step)
{
    Tridiagonal U = *LU;
    SIDE next = {0}, after_next = {0};
    for (Index i = U.n - 1; i >= 0; i--) {
        SIDE sum = X(i);
        if (i < U.n - 2) sum = LESS(sum, U.fill_in[i], after_next);
        if (i < U.n - 1) sum = LESS(sum, U.above[i], next);
        after_next = next;
        X(i) = next = OVER(sum, U.middle[i]);
    }
}

static void NAMED(solve_plain)(const Tridiagonal *factors, SIDE *x, Index step)
{
    Tridiagonal LU = *factors;
    SIDE side = X(0);
    for (Index i = 0; i < LU.n - 1; i++) {
        SIDE next = X(i + 1);
        if (integer_at(LU.pivots, i) != i + 1) SWAP(side, next);
        X(i) = side, side = LESS(next, LU.below[i], side);
    }
    X(LU.n - 1) = side;
    NAMED(solve_upper)(factors, x, step);
}

static void NAMED(solve_transposed)(bool conjugate, const Tridiagonal *factors, SIDE *x, Index step)
{
    Tridiagonal LU = *factors;
    SIDE last = {0}, before_last = {0};
    for (Index i = 0; i < LU.n; i++) {
        SIDE sum = X(i);
        if (i > 1) sum = LESS(sum, conjugate_if(conjugate, LU.fill_in[i - 2]), before_last);
        if (i > 0) sum = LESS(sum, conjugate_if(conjugate, LU.above[i - 1]), last);
        before_last = last;
        X(i) = last = OVER(sum, conjugate_if(conjugate, LU.middle[i]));
    }
    for (Index i = LU.n - 2; i >= 0; i--) {
        SIDE sum = LESS(X(i), conjugate_if(conjugate, LU.below[i]), last);
        if (integer_at(LU.pivots, i) != i + 1) X(i + 1) = sum;
        else X(i + 1) = last, last = sum;
    }
    X(0) = last;
}

static void NAMED(solve_definite)(const DefiniteTridiagonal *factors, SIDE *x, Index step)
{
    DefiniteTridiagonal F = *factors;
    SIDE last = X(0);
    for (Index i = 1; i < F.n; i++)
        X(i) = last = LESS(X(i), conjugate_if(F.conjugate, F.below[i - 1]), last);
    X(F.n - 1) = last /= F.middle[F.n - 1];
    for (Index i = F.n - 2; i >= 0; i--)
        X(i) = last = LESS(X(i) / F.middle[i], conjugate_if(!F.conjugate, F.below[i]), last);
}

ALWAYS_INLINE void NAMED(substitute)(const TridiagonalSolve *s, SIDE *x, Index step)
{
    if (s->definite) NAMED(solve_definite)(s->definite, x, step);
    else if (is(s->trans, 'N')) NAMED(solve_plain)(s->general, x, step);
    else NAMED(solve_transposed)(is(s->trans, 'C'), s->general, x, step);
}

#undef SIDE
#undef LESS
#undef OVER
#undef NAMED
