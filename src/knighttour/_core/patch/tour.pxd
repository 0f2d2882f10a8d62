from ..bits cimport u64
from ..engine cimport Outcome
from ..goal cimport Goal
from ..moves cimport Vertex
from ..watch cimport Watch
from .matching cimport Matching
from .patching cimport Patching


cdef Matching matching_for(Goal goal, Watch watch, u64 seed)
cdef int mend_all(Matching matching, Goal goal) except -1
cdef Outcome join_pieces(Patching patching) except -1 nogil
cdef Vertex first_vertex(Goal goal, Matching matching) noexcept nogil
