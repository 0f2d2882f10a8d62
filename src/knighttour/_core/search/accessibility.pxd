"""Accessibility: how many unvisited neighbours each square has."""

from ..bits cimport i32, u8
from ..graph cimport Graph
from ..moves cimport ACCESS_BITS, MOVES, MoveSet, Vertex, count_moves

# A vertex's byte is its number of unvisited neighbours, plus TAKEN once it is visited.
# Holes and padding are always TAKEN, with room to be counted down by each move.
cdef enum:
    TAKEN = 1 << ACCESS_BITS
    ABSENT = TAKEN + MOVES


cdef inline int count_in(u8 byte) noexcept nogil:
    return byte & TAKEN - 1


cdef inline u8 first_count(u8 is_present, MoveSet moves) noexcept nogil:
    # A bit count by halving, which vectorises where a table does not.
    cdef u8 pairs = moves - ((moves >> 1) & 0x55), nibbles = (pairs & 0x33) + ((pairs >> 2) & 0x33)
    cdef u8 count = (nibbles + (nibbles >> 4)) & 15 if MOVES == 8 else count_moves(moves)
    return count if is_present else <u8>ABSENT


cdef inline void count_neighbours(Graph graph, u8* access) noexcept nogil:
    cdef const u8* present = graph.present
    cdef const MoveSet* moves = graph.moves
    cdef size_t vertex, cells = graph.room
    for vertex in range(cells):
        access[vertex] = first_count(present[vertex], moves[vertex])


cdef inline void take(Graph graph, u8* access, Vertex vertex) noexcept nogil:
    cdef const i32* offset = graph.offsets(vertex)
    cdef int move
    access[vertex] += TAKEN
    for move in range(graph.degree()):
        access[vertex + offset[move]] -= 1


cdef inline void give_back(Graph graph, u8* access, Vertex vertex) noexcept nogil:
    cdef const i32* offset = graph.offsets(vertex)
    cdef int move
    access[vertex] -= TAKEN
    for move in range(graph.degree()):
        access[vertex + offset[move]] += 1


cdef inline bint counts_hold(Graph graph, const u8* access, Vertex vertex) noexcept nogil:
    """Whether counting afresh agrees for a free square; for the checked build."""
    cdef int move, free = 0
    for move in range(graph.degree()):
        free += not access[graph.neighbour(vertex, move)] & TAKEN
    return count_in(access[vertex]) == free
