"""Watches a search one node at a time, at no cost to searches that nobody watches."""

cimport cython

from ..search.accessibility cimport TAKEN, count_neighbours, give_back, take
from ..arena cimport Arena
from ..bits cimport clock_seconds, u8, u32, u64
from ..moves cimport Cell, Square
from ..problem cimport Problem
from ..engine cimport EXHAUSTED, FOUND, RUNNING, Search

cdef double LONGEST_BATCH = 0.1  # seconds


@cython.final
cdef class Trace(Arena):
    cdef Search search
    cdef object later
    cdef Cell* path
    cdef u32 depth
    cdef u8* access

    def __init__(self, Search search, later):
        """`later` yields searches of the same board, to go on with if this one fails."""
        self.search, self.later = search, later
        self.path = <Cell*>self.zeroed(search.problem.squares, sizeof(Cell))
        self.access = <u8*>self.zeroed(search.problem.cells, 1)
        count_neighbours(search.problem, self.access)

    @property
    def status(self):
        if self.search.outcome == RUNNING:
            return "running"
        return "solved" if self.search.outcome == FOUND else "no tour"

    @cython.critical_section
    def events(self, u32 count):
        """Up to `count` more nodes, each as [squares taken back first, row, col, candidates].

        A candidate is the [row, col, accessibility] of an unvisited neighbour.
        """
        cdef Search search = self.search
        cdef u64 before
        cdef double deadline = clock_seconds() + LONGEST_BATCH
        events = []
        while len(events) < count and search.outcome == RUNNING and clock_seconds() < deadline:
            before = search.nodes
            search.outcome = search.advance(before + 1)
            if search.nodes > before:
                events.append(self.follow(search.depth, search.path[search.depth - 1]))
            if search.outcome == EXHAUSTED:
                self.search = search = next(self.later, search)
        return events

    cdef list follow(self, u32 depth, Cell cell):
        cdef Problem problem = self.search.problem
        cdef Square square = problem.square(cell), target
        cdef u32 taken_back = self.depth + 1 - depth
        cdef int move
        cdef u8 count
        while self.depth >= depth:
            self.depth -= 1
            give_back(self.access, problem.offset, self.path[self.depth])
        take(self.access, problem.offset, cell)
        self.path[self.depth], self.depth = cell, depth
        candidates = []
        for move in range(8):
            count, target = self.access[cell + problem.offset[move]], problem.target(square, move)
            if count < TAKEN:
                candidates.append([target.row, target.col, count])
        return [taken_back, square.row, square.col, candidates]
