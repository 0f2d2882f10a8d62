from ..bits cimport u64
from .matching cimport Matching


cdef bint mend(Matching matching, u64 most_budget) except -1 nogil
