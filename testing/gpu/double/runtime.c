/* The double's CUDA runtime. Work is done when it is asked for, and its order is checked with vector
 * clocks (Fidge; Mattern): each stream counts its operations, and knows some of the others'. */
#include "double.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { STREAMS = 4, WORD = 4, NAN_BYTE = 0xff };

typedef struct {
    int of[STREAMS];
} Clock;

struct CUstream_st {
    int index;
    Clock clock;
};

struct CUevent_st {
    Clock clock;
    int queries;
};

typedef struct {
    Clock written, read;
} History;

typedef struct Allocation {
    char *base;
    size_t bytes;
    bool is_pinned;
    History *words;
    struct Allocation *next;
} Allocation;

/* A transfer that the host has not waited for. */
typedef struct Transfer {
    int stream, count;
    char *pinned;
    size_t bytes;
    bool is_upload;
    struct Transfer *next;
    char contents[];
} Transfer;

__attribute__((visibility("default"))) Controls cuda_double = {
    .capacity = 1L << 30, .link_rate = 1e10, .device_rate = 1e12, .cpu_seconds = 1e-3};

static Allocation *allocations;
static Transfer *transfers;
static Clock issued, awaited, last_kernel, last_download;
static cudaStream_t running;
static int stream_count, ordinal_in_use;
static bool has_failed;
static double seconds;

void violation(const char *rule)
{
    fprintf(stderr, "CUDA double: not true after %ld calls: %s\n", cuda_double.calls, rule);
    abort();
}

static bool fails_in_cleaning(void)
{
    has_failed |= ++cuda_double.calls == cuda_double.failing_call;
    if (has_failed) cuda_double.last_error = cudaErrorLaunchFailure;
    return has_failed;
}

bool fails(void)
{
    insist(!has_failed);
    return fails_in_cleaning();
}

__attribute__((used)) int __wrap_clock_gettime(clockid_t clock, struct timespec *now)
{
    static long calls_before;
    insist(clock == CLOCK_MONOTONIC);
    if (calls_before == cuda_double.calls) seconds += cuda_double.cpu_seconds;
    calls_before = cuda_double.calls;
    *now = (struct timespec){(time_t)seconds, (long)((seconds - (double)(time_t)seconds) * 1e9)};
    return 0;
}

void *new_object(size_t bytes)
{
    cuda_double.live_objects++;
    return calloc(1, bytes);
}

void delete_object(void *object)
{
    insist(object && cuda_double.live_objects-- > 0);
    free(object);
}

static void learn(Clock *clock, Clock news)
{
    for (int s = 0; s < STREAMS; s++)
        if (news.of[s] > clock->of[s]) clock->of[s] = news.of[s];
}

static bool follows(Clock later, Clock earlier)
{
    for (int s = 0; s < STREAMS; s++)
        if (earlier.of[s] > later.of[s]) return false;
    return true;
}

/* The operation that has just begun, as a clock that knows nothing else. */
static Clock begin_operation(cudaStream_t stream)
{
    insist(stream && cuda_double.ordinal == ordinal_in_use);
    running = stream;
    learn(&stream->clock, awaited);
    Clock alone = {{0}};
    alone.of[stream->index] = stream->clock.of[stream->index] = ++issued.of[stream->index];
    return alone;
}

static void touch(const char *first, size_t bytes, bool is_pinned, bool writes)
{
    const Allocation *a = allocations;
    while (a && (uintptr_t)first - (uintptr_t)a->base >= a->bytes) a = a->next;
    bool is_in_bounds = a && a->is_pinned == is_pinned && bytes <= a->bytes - (first - a->base);
    insist(is_in_bounds && (first - a->base) % WORD == 0);

    History *word = a->words + (first - a->base) / WORD;
    for (size_t done = 0; done < bytes; done += WORD, word++) {
        insist(follows(running->clock, word->written));
        if (writes) insist(follows(running->clock, word->read));
        (writes ? &word->written : &word->read)->of[running->index] = issued.of[running->index];
    }
}

void read_device(const void *first, size_t bytes) { touch(first, bytes, false, false); }
void write_device(void *first, size_t bytes) { touch(first, bytes, false, true); }

void launch(cudaStream_t stream, double multiplications)
{
    last_kernel = begin_operation(stream);
    cuda_double.overlapped_downloads += !follows(stream->clock, last_download);
    cuda_double.kernels++;
    seconds += multiplications / cuda_double.device_rate;
}

static bool is_all_nan(const char *bytes, size_t count)
{
    return (unsigned char)bytes[0] == NAN_BYTE && memcmp(bytes, bytes + 1, count - 1) == 0;
}

static void wait_for(Clock clock)
{
    learn(&awaited, clock);
    for (Transfer **link = &transfers; *link;) {
        Transfer *t = *link;
        if (t->count > awaited.of[t->stream]) {
            link = &t->next;
            continue;
        }
        if (t->is_upload) insist(memcmp(t->pinned, t->contents, t->bytes) == 0);
        else insist(is_all_nan(t->pinned, t->bytes));
        memcpy(t->pinned, t->contents, t->bytes);
        *link = t->next;
        free(t);
    }
}

cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                              size_t width, size_t height, enum cudaMemcpyKind kind,
                              cudaStream_t stream)
{
    if (fails()) return cudaErrorLaunchFailure;
    bool is_upload = kind == cudaMemcpyHostToDevice;
    size_t bytes = width * height;
    insist(is_upload || kind == cudaMemcpyDeviceToHost);
    insist(bytes > 0 && width <= to_pitch && width <= from_pitch);
    insist((is_upload ? from_pitch : to_pitch) == width); /* all that this double provides for */

    Clock operation = begin_operation(stream);
    Transfer *t = malloc(sizeof *t + bytes);
    *t = (Transfer){
        stream->index, issued.of[stream->index], is_upload ? (char *)from : to, bytes, is_upload,
        transfers};
    transfers = t;
    for (size_t line = 0; line < height; line++) {
        const char *source = (const char *)from + line * from_pitch;
        char *target = (char *)to + line * to_pitch;
        touch(source, width, is_upload, false);
        touch(target, width, !is_upload, true);
        memcpy(t->contents + line * width, source, width);
        if (is_upload) memcpy(target, source, width);
        else memset(target, NAN_BYTE, width);
    }

    if (is_upload) cuda_double.overlapped_uploads += !follows(stream->clock, last_kernel);
    else last_download = operation;
    *(is_upload ? &cuda_double.sent : &cuda_double.received) += (long)bytes;
    seconds += (double)bytes / cuda_double.link_rate;
    return cudaSuccess;
}

static void *allocate(size_t bytes, bool is_pinned)
{
    Allocation *a = new_object(sizeof *a);
    *a = (Allocation){malloc(bytes), bytes, is_pinned, calloc(bytes / WORD + 1, sizeof(History)),
                      allocations};
    allocations = a;
    cuda_double.device_bytes += is_pinned ? 0 : (long)bytes;
    if (cuda_double.device_bytes > cuda_double.peak_bytes)
        cuda_double.peak_bytes = cuda_double.device_bytes;
    return memset(a->base, NAN_BYTE, bytes);
}

static cudaError_t deallocate(void *memory, bool is_pinned)
{
    Allocation **link = &allocations;
    while (*link && (*link)->base != memory) link = &(*link)->next;
    Allocation *a = *link;
    insist(a && a->is_pinned == is_pinned);
    insist(has_failed || follows(awaited, issued));
    cuda_double.device_bytes -= is_pinned ? 0 : (long)a->bytes;
    *link = a->next;
    free(a->base);
    free(a->words);
    delete_object(a);
    return fails_in_cleaning() ? cudaErrorLaunchFailure : cudaSuccess;
}

cudaError_t cudaMalloc(void **memory, size_t bytes)
{
    if (fails()) return cudaErrorLaunchFailure;
    if (cuda_double.refuses_memory || cuda_double.device_bytes + (long)bytes > cuda_double.capacity)
        return cuda_double.last_error = cudaErrorMemoryAllocation;
    *memory = allocate(bytes, false);
    return cudaSuccess;
}

cudaError_t cudaHostAlloc(void **memory, size_t bytes, unsigned flags)
{
    insist(flags == cudaHostAllocDefault);
    if (fails()) return cudaErrorMemoryAllocation;
    *memory = allocate(bytes, true);
    return cudaSuccess;
}

cudaError_t cudaFree(void *memory) { return deallocate(memory, false); }
cudaError_t cudaFreeHost(void *memory) { return deallocate(memory, true); }

cudaError_t cudaMemGetInfo(size_t *unused, size_t *total)
{
    if (fails()) return cudaErrorLaunchFailure;
    *total = cuda_double.capacity;
    *unused = cuda_double.capacity - cuda_double.device_bytes;
    return cudaSuccess;
}

cudaError_t cudaGetDevice(int *ordinal)
{
    if (cuda_double.has_no_device) cuda_double.failing_call = cuda_double.calls + 1;
    if (fails()) return cudaErrorNoDevice;
    *ordinal = (int)cuda_double.ordinal;
    return cudaSuccess;
}

cudaError_t cudaSetDevice(int ordinal)
{
    if (fails_in_cleaning()) return cudaErrorLaunchFailure;
    cuda_double.ordinal = ordinal;
    return cudaSuccess;
}

cudaError_t cudaGetLastError(void)
{
    cudaError_t error = cuda_double.last_error;
    cuda_double.last_error = cudaSuccess;
    return error;
}

const char *cudaGetErrorString(cudaError_t error)
{
    return error == cudaErrorNoDevice ? "no device" : "injected";
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags)
{
    insist(flags == cudaStreamNonBlocking && stream_count < STREAMS);
    if (fails()) return cudaErrorLaunchFailure;
    *stream = new_object(sizeof **stream);
    (*stream)->index = stream_count++;
    ordinal_in_use = (int)cuda_double.ordinal;
    return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    delete_object(stream);
    return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream)
{
    if (fails_in_cleaning()) return cudaErrorLaunchFailure;
    wait_for(stream->clock);
    return cudaSuccess;
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags)
{
    insist(flags == 0);
    if (fails()) return cudaErrorLaunchFailure;
    learn(&stream->clock, event->clock);
    return cudaSuccess;
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags)
{
    insist(flags == cudaEventDisableTiming);
    if (fails()) return cudaErrorLaunchFailure;
    *event = new_object(sizeof **event);
    return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event)
{
    delete_object(event);
    return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream)
{
    if (fails()) return cudaErrorLaunchFailure;
    *event = (struct CUevent_st){stream->clock, 0};
    return cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event)
{
    if (fails()) return cudaErrorLaunchFailure;
    wait_for(event->clock);
    return cudaSuccess;
}

/* An event is ready the second time that it is asked. */
cudaError_t cudaEventQuery(cudaEvent_t event)
{
    if (fails()) return cudaErrorLaunchFailure;
    if (event->queries++ == 0) return cuda_double.last_error = cudaErrorNotReady;
    wait_for(event->clock);
    return cudaSuccess;
}
