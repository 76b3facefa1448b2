/* The module's entry, which decides where a job runs. docs/gpu.md describes the whole. */
#include "cost.h"

#include <stdio.h>

const GpuHost *_Atomic host;

static const Method *const methods[JOB_KINDS] = {
    [GEMM_JOB] = &gemm_method,   [SYRK_JOB] = &syrk_method,   [TRSM_JOB] = &trsm_method,
    [GETRF_JOB] = &getrf_method, [POTRF_JOB] = &potrf_method, [SYEVD_JOB] = &syevd_method,
};

typedef enum { ON_CPU, BY_HALVES, ON_GPU } Route;

static Route route_by_room(const Method *method, const GpuJob *job)
{
    Reservation reservation = reserve(method->room(job));
    if (reservation == RESERVED) return ON_GPU;
    if (reservation == ROOM_FOR_LESS && method->by_halves) return BY_HALVES;
    report_lack_of_memory();
    return ON_CPU;
}

static void announce(const Method *method, const GpuJob *job, Route route, Forecast expected)
{
    static const char *const routes[] = {"on the CPU", "by halves", "on the GPU"};
    char reason[80] = "";
    if (expected.cpu > 0)
        snprintf(reason, sizeof reason, " (expecting %.3g s on the CPU, %.3g s on the GPU)",
                 expected.cpu, expected.gpu);
    fprintf(stderr, "orthant: GPU: %c%s %td x %td x %td %s%s\n", PICK('s', 'd', 'c', 'z'),
            method->name, job->c.rows, job->c.cols, job_depth(job), routes[route], reason);
}

EXPORT GpuEntry run_job __asm__(GPU_ENTRY_NAME);

Index run_job(const GpuHost *library, const GpuJob *job)
{
    host = library;
    const Method *method = methods[job->kind];
    if (!method->suits(job) || !claim_device(host->is_shrunken)) return host->on_cpu(job);

    Forecast expected = host->is_forced ? (Forecast){0, 0} : forecast(method, job);
    bool pays = host->is_forced || favours_gpu(method, job, expected);
    double start = seconds_now();
    Route route = pays ? route_by_room(method, job) : ON_CPU;
    if (host->is_verbose) announce(method, job, route, expected);
    Traffic traffic = {.count = 0};
    if (route == ON_GPU) {
        method->attempt(job, &traffic);
        if (!host->is_forced) note_outcome(method, job, expected, seconds_now() - start);
    }
    release_device();

    if (route == ON_GPU) return method->complete(job, &traffic);
    return route == BY_HALVES ? method->by_halves(job) : host->on_cpu(job);
}
