from ..bits cimport i64, u32, u64
from .layers cimport Layer
from .plans cimport Plan, Planner
from .transitions cimport Worker


cdef class Sweep(Planner):
    cdef Layer source, target
    cdef Worker* workers
    cdef Plan plan
    cdef readonly u32 threads
    cdef u32 limbs
    cdef readonly i64 index      # of the vertex in hand
    cdef readonly u64 states
    cdef readonly bint is_repeat  # of work that has been counted
    cdef bint keeps              # whether the step in hand leaves its source whole
    cdef bint counts             # if not, counts stay one limb long, and mean nothing
