"""Warnsdorff's rule, with or without backtracking, for a tour whose end is free."""

cimport cython
from libc.stdint cimport INT64_MAX

from ..bits cimport as_written, ensure, i64, lesser, scramble, u8, u32, u64
from ..moves cimport COL_STEP, ROW_STEP, Cell
from ..problem cimport Problem
from ..engine cimport EXHAUSTED, FOUND, RUNNING, Outcome
from .accessibility cimport TAKEN, count_neighbours, counts_hold, give_back, take
from .ranking cimport (
    BY_CHANCE, BY_EDGE, BY_EDGE_AND_CHANCE, BY_ORDER, Outlook, Ties, is_open, look_on, move_of,
    note_arrival, note_withdrawal, outlook, outwards_of, rank, rank_moves, read_ranking, tie_of,
)

cdef enum:
    WORTH_THE_GIL = 4096  # squares, from which handing it over costs nothing to speak of

cdef extern from *:
    "KT_DISPATCH(kt_climb)"
    void climb_best "kt_climb_best"(void* search) noexcept nogil


@cython.final
cdef class HeuristicSearch(PathSearch):
    def __init__(self, Problem problem, options, bint one_pass=False):
        """With `one_pass`, the first dead end exhausts the search, which then proves nothing."""
        self.set_up(problem, 1 << 16)
        read_ranking(&self.ranking, self, problem, options)
        self.access = <u8*>self.zeroed(problem.cells, 1)
        if problem.squares < WORTH_THE_GIL:
            count_neighbours(problem, self.access)
        else:
            with nogil:
                count_neighbours(problem, self.access)
        self.one_pass, self.next_cell = one_pass, problem.start

    cdef u64 taken_back(self) noexcept:
        return 0 if self.one_pass else PathSearch.taken_back(self)

    cdef Outcome advance(self, u64 limit) noexcept nogil:
        self.limit = limit
        while self.nodes < limit:
            if not self.next_cell and not retreat(self):
                return EXHAUSTED
            climb_best(<void*>self)
            if self.depth == self.problem.squares:
                return FOUND
            if self.one_pass and not self.next_cell:
                return EXHAUSTED
        return RUNNING


cdef bint retreat(HeuristicSearch search) noexcept nogil:
    """Take squares back until one has another move, and aim at that move.

    The counts are then as they were when the last move was chosen, so the next
    is the one of the next higher rank: nothing but the path need be stacked.
    """
    cdef Cell cell, failed
    cdef i64 ranks[8]
    cdef i64 tried, best
    cdef int move
    while search.depth > 1:
        search.depth -= 1
        cell, failed = search.path[search.depth - 1], search.path[search.depth]
        give_back(search.access, search.problem.offset, failed)
        note_withdrawal(&search.ranking, failed)
        ensure(counts_hold(search.problem, search.access, failed))
        rank_moves(&search.ranking, search.problem, search.access, cell, ranks)
        tried, best = ranks[search.problem.move_to(cell, failed)], INT64_MAX
        for move in range(8):
            best = min(best, ranks[move] if ranks[move] > tried else INT64_MAX)
        if is_open(best):
            search.next_cell = cell + search.problem.offset[move_of(best)]
            return True
    return False


cdef inline void climb "kt_climb"(void* job) noexcept nogil:
    """Take the least accessible square again and again, to a dead end or the limit."""
    # A constant argument gives each common rule a loop of its own.
    cdef Ties ties = (<HeuristicSearch>job).ranking.ties
    if not (<HeuristicSearch>job).problem.is_knights():
        climb_by_any_rule(<HeuristicSearch>job)
    elif ties == BY_ORDER:
        climb_quickly(<HeuristicSearch>job, BY_ORDER)
    elif ties == BY_EDGE:
        climb_quickly(<HeuristicSearch>job, BY_EDGE)
    elif ties == BY_CHANCE:
        climb_quickly(<HeuristicSearch>job, BY_CHANCE)
    elif ties == BY_EDGE_AND_CHANCE:
        climb_quickly(<HeuristicSearch>job, BY_EDGE_AND_CHANCE)
    else:
        climb_by_any_rule(<HeuristicSearch>job)


cdef inline void climb_by_any_rule(HeuristicSearch search) noexcept nogil:
    cdef i64 ranks[8]
    cdef i64 best
    cdef Cell cell = search.next_cell
    while cell and search.nodes < search.limit:
        take(search.access, search.problem.offset, cell)
        search.path[search.depth] = cell
        search.depth += 1
        search.nodes += 1
        rank_moves(&search.ranking, search.problem, search.access, cell, ranks)
        best = least_of_eight(ranks)
        cell = cell + search.problem.offset[move_of(best)] if is_open(best) else 0
    search.next_cell = cell


cdef inline void climb_quickly(HeuristicSearch search, Ties ties) noexcept nogil:
    """For the knight, whose steps are constants."""
    cdef i64 ranks[8]
    cdef Cell* path = search.path + search.depth
    cdef Cell* stop = path + min(
        search.limit - search.nodes, <u64>(search.problem.squares - search.depth)
    )
    cdef i64 cell = search.next_cell, stride = search.problem.stride, offset, best, tie, outwards
    cdef u8* access = search.access + cell
    cdef u8* line
    cdef Outlook here = outlook(search.problem, cell)
    cdef u64 seed = search.ranking.seed
    cdef u8 count
    cdef int move
    while path != stop:
        path[0] = cell
        path += 1
        access[0] += TAKEN
        if ties == BY_ORDER:  # no other tie-break has stages
            note_arrival(&search.ranking, cell)
        for move in range(8):
            # Ranking by the count before it drops is the same, and need not wait for it.
            line = <u8*>as_written(<i64>(access + ROW_STEP[move] * stride))
            count = line[COL_STEP[move]]
            line[COL_STEP[move]] = count - 1
            outwards = outwards_of(here, ROW_STEP[move], COL_STEP[move])
            tie = tie_of(ties, move, outwards, scramble(seed + cell))
            ranks[move] = rank(count, tie, suffix_of(search, ties, move))
        best = least_of_eight(ranks)
        if not is_open(best):
            cell = 0
            break
        offset, here = search.problem.offset[move_of(best)], look_on(here, move_of(best))
        cell += offset
        access += offset
    search.nodes += path - search.path - search.depth
    search.depth, search.next_cell = <u32>(path - search.path), cell


cdef inline u8 suffix_of(HeuristicSearch search, Ties ties, int move) noexcept nogil:
    return (search.ranking.stage if ties == BY_ORDER else search.ranking.stages).suffix[move]


cdef inline i64 least_of_eight(const i64* ranks) noexcept nogil:
    # A tournament is three comparisons deep, where a scan is seven.
    return lesser(
        lesser(lesser(ranks[0], ranks[1]), lesser(ranks[2], ranks[3])),
        lesser(lesser(ranks[4], ranks[5]), lesser(ranks[6], ranks[7])),
    )
