/* The GPU, which one thread at a time may claim.
 *
 * The first CUDA error prints its line and sets `failed`. Every later CUDA call is then skipped, so
 * the algorithms have no error paths: they run to their end, and then see what has arrived. */
#pragma once

#include <cublas_v2.h>
#include <cuda_runtime_api.h>
#include <cusolverDn.h>

#include "core/base.h"

enum { STAGES = 4, BUFFERS = 3, MOST_STEPS = 16, MOST_DOWNLOADS = 2 * MOST_STEPS };

/* More than any device has, though a few such can be added. */
#define TOO_MANY_BYTES (PTRDIFF_MAX / 8)

/* A pinned buffer, and the end of the last transfer that used it. */
typedef struct {
    void *memory;
    cudaEvent_t transferred;
} Stage;

/* One direction of the link. */
typedef struct {
    cudaStream_t stream;
    Stage stages[STAGES];
} Lane;

typedef struct {
    Index bytes[BUFFERS];
} Room;

typedef struct {
    bool failed, is_shrunken;
    Lane up, down;
    cudaStream_t work;
    cudaEvent_t computed[MOST_DOWNLOADS];
    cublasHandle_t blas;
    cusolverDnHandle_t solver;
    cusolverDnParams_t solver_options;
    void *buffers[BUFFERS];
    Room room;
} Device;

extern Device device INTERNAL(device);

/* The module's tuned(). */
static inline Index sized(Index normal, Index shrunken)
{
    return device.is_shrunken ? shrunken : normal;
}

static inline Index stage_bytes(void) { return sized(8 << 20, 2048); }

/* Starts the device if need be. False if another thread has it, or it is out of use. */
bool claim_device(bool is_shrunken) INTERNAL(claim_device);

/* Waits for all that was started. After a failure it gives back every resource. */
void release_device(void) INTERNAL(release_device);

typedef enum { RESERVED, ROOM_FOR_LESS, NO_ROOM } Reservation;

/* Makes each of the buffers at least so large, losing what they held. */
Reservation reserve(Room wanted) INTERNAL(reserve);

/* Prints its line once only. The device stays in use, since memory may be freed. */
void report_lack_of_memory(void) INTERNAL(report_lack_of_memory);

void fail_device(const char *function, const char *reason) INTERNAL(fail_device);
bool runtime_succeeded(const char *function, cudaError_t status) INTERNAL(runtime_succeeded);
bool blas_succeeded(const char *function, cublasStatus_t status) INTERNAL(blas_succeeded);
bool solver_succeeded(const char *function, cusolverStatus_t status) INTERNAL(solver_succeeded);

#define CHECKED(succeeded, function, ...)                                                          \
    ((void)(device.failed || succeeded(#function, function(__VA_ARGS__))))
#define RUNTIME(...) CHECKED(runtime_succeeded, __VA_ARGS__)
#define BLAS(...) CHECKED(blas_succeeded, __VA_ARGS__)
#define SOLVER(...) CHECKED(solver_succeeded, __VA_ARGS__)
