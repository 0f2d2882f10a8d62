"""Builds a graph from each square's list of neighbours, for a board that is no grid."""

from .bits cimport i32, u8, u32
from .flood cimport Flood
from .graph cimport Graph, Neighbours
from .moves cimport MOVES, MoveSet, Vertex


def table(i32 rows, i32 cols, dict neighbours):
    """`neighbours` maps each square to up to eight others, which must each list it in turn.

    Their order numbers the moves. None among them is a move that the square lacks.
    """
    cdef Graph graph = Graph.__new__(Graph)
    cdef u32 area = <u32>rows * cols
    cdef Vertex vertex
    cdef Neighbours* row
    cdef int move
    graph.rows, graph.cols, graph.stride, graph.size = rows, cols, cols, len(neighbours)
    graph.first, graph.stop, graph.room = 2, 2 + area, 2 + 2 * area
    graph.present = <u8*>graph.zeroed(graph.room, 1)
    graph.moves = <MoveSet*>graph.zeroed(graph.room, 1)
    graph.table = <Neighbours*>graph.zeroed(graph.room, sizeof(Neighbours))
    for vertex in range(graph.first, graph.stop):
        for move in range(MOVES):
            graph.table[vertex].offset[move] = area  # to padding of its own
    for square, others in neighbours.items():
        if len(others) > MOVES:
            raise ValueError(f"{square} has over {MOVES} moves")
        vertex = graph.read(square)
        graph.present[vertex], row = True, graph.table + vertex
        for move, other in enumerate(others):
            if other is not None:
                graph.moves[vertex] |= 1 << move
                row.offset[move] = graph.read(other) - vertex
                row.reverse[move] = neighbours[other].index(square)
    graph.has_colours = colour_in_two(graph)
    for vertex in range(0 if graph.has_colours else graph.room):
        graph.table[vertex].colour = 0
    return graph


cdef bint colour_in_two(Graph graph) except -1:
    """By the parity of the distance from the first vertex of each part, if that will do."""
    cdef Flood flood = Flood(graph)
    cdef Vertex vertex
    cdef u32 index
    cdef int move
    for vertex in range(graph.first, graph.stop):
        if graph.present[vertex] and not flood.seen[vertex]:
            flood.begin(vertex)
            while flood.spread():
                for index in range(flood.layer, flood.size):
                    graph.table[flood.reached[index]].colour = flood.distance & 1
        for move in range(MOVES):
            if graph.moves[vertex] >> move & 1:
                if graph.colour(vertex) == graph.colour(graph.neighbour(vertex, move)):
                    return False
    return True
