cimport cython

from ..arena cimport Arena
from ..bits cimport i32, u8, u32, u64
from ..graph cimport Graph
from ..moves cimport Square

cdef enum:
    SPACING = 4  # of the lattice, in squares: a door of two cannot lie between its lines


@cython.final
cdef class Chart(Arena):
    cdef Graph graph
    cdef i32 reach       # the most rows that a move goes
    cdef u32 across, size
    cdef u8* ways        # by point, the open ones to its four neighbours; NULL until needed
    cdef u32* goals      # by point: the user's number for what lies there, or 0
    cdef u32* heights    # by point: one more than its distance from the origin, or 0
    cdef u32* queue      # the points that have one
    cdef u32 queued, done

    cdef bint is_walled_off(self, Square one, Square other) noexcept nogil
    cdef int prepare(self) except -1 nogil
    cdef u32 point_in_sight(self, Square square) noexcept nogil
    cdef void begin(self, Square origin) noexcept nogil
    cdef u32 next_goal(self, u64 most_points) noexcept nogil

    cdef inline u32 point(self, Square square) noexcept nogil:
        """The nearest."""
        cdef u32 row = square.row + SPACING // 2, col = square.col + SPACING // 2
        return row // SPACING * self.across + col // SPACING
