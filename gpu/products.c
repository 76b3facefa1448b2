/* gemm and syrk. C is computed in L-shaped shells that grow from its top left corner: each needs one
 * more strip of A and of B. So work starts when the first strips are there, every element crosses the
 * link once, and finished shells come back while later strips go out. */
#include "method.h"

enum { A_BUFFER, B_BUFFER, C_BUFFER };

static bool suits(const GpuJob *job) { return job->alpha != 0; }

static Demand demand(const GpuJob *job)
{
    Index m = job->c.rows, n = job->c.cols, k = job->a.cols;
    bool is_whole = job->kind == GEMM_JOB;
    double result = elements_of(m, n) / (is_whole ? 1 : 2);
    double sent = elements_of(m + is_whole * n, k) + (job->beta != 0 ? result : 0);
    return (Demand){result * (double)k, sent, result, max(m, n) >= sized(2048, 32)};
}

static Room room(const GpuJob *job)
{
    return (Room){{
        [A_BUFFER] = bytes_like(job->a),
        [B_BUFFER] = job->kind == GEMM_JOB ? bytes_like(job->b) : 0,
        [C_BUFFER] = bytes_like(job->c),
    }};
}

/* The job that gives one tile of C. A tile of syrk lies below the diagonal, or squarely on it. */
static GpuJob restricted(const GpuJob *job, Tile tile)
{
    GpuJob part = *job;
    Operand B = job->kind == SYRK_JOB ? mirrored(job->symmetry, job->a) : job->b;
    if (tile.rows.from != tile.cols.from) part.kind = GEMM_JOB;
    part.a = row_range(job->a, tile.rows.from, tile.rows.to);
    part.b = column_range(B, tile.cols.from, tile.cols.to);
    part.c = tile_of(job->c, tile);
    return part;
}

/* `there` is the job with its operands on the device. */
static void compute_tile(const GpuJob *job, const GpuJob *there, Tile tile, Traffic *traffic)
{
    if (is_empty(tile)) return;
    GpuJob piece = restricted(there, tile);
    Part part = piece.kind == SYRK_JOB ? LOWER : WHOLE;
    if (job->beta != 0)
        upload(traffic, (Copy){operand(tile_of(job->c, tile)), piece.c, part, job->symmetry});
    if (part == WHOLE) device_gemm(job->alpha, piece.a, piece.b, job->beta, piece.c);
    else device_syrk(job->symmetry, job->alpha, piece.a, job->beta, piece.c);
    download(traffic, (Copy){operand(there->c), job->c, part, job->symmetry}, tile);
}

static void upload_rows(Traffic *traffic, Operand from, Operand to, Range rows)
{
    Operand stored = conjugated_if(to.conjugate, row_range(from, rows.from, rows.to));
    upload(traffic, (Copy){.from = stored, .to = writable(row_range(to, rows.from, rows.to))});
}

static void attempt(const GpuJob *job, Traffic *traffic)
{
    bool is_whole = job->kind == GEMM_JOB,
         lies_across = lies_by_rows(job->a) != lies_by_rows(job->c);
    GpuJob there = *job;
    there.a = conjugated_if(!is_whole && job->symmetry == HERMITIAN && lies_across,
                            matrix_like(A_BUFFER, job->a));
    if (is_whole) there.b = operand(matrix_like(B_BUFFER, job->b));
    there.c = matrix_like(C_BUFFER, job->c);

    for (Index step = 0, grain = sized(512, 16); step < MOST_STEPS; step++) {
        Range rows = step_of(job->c.rows, grain, step), cols = step_of(job->c.cols, grain, step);
        upload_rows(traffic, job->a, there.a, rows);
        compute_tile(job, &there, (Tile){rows, {0, cols.from}}, traffic);
        if (is_whole) upload_rows(traffic, transposed(job->b), transposed(there.b), cols);
        compute_tile(job, &there, (Tile){{is_whole ? 0 : rows.from, rows.to}, cols}, traffic);
    }
    await_downloads(traffic);
}

static void run_tile(Runner *run, const GpuJob *job, Tile tile)
{
    if (is_empty(tile)) return;
    GpuJob part = restricted(job, tile);
    run(&part);
}

static Index complete(const GpuJob *job, const Traffic *traffic)
{
    for (const Download *d = traffic->downloads; d < traffic->downloads + traffic->count; d++) {
        Tile rest = missing_from(d);
        if (d->copy.part != WHOLE) { /* a smaller triangle, and perhaps a rectangle to its left */
            Range corner = {max(rest.rows.from, rest.cols.from), rest.rows.to};
            run_tile(host->on_cpu, job, (Tile){corner, corner});
            rest.cols.to = corner.from;
        }
        run_tile(host->on_cpu, job, rest);
    }
    return 0;
}

static Index halve_depth(const GpuJob *job)
{
    Index depth = job->a.cols, k = split_point(depth);
    GpuJob first = *job, second = *job;
    first.a = column_range(job->a, 0, k), second.a = column_range(job->a, k, depth);
    if (job->kind == GEMM_JOB)
        first.b = row_range(job->b, 0, k), second.b = row_range(job->b, k, depth);
    second.beta = 1;
    host->anywhere(&first);
    return host->anywhere(&second);
}

static Index by_halves(const GpuJob *job)
{
    Index m = job->c.rows, n = job->c.cols, longer = max(m, n);
    if (job->a.cols > longer) return halve_depth(job);

    Range all = {0, min(m, n)},
          halves[] = {{0, split_point(longer)}, {split_point(longer), longer}};
    for (const Range *half = halves; half < halves + 2; half++) {
        Range other = job->kind == SYRK_JOB ? *half : all;
        run_tile(host->anywhere, job, m >= n ? (Tile){*half, other} : (Tile){other, *half});
    }
    if (job->kind == SYRK_JOB) run_tile(host->anywhere, job, (Tile){halves[1], halves[0]});
    return 0;
}

const Method gemm_method = {"gemm", suits, demand, room, attempt, complete, by_halves};
const Method syrk_method = {"syrk", suits, demand, room, attempt, complete, by_halves};
