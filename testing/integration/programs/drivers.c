/* Known answers from the four drivers, in both layouts. */
#include <lapacke.h>
#include <stdio.h>

static int failures;

static void expect(const char *routine, lapack_int info, int n, const double *found,
                   const double *wanted)
{
    for (int i = 0; i < n; i++) {
        double error = found[i] - wanted[i];
        if (info == 0 && -1e-5 < error && error < 1e-5) continue;
        printf("%s: info %d, %g instead of %g\n", routine, info, found[i], wanted[i]);
        failures++;
    }
}

/* Stores an m by n matrix, given row by row, and returns its leading dimension. */
static int store(int layout, int m, int n, const double *rows, double *a)
{
    for (int i = 0; i < m; i++)
        for (int j = 0; j < n; j++)
            a[layout == LAPACK_ROW_MAJOR ? i * n + j : i + j * m] = rows[i * n + j];
    return layout == LAPACK_ROW_MAJOR ? n : m;
}

static void test_drivers(int layout)
{
    double a[9], b[4];
    lapack_int pivots[3];

    int lda = store(layout, 3, 3, (double[]){3, 2, 1, 2, 3, 1, 1, 2, 3}, a);
    int ldb = store(layout, 3, 1, (double[]){39, 34, 26}, b);
    expect("gesv", LAPACKE_dgesv(layout, 3, 1, a, lda, pivots, b, ldb), 3, b,
           (double[]){9.25, 4.25, 2.75});

    lda = store(layout, 3, 3, (double[]){4, 0, 0, 2, 5, 0, 0, 1, 3}, a);
    ldb = store(layout, 3, 1, (double[]){8, 15, 11}, b);
    expect("posv", LAPACKE_dposv(layout, 'L', 3, 1, a, lda, b, ldb), 3, b, (double[]){1, 2, 3});

    lda = store(layout, 3, 3, (double[]){1, 2, 3, 0, 5, 4, 0, 0, 6}, a);
    expect("syev", LAPACKE_dsyev(layout, 'V', 'U', 3, a, lda, b), 3, b,
           (double[]){-0.40973, 1.57715, 10.83258});

    lda = store(layout, 4, 2, (double[]){1, 1, 1, 2, 1, 3, 1, 4}, a);
    ldb = store(layout, 4, 1, (double[]){6, 5, 7, 10}, b);
    expect("gels", LAPACKE_dgels(layout, 'N', 4, 2, 1, a, lda, b, ldb), 2, b, (double[]){3.5, 1.4});
}

int main(void)
{
    test_drivers(LAPACK_ROW_MAJOR);
    test_drivers(LAPACK_COL_MAJOR);
    if (failures == 0) puts("right");
    return failures;
}
