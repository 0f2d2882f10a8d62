from .bits cimport u8, u32, u64
from .edges cimport Edges
from .moves cimport Cell, MoveSet

cdef enum Repair:
    WHOLE
    UNFINISHED
    IMPOSSIBLE


cdef class Cover(Edges):
    cdef MoveSet* links   # each square's edges in the cover
    cdef size_t synced    # the changes to the edges that the links already obey
    cdef Cell* loose      # squares that may lack a link
    cdef u8* is_loose
    cdef u32 loose_count
    cdef Cell* forest     # the squares that a round of augmenting has reached
    cdef Cell* root
    cdef u8* way_back
    cdef bint shuffled    # guess in any order: more varied, but slower to repair

    cdef void guess(self, u64* random) noexcept nogil
    cdef Repair repair_round(self) noexcept nogil


cdef inline void toggle_link(Cover cover, Cell cell, int move) noexcept nogil:
    cover.links[cell] ^= 1 << move
    cover.links[cell + cover.problem.offset[move]] ^= 1 << (move ^ 4)
