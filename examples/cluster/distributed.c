/* Multiplies, solves and diagonalizes with ScaLAPACK, on any number of ranks. See docs/clusters.md.
 *
 *     cc distributed.c -o distributed -lscalapack-openmpi -lm
 *     mpirun -n 4 orthant-run ./distributed 2000 */
#define _POSIX_C_SOURCE 200809L
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* ScaLAPACK has no header. */
void Cblacs_pinfo(int *rank, int *ranks);
void Cblacs_get(int context, int what, int *value);
void Cblacs_gridinit(int *context, const char *order, int rows, int cols);
void Cblacs_gridinfo(int context, int *rows, int *cols, int *row, int *col);
void Cblacs_barrier(int context, const char *scope);
void Cblacs_abort(int context, int status);
void Cblacs_exit(int keeps_mpi);
void Cdgsum2d(int context, const char *scope, const char *topology, int m, int n, double *a,
              int lda, int to_row, int to_col);
int numroc_(const int *n, const int *block, const int *place, const int *first, const int *places);

#define DISTRIBUTED(a) double *a, const int *i##a, const int *j##a, const int *desc##a
void pdgemm_(const char *transa, const char *transb, const int *m, const int *n, const int *k,
             const double *alpha, DISTRIBUTED(a), DISTRIBUTED(b), const double *beta,
             DISTRIBUTED(c));
void pdgesv_(const int *n, const int *nrhs, DISTRIBUTED(a), int *pivots, DISTRIBUTED(b), int *info);
void pdsyevd_(const char *jobz, const char *uplo, const int *n, DISTRIBUTED(a), double *w,
              DISTRIBUTED(z), double *work, const int *lwork, int *iwork, const int *liwork,
              int *info, size_t jobz_length, size_t uplo_length);

static const int zero = 0, one = 1;
#define WHOLE(A) (A).local, &one, &one, (A).descriptor

static struct {
    int context, rows, cols, row, col, block;
} grid;

/* Its blocks are dealt out in turn over the grid's rows and columns. */
typedef struct {
    int rows, cols, local_rows, local_cols, descriptor[9];
    double *local;
} Matrix;

static void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count + 1, size);
    if (memory) return memory;
    fputs("out of memory\n", stderr);
    Cblacs_abort(grid.context, 1);
    exit(1);
}

/* The index in the whole matrix of a row or column that is held at this place of the grid. */
static int global_index(int local, int place, int places)
{
    return (local / grid.block * places + place) * grid.block + local % grid.block;
}

typedef double Formula(int i, int j);

static Matrix new_matrix(int rows, int cols, Formula *formula)
{
    int m = numroc_(&rows, &grid.block, &grid.row, &zero, &grid.rows);
    int n = numroc_(&cols, &grid.block, &grid.col, &zero, &grid.cols), ld = m > 0 ? m : 1;
    Matrix A = {rows,
                cols,
                m,
                n,
                {1, grid.context, rows, cols, grid.block, grid.block, 0, 0, ld},
                allocate((size_t)ld * n, sizeof(double))};
    for (int j = 0; j < n; j++)
        for (int i = 0; i < m; i++)
            A.local[i + (size_t)j * m] =
                formula(global_index(i, grid.row, grid.rows), global_index(j, grid.col, grid.cols));
    return A;
}

/* A hash of the position, so that the problem is the same on every grid. */
static double general(int i, int j)
{
    uint64_t bits = ((uint64_t)i << 32) + (uint64_t)j + 1;
    for (int round = 0; round < 3; round++) bits = (bits ^ bits >> 29) * 0x9e3779b97f4a7c15;
    return (double)(bits >> 11) * 0x1p-52 - 1;
}

static double another(int i, int j) { return general(i, INT_MAX - j); }
static double symmetric(int i, int j) { return general(i, j) + general(j, i); }
static double identity(int i, int j) { return i == j; }

/* Frobenius's. */
static double norm(Matrix A)
{
    double sum = 0;
    for (size_t i = 0; i < (size_t)A.local_rows * A.local_cols; i++) sum += A.local[i] * A.local[i];
    Cdgsum2d(grid.context, "All", " ", 1, 1, &sum, 1, -1, -1);
    return sqrt(sum);
}

/* C := op(A) B + beta C */
static void multiply(const char *op, Matrix A, Matrix B, double beta, Matrix C)
{
    pdgemm_(op, "N", &C.rows, &C.cols, &B.rows, &(double){1}, WHOLE(A), WHOLE(B), &beta, WHOLE(C));
}

static double seconds(void)
{
    struct timespec now;
    Cblacs_barrier(grid.context, "All");
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* The error is counted in the rounding errors that order n allows. */
static bool report(const char *routine, int n, double time, int info, double error)
{
    double residual = error / (n * DBL_EPSILON);
    bool passes = info == 0 && residual < 30;
    if (grid.row == 0 && grid.col == 0)
        printf("%-8s %8.3f s   info %d   residual %-8.2g %s\n", routine, time, info, residual,
               passes ? "passed" : "FAILED");
    return passes;
}

/* C = A B, if C x = A (B x) for an arbitrary x. */
static bool product(int n)
{
    Matrix A = new_matrix(n, n, general), B = new_matrix(n, n, another),
           C = new_matrix(n, n, identity);
    double start = seconds();
    multiply("N", A, B, 0, C);
    double time = seconds() - start;

    Matrix x = new_matrix(n, 1, general), y = new_matrix(n, 1, identity),
           r = new_matrix(n, 1, identity);
    multiply("N", B, x, 0, y);
    multiply("N", A, y, 0, r);
    multiply("N", C, x, -1, r);
    double error = norm(r) / (norm(A) * norm(B) * norm(x));
    free(A.local), free(B.local), free(C.local), free(x.local), free(y.local), free(r.local);
    return report("pdgemm", n, time, 0, error);
}

static bool solve(int n)
{
    Matrix A = new_matrix(n, n, general), LU = new_matrix(n, n, general);
    Matrix b = new_matrix(n, 1, another), x = new_matrix(n, 1, another);
    int info, *pivots = allocate(A.local_rows + grid.block, sizeof *pivots);
    double start = seconds();
    pdgesv_(&n, &one, WHOLE(LU), pivots, WHOLE(x), &info);
    double time = seconds() - start;

    multiply("N", A, x, -1, b);
    double error = norm(b) / (norm(A) * norm(x));
    free(A.local), free(LU.local), free(b.local), free(x.local), free(pivots);
    return report("pdgesv", n, time, info, error);
}

static int eigenpairs(Matrix A, double *w, Matrix Z)
{
    double asked;
    int liwork, info, query = -1;
    pdsyevd_("V", "L", &A.rows, WHOLE(A), w, WHOLE(Z), &asked, &query, &liwork, &query, &info, 1,
             1);
    /* The answer leaves out what the closing pdormtr needs, which is more when n is small. */
    int lwork = (int)asked + (2 * A.rows + 2 * grid.block) * grid.block;
    double *work = allocate(lwork, sizeof *work);
    int *iwork = allocate(liwork, sizeof *iwork);
    pdsyevd_("V", "L", &A.rows, WHOLE(A), w, WHOLE(Z), work, &lwork, iwork, &liwork, &info, 1, 1);
    free(work), free(iwork);
    return info;
}

/* A Z = Z diag(w), and Z^T Z = I. */
static bool diagonalize(int n)
{
    Matrix A = new_matrix(n, n, symmetric), R = new_matrix(n, n, symmetric);
    Matrix Z = new_matrix(n, n, identity), I = new_matrix(n, n, identity);
    double *w = allocate(n, sizeof *w), start = seconds();
    int info = eigenpairs(R, w, Z);
    double time = seconds() - start;

    for (int j = 0; j < Z.local_cols; j++)
        for (size_t i = (size_t)j * Z.local_rows; i < (size_t)(j + 1) * Z.local_rows; i++)
            R.local[i] = Z.local[i] * w[global_index(j, grid.col, grid.cols)];
    multiply("N", A, Z, -1, R);
    multiply("T", Z, Z, -1, I);
    double error = norm(R) / norm(A) + norm(I);
    free(A.local), free(R.local), free(Z.local), free(I.local), free(w);
    return report("pdsyevd", n, time, info, error);
}

int main(int argc, char **argv)
{
    int rank, ranks;
    Cblacs_pinfo(&rank, &ranks);
    char *end = "";
    long n = argc > 1 ? strtol(argv[1], &end, 10) : 1000;
    if (argc > 2 || *end || n < 1 || n > INT_MAX) {
        if (rank == 0) fprintf(stderr, "usage: %s [N], where N is a positive order\n", argv[0]);
        Cblacs_exit(0);
        return 2;
    }

    /* The squarest grid, and blocks small enough for every rank to have some. */
    grid.rows = (int)sqrt(ranks);
    while (ranks % grid.rows) grid.rows--;
    grid.cols = ranks / grid.rows;
    grid.block = n >= 64L * grid.cols ? 64 : n >= grid.cols ? (int)n / grid.cols : 1;
    Cblacs_get(0, 0, &grid.context);
    Cblacs_gridinit(&grid.context, "Row", grid.rows, grid.cols);
    Cblacs_gridinfo(grid.context, &grid.rows, &grid.cols, &grid.row, &grid.col);
    if (rank == 0)
        printf("n = %ld on a %d x %d grid, in blocks of %d\n", n, grid.rows, grid.cols, grid.block);

    int passed = product((int)n);
    passed += solve((int)n);
    passed += diagonalize((int)n);
    Cblacs_exit(0);
    return passed == 3 ? 0 : 1;
}
