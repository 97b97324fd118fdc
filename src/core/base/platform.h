/* Everything that is not standard C11, but for the vector intrinsics of simd.h. Each definition has
 * a plain form that gives the same results; -DPF_PLAIN_C selects those on any compiler. */
#ifndef PF_PLATFORM_H
#define PF_PLATFORM_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(__GNUC__) && !defined(PF_PLAIN_C)

/* For hot code that is written once and specialised by its constant arguments. */
#define PF_INLINE static inline __attribute__((always_inline))
#define PF_NOINLINE static __attribute__((noinline))
#define PF_RARELY(condition) __builtin_expect(!!(condition), 0)
#define PF_PREFETCH(address) __builtin_prefetch(address)
#define PF_PREFETCH_FOR_WRITE(address) __builtin_prefetch(address, 1)
#define PF_UNROLL_8 _Pragma("GCC unroll 8")
#define PF_NO_UNROLL _Pragma("GCC unroll 1")

/* The first two need some bit to be set. */
static inline unsigned pf_lowest_bit(uint64_t bits) { return (unsigned)__builtin_ctzll(bits); }
static inline unsigned pf_highest_bit(uint64_t bits) {
    return 63 - (unsigned)__builtin_clzll(bits);
}
static inline unsigned pf_count_bits(uint64_t bits) { return (unsigned)__builtin_popcountll(bits); }

/* Eight bytes at any alignment, the first as the lowest. */
PF_INLINE uint64_t pf_load_little_endian(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return word;
}

#else

#define PF_INLINE static inline
#define PF_NOINLINE static
#define PF_RARELY(condition) (!!(condition))
#define PF_PREFETCH(address) ((void)(address))
#define PF_PREFETCH_FOR_WRITE(address) ((void)(address))
#define PF_UNROLL_8
#define PF_NO_UNROLL

static inline unsigned pf_count_bits(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return (unsigned)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
}
static inline unsigned pf_lowest_bit(uint64_t bits) { return pf_count_bits(~bits & (bits - 1)); }
static inline unsigned pf_highest_bit(uint64_t bits) {
    for (unsigned shift = 1; shift < 64; shift *= 2) bits |= bits >> shift;
    return pf_count_bits(bits) - 1;
}

static inline uint64_t pf_load_little_endian(const uint8_t *bytes) {
    uint64_t word = 0;
    for (unsigned i = 0; i < 8; i++) word |= (uint64_t)bytes[i] << 8 * i;
    return word;
}

#endif

/* A function marked PF_AVX2 is a second copy of a hot loop, to be called only if pf_has_avx2(). It
 * is the same integer code, so its results are the same. -DPF_NO_AVX2 leaves the copies out, and so
 * does Windows, where GCC cannot align the stack for AVX registers. */
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32) && !defined(PF_PLAIN_C) &&        \
    !defined(PF_NO_AVX2)
#define PF_BUILDS_AVX2
#define PF_AVX2 __attribute__((target("avx2,bmi,bmi2")))
static inline bool pf_has_avx2(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
}
#else
#define PF_AVX2
static inline bool pf_has_avx2(void) { return false; }
#endif

#endif
