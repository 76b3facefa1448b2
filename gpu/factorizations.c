/* getrf and potrf. cuSOLVER's factors are taken only if the matrix and all the pivots are ordinary.
 * Otherwise the CPU starts from the untouched input, so info and NaN results are always Orthant's.
 * Factors come back from left to right: after a failure, the CPU goes on from the last column that
 * arrived, just as the second half of a recursive factorization would. */
#include "method.h"

static bool suits(const GpuJob *job) { return job_depth(job) >= 2; }

static Demand demand(const GpuJob *job)
{
    double share = job->kind == POTRF_JOB ? 0.5 : 1, k = (double)job_depth(job);
    double size = share * elements_of(job->c.rows, job->c.cols);
    return (Demand){size * k / 2 - share * k * k * k / 6, size, size, false};
}

/* Whether rounding alone could have made this pivot differ from zero. */
static bool is_doubtful(const GpuJob *job, Index j, Real pivot, Real largest)
{
    Real noise = 4 * sqrt((Real)(j + 1)) * ULP;
    if (job->kind == POTRF_JOB) return square(pivot) <= noise * re(at(job->c, j, j));
    return pivot <= noise * largest &&
           pivot <= noise * host->largest(WHOLE, operand(column(job->c, j)));
}

static bool has_sound_diagonal(const GpuJob *job, Matrix factors, Real largest)
{
    Index steps = job_depth(job), size = sizeof(Scalar);
    const Scalar *pivots = peek(factors.data, steps, size, (factors.col_stride + 1) * size);
    for (Index j = 0; pivots && j < steps; j++)
        if (!is_ordinary(abs1(pivots[j])) || is_doubtful(job, j, abs1(pivots[j]), largest))
            return false;
    return pivots != NULL;
}

static bool fetch_exchanges(const GpuJob *job)
{
    Index steps = job_depth(job);
    const int64_t *rows = peek(device.buffers[LIST_BUFFER], steps, sizeof *rows, sizeof *rows);
    for (Index i = 0; rows && i < steps; i++) {
        if (rows[i] <= i || rows[i] > job->c.rows)
            fail_device("cusolverDnXgetrf", "a pivot is out of range");
        set_integer(job->pivots, i, rows[i]);
    }
    return !device.failed;
}

static void attempt(const GpuJob *job, Traffic *traffic)
{
    Matrix A = device_matrix(MATRIX_BUFFER, job->c.rows, job->c.cols, false);
    Part part = job->kind == POTRF_JOB ? LOWER : WHOLE;
    traffic->scans = true;
    upload(traffic, (Copy){operand(job->c), A, part, HERMITIAN});
    if (!is_ordinary(traffic->largest) || !device_solve(job)) return;
    if (!has_sound_diagonal(job, A, traffic->largest)) return;
    if (job->kind == GETRF_JOB && !fetch_exchanges(job)) return;
    download(traffic, (Copy){operand(A), job->c, part, HERMITIAN}, whole_of(A));
    await_downloads(traffic);
}

/* These two go on from `done` factored columns. */
static Index resume_cholesky(Runner *run, Matrix A, Index done)
{
    Quadrants q = split(A, done);
    run(&(GpuJob){SYRK_JOB, q.a22, operand(q.a21), .alpha = -1, .beta = 1, .symmetry = HERMITIAN});
    Index failed = run(&(GpuJob){.kind = POTRF_JOB, .c = q.a22});
    return failed ? done + failed : 0;
}

static Index resume_lu(Runner *run, Matrix A, Integers pivots, Index done)
{
    Index steps = min(A.rows, A.cols), k = min(done, steps);
    Matrix left = column_range(A, 0, k), right = column_range(A, done, A.cols);
    Matrix U12 = row_range(right, 0, k), A22 = row_range(right, k, A.rows);
    host->exchange_rows(right, pivots, 0, k, false);
    GpuJob solve = left_solve_job(unit_lower(row_range(left, 0, k)), U12);
    run(&solve);
    if (k == steps) return 0;

    GpuJob update = subtraction_job(operand(row_range(left, k, A.rows)), operand(U12), 1, A22);
    run(&update);
    Index first_zero = run(&(GpuJob){GETRF_JOB, A22, .pivots = integers_from(pivots, k)});
    for (Index i = k; i < steps; i++) set_integer(pivots, i, integer_at(pivots, i) + k);
    host->exchange_rows(left, pivots, k, steps, false);
    return first_zero ? k + first_zero : 0;
}

static Index complete(const GpuJob *job, const Traffic *traffic)
{
    Index done = traffic->downloads[0].arrived, steps = job_depth(job);
    if (done == 0) return host->on_cpu(job);
    if (done == job->c.cols) return 0;
    if (job->kind == POTRF_JOB) return resume_cholesky(host->on_cpu, job->c, done);
    /* The columns that arrived show the exchanges of steps that must now be made again. */
    if (done < steps)
        host->exchange_rows(column_range(job->c, 0, done), job->pivots, done, steps, true);
    return resume_lu(host->on_cpu, job->c, job->pivots, done);
}

static Index cholesky_by_halves(const GpuJob *job)
{
    Index k = split_point(job->c.rows);
    Quadrants q = split(job->c, k);
    Index failed = host->anywhere(&(GpuJob){.kind = POTRF_JOB, .c = q.a11});
    if (failed) return failed;
    host->anywhere(&(GpuJob){TRSM_JOB, q.a21, .t = upper(adjoint(q.a11)), .alpha = 1});
    return resume_cholesky(host->anywhere, job->c, k);
}

static Index lu_by_halves(const GpuJob *job)
{
    Matrix A = job->c;
    Index k = A.cols > A.rows ? A.rows : split_point(A.cols);
    Index left_zero =
        host->anywhere(&(GpuJob){GETRF_JOB, column_range(A, 0, k), .pivots = job->pivots});
    Index right_zero = resume_lu(host->anywhere, A, job->pivots, k);
    return left_zero ? left_zero : right_zero;
}

const Method getrf_method = {"getrf", suits, demand, solver_room, attempt, complete, lu_by_halves};
const Method potrf_method = {"potrf",           suits, demand, solver_room, attempt, complete,
                             cholesky_by_halves};
