"""Takes one part of a layer through a step, a whole group of states at a time.

What a step does to a state depends on its pattern, but for where each rank leads; and that is the
same for all patterns, so it is looked up. A step changes only a few slots, so patterns that differ
in another never meet. A layer is dealt into parts by those others, and each part goes on alone.
"""

cimport cython
from libc.stdlib cimport free

from ..arena cimport Arena
from ..bits cimport u8, u32, u64
from ..frontier.plans cimport can_finish
from ..frontier.states cimport State
from ..frontier.tally cimport Tally, bytes_held, clear, release, sum_for
from ..frontier.transitions cimport MOST_LIMBS
from .groups cimport (
    PADDING, Group, add_count, bytes_in, bytes_of, count_at, limbs_for, load, mask_of, rank_at,
    read_group, store,
)
from .images cimport Chain, Images, image_of, quick_image_of
from .output cimport Buffer, Output, extend
from .pairings cimport CLOSED, MOST_LINKS, UNKNOWN, Link
from .steps cimport MOST_WAYS, Step, Way, goal_met, list_ways, read_step

cdef enum:
    UNTABLED = -1

cdef struct Source:
    # A group, and the links by which it leads to a pattern.
    const u8* head
    u32 next  # that leads to the same; from 1
    Link links[MOST_LINKS]
    u8 link_count
    u8 tips   # after them


@cython.final
cdef class Stepper(Arena):
    """One for each thread."""

    cdef const Step* step
    cdef Tally targets      # by pattern, its last source
    cdef Tally sparse       # by rank, the sums for a pattern; unless they fit `dense`
    cdef u64* dense
    cdef u32* ranks         # that `dense` has
    cdef Buffer sources
    cdef Output output
    cdef Images images
    cdef dict finished

    def __init__(self, size_t most_bytes):
        """It may spend so many on tables."""
        self.images, self.output = Images(most_bytes), Output()
        self.dense = <u64*>self.zeroed(self.images.most_ranks, sizeof(u64))
        self.ranks = <u32*>self.unset(self.images.most_ranks, sizeof(u32))

    def __dealloc__(self):
        release(&self.targets)
        release(&self.sparse)
        free(self.sources.data)

    @property
    def memory(self):
        tallies = bytes_held(&self.targets) + bytes_held(&self.sparse)
        tables = self.images.held + 12 * self.images.most_ranks
        # What doubles is held twice while it moves.
        return tables + (tallies + self.sources.room + self.output.buffer.room) * 3 // 2

    def take(self, bytes step, list pieces, u32 parts):
        """Return a piece for each part of the next layer; its states and groups; and by their
        boards' lengths, the tours that end here.
        """
        cdef const u8* head
        cdef const u8* stop
        cdef bytes piece
        self.step, self.finished, self.sources.used = read_step(step), {}, 0
        self.output.rewind()
        clear(&self.targets, 1, self.targets.size)
        for piece in filter(None, pieces):
            head = piece
            stop = head + len(piece) - PADDING
            with nogil:
                list_sources(self, head, stop)
        if self.sources.has_failed or self.targets.failed:
            raise MemoryError()
        with nogil:
            gather_all(self)
        dealt = self.output.deal(self.step.plan.steady, parts)
        return dealt, self.output.states, self.output.groups, self.finished


cdef int list_sources(Stepper self, const u8* head, const u8* stop) except -1 nogil:
    cdef Way ways[MOST_WAYS]
    cdef Source* source
    cdef Group group
    cdef Way way
    cdef u64* last
    while head < stop:
        group = read_group(head)
        for way in ways[:list_ways(self.step, group.pattern, ways)]:
            if way.link_count and not way.tips:
                finish(self, group, way.pattern)
            elif can_finish(&self.step.plan, way.pattern):
                last = sum_for(&self.targets, way.pattern)
                source = <Source*>extend(&self.sources, sizeof(Source))
                if not (last and source):
                    return 0
                source.head, source.next, source.links = head, last[0], way.links
                source.link_count, source.tips = way.link_count, way.tips
                last[0] = self.sources.used // sizeof(Source)
        head += bytes_in(group)
    return 0


cdef int finish(Stepper self, Group group, State pattern) except -1 nogil:
    """The last edge has closed a loop. So the group had two tips at most, and one state."""
    cdef const u8* count = group.entries + group.rank_bytes
    cdef int goal = goal_met(self.step, pattern)
    if goal >= 0:
        with gil:
            tours = int.from_bytes(count[:group.count_bytes], "little")
            length = self.step.lengths[goal]
            self.finished[length] = self.finished.get(length, 0) + tours
    return 0


cdef int gather_all(Stepper self) except -1 nogil:
    cdef const u64* target = self.targets.records
    cdef size_t _
    for _ in range(self.targets.size):
        gather(self, State(target[0], target[1]), target[2])
        target += 3
    return 0


cdef inline int gather(Stepper self, State pattern, u32 last) except -1 nogil:
    """Add up all that leads to the pattern, and write its group."""
    cdef const Source* sources = <const Source*>self.sources.data - 1
    cdef u32 number = last, widest = 0, size = 0, most = 0
    cdef Group group
    while number:
        group, number = read_group(sources[number].head), sources[number].next
        widest, most = max(widest, group.count_bytes), most + group.size
    cdef u32 limbs = limbs_for(widest)
    cdef bint is_dense = limbs == 1 and sources[last].tips <= self.images.most_tips
    if limbs > MOST_LIMBS:
        with gil:
            raise OverflowError()
    if not is_dense:
        clear(&self.sparse, limbs, most)
    number = last
    while number:
        if is_dense:
            size = pour_dense(self, sources + number, size)
        else:
            pour_sparse(self, sources + number)
        number = sources[number].next
    if is_dense:
        write_dense(self, pattern, size)
    else:
        self.output.write_tally(pattern, &self.sparse)
    return 0


cdef u32 pour_dense(Stepper self, const Source* source, u32 size) noexcept nogil:
    """Add a group's counts at their new ranks, and return how many ranks have any then."""
    cdef Chain chain = self.images.chain_of(source.links, source.link_count)
    if chain.count == 0:
        return pour_through(self, source.head, &chain, 0, size)
    if chain.is_tabled and chain.count == 1:
        return pour_through(self, source.head, &chain, 1, size)
    if chain.is_tabled and chain.count == 2:
        return pour_through(self, source.head, &chain, 2, size)
    return pour_through(self, source.head, &chain, UNTABLED, size)


cdef inline u32 pour_through(
    Stepper self, const u8* head, const Chain* chain, int tables, u32 size
) noexcept nogil:
    """The hot loop, which is compiled for each number of tables that it looks in."""
    cdef Group group = read_group(head)
    cdef const u8* entry = group.entries
    cdef const u8* stop = head + bytes_in(group)
    cdef u64 rank_mask = mask_of(group.rank_bytes), count_mask = mask_of(group.count_bytes)
    cdef const u32* first = chain.tables[0]
    cdef const u32* second = chain.tables[1]
    cdef u64* dense = self.dense
    cdef u32* ranks = self.ranks + size
    cdef u64 rank
    dense[CLOSED] = 1  # so that it is never listed
    while entry < stop:
        rank = load(entry) & rank_mask
        rank = first[rank] if tables > 0 else rank
        rank = second[rank] if tables > 1 else rank
        if rank == UNKNOWN or tables == UNTABLED:
            rank = image_of(load(entry) & rank_mask, chain)
        ranks[0] = rank
        ranks += dense[rank] == 0
        dense[rank] += load(entry + group.rank_bytes) & count_mask
        entry += group.rank_bytes + group.count_bytes
    return ranks - self.ranks


cdef int pour_sparse(Stepper self, const Source* source) except -1 nogil:
    cdef Chain chain = self.images.chain_of(source.links, source.link_count)
    cdef Group group = read_group(source.head)
    cdef u64* total
    cdef u64 rank
    cdef u32 number
    for number in range(group.size):
        if (rank := quick_image_of(rank_at(group, number), &chain)) != CLOSED:
            if not (total := sum_for(&self.sparse, State(rank, 0))):
                with gil:
                    raise MemoryError()
            add_count(total, count_at(group, number), group.count_bytes)
    return 0


cdef inline void write_dense(Stepper self, State pattern, u32 size) noexcept nogil:
    cdef u64* dense = self.dense
    cdef u64 counts = 0
    cdef u32 rank, ranks = 0
    for rank in self.ranks[:size]:
        ranks, counts = ranks | rank, counts | dense[rank]
    cdef Group group = Group(pattern, size, bytes_of(ranks), bytes_of(counts), NULL)
    cdef u8* entry = self.output.begin_group(group)
    for rank in self.ranks[:size if entry else 0]:
        store(entry, rank)
        store(entry + group.rank_bytes, dense[rank])
        entry, dense[rank] = entry + group.rank_bytes + group.count_bytes, 0
