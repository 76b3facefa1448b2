/* A strict test double of the CUDA calls that the GPU module makes. It aborts on:
 *
 *  - an access outside an allocation, or to the wrong kind of memory;
 *  - two accesses, one of them a write, that no stream, event or wait puts in order;
 *  - pinned memory that the host changes while a transfer may be using it;
 *  - freeing what is in use, or twice; and new work after an error.
 *
 * New memory holds NaN, and so does a download until the host has waited for it.
 * The module's clock is the double's too. */
#pragma once

#pragma GCC visibility push(default)
#include <cusolverDn.h>
#pragma GCC visibility pop

#include <complex.h>
#include <stdbool.h>

/* testing/gpu/conftest.py mirrors this. */
typedef struct {
    /* What a test may set. */
    long capacity;     /* bytes of device memory */
    long failing_call; /* this one and all after it fail; 0 for none */
    long has_no_device, refuses_memory, spoils_pivots, fails_to_converge, largest_eigenproblem;
    long ordinal;       /* the calling thread's device */
    double link_rate;   /* bytes a second */
    double device_rate; /* multiplications a second */
    double cpu_seconds; /* what passes on the clock when no CUDA call is made */

    /* What it may read. */
    long calls, kernels, sent, received, live_objects, device_bytes, peak_bytes, last_error;
    long overlapped_uploads, overlapped_downloads; /* those that could run beside a kernel */
} Controls;

extern Controls cuda_double;

_Noreturn void violation(const char *rule);
#define insist(condition) ((condition) ? (void)0 : violation(#condition))

/* Counts a call, and says whether it fails. After a failure only cleaning up is allowed. */
bool fails(void);

void *new_object(size_t bytes);
void delete_object(void *object);

/* Starts a kernel, to which the accesses that follow belong. */
void launch(cudaStream_t stream, double multiplications);
void read_device(const void *first, size_t bytes);
void write_device(void *first, size_t bytes);

typedef double complex Wide;

/* A column-major matrix on the device. */
typedef struct {
    const void *data;
    long rows, cols, ld;
    cudaDataType type;
} Stored;

typedef enum { ALL, ON_AND_BELOW, ON_AND_ABOVE, BELOW, ABOVE } Region;

/* A dense copy on the heap, with zeros outside the region; and the way back, which frees it. */
Wide *load(Stored A, Region region);
void store(Wide *values, Stored A, Region region);
Wide widened(const void *number, cudaDataType type);
