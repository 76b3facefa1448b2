/* What Orthant offers beyond BLAS and LAPACK. */
#ifndef ORTHANT_H
#define ORTHANT_H

#define ORTHANT_VERSION "0.1.0"

#ifdef __cplusplus
extern "C" {
#endif

/* The version of the library that is running, which may differ from this header's. */
const char *orthant_version(void);

/* The instruction set in use: "avx512", "avx2", "neon" or "portable". */
const char *orthant_isa(void);

/* The most threads that one call may use, for the whole process. 0 restores the default. */
void orthant_set_num_threads(int count);
int orthant_get_num_threads(void);

/* What decided that count: "OMP_NUM_THREADS" or "the affinity mask", say. */
const char *orthant_num_threads_reason(void);

/* A count for the calling thread alone, in place of the process's. 0, with which every thread
 * starts, means that it has none. Setting it returns the previous one. */
int orthant_set_local_num_threads(int count);
int orthant_get_local_num_threads(void);

#ifdef __cplusplus
}
#endif

#endif
