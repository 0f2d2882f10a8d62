from ..bits cimport i32, i64, u8
from ..watch cimport Watch
from .network cimport Improver, Layout, Network


cdef class Branching(Improver):
    cdef Layout layout
    cdef i32* far_tip     # by the vertex at a tip of a piece; the network's size beyond an end
    cdef u8* lack         # by vertex, of links
    cdef u8* is_banned    # by edge
    cdef i32 pieces
    cdef int free_ends
    cdef bint is_one_piece  # whether all must be
    cdef i32 most           # cost that is of interest
    cdef i32 first_cost
    cdef i64 work_left, next_look
    cdef Watch watch

    cdef int begin(self, Network network) except -1
    cdef int search(self) except -1 nogil
    cdef int search_with(self, i32 arc) except -1 nogil
    cdef int found(self) except -1 nogil
