#include "device.h"

#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

Device device;

static atomic_bool is_claimed; /* for good, once the device has failed */
static _Atomic pid_t owner;    /* the process that started the device, or 0 */
static int our_ordinal, callers_ordinal;
static Index most_bytes_kept;

void fail_device(const char *function, const char *reason)
{
    if (!device.failed)
        fprintf(stderr, "orthant: GPU: %s failed (%s); using the CPU\n", function, reason);
    device.failed = true;
}

bool runtime_succeeded(const char *function, cudaError_t status)
{
    if (status != cudaSuccess) fail_device(function, cudaGetErrorString(status));
    return !device.failed;
}

bool blas_succeeded(const char *function, cublasStatus_t status)
{
    if (status != CUBLAS_STATUS_SUCCESS) fail_device(function, cublasGetStatusString(status));
    return !device.failed;
}

bool solver_succeeded(const char *function, cusolverStatus_t status)
{
    if (status == CUSOLVER_STATUS_SUCCESS) return true;
    char reason[32];
    snprintf(reason, sizeof reason, "cuSOLVER status %d", (int)status);
    fail_device(function, reason);
    return false;
}

void report_lack_of_memory(void)
{
    static bool has_spoken;
    if (has_spoken || device.failed) return;
    fputs("orthant: GPU: too little device memory for a call; using the CPU\n", stderr);
    has_spoken = true;
}

static Index total_of(Room room)
{
    Index total = 0;
    for (Index i = 0; i < BUFFERS; i++) total += room.bytes[i];
    return total;
}

static void free_buffers(void)
{
    for (Index i = 0; i < BUFFERS; i++) {
        if (device.buffers[i]) runtime_succeeded("cudaFree", cudaFree(device.buffers[i]));
        device.buffers[i] = NULL;
        device.room.bytes[i] = 0;
    }
}

static bool allocate_buffers(Room room)
{
    free_buffers();
    for (Index i = 0; i < BUFFERS && !device.failed; i++) {
        if (room.bytes[i] == 0) continue;
        void *buffer;
        cudaError_t status = cudaMalloc(&buffer, (size_t)room.bytes[i]);
        if (status == cudaErrorMemoryAllocation) { /* another program was quicker */
            cudaGetLastError();
            return false;
        }
        if (!runtime_succeeded("cudaMalloc", status)) break;
        device.buffers[i] = buffer;
        device.room.bytes[i] = room.bytes[i];
    }
    return !device.failed;
}

Reservation reserve(Room wanted)
{
    Room grown;
    for (Index i = 0; i < BUFFERS; i++) grown.bytes[i] = max(wanted.bytes[i], device.room.bytes[i]);
    if (total_of(grown) == total_of(device.room)) return device.failed ? NO_ROOM : RESERVED;

    size_t unused = 0, total = 0;
    RUNTIME(cudaMemGetInfo, &unused, &total);
    if (device.failed) return NO_ROOM;
    most_bytes_kept = (Index)total / 8;
    /* cuBLAS and cuSOLVER allocate a little themselves. */
    Index available = ((Index)unused + total_of(device.room)) / 8 * 7;
    if (total_of(wanted) > available)
        return available >= sized(128 << 20, 8192) ? ROOM_FOR_LESS : NO_ROOM;
    /* Buffers that only grow suit calls of alternating shapes. */
    bool grows = total_of(grown) <= min(available, most_bytes_kept);
    return allocate_buffers(grows ? grown : wanted) ? RESERVED : NO_ROOM;
}

/* Not blocking, so that the program's own use of the default stream does not hold ours up. */
static void create_stream(cudaStream_t *stream)
{
    RUNTIME(cudaStreamCreateWithFlags, stream, cudaStreamNonBlocking);
}

static void create_event(cudaEvent_t *event)
{
    RUNTIME(cudaEventCreateWithFlags, event, cudaEventDisableTiming);
}

static void open_lane(Lane *lane)
{
    create_stream(&lane->stream);
    for (Stage *stage = lane->stages; stage < lane->stages + STAGES; stage++) {
        RUNTIME(cudaHostAlloc, &stage->memory, (size_t)stage_bytes(), cudaHostAllocDefault);
        create_event(&stage->transferred);
    }
}

static void close_lane(const Lane *lane)
{
    for (const Stage *stage = lane->stages; stage < lane->stages + STAGES; stage++) {
        if (stage->memory) cudaFreeHost(stage->memory);
        if (stage->transferred) cudaEventDestroy(stage->transferred);
    }
    if (lane->stream) cudaStreamDestroy(lane->stream);
}

static void start_device(void)
{
    open_lane(&device.up);
    open_lane(&device.down);
    create_stream(&device.work);
    for (Index i = 0; i < MOST_DOWNLOADS; i++) create_event(&device.computed[i]);
    BLAS(cublasCreate_v2, &device.blas);
    BLAS(cublasSetStream_v2, device.blas, device.work);
    SOLVER(cusolverDnCreate, &device.solver);
    SOLVER(cusolverDnSetStream, device.solver, device.work);
    SOLVER(cusolverDnCreateParams, &device.solver_options);
}

static void stop_device(void)
{
    if (device.solver_options) cusolverDnDestroyParams(device.solver_options);
    if (device.solver) cusolverDnDestroy(device.solver);
    if (device.blas) cublasDestroy_v2(device.blas);
    for (Index i = 0; i < MOST_DOWNLOADS; i++)
        if (device.computed[i]) cudaEventDestroy(device.computed[i]);
    if (device.work) cudaStreamDestroy(device.work);
    close_lane(&device.up);
    close_lane(&device.down);
    free_buffers();
    cudaGetLastError(); /* or the program would take our error for its own */
}

/* CUDA's state does not survive fork. */
static bool is_inherited(void)
{
    static _Atomic pid_t told;
    pid_t starter = owner, self = getpid();
    if (starter == 0 || starter == self) return false;
    if (!device.failed && atomic_exchange(&told, self) != self)
        fputs("orthant: GPU: a forked process cannot use its parent's device; using the CPU\n",
              stderr);
    return true;
}

bool claim_device(bool is_shrunken)
{
    if (is_inherited() || atomic_exchange(&is_claimed, true)) return false;
    callers_ordinal = our_ordinal;
    RUNTIME(cudaGetDevice, &callers_ordinal);
    if (owner == 0) our_ordinal = callers_ordinal;
    RUNTIME(cudaSetDevice, our_ordinal);
    if (owner == 0) {
        owner = getpid();
        device.is_shrunken = is_shrunken;
        start_device();
    }
    if (!device.failed) return true;
    release_device();
    return false;
}

void release_device(void)
{
    cudaStream_t streams[] = {device.up.stream, device.work, device.down.stream};
    for (Index i = 0; i < COUNT_OF(streams); i++)
        if (streams[i])
            runtime_succeeded("cudaStreamSynchronize", cudaStreamSynchronize(streams[i]));
    if (total_of(device.room) > most_bytes_kept) free_buffers();

    bool has_failed = device.failed;
    if (has_failed) stop_device();
    if (callers_ordinal != our_ordinal) cudaSetDevice(callers_ordinal);
    is_claimed = has_failed;
}
