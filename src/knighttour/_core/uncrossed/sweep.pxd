cimport cython

from ..best.network cimport Improver
from ..bits cimport i32, i64, u32, u64
from .seating cimport Seating, Step
from .seats cimport MOST_BENCHES, State

cdef enum:
    KINDS = 3 * 65  # by the ends to spare, and the tips
    WAITING = 16    # states, whose places in the table are on their way to the cache
    RANKS = 256     # within a kind, from its best score down

cdef struct Kind:
    size_t count  # and then, how many of its last rank may stay
    i32 top_score
    i32 last_rank
    u32 ranks[RANKS]


@cython.final
cdef class Sweep(Improver):
    cdef Seating seating
    cdef Step* step
    cdef int benches
    cdef size_t stride    # of a stored state, in bytes
    cdef char* states
    cdef char* arrivals   # the states after this step
    cdef u32* table       # of those, by their hashes
    cdef size_t count, arrived, most_beam, beam, mask
    cdef State waiting[WAITING]
    cdef u64 hashes[WAITING]
    cdef size_t queued, served
    cdef Kind* kinds
    cdef u32* trail       # each step's `past`s
    cdef size_t* first_past  # by step
    cdef i32 vertex       # the next to decide
    cdef i32 stop         # at which it pauses
    cdef i64 work_left
    cdef i32 most_skipped, first_most, allowed, fewest_dropped
    cdef u64 first_half[MOST_BENCHES]  # the seats that it has still to decide before the pause
    cdef i32* floors      # by step: no way through so many vertices skips fewer
    cdef i32* floors_ahead  # the same from the other end, or all 0
    cdef i32 weights[2]   # in a score: of the links that seats may still take, and of open arcs
    cdef readonly bint is_exact  # whether it has dropped only what could not win
    cdef i32 winning_vertex
    cdef u32 winning_past

    cpdef i64 advance(self, i64 work) except -1
    cpdef bint redraw(self) except -1
