/* Contiguous vectors go to the kernels. Long ones are first cut into pieces, by their length alone,
 * for threads to share. */
#include "blas/level1/level1.h"

#include "blas/kernels/vector.h"
#include "core/threads.h"

#include <string.h>

enum { MAX_PIECES = 64, PIECE = (128 << 10) / sizeof(Scalar) };

/* Operations that change x cast its const away. Those with no y repeat x. */
typedef struct {
    Index n;
    Scalar *x, *y;
    Index x_step, y_step;
    bool conjugate;
    PlaneMap k;
} Vectors;

#define vectors(first, second, ...)                                                                \
    ((Vectors){.n = (first).rows,                                                                  \
               .x = (Scalar *)(first).data,                                                        \
               .y = (Scalar *)(second).data,                                                       \
               .x_step = (first).row_stride,                                                       \
               .y_step = (second).row_stride,                                                      \
               __VA_ARGS__})

/* Returns its share of a sum, or 0. */
typedef Scalar Operation(Vectors v);

typedef struct {
    Operation *operation;
    Vectors whole;
    Index pieces;
    Scalar sums[MAX_PIECES];
} Job;

static void run_piece(void *context, Index piece)
{
    Job *job = context;
    Vectors v = job->whole;
    Range range = share_of(v.n, tuned(64, 1), job->pieces, piece);
    v.n = range.to - range.from;
    v.x += range.from * v.x_step, v.y += range.from * v.y_step;
    job->sums[piece] = job->operation(v);
}

NEVER_INLINE static Scalar run_in_pieces(Operation *operation, Vectors v)
{
    Job job = {operation, v, min(v.n / tuned(PIECE, 16), MAX_PIECES) & ~1, {0}};
    /* With a step of 0 each piece would write the same element. */
    Index threads = v.x_step && v.y_step ? threads_for((double)v.n * sizeof(Scalar) / 32) : 1;
    parallel_for(threads, job.pieces, run_piece, &job);
    Scalar sum = 0;
    for (Index piece = 0; piece < job.pieces; piece++) sum += job.sums[piece];
    return sum;
}

ALWAYS_INLINE Scalar run(Operation *operation, Vectors v)
{
    if (unlikely(v.x_step == -1 && v.y_step == -1) && v.n > 0)
        v.x -= v.n - 1, v.y -= v.n - 1, v.x_step = v.y_step = 1;
    if (unlikely(v.n >= 2 * tuned(PIECE, 16))) return run_in_pieces(operation, v);
    return operation(v);
}

ALWAYS_INLINE bool contiguous(Vectors v) { return v.x_step == 1 && v.y_step == 1; }

#define X(i) v.x[(i)*v.x_step]
#define Y(i) v.y[(i)*v.y_step]

ALWAYS_INLINE Scalar axpy_piece(Vectors v)
{
    if (contiguous(v)) kernel(axpy_run)(v.n, v.k.yx, v.x, v.conjugate, v.y);
    else
        for (Index i = 0; i < v.n; i++) Y(i) += mul(v.k.yx, conjugate_if(v.conjugate, X(i)));
    return 0;
}

void(axpy)(Scalar alpha, Operand x, Matrix y)
{
    run(axpy_piece, vectors(x, y, .conjugate = x.conjugate, .k.yx = alpha));
}

ALWAYS_INLINE Scalar axpby_piece(Vectors v)
{
    if (contiguous(v)) kernel(axpby_run)(v.n, v.k.yx, v.x, v.k.xy, v.y);
    else
        for (Index i = 0; i < v.n; i++) Y(i) = mul(v.k.yx, X(i)) + mul(v.k.xy, Y(i));
    return 0;
}

void axpby(Scalar alpha, Operand x, Scalar beta, Matrix y)
{
    if (alpha != 0 && beta != 0) run(axpby_piece, vectors(x, y, .k.yx = alpha, .k.xy = beta));
    else if (beta != 0) scale(beta, y);
    else
        for (Index i = 0; i < y.rows; i++) element(y, i) = alpha ? mul(alpha, element(x, i)) : 0;
}

ALWAYS_INLINE Scalar copy_piece(Vectors v)
{
    if (contiguous(v) && v.n > 0) memmove(v.y, v.x, (size_t)v.n * sizeof(Scalar));
    else
        for (Index i = 0; i < v.n; i++) Y(i) = X(i);
    return 0;
}

void copy_vector(Operand x, Matrix y) { run(copy_piece, vectors(x, y, )); }

ALWAYS_INLINE Scalar scale_piece(Vectors v)
{
    if (contiguous(v)) kernel(scale_run)(v.n, v.k.xy, v.x);
    else
        for (Index i = 0; i < v.n; i++) X(i) = mul(v.k.xy, X(i));
    return 0;
}

void scale(Scalar alpha, Matrix x) { run(scale_piece, vectors(x, x, .k.xy = alpha)); }

ALWAYS_INLINE Scalar scale_by_real_piece(Vectors v)
{
    if (contiguous(v)) kernel(scale_run_by_real)(v.n, v.k.xx, v.x);
    else
        for (Index i = 0; i < v.n; i++) X(i) *= v.k.xx;
    return 0;
}

void scale_by_real(Real alpha, Matrix x) { run(scale_by_real_piece, vectors(x, x, .k.xx = alpha)); }

ALWAYS_INLINE Scalar swap_piece(Vectors v)
{
    if (contiguous(v)) kernel(swap_runs)(v.n, v.x, v.y);
    else
        for (Index i = 0; i < v.n; i++) SWAP(X(i), Y(i));
    return 0;
}

void swap_vectors(Matrix x, Matrix y) { run(swap_piece, vectors(x, y, )); }

ALWAYS_INLINE Scalar map_piece(Vectors v)
{
    if (contiguous(v)) {
        PlaneMap map = v.k;
        kernel(map_runs)(v.n, &map, v.x, v.y);
        return 0;
    }
    bool is_real = im(v.k.xy) == 0 && im(v.k.yx) == 0;
    for (Index i = 0; i < v.n; i++) {
        Scalar x = X(i), y = Y(i);
        Y(i) = v.k.yy * y + (is_real ? re(v.k.yx) * x : mul(v.k.yx, x));
        X(i) = v.k.xx * x + (is_real ? re(v.k.xy) * y : mul(v.k.xy, y));
    }
    return 0;
}

void map_plane(Matrix x, Matrix y, Real xx, Scalar xy, Scalar yx, Real yy)
{
    run(map_piece, vectors(x, y, .k = {xx, yy, xy, yx}));
}

void rotate(Matrix x, Matrix y, Real c, Scalar s)
{
    run(map_piece, vectors(x, y, .k = {c, c, s, -conjugate(s)}));
}

ALWAYS_INLINE Scalar dot_piece(Vectors v)
{
    if (contiguous(v)) return kernel(dot_runs)(v.n, v.x, v.conjugate, v.y);
    Scalar even = 0, odd = 0;
    for (Index i = 0; i < v.n; i += 2) {
        even += mul(conjugate_if(v.conjugate, X(i)), Y(i));
        if (i + 1 < v.n) odd += mul(conjugate_if(v.conjugate, X(i + 1)), Y(i + 1));
    }
    return even + odd;
}

Scalar(dot)(Operand x, Operand y)
{
    Scalar sum = run(dot_piece, vectors(x, y, .conjugate = x.conjugate != y.conjugate));
    return conjugate_if(y.conjugate, sum);
}

ALWAYS_INLINE Scalar squares_piece(Vectors v)
{
    if (contiguous(v) && v.k.xx == 1) return kernel(sum_run_squares)(v.n, v.x);
    Real sum = 0;
    for (Index i = 0; i < v.n; i++) sum += abs_squared(v.k.xx * X(i));
    return sum;
}

Real(norm2)(Operand x)
{
    Real sum = re(run(squares_piece, vectors(x, x, .k.xx = 1)));
    if (!unlikely(sum < SAFE_MIN / ULP || sum > REAL_MAX)) return sqrt(sum);

    /* Scaled by this power of two, every square that matters is a normal number. */
    const Real stretch = PICK(0x1p90F, 0x1p600, 0x1p90F, 0x1p600);
    Real factor = sum < 1 ? stretch : 1 / stretch;
    return sqrt(re(run(squares_piece, vectors(x, x, .k.xx = factor)))) / factor;
}

ALWAYS_INLINE Scalar abs1_piece(Vectors v)
{
    if (contiguous(v)) return kernel(sum_run_abs1)(v.n, v.x);
    Real sum = 0;
    for (Index i = 0; i < v.n; i++) sum += abs1(X(i));
    return sum;
}

Real(sum_abs1)(Operand x) { return re(run(abs1_piece, vectors(x, x, ))); }

Index(largest_abs1_at)(Operand x)
{
    Real largest = abs1(x.data[0]);
    if (x.row_stride == 1 && x.rows > 3 && !isnan(largest))
        return kernel(largest_in_run)(x.rows, x.data);
    Index found = 0;
    for (Index i = 1; i < x.rows; i++)
        if (abs1(element(x, i)) > largest) largest = abs1(element(x, i)), found = i;
    return found;
}
