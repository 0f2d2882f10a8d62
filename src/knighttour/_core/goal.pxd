cimport cython

from .arena cimport Arena
from .bits cimport i32, u32
from .graph cimport Graph
from .moves cimport Vertex


@cython.final
cdef class Goal(Arena):
    cdef readonly Graph graph
    cdef Vertex start, end  # 0 where free
    cdef bint closed
    cdef Vertex* clue       # by step, from 0; NULL without clues
    cdef object symmetry    # one way to have it, or None

    cdef inline Vertex given(self, i32 step) noexcept nogil:
        """The vertex that must have this step, from 0; or 0."""
        if step == 0 and self.start:
            return self.start
        if step == <i32>self.graph.size - 1 and self.end:
            return self.end
        return self.clue[step] if self.clue and <u32>step < self.graph.size else 0
