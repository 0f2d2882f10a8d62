from ..arena cimport Arena
from ..bits cimport i64, u32, u64
from .layers cimport Layer
from .layout cimport Layout
from .states cimport State, degrees, hash_of
from .transitions cimport Plan, Worker


cdef class Sweep(Arena):
    cdef Layout layout
    cdef Layer source, target
    cdef Worker* workers
    cdef Plan plan
    cdef readonly u32 threads
    cdef u32 limbs
    cdef readonly i64 index      # of the vertex in hand
    cdef readonly u64 states
    cdef readonly object total   # of undirected tours so far
    cdef readonly bint is_repeat  # of work that has been counted
    cdef bint keeps              # whether the step in hand leaves its source whole
    cdef bint counts             # if not, counts stay one limb long, and mean nothing

    cdef State steady_at(self, i64 index) noexcept
    cdef void make_plan(self, Plan* plan, i64 index) noexcept
    cdef void add_demand(self, Plan* plan, i64 step, i64 index) noexcept


cdef inline u64 bucket_of(State state, State steady, u64 buckets) noexcept nogil:
    cdef u64 hashed = hash_of(degrees(state.low) & steady.low, degrees(state.high) & steady.high)
    return (hashed >> 32) * buckets >> 32
