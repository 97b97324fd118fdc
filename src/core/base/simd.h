/* Vector operations that compilers do not find by themselves, each beside its plain form.
 * The intrinsics take long to compile, so only hot loops include this file. */
#ifndef PF_SIMD_H
#define PF_SIMD_H

#include "core/base/lanes.h"
#include "core/base/platform.h"

#ifdef PF_BUILDS_AVX2
#include <immintrin.h>
#endif

/* ---- Four 32-bit lanes, in the instructions that every processor of its kind has. */

/* pf_quad_min takes only lanes from PF_LEAST_ORDERED to PF_MOST_ORDERED. */

#if !defined(PF_PLAIN_C) && (defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC)))
#include <emmintrin.h>
#define PF_SSE2

typedef __m128i pf_quad;
PF_INLINE pf_quad pf_quad_load(const uint32_t *from) {
    return _mm_loadu_si128((const pf_quad *)from);
}
PF_INLINE void pf_quad_store(uint32_t *to, pf_quad a) { _mm_storeu_si128((pf_quad *)to, a); }
PF_INLINE pf_quad pf_quad_add(pf_quad a, pf_quad b) { return _mm_add_epi32(a, b); }
PF_INLINE pf_quad pf_quad_min(pf_quad a, pf_quad b) {
    return _mm_castps_si128(_mm_min_ps(_mm_castsi128_ps(a), _mm_castsi128_ps(b)));
}
PF_INLINE pf_quad pf_quad_rotate(pf_quad a, bool up) {
    return up ? _mm_shuffle_epi32(a, _MM_SHUFFLE(2, 1, 0, 3))
              : _mm_shuffle_epi32(a, _MM_SHUFFLE(0, 3, 2, 1));
}
PF_INLINE pf_quad pf_quad_unzip(pf_quad a, pf_quad b, bool odd) {
    __m128 first = _mm_castsi128_ps(a), second = _mm_castsi128_ps(b);
    return _mm_castps_si128(odd ? _mm_shuffle_ps(first, second, _MM_SHUFFLE(3, 1, 3, 1))
                                : _mm_shuffle_ps(first, second, _MM_SHUFFLE(2, 0, 2, 0)));
}
PF_INLINE pf_quad pf_quad_zip(pf_quad a, pf_quad b, bool high) {
    return high ? _mm_unpackhi_epi32(a, b) : _mm_unpacklo_epi32(a, b);
}
PF_INLINE unsigned pf_quad_equal(pf_quad a, pf_quad b) {
    return (unsigned)_mm_movemask_ps(_mm_castsi128_ps(_mm_cmpeq_epi32(a, b)));
}

#elif !defined(PF_PLAIN_C) && (defined(__aarch64__) || defined(_M_ARM64))
#include <arm_neon.h>

typedef uint32x4_t pf_quad;
PF_INLINE pf_quad pf_quad_load(const uint32_t *from) { return vld1q_u32(from); }
PF_INLINE void pf_quad_store(uint32_t *to, pf_quad a) { vst1q_u32(to, a); }
PF_INLINE pf_quad pf_quad_add(pf_quad a, pf_quad b) { return vaddq_u32(a, b); }
PF_INLINE pf_quad pf_quad_min(pf_quad a, pf_quad b) { return vminq_u32(a, b); }
PF_INLINE pf_quad pf_quad_rotate(pf_quad a, bool up) {
    return up ? vextq_u32(a, a, 3) : vextq_u32(a, a, 1);
}
PF_INLINE pf_quad pf_quad_unzip(pf_quad a, pf_quad b, bool odd) {
    return odd ? vuzp2q_u32(a, b) : vuzp1q_u32(a, b);
}
PF_INLINE pf_quad pf_quad_zip(pf_quad a, pf_quad b, bool high) {
    return high ? vzip2q_u32(a, b) : vzip1q_u32(a, b);
}
PF_INLINE unsigned pf_quad_equal(pf_quad a, pf_quad b) {
    static const uint32_t bits[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(vceqq_u32(a, b), vld1q_u32(bits)));
}

#else

typedef struct {
    uint32_t lane[4];
} pf_quad;
PF_INLINE pf_quad pf_quad_load(const uint32_t *from) {
    return (pf_quad){{from[0], from[1], from[2], from[3]}};
}
PF_INLINE void pf_quad_store(uint32_t *to, pf_quad a) { memcpy(to, a.lane, sizeof a.lane); }
PF_INLINE pf_quad pf_quad_add(pf_quad a, pf_quad b) {
    for (unsigned i = 0; i < 4; i++) a.lane[i] += b.lane[i];
    return a;
}
PF_INLINE pf_quad pf_quad_min(pf_quad a, pf_quad b) {
    for (unsigned i = 0; i < 4; i++) a.lane[i] = a.lane[i] < b.lane[i] ? a.lane[i] : b.lane[i];
    return a;
}
/* Moves each lane one up or down. */
PF_INLINE pf_quad pf_quad_rotate(pf_quad a, bool up) {
    return up ? (pf_quad){{a.lane[3], a.lane[0], a.lane[1], a.lane[2]}}
              : (pf_quad){{a.lane[1], a.lane[2], a.lane[3], a.lane[0]}};
}
/* The even or the odd lanes of `a` and then `b`. */
PF_INLINE pf_quad pf_quad_unzip(pf_quad a, pf_quad b, bool odd) {
    return (pf_quad){{a.lane[odd], a.lane[2 + odd], b.lane[odd], b.lane[2 + odd]}};
}
/* The low or the high lanes of `a` and `b` in turn. */
PF_INLINE pf_quad pf_quad_zip(pf_quad a, pf_quad b, bool high) {
    unsigned i = high ? 2 : 0;
    return (pf_quad){{a.lane[i], b.lane[i], a.lane[i + 1], b.lane[i + 1]}};
}
/* A bit for each lane that is equal. */
PF_INLINE unsigned pf_quad_equal(pf_quad a, pf_quad b) {
    unsigned bits = 0;
    for (unsigned i = 0; i < 4; i++) bits |= (unsigned)(a.lane[i] == b.lane[i]) << i;
    return bits;
}

#endif

/* ---- Eight 32-bit lanes: one register where `avx2` says that the caller is a PF_AVX2 function,
 * and else two quads. Those hold the even and the odd cells of a row, which makes rotating cheap.
 */

typedef union {
    pf_quad half[2];
#ifdef PF_BUILDS_AVX2
    __m256i whole;
#endif
} pf_octet;

typedef enum { PF_ADD, PF_MIN, PF_ROTATE_UP, PF_ROTATE_DOWN } pf_octet_operation;

#ifdef PF_BUILDS_AVX2
/* GCC can return from a long PF_AVX2 function with the registers' upper halves still in use, and
 * all floating-point code after that runs at half speed. */
PF_AVX2 static inline void pf_leave_avx2(void) { _mm256_zeroupper(); }

/* These take pointers, since a function without AVX2 cannot pass them its registers. */
PF_AVX2 static inline void pf_avx2_copy(void *to, const void *from) {
    _mm256_storeu_si256(to, _mm256_loadu_si256(from));
}
PF_AVX2 static inline void pf_avx2_apply(pf_octet_operation operation, __m256i *a,
                                         const __m256i *b) {
    __m256i up = _mm256_setr_epi32(7, 0, 1, 2, 3, 4, 5, 6);
    __m256i down = _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 0);
    *a = operation == PF_ADD ? _mm256_add_epi32(*a, *b)
         : operation == PF_MIN
             ? _mm256_min_epu32(*a, *b)
             : _mm256_permutevar8x32_epi32(*b, operation == PF_ROTATE_UP ? up : down);
}
PF_AVX2 static inline unsigned pf_avx2_equal(const __m256i *a, const __m256i *b) {
    return (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(*a, *b)));
}
#define PF_IF_AVX2(avx2, then, otherwise) ((avx2) ? (then) : (otherwise))
#else
#define PF_IF_AVX2(avx2, then, otherwise) ((void)(avx2), (otherwise))
#endif

PF_INLINE void pf_octet_load(bool avx2, pf_octet *a, const uint32_t *from) {
    PF_IF_AVX2(avx2, pf_avx2_copy(&a->whole, from),
               (void)(a->half[0] = pf_quad_load(from), a->half[1] = pf_quad_load(from + 4)));
}

PF_INLINE void pf_octet_store(bool avx2, uint32_t *to, const pf_octet *a) {
    PF_IF_AVX2(avx2, pf_avx2_copy(to, &a->whole),
               (pf_quad_store(to, a->half[0]), pf_quad_store(to + 4, a->half[1])));
}

/* The same two for a row of cells in their natural order. */
PF_INLINE void pf_octet_load_row(bool avx2, pf_octet *a, const uint32_t *from) {
    pf_octet_load(avx2, a, from);
    if (avx2) return;
    pf_quad left = a->half[0], right = a->half[1];
    a->half[0] = pf_quad_unzip(left, right, false);
    a->half[1] = pf_quad_unzip(left, right, true);
}

PF_INLINE void pf_octet_store_row(bool avx2, uint32_t *to, const pf_octet *a) {
    if (avx2) pf_octet_store(avx2, to, a);
    for (size_t i = 0; !avx2 && i < 2; i++)
        pf_quad_store(to + 4 * i, pf_quad_zip(a->half[0], a->half[1], i));
}

/* The lane that has a row's cell `x`. */
PF_INLINE unsigned pf_octet_place(bool avx2, unsigned x) { return avx2 ? x : x / 2 + x % 2 * 4; }

PF_INLINE void pf_quads_apply(pf_octet_operation operation, pf_quad a[2], const pf_quad b[2]) {
    pf_quad halves[2] = {b[0], b[1]};
    for (unsigned i = 0; i < 2; i++)
        a[i] = operation == PF_ADD   ? pf_quad_add(a[i], halves[i])
               : operation == PF_MIN ? pf_quad_min(a[i], halves[i])
               : i == (operation == PF_ROTATE_DOWN)
                   ? pf_quad_rotate(halves[!i], operation == PF_ROTATE_UP)
                   : halves[!i];
}

/* Sets `a` to its sum or minimum with `b`, or to `b` with each cell moved one up or down. */
PF_INLINE void pf_octet_apply(bool avx2, pf_octet_operation operation, pf_octet *a,
                              const pf_octet *b) {
    PF_IF_AVX2(avx2, pf_avx2_apply(operation, &a->whole, &b->whole),
               pf_quads_apply(operation, a->half, b->half));
}

/* A bit for each lane that is equal. */
PF_INLINE unsigned pf_octet_equal(bool avx2, const pf_octet *a, const pf_octet *b) {
    return PF_IF_AVX2(avx2, pf_avx2_equal(&a->whole, &b->whole),
                      pf_quad_equal(a->half[0], b->half[0]) | pf_quad_equal(a->half[1], b->half[1])
                                                                  << 4);
}

/* ---- Thirty-two 16-bit lanes */

/* The most by which any lane of `values` is below `low` or above `high`. */
PF_INLINE uint16_t pf_most_outside(const pf_lanes *values, const pf_lanes *low,
                                   const pf_lanes *high) {
#ifdef PF_SSE2
    /* SSE2 has only a signed maximum, so the lanes are moved into its range and back. */
    __m128i most = _mm_set1_epi16(INT16_MIN), sign = most;
    for (unsigned i = 0; i < PF_LANES; i += 8) {
        __m128i value = _mm_loadu_si128((const __m128i *)&values->lane[i]);
        __m128i above = _mm_subs_epu16(value, _mm_loadu_si128((const __m128i *)&high->lane[i]));
        __m128i below = _mm_subs_epu16(_mm_loadu_si128((const __m128i *)&low->lane[i]), value);
        most = _mm_max_epi16(most, _mm_xor_si128(_mm_or_si128(above, below), sign));
    }
    most = _mm_max_epi16(most, _mm_srli_si128(most, 8));
    most = _mm_max_epi16(most, _mm_srli_si128(most, 4));
    most = _mm_max_epi16(most, _mm_srli_si128(most, 2));
    return (uint16_t)(_mm_cvtsi128_si32(most) ^ 0x8000);
#else
    uint16_t most = 0;
    for (unsigned i = 0; i < PF_LANES; i++) {
        uint16_t outside = pf_lane_excess(values->lane[i], high->lane[i]) |
                           pf_lane_excess(low->lane[i], values->lane[i]);
        most = outside > most ? outside : most;
    }
    return most;
#endif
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

/* The same two amounts, kept apart. */
typedef struct {
    uint16_t below, above;
} pf_lane_gaps;

PF_INLINE pf_lane_gaps pf_gaps_outside(const pf_lanes *values, const pf_lanes *low,
                                       const pf_lanes *high) {
    static const pf_lanes zeros = {{0}};
    return (pf_lane_gaps){pf_most_outside(low, &zeros, values),
                          pf_most_outside(values, &zeros, high)};
}

PF_AVX2 static inline pf_lane_gaps pf_gaps_outside_avx2(const pf_lanes *values, const pf_lanes *low,
                                                        const pf_lanes *high) {
#ifdef PF_BUILDS_AVX2
    __m256i below = _mm256_setzero_si256(), above = below;
    for (unsigned i = 0; i < PF_LANES; i += 16) {
        __m256i value = _mm256_loadu_si256((const __m256i *)&values->lane[i]);
        __m256i under =
            _mm256_subs_epu16(_mm256_loadu_si256((const __m256i *)&low->lane[i]), value);
        __m256i over =
            _mm256_subs_epu16(value, _mm256_loadu_si256((const __m256i *)&high->lane[i]));
        below = i ? _mm256_max_epu16(below, under) : under;
        above = i ? _mm256_max_epu16(above, over) : over;
    }
    __m256i both = ~_mm256_max_epu16(_mm256_permute2x128_si256(below, above, 0x21),
                                     _mm256_blend_epi32(below, above, 0xF0));
    return (pf_lane_gaps){
        (uint16_t)~_mm_cvtsi128_si32(_mm_minpos_epu16(_mm256_castsi256_si128(both))),
        (uint16_t)~_mm_cvtsi128_si32(_mm_minpos_epu16(_mm256_extracti128_si256(both, 1)))};
#else
    return pf_gaps_outside(values, low, high);
#endif
}

#endif
