/* Operations on vectors of 16-bit sets, for each instruction set.
 * Define KT_LANES as 1, 16 or 32, and KT_USER as a file that uses them, and include this. */
#ifndef KT_LANES_H
#define KT_LANES_H
/* A de Bruijn sequence: times a single bit, its top four bits differ for each bit. */
#define KT_DE_BRUIJN 0x09AF
static inline unsigned kt_slot_of(uint16_t bit) { return (uint16_t)(bit * KT_DE_BRUIJN) >> 12; }
#endif

#if KT_LANES == 1

#define LANES_FUNCTION static
#define Lanes uint16_t
#define Table const uint16_t *
#define Choice int
#define load(sets) (*(sets))
#define splat(set) (set)
#define both(one, other) ((one) & (other))
#define either_not_both(one, other) ((one) ^ (other))
#define without_lowest(sets) ((sets) & ((sets) - 1))
#define load_table(entries) (entries)
#define look_up(table, bits) ((table)[kt_slot_of(bits)])
#define nonempty(sets) ((sets) != 0)
#define count_of(choice) (choice)
/* A lane that is not chosen is written too, and overwritten, so that nothing is mispredicted. */
#define store_chosen(out, choice, sets) (*(out) = (sets))

#elif KT_LANES == 16

/* AVX2 cannot compress, but can shuffle each half by a table of the 256 choices. */
static uint8_t kt_compressions[256][16];

static void kt_fill_compressions(void) {
    for (int choice = 0; choice < 256; choice++)
        for (int byte = 0, kept = 0; byte < 16; byte++)
            if (!(choice >> byte / 2 & 1)) kt_compressions[choice][kept++] = (uint8_t)byte;
}

typedef struct { __m256i low_bytes, high_bytes; } kt_table_16;
typedef struct { __m256i shuffle; size_t in_low_half, count; } kt_choice_16;

KT_AVX2 static inline kt_table_16 kt_load_table_16(const uint16_t *entries) {
    __m256i apart = _mm256_shuffle_epi8(
        _mm256_loadu_si256((const __m256i *)entries),
        _mm256_setr_epi8(0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15,
                         0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15));
    return (kt_table_16){_mm256_permute4x64_epi64(apart, 0x88), _mm256_permute4x64_epi64(apart, 0xDD)};
}

KT_AVX2 static inline __m256i kt_look_up_16(kt_table_16 table, __m256i bits) {
    __m256i slots = _mm256_srli_epi16(_mm256_mullo_epi16(bits, _mm256_set1_epi16(KT_DE_BRUIJN)), 12);
    __m256i low = _mm256_and_si256(_mm256_shuffle_epi8(table.low_bytes, slots), _mm256_set1_epi16(255));
    return _mm256_or_si256(low, _mm256_slli_epi16(_mm256_shuffle_epi8(table.high_bytes, slots), 8));
}

KT_AVX2 static inline kt_choice_16 kt_nonempty_16(__m256i sets) {
    __m256i zero = _mm256_setzero_si256();
    size_t empty = (uint32_t)_mm256_movemask_epi8(_mm256_packs_epi16(_mm256_cmpeq_epi16(sets, zero), zero));
    __m256i shuffle = _mm256_inserti128_si256(
        _mm256_castsi128_si256(_mm_loadu_si128((const __m128i *)kt_compressions[empty & 255])),
        _mm_loadu_si128((const __m128i *)kt_compressions[empty >> 16]), 1);
    return (kt_choice_16){shuffle, 8 - kt_count_ones(empty & 255), 16 - kt_count_ones(empty)};
}

KT_AVX2 static inline void kt_store_chosen_16(uint16_t *out, kt_choice_16 choice, __m256i sets) {
    __m256i packed = _mm256_shuffle_epi8(sets, choice.shuffle);
    _mm_storeu_si128((__m128i *)out, _mm256_castsi256_si128(packed));
    _mm_storeu_si128((__m128i *)(out + choice.in_low_half), _mm256_extracti128_si256(packed, 1));
}

#define LANES_FUNCTION KT_AVX2 static
#define Lanes __m256i
#define Table kt_table_16
#define Choice kt_choice_16
#define load(sets) _mm256_loadu_si256((const __m256i *)(sets))
#define splat(set) _mm256_set1_epi16((short)(set))
#define both _mm256_and_si256
#define either_not_both _mm256_xor_si256
#define without_lowest(sets) both(sets, _mm256_add_epi16(sets, splat(-1)))
#define load_table kt_load_table_16
#define look_up kt_look_up_16
#define nonempty kt_nonempty_16
#define count_of(choice) ((choice).count)
#define store_chosen kt_store_chosen_16

#elif KT_LANES == 32

#if defined(KT_EMULATE_AVX512) && !defined(_mm512_maskz_compress_epi16) /* SIMDe lacks it */
KT_AVX512 static __m512i kt_compress_32(uint32_t choice, __m512i sets) {
    uint16_t lanes[32], kept[32] = {0}, *out = kept;
    _mm512_storeu_si512(lanes, sets);
    for (; choice; choice &= choice - 1) *out++ = lanes[kt_lowest_bit(choice)];
    return _mm512_loadu_si512(kept);
}
#define _mm512_maskz_compress_epi16 kt_compress_32
#endif

#define LANES_FUNCTION KT_AVX512 static
#define Lanes __m512i
#define Table __m512i
#define Choice uint32_t
#define load(sets) _mm512_loadu_si512(sets)
#define splat(set) _mm512_set1_epi16((short)(set))
#define both _mm512_and_si512
#define either_not_both _mm512_xor_si512
#define without_lowest(sets) both(sets, _mm512_add_epi16(sets, splat(-1)))
#define load_table(entries) _mm512_castsi256_si512(_mm256_loadu_si256((const __m256i *)(entries)))
#define look_up(table, bits) \
    _mm512_permutexvar_epi16(_mm512_srli_epi16(_mm512_mullo_epi16(bits, splat(KT_DE_BRUIJN)), 12), table)
#define nonempty(sets) _mm512_test_epi16_mask(sets, sets)
#define count_of(choice) kt_count_ones(choice)
/* Compressing straight to memory is very slow on Zen 4. */
#define store_chosen(out, choice, sets) _mm512_storeu_si512(out, _mm512_maskz_compress_epi16(choice, sets))

#endif

#include KT_USER

#undef KT_LANES
#undef Lanes
#undef Table
#undef Choice
#undef LANES_FUNCTION
#undef load
#undef splat
#undef both
#undef either_not_both
#undef without_lowest
#undef load_table
#undef look_up
#undef nonempty
#undef count_of
#undef store_chosen
