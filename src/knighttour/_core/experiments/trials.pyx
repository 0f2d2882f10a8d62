"""Many single passes of Warnsdorff's rule over one board, which is set up once."""

cimport cython
from libc.string cimport memcpy

from ..arena cimport Arena
from ..bits cimport clock_seconds, scramble, u8, u64
from ..engine cimport FOUND
from ..goal cimport Goal
from ..moves cimport Square
from ..search.heuristic cimport HeuristicSearch


cdef class Trials(Arena):
    def run(self, list starts, u64 first_seed, u64 trials):
        """The nodes and the seconds by start, and a byte a pass, by start: 1 if it got stuck."""
        cdef u8* is_stuck = <u8*>self.zeroed(len(starts), trials)
        cdef u64* nodes = <u64*>self.zeroed(len(starts), sizeof(u64))
        cdef double* clock = <double*>self.zeroed(len(starts) + 1, sizeof(double))
        cdef Square* squares = <Square*>self.zeroed(len(starts), sizeof(Square))
        cdef size_t index, count = len(starts)
        for index in range(count):
            squares[index].row, squares[index].col = starts[index]
        with nogil:
            clock[0] = clock_seconds()
            for index in range(count):
                nodes[index] = self.repeat(
                    squares[index], first_seed, trials, is_stuck + index * trials
                )
                clock[index + 1] = clock_seconds()
        return (
            [nodes[index] for index in range(count)],
            [clock[index + 1] - clock[index] for index in range(count)],
            (<char*>is_stuck)[:count * trials],
        )

    cdef u64 repeat(self, Square start, u64 first_seed, u64 trials, u8* stuck) noexcept nogil:
        """Make the passes from one start, mark those that get stuck, and return the nodes."""
        return 0


@cython.final
cdef class Passes(Trials):
    """On any board, with any tie-break."""

    cdef HeuristicSearch search
    cdef u8* untouched  # the counts of the empty board
    cdef bint is_final

    def __init__(self, Goal goal, options, bint is_final):
        """Unless they are final, stuck passes will run again, so their nodes are left out."""
        self.search, self.is_final = HeuristicSearch(goal, options), is_final
        self.search.one_pass = True
        self.untouched = <u8*>self.zeroed(goal.graph.room, 1)
        memcpy(self.untouched, self.search.access, goal.graph.room)

    cdef u64 repeat(self, Square start, u64 first_seed, u64 trials, u8* stuck) noexcept nogil:
        cdef u64 trial, nodes = 0
        for trial in range(trials):
            memcpy(self.search.access, self.untouched, self.search.graph.room)
            self.search.ranking.seed = scramble(first_seed + trial)
            self.search.ranking.stage = self.search.ranking.stages
            self.search.depth = self.search.nodes = self.search.dead_end = 0
            self.search.next_vertex = self.search.graph.vertex(start)
            stuck[trial] = self.search.go_on_climbing(self.search.graph.size) != FOUND
            nodes += self.search.nodes if self.is_final or not stuck[trial] else 0
        return nodes
