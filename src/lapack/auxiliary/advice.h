/* What ilaenv and its kin tell callers who block their own algorithms, or size their work arrays.
 * Orthant's routines choose for themselves. Each gives -1 for a question that it does not know. */
#pragma once

#include "core/call.h"

Index advice(Index question, Text routine, Index n1, Index n2, Index n3, Index n4) INTERNAL(advice);

/* For the multishift QR algorithm on an active block of the given order. */
Index multishift_advice(Index question, Text routine, Index order) INTERNAL(multishift_advice);

Index two_stage_advice(Index question, Text routine, char vectors, Index n, Index bandwidth,
                       Index block_size, Index reserved) INTERNAL(two_stage_advice);

enum {
    BLOCK_SIZE = 1,
    LEAST_BLOCK_SIZE,
    BLOCKING_CROSSOVER,
    OLD_SHIFT_COUNT,
    LEAST_COLUMN_COUNT,
    SVD_CROSSOVER,
    PROCESSOR_COUNT,
    OLD_MULTISHIFT_CROSSOVER,
    DIVIDE_AND_CONQUER_LEAF,
    HAS_NAN,
    HAS_INFINITY,
    MULTISHIFT_CROSSOVER,
    DEFLATION_WINDOW,
    NIBBLE_PERCENTAGE,
    SHIFT_COUNT,
    ACCUMULATION,
    SWEEP_COST,
    TWO_STAGE_BANDWIDTH = 17, /* LAPACK uses the number twice */
    TWO_STAGE_BLOCK_SIZE,
    TWO_STAGE_REFLECTOR_LENGTH,
    TWO_STAGE_WORK_LENGTH,
    TWO_STAGE_RESERVED,
};
