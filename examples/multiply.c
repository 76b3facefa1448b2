/* Multiplies a 2 by 3 matrix and a 3 by 2 matrix. */
#include <cblas.h>
#include <stdio.h>

int main(void)
{
    const double a[2][3] = {{1, 2, 3}, {4, 5, 6}};
    const double b[3][2] = {{7, 8}, {9, 10}, {11, 12}};
    double c[2][2];

    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, 2, 2, 3, 1, a[0], 3, b[0], 2, 0, c[0],
                2);
    printf("A B = [%g %g; %g %g]\n", c[0][0], c[0][1], c[1][0], c[1][1]);
    return 0;
}
