/* What depends on the compiler, the CPU or the system; lanes.h has the vector instructions.
 * Defining KT_PLAIN_C selects the standard-C fallback for all of it. */
#ifndef KT_PORTABLE_H
#define KT_PORTABLE_H

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#if defined(__GNUC__) && !defined(KT_PLAIN_C)
#define KT_GNU 1
/* On Windows, GCC does not align the stack for wide vectors. */
#if defined(__x86_64__) && !defined(_WIN32)
#define KT_X86 1
#endif
#endif

/* Without the GIL, a count of references can be read between two changes. */
#ifdef Py_GIL_DISABLED
#define kt_has_references(object, count) 0
#else
#define kt_has_references(object, count) (Py_REFCNT(object) == (count))
#endif

#define KT_JOIN(one, other) KT_JOIN_EXPANDED(one, other)
#define KT_JOIN_EXPANDED(one, other) one##other

/* The checked build stops at a broken invariant; any other does not evaluate it. */
#ifdef KT_CHECKED
#include <stdio.h>
#define KT_IS_CHECKED 1
#define kt_ensure(holds) ((holds) ? (void)0 : (fprintf(stderr, "broken invariant in %s: %s\n", __func__, #holds), abort()))
#else
#define KT_IS_CHECKED 0
#define kt_ensure(holds) ((void)0)
#endif

static inline int kt_lowest_bit(uint64_t word) {
    kt_ensure(word != 0);
#ifdef KT_GNU
    return __builtin_ctzll(word);
#else
    int index = 0;
    for (int half = 32; half; half /= 2) {
        if (!(word & (((uint64_t)1 << half) - 1))) {
            word >>= half;
            index += half;
        }
    }
    return index;
#endif
}

static inline size_t kt_count_ones(uint64_t word) {
#ifdef KT_GNU
    return (size_t)__builtin_popcountll(word);
#else
    size_t count = 0;
    for (; word; word &= word - 1) count++;
    return count;
#endif
}

/* The set bit of `word` that has `skipped` others below it; 0 if there is none. */
static inline uint64_t kt_nth_bit(uint64_t word, uint64_t skipped, int by_pdep) {
#ifdef KT_X86
    if (by_pdep) {
        __asm__("pdep %0, %1, %0" : "+r"(word) : "r"((uint64_t)1 << skipped));
        return word;
    }
#endif
    /* The first two without a branch, which a random number would defeat. */
    for (uint64_t done = 0; done < 2; done++) word &= word - (done < skipped);
    for (; skipped > 2; skipped--) word &= word - 1;
    return word & (0 - word);
}

/* The bits of `word` that are in `wanted` or, if there is none, all of them. */
static inline uint64_t kt_prefer(uint64_t word, uint64_t wanted) {
#ifdef KT_X86
    __asm__("and %1, %0\n\tcmovz %1, %0" : "+&r"(wanted) : "r"(word) : "cc");
    return wanted;
#else
    return (word & wanted) | (word & (0 - (uint64_t)!(word & wanted)));
#endif
}

/* SplitMix64's finaliser. Owning it gives one tour a seed on every machine. */
static inline uint64_t kt_scramble(uint64_t word) {
    word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9ULL;
    word = (word ^ (word >> 27)) * 0x94D049BB133111EBULL;
    return word ^ (word >> 31);
}

/* The value itself, hidden from an optimiser that would rearrange how it is computed. */
static inline int64_t kt_as_written(int64_t value) {
#ifdef KT_GNU
    __asm__("" : "+r"(value));
#endif
    return value;
}

/* Ask for memory that is about to be written. Any address will do. */
static inline void kt_prefetch(uintptr_t address) {
#ifdef KT_GNU
    __builtin_prefetch((const void *)address, 1);
#else
    (void)address;
#endif
}

static inline void kt_prefetch_ahead(const void *address) { kt_prefetch((uintptr_t)address + 2048); }

/* Ask for huge pages, which Linux hands out several times as fast as small ones. */
#if defined(__linux__) && !defined(KT_PLAIN_C)
#include <sys/mman.h>
static inline void kt_expect_use(void *memory, size_t size) {
    size_t skipped = (0 - (uintptr_t)memory) % 4096;
    if (size >= (size_t)1 << 21) madvise((char *)memory + skipped, size - skipped, MADV_HUGEPAGE);
}
#else
#define kt_expect_use(memory, size) ((void)0)
#endif

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#define NOGDI
#define NOMINMAX
#include <windows.h>
#undef near /* it defines these everyday words away */
#undef far

static inline double kt_seconds(void) {
    LARGE_INTEGER ticks, frequency;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&frequency);
    return (double)ticks.QuadPart / (double)frequency.QuadPart;
}
#else
static inline double kt_seconds(void) {
    struct timespec now;
#if defined(CLOCK_MONOTONIC) && !defined(KT_PLAIN_C)
    clock_gettime(CLOCK_MONOTONIC, &now);
#else
    timespec_get(&now, TIME_UTC);
#endif
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
#endif

enum { KT_CPU_BASELINE, KT_CPU_AVX2, KT_CPU_AVX512 };

/* KT_DISPATCH(loop) defines loop_best(job), which runs `void loop(void *job)`
 * as compiled for AVX2 if this CPU has that. */
#ifdef KT_X86

#define KT_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#ifdef KT_EMULATE_AVX512 /* by SIMDe, to test that code on a CPU without it */
#define SIMDE_ENABLE_NATIVE_ALIASES
#define KT_INTRINSICS <simde/x86/avx512.h>
#define KT_AVX512 KT_AVX2
#define kt_has_avx512() 1
#else
#define KT_INTRINSICS <immintrin.h>
#define KT_AVX512 __attribute__((target("avx512f,avx512bw,avx512vbmi2,popcnt")))
#define kt_has_avx512() (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi2"))
#endif

/* The newest instructions that this CPU has, and that KNIGHTTOUR_CPU allows. */
static inline int kt_cpu(void) {
    static int chosen = -1;
    if (chosen < 0) {
        const char *cap = getenv("KNIGHTTOUR_CPU");
        int avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")
            && !(cap && strcmp(cap, "baseline") == 0);
        chosen = avx2 + (avx2 && kt_has_avx512() && !(cap && strcmp(cap, "avx2") == 0));
    }
    return chosen;
}

/* Zen 1 and 2 have it, but take many cycles for each bit. */
static inline int kt_has_quick_pdep(void) { return kt_cpu() && !__builtin_cpu_is("amdfam17h"); }

#define KT_DISPATCH(loop)                                                    \
    static inline void loop(void *job);                                      \
    KT_AVX2 __attribute__((flatten))                                         \
    static void loop##_avx2(void *job) { loop(job); }                        \
    __attribute__((flatten, noinline))                                       \
    static void loop##_baseline(void *job) { loop(job); }                    \
    static void loop##_best(void *job) {                                     \
        if (kt_cpu()) loop##_avx2(job); else loop##_baseline(job);           \
    }

#else

static inline int kt_cpu(void) { return KT_CPU_BASELINE; }
static inline int kt_has_quick_pdep(void) { return 0; }

#define KT_DISPATCH(loop)                                                    \
    static inline void loop(void *job);                                      \
    static void loop##_best(void *job) { loop(job); }

#endif
#endif
