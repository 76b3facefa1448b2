/* Whether a job is quicker on the GPU. All of these need the device claimed. */
#pragma once

#include "method.h"

typedef struct {
    double cpu, gpu; /* seconds; the second is infinite if the rates could not be measured */
} Forecast;

/* The first forecast for a routine, precision and thread count measures its rates. */
Forecast forecast(const Method *method, const GpuJob *job) TYPED(forecast);

bool favours_gpu(const Method *method, const GpuJob *job, Forecast forecast) TYPED(favours_gpu);

/* Tells the model how long an attempt took. */
void note_outcome(const Method *method, const GpuJob *job, Forecast forecast, double seconds)
    TYPED(note_outcome);
