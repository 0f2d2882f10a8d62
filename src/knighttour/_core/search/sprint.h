/* The moves of a sprint, in vector registers; sprint.pxd lays out its tables.
 * A key is `count << 24 | tie << 3 | place`, and the two halves of each table hold four each. */
#ifndef KT_SPRINT_H
#define KT_SPRINT_H
#include "portable.h"

typedef struct {
    uint8_t *planes[2];       /* by colour: the counts of every second vertex */
    int64_t window[4];        /* from a vertex's centre to four bytes with two neighbours' counts */
    uint32_t lowering[4];     /* a 1 in each of those two */
    uint8_t counts[2][16];    /* shuffles: from two windows to the top byte of each key */
    uint8_t noises[2][16];    /* and from a byte a move to the lowest */
    int32_t keys[8];          /* of the next vertex, without counts and noise */
    /* By place in the order, what a move adds */
    int64_t offset[8];        /* to the vertex, */
    int64_t shift[2][8];      /* to its centre, by its colour, */
    int32_t drift[8][8];      /* to the keys, */
    int32_t no_way_back[8][8]; /* and the same for the next move alone, with the way back barred. */
    uint64_t seed, jitter;
    int64_t vertex;           /* to take next; 0 at a dead end */
} kt_sprint;

#ifdef KT_X86
#include KT_INTRINSICS

typedef struct { __m128i low, high; } kt_keys;

#define kt_half(table, half) _mm_loadu_si128((const __m128i *)(table) + (half))

KT_AVX2 static inline kt_keys kt_plus(kt_keys keys, const int32_t *more) {
    return (kt_keys){_mm_add_epi32(keys.low, kt_half(more, 0)), _mm_add_epi32(keys.high, kt_half(more, 1))};
}

/* `_mm_loadu_si32` is missing or wrong before GCC 11.3. */
KT_AVX2 static inline __m128i kt_load_window(const uint8_t *window) {
    int32_t counts;
    memcpy(&counts, window, 4);
    return _mm_cvtsi32_si128(counts);
}

/* The whole keys of four moves. */
KT_AVX2 static inline __m128i kt_rank_half(const kt_sprint *sprint, int half, const uint8_t *centre, __m128i keys) {
    __m128i first = kt_load_window(centre + sprint->window[2 * half]);
    __m128i second = kt_load_window(centre + sprint->window[2 * half + 1]);
    return _mm_add_epi32(keys, _mm_shuffle_epi8(_mm_unpacklo_epi64(first, second), kt_half(sprint->counts, half)));
}

/* By loads of its own, so that the choice need not wait for them. */
static inline void kt_lower_counts(const kt_sprint *sprint, uint8_t *centre) {
    centre = (uint8_t *)kt_as_written((int64_t)centre);
    for (int window = 0; window < 4; window++) {
        uint32_t counts;
        memcpy(&counts, centre + sprint->window[window], 4);
        counts -= sprint->lowering[window];
        memcpy(centre + sprint->window[window], &counts, 4);
    }
}

KT_AVX2 static inline uint32_t kt_least(__m128i one, __m128i other) {
    __m128i least = _mm_min_epu32(one, other);
    least = _mm_min_epu32(least, _mm_shuffle_epi32(least, _MM_SHUFFLE(1, 0, 3, 2)));
    return (uint32_t)_mm_cvtsi128_si32(_mm_min_epu32(least, _mm_shuffle_epi32(least, _MM_SHUFFLE(2, 3, 0, 1))));
}

/* Write the path up to `stop` or a dead end, and give its end. `taken` marks a count. */
KT_AVX2 static uint32_t *kt_run_sprint(kt_sprint *shared, uint32_t *path, uint32_t *stop, uint8_t taken) {
    const kt_sprint own = *shared, *sprint = &own; /* which no count can alias */
    int64_t vertex = own.vertex;
    uint8_t *centre = own.planes[~vertex & 1] + (vertex + 1) / 2, nowhere = 0, *unmarked = &nowhere;
    kt_keys steady = {kt_half(own.keys, 0), kt_half(own.keys, 1)}, keys = steady;
    while (path != stop) {
        *path++ = (uint32_t)vertex;
        if (own.jitter) {
            __m128i noise = _mm_cvtsi64_si128((int64_t)(kt_scramble(own.seed + vertex) & own.jitter));
            keys.low = _mm_add_epi32(keys.low, _mm_slli_epi32(_mm_shuffle_epi8(noise, kt_half(own.noises, 0)), 3));
            keys.high = _mm_add_epi32(keys.high, _mm_slli_epi32(_mm_shuffle_epi8(noise, kt_half(own.noises, 1)), 3));
        }
        uint32_t best = kt_least(kt_rank_half(sprint, 0, centre, keys.low), kt_rank_half(sprint, 1, centre, keys.high));
        kt_lower_counts(sprint, centre);
        kt_prefetch((uintptr_t)centre + 4 * own.window[0]); /* the rows that it may come to */
        kt_prefetch((uintptr_t)centre + 4 * own.window[3]);
        /* A move late, or reading the window that holds it would wait for this write. */
        *unmarked += taken;
        unmarked = own.planes[vertex & 1] + (vertex >> 1);
        if (best >> 24 >= taken) {
            vertex = 0;
            break;
        }
        size_t place = best & 7;
        centre += ((const int64_t *)kt_as_written((int64_t)own.shift[vertex & 1]))[place];
        vertex += own.offset[place];
        keys = kt_plus(steady, own.no_way_back[place]);
        steady = kt_plus(steady, own.drift[place]);
    }
    *unmarked += taken;
    shared->vertex = vertex;
    _mm_storeu_si128((__m128i *)shared->keys, steady.low);
    _mm_storeu_si128((__m128i *)shared->keys + 1, steady.high);
    return path;
}
#else
#define kt_run_sprint(sprint, path, stop, taken) (path)
#endif
#endif
