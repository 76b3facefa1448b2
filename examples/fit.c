/* Fits a straight line to four points by least squares. */
#include <lapacke.h>
#include <stdio.h>

enum { POINTS = 4 };

int main(void)
{
    double design[POINTS][2] = {{1, 1}, {1, 2}, {1, 3}, {1, 4}}; /* each row is 1, x */
    double y[POINTS] = {6, 5, 7, 10};

    lapack_int info = LAPACKE_dgels(LAPACK_ROW_MAJOR, 'N', POINTS, 2, 1, design[0], 2, y, 1);
    if (info != 0) {
        fprintf(stderr, "dgels failed: info = %d\n", info);
        return 1;
    }
    /* The coefficients come first in y, and the rest holds the size of the residual. */
    printf("y = %g + %g x, sum of squared errors %g\n", y[0], y[1], y[2] * y[2] + y[3] * y[3]);
    return 0;
}
