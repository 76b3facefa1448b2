/* How one kind of job is done with a GPU. */
#pragma once

#include "vendor.h"

typedef struct {
    double multiplications, sent, received; /* the last two count elements */
    bool overlaps;                          /* whether the transfers hide behind the work */
} Demand;

typedef struct {
    const char *name;
    /* False for a case in which the vendor's routine might not behave as Orthant's does. */
    bool (*suits)(const GpuJob *job);
    Demand (*demand)(const GpuJob *job);
    Room (*room)(const GpuJob *job);
    /* With the device claimed and the room reserved. It may stop at any point. */
    void (*attempt)(const GpuJob *job, Traffic *traffic);
    /* With the device released: does on the CPU whatever the attempt left undone. */
    Index (*complete)(const GpuJob *job, const Traffic *traffic);
    /* For a job larger than the device: smaller jobs, each run anywhere. May be NULL. */
    Index (*by_halves)(const GpuJob *job);
} Method;

extern const Method gemm_method TYPED(gemm_method);
extern const Method syrk_method TYPED(syrk_method);
extern const Method trsm_method TYPED(trsm_method);
extern const Method getrf_method TYPED(getrf_method);
extern const Method potrf_method TYPED(potrf_method);
extern const Method syevd_method TYPED(syevd_method);

/* host->anywhere or host->on_cpu. */
typedef Index Runner(const GpuJob *job);

static inline double elements_of(Index rows, Index cols) { return (double)rows * (double)cols; }

/* Whether a number of this size can be squared and inverted, as the vendor's code may do. */
static inline bool is_ordinary(Real size) { return size > sqrt(SAFE_MIN) && size < sqrt(SAFE_MAX); }

/* A range of at most MOST_STEPS that cover [0, total); the later ones may be empty. */
static inline Range step_of(Index total, Index grain, Index step)
{
    Index width = round_up(ceil_div(total, MOST_STEPS), grain);
    return (Range){min(step * width, total), min((step + 1) * width, total)};
}

/* C := beta C - A B */
static inline GpuJob subtraction_job(Operand A, Operand B, Scalar beta, Matrix C)
{
    return (GpuJob){GEMM_JOB, C, A, B, .alpha = -1, .beta = beta};
}
