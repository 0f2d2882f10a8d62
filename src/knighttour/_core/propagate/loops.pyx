"""The loops and the path of some links, as a union-find forest."""

cimport cython
from libc.string cimport memset

from ..arena cimport Arena
from ..bits cimport ensure, u32, without_lowest
from ..graph cimport Graph
from ..moves cimport MoveSet, Vertex


@cython.final
cdef class Pieces(Arena):
    def __init__(self, Graph graph):
        self.graph, self.room = graph, graph.size // 3 + 4
        self.first_found = <u32*>self.zeroed(graph.room, sizeof(u32))
        self.each = <Piece*>self.zeroed(self.room, sizeof(Piece))

    cdef void find(self, const MoveSet* links) noexcept nogil:
        cdef u32* found = self.first_found
        cdef Vertex first, vertex
        cdef MoveSet ways, onward
        cdef u32 piece = 0, size
        memset(found, 0, self.graph.room * sizeof(u32))
        for first in range(self.graph.first, self.graph.stop):
            if found[first] or not self.graph.present[first]:
                continue
            piece += 1
            ensure(piece < self.room)
            found[first], size, ways = piece, 1, links[first]
            while ways:
                vertex, onward, ways = first, ways, without_lowest(ways)
                while onward:
                    vertex = follow(self.graph, links, vertex, &onward)
                    if found[vertex]:
                        break
                    found[vertex] = piece
                    size += 1
            self.each[piece] = Piece(piece, size)
        self.count = self.apart = piece

    cdef u32 largest(self) noexcept nogil:
        cdef u32 piece, largest = 1
        for piece in range(2, self.count + 1):
            if self.each[piece].size > self.each[largest].size:
                largest = piece
        return largest
