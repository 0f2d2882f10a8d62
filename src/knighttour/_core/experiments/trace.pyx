"""Watches a search one node at a time, at no cost to searches that nobody watches."""

cimport cython

from ..arena cimport Arena
from ..bits cimport clock_seconds, u8, u32, u64
from ..engine cimport FOUND, RUNNING, Search
from ..graph cimport Graph
from ..moves cimport MOVES, Square, Vertex
from ..search.accessibility cimport TAKEN, count_neighbours, give_back, take

cdef double LONGEST_BATCH = 0.1  # seconds


@cython.final
cdef class Trace(Arena):
    cdef Search search
    cdef object later
    cdef Vertex* path
    cdef u32 depth
    cdef u8* access

    def __init__(self, Search search, later):
        """`later` yields searches of the same board, to go on with if this one fails."""
        self.search, self.later = search, later
        self.path = <Vertex*>self.zeroed(search.graph.size, sizeof(Vertex))
        self.access = <u8*>self.zeroed(search.graph.room, 1)
        count_neighbours(search.graph, self.access)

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
            search.outcome = search.explore(before + 1)
            if search.nodes > before:
                events.append(self.follow(search.depth, search.path[search.depth - 1]))
            if search.outcome not in (RUNNING, FOUND):
                self.search = search = next(self.later, search)
        return events

    cdef list follow(self, u32 depth, Vertex vertex):
        cdef Graph graph = self.search.graph
        cdef Square square = graph.square(vertex)
        cdef Vertex target
        cdef u32 taken_back = self.depth + 1 - depth
        cdef int move
        while self.depth >= depth:
            self.depth -= 1
            give_back(graph, self.access, self.path[self.depth])
        take(graph, self.access, vertex)
        self.path[self.depth], self.depth = vertex, depth
        candidates = []
        for move in range(MOVES):
            target = graph.neighbour(vertex, move)
            if self.access[target] < TAKEN:
                candidates.append([*graph.name(target), self.access[target]])
        return [taken_back, square.row, square.col, candidates]
