/* Files in a kernels/ folder are compiled once for each instruction set, with KERNEL_ISA naming it.
 *
 *     Index cholesky_leaf(const Matrix *A) KERNEL(cholesky_leaf);    declares every copy
 *     kernel(cholesky_leaf)(&A)                                      calls this CPU's
 *
 * REAL_KERNEL is to KERNEL as REAL_TYPED is to TYPED. */
#pragma once

#include "core/scalar.h"
#include "core/settings.h"

#define KERNEL(name) KERNEL_IN(PICK("s_", "d_", "c_", "z_"), name)
#define REAL_KERNEL(name) KERNEL_IN(PICK("s_", "d_", "s_", "d_"), name)

#if defined(KERNEL_ISA)
#define KERNEL_IN(precision, name) LINK_AS(precision #name "_" KERNEL_ISA)
#define kernel(name) name

#elif defined(__x86_64__)
#define KERNEL_IN(precision, name)                                                                 \
    LINK_AS(precision #name "_portable");                                                          \
    extern __typeof__(name) name##_avx2 LINK_AS(precision #name "_avx2");                          \
    extern __typeof__(name) name##_avx512 LINK_AS(precision #name "_avx512")
#define kernel(name)                                                                               \
    (settings()->isa == ISA_BEST          ? name##_avx512                                          \
     : process_settings.isa == ISA_MIDDLE ? name##_avx2                                            \
                                          : (name))

#elif defined(__aarch64__)
#define KERNEL_IN(precision, name)                                                                 \
    LINK_AS(precision #name "_portable");                                                          \
    extern __typeof__(name) name##_neon LINK_AS(precision #name "_neon")
#define kernel(name) (settings()->isa == ISA_BEST ? name##_neon : (name))

#else
#define KERNEL_IN(precision, name) LINK_AS(precision #name "_portable")
#define kernel(name) name
#endif
