/* The cost model. It times the link once, and each routine on a sample problem, on both processors.
 * Where it must guess, it errs towards the CPU. */
#include "cost.h"

#include <stdlib.h>

enum { THREAD_CLASSES = 11, SIZE_CLASSES = 64, LOSSES_ALLOWED = 2 };

static const double least_gain = 1.25;

typedef struct {
    double latency, per_sent, per_received; /* seconds; the last two for an element, with staging */
} Link;

/* The seconds of a sample problem. The device's are without transfers. */
typedef struct {
    double multiplications, cpu, device;
} Sample;

/* By the logarithm of the thread count, on which staging depends too. Eigenvectors count apart. */
static struct Rates {
    Link link;
    Sample samples[JOB_KINDS + 1];
    unsigned char losses[JOB_KINDS + 1][SIZE_CLASSES]; /* in a row, by the logarithm of the work */
} all_rates[THREAD_CLASSES];

static struct Rates *rates(void) { return &all_rates[ilogb((double)host->threads())]; }
static Index row_of(const GpuJob *job) { return job->wants_vectors ? JOB_KINDS : job->kind; }

/* Irregular numbers, under a diagonal that may dominate them. */
static void fill_sample(Matrix A, bool dominates)
{
    uint32_t state = 1;
    for (Index j = 0; j < A.cols; j++) {
        for (Index i = 0; i < A.rows; i++) {
            state = state * 69069 + 1;
            at(A, i, j) = (Real)(state >> 8) / (1 << 24) - (Real)0.5;
        }
        if (dominates) at(A, j, j) = (Real)A.rows;
    }
}

/* `count` matrices of order n, side by side, with the room reserved on the device; else NULL. */
static Scalar *sample_memory(Index n, Index count, Room room)
{
    if (reserve(room) != RESERVED) {
        report_lack_of_memory();
        return NULL;
    }
    Scalar *memory = malloc(count * n * n * sizeof *memory);
    if (!memory) fail_device("malloc", "out of memory");
    return memory;
}

static Link measure_link(void)
{
    Index n = sized(2048, 24);
    Scalar *memory = sample_memory(n, 1, (Room){{device_bytes(n, n, false)}});
    if (!memory) return (Link){0, 0, 0};
    Matrix here = column_major(memory, n, n, n), there = device_matrix(0, n, n, false);
    fill_sample(here, false);

    Link best = {INFINITY, INFINITY, INFINITY};
    for (Index round = 0; round < 2; round++) {
        Traffic traffic = {.count = 0};
        double start = seconds_now();
        upload(&traffic, (Copy){.from = operand(here), .to = there});
        RUNTIME(cudaStreamSynchronize, device.work);
        double sent = seconds_now();
        download(&traffic, (Copy){.from = operand(there), .to = here}, whole_of(here));
        await_downloads(&traffic);
        double received = seconds_now();
        peek(there.data, 1, sizeof(Scalar), sizeof(Scalar));
        best.latency = fmin(best.latency, seconds_now() - received);
        best.per_sent = fmin(best.per_sent, (sent - start) / elements_of(n, n));
        best.per_received = fmin(best.per_received, (received - sent) / elements_of(n, n));
    }
    free(memory);
    return best;
}

/* A square problem of the job's kind, in three matrices: the last has room for a list. */
static GpuJob sample_like(const GpuJob *job, Index n, Scalar *memory)
{
    Operand A = operand(column_major(memory ? memory + n * n : NULL, n, n, n));
    void *list = memory ? memory + 2 * n * n : NULL;
    return (GpuJob){job->kind,
                    column_major(memory, n, n, n),
                    A,
                    A,
                    upper(A),
                    .alpha = 1,
                    .pivots = integers_of(list),
                    .w = list,
                    .uplo = 'L',
                    .wants_vectors = job->wants_vectors};
}

/* The first round also starts threads and loads the device's code. */
static Sample measure_sample(const Method *method, const GpuJob *job)
{
    Index n = sized(job->kind == GETRF_JOB || job->kind == POTRF_JOB ? 2048 : 1024, 16);
    GpuJob sample = sample_like(job, n, NULL);
    Scalar *memory = sample_memory(n, 3, method->room(&sample));
    if (!memory) return (Sample){0, 0, 0};
    sample = sample_like(job, n, memory);
    fill_sample(writable(sample.a), true);

    Sample best = {method->demand(&sample).multiplications, INFINITY, INFINITY};
    for (Index round = 0; round < 2 && !device.failed; round++) {
        fill_sample(sample.c, job->kind == POTRF_JOB);
        stopwatch = (Stopwatch){true, 0};
        method->attempt(&sample, &(Traffic){.count = 0});
        stopwatch.is_on = false;
        best.device = fmin(best.device, stopwatch.seconds);
        if (round > 0 && best.cpu > 0.2) continue; /* too long for starting up to have mattered */

        fill_sample(sample.c, job->kind == POTRF_JOB);
        double start = seconds_now();
        host->on_cpu(&sample);
        best.cpu = fmin(best.cpu, seconds_now() - start);
    }
    free(memory);
    return best;
}

Forecast forecast(const Method *method, const GpuJob *job)
{
    Link *link = &rates()->link;
    Sample *sample = &rates()->samples[row_of(job)];
    if (link->per_sent == 0) *link = measure_link();
    if (link->per_sent != 0 && sample->cpu == 0) *sample = measure_sample(method, job);
    if (sample->cpu == 0 || device.failed) return (Forecast){0, INFINITY};

    Demand demand = method->demand(job);
    double scale = demand.multiplications / sample->multiplications;
    /* Below the sample's size, a device is bound by its steps, which go as the order. */
    double work = sample->device * fmax(scale, cbrt(scale));
    double transfers = demand.sent * link->per_sent + demand.received * link->per_received;
    double hidden = demand.overlaps ? fmin(work, transfers) / 2 : 0;
    return (Forecast){sample->cpu * scale, 8 * link->latency + work + transfers - hidden};
}

static unsigned char *losses_at(const Method *method, const GpuJob *job)
{
    Index size_class = ilogb(method->demand(job).multiplications);
    return &rates()->losses[row_of(job)][clamp(size_class, 0, SIZE_CLASSES - 1)];
}

bool favours_gpu(const Method *method, const GpuJob *job, Forecast forecast)
{
    return forecast.gpu * least_gain < forecast.cpu && *losses_at(method, job) < LOSSES_ALLOWED;
}

/* One loss proves nothing: the call may have loaded new code onto the device. */
void note_outcome(const Method *method, const GpuJob *job, Forecast forecast, double seconds)
{
    unsigned char *losses = losses_at(method, job);
    *losses = seconds > forecast.cpu ? *losses + 1 : 0;
}
