/* As rfp_copy(), a column of the other form at a time. */
#pragma once

#include "core/dispatch.h"
#include "core/shaped.h"

void copy_into_rfp(const Operand *R, const Shaped *other) KERNEL(copy_into_rfp);
void copy_out_of_rfp(const Operand *R, const Shaped *other) KERNEL(copy_out_of_rfp);
