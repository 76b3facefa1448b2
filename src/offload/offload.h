/* Where an entry sends a call for which offloads() holds. Each of these completes it. */
#pragma once

#include "core/gpu.h"
#include "offload/job.h"

__attribute__((cold)) Index offload_job(const GpuJob *job) TYPED(offload_job);
#define offload(job_kind, ...) offload_job(&(GpuJob){.kind = job_kind, .c = __VA_ARGS__})

__attribute__((cold)) Index offload_gesv(Matrix A, Integers pivots, Matrix B) TYPED(offload_gesv);
__attribute__((cold)) Index offload_posv(char uplo, Matrix A, Matrix B) TYPED(offload_posv);
