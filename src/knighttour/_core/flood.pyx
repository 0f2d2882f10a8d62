"""Breadth-first search."""

cimport cython

from .arena cimport Arena
from .bits cimport lowest_bit, u8, u16, u32, without_lowest
from .graph cimport Graph
from .moves cimport MoveSet, Vertex


@cython.final
cdef class Flood(Arena):
    def __init__(self, Graph graph):
        self.graph, self.moves = graph, graph.moves
        self.reached = <Vertex*>self.unset(graph.size, sizeof(Vertex))
        self.seen = <u8*>self.zeroed(graph.room, 1)

    cdef void begin(self, Vertex source) noexcept nogil:
        self.begin_empty()
        self.add_source(source)

    cdef bint spread(self) noexcept nogil:
        """Go one move farther, and say whether that reached anything."""
        cdef u32 index, stop = self.size, size = self.size
        cdef Vertex vertex, target
        cdef MoveSet moves
        for index in range(self.layer, stop):
            vertex = self.reached[index]
            moves = self.moves[vertex]
            while moves:
                target = self.graph.neighbour(vertex, lowest_bit(moves))
                moves = without_lowest(moves)
                if not self.seen[target]:
                    self.seen[target], self.reached[size] = True, target
                    size += 1
        self.size, self.layer, self.distance = size, stop, self.distance + 1
        return size > stop

    cdef void fill(self, Vertex source) noexcept nogil:
        self.begin(source)
        while self.spread():
            pass

    cdef void forget(self) noexcept nogil:
        """Unmark what it reached, but for the source."""
        cdef u32 index
        for index in range(1, self.size):
            self.seen[self.reached[index]] = False

    cdef void measure(self, Vertex source, u32 most, u16* apart) noexcept nogil:
        """Write one more than its distance on each vertex within `most` moves, and forget them."""
        cdef u32 index
        self.begin(source)
        apart[source] = 1
        while self.distance < most and self.spread():
            for index in range(self.layer, self.size):
                apart[self.reached[index]] = self.distance + 1
        self.forget()
