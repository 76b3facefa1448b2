/* Solves three linear equations, from chapter eight of The Nine Chapters on the Mathematical Art. */
#include <lapacke.h>
#include <stdio.h>

int main(void)
{
    double a[3][3] = {{3, 2, 1}, {2, 3, 1}, {1, 2, 3}};
    double b[3] = {39, 34, 26};
    lapack_int pivots[3];

    lapack_int info = LAPACKE_dgesv(LAPACK_ROW_MAJOR, 3, 1, a[0], 3, pivots, b, 1);
    if (info != 0) {
        fprintf(stderr, "dgesv failed: info = %d\n", info);
        return 1;
    }
    printf("x = %g, y = %g, z = %g\n", b[0], b[1], b[2]);
    return 0;
}
