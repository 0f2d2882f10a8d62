"""Integer types, named bit tricks, the random generator and the lengths of restarts."""

from cpython.object cimport PyObject
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

ctypedef uint8_t u8
ctypedef uint16_t u16
ctypedef uint32_t u32
ctypedef uint64_t u64
ctypedef int32_t i32
ctypedef int64_t i64

cdef extern from "portable.h" nogil:
    const bint CHECKED "KT_IS_CHECKED"
    void ensure "kt_ensure"(bint invariant)
    int lowest_bit "kt_lowest_bit"(u64 word)
    size_t count_ones "kt_count_ones"(u64 word)
    u64 nth_bit "kt_nth_bit"(u64 word, u64 skipped, bint by_pdep)
    u64 prefer "kt_prefer"(u64 word, u64 wanted)
    u64 scramble "kt_scramble"(u64 word)
    i64 as_written "kt_as_written"(i64 value)
    void prefetch "kt_prefetch"(size_t address)
    void prefetch_ahead "kt_prefetch_ahead"(const void* address)
    void expect_use "kt_expect_use"(void* memory, size_t size)
    bint has_references "kt_has_references"(PyObject* held, Py_ssize_t count)
    double clock_seconds "kt_seconds"()
    bint has_quick_pdep "kt_has_quick_pdep"()
    int cpu_level "kt_cpu"()  # 0 for the baseline, 1 for AVX2 with BMI2, and 2 for AVX-512


cdef inline u64 bit(int index) noexcept nogil:
    ensure(<u32>index < 64)
    return (<u64>1) << index


cdef inline u64 without_lowest(u64 word) noexcept nogil:
    return word & (word - 1)


cdef inline i64 lesser(i64 one, i64 other) noexcept nogil:
    """A minimum that stays where it is put: GCC turns a tree of them into a chain."""
    return as_written(one if one < other else other)


cdef inline u64 draw(u64* state) noexcept nogil:
    state[0] += 0x9E3779B97F4A7C15ULL
    return scramble(state[0])


cdef inline u32 draw_below(u64* state, u32 bound) noexcept nogil:
    return ((draw(state) >> 32) * bound) >> 32


cdef inline u64 luby(u64 index) noexcept nogil:
    """1 1 2 1 1 2 4 1 1 2 ...: mostly short runs, yet unbounded, so the search ends."""
    cdef u64 span = 1
    while span <= index:
        span = 2 * span + 1
    while index != span - 1:
        span //= 2
        index %= span
    return (span + 1) // 2
