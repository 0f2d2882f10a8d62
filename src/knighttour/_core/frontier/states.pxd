"""The state of the counting sweep's frontier, in two words.

A square keeps one five-bit slot for as long as it is on the frontier, so nothing is shifted or
relabelled.
"""

from ..bits cimport u64

cdef enum:
    SLOTS_PER_WORD = 12
    MOST_SLOTS = 24
    # What a slot says of its square:
    FRESH = 0   # it has no edge yet
    FULL = 1    # it takes no more
    TAIL = 2    # it is the tip of a path from an end of the tour
    PAIRED = 3  # plus a slot: it is one tip of a path, and that slot the other

cdef extern from *:
    """
    #define KT_SLOT_UNITS 0x0084210842108421ULL
    """
    const u64 SLOT_UNITS "KT_SLOT_UNITS"  # the lowest bit of each slot in a word

cdef struct State:
    u64 low   # the bit above its slots says that an odd number of twists is still due
    u64 high  # its top four bits count the ends of each colour that are still to place


cdef inline int code_at(State state, int slot) noexcept nogil:
    if slot < SLOTS_PER_WORD:
        return state.low >> 5 * slot & 31
    return state.high >> 5 * (slot - SLOTS_PER_WORD) & 31


cdef inline State with_code(State state, int slot, u64 code) noexcept nogil:
    cdef bint in_low = slot < SLOTS_PER_WORD
    cdef int shift = 5 * (slot if in_low else slot - SLOTS_PER_WORD)
    cdef u64 word = state.low if in_low else state.high
    word = word & ~(<u64>31 << shift) | code << shift
    return State(word if in_low else state.low, state.high if in_low else word)


cdef inline u64 twist_bit(bint twists) noexcept nogil:
    return <u64>twists << 5 * SLOTS_PER_WORD


cdef inline u64 spare_unit(int colour) noexcept nogil:
    return <u64>1 << (60 + 2 * colour)


cdef inline int spare_ends(State state, int colour) noexcept nogil:
    return state.high >> (60 + 2 * colour) & 3


cdef inline u64 tips(u64 word) noexcept nogil:
    """The lowest bit of each slot that is a tail or paired."""
    return (word >> 1 | word >> 2 | word >> 3 | word >> 4) & SLOT_UNITS


cdef inline u64 fulls(u64 word) noexcept nogil:
    return word & SLOT_UNITS & ~tips(word)


cdef inline u64 degrees(u64 word) noexcept nogil:
    """The word without its pairing: every tip reads as a tail."""
    return tips(word) << 1 | fulls(word)


cdef inline int count_units(u64 units) noexcept nogil:
    """How many slots have their lowest bit set: the product adds them in the top slot."""
    return (units * SLOT_UNITS) >> 5 * (SLOTS_PER_WORD - 1) & 31


cdef inline u64 hash_of(u64 low, u64 high) noexcept nogil:
    cdef u64 mixed = low * 0x9E3779B97F4A7C15ULL + high * 0xC2B2AE3D27D4EB4FULL
    return (mixed ^ mixed >> 32) * 0xBF58476D1CE4E5B9ULL
