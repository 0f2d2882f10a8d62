"""Finds where the tours end, by going back through the layers of their count.

A state's count says in how many ways it is reached. Going back finds in how many it is finished.
The tours that take one way through a step are the product of the two.
"""

cimport cython
from libc.stdlib cimport free
from libc.string cimport memset

from ..arena cimport Arena
from ..bits cimport u8, u32, u64
from ..frontier.states cimport State
from ..frontier.tally cimport Tally, clear, release, sum_for
from .groups cimport (
    PADDING, Group, add_count, bytes_in, count_at, limbs_for, load, mask_of, rank_at, read_group,
)
from .images cimport Chain, Images, quick_image_of
from .output cimport Buffer, Output, extend
from .steps cimport MOST_WAYS, Step, Way, goal_met, list_ways, read_step

cdef const u8* ONE = b"\1\0\0\0\0\0\0\0"


@cython.final
cdef class BackStepper(Arena):
    """One for each thread."""

    cdef const Step* step
    cdef Tally heads    # of the later layer's groups, by pattern
    cdef u32* dense     # by rank, where in one of those its count lies; or 0
    cdef Tally sparse   # the same, for more tips
    cdef Buffer sums    # as a tally's records, for each state of the group in hand
    cdef u32 limbs
    cdef Output output
    cdef Images images
    cdef u64 few_tours  # that end on the vertex, and are not yet in `tours`
    cdef object tours

    def __init__(self, size_t most_bytes):
        self.images, self.output = Images(most_bytes), Output()
        self.dense = <u32*>self.zeroed(self.images.most_ranks, sizeof(u32))

    def __dealloc__(self):
        release(&self.heads)
        release(&self.sparse)
        free(self.sums.data)

    def take(self, bytes step, reached, later, bytes dealt_by, u32 parts):
        """For a part of a layer, and the ways to finish from where the step leads it.

        Return the ways to finish from itself, dealt as an earlier step dealt its own; and the tours
        that end on the vertex.
        """
        cdef const u8* head
        cdef const u8* stop
        cdef bytes piece
        self.step, self.tours, self.few_tours, self.limbs = read_step(step), 0, 0, 1
        self.output.rewind()
        clear(&self.heads, 1, self.heads.size)
        for is_later, pieces in (True, later), (False, reached):
            for piece in filter(None, pieces):
                head = piece
                stop = head + len(piece) - PADDING
                self.read(head, stop, is_later)
        return self.output.deal(read_step(dealt_by).plan.steady, parts), self.tours + self.few_tours

    cdef int read(self, const u8* head, const u8* stop, bint is_later) except -1:
        cdef Group group
        with nogil:
            while head < stop:
                group = read_group(head)
                if is_later:
                    entry_for(&self.heads, group.pattern)[0] = <size_t>head
                    self.limbs = max(self.limbs, limbs_for(group.count_bytes))
                else:
                    self.go_back_to(group)
                head += bytes_in(group)
        return 0

    cdef int go_back_to(self, Group group) except -1 nogil:
        cdef size_t size = <size_t>group.size * (2 + self.limbs) * sizeof(u64)
        cdef Way ways[MOST_WAYS]
        cdef const u8* later
        cdef u32 number
        cdef Way* way
        self.sums.used = 0
        if not extend(&self.sums, size):
            with gil:
                raise MemoryError()
        memset(self.sums.data, 0, size)
        for number in range(list_ways(self.step, group.pattern, ways)):
            way = ways + number
            if way.link_count and not way.tips:
                if goal_met(self.step, way.pattern) >= 0:
                    self.add(group, 0, way, ONE, 1)
            elif later := <const u8*><size_t>entry_for(&self.heads, way.pattern)[0]:
                self.follow(group, way, read_group(later))
        self.write_sums(group)
        return 0

    cdef int follow(self, Group group, const Way* way, Group later) except -1 nogil:
        cdef Chain chain = self.images.chain_of(way.links, way.link_count)
        cdef bint is_dense = way.tips <= self.images.most_tips
        cdef u32 number, place
        cdef u64 rank
        if not is_dense:
            clear(&self.sparse, 1, later.size + group.size)
        for number in range(later.size):
            rank, place = rank_at(later, number), count_at(later, number) - later.entries
            if is_dense:
                self.dense[rank] = place
            else:
                entry_for(&self.sparse, State(rank, 0))[0] = place
        for number in range(group.size):
            rank = quick_image_of(rank_at(group, number), &chain)
            place = self.dense[rank] if is_dense else entry_for(&self.sparse, State(rank, 0))[0]
            if place:
                self.add(group, number, way, later.entries + place, later.count_bytes)
        for number in range(later.size * is_dense):
            self.dense[rank_at(later, number)] = 0
        return 0

    cdef inline int add(
        self, Group group, u32 number, const Way* way, const u8* count, u32 size
    ) except -1 nogil:
        """So many finishes, to those of one state."""
        cdef u64* record = <u64*>self.sums.data + <size_t>number * (2 + self.limbs)
        cdef const u8* reached = count_at(group, number)
        cdef u64 before = load(reached) & mask_of(group.count_bytes)
        cdef u64 after = load(count) & mask_of(size)
        record[0] = rank_at(group, number)
        add_count(record + 2, count, size)
        if not way.ends:
            return 0
        if max(group.count_bytes, size) <= 8 and self.few_tours + <double>before * after < 1e19:
            self.few_tours += before * after
        else:
            self.add_many(reached, group.count_bytes, count, size)
        return 0

    cdef int add_many(self, const u8* one, u32 size, const u8* other, u32 its) except -1 with gil:
        """Apart, or each call of `add` would take the GIL."""
        self.tours += int.from_bytes(one[:size], "little") * int.from_bytes(other[:its], "little")
        return 0

    cdef void write_sums(self, Group group) noexcept nogil:
        """Of the states that can be finished, which are those that have got their rank."""
        cdef size_t number, word, stride = 2 + self.limbs
        cdef Tally kept
        kept.records, kept.size, kept.limbs = <u64*>self.sums.data, 0, self.limbs
        for number in range(group.size):
            for word in range(stride):
                kept.records[kept.size * stride + word] = kept.records[number * stride + word]
            kept.size += kept.records[number * stride] != 0
        self.output.write_tally(group.pattern, &kept)


cdef inline u64* entry_for(Tally* tally, State key) except NULL nogil:
    cdef u64* entry = sum_for(tally, key)
    if not entry:
        with gil:
            raise MemoryError()
    return entry
