"""Warnsdorff's rule with backtracking, for a tour whose end is free."""

cimport cython
from libc.stdint cimport UINT64_MAX

from .access cimport (
    BY_EDGE, BY_ORDER, COUNT_SHIFT, TAKEN, Outlook, Ties, count_neighbours, give_back,
    move_of, outlook, rank, read_ties,
)
from .bits cimport i32, scramble, u8, u32, u64
from .moves cimport Cell, Square, jump, reverse
from .problem cimport Problem
from .route cimport listed
from .search cimport EXHAUSTED, FOUND, RUNNING, Outcome, Search

cdef extern from *:
    "KT_DISPATCH(kt_climb)"
    void climb_best "kt_climb_best"(void* search) noexcept nogil


@cython.final
cdef class HeuristicSearch(Search):
    cdef u8* access
    cdef Ties ties
    cdef u64 seed, limit
    cdef Cell next_cell   # 0 at a dead end
    cdef Square square    # of next_cell, or of the dead end

    def __init__(self, Problem problem, str ties, seed):
        self.set_up(problem, 1 << 16)
        self.ties = read_ties(ties, seed)
        self.seed = scramble(seed or 0)
        self.access = <u8*>self.zeroed(problem.cells, 1)
        count_neighbours(problem, self.access)
        self.next_cell = problem.start
        self.square = problem.square(problem.start)

    def first_pass(self):
        """The tour if the rule finds it without backtracking, or else None."""
        self.advance(self.problem.squares)
        return listed(self.problem, self.path) if self.depth == self.problem.squares else None

    cdef Outcome advance(self, u64 limit) noexcept nogil:
        self.limit = limit
        while self.nodes < limit:
            if not self.next_cell and not self.retreat():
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
        cdef Outlook here
        cdef u64 tried, best, candidate
        cdef int move
        while self.depth > 1:
            self.depth -= 1
            cell, failed = self.path[self.depth - 1], self.path[self.depth]
            give_back(self.access, offset, failed)
            move = self.problem.move_to(cell, failed)
            self.square = jump(self.square, reverse(move))
            here = outlook(self.problem, self.square, self.seed)
            tried, best = rank(self.access[failed], move, self.ties, here), UINT64_MAX
            for move in range(8):
                candidate = rank(self.access[cell + offset[move]], move, self.ties, here)
                best = min(best, candidate if candidate > tried else UINT64_MAX)
            if best >> COUNT_SHIFT < TAKEN:
                self.next_cell = cell + offset[move_of(best)]
                self.square = jump(self.square, move_of(best))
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
    cdef Py_ssize_t offset[8]
    cdef u64 ranks[8]
    cdef u8* access = search.access
    cdef Cell* path = search.path + search.depth
    cdef Cell* stop = path + min(
        search.limit - search.nodes, <u64>(search.problem.squares - search.depth)
    )
    cdef Py_ssize_t cell = search.next_cell
    cdef Square square = search.square
    cdef Outlook here
    cdef u64 best
    cdef u8 count
    cdef int move
    for move in range(8):
        offset[move] = search.problem.offset[move]
    while path != stop:
        path[0] = cell
        path += 1
        access[cell] += TAKEN
        here = outlook(search.problem, square, search.seed)
        for move in range(8):
            count = access[cell + offset[move]] - 1
            access[cell + offset[move]] = count
            ranks[move] = rank(count, move, ties, here)
        best = least_of_eight(ranks)
        if best >> COUNT_SHIFT >= TAKEN:
            cell = 0
            break
        cell += offset[move_of(best)]
        square = jump(square, move_of(best))
    search.nodes += path - search.path - search.depth
    search.depth = <u32>(path - search.path)
    search.next_cell, search.square = cell, square


cdef inline u64 least_of_eight(const u64* ranks) noexcept nogil:
    # A tournament is three comparisons deep, where a scan is seven.
    return min(
        min(min(ranks[0], ranks[1]), min(ranks[2], ranks[3])),
        min(min(ranks[4], ranks[5]), min(ranks[6], ranks[7])),
    )
