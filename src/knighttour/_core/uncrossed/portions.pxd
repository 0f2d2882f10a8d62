cimport cython

from ..arena cimport Arena
from ..best.drawing cimport Drawing, Place
from ..bits cimport i32, i64, u32, u64
from ..moves cimport Square
from ..route cimport Window
from .seating cimport upright_place
from .sweep cimport Sweep

cdef enum:
    LONGEST_EXCURSION = 60  # squares, by which a portion may leave its window


@cython.final
cdef class Portions(Arena):
    cdef Drawing drawing
    cdef bint by_rows
    cdef Place* places  # of the window in hand
    cdef Place* taken   # for the next sweep, or by a flood
    cdef i32 taken_count
    cdef u32* stamps    # by place: the last stamp under which it was taken
    cdef u32 stamp
    cdef u64 random

    cdef i32 list_places(self, Window window) noexcept
    cdef i32 count(self, Window window, bint on_the_path) noexcept
    cdef Place door(self, Window window, i32* room) noexcept
    cdef Place nearest(self, Square centre, Window window, Window cell, bint is_inner) noexcept
    cdef void take(self, Place first, Window window) noexcept
    cdef void take_free(self, Window window) noexcept
    cdef Sweep sweep(self, Window window, i64 longest, bint must_gain, i64 beam, weights)

    cdef inline Place at(self, i32 row, i32 col) noexcept:
        return upright_place(self.drawing, self.by_rows, row, col)
