#include "transfer.h"

#include "blas/level3/level3.h"

enum { MOST_COPIERS = 64 };

Index device_bytes(Index rows, Index cols, bool by_rows)
{
    if (max(rows, cols) > stage_bytes() / (Index)sizeof(double _Complex)) return TOO_MANY_BYTES;
    if (by_rows) SWAP(rows, cols);
    return padded_stride(rows, sizeof(Scalar)) * cols * (Index)sizeof(Scalar);
}

Matrix device_matrix(Index buffer, Index rows, Index cols, bool by_rows)
{
    if (by_rows) SWAP(rows, cols);
    Scalar *data = device.buffers[buffer];
    return transposed_if(by_rows,
                         column_major(data, rows, cols, padded_stride(rows, sizeof *data)));
}

static Copy restricted(Copy copy, Tile tile)
{
    return (Copy){tile_of(copy.from, tile), tile_of(copy.to, tile), copy.part, copy.symmetry};
}

static Copy turned_if(bool wanted, Copy copy)
{
    if (!wanted) return copy;
    return (Copy){transposed(copy.from), transposed(copy.to), transposed_part(copy.part),
                  copy.symmetry};
}

typedef struct {
    Copy copy; /* of a whole matrix, or of a lower trapezoid that is not wide */
    Index pieces;
    bool scans;
    Real largest[MOST_COPIERS];
} SharedCopy;

static void copy_piece(void *context, Index piece)
{
    SharedCopy *shared = context;
    Copy copy = shared->copy;
    Tile tile = whole_of(copy.to);
    if (copy.to.rows >= shared->pieces * copy.to.cols) { /* the first share holds any triangle */
        tile.rows = share_of(copy.to.rows, 1, shared->pieces, piece);
        if (piece > 0) copy.part = WHOLE;
    } else {
        tile.cols = share_of(copy.to.cols, 1, shared->pieces, piece);
        if (copy.part == LOWER) tile.rows.from = tile.cols.from;
    }
    if (is_empty(tile)) return;

    copy = restricted(copy, tile);
    host->copy_elements(copy.part, copy.from, copy.to);
    if (copy.part == LOWER && copy.symmetry == HERMITIAN) make_diagonal_real(copy.to);
    if (shared->scans) shared->largest[piece] = host->largest(copy.part, operand(copy.to));
}

Real copy_on_host(Copy copy, bool scans)
{
    if (copy.part == UPPER)
        copy = (Copy){reversed(copy.from), reversed(copy.to), LOWER, copy.symmetry};
    Index worthwhile = copy.to.rows * copy.to.cols * (Index)sizeof(Scalar) / sized(1 << 17, 256);
    Index pieces = clamp(min(worthwhile, host->threads()), 1, MOST_COPIERS);
    SharedCopy shared = {copy, pieces, scans, {0}};
    host->in_parallel(pieces, pieces, copy_piece, &shared);

    Real largest = 0;
    for (Index piece = 0; piece < pieces; piece++) largest = larger(largest, shared.largest[piece]);
    return largest;
}

/* The columns from `first` that fill a stage, without the rows that lie outside the part. */
static Copy chunk_of(Copy copy, Index first)
{
    Index rows = copy.to.rows, top = copy.part == LOWER ? first : 0;
    Index end = min(first + stage_bytes() / (Index)sizeof(Scalar) / (rows - top), copy.to.cols);
    return restricted(copy, (Tile){{top, copy.part == UPPER ? end : rows}, {first, end}});
}

static Matrix staged(const Stage *stage, Matrix like)
{
    return column_major((Scalar *)stage->memory, like.rows, like.cols, like.rows);
}

static void start_transfer(const Lane *lane, const Stage *stage, Operand from, Matrix to)
{
    size_t size = sizeof(Scalar);
    RUNTIME(cudaMemcpy2DAsync, to.data, to.col_stride * size, from.data, from.col_stride * size,
            to.rows * size, to.cols,
            lane == &device.up ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost, lane->stream);
    RUNTIME(cudaEventRecord, stage->transferred, lane->stream);
}

static void request_chunks(Traffic *traffic)
{
    while (traffic->requesting < traffic->count && traffic->requested < traffic->arrived + STAGES) {
        Download *next = &traffic->downloads[traffic->requesting];
        if (next->requested == 0)
            RUNTIME(cudaStreamWaitEvent, device.down.stream, device.computed[traffic->requesting],
                    0);
        const Stage *stage = &device.down.stages[traffic->requested++ % STAGES];
        Copy chunk = chunk_of(next->copy, next->requested);
        start_transfer(&device.down, stage, chunk.from, staged(stage, chunk.to));
        next->requested += chunk.to.cols;
        traffic->requesting += next->requested == next->copy.to.cols;
    }
}

static bool has_arrived(const Stage *stage, bool waits)
{
    if (device.failed) return false;
    if (waits)
        return runtime_succeeded("cudaEventSynchronize", cudaEventSynchronize(stage->transferred));
    cudaError_t status = cudaEventQuery(stage->transferred);
    if (status == cudaErrorNotReady) cudaGetLastError(); /* which the program must not find */
    return status != cudaErrorNotReady && runtime_succeeded("cudaEventQuery", status);
}

/* Keeps the lane full, and hands one chunk to the caller's array. False if there was none. */
static bool receive_chunk(Traffic *traffic, bool waits)
{
    request_chunks(traffic);
    const Stage *stage = &device.down.stages[traffic->arrived % STAGES];
    if (traffic->arrived == traffic->requested || !has_arrived(stage, waits)) return false;

    Download *oldest = &traffic->downloads[traffic->arriving];
    Copy chunk = chunk_of(oldest->copy, oldest->arrived);
    chunk.from = operand(staged(stage, chunk.to));
    copy_on_host(chunk, false);
    oldest->arrived += chunk.to.cols;
    traffic->arriving += oldest->arrived == oldest->copy.to.cols;
    traffic->arrived++;
    return true;
}

void upload(Traffic *traffic, Copy copy)
{
    if (is_empty(whole_of(copy.to))) return;
    copy = turned_if(lies_by_rows(copy.to), copy);
    for (Index first = 0; first < copy.to.cols;) {
        const Stage *stage = &device.up.stages[traffic->sent++ % STAGES];
        if (!has_arrived(stage, true)) return;

        Copy chunk = chunk_of(copy, first);
        Matrix pinned = staged(stage, chunk.to);
        Copy staging = {chunk.from, pinned, chunk.part, chunk.symmetry};
        traffic->largest = larger(traffic->largest, copy_on_host(staging, traffic->scans));
        start_transfer(&device.up, stage, operand(pinned), chunk.to);
        first += chunk.to.cols;
        if (first == copy.to.cols) RUNTIME(cudaStreamWaitEvent, device.work, stage->transferred, 0);
        receive_chunk(traffic, false);
    }
}

void download(Traffic *traffic, Copy copy, Tile tile)
{
    bool turns = lies_by_rows(copy.from);
    RUNTIME(cudaEventRecord, device.computed[traffic->count], device.work);
    traffic->downloads[traffic->count++] =
        (Download){turned_if(turns, restricted(copy, tile)), tile, turns, 0, 0};
    request_chunks(traffic);
}

void await_downloads(Traffic *traffic)
{
    while (receive_chunk(traffic, true)) continue;
}

Tile missing_from(const Download *download)
{
    Tile tile = download->tile;
    (download->is_turned ? &tile.rows : &tile.cols)->from += download->arrived;
    return tile;
}

const void *peek(const void *first, Index count, Index size, Index pitch)
{
    void *pinned = device.down.stages[0].memory;
    RUNTIME(cudaMemcpy2DAsync, pinned, size, first, pitch, size, count, cudaMemcpyDeviceToHost,
            device.work);
    RUNTIME(cudaStreamSynchronize, device.work);
    return device.failed ? NULL : pinned;
}
