#include "lapack/schur/elimination.h"

Real eliminate_completely(int n, SmallSystem M, Scalar *x, Safeguards *guards)
{
    int unknown[MOST_UNKNOWNS] = {0, 1, 2, 3, 4, 5, 6, 7};
    Real factor = 1, ceiling = guards->ceiling / (n > 4 ? 128 : 8);
    for (int k = 0; k < n; k++) {
        int place = 9 * k;
        Real largest = 0;
        for (int i = k; i < n; i++)
            for (int j = k; j < n; j++) {
                Real size = abs1(M[i][j]);
                place = size > largest ? 8 * i + j : place;
                largest = size > largest ? size : largest;
            }
        for (int j = k; j <= n; j++) SWAP(M[k][j], M[place / 8][j]);
        for (int i = 0; i < n; i++) SWAP(M[i][k], M[i][place % 8]);
        SWAP(unknown[k], unknown[place % 8]);
        if (abs1(M[k][k]) < guards->least_pivot)
            M[k][k] = guards->least_pivot, guards->perturbed = n;

        factor = smaller(factor, shrinkage(abs1(M[k][n]), abs1(M[k][k]), ceiling));
        for (int i = k + 1; i < n; i++) {
            Scalar ratio = divide(M[i][k], M[k][k]);
            for (int j = k + 1; j <= n; j++) M[i][j] -= mul(ratio, M[k][j]);
        }
    }

    /* Each row is divided by its pivot first, so that no product overflows. */
    for (int k = n - 1; k >= 0; k--) {
        Scalar sum = divide(factor * M[k][n], M[k][k]);
        for (int j = k + 1; j < n; j++) sum -= mul(divide(M[k][j], M[k][k]), M[j][n]);
        x[unknown[k]] = M[k][n] = sum;
    }
    return factor;
}
