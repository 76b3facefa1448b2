/* The least lengths of the two-stage routines' arrays. They follow the public ilaenv2stage_, which
 * a program may replace, as Netlib's tests do. */
#pragma once

#include "core/scalar.h"

#include <string.h>

EXPORT int32_t ilaenv2stage_(const int32_t *ispec, const char *name, const char *opts,
                             const int32_t *n1, const int32_t *n2, const int32_t *n3,
                             const int32_t *n4, size_t name_length, size_t opts_length);

#define BOTH_STAGES PICK("SSYTRD_2STAGE", "DSYTRD_2STAGE", "CHETRD_2STAGE", "ZHETRD_2STAGE")
#define FIRST_STAGE PICK("SSYTRD_SY2SB", "DSYTRD_SY2SB", "CHETRD_HE2HB", "ZHETRD_HE2HB")
#define SECOND_STAGE PICK("SSYTRD_SB2ST", "DSYTRD_SB2ST", "CHETRD_HB2ST", "ZHETRD_HB2ST")

enum { ASK_BANDWIDTH = 1, ASK_BLOCK_SIZE, ASK_REFLECTOR_LENGTH, ASK_WORK_LENGTH };

static inline Index ask_two_stage(int32_t question, const char *routine, Index n, Index kd,
                                  Index ib)
{
    const int32_t sizes[] = {(int32_t)n, (int32_t)kd, (int32_t)ib, -1};
    return ilaenv2stage_(&question, routine, "N", sizes, sizes + 1, sizes + 2, sizes + 3,
                         strlen(routine), 1);
}

static inline Index two_stage_bandwidth(Index n)
{
    return ask_two_stage(ASK_BANDWIDTH, BOTH_STAGES, n, -1, -1);
}

typedef struct {
    Index reflectors, work;
} TwoStageLengths;

static inline TwoStageLengths two_stage_lengths(const char *routine, Index n, Index kd)
{
    Index ib = ask_two_stage(ASK_BLOCK_SIZE, routine, n, kd, -1);
    return (TwoStageLengths){ask_two_stage(ASK_REFLECTOR_LENGTH, routine, n, kd, ib),
                             ask_two_stage(ASK_WORK_LENGTH, routine, n, kd, ib)};
}

/* A driver's work array holds both. */
static inline Index dense_two_stage_work(Index n)
{
    TwoStageLengths lengths = two_stage_lengths(BOTH_STAGES, n, two_stage_bandwidth(n));
    return lengths.reflectors + lengths.work;
}

static inline Index band_two_stage_work(Index n, Index kd)
{
    TwoStageLengths lengths = two_stage_lengths(SECOND_STAGE, n, kd);
    return lengths.reflectors + lengths.work;
}
