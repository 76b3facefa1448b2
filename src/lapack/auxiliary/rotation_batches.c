#include "lapack/auxiliary/rotation_batches.h"

#include "blas/kernels/copy.h"
#include "core/threads.h"

typedef struct {
    Matrix Z;
    Index strips;
    SweepSource *source;
    void *iteration;
    const Debts *debts;
    Batch *ready, *coming;
    bool has_more;
} Pipeline;

/* The rotations are real, so a complex row is two real ones. */
static void rotate_rows(const Batch *batch, Matrix Z)
{
    OPEN_SCRATCH(scratch);
    Matrix C = Z;
    if (Z.row_stride != 1) {
        C = column_major(take(&scratch, Scalar, Z.rows * Z.cols), Z.rows, Z.cols, Z.rows);
        Operand rows = operand(Z);
        kernel(copy_block)(&rows, &C);
    }
    Strip strip = {(Real *)C.data, C.rows * REALS_PER_SCALAR, C.cols,
                   C.col_stride * REALS_PER_SCALAR, new_packed_strip(&scratch, C.cols)};
    kernel(rotate_strip)(batch, &strip);
    if (Z.row_stride != 1) {
        Operand rows = operand(C);
        kernel(copy_block)(&rows, &Z);
    }
}

static void rotate_share(const Pipeline *pipeline, Index strip)
{
    Range rows = share_of(pipeline->Z.rows, LINE_REALS / REALS_PER_SCALAR, pipeline->strips, strip);
    rotate_rows(pipeline->ready, row_range(pipeline->Z, rows.from, rows.to));
}

static void record_next_batch(Pipeline *pipeline)
{
    clear_batch(pipeline->coming);
    pipeline->has_more = pipeline->source(pipeline->iteration, pipeline->coming);
    kernel(seal_batch)(pipeline->coming, pipeline->debts, !pipeline->has_more);
}

static void record_or_rotate(void *context, Index piece)
{
    Pipeline *pipeline = context;
    if (piece > 0) rotate_share(pipeline, piece - 1);
    else if (pipeline->has_more) record_next_batch(pipeline);
}

static void rotate_piece(void *context, Index strip) { rotate_share(context, strip); }

void rotate_by_batch(Matrix Z, Batch *batch)
{
    if (batch->next == batch->start && !batch->last_scales) return;
    if (Z.row_stride < 0) Z = rows_reversed(Z);
    Index strips = ceil_div(Z.rows * REALS_PER_SCALAR, STRIP_REALS);
    Index rotations = (batch->next - batch->start) / (2 * (Index)sizeof(Real));
    Pipeline pipeline = {.Z = Z, .strips = strips, .ready = batch};
    if (strips == 1) rotate_rows(batch, Z);
    else parallel_for(threads_for((double)(rotations * strips)), strips, rotate_piece, &pipeline);
}

void rotate_by_batches(Matrix Z, Index sweeps, SweepSource *source, void *iteration)
{
    if (Z.row_stride < 0) Z = rows_reversed(Z);
    Index reals = Z.rows * REALS_PER_SCALAR, strips = ceil_div(reals, STRIP_REALS);
    double steps = (double)sweeps * (double)Z.cols * (double)strips;
    Index threads = steps < (double)tuned(300000, 0) ? 1 : threads_for(steps);

    /* A long batch saves passes over Z, but while the first is recorded the other threads wait. */
    Index capacity = min(threads > 1 ? sweeps / 12 + 1 : sweeps + WAVE_DEPTH, tuned(256, 8));
    OPEN_SCRATCH(scratch);
    Batch batches[2] = {new_batch(&scratch, Z.cols, capacity)};
    Pipeline pipeline = {Z, strips, source, iteration, NULL, batches, batches, true};
    Debts debts; /* fast rotations take longer to prepare */
    if (reals > tuned(3 * LINE_REALS, 8))
        debts = new_debts(&scratch, Z.cols), pipeline.debts = &debts;
    if (threads == 1) {
        while (pipeline.has_more) {
            record_next_batch(&pipeline);
            if (strips == 1) rotate_rows(batches, Z);
            else
                for (Index strip = 0; strip < strips; strip++) rotate_share(&pipeline, strip);
        }
        return;
    }

    batches[1] = new_batch(&scratch, Z.cols, capacity);
    pipeline.ready = batches + 1;
    record_next_batch(&pipeline);
    for (bool is_last = false; !is_last;) {
        is_last = !pipeline.has_more;
        SWAP(pipeline.ready, pipeline.coming);
        parallel_for(threads, strips + 1, record_or_rotate, &pipeline);
    }
}
