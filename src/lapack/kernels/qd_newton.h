#pragma once

#include "core/dispatch.h"

enum { POLISH_GRAIN = 64 };

/* Newton's step from each of `count` guesses to an eigenvalue of the qd array (q, e), whose e ends in 0.
 * The guesses and the steps are padded to a multiple of POLISH_GRAIN. */
void find_newton_steps(Index n, Index count, const Real *q, const Real *e, const Real *guesses,
                       Real *steps) REAL_KERNEL(find_newton_steps);
