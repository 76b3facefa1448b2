/* Solves Poisson's equation on a square grid by conjugate gradients, with a sparse matrix. */
#include <cblas.h>
#include <orthant_sparse.h>
#include <stdio.h>

enum { SIDE = 99, N = SIDE * SIDE };

static orthant_dsparse *five_point_laplacian(void)
{
    static int32_t starts[N + 1], columns[5 * N];
    static double values[5 * N];
    static const int steps[5][2] = {{-1, 0}, {0, -1}, {0, 0}, {0, 1}, {1, 0}};
    int32_t count = 0;
    for (int32_t row = 0; row < N; row++) {
        for (int k = 0; k < 5; k++) {
            int32_t i = row / SIDE + steps[k][0], j = row % SIDE + steps[k][1];
            if (i < 0 || i >= SIDE || j < 0 || j >= SIDE) continue;
            columns[count] = i * SIDE + j;
            values[count++] = k == 2 ? 4 : -1;
        }
        starts[row + 1] = count;
    }
    return orthant_dsparse_from_csr(N, N, starts, columns, values, 0, NULL);
}

int main(void)
{
    static double x[N], residual[N], direction[N], product[N];
    orthant_dsparse *A = five_point_laplacian();
    if (!A) return 1;

    /* -u'' = 1 on the unit square, with u = 0 on its edge. */
    for (int i = 0; i < N; i++) residual[i] = direction[i] = 1.0 / ((SIDE + 1) * (SIDE + 1));
    double squared = cblas_ddot(N, residual, 1, residual, 1), enough = 1e-20 * squared;
    int steps = 0;
    for (; squared > enough && steps < N; steps++) {
        orthant_dsparse_mv(1, A, direction, 0, product);
        double length = squared / cblas_ddot(N, direction, 1, product, 1), previous = squared;
        cblas_daxpy(N, length, direction, 1, x, 1);
        cblas_daxpy(N, -length, product, 1, residual, 1);
        squared = cblas_ddot(N, residual, 1, residual, 1);
        cblas_daxpby(N, 1, residual, 1, squared / previous, direction, 1);
    }
    printf("u = %.4f at the centre, after %d steps; the matrix takes %zu bytes\n", x[N / 2], steps,
           orthant_dsparse_bytes(A));
    orthant_dsparse_free(A);
    return squared > enough;
}
