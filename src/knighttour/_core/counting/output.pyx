"""The groups that one part gives rise to: first in a row, and then dealt into pieces."""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from ..arena cimport Arena
from ..bits cimport u8, u32, u64
from ..frontier.plans cimport bucket_of
from ..frontier.states cimport MOST_SLOTS, State, with_code
from ..frontier.tally cimport Tally
from .groups cimport PADDING, Group, bytes_in, bytes_of, read_group, store


@cython.final
cdef class Output:
    def __dealloc__(self):
        free(self.buffer.data)

    cdef void write_tally(self, State pattern, const Tally* by_rank) noexcept nogil:
        cdef size_t number, limb, stride = 2 + by_rank.limbs, limbs = by_rank.limbs + 1
        cdef const u64* record
        cdef u64 ranks = 0, top = 0
        while by_rank.size and not top:
            limbs -= 1
            for number in range(by_rank.size):
                record = by_rank.records + number * stride
                ranks, top = ranks | record[0], top | record[1 + limbs]
        cdef u32 count_bytes = 8 * (limbs - 1) + bytes_of(top)
        cdef Group group = Group(pattern, by_rank.size, bytes_of(ranks), count_bytes, NULL)
        cdef u8* entry = self.begin_group(group)
        for number in range(by_rank.size * (entry != NULL)):
            record = by_rank.records + number * stride
            store(entry, record[0])
            for limb in range(limbs):
                store(entry + group.rank_bytes + 8 * limb, record[2 + limb])
            entry += group.rank_bytes + count_bytes

    cdef list deal(self, State steady, u32 parts):
        if self.buffer.has_failed:
            raise MemoryError()
        return deal(self.buffer, steady, parts)


def dealt(bytes piece, u32 slots, u32 parts):
    """Its groups in so many pieces, by the degrees of this set of slots."""
    cdef State steady = State(0, 0)
    cdef size_t size = max(len(piece) - PADDING, 0)
    cdef int slot
    for slot in range(MOST_SLOTS):
        steady = with_code(steady, slot, 3 * (slots >> slot & 1))
    return deal(Buffer(<u8*><char*>piece, size, size, False), steady, parts)


cdef list deal(Buffer buffer, State steady, u32 parts):
    """An empty piece has no padding."""
    cdef Arena scratch = Arena()
    cdef u8** ends = <u8**>scratch.zeroed(parts, sizeof(u8*))
    cdef size_t* sizes = <size_t*>scratch.zeroed(parts, sizeof(size_t))
    cdef size_t padding
    cdef u32 part
    pieces = []
    with nogil:
        copy_groups(buffer, steady, parts, sizes, NULL)
    for part in range(parts):
        padding = PADDING * (sizes[part] > 0)
        piece = PyBytes_FromStringAndSize(NULL, sizes[part] + padding)
        ends[part] = <u8*><char*>piece
        memset(ends[part] + sizes[part], 0, padding)
        pieces.append(piece)
    with nogil:
        copy_groups(buffer, steady, parts, sizes, ends)
    return pieces


cdef void copy_groups(
    Buffer buffer, State steady, u32 parts, size_t* sizes, u8** ends
) noexcept nogil:
    """Without anywhere to put them, it only adds up their sizes."""
    cdef const u8* head = buffer.data
    cdef Group group
    cdef u64 part
    while head < buffer.data + buffer.used:
        group = read_group(head)
        part = bucket_of(group.pattern, steady, parts)
        if ends:
            memcpy(ends[part], head, bytes_in(group))
            ends[part] += bytes_in(group)
        else:
            sizes[part] += bytes_in(group)
        head += bytes_in(group)


def joined(pieces):
    """As one piece."""
    groups = [memoryview(piece)[:len(piece) - PADDING] for piece in pieces if piece]
    return b"".join([*groups, bytes(PADDING)] if groups else [])
