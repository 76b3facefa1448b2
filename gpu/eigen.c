/* syevd. A matrix that needs scaling, or is not finite, is left to the CPU. */
#include "method.h"

#include <stdlib.h>
#include <string.h>

static bool suits(const GpuJob *job) { return job->c.rows >= 2; }

/* Only the proportion to n^3 matters, since the rates are measured on this routine itself. */
static Demand demand(const GpuJob *job)
{
    double size = elements_of(job->c.rows, job->c.cols);
    return (Demand){size * (double)job->c.rows, size / 2, job->wants_vectors ? size : 0, false};
}

/* Some of the vectors are of no use without the matrix, so it is kept until all have arrived. */
static void fetch_vectors(const GpuJob *job, Matrix vectors, Traffic *traffic)
{
    Index n = vectors.rows;
    Matrix landing = column_major((Scalar *)malloc(n * n * sizeof(Scalar)), n, n, n);
    if (!landing.data) fail_device("malloc", "out of memory");
    if (!landing.data) return;
    download(traffic, (Copy){.from = operand(vectors), .to = landing}, whole_of(vectors));
    await_downloads(traffic);
    if (!device.failed) copy_on_host((Copy){.from = operand(landing), .to = job->c}, false);
    free(landing.data);
}

static void attempt(const GpuJob *job, Traffic *traffic)
{
    Index n = job->c.rows;
    Matrix A = device_matrix(MATRIX_BUFFER, n, n, false);
    Operand L = is(job->uplo, 'U') ? adjoint(job->c) : operand(job->c);
    traffic->scans = true;
    upload(traffic, (Copy){L, A, LOWER, HERMITIAN});
    if (!is_ordinary(square(traffic->largest)) || !device_solve(job)) return;

    const Real *values = peek(device.buffers[LIST_BUFFER], n, sizeof *values, sizeof *values);
    if (!values) return;
    memcpy(job->w, values, n * sizeof *values);
    if (job->wants_vectors) fetch_vectors(job, A, traffic);
    traffic->is_complete = !device.failed;
}

static Index complete(const GpuJob *job, const Traffic *traffic)
{
    return traffic->is_complete ? 0 : host->on_cpu(job);
}

const Method syevd_method = {"syevd", suits, demand, solver_room, attempt, complete, NULL};
