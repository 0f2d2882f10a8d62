"""The degrees of up to 64 nodes, with a word for each of their four bits."""

from ..bits cimport u64

cdef struct Degrees:
    u64 ones
    u64 twos
    u64 fours
    u64 eights


cdef inline u64 four_or_more(const Degrees* degrees) noexcept nogil:
    return degrees.fours | degrees.eights


cdef inline u64 three_or_more(const Degrees* degrees) noexcept nogil:
    return four_or_more(degrees) | degrees.twos & degrees.ones


cdef inline u64 two_or_more(const Degrees* degrees) noexcept nogil:
    return four_or_more(degrees) | degrees.twos


cdef inline void count_up(Degrees* degrees, u64 nodes) noexcept nogil:
    degrees.eights ^= nodes & degrees.ones & degrees.twos & degrees.fours
    degrees.fours ^= nodes & degrees.ones & degrees.twos
    degrees.twos ^= nodes & degrees.ones
    degrees.ones ^= nodes


cdef inline void count_down(Degrees* degrees, u64 some, u64 others) noexcept nogil:
    """By one for each of the two sets that a node is in."""
    cdef u64 once = some ^ others, borrow = some & others | once & ~degrees.ones
    degrees.ones ^= once
    degrees.twos ^= borrow
    borrow &= degrees.twos
    degrees.fours ^= borrow
    degrees.eights ^= borrow & degrees.fours
