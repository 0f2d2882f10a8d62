/* One move of Warnsdorff's rule in vector registers. A knight's eight neighbours lie in four
 * windows of eight bytes, so four loads and stores read and lower all of their counts.
 * A longer leap takes more windows. */
#ifndef KT_WINDOWS_H
#define KT_WINDOWS_H
#include "portable.h"

typedef struct {
    int64_t offset[8];     /* from the square to each window; they do not overlap */
    uint8_t lowering[64];  /* by byte of the windows, the moves that lead there */
    uint8_t counts[4][16]; /* shuffles: from two windows to the high byte of each move's lane */
    uint8_t ties[16];      /* and from a byte a move to the low one */
} kt_windows;

#ifdef KT_X86
#include KT_INTRINSICS

#define kt_vector(bytes) _mm_loadu_si128((const __m128i *)(bytes))

KT_AVX2 static inline __m128i kt_lower_two(uint8_t *square, const kt_windows *windows, int pair) {
    __m128i *first = (__m128i *)(square + windows->offset[2 * pair]);
    __m128i *second = (__m128i *)(square + windows->offset[2 * pair + 1]);
    __m128i before = _mm_unpacklo_epi64(_mm_loadl_epi64(first), _mm_loadl_epi64(second));
    __m128i after = _mm_sub_epi8(before, kt_vector(windows->lowering + 16 * pair));
    _mm_storel_epi64(first, after);
    _mm_storel_epi64(second, _mm_unpackhi_epi64(after, after));
    return _mm_shuffle_epi8(before, kt_vector(windows->counts[pair]));
}

/* The least `count << 8 | tie` in the low 16 bits, and above them the first lane that has it. */
KT_AVX2 static inline uint32_t kt_lower_and_choose(uint8_t *square, const kt_windows *windows, int pairs, uint64_t ties) {
    __m128i keys = _mm_shuffle_epi8(_mm_cvtsi64_si128((int64_t)ties), kt_vector(windows->ties));
    for (int pair = 0; pair < pairs; pair++) keys = _mm_or_si128(keys, kt_lower_two(square, windows, pair));
    return (uint32_t)_mm_cvtsi128_si32(_mm_minpos_epu16(keys));
}
#else
#define kt_lower_and_choose(square, windows, pairs, ties) 0
#endif
#endif
