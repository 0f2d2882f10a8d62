"""How the states of a count are stored, in memory, in files and on the wire.

A *pattern* is a state without its pairing: each tip reads as a tail. A *group* is the states of one
pattern: a head, and then each one's rank and count in as few bytes as the group needs, the lowest
first. A *piece* is some groups, and a word of padding.
"""

from ..bits cimport u8, u32, u64
from ..frontier.states cimport SLOT_UNITS, State, count_units

cdef enum:
    HEAD = 23    # bytes
    PADDING = 8  # so that any number can be read as a word

cdef struct Group:
    State pattern
    u32 size         # in states
    u32 rank_bytes, count_bytes
    const u8* entries


cdef inline u64 load(const u8* at) noexcept nogil:
    """Compilers make one instruction of this, and of `store`."""
    return (
        <u64>at[0] | <u64>at[1] << 8 | <u64>at[2] << 16 | <u64>at[3] << 24
        | <u64>at[4] << 32 | <u64>at[5] << 40 | <u64>at[6] << 48 | <u64>at[7] << 56
    )


cdef inline void store(u8* at, u64 word) noexcept nogil:
    at[0], at[1], at[2], at[3] = word, word >> 8, word >> 16, word >> 24
    at[4], at[5], at[6], at[7] = word >> 32, word >> 40, word >> 48, word >> 56


cdef inline u64 mask_of(u32 bytes) noexcept nogil:
    return ~<u64>0 >> 8 * (8 - min(bytes, <u32>8))


cdef inline u32 bytes_of(u64 word) noexcept nogil:
    cdef u32 bytes = 1
    while word >> 8:
        word, bytes = word >> 8, bytes + 1
    return bytes


cdef inline u32 limbs_for(u32 count_bytes) noexcept nogil:
    """That hold a sum of such counts: far fewer than 2 ** 16 states lead to any one."""
    return (count_bytes + 2 + 7) // 8


cdef inline void add_count(u64* total, const u8* count, u32 bytes) noexcept nogil:
    """The total has room for it."""
    cdef u64 addend, carry = 0
    while bytes > 8:
        addend = load(count) + carry
        total[0] += addend
        carry = (addend < carry) | (total[0] < addend)
        total, count, bytes = total + 1, count + 8, bytes - 8
    addend = (load(count) & mask_of(bytes)) + carry
    total[0] += addend
    carry = (addend < carry) | (total[0] < addend)
    while carry:
        total += 1
        total[0] += 1
        carry = total[0] == 0


cdef inline int count_tips(State pattern, State among) noexcept nogil:
    """Of the slots whose lowest bits those are."""
    return count_units((pattern.low >> 1 & among.low) + (pattern.high >> 1 & among.high))


cdef inline int all_tips(State pattern) noexcept nogil:
    """With the hub, which makes them even."""
    return count_tips(pattern, State(SLOT_UNITS, SLOT_UNITS)) + 1 & ~1


cdef inline Group read_group(const u8* head) noexcept nogil:
    cdef u64 sizes = load(head + 16)
    return Group(
        State(load(head), load(head + 8)), <u32>sizes, sizes >> 32 & 7, sizes >> 35 & 0xFFFF,
        head + HEAD,
    )


cdef inline u8* write_head(u8* head, Group group) noexcept nogil:
    """Return where the entries go."""
    store(head, group.pattern.low)
    store(head + 8, group.pattern.high)
    store(head + 16, group.size | <u64>group.rank_bytes << 32 | <u64>group.count_bytes << 35)
    return head + HEAD


cdef inline size_t bytes_in(Group group) noexcept nogil:
    return HEAD + <size_t>group.size * (group.rank_bytes + group.count_bytes)


cdef inline const u8* count_at(Group group, size_t number) noexcept nogil:
    return group.entries + number * (group.rank_bytes + group.count_bytes) + group.rank_bytes


cdef inline u64 rank_at(Group group, size_t number) noexcept nogil:
    return load(count_at(group, number) - group.rank_bytes) & mask_of(group.rank_bytes)
