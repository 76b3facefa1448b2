/* Where an entry sends a call for which offloads() holds. Each of these completes it. */
#pragma once

#include "core/call.h"
#include "core/gpu.h"
#include "offload/job.h"

/* Known to be false in an entry that is inlined, so that the usual path pays nothing. */
#define offloads(call, m, n, k) ((call)->is_apart && is_for_gpu(m, n, k))

__attribute__((cold)) Index offload_job(const GpuJob *job) TYPED(offload_job);
#define offload(job_kind, ...) offload_job(&(GpuJob){.kind = job_kind, .c = __VA_ARGS__})

__attribute__((cold)) Index offload_gesv(Matrix A, Integers pivots, Matrix B) TYPED(offload_gesv);
__attribute__((cold)) Index offload_posv(char uplo, Matrix A, Matrix B) TYPED(offload_posv);
