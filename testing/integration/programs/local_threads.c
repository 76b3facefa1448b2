/* Counts the threads of the process after a large product under each kind of limit. */
#include <cblas.h>
#include <orthant.h>

#include <glob.h>
#include <pthread.h>
#include <stdio.h>

enum { N = 600 };

static int threads_after_product(void)
{
    static double a[N * N], c[N * N];
    cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, N, N, N, 1, a, N, a, N, 0, c, N);
    glob_t tasks;
    if (glob("/proc/self/task/*", 0, NULL, &tasks) != 0) return -1;
    int count = (int)tasks.gl_pathc;
    globfree(&tasks);
    return count;
}

static void *other_thread(void *unused)
{
    printf("other: limit %d, workers %d\n", orthant_get_local_num_threads(),
           threads_after_product() - 2);
    return unused;
}

int main(void)
{
    orthant_set_num_threads(3);
    int before = orthant_set_local_num_threads(1);
    printf("main: was %d, workers %d\n", before, threads_after_product() - 1);

    pthread_t other;
    pthread_create(&other, NULL, other_thread, NULL);
    pthread_join(other, NULL);
    printf("main: was %d, process %d by %s\n", orthant_set_local_num_threads(0),
           orthant_get_num_threads(), orthant_num_threads_reason());
    return 0;
}
