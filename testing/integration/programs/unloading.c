/* Loads and unloads the library in a loop, with calls from a thread that outlives it. */
#include "expect.h"

#include <cblas.h>

#include <dlfcn.h>
#include <malloc.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

enum { N = 200, ROUNDS = 40 };

static void *library;
static pthread_barrier_t barrier;

static void multiply(void)
{
    static double a[N * N], c[N * N];
    for (int i = 0; i < N * N; i++) a[i] = 1;
    __typeof__(cblas_dgemm) *gemm = dlsym(library, "cblas_dgemm");
    gemm(CblasColMajor, CblasTrans, CblasNoTrans, N, N, N, 1, a, N, a, N, 0, c, N);
    expect(c[0] == N && c[N * N - 1] == N);
}

static void *multiply_each_round(void *unused)
{
    for (int round = 0; round < ROUNDS; round++) {
        pthread_barrier_wait(&barrier);
        multiply();
        pthread_barrier_wait(&barrier);
    }
    pthread_barrier_wait(&barrier); /* so as to end after the last unloading */
    return unused;
}

/* A thread that has been joined may take a moment more to leave the kernel's count. */
static void expect_threads(long count)
{
    for (int waits = 0; waits < 5000 && process_status("Threads:") != count; waits++) usleep(1000);
    expect(process_status("Threads:") == count);
}

int main(int argc, char **argv)
{
    pthread_t other;
    pthread_barrier_init(&barrier, NULL, 2);
    expect(argc == 2 && pthread_create(&other, NULL, multiply_each_round, NULL) == 0);
    for (int round = 0; round < ROUNDS; round++) {
        library = dlopen(argv[1], RTLD_NOW);
        expect(library && process_status("Threads:") == 2);
        multiply();
        pthread_barrier_wait(&barrier);
        pthread_barrier_wait(&barrier);
        expect(process_status("Threads:") > 2);
        expect(dlclose(library) == 0 && !dlopen(argv[1], RTLD_NOW | RTLD_NOLOAD));
        expect_threads(2);
        expect(mallinfo2().uordblks + mallinfo2().hblkhd < 100000);
    }
    pthread_barrier_wait(&barrier);
    pthread_join(other, NULL);

    if (fork() == 0) _exit(0); /* none of the library's handlers may be left to run */
    int status = -1;
    wait(&status);
    return status;
}
