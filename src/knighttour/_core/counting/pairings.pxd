"""The ways to pair off the tips of some paths, by number; and what one more edge does to them.

Tips have positions, in the order of their vertices. A pairing's *rank* says for each first tip that
is left which of the others is its mate, in mixed radix.
"""

from ..bits cimport bit, count_ones, lowest_bit, nth_bit, u8, u64, without_lowest

cdef enum:
    MOST_TIPS = 32
    MOST_LINKS = 3  # that one step adds
    # In place of a rank:
    UNKNOWN = 0
    CLOSED = 1      # the link has closed a loop
    FIRST_RANK = 2

cdef struct Link:
    # An edge between two vertices, the earlier one first. One that is no tip becomes one.
    u8 tips          # before it
    u8 kind          # bit 0 is set if the first is a tip, and bit 1 if the second is
    u8 first, second  # their positions; or else of the tips that they come before


cdef inline u64 count_pairings(int tips) noexcept nogil:
    cdef u64 count = 1
    while tips > 2:
        count, tips = count * (tips - 1), tips - 2
    return count


cdef inline int tips_after(Link link) noexcept nogil:
    return link.tips + 2 - 2 * (link.kind & 1) - (link.kind & 2)


cdef inline u64 linked(u64 rank, Link link, bint by_pdep) noexcept nogil:
    """The rank of the pairing once it has the link."""
    cdef u8 mates[MOST_TIPS]
    cdef int first = link.first, second = link.second + (not link.kind & 1)
    cdef u64 newcomers = bit(first) * (not link.kind & 1) | bit(second) * (not link.kind & 2)
    cdef u64 tips = bit(link.tips + count_ones(newcomers)) - 1 ^ newcomers
    if rank == CLOSED:
        return CLOSED
    mates[first], mates[second] = first, second
    pair_off(rank - FIRST_RANK, tips, mates, by_pdep)
    if mates[first] == second:
        return CLOSED
    cdef u8 one = mates[first], other = mates[second]
    mates[one], mates[other] = other, one
    return FIRST_RANK + rank_of(mates, tips ^ bit(first) ^ bit(second))


cdef inline void pair_off(u64 number, u64 tips, u8* mates, bint by_pdep) noexcept nogil:
    cdef u64 mate, choices = count_ones(tips) - 1
    cdef int tip
    while tips:
        tip, tips = lowest_bit(tips), without_lowest(tips)
        mate, number = nth_bit(tips, number % choices, by_pdep), number // choices
        mates[tip], mates[lowest_bit(mate)] = lowest_bit(mate), tip
        tips, choices = tips ^ mate, choices - 2


cdef inline u64 rank_of(const u8* mates, u64 tips) noexcept nogil:
    cdef u64 mate, number = 0, weight = 1
    while tips:
        mate, tips = bit(mates[lowest_bit(tips)]), without_lowest(tips)
        number += weight * count_ones(tips & mate - 1)
        weight, tips = weight * count_ones(tips), tips ^ mate
    return number
