"""Links, which are a set of moves at each vertex, and the loops and the path that they form."""

cimport cython

from ..arena cimport Arena
from ..bits cimport ensure, lowest_bit, u32
from ..graph cimport Graph
from ..moves cimport MoveSet, Vertex

cdef struct Piece:
    u32 merged_into
    u32 size


@cython.final
cdef class Pieces(Arena):
    cdef Graph graph
    cdef u32* first_found  # by vertex: its piece, from 1, or one that has since been merged
    cdef Piece* each
    cdef u32 room
    cdef u32 count, apart  # as found, and after merging

    cdef void find(self, const MoveSet* links) noexcept nogil
    cdef u32 largest(self) noexcept nogil

    cdef inline u32 at(self, Vertex vertex) noexcept nogil:
        """0 off the graph."""
        cdef u32 piece = self.first_found[vertex]
        while self.each[piece].merged_into != piece:
            piece = self.each[piece].merged_into
        self.first_found[vertex] = piece
        return piece

    cdef inline void unite(self, u32 one, u32 other) noexcept nogil:
        if self.each[one].size < self.each[other].size:
            one, other = other, one
        self.each[other].merged_into = one
        self.each[one].size += self.each[other].size
        self.apart -= 1


cdef inline void toggle(Graph graph, MoveSet* links, Vertex vertex, int move) noexcept nogil:
    ensure(graph.moves[vertex] >> move & 1)
    cdef Vertex target = graph.neighbour(vertex, move)
    cdef int back = graph.reverse(vertex, move)
    links[vertex] ^= 1 << move
    links[target] ^= 1 << back


cdef inline Vertex follow(
    Graph graph, const MoveSet* links, Vertex vertex, MoveSet* onward
) noexcept nogil:
    """Take the lowest `onward` link, and replace them by those that go on from there."""
    cdef int move = lowest_bit(onward[0])
    cdef Vertex target = graph.neighbour(vertex, move)
    onward[0] = links[target] & ~(1 << graph.reverse(vertex, move))
    return target


cdef inline void trace(
    Graph graph, const MoveSet* links, Vertex vertex, MoveSet onward, Vertex* path
) noexcept nogil:
    """Write a piece that holds every vertex into `path`."""
    cdef u32 step
    path[0] = vertex
    for step in range(1, graph.size):
        path[step] = vertex = follow(graph, links, vertex, &onward)
