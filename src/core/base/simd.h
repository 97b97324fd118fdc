/* Vector operations that compilers do not find by themselves, each beside its plain form. */
#ifndef PF_SIMD_H
#define PF_SIMD_H

#include "core/base/platform.h"

#ifdef PF_BUILDS_AVX2
#include <immintrin.h>
#endif

enum { PF_LANES = 32, PF_LANE_MAX = UINT16_MAX };

/* One cache line. */
typedef struct {
    uint16_t lane[PF_LANES];
} pf_lanes;

/* a - b, or 0 if that would be negative. */
static inline uint16_t pf_lane_excess(uint16_t a, uint16_t b) {
    return (uint16_t)((a > b ? a : b) - b);
}

/* The most by which any lane of `values` is below `low` or above `high`. */
PF_INLINE uint16_t pf_most_outside(const pf_lanes *values, const pf_lanes *low,
                                   const pf_lanes *high) {
    uint16_t most = 0;
    for (unsigned i = 0; i < PF_LANES; i++) {
        uint16_t outside = pf_lane_excess(values->lane[i], high->lane[i]) |
                           pf_lane_excess(low->lane[i], values->lane[i]);
        most = outside > most ? outside : most;
    }
    return most;
}

PF_AVX2 static inline uint16_t pf_most_outside_avx2(const pf_lanes *values, const pf_lanes *low,
                                                    const pf_lanes *high) {
#ifdef PF_BUILDS_AVX2
    __m256i most = _mm256_setzero_si256();
    for (unsigned i = 0; i < PF_LANES; i += 16) {
        __m256i value = _mm256_loadu_si256((const __m256i *)&values->lane[i]);
        __m256i top = _mm256_loadu_si256((const __m256i *)&high->lane[i]);
        __m256i bottom = _mm256_loadu_si256((const __m256i *)&low->lane[i]);
        __m256i outside = _mm256_subs_epu16(value, top) | _mm256_subs_epu16(bottom, value);
        most = i ? _mm256_max_epu16(most, outside) : outside;
    }
    __m128i half = _mm_max_epu16(_mm256_castsi256_si128(most), _mm256_extracti128_si256(most, 1));
    return (uint16_t)~_mm_cvtsi128_si32(_mm_minpos_epu16(~half));
#else
    return pf_most_outside(values, low, high);
#endif
}

#endif
