from ..bits cimport u8, u32
from ..engine cimport PathSearch
from ..moves cimport MoveSet
from ..propagate.constraints cimport Checkpoint, Constraints
from .ranking cimport Ranking

cdef struct Level:
    Checkpoint before
    MoveSet untried


cdef class PrunedSearch(PathSearch):
    cdef Constraints factor
    cdef Level* levels  # by depth
    cdef u32 target_depth  # to stop at; advancing again finds the next such path
    cdef u8* access
    cdef bint by_rank
    cdef Ranking ranking
    cdef u8 order[8]
