/* Everything that is not standard C11, but for the vector intrinsics of simd.h. Each definition has
 * a plain form that gives the same results; -DPF_PLAIN_C selects those on any compiler. */
#ifndef PF_PLATFORM_H
#define PF_PLATFORM_H

#include <float.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(PF_PLAIN_C)
#elif defined(__GNUC__)
#define PF_GNU_C
#elif defined(_MSC_VER)
#define PF_MSVC
#include <intrin.h>
#endif

/* ---- Machines agree only if each operation on doubles is rounded once, to a double. */

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || __FINITE_MATH_ONLY__
#error                                                                                             \
    "pathfind needs exact arithmetic, NaN and infinity: compile it without -ffast-math or /fp:fast"
#elif FLT_EVAL_METHOD == 2 || FLT_EVAL_METHOD < 0
#error                                                                                             \
    "x87 arithmetic would make pathfind differ from other machines: compile with -msse2 -mfpmath=sse"
#endif

/* No fused multiply-adds, even where an engine's build chooses the flags. GCC fuses only outside
 * its ISO modes, and ignores the standard pragma. */
#if defined(__clang__) && !defined(PF_PLAIN_C)
#pragma STDC FP_CONTRACT OFF
#elif defined(PF_MSVC)
#pragma fp_contract(off)
#elif defined(PF_GNU_C) && defined(__FP_FAST_FMA) && !defined(__STRICT_ANSI__)
#pragma GCC optimize("fp-contract=off")
#endif

/* MSVC's C library lacks this part of C11. */
#if defined(_MSC_VER) && !defined(__clang__)
typedef double max_align_t;
#endif

/* ---- Hints. PF_INLINE is for hot code that is written once and specialised by its constant
 * arguments. With sanitizers or without the optimiser, all those copies take long to compile. */

#if defined(PF_GNU_C) && (defined(PF_CHECKED) || defined(PF_FUZZED) || !defined(__OPTIMIZE__))
#define PF_INLINE static inline
#define PF_NOINLINE static __attribute__((noinline))
#elif defined(PF_GNU_C)
#define PF_INLINE static inline __attribute__((always_inline))
#define PF_NOINLINE static __attribute__((noinline))
#elif defined(PF_MSVC)
#define PF_INLINE static __forceinline
#define PF_NOINLINE static __declspec(noinline)
#else
#define PF_INLINE static inline
#define PF_NOINLINE static
#endif

#ifdef PF_GNU_C
#define PF_RARELY(condition) __builtin_expect(!!(condition), 0)
#define PF_PREFETCH(address) __builtin_prefetch(address)
#define PF_PREFETCH_FOR_WRITE(address) __builtin_prefetch(address, 1)
#define PF_UNROLL_8 _Pragma("GCC unroll 8")
#define PF_NO_UNROLL _Pragma("GCC unroll 1")
#else
#define PF_RARELY(condition) (!!(condition))
#define PF_PREFETCH(address) ((void)(address))
#define PF_PREFETCH_FOR_WRITE(address) ((void)(address))
#define PF_UNROLL_8
#define PF_NO_UNROLL
#endif

/* ---- Bits. pf_lowest_bit and pf_highest_bit need some bit to be set. */

static inline unsigned pf_count_bits(uint64_t bits) {
#ifdef PF_GNU_C
    return (unsigned)__builtin_popcountll(bits);
#else
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return (unsigned)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
#endif
}

static inline unsigned pf_lowest_bit(uint64_t bits) {
#if defined(PF_GNU_C)
    return (unsigned)__builtin_ctzll(bits);
#elif defined(PF_MSVC) && defined(_WIN64)
    unsigned long index;
    _BitScanForward64(&index, bits);
    return index;
#else
    return pf_count_bits(~bits & (bits - 1));
#endif
}

static inline unsigned pf_highest_bit(uint64_t bits) {
#if defined(PF_GNU_C)
    return 63 - (unsigned)__builtin_clzll(bits);
#elif defined(PF_MSVC) && defined(_WIN64)
    unsigned long index;
    _BitScanReverse64(&index, bits);
    return index;
#else
    for (unsigned shift = 1; shift < 64; shift *= 2) bits |= bits >> shift;
    return pf_count_bits(bits) - 1;
#endif
}

/* Eight bytes at any alignment, the first as the lowest. */
PF_INLINE uint64_t pf_load_little_endian(const uint8_t *bytes) {
    uint64_t word = 0;
#if defined(PF_MSVC) || defined(PF_GNU_C) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    memcpy(&word, bytes, sizeof word);
#else
    for (unsigned i = 0; i < 8; i++) word |= (uint64_t)bytes[i] << 8 * i;
#endif
    return word;
}

/* ---- AVX2. */

/* A function marked PF_AVX2 is a second copy of a hot loop, to be called only if pf_has_avx2(). It
 * is the same integer code, so its results are the same. -DPF_NO_AVX2 leaves the copies out.
 *
 * On Windows GCC spills AVX registers to a stack that it cannot align for them. There it gets the
 * copies only with -DPF_UNALIGNED_MOVES, which promises -Wa,-muse-unaligned-vector-move. */
#if defined(PF_GNU_C) && defined(__x86_64__) && !defined(PF_NO_AVX2) &&                            \
    (!(defined(_WIN32) || defined(__CYGWIN__)) || defined(__clang__) ||                            \
     defined(PF_UNALIGNED_MOVES))
#include <cpuid.h>
#define PF_BUILDS_AVX2
#define PF_IF_BUILDS_AVX2(...) __VA_ARGS__
#define PF_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))

/* Ask once: in a virtual machine, cpuid takes longer than a search. */
static inline bool pf_has_avx2(void) {
    enum { SAVES_AVX_REGISTERS = 6, NEEDED = bit_AVX2 | bit_BMI | bit_BMI2 };
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE)) return false;
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    if ((a & SAVES_AVX_REGISTERS) != SAVES_AVX_REGISTERS) return false;
    return __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & NEEDED) == NEEDED;
}
#else
#define PF_AVX2
#define PF_IF_BUILDS_AVX2(...)
static inline bool pf_has_avx2(void) { return false; }
#endif

#endif
