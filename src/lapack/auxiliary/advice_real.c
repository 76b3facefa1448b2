#include "lapack/auxiliary/advice.h"

#include "core/scalar.h"

#if !IS_SINGLE /* nothing here has a precision, and double is always built */

enum { USUAL_BLOCK = 32 };

/* Whether the name has these capitals and digits from position `from` on. */
static bool spells(Text name, size_t from, const char *capitals)
{
    for (size_t i = 0; i < from; i++)
        if (i >= name.length || !name.letters[i]) return false;
    for (; *capitals; capitals++, from++)
        if (from >= name.length || (name.letters[from] | 0x20) != (*capitals | 0x20)) return false;
    return true;
}

/* A name is a precision, two letters for the kind of matrix, and the operation. */
static bool works_on(Text routine, const char *kind) { return spells(routine, 1, kind); }
static bool performs(Text routine, const char *operation) { return spells(routine, 3, operation); }

static Index block_size(Text routine, Index n2, Index n4)
{
    if (works_on(routine, "GB")) return n4 > 2 * USUAL_BLOCK ? USUAL_BLOCK : 1;
    if (works_on(routine, "PB")) return n2 > 2 * USUAL_BLOCK ? USUAL_BLOCK : 1;
    if (works_on(routine, "ST")) return 1;
    bool is_triangular_work = performs(routine, "TRF") || performs(routine, "TRI") ||
                              performs(routine, "UUM") || performs(routine, "GST") ||
                              performs(routine, "EVC");
    return is_triangular_work ? 2 * USUAL_BLOCK : USUAL_BLOCK;
}

static Index blocking_crossover(Text routine)
{
    if (performs(routine, "TRD")) return USUAL_BLOCK;
    const char *const orthogonal[] = {"QRF", "RQF", "LQF", "QLF", "HRD", "BRD", "HD3",
                                      "GQR", "GRQ", "GLQ", "GQL", "GHR", "GTR", "GBR"};
    for (Index i = 0; i < COUNT_OF(orthogonal); i++)
        if (performs(routine, orthogonal[i])) return 4 * USUAL_BLOCK;
    return 0;
}

Index advice(Index question, Text routine, Index n1, Index n2, Index n3, Index n4)
{
    switch (question) {
    case BLOCK_SIZE: return block_size(routine, n2, n4);
    case LEAST_BLOCK_SIZE: return works_on(routine, "SYTRF") ? 8 : 2;
    case BLOCKING_CROSSOVER: return blocking_crossover(routine);
    case OLD_SHIFT_COUNT: return 6;
    case LEAST_COLUMN_COUNT: return 2;
    case SVD_CROSSOVER: return min(n1, n2) * 8 / 5;
    case OLD_MULTISHIFT_CROSSOVER: return 50;
    case DIVIDE_AND_CONQUER_LEAF: return 25;
    case PROCESSOR_COUNT:
    case HAS_NAN:
    case HAS_INFINITY: return 1;
    default: return multishift_advice(question, routine, n3 - n2 + 1);
    }
}

static Index shift_count(Index order)
{
    if (order < 150) return order < 30 ? 2 : order < 60 ? 4 : 10;
    if (order < 590) return order / lround(log2((double)order)) / 2 * 2;
    return order < 3000 ? 64 : order < 6000 ? 128 : 256;
}

/* 0 to apply reflections one by one, 1 to multiply by their product, 2 to use its structure too. */
static Index accumulation(Text routine, Index order)
{
    const Index worthwhile = 14;
    if (works_on(routine, "GGH")) return order >= worthwhile ? 2 : 1;
    if (performs(routine, "EXC")) return order >= worthwhile ? 2 : 0;
    bool is_sweep = works_on(routine, "HSEQR") || works_on(routine, "LAQR");
    return is_sweep && shift_count(order) >= worthwhile ? 2 : 0;
}

Index multishift_advice(Index question, Text routine, Index order)
{
    switch (question) {
    case MULTISHIFT_CROSSOVER: return 75;
    case DEFLATION_WINDOW: return shift_count(order) * (order > 500 ? 3 : 2) / 2;
    case NIBBLE_PERCENTAGE: return 14;
    case SHIFT_COUNT: return shift_count(order);
    case ACCUMULATION: return accumulation(routine, order);
    case SWEEP_COST: return 10;
    default: return -1;
    }
}

/* A program that defines its own ilaenv_, as Netlib's tests do, expects work lengths to follow it. */
EXPORT int32_t ilaenv_(const int32_t *ispec, const char *name, const char *opts, const int32_t *n1,
                       const int32_t *n2, const int32_t *n3, const int32_t *n4, size_t name_length,
                       size_t opts_length);

static Index panel_block_size(Text routine, Index n, Index kd)
{
    const int32_t question = BLOCK_SIZE, rows = (int32_t)n, cols = (int32_t)kd, unused = -1;
    const char name[] = {routine.letters[0], 'G', 'E', 'Q', 'R', 'F'};
    return ilaenv_(&question, name, " ", &rows, &cols, &unused, &unused, sizeof name, 1);
}

/* The documented minimum for ?sytrd_2stage, its halves _sy2sb and _sb2st, and their like. */
static Index two_stage_work_length(Text routine, Index n, Index kd)
{
    bool is_bidiagonal = performs(routine, "BRD");
    if (!is_bidiagonal && !performs(routine, "TRD")) return 1;
    Index sides = is_bidiagonal ? 2 : 1, nb = panel_block_size(routine, n, kd);
    if (spells(routine, 7, "2STAG"))
        return n * (sides * kd + max(kd + 1, nb) + kd + 1) + max(2 * kd * kd, kd);
    if (spells(routine, 9, "2SB") || spells(routine, 9, "2HB") || spells(routine, 9, "2GB"))
        return n * (kd + max(kd, nb)) + 2 * kd * kd;
    if (spells(routine, 8, "B2")) return n * ((sides + 1) * kd + 1) + kd;
    return 1;
}

Index two_stage_advice(Index question, Text routine, char vectors, Index n, Index bandwidth,
                       Index block_size, Index reserved)
{
    if (question == TWO_STAGE_REFLECTOR_LENGTH)
        return max(4 * n, 1) + (is(vectors, 'N') ? 0 : block_size);

    bool is_complex = spells(routine, 0, "C") || spells(routine, 0, "Z");
    if (!is_complex && !spells(routine, 0, "S") && !spells(routine, 0, "D")) return -1;
    switch (question) {
    case TWO_STAGE_BANDWIDTH: return is_complex ? 16 : 32;
    case TWO_STAGE_BLOCK_SIZE: return 16;
    case TWO_STAGE_WORK_LENGTH: return max(two_stage_work_length(routine, n, bandwidth), 1);
    case TWO_STAGE_RESERVED: return reserved;
    default: return -1;
    }
}
#endif
