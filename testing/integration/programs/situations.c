/* Calls the library in the awkward situation that its argument names. */
#include "expect.h"

#include <cblas.h>
#include <lapacke.h>
#include <orthant.h>

#include <dlfcn.h>
#include <errno.h>
#include <fenv.h>
#include <malloc.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { N = 240, THREADS = 3, MOST_CALLERS = 64, SMALL_STACK = 256 << 10, MEGABYTE = 1 << 20 };

static atomic_bool heap_refuses, should_stop;
static atomic_int refusals, threads_left = 1 << 30;
static jmp_buf recovery;

/* These three replace the C library's and Orthant's. */
void *aligned_alloc(size_t alignment, size_t size)
{
    if (!heap_refuses) return memalign(alignment, size);
    refusals++;
    errno = ENOMEM;
    return NULL;
}

#if !defined(__SANITIZE_THREAD__) && !defined(__SANITIZE_ADDRESS__)
int pthread_create(pthread_t *thread, const pthread_attr_t *attr, void *(*run)(void *), void *arg)
{
    __typeof__(pthread_create) *create = dlsym(RTLD_NEXT, "pthread_create");
    return threads_left-- > 0 ? create(thread, attr, run, arg) : EAGAIN;
}
#endif

void xerbla_(const char *routine, const int32_t *position, size_t length)
{
    (void)routine, (void)length;
    longjmp(recovery, *position);
}

typedef struct {
    double product[N * N], cholesky[N * N], lu[N * N], qr[N * N], tau[N], values[N];
    lapack_int pivots[N];
} Answers;

static double input[N * N];
static Answers expected;

/* Large enough to use threads and scratch memory. */
static void *compute(void *destination)
{
    Answers *r = destination;
    cblas_dgemm(CblasColMajor, CblasTrans, CblasNoTrans, N, N, N, 1, input, N, input, N, 0,
                r->product, N);
    memcpy(r->qr, r->product, sizeof input);
    expect(LAPACKE_dsyev(LAPACK_COL_MAJOR, 'V', 'L', N, r->qr, N, r->values) == 0);
    memcpy(r->cholesky, r->product, sizeof input);
    expect(LAPACKE_dpotrf(LAPACK_COL_MAJOR, 'L', N, r->cholesky, N) == 0);
    memcpy(r->lu, input, sizeof input);
    expect(LAPACKE_dgetrf(LAPACK_ROW_MAJOR, N, N, r->lu, N, r->pivots) == 0);
    memcpy(r->qr, input, sizeof input);
    expect(LAPACKE_dgeqrf(LAPACK_COL_MAJOR, N, N, r->qr, N, r->tau) == 0);
    return NULL;
}

static bool same_bits(const void *a, const void *b, size_t bytes)
{
    return memcmp(a, b, bytes) == 0;
}

static void *agree(void *unused)
{
    Answers *answers = calloc(1, sizeof *answers);
    compute(answers);
    expect(same_bits(answers, &expected, sizeof expected));
    free(answers);
    return unused;
}

static pthread_t start(void *(*run)(void *), void *argument)
{
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
#if !defined(__SANITIZE_THREAD__) && !defined(__SANITIZE_ADDRESS__)
    pthread_attr_setstacksize(&attributes, SMALL_STACK);
#endif
    pthread_attr_setguardsize(&attributes, (size_t)8 * MEGABYTE);
    expect(pthread_create(&thread, &attributes, run, argument) == 0);
    pthread_attr_destroy(&attributes);
    return thread;
}

/* On one thread, whose scratch memory goes when it ends. */
static void find_expected(void)
{
    orthant_set_num_threads(1);
    pthread_join(start(compute, &expected), NULL);
    orthant_set_num_threads(THREADS);
}

static void agree_in_callers(int count)
{
    pthread_t callers[MOST_CALLERS];
    for (int i = 0; i < count; i++) callers[i] = start(agree, NULL);
    for (int i = 0; i < count; i++) pthread_join(callers[i], NULL);
}

static void many_callers(void) { agree_in_callers(MOST_CALLERS); }

static void openmp_region(void)
{
#pragma omp parallel num_threads(4)
    agree(NULL);
    expect(process_status("Threads:") == 4); /* and none of the library's */
}

static void *keep_busy(void *unused)
{
    while (!should_stop) agree(NULL);
    return unused;
}

static void forks(void)
{
    pthread_t busy = start(keep_busy, NULL);
    for (int i = 0; i < 8; i++) {
        usleep(3000);
        pid_t child = fork();
        if (child == 0) {
            agree(NULL);
            exit(process_status("Threads:") != THREADS);
        }
        int status = -1;
        expect(waitpid(child, &status, 0) == child && status == 0);
    }
    should_stop = true;
    pthread_join(busy, NULL);
    agree(NULL);
}

static void forks_while_the_reserve_is_in_use(void)
{
    heap_refuses = true;
    forks();
}

static void exit_during_a_call(void)
{
    pthread_detach(start(keep_busy, NULL));
    usleep(30000);
}

static void threads_refused(void)
{
    for (int allowed = 0; allowed < THREADS; allowed++) {
        threads_left = allowed > 0;
        agree(NULL);
        expect(process_status("Threads:") == 1 + allowed);
    }
}

static void more_threads_than_cpus(void)
{
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    expect(sched_setaffinity(0, sizeof one, &one) == 0);
    orthant_set_num_threads(16);
    agree(NULL);
}

static void handler_that_jumps(void)
{
    for (volatile int i = 0; i < 1000; i++) {
        lapack_int n = N, short_lda = 1, pivots[N], info;
        if (setjmp(recovery)) continue;
        LAPACK_dgetrf(&n, &n, input, &short_lda, pivots, &info);
        expect(!"reached");
    }
    agree(NULL);
    expect(process_status("Threads:") == THREADS);
}

static void idle_workers(void)
{
    agree(NULL);
    expect(process_status("Threads:") == THREADS);
    usleep(100000);
    clock_t before = clock();
    usleep(300000);
    expect(clock() - before < CLOCKS_PER_SEC / 200);
}

/* The rounding direction, and whether subnormal numbers become 0. */
static int current_modes(void)
{
    volatile double least = 0x1p-1022, half = least / 2;
    return 2 * fegetround() + (half == 0);
}

static void floating_point_modes(void)
{
    int usual = current_modes();
    agree(NULL); /* which starts the workers */
    expect(usual == 2 * FE_TONEAREST && current_modes() == usual);
    fesetround(FE_UPWARD);
#if defined(__x86_64__)
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8040);
#endif
    int chosen = current_modes();
    find_expected();
    agree(NULL);
    expect(current_modes() == chosen);
}

static void no_heap(void)
{
    heap_refuses = true;
    agree_in_callers(4);
    expect(refusals > 0);
}

/* No panel of these fits the reserve. */
static void no_heap_for_long_columns(void)
{
    enum { ROWS = 300000, COLS = 10, SIZE = ROWS * COLS };
    static struct {
        double a[SIZE], tau[COLS];
        lapack_int pivots[COLS];
    } results[2];
    for (int kind = 0; kind < 4; kind++) {
        int layout = kind % 2 ? LAPACK_ROW_MAJOR : LAPACK_COL_MAJOR, ld = kind % 2 ? COLS : ROWS;
        for (int granted = 0; granted < 2; granted++) {
            double *a = results[granted].a;
            srand48(kind);
            for (int i = 0; i < SIZE; i++) a[i] = drand48() - 0.5;
            heap_refuses = !granted;
            expect(0 == (kind < 2
                             ? LAPACKE_dgetrf(layout, ROWS, COLS, a, ld, results[granted].pivots)
                             : LAPACKE_dgeqrf(layout, ROWS, COLS, a, ld, results[granted].tau)));
        }
        expect(same_bits(results, results + 1, sizeof *results));
    }
    expect(refusals > 0);
}

/* The factorization of a packed matrix needs it unpacked, which is more than the reserve. */
static void out_of_memory(void)
{
    enum { LARGE = 2500 };
    static double packed[LARGE * (LARGE + 1) / 2];
    for (size_t j = 0; j < LARGE; j++) packed[j * (j + 3) / 2] = 4;
    heap_refuses = true;
    expect(LAPACKE_dpptrf(LAPACK_COL_MAJOR, 'U', LARGE, packed) == LAPACK_WORK_MEMORY_ERROR);
    heap_refuses = false;
    expect(LAPACKE_dpptrf(LAPACK_COL_MAJOR, 'U', LARGE, packed) == 0 && packed[0] == 2);
}

static void work_beyond_an_integer(void)
{
    lapack_int n = 40000, query = -1, length = 0, info;
    double answer = 0;
    int position = setjmp(recovery);
    if (!position)
        LAPACK_dsyevd("V", "L", &n, input, &n, input, &answer, &query, &length, &query, &info);
    expect(position == 8);
}

static size_t heap_in_use(void)
{
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static void *take_some_scratch(void *unused)
{
    double packed[] = {4, 1, 4, 1, 1, 4}, rcond;
    expect(LAPACKE_dppcon(LAPACK_COL_MAJOR, 'U', 3, packed, 6, &rcond) == 0);
    return unused;
}

static void a_million_calls(void)
{
    size_t at_first = heap_in_use();
    take_some_scratch(NULL);
    size_t kept = heap_in_use();
    for (int i = 0; i < 1000000; i++) take_some_scratch(NULL);
    expect(kept > at_first && heap_in_use() == kept);
}

static void a_thousand_threads(void)
{
    size_t before = heap_in_use();
    for (int i = 0; i < 1000; i++) pthread_join(start(take_some_scratch, NULL), NULL);
    expect(heap_in_use() < before + MEGABYTE / 16);
}

int main(int argc, char **argv)
{
    static const Case cases[] = {
        CASE(many_callers),
        CASE(openmp_region),
        CASE(forks),
        CASE(forks_while_the_reserve_is_in_use),
        CASE(exit_during_a_call),
        CASE(threads_refused),
        CASE(more_threads_than_cpus),
        CASE(handler_that_jumps),
        CASE(idle_workers),
        CASE(floating_point_modes),
        CASE(no_heap),
        CASE(no_heap_for_long_columns),
        CASE(out_of_memory),
        CASE(work_beyond_an_integer),
        CASE(a_million_calls),
        CASE(a_thousand_threads),
    };
    expect(argc == 2 && process_status("Threads:") == 1); /* loading has started none */
    for (int i = 0; i < N * N; i++) input[i] = drand48() - 0.5;
    find_expected();
    return run_named(cases, argv[1]);
}
