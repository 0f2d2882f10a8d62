"""Facts about a board with holes or clues that can rule a tour out at a glance."""

from ..arena cimport Arena
from ..bits cimport i32, lowest_bit, u8, u32, without_lowest
from ..graph cimport Graph
from ..moves cimport MoveSet, Square, Vertex


def colour_counts(Graph graph):
    """How many squares have the top left corner's colour, and how many the other."""
    cdef u32 odd = 0
    cdef i32 row, col
    cdef const u8* line
    with nogil:
        for row in range(graph.rows):
            line = graph.present + graph.vertex(Square(row, 0))
            for col in range(graph.cols):
                odd += line[col] & (row ^ col)
    return graph.size - odd, odd


def unmatched(Graph graph, isometry):
    """The first square that it takes to no square, or None."""
    cdef int[4] matrix = isometry
    cdef Vertex vertex
    for vertex in range(graph.first, graph.stop):
        if graph.present[vertex] and not graph.image(vertex, matrix):
            return graph.name(vertex)
    return None


def dead_ends(Graph graph):
    """The first three squares that have just one move."""
    cdef Vertex vertex
    found = []
    for vertex in range(graph.first, graph.stop):
        if graph.moves[vertex] and not without_lowest(graph.moves[vertex]):
            found.append(graph.name(vertex))
            if len(found) == 3:
                break
    return found


cdef class Flood(Arena):
    """Breadth-first search by the piece's moves."""

    cdef Graph graph
    cdef Vertex* queue
    cdef u8* seen
    cdef u32 size

    def __init__(self, Graph graph):
        self.graph = graph
        self.queue = <Vertex*>self.zeroed(graph.size, sizeof(Vertex))
        self.seen = <u8*>self.zeroed(graph.room, 1)

    cdef bint spread(self, Vertex source, Vertex target, u32 most_moves) noexcept nogil:
        """Mark what is in reach, and say whether a move led to the target."""
        cdef u32 index = 0, layer_end, moves_made = 0
        cdef MoveSet moves
        cdef Vertex vertex
        self.queue[0], self.size, self.seen[source] = source, 1, True
        while index < self.size and moves_made < most_moves:
            layer_end = self.size
            moves_made += 1
            while index < layer_end:
                moves = self.graph.moves[self.queue[index]]
                while moves:
                    vertex = self.graph.neighbour(self.queue[index], lowest_bit(moves))
                    moves = without_lowest(moves)
                    if vertex == target:
                        return True
                    if not self.seen[vertex]:
                        self.seen[vertex], self.queue[self.size] = True, vertex
                        self.size += 1
                index += 1
        return False


def cut_off(Graph graph):
    """A square without moves, twice; or two squares that no moves join; or None."""
    cdef Vertex vertex, first = 0
    for vertex in range(graph.first, graph.stop):
        if graph.present[vertex]:
            if not graph.moves[vertex]:
                return graph.name(vertex), graph.name(vertex)
            first = first or vertex
    cdef Flood flood = Flood(graph)
    with nogil:
        flood.spread(first, 0, graph.size)
    if flood.size < graph.size:
        for vertex in range(graph.first, graph.stop):
            if graph.present[vertex] and not flood.seen[vertex]:
                return graph.name(vertex), graph.name(first)
    return None


def too_far(Graph graph, list pins):
    """Of (step, square) pairs in order, the first that cannot reach the next in time.

    The way may not lead over another of them. Returns an index, or None.
    """
    cdef Flood flood = Flood(graph)
    cdef list cells = [graph.read(square) for _, square in pins]
    cdef u32 index, reached
    cdef Vertex vertex
    for vertex in cells:
        flood.seen[vertex] = True
    for index in range(len(pins) - 1):
        if not flood.spread(cells[index], cells[index + 1], pins[index + 1][0] - pins[index][0]):
            return index
        for reached in range(1, flood.size):
            flood.seen[flood.queue[reached]] = False
    return None
