/* The double computes in double complex, whatever the type. */
#include "double.h"

#include <stdlib.h>

static bool is_single(cudaDataType type) { return type == CUDA_R_32F || type == CUDA_C_32F; }
static int parts_of(cudaDataType type) { return type == CUDA_C_32F || type == CUDA_C_64F ? 2 : 1; }
static size_t size_of(cudaDataType type) { return parts_of(type) * (is_single(type) ? 4 : 8); }

Wide widened(const void *number, cudaDataType type)
{
    Wide value = 0;
    for (int p = 0; p < parts_of(type); p++)
        ((double *)&value)[p] =
            is_single(type) ? ((const float *)number)[p] : ((const double *)number)[p];
    return value;
}

static void narrow(Wide value, void *number, cudaDataType type)
{
    for (int p = 0; p < parts_of(type); p++)
        if (is_single(type)) ((float *)number)[p] = (float)((double *)&value)[p];
        else ((double *)number)[p] = ((double *)&value)[p];
}

static void move(Wide *values, Stored A, Region region, bool stores)
{
    size_t size = size_of(A.type);
    insist(A.rows > 0 && A.cols > 0 && A.ld >= A.rows && (uintptr_t)A.data % size == 0);
    for (long j = 0; j < A.cols; j++) {
        long top = region == ON_AND_BELOW ? j : region == BELOW ? j + 1 : 0;
        long end = region == ON_AND_ABOVE ? j + 1 : region == ABOVE ? j : A.rows;
        char *column = (char *)A.data + j * A.ld * size;
        if (top == end) continue;
        if (stores) write_device(column + top * size, (end - top) * size);
        else read_device(column + top * size, (end - top) * size);
        for (long i = top; i < end; i++)
            if (stores) narrow(values[i + j * A.rows], column + i * size, A.type);
            else values[i + j * A.rows] = widened(column + i * size, A.type);
    }
}

Wide *load(Stored A, Region region)
{
    Wide *values = calloc(A.rows * A.cols, sizeof *values);
    move(values, A, region, false);
    return values;
}

void store(Wide *values, Stored A, Region region)
{
    move(values, A, region, true);
    free(values);
}
