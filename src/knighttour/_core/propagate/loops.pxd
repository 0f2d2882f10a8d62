"""Links, which are a set of moves at each vertex, and the loops and the path that they form."""

cimport cython

from ..arena cimport Arena
from ..bits cimport bit, ensure, i32, lowest_bit, u32
from ..graph cimport Graph
from ..moves cimport MoveSet, Vertex

cdef struct Walker:
    Vertex vertex
    MoveSet onward  # its links that lead on; none once the walk is over
    Vertex home     # at which a loop ends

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
    links[vertex] ^= bit(move)
    links[target] ^= bit(back)


cdef inline Vertex follow(
    Graph graph, const MoveSet* links, Vertex vertex, MoveSet* onward
) noexcept nogil:
    """Take the lowest `onward` link, and replace them by those that go on from there."""
    cdef int move = lowest_bit(onward[0])
    cdef Vertex target = graph.neighbour(vertex, move)
    onward[0] = links[target] & ~bit(graph.reverse(vertex, move))
    return target


cdef inline u32 walk(
    Graph graph, const MoveSet* links, Walker* walker, Vertex* out, u32 most
) noexcept nogil:
    """Write the next vertices, up to so many, and count them.

    Each step waits for the one before. But on a grid, links often repeat two moves for a long way.
    There the next vertices are guessed, and the CPU runs ahead while it checks them.
    """
    cdef Vertex vertex = walker.vertex, home = walker.home, before, middle
    cdef MoveSet onward = walker.onward, earlier, odd_links, even_links
    cdef i32 to_odd, to_even
    cdef u32 count = 0
    while onward and count < most:
        before, earlier = vertex, onward
        vertex = follow(graph, links, vertex, &onward)
        out[count], count = vertex, count + 1
        if vertex == home or not onward or count == most:
            break
        middle = vertex
        vertex = follow(graph, links, vertex, &onward)
        out[count], count = vertex, count + 1
        if vertex == home:
            break
        if onward == earlier and graph.is_grid():
            to_odd, to_even = middle - before, vertex - before
            odd_links, even_links = links[middle], links[vertex]
            while (
                count + 2 <= most
                and links[vertex + to_odd] == odd_links and vertex + to_odd != home
                and links[vertex + to_even] == even_links and vertex + to_even != home
            ):
                out[count], out[count + 1] = vertex + to_odd, vertex + to_even
                vertex, count = vertex + to_even, count + 2
    walker.vertex, walker.onward = vertex, 0 if vertex == home else onward
    return count


cdef inline u32 trace(
    Graph graph, const MoveSet* links, Vertex vertex, MoveSet onward, Vertex* path
) noexcept nogil:
    """Write the piece into `path`, from this vertex on, and return its length."""
    cdef Walker walker = Walker(vertex, onward, vertex)
    path[0] = vertex
    cdef u32 count = walk(graph, links, &walker, path + 1, graph.size - 1)
    return count + (not count or path[count] != vertex)
