from ..bits cimport i32, u64

cdef enum:
    BLOCK = 8
    PORTS = 4
    BOTH_COLOURS = 0b0101  # two ports, as a set


cdef tuple port(int number, i32 length, bint is_down)
cdef bytes pattern(i32 rows, i32 cols, int across, int down, bint returns, bint leaves, u64* random)
