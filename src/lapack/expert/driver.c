#include "blas/blas.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/expert/equilibrate.h"
#include "lapack/expert/system.h"

Index expert_solve(const System *system, char fact, char trans, Operand B, Answer answer)
{
    Index failed = is(fact, 'F') ? 0 : system->factor(system);
    if (failed) {
        *answer.rcond = 0;
        return failed;
    }

    char norm = is(trans, 'N') ? '1' : 'I';
    *answer.rcond = reciprocal_condition(system, norm, shaped_norm(norm, system->A));
    copy(B, answer.X);
    system->solve(system, trans, answer.X);
    refine(system, trans, B, answer.X, answer.ferr, answer.berr);
    return *answer.rcond >= ROUNDOFF ? 0 : B.rows + 1;
}

/* The smallest factor over the largest, or 0 if one is not positive. */
static Real spread(const Real *factors, Index n)
{
    Real least = SAFE_MAX, most = 0;
    for (Index i = 0; i < n; i++) {
        least = smaller(least, factors[i]);
        most = larger(most, factors[i]);
    }
    return n <= 0 ? 1 : least <= 0 ? 0 : larger(scale_ratio(least, most), SAFE_MIN);
}

void require_scales(Call *call, char fact, Index n, Scales scales, bool is_mirrored)
{
    if (!is(fact, 'F') || call->bad_argument) return;
    char equed = *scales.equed;
    if (is_mirrored) {
        require_option(call, equed, "NY");
        require(call, s, !is(equed, 'Y') || spread(scales.rows, n) != 0);
    } else {
        require_option(call, equed, "NRCB");
        require(call, r, !is_one_of(equed, "RB") || spread(scales.rows, n) != 0);
        require(call, c, !is_one_of(equed, "CB") || spread(scales.columns, n) != 0);
    }
}

static char equilibrate(Shaped A, Real *rows, Real *columns)
{
    Real row_ratio, column_ratio, largest;
    if (is_mirrored(&A)) {
        if (find_diagonal_scales(&A, ANY_FACTORS, rows, &row_ratio, &largest)) return 'N';
        return apply_symmetric_scales(A, rows, row_ratio, largest);
    }
    if (find_scales(A, ANY_FACTORS, rows, columns, &row_ratio, &column_ratio, &largest)) return 'N';
    return apply_scales(A, rows, columns, row_ratio, column_ratio, largest);
}

Index equilibrated_solve(const System *system, char fact, char trans, Scales scales, Matrix B,
                         Answer answer)
{
    if (is(fact, 'N')) *scales.equed = 'N';
    if (is(fact, 'E')) *scales.equed = equilibrate(system->A, scales.rows, scales.columns);

    const Real *of_equations = is_one_of(*scales.equed, "RBY") ? scales.rows : NULL;
    const Real *of_unknowns = is_one_of(*scales.equed, "CBY") ? scales.columns : NULL;
    if (!is(trans, 'N')) SWAP(of_equations, of_unknowns);

    if (of_equations) scale_lines(shaped_dense(WHOLE, B), of_equations, NULL);
    Index info = expert_solve(system, fact, trans, operand(B), answer);
    if (of_unknowns && (info == 0 || info > B.rows)) {
        scale_lines(shaped_dense(WHOLE, answer.X), of_unknowns, NULL);
        Real ratio = spread(of_unknowns, B.rows);
        for (Index j = 0; j < B.cols; j++) answer.ferr[j] /= ratio;
    }
    return info;
}

Real reciprocal_pivot_growth(Shaped A, Shaped U, Index info)
{
    if (info > 0 && info <= A.matrix.cols) A.matrix.cols = U.matrix.cols = info;
    Real largest = shaped_norm('M', U);
    return largest == 0 ? 1 : shaped_norm('M', A) / largest;
}
