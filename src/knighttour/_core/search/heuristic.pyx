"""Warnsdorff's rule of 1823, for a tour whose end is free: go where the fewest moves go on.

Vertices that are about to be cut off are so taken in time. At a dead end the search backtracks,
or if it is one pass, it declines.
"""

cimport cython
from libc.stdint cimport INT64_MAX

from ..bits cimport ensure, i64, lesser, scramble, u8, u32, u64
from ..engine cimport DECLINED, EXHAUSTED, FOUND, RUNNING, Outcome, PathSearch
from ..goal cimport Goal
from ..graph cimport WORTH_THE_GIL
from ..moves cimport MOVES, Square, Vertex
from .accessibility cimport TAKEN, count_neighbours, counts_hold, give_back, take
from .ranking cimport (
    BY_CHANCE, BY_EDGE, BY_EDGE_AND_CHANCE, BY_ORDER, FAR, Ties, is_open, move_of, note_arrival,
    note_withdrawal, outwards_of, rank, rank_moves, read_ranking, tie_of,
)

cdef extern from *:
    "KT_DISPATCH(kt_climb)"
    void climb_best "kt_climb_best"(void* search) noexcept nogil


@cython.final
cdef class HeuristicSearch(PathSearch):
    def __init__(self, Goal goal, options):
        self.set_up(goal, 1 << 16)
        read_ranking(&self.ranking, self, goal.graph, options)
        self.access = <u8*>self.zeroed(goal.graph.room, 1)
        if goal.graph.size < WORTH_THE_GIL:
            count_neighbours(goal.graph, self.access)
        else:
            with nogil:
                count_neighbours(goal.graph, self.access)
        self.one_pass, self.next_vertex = options.method == "warnsdorff", goal.start
        self.is_steady = self.find_drifts()

    cdef bint find_drifts(self) noexcept:
        cdef i64 down[MOVES]
        cdef i64 right[MOVES]
        cdef i64[MOVES]* drift = self.drift
        cdef i64 rows = self.graph.rows, cols = self.graph.cols
        cdef int move, onward
        if not self.graph.is_grid():
            return False
        for move in range(MOVES):
            down[move], right[move] = self.graph.leap(0, move).row, self.graph.leap(0, move).col
            if 2 * (down[move] * rows + right[move] * cols) > FAR:
                return False
        for move in range(MOVES):
            for onward in range(MOVES):
                drift[move][onward] = 2 * (down[move] * down[onward] + right[move] * right[onward])
        return True

    cdef u64 taken_back(self) noexcept:
        return 0 if self.one_pass else PathSearch.taken_back(self)

    cdef Outcome explore(self, u64 limit) except -1 nogil:
        self.limit = limit
        while self.nodes < limit:
            if not self.next_vertex and not retreat(self):
                return EXHAUSTED
            climb_best(<void*>self)
            if self.depth == self.graph.size:
                return FOUND
            if self.one_pass and not self.next_vertex:
                return DECLINED
        return RUNNING


cdef bint retreat(HeuristicSearch search) noexcept nogil:
    """Take squares back until one has another move, and aim at that move.

    The counts are then as they were when the last move was chosen, so the next
    is the one of the next higher rank: nothing but the path need be stacked.
    """
    cdef Vertex vertex, failed
    cdef i64 ranks[MOVES]
    cdef i64 tried, best
    cdef int move
    while search.depth > 1:
        search.depth -= 1
        vertex, failed = search.path[search.depth - 1], search.path[search.depth]
        give_back(search.graph, search.access, failed)
        note_withdrawal(&search.ranking, failed)
        ensure(counts_hold(search.graph, search.access, failed))
        rank_moves(&search.ranking, search.graph, search.access, vertex, ranks)
        tried, best = ranks[search.graph.move_to(vertex, failed)], INT64_MAX
        for move in range(MOVES):
            best = min(best, ranks[move] if ranks[move] > tried else INT64_MAX)
        if is_open(best):
            search.next_vertex = search.graph.neighbour(vertex, move_of(best))
            return True
    return False


cdef inline void climb "kt_climb"(void* job) noexcept nogil:
    """Take the least accessible square again and again, to a dead end or the limit."""
    # A constant argument gives each common rule a loop of its own.
    cdef Ties ties = (<HeuristicSearch>job).ranking.ties
    if not (<HeuristicSearch>job).is_steady:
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
    cdef i64 ranks[MOVES]
    cdef i64 best
    cdef Vertex vertex = search.next_vertex
    while vertex and search.nodes < search.limit:
        take(search.graph, search.access, vertex)
        search.path[search.depth] = vertex
        search.depth += 1
        search.nodes += 1
        rank_moves(&search.ranking, search.graph, search.access, vertex, ranks)
        best = least_of_eight(ranks)
        vertex = search.graph.neighbour(vertex, move_of(best)) if is_open(best) else 0
    search.next_vertex = vertex


cdef inline void climb_quickly(HeuristicSearch search, Ties ties) noexcept nogil:
    """For a grid, where what the ranks need is kept up as it goes."""
    cdef i64 ranks[MOVES]
    cdef i64 outwards[MOVES]
    cdef i64 offset[MOVES]
    cdef Vertex* path = search.path + search.depth
    cdef Vertex* stop = path + min(
        search.limit - search.nodes, <u64>(search.graph.size - search.depth)
    )
    cdef i64 vertex = search.next_vertex, best, tie
    cdef u8* access = search.access + vertex
    cdef Square square = search.graph.square(vertex)
    cdef u64 seed = search.ranking.seed
    cdef u8 count
    cdef int move
    for move in range(MOVES):
        offset[move] = search.graph.offsets(vertex)[move]
        outwards[move] = outwards_of(search.graph, square, search.graph.leap(vertex, move))
    while path != stop:
        path[0] = vertex
        path += 1
        access[0] += TAKEN
        if ties == BY_ORDER:  # no other tie-break has stages
            note_arrival(&search.ranking, vertex)
        for move in range(MOVES):
            # Ranking by the count before it drops is the same, and need not wait for it.
            count = access[offset[move]]
            access[offset[move]] = count - 1
            tie = tie_of(ties, move, outwards[move], scramble(seed + vertex))
            ranks[move] = rank(count, tie, suffix_of(search, ties, move))
        best = least_of_eight(ranks)
        if not is_open(best):
            vertex = 0
            break
        vertex += offset[move_of(best)]
        access += offset[move_of(best)]
        for move in range(MOVES):
            outwards[move] += search.drift[move_of(best)][move]
    search.nodes += path - search.path - search.depth
    search.depth, search.next_vertex = <u32>(path - search.path), vertex


cdef inline u8 suffix_of(HeuristicSearch search, Ties ties, int move) noexcept nogil:
    return (search.ranking.stage if ties == BY_ORDER else search.ranking.stages).suffix[move]


cdef inline i64 least_of_eight(const i64* ranks) noexcept nogil:
    # A tournament is three comparisons deep, where a scan is seven.
    return lesser(
        lesser(lesser(ranks[0], ranks[1]), lesser(ranks[2], ranks[3])),
        lesser(lesser(ranks[4], ranks[5]), lesser(ranks[6], ranks[7])),
    )
