"""The degrees of up to 64 nodes, with a word for each of their bits."""

from ..bits cimport u64
from ..moves cimport DEGREE_BITS

cdef struct Degrees:
    u64 ones
    u64 twos
    u64 higher[DEGREE_BITS - 2]


cdef inline Degrees no_degrees() noexcept nogil:
    cdef Degrees degrees
    cdef int place
    degrees.ones = degrees.twos = 0
    for place in range(DEGREE_BITS - 2):
        degrees.higher[place] = 0
    return degrees


cdef inline u64 four_or_more(const Degrees* degrees) noexcept nogil:
    cdef u64 nodes = 0
    cdef int place
    for place in range(DEGREE_BITS - 2):
        nodes |= degrees.higher[place]
    return nodes


cdef inline u64 three_or_more(const Degrees* degrees) noexcept nogil:
    return four_or_more(degrees) | degrees.twos & degrees.ones


cdef inline u64 two_or_more(const Degrees* degrees) noexcept nogil:
    return four_or_more(degrees) | degrees.twos


cdef inline void count_up(Degrees* degrees, u64 nodes) noexcept nogil:
    cdef u64 carry = nodes & degrees.ones & degrees.twos
    cdef int place
    degrees.twos ^= nodes & degrees.ones
    degrees.ones ^= nodes
    for place in range(DEGREE_BITS - 2):
        degrees.higher[place] ^= carry
        carry &= ~degrees.higher[place]


cdef inline void count_down(Degrees* degrees, u64 some, u64 others) noexcept nogil:
    """By one for each of the two sets that a node is in."""
    cdef u64 once = some ^ others, borrow = some & others | once & ~degrees.ones
    cdef int place
    degrees.ones ^= once
    degrees.twos ^= borrow
    borrow &= degrees.twos
    for place in range(DEGREE_BITS - 2):
        degrees.higher[place] ^= borrow
        borrow &= degrees.higher[place]
