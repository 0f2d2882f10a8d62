cimport cython

from ..arena cimport Arena
from ..best.drawing cimport Drawing, Place
from ..best.network cimport Network
from ..bits cimport i32, u8, u64
from ..moves cimport Square
from .seats cimport MOST_ARCS, MOST_BENCHES, MOST_SEATS, Bench, Seated

cdef struct Step:
    # What is the same for all states, as one vertex is decided.
    int seat
    bint may_skip, may_finish
    int needed_seat                       # of a vertex ahead that a loop must have; or -1
    Bench newcomers[MOST_BENCHES]
    Seated copies[MOST_SEATS * MOST_ARCS]  # their arcs, which are as open as the ways back
    int copy_count
    Seated backs[MOST_SEATS][MOST_ARCS]    # with a bit of 0 where the target has no seat yet
    u64 onward[MOST_BENCHES]              # the arcs that lead to later vertices
    u8 targets[MOST_ARCS]                 # the seats to which the vertex's arcs lead
    u64 own[MOST_BENCHES]                 # those arcs, both ways
    u64 crossed[MOST_ARCS][MOST_BENCHES]  # by each of them
    u64 theirs[MOST_ARCS][MOST_BENCHES]   # all of its target's


@cython.final
cdef class Seating(Arena):
    cdef Network network
    cdef readonly int width  # the most seats at once; over `MOST_SEATS` if it cannot be swept
    cdef i32* forward        # by edge, its arc from the earlier vertex
    cdef u8* seats           # by vertex
    cdef u64 taken
    cdef i32 occupants[MOST_SEATS]
    cdef i32 due             # vertices that must be on the path, and have no seat yet
    cdef i32 needed          # the vertex that a loop must have; or -1
    cdef Step step

    cdef void rewind(self) noexcept nogil
    cdef bint seat_for(self, i32 vertex) noexcept nogil
    cdef void mark_before(self, i32 stop, u64* benches) noexcept nogil
    cdef void plan(self, i32 vertex) noexcept nogil


cdef inline Place upright_place(Drawing drawing, bint by_rows, i32 row, i32 col) noexcept:
    """A sweep's rows may be the board's columns."""
    return drawing.place(Square(row, col) if by_rows else Square(col, row))
