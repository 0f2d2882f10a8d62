from ..arena cimport Arena
from ..bits cimport u8, u32
from ..moves cimport Cell, MoveSet
from ..problem cimport Problem

cdef struct Node:
    MoveSet allowed  # moves that the tour may still use
    MoveSet forced   # those that it must use
    u8 need          # how many it uses: 2, or 1 at an end
    u8 queued
    Cell partner     # at the tip of a forced chain, the chain's other tip

cdef struct Change:
    Cell cell
    Node before

cdef struct Mark:
    # The state of an `Edges` that is not held in its nodes.
    size_t changes
    u32 joins            # forced edges, with an imagined one from end to end
    Cell first_end
    u8 spare[2]          # by colour, how many ends are not placed yet


cdef class Edges(Arena):
    cdef Problem problem
    cdef Node* nodes
    cdef Change* trail
    cdef Cell* queue
    cdef u32 queue_length
    cdef Mark now
    cdef bint broken
    cdef Cell culprit  # the square in hand when it broke

    cdef int set_up(self, Problem problem) except -1
    cdef void force(self, Cell cell, int move) noexcept nogil
    cdef void forbid(self, Cell cell, int move) noexcept nogil
    cdef void make_end(self, Cell cell) noexcept nogil
    cdef bint settle(self) noexcept nogil
    cdef void undo(self, Mark mark) noexcept nogil


cdef inline MoveSet undecided(Edges edges, Cell cell) noexcept nogil:
    return edges.nodes[cell].allowed & ~edges.nodes[cell].forced
