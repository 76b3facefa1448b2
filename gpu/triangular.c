/* trsm, as C := alpha C T^-1. The triangle goes first, and strips of C's rows then stream past it. */
#include "method.h"

enum { T_BUFFER, C_BUFFER };

/* Orthant divides by a tiny pivot, where cuBLAS may multiply by its reciprocal. */
static bool suits(const GpuJob *job)
{
    for (Index i = 0; !job->t.is_unit && i < job->c.cols; i++)
        if (!is_ordinary(abs1(at(job->t.matrix, i, i)))) return false;
    return job->alpha != 0;
}

static Demand demand(const GpuJob *job)
{
    double result = elements_of(job->c.rows, job->c.cols), n = (double)job->c.cols;
    return (Demand){result * n / 2, result + n * n / 2, result, job->c.rows >= sized(4096, 64)};
}

static Room room(const GpuJob *job)
{
    return (Room){{[T_BUFFER] = bytes_like(job->t.matrix), [C_BUFFER] = bytes_like(job->c)}};
}

static void attempt(const GpuJob *job, Traffic *traffic)
{
    Matrix stored = matrix_like(T_BUFFER, job->t.matrix), C = matrix_like(C_BUFFER, job->c);
    Triangle T = {operand(stored), job->t.is_upper, job->t.is_unit};
    upload(traffic, (Copy){job->t.matrix, stored, T.is_upper ? UPPER : LOWER, SYMMETRIC});
    for (Index step = 0; step < MOST_STEPS; step++) {
        Tile strip = {step_of(C.rows, sized(1024, 16), step), {0, C.cols}};
        if (is_empty(strip)) break;
        upload(traffic, (Copy){.from = operand(tile_of(job->c, strip)), .to = tile_of(C, strip)});
        device_trsm(job->alpha, T, tile_of(C, strip));
        download(traffic, (Copy){.from = operand(C), .to = job->c}, strip);
    }
    await_downloads(traffic);
}

/* Solves for a tile of C, given the columns `known` of the solution, on which alone it depends. */
static void solve_tile(Runner *run, const GpuJob *job, Tile tile, Range known)
{
    if (is_empty(tile)) return;
    GpuJob solve = *job;
    solve.c = tile_of(job->c, tile);
    solve.t.matrix = tile_of(job->t.matrix, ((Tile){tile.cols, tile.cols}));
    if (known.to > known.from) {
        Operand X = operand(tile_of(job->c, ((Tile){tile.rows, known})));
        Operand coupling = tile_of(job->t.matrix, ((Tile){known, tile.cols}));
        GpuJob update = subtraction_job(X, coupling, job->alpha, solve.c);
        run(&update);
        solve.alpha = 1;
    }
    run(&solve);
}

/* Under a lower triangle, the later columns do not depend on those that have arrived. */
static Index complete(const GpuJob *job, const Traffic *traffic)
{
    for (const Download *d = traffic->downloads; d < traffic->downloads + traffic->count; d++) {
        Tile rest = missing_from(d);
        solve_tile(host->on_cpu, job, rest, (Range){0, job->t.is_upper ? rest.cols.from : 0});
    }
    return 0;
}

static Index by_halves(const GpuJob *job)
{
    Index m = job->c.rows, n = job->c.cols, k = split_point(max(m, n));
    Range none = {0, 0}, all = {0, min(m, n)}, first = {0, k}, second = {k, max(m, n)};
    if (m > n) {
        solve_tile(host->anywhere, job, (Tile){first, all}, none);
        solve_tile(host->anywhere, job, (Tile){second, all}, none);
    } else {
        if (!job->t.is_upper) SWAP(first, second);
        solve_tile(host->anywhere, job, (Tile){all, first}, none);
        solve_tile(host->anywhere, job, (Tile){all, second}, first);
    }
    return 0;
}

const Method trsm_method = {"trsm", suits, demand, room, attempt, complete, by_halves};
