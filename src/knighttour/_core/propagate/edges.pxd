from ..arena cimport Arena
from ..bits cimport u8, u32
from ..goal cimport Goal
from ..graph cimport Graph
from ..moves cimport MoveSet, Vertex

cdef struct Node:
    MoveSet allowed  # moves that the tour may still use
    MoveSet forced   # those that it must use
    u8 need          # how many it uses: 2, or 1 at an end
    u8 queued
    Vertex partner     # at the tip of a forced chain, the chain's other tip

cdef struct Change:
    Vertex vertex
    Node before

cdef struct Mark:
    # The state of an `Edges` that is not held in its nodes.
    size_t changes
    u32 joins            # forced edges, with an imagined one from end to end
    Vertex first_end
    u8 spare[2]          # by colour, how many ends are not placed yet


cdef class Edges(Arena):
    cdef Graph graph
    cdef Goal goal
    cdef Node* nodes
    cdef Change* trail
    cdef Vertex* queue
    cdef u32 queue_length
    cdef Mark now
    cdef bint broken
    cdef Vertex culprit  # the square in hand when it broke

    cdef int set_up(self, Goal goal) except -1
    cdef void force(self, Vertex vertex, int move) noexcept nogil
    cdef void forbid(self, Vertex vertex, int move) noexcept nogil
    cdef void make_end(self, Vertex vertex) noexcept nogil
    cdef bint settle(self) noexcept nogil
    cdef void undo(self, Mark mark) noexcept nogil


cdef inline MoveSet undecided(Edges edges, Vertex vertex) noexcept nogil:
    return edges.nodes[vertex].allowed & ~edges.nodes[vertex].forced
