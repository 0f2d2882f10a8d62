from libc.stdint cimport int8_t

from ..arena cimport Arena
from ..bits cimport u32, u64
from .clauses cimport Clause, Kind, Literal, Reference, Words

cdef struct Cause:
    u32 level
    Reference reason  # the clause that implied it, if one did
    Literal rival     # or else the false literal that says that its rival is true; 0 if decided

cdef struct Groups:
    Reference exclusive[2]

cdef struct Literals:
    const Literal* items
    u32 size


cdef class Propagator(Arena):
    cdef u32 variables
    cdef Words store       # the clauses, end to end
    cdef Words* watchers   # by literal
    cdef Groups* groups    # by variable
    cdef int8_t* value     # by literal: 1 if true, -1 if false, and else 0
    cdef Cause* cause      # by variable
    cdef Literal* trail    # the true literals, in the order in which they became so
    cdef u32 assigned, propagated, level
    cdef Literal clash[2]  # the clause that two true rivals break
    cdef u64 ticks         # its work
    cdef bint is_refuted
    cdef bint lacks_memory  # and so has lost a clause: no answer holds

    cdef int set_up(self, u32 variables) except -1
    cdef Reference add(self, const Literal* literals, u32 size, Kind kind) noexcept nogil
    cdef void require(self, Literal* literals, u32 size, Kind kind) noexcept nogil
    cdef Literals propagate(self) noexcept nogil
    cdef void reduce(self) noexcept nogil

    cdef inline Clause* clause_at(self, Reference reference) noexcept nogil:
        return <Clause*>(self.store.items + reference)

    cdef inline void assign(self, Literal literal, Reference reason, Literal rival) noexcept nogil:
        self.value[literal], self.value[literal ^ 1] = 1, -1
        self.cause[literal >> 1] = Cause(self.level, reason, rival)
        self.trail[self.assigned] = literal
        self.assigned += 1
