cimport cython

from ..bits cimport u8, u16, u32, u64
from ..engine cimport Outcome
from ..moves cimport Vertex
from .backtrack cimport Backtracking
from .branch cimport Branch, Level
from .queue cimport MoveQueue

cdef enum:
    REACH = 128  # squares that a round may take back

cdef struct Saved:
    # The end of the path, as it was when the round began.
    u32 floor
    u32 depth
    u64 nodes
    Vertex path[REACH]
    MoveQueue untried[REACH + 1]


cdef class LaneSearch(Backtracking):
    cdef Branch* branches
    cdef u64* set_aside_at  # by branch, the nodes that the round had taken in order
    cdef Level* levels      # of each thread
    cdef u8* number         # by vertex, while a branch is described
    cdef u32 horizon        # the depth from which branches are set aside
    cdef u32 wanted, count  # branches in a round
    cdef u32 misfits        # those that had too many squares
    cdef u32 threads, threads_used
    cdef u64 last_round     # its nodes
    cdef Saved saved
    cdef object helpers
    cdef cython.pymutex lock
    cdef u32 claimed
    cdef u64 cleared, most_cleared, branch_limit

    cdef int make_room(self) except -1
    cdef u32 sure_horizon(self) noexcept nogil
    cdef bint has_room(self) except -1 nogil
    cdef void save(self) noexcept nogil
    cdef void go_back(self) noexcept nogil
    cdef Outcome gather(self, u64 limit) except -1 nogil
    cdef bint is_too_shallow(self) noexcept nogil
    cdef Outcome settle(self, Outcome outcome, u64 limit) except -1 nogil
    cdef void pass_over(self, const Branch* branch) noexcept nogil
    cdef void adapt(self, u32 barren, u64 cleared) noexcept nogil
    cdef bint describe(self, Branch* branch) noexcept nogil
    cdef void describe_steps(self, Branch* branch, const Vertex* cells, u32 size) noexcept nogil
    cdef u16 bit_of(self, Vertex vertex) noexcept nogil
    cdef Branch* claim(self, const Branch* done) noexcept nogil
    cdef void clear(self, int thread) noexcept nogil
    cdef int clear_in_threads(self) except -1
