"""A model tour under construction: edges come in any order and without direction."""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize

from ..arena cimport Arena
from ..bits cimport i32, u32
from ..moves cimport Square


@cython.final
cdef class Model(Arena):
    def __init__(self, i32 rows, i32 cols):
        self.rows, self.cols = rows, cols
        self.neighbours = <u32*>self.zeroed(rows * cols, sizeof(u32))

    cdef bytes trace(self, Square start):
        """The finished path from one of its ends, as int32 (row, col) pairs."""
        cdef i32 index, count = self.rows * self.cols
        cdef bytes model = PyBytes_FromStringAndSize(NULL, count * sizeof(Square))
        cdef Square* path = <Square*><char*>model
        cdef u32 previous = 0, current = name(start)
        for index in range(count):
            path[index] = Square(current >> 16, current & 0xFFFF)
            previous, current = (
                current, self.neighbours[path[index].row * self.cols + path[index].col] ^ previous
            )
        return model
