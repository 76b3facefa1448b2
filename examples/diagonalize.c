/* Finds the eigenvalues and eigenvectors of a symmetric matrix. */
#include <lapacke.h>
#include <stdio.h>

int main(void)
{
    double a[3][3] = {{1, 2, 3}, {2, 5, 4}, {3, 4, 6}};
    double values[3];

    lapack_int info = LAPACKE_dsyev(LAPACK_ROW_MAJOR, 'V', 'U', 3, a[0], 3, values);
    if (info != 0) {
        fprintf(stderr, "dsyev failed: info = %d\n", info);
        return 1;
    }
    for (int j = 0; j < 3; j++)
        printf("eigenvalue %8.5f, vector (%8.5f, %8.5f, %8.5f)\n", values[j], a[0][j], a[1][j],
               a[2][j]);
    return 0;
}
