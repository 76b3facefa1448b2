/* Contiguous vectors go to the kernels. Long ones are first cut into pieces, by their length alone,
 * for threads to share. */
#include "blas/level1/level1.h"

#include "blas/kernels/vector.h"
#include "blas/lone.h"
#include "core/threads.h"

#include <string.h>

enum { MAX_PIECES = 64, PIECE = (128 << 10) / sizeof(Scalar) };

typedef struct {
    Scalar alpha, beta;
    Real xx, yy;
    bool conjugate;
} Constants;

/* Returns its share of a sum, or 0. An operation on one vector is given it twice. */
typedef Scalar Operation(Index n, Strided x, Strided y, const Constants *k);

typedef struct {
    Operation *operation;
    Index n, pieces;
    Strided x, y;
    const Constants *k;
    Scalar sums[MAX_PIECES];
} Job;

static Strided from_element(Strided x, Index i) { return (Strided){x.data + i * x.step, x.step}; }

static void run_piece(void *context, Index piece)
{
    Job *job = context;
    Range r = share_of(job->n, tuned(64, 1), job->pieces, piece);
    job->sums[piece] = job->operation(r.to - r.from, from_element(job->x, r.from),
                                      from_element(job->y, r.from), job->k);
}

NEVER_INLINE static Scalar run_in_pieces(Operation *operation, Index n, Strided x, Strided y,
                                         const Constants *k)
{
    if (x.step == -1 && y.step == -1 && n > 0)
        x = (Strided){x.data - (n - 1), 1}, y = (Strided){y.data - (n - 1), 1};
    if (n < 2 * tuned(PIECE, 16)) return operation(n, x, y, k);

    Job job = {operation, n, min(n / tuned(PIECE, 16), MAX_PIECES) & ~1, x, y, k, {0}};
    /* With a step of 0 each piece would write the same element. */
    Index threads = x.step && y.step ? threads_for((double)n * sizeof(Scalar) / 32) : 1;
    parallel_for(threads, job.pieces, run_piece, &job);
    Scalar sum = 0;
    for (Index piece = 0; piece < job.pieces; piece++) sum += job.sums[piece];
    return sum;
}

ALWAYS_INLINE bool contiguous(Strided x, Strided y) { return x.step == 1 && y.step == 1; }

/* The constants are spelled out in each branch so that the short one keeps them in registers. */
#define run(operation, n, x, y, ...)                                                               \
    ((x).step != -1 && (n) < 2 * tuned(PIECE, 16)                                                  \
         ? operation(n, x, y, &(Constants){__VA_ARGS__})                                           \
         : run_in_pieces(operation, n, x, y, &(Constants){__VA_ARGS__}))

#define X(i) lone_at(x.data + (i)*x.step)
#define Y(i) lone_at(y.data + (i)*y.step)
#define FOR_EACH(i, from, to)                                                                      \
    UNROLL_BY_4                                                                                    \
    for (Index i = from; i < (to); i++)
#define OPERATION(name)                                                                            \
    ALWAYS_INLINE Scalar name(Index n, Strided x, Strided y,                                       \
                              __attribute__((unused)) const Constants *k)

OPERATION(axpy_piece)
{
    LonePair alpha = lone_factor(k->alpha, k->conjugate);
    if (contiguous(x, y)) kernel(axpy_run)(n, k->alpha, x.data, k->conjugate, y.data);
    else
        FOR_EACH (i, 0, n) Y(i) += lone_times(alpha, X(i));
    return 0;
}

void axpy_strided(Index n, Scalar alpha, Strided x, bool conjugate, Strided y)
{
    run(axpy_piece, n, x, y, .alpha = alpha, .conjugate = conjugate);
}

OPERATION(axpby_piece)
{
    LonePair alpha = lone_factor(k->alpha, false), beta = lone_factor(k->beta, false);
    if (contiguous(x, y)) kernel(axpby_run)(n, k->alpha, x.data, k->beta, y.data);
    else
        FOR_EACH (i, 0, n) Y(i) = lone_times(alpha, X(i)) + lone_times(beta, Y(i));
    return 0;
}

void axpby_strided(Index n, Scalar alpha, Strided x, Scalar beta, Strided y)
{
    if (alpha != 0 && beta != 0) run(axpby_piece, n, x, y, .alpha = alpha, .beta = beta);
    else if (beta != 0) scale_strided(n, beta, y);
    else if (alpha == 0) kernel(clear_strided)(n, y.data, y.step);
    else
        for (Index i = 0; i < n; i++) Y(i) = lone_times(lone_factor(alpha, false), X(i));
}

OPERATION(copy_piece)
{
    if (contiguous(x, y) && n > 0) memmove(y.data, x.data, (size_t)n * sizeof(Scalar));
    else
        FOR_EACH (i, 0, n) Y(i) = X(i);
    return 0;
}

void copy_strided(Index n, Strided x, Strided y) { run(copy_piece, n, x, y, 0); }

OPERATION(scale_piece)
{
    LonePair alpha = lone_factor(k->alpha, false);
    if (contiguous(x, y)) kernel(scale_run)(n, k->alpha, x.data);
    else
        FOR_EACH (i, 0, n) X(i) = lone_times(alpha, X(i));
    return 0;
}

void scale_strided(Index n, Scalar alpha, Strided x) { run(scale_piece, n, x, x, .alpha = alpha); }

OPERATION(scale_piece_by_real)
{
    Real alpha = k->xx;
    if (contiguous(x, y)) kernel(scale_run_by_real)(n, alpha, x.data);
    else
        FOR_EACH (i, 0, n) X(i) *= alpha;
    return 0;
}

void scale_strided_by_real(Index n, Real alpha, Strided x)
{
    run(scale_piece_by_real, n, x, x, .xx = alpha);
}

OPERATION(swap_piece)
{
    if (contiguous(x, y)) kernel(swap_runs)(n, x.data, y.data);
    else
        FOR_EACH (i, 0, n) SWAP(X(i), Y(i));
    return 0;
}

void swap_strided(Index n, Strided x, Strided y) { run(swap_piece, n, x, y, 0); }

OPERATION(map_piece)
{
    const Constants map = *k;
    LonePair xy = lone_factor(map.alpha, false), yx = lone_factor(map.beta, false);
    if (contiguous(x, y)) {
        kernel(map_runs)(n, x.data, y.data, map.xx, map.alpha, map.beta, map.yy);
    } else if (im(map.alpha) == 0 && im(map.beta) == 0) {
        FOR_EACH (i, 0, n) {
            Lone u = X(i), v = Y(i);
            Y(i) = map.yy * v + yx.straight * u, X(i) = map.xx * u + xy.straight * v;
        }
    } else {
        for (Index i = 0; i < n; i++) {
            Lone u = X(i), v = Y(i);
            Y(i) = map.yy * v + lone_times(yx, u), X(i) = map.xx * u + lone_times(xy, v);
        }
    }
    return 0;
}

void map_strided(Index n, Strided x, Strided y, Real xx, Scalar xy, Scalar yx, Real yy)
{
    run(map_piece, n, x, y, xy, yx, xx, yy, false);
}

OPERATION(dot_piece)
{
    if (contiguous(x, y)) return kernel(dot_runs)(n, x.data, k->conjugate, y.data);
    LonePair even = no_products(), odd = even;
    for (Index i = 1; i < n; i += 2)
        add_lone_product(&even, X(i - 1), Y(i - 1)), add_lone_product(&odd, X(i), Y(i));
    if (n > 0 && n % 2) add_lone_product(&even, X(n - 1), Y(n - 1));
    return total_of((LonePair){even.straight + odd.straight, even.crossed + odd.crossed},
                    k->conjugate);
}

Scalar dot_strided(Index n, Strided x, bool conjugate, Strided y)
{
    return run(dot_piece, n, x, y, .conjugate = conjugate);
}

ALWAYS_INLINE Lone size_of(Lone x, bool squares, Real factor)
{
    return squares ? factor * x * (factor * x) : lone_abs(x);
}

/* The sum over all parts of their magnitudes, or of their squares after scaling. */
ALWAYS_INLINE Real sum_sizes(Index n, Strided x, bool squares, Real factor)
{
#define SIZE(i) size_of(X(i), squares, factor)
    Lone sum = lone_of(0, 0);
    Index i = 0;
    for (; i + 4 <= n; i += 4) sum += (SIZE(i) + SIZE(i + 1)) + (SIZE(i + 2) + SIZE(i + 3));
    for (; i < n; i++) sum += SIZE(i);
    return lone_sum(sum);
#undef SIZE
}

OPERATION(squares_piece)
{
    if (contiguous(x, y) && k->xx == 1) return kernel(sum_run_squares)(n, x.data);
    return k->xx == 1 ? sum_sizes(n, x, true, 1) : sum_sizes(n, x, true, k->xx);
}

Real strided_norm2(Index n, Strided x)
{
    Real sum = re(run(squares_piece, n, x, x, .xx = 1));
    if (!unlikely(sum < SAFE_MIN / ULP || sum > REAL_MAX)) return sqrt(sum);

    /* Scaled by this power of two, every square that matters is a normal number. */
    const Real stretch = PICK(0x1p90F, 0x1p600, 0x1p90F, 0x1p600);
    Real factor = sum < 1 ? stretch : 1 / stretch;
    return sqrt(re(run_in_pieces(squares_piece, n, x, x, &(Constants){.xx = factor}))) / factor;
}

OPERATION(abs1_piece)
{
    if (contiguous(x, y)) return kernel(sum_run_abs1)(n, x.data);
    return sum_sizes(n, x, false, 1);
}

Real strided_sum_abs1(Index n, Strided x) { return re(run(abs1_piece, n, x, x, 0)); }

Index largest_in_strided(Index n, Strided x)
{
    Real largest = abs1(*x.data);
    if (x.step == 1 && n > 3 && !isnan(largest)) return kernel(largest_in_run)(n, x.data);
    Index found = 0;
    for (Index first = 1; first < n; first += 4) {
        const Scalar *four = x.data + first * x.step;
        if (first + 4 <= n) { /* few of these hold a new largest */
            Real most = largest;
            FOR_EACH (i, 0, 4) {
                Real size = lone_sum(lone_abs(lone_at(four + i * x.step)));
                most = size > most ? size : most;
            }
            if (!(most > largest)) continue;
        }
        for (Index i = 0; i < min(4, n - first); i++)
            if (abs1(four[i * x.step]) > largest)
                largest = abs1(four[i * x.step]), found = first + i;
    }
    return found;
}
