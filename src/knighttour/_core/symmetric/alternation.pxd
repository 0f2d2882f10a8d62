cimport cython

from ..arena cimport Arena
from ..bits cimport u32
from ..moves cimport MoveSet, Vertex
from ..propagate.two_factor cimport TwoFactor

cdef enum:
    FINISHED = 1 << 30  # plus one of its vertices, it names a component

cdef struct Frame:
    Vertex vertex
    u32 low  # the earliest vertex, of no finished component, that its subtree leads to
    MoveSet untried


@cython.final
cdef class Alternation(Arena):
    cdef TwoFactor factor
    cdef u32* component  # by vertex; until it has one, the order in which it was found
    cdef Frame* stack
    cdef Vertex* waiting

    cdef bint fix_edges(self) noexcept nogil
