"""Adds up the counts of equal states, one bucket at a time, within the cache."""

from libc.stdlib cimport free, malloc, realloc
from libc.string cimport memset

from ..bits cimport u32, u64
from .states cimport State, hash_of

cdef struct Tally:
    u64* records   # each a state, then its count from the lowest limb up
    u32* index     # open addressing; a record's number from 1
    size_t size
    size_t room    # records that fit at this size of the index
    size_t words_held
    size_t index_held
    int shift
    u32 limbs
    bint failed    # memory ran out, and the sums are void


cdef inline void add_limbs(u64* total, u32 limbs, const u64* count, u32 given) noexcept nogil:
    cdef u64 carry = 0, addend
    cdef u32 limb
    for limb in range(limbs):
        addend = (count[limb] if limb < given else 0) + carry
        total[limb] += addend
        carry = (addend < carry) | (total[limb] < addend)


cdef inline void make_room(Tally* tally, size_t room) noexcept nogil:
    """Size the index for this many records, a power of two, and enter those there are."""
    cdef size_t record, place, stride = 2 + tally.limbs, places = 2 * room
    cdef u64* records
    if room * stride > tally.words_held:
        records = <u64*>realloc(tally.records, room * stride * sizeof(u64))
        if not records:
            tally.failed = True
            return
        tally.records, tally.words_held = records, room * stride
    if places > tally.index_held:
        free(tally.index)
        tally.index = <u32*>malloc(places * sizeof(u32))
        tally.index_held = places if tally.index else 0
        if not tally.index:
            tally.failed = True
            return
    memset(tally.index, 0, places * sizeof(u32))
    tally.room, tally.shift = room, 64
    while places >> (64 - tally.shift) > 1:
        tally.shift -= 1
    for record in range(tally.size):
        records = tally.records + record * stride
        place = hash_of(records[0], records[1]) >> tally.shift
        while tally.index[place]:
            place = (place + 1) & (places - 1)
        tally.index[place] = record + 1


cdef inline u64* sum_for(Tally* tally, State state) noexcept nogil:
    """A new one is 0. NULL if memory has run out."""
    cdef size_t stride = 2 + tally.limbs, place
    cdef u64* record
    if tally.size == tally.room and not tally.failed:
        make_room(tally, 2 * tally.room)
    if tally.failed:
        return NULL
    place = hash_of(state.low, state.high) >> tally.shift
    while tally.index[place]:
        record = tally.records + (tally.index[place] - 1) * stride
        if record[0] == state.low and record[1] == state.high:
            return record + 2
        place = (place + 1) & (2 * tally.room - 1)
    record = tally.records + tally.size * stride
    tally.size += 1
    tally.index[place] = tally.size
    record[0], record[1], record[2] = state.low, state.high, 0
    if stride > 3:
        memset(record + 3, 0, (stride - 3) * sizeof(u64))
    return record + 2


cdef inline void add(Tally* tally, State state, const u64* count, u32 given) noexcept nogil:
    cdef u64* total = sum_for(tally, state)
    if total and tally.limbs == 1:
        total[0] += count[0]
    elif total:
        add_limbs(total, tally.limbs, count, given)


cdef inline void clear(Tally* tally, u32 limbs, size_t expected) noexcept nogil:
    cdef size_t room = 4
    while room < expected:
        room *= 2
    tally.size, tally.limbs = 0, limbs
    make_room(tally, room)


cdef inline size_t bytes_held(const Tally* tally) noexcept nogil:
    return 8 * tally.words_held + 4 * tally.index_held


cdef inline void release(Tally* tally) noexcept nogil:
    free(tally.records)
    free(tally.index)
