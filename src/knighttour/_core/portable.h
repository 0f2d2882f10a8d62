/* Everything that depends on the compiler, the CPU or the system.
 * Defining KT_PLAIN_C selects the standard-C fallback for all of it. */
#ifndef KT_PORTABLE_H
#define KT_PORTABLE_H

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#if defined(__GNUC__) && !defined(KT_PLAIN_C)
#define KT_GNU 1
#endif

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

/* `word ? yes : no` where a branch would be mispredicted half of the time.
 * Compilers turn several ternaries on one condition back into a branch. */
static inline uint64_t kt_if_any(uint64_t word, uint64_t yes, uint64_t no) {
#if defined(KT_GNU) && defined(__x86_64__)
    __asm__("test %1, %1\n\tcmovz %2, %0" : "+r"(yes) : "r"(word), "rm"(no) : "cc");
    return yes;
#else
    return no ^ ((yes ^ no) & (0 - (uint64_t)(word != 0)));
#endif
}

/* Copy the four words of `spare` over `words` if the first of those is 0, without a branch. */
static inline void kt_fall_back(uint64_t *words, const uint64_t *spare) {
#if defined(KT_GNU) && defined(__x86_64__)
    __asm__("test %0, %0\n\tcmovz %4, %0\n\tcmovz %5, %1\n\tcmovz %6, %2\n\tcmovz %7, %3"
            : "+&r"(words[0]), "+&r"(words[1]), "+&r"(words[2]), "+&r"(words[3])
            : "m"(spare[0]), "m"(spare[1]), "m"(spare[2]), "m"(spare[3]) : "cc");
#else
    for (int index = 3; index >= 0; index--)
        words[index] = kt_if_any(words[0], words[index], spare[index]);
#endif
}

/* The bits of `word` that are in `wanted` or, if there is none, all of them. */
static inline uint64_t kt_prefer(uint64_t word, uint64_t wanted) {
#if defined(KT_GNU) && defined(__x86_64__)
    __asm__("and %1, %0\n\tcmovz %1, %0" : "+&r"(wanted) : "r"(word) : "cc");
    return wanted;
#else
    return kt_if_any(word & wanted, word & wanted, word);
#endif
}

/* The value itself, hidden from an optimiser that would rearrange how it is computed. */
static inline int64_t kt_as_written(int64_t value) {
#ifdef KT_GNU
    __asm__("" : "+r"(value));
#endif
    return value;
}

/* Ask for the memory some way past `address`, which is about to be written. */
static inline void kt_prefetch_ahead(const void *address) {
#ifdef KT_GNU
    __builtin_prefetch((const void *)((uintptr_t)address + 2048), 1);
#else
    (void)address;
#endif
}

static inline double kt_seconds(void) {
    struct timespec now;
#if defined(CLOCK_MONOTONIC) && !defined(KT_PLAIN_C)
    clock_gettime(CLOCK_MONOTONIC, &now);
#else
    timespec_get(&now, TIME_UTC);
#endif
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* KT_DISPATCH(loop) defines loop_best(job), which runs `void loop(void *job)`
 * as compiled for the newest instructions that this CPU has. */
#if defined(KT_GNU) && defined(__x86_64__) && !defined(_MSC_VER)

static inline int kt_use_avx2(void) {
    static int chosen = -1;
    if (chosen < 0) {
        const char *forced = getenv("KNIGHTTOUR_CPU");
        chosen = !(forced && strcmp(forced, "baseline") == 0)
            && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
    }
    return chosen;
}

#define KT_DISPATCH(loop)                                                    \
    static inline void loop(void *job);                                      \
    __attribute__((flatten, target("avx2,bmi,bmi2,popcnt")))                 \
    static void loop##_avx2(void *job) { loop(job); }                        \
    __attribute__((flatten, noinline))                                       \
    static void loop##_baseline(void *job) { loop(job); }                    \
    static void loop##_best(void *job) {                                     \
        if (kt_use_avx2()) loop##_avx2(job); else loop##_baseline(job);      \
    }

#else

static inline int kt_use_avx2(void) { return 0; }

#define KT_DISPATCH(loop)                                                    \
    static inline void loop(void *job);                                      \
    static void loop##_best(void *job) { loop(job); }

#endif
#endif
