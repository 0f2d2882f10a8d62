cimport cython

from ..arena cimport Arena
from ..bits cimport ensure, i32, u32
from ..moves cimport Square
from .knight cimport move_between

cdef enum:
    MOST_DRAWS = 20000  # hundreds of times what any board has been seen to need


@cython.final
cdef class Model(Arena):
    cdef i32 rows, cols
    cdef u32* neighbours  # by square: the XOR of its neighbours' names

    cdef bytes trace(self, Square start)

    cdef inline void toggle(self, Square one, Square other) noexcept nogil:
        """Add the edge, or remove it if it is there."""
        ensure(move_between(one, other) >= 0)
        self.neighbours[one.row * self.cols + one.col] ^= name(other)
        self.neighbours[other.row * self.cols + other.col] ^= name(one)


cdef inline u32 name(Square square) noexcept nogil:
    return square.row << 16 | square.col
