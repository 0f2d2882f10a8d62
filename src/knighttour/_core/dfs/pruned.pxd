from .accessibility cimport Ties
from ..bits cimport u8, u32, u64
from ..exact.constraints cimport Checkpoint, Constraints
from ..moves cimport MoveSet
from ..search cimport Search

cdef struct Level:
    Checkpoint before
    MoveSet untried


cdef class PrunedSearch(Search):
    cdef Constraints cover
    cdef Level* levels  # by depth
    cdef u32 goal       # the depth to stop at; advancing again finds the next such path
    cdef u8* access
    cdef bint by_rank
    cdef Ties ties
    cdef u64 seed
