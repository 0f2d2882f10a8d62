"""The names for places and moves."""

from .bits cimport i32, u8, u32

ctypedef u32 Vertex  # a square's number in a `Graph`; 0 and 1 are never one
ctypedef u8 MoveSet  # bit m stands for a vertex's move m

cdef enum:
    MOVES = 8  # the most that a vertex has

cdef struct Square:
    i32 row
    i32 col
