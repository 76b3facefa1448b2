/* Calls the library in the awkward situation that its argument names, and prints what it saw. */
#define _GNU_SOURCE
#include <cblas.h>
#include <lapacke.h>
#include <orthant.h>

#include <errno.h>
#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { N = 400, CALLERS = 4, SMALL_STACK = 256 << 10 };

static atomic_bool heap_refuses;
static atomic_int refusals;

/* Replaces the C library's, which is where all scratch memory comes from. */
void *aligned_alloc(size_t alignment, size_t size)
{
    if (!heap_refuses) return memalign(alignment, size);
    refusals++;
    errno = ENOMEM;
    return NULL;
}

typedef struct {
    double product[N * N], cholesky[N * N], lu[N * N], qr[N * N], tau[N], values[N];
    lapack_int pivots[N], failures;
} Answers;

static double input[N * N];
static Answers expected, answers[CALLERS];

/* Large enough to use threads and scratch memory. */
static void *compute(void *destination)
{
    Answers *r = destination;
    cblas_dgemm(CblasColMajor, CblasTrans, CblasNoTrans, N, N, N, 1, input, N, input, N, 0,
                r->product, N);
    memcpy(r->qr, r->product, sizeof input);
    r->failures = LAPACKE_dsyev(LAPACK_COL_MAJOR, 'V', 'L', N, r->qr, N, r->values) != 0;
    memcpy(r->cholesky, r->product, sizeof input);
    r->failures += LAPACKE_dpotrf(LAPACK_COL_MAJOR, 'L', N, r->cholesky, N) != 0;
    memcpy(r->lu, input, sizeof input);
    r->failures += LAPACKE_dgetrf(LAPACK_ROW_MAJOR, N, N, r->lu, N, r->pivots) != 0;
    memcpy(r->qr, input, sizeof input);
    r->failures += LAPACKE_dgeqrf(LAPACK_COL_MAJOR, N, N, r->qr, N, r->tau) != 0;
    return NULL;
}

static bool is_expected(const Answers *r)
{
    return r->failures == 0 && memcmp((const char *)r, (const char *)&expected, sizeof *r) == 0;
}

static void start_callers(pthread_t *callers)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, SMALL_STACK);
    for (int i = 0; i < CALLERS; i++)
        pthread_create(&callers[i], &attributes, compute, &answers[i]);
    pthread_attr_destroy(&attributes);
}

static bool join_callers(const pthread_t *callers)
{
    bool same = true;
    for (int i = 0; i < CALLERS; i++) {
        pthread_join(callers[i], NULL);
        same &= is_expected(&answers[i]);
    }
    return same;
}

static bool child_agrees(void)
{
    pid_t child = fork();
    if (child == 0) {
        compute(&answers[0]);
        exit(!is_expected(&answers[0]));
    }
    int status = -1;
    waitpid(child, &status, 0);
    return status == 0;
}

/* More than the reserve: the update of a packed matrix needs it unpacked. */
static void exhaust_memory(void)
{
    enum { LARGE = 2500 };
    static double packed[LARGE * (LARGE + 1) / 2];
    for (size_t j = 0; j < LARGE; j++) packed[j * (j + 3) / 2] = 4;
    heap_refuses = true;
    lapack_int refused = LAPACKE_dpptrf(LAPACK_COL_MAJOR, 'U', LARGE, packed);
    heap_refuses = false;
    lapack_int granted = LAPACKE_dpptrf(LAPACK_COL_MAJOR, 'U', LARGE, packed);
    printf("%d %d %g\n", refused, granted, packed[0]);
}

static void print_settings(void)
{
    printf("%s %s %d %d", orthant_version(), orthant_isa(), LAPACKE_get_nancheck(),
           orthant_get_num_threads());
    orthant_set_num_threads(7);
    printf(" %d", orthant_get_num_threads());
    orthant_set_num_threads(0);
    printf(" %d\n", orthant_get_num_threads());
}

static bool agrees_when(const char *situation)
{
    for (int i = 0; i < N * N; i++) input[i] = drand48() - 0.5;
    if (strcmp(situation, "no-heap") == 0) {
        pthread_t first; /* its scratch memory goes when it ends */
        orthant_set_num_threads(1);
        pthread_create(&first, NULL, compute, &expected);
        pthread_join(first, NULL);
        orthant_set_num_threads(0);
        heap_refuses = true;
    } else compute(&expected);
    if (strcmp(situation, "fork") == 0) return child_agrees();

    pthread_t callers[CALLERS];
    start_callers(callers);
    bool forked_well = strcmp(situation, "fork-while-busy") != 0 || child_agrees();
    return join_callers(callers) && forked_well && (!heap_refuses || refusals > 0);
}

int main(int argc, char **argv)
{
    if (argc != 2) return 2;
    if (strcmp(argv[1], "settings") == 0) print_settings();
    else if (strcmp(argv[1], "out-of-memory") == 0) exhaust_memory();
    else puts(agrees_when(argv[1]) ? "same" : "different");
    return 0;
}
