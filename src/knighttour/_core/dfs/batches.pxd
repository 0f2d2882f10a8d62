cimport cython

from ..arena cimport Arena
from ..bits cimport u64
from ..moves cimport Cell
from ..problem cimport Problem

ctypedef u64 SquareSet  # a bit a square, row by row

cdef enum:
    BATCH = 64

cdef struct Level:
    # Branches of one depth. Fewer than BATCH wait here before a batch adds as many again.
    SquareSet untried[2 * BATCH]  # the moves from the end of each one's path
    SquareSet free[2 * BATCH]
    u64 size


@cython.final
cdef class Batches(Arena):
    cdef Problem problem
    cdef SquareSet neighbours[64]
    cdef SquareSet finishers
    cdef Level* levels  # by depth
    cdef u64 goal, root, limit, nodes

    cdef SquareSet only(self, Cell cell) noexcept nogil
    cdef u64 exhaust(self, SquareSet untried, SquareSet free, u64 depth, u64 limit) noexcept nogil
