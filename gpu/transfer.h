/* Matrices on the device, and their passage through pinned memory.
 *
 * A view of device memory is an ordinary Matrix whose elements the host never touches. Its lines are
 * its contiguous columns or rows. Transfers go a few lines at a time, and the caller's array
 * receives only lines that are known to have arrived, in order. */
#pragma once

#include "device.h"
#include "offload/job.h"

extern const GpuHost *_Atomic host TYPED(host);

/* TOO_MANY_BYTES if a line might not fit a stage. That also keeps sizes within cuBLAS's int. */
Index device_bytes(Index rows, Index cols, bool by_rows) TYPED(device_bytes);
Matrix device_matrix(Index buffer, Index rows, Index cols, bool by_rows) TYPED(device_matrix);

/* For a matrix that lies as A does, so that staging it transposes nothing. */
#define bytes_like(A) device_bytes((A).rows, (A).cols, lies_by_rows(A))
#define matrix_like(buffer, A) device_matrix(buffer, (A).rows, (A).cols, lies_by_rows(A))

/* to := from, on a part. The diagonal of a Hermitian triangle is made real on the way. */
typedef struct {
    Operand from;
    Matrix to;
    Part part;
    Symmetry symmetry;
} Copy;

typedef struct {
    Range rows, cols;
} Tile;

#define tile_of(A, tile)                                                                           \
    row_range(column_range(A, (tile).cols.from, (tile).cols.to), (tile).rows.from, (tile).rows.to)

static inline Tile whole_of(Matrix A) { return (Tile){{0, A.rows}, {0, A.cols}}; }
static inline bool is_empty(Tile t) { return t.rows.from >= t.rows.to || t.cols.from >= t.cols.to; }

typedef struct {
    Copy copy; /* of the tile alone, turned so that its lines are columns */
    Tile tile;
    bool is_turned;
    Index requested, arrived; /* lines */
} Download;

/* The transfers of one job. It starts as zeros, and outlives the claim on the device. */
typedef struct {
    Download downloads[MOST_DOWNLOADS];
    Index count, requesting, arriving; /* places in `downloads` */
    Index sent, requested, arrived;    /* stages used so far */
    bool scans;
    Real largest;     /* if it scans: the largest modulus that was uploaded, or NaN */
    bool is_complete; /* for a job whose downloads do not tell */
} Traffic;

/* Work that is started later waits for it. Meanwhile, earlier downloads go on. */
void upload(Traffic *traffic, Copy copy) TYPED(upload);

/* Asks for a tile of the copy, as it will be after the work started so far. The request is noted
 * even after a failure. A triangular tile is square. */
void download(Traffic *traffic, Copy copy, Tile tile) TYPED(download);
void await_downloads(Traffic *traffic) TYPED(await_downloads);

/* The lines of its tile that have not arrived. */
Tile missing_from(const Download *download) TYPED(missing_from);

/* Waits for the work, and gives `count` items of `size` bytes that lie `pitch` apart on the device,
 * or NULL after a failure. They last until the next download, and none may be under way. */
const void *peek(const void *first, Index count, Index size, Index pitch) TYPED(peek);

/* A copy within the host's memory, on its threads. Gives the largest modulus if it `scans`. */
Real copy_on_host(Copy copy, bool scans) TYPED(copy_on_host);
