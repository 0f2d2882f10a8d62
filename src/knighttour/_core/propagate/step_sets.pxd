cimport cython

from ..bits cimport ensure, u8, u32, u64
from ..moves cimport Vertex
from .constraints cimport Constraints

cdef struct StepChange:
    u64* word
    u64 before


@cython.final
cdef class StepSets(Constraints):
    cdef u32 words          # in one set
    cdef u64* sets          # by vertex
    cdef u64* taken         # steps that have their square; saved for undo like the sets
    cdef u64* scratch
    cdef u64* beside        # these two are more scratch, for `review`
    cdef u64* offered
    cdef u8* stale          # squares to look at again
    cdef StepChange* step_trail
    cdef size_t step_changes, step_room
    cdef size_t reviewed    # the changes to the edges that the sets already obey

    cdef void exclude(self, Vertex vertex, u32 step) noexcept nogil

    cdef inline u64* set_of(self, Vertex vertex) noexcept nogil:
        ensure(vertex < self.graph.room)
        return self.sets + vertex * self.words

    cdef inline bint allows(self, Vertex vertex, u32 step) noexcept nogil:
        ensure(step // 64 < self.words)
        return self.set_of(vertex)[step // 64] >> step % 64 & 1

    cdef inline bint is_taken(self, u32 step) noexcept nogil:
        return self.taken[step // 64] >> step % 64 & 1

    cdef int only_step(self, Vertex vertex) noexcept nogil
