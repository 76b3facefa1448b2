/* A product that is large enough to be offered to a GPU, and whose result is exact. */
#include <cblas.h>
#include <stdio.h>

enum { M = 1100, N = 600, K = 110 };

static double a[M][K], b[K][N], c[M][N];

int main(void)
{
    for (int p = 0; p < K; p++) {
        for (int i = 0; i < M; i++) a[i][p] = i;
        for (int j = 0; j < N; j++) b[p][j] = j + 1;
    }
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, M, N, K, 1, a[0], K, b[0], N, 0, c[0],
                N);
    int wrong = 0;
    for (int i = 0; i < M; i++)
        for (int j = 0; j < N; j++) wrong += c[i][j] != K * i * (j + 1);
    puts(wrong ? "wrong" : "right");
    return 0;
}
