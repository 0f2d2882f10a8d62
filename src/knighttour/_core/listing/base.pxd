from ..search.pruned cimport PrunedSearch


cdef class Listing(PrunedSearch):
    cdef bint has_another_soon(self) except -1 nogil
    cdef void leave_endgame(self) noexcept
