"""Accessibility: how many unvisited neighbours each square has."""

from ..bits cimport i32, u8
from ..moves cimport Cell
from ..problem cimport Problem

# A cell's byte is its number of unvisited neighbours, plus TAKEN once it is visited.
# Holes and padding are always TAKEN, with room to be counted down eight times.
cdef enum:
    TAKEN = 32
    ABSENT = TAKEN + 8


cdef inline void count_neighbours(Problem problem, u8* access) noexcept nogil:
    cdef const u8* present = problem.present
    cdef const u8* moves = problem.moves
    cdef size_t cell, cells = problem.cells
    cdef u8 pairs, nibbles
    for cell in range(cells):
        # A bit count by halving, which vectorises where a table does not.
        pairs = moves[cell] - ((moves[cell] >> 1) & 0x55)
        nibbles = (pairs & 0x33) + ((pairs >> 2) & 0x33)
        access[cell] = (nibbles + (nibbles >> 4)) & 15 if present[cell] else ABSENT


cdef inline void take(u8* access, const i32* offset, Cell cell) noexcept nogil:
    cdef int move
    access[cell] += TAKEN
    for move in range(8):
        access[cell + offset[move]] -= 1


cdef inline void give_back(u8* access, const i32* offset, Cell cell) noexcept nogil:
    cdef int move
    access[cell] -= TAKEN
    for move in range(8):
        access[cell + offset[move]] += 1


cdef inline bint counts_hold(Problem problem, const u8* access, Cell cell) noexcept nogil:
    """Whether counting afresh agrees for a free square; for the checked build."""
    cdef int move, free = 0
    for move in range(8):
        free += access[cell + problem.offset[move]] < TAKEN
    return access[cell] == free
