cimport cython

from ..arena cimport Arena
from ..bits cimport u32, u64
from .pairings cimport MOST_LINKS, UNKNOWN, Link

cdef enum:
    MOST_TABLED_TIPS = 14

cdef struct Chain:
    # Links that follow each other, and the tables of those that have one.
    const Link* links
    u32* tables[MOST_LINKS]
    int count
    bint is_tabled  # if all do


@cython.final
cdef class Images(Arena):
    cdef u32* tables[MOST_TABLED_TIPS + 1][4][MOST_TABLED_TIPS + 1]  # by tips, kind and position
    cdef int most_tips
    cdef size_t most_ranks, held

    cdef Chain chain_of(self, const Link* links, int count) noexcept nogil
    cdef u32* new_table(self, size_t ranks) noexcept with gil


cdef u64 image_of(u64 rank, const Chain* chain) noexcept nogil


cdef inline u64 quick_image_of(u64 rank, const Chain* chain) noexcept nogil:
    """The same, without a call if the tables have it. They take `UNKNOWN` to itself."""
    cdef u64 image = rank if chain.is_tabled else UNKNOWN
    cdef int number
    for number in range(chain.count * chain.is_tabled):
        image = chain.tables[number][image]
    return image if image != UNKNOWN else image_of(rank, chain)
