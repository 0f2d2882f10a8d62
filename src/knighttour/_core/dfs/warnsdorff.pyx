"""Warnsdorff's rule with backtracking, for a tour whose end is free."""

cimport cython
from libc.stdint cimport UINT64_MAX

from .accessibility cimport (
    BY_EDGE, BY_ORDER, COUNT_SHIFT, TAKEN, Outlook, Ties, count_neighbours, counts_hold,
    give_back, look_on, move_of, outlook, place_in_order, rank, read_ties,
)
from ..bits cimport as_written, ensure, i32, i64, lesser, scramble, u8, u32, u64
from ..moves cimport COL_STEP, ROW_STEP, Cell, reverse
from ..problem cimport Problem
from ..search cimport EXHAUSTED, FOUND, RUNNING, Outcome, Search

cdef extern from *:
    "KT_DISPATCH(kt_climb)"
    void climb_best "kt_climb_best"(void* search) noexcept nogil


@cython.final
cdef class HeuristicSearch(Search):
    cdef u8* access
    cdef Ties ties
    cdef bint one_pass
    cdef u64 seed, limit
    cdef Cell next_cell   # 0 at a dead end
    cdef Outlook here     # from next_cell, or of the dead end

    def __init__(self, Problem problem, str ties, seed, bint one_pass=False):
        """With `one_pass`, the first dead end exhausts the search, which then proves nothing."""
        self.one_pass = one_pass
        self.set_up(problem, 1 << 16)
        self.ties = read_ties(ties, seed)
        self.seed = scramble(seed or 0)
        self.access = <u8*>self.zeroed(problem.cells, 1)
        count_neighbours(problem, self.access)
        self.next_cell = problem.start
        self.here = outlook(problem, problem.start)

    cdef Outcome advance(self, u64 limit) noexcept nogil:
        self.limit = limit
        while self.nodes < limit:
            if not self.next_cell and (self.one_pass or not self.retreat()):
                return EXHAUSTED
            climb_best(<void*>self)
            if self.depth == self.problem.squares:
                return FOUND
        return RUNNING

    cdef bint retreat(self) noexcept nogil:
        """Take squares back until one has another move, and aim at that move.

        The counts are then as they were when the last move was chosen, so the next
        is the one of the next higher rank: nothing but the path need be stacked.
        """
        cdef const i32* offset = self.problem.offset
        cdef Cell cell, failed
        cdef u64 tried, best, candidate, noise
        cdef u8 count
        cdef int move
        while self.depth > 1:
            self.depth -= 1
            cell, failed = self.path[self.depth - 1], self.path[self.depth]
            give_back(self.access, offset, failed)
            ensure(counts_hold(self.problem, self.access, failed))
            move = self.problem.move_to(cell, failed)
            self.here, noise = look_on(self.here, reverse(move)), scramble(self.seed + cell)
            tried, best = rank(self.access[failed], move, self.ties, self.here, noise), UINT64_MAX
            for move in range(8):
                count = self.access[cell + offset[move]]
                candidate = rank(count, move, self.ties, self.here, noise)
                best = min(best, candidate if candidate > tried else UINT64_MAX)
            if best >> COUNT_SHIFT < TAKEN:
                self.next_cell = cell + offset[move_of(best)]
                self.here = look_on(self.here, move_of(best))
                return True
        return False


cdef inline void climb "kt_climb"(void* job) noexcept nogil:
    # A constant argument gives each common rule a loop of its own.
    if (<HeuristicSearch>job).ties == BY_ORDER:
        follow_rule(<HeuristicSearch>job, BY_ORDER)
    elif (<HeuristicSearch>job).ties == BY_EDGE:
        follow_rule(<HeuristicSearch>job, BY_EDGE)
    else:
        follow_rule(<HeuristicSearch>job, (<HeuristicSearch>job).ties)


cdef inline void follow_rule(HeuristicSearch search, Ties ties) noexcept nogil:
    """Take the least accessible square again and again, to a dead end or the limit."""
    cdef i64 ranks[8]
    cdef Cell* path = search.path + search.depth
    cdef Cell* stop = path + min(
        search.limit - search.nodes, <u64>(search.problem.squares - search.depth)
    )
    cdef i64 cell = search.next_cell, stride = search.problem.stride, offset, best
    cdef u8* access = search.access + cell
    cdef u8* line
    cdef Outlook here = search.here
    cdef u64 seed = search.seed
    cdef u8 count
    cdef int move
    while path != stop:
        path[0] = cell
        path += 1
        access[0] += TAKEN
        for move in range(8):
            # Ranking by the count before it drops is the same, and need not wait for it.
            line = <u8*>as_written(<i64>(access + ROW_STEP[move] * stride))
            count = line[COL_STEP[move]]
            line[COL_STEP[move]] = count - 1
            if ties == BY_ORDER:
                ranks[move] = with_offset(count, move, ROW_STEP[move] * stride + COL_STEP[move])
            else:
                ranks[move] = rank(count, move, ties, here, scramble(seed + cell))
        best = least_of_eight(ranks)
        if best >= <i64>TAKEN << COUNT_SHIFT:
            cell = 0
            break
        if ties == BY_ORDER:
            offset = <i32>best
        else:
            offset, here = search.problem.offset[move_of(best)], look_on(here, move_of(best))
        cell += offset
        access += offset
    search.nodes += path - search.path - search.depth
    search.depth = <u32>(path - search.path)
    search.next_cell, search.here = cell, here


cdef inline u64 with_offset(u8 count, int move, i32 offset) noexcept nogil:
    """A rank by order alone has room for the move's offset, which saves looking it up."""
    return (<u64>count << COUNT_SHIFT) + (<u64>place_in_order(move) << 32 | <u32>offset)


cdef inline i64 least_of_eight(const i64* ranks) noexcept nogil:
    # A tournament is three comparisons deep, where a scan is seven.
    return lesser(
        lesser(lesser(ranks[0], ranks[1]), lesser(ranks[2], ranks[3])),
        lesser(lesser(ranks[4], ranks[5]), lesser(ranks[6], ranks[7])),
    )
