"""Facts about a board with holes or clues that can rule a tour out at a glance."""

from ..bits cimport i32, i64, u8, u32
from ..flood cimport Flood
from ..graph cimport Graph
from ..moves cimport Square, Vertex, count_moves


def colour_counts(Graph graph):
    """How many squares have the top left corner's colour, and how many the other."""
    cdef u32 odd = 0
    cdef i32 row, col, shift, height = graph.height or graph.rows
    cdef const u8* line
    with nogil:
        for row in range(graph.rows):
            line = graph.present + graph.vertex(Square(row, 0))
            shift = row // height + row % height
            for col in range(graph.cols):
                odd += line[col] & (shift ^ col)
    return graph.size - odd, odd


def degrees_of(Graph graph):
    """A byte a square, row by row."""
    degrees = bytearray(<size_t>graph.rows * graph.cols)
    cdef u8* degree = degrees
    cdef i64 place
    for place in range(len(degrees)):
        degree[place] = count_moves(graph.moves[graph.at_place(place)])
    return degrees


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
    cdef Vertex vertex = graph.next_poor(graph.moves, 0, 1)
    found = []
    while vertex and len(found) < 3:
        if graph.moves[vertex]:
            found.append(graph.name(vertex))
        vertex = graph.next_poor(graph.moves, vertex + 1, 1)
    return found


def cut_off(Graph graph, bint floods=True):
    """A square without moves, twice; or if it `floods`, two that no moves join; or None."""
    cdef Vertex vertex = graph.next_poor(graph.moves, 0, 1), first = graph.first
    while graph.moves[vertex]:
        vertex = graph.next_poor(graph.moves, vertex + 1, 1)
    if vertex:
        return graph.name(vertex), graph.name(vertex)
    if not floods:
        return None
    while not graph.present[first]:
        first += 1
    cdef Flood flood = Flood(graph)
    with nogil:
        flood.fill(first)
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
    cdef list vertices = [graph.read(square) for _, square in pins]
    cdef u32 index, most
    cdef Vertex vertex
    for vertex in vertices:
        flood.seen[vertex] = True
    for index in range(len(pins) - 1):
        vertex, most = vertices[index + 1], pins[index + 1][0] - pins[index][0]
        flood.seen[vertex] = False
        flood.begin(vertices[index])
        while not flood.seen[vertex]:
            if flood.distance == most or not flood.spread():
                return index
        flood.forget()
        flood.seen[vertex] = True
    return None
