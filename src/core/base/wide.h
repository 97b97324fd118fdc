/* A second copy of a hot loop, compiled for processors with AVX2 and chosen at run time. It is the
 * same whole-number code, so its results are the same. -DPF_NO_WIDE leaves it out. */
#ifndef PF_WIDE_H
#define PF_WIDE_H

#include <stdbool.h>

/* On Windows, GCC cannot align the stack for AVX registers. */
#if defined(__x86_64__) && !defined(_WIN32) && !defined(PF_NO_WIDE)
#include <immintrin.h>
#define PF_HAS_WIDE
#define PF_WIDE __attribute__((target("avx2,bmi,bmi2")))
static inline bool pf_runs_wide(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
}
#else
#define PF_WIDE
static inline bool pf_runs_wide(void) { return false; }
#endif

#endif
