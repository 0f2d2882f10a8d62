from ..bits cimport count_bits, ensure, lowest_bit, u8, u32, u64
from .edges cimport Edges
from ..moves cimport Cell, MoveSet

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
    cdef Cell* image      # if the tour must be symmetric: where the symmetry takes each cell,
    cdef MoveSet* turned  # and each set of moves,
    cdef int copies       # and how many other cells it takes one to, when repeated

    cdef void guess(self, u64* random) noexcept nogil
    cdef Repair repair_round(self) noexcept nogil


cdef u32 count_missing(Cover cover, int side) noexcept nogil


cdef inline int scarce_side(Cover cover) noexcept nogil:
    """If this colour lacks no more links than it has spare ends, neither does the other."""
    return cover.now.spare[1] < cover.now.spare[0]


cdef inline MoveSet tradable(Cover cover, Cell cell) noexcept nogil:
    return cover.links[cell] & ~cover.nodes[cell].forced


cdef inline bint is_short(Cover cover, Cell cell) noexcept nogil:
    return count_bits(cover.links[cell]) < cover.nodes[cell].need


cdef inline MoveSet unlinked(Cover cover, Cell cell) noexcept nogil:
    return cover.nodes[cell].allowed & ~cover.links[cell]


cdef inline void note_loose(Cover cover, Cell cell) noexcept nogil:
    if not cover.is_loose[cell]:
        ensure(cover.loose_count < cover.problem.squares)
        cover.is_loose[cell] = True
        cover.loose[cover.loose_count] = cell
        cover.loose_count += 1


cdef inline void toggle_link(Cover cover, Cell cell, int move) noexcept nogil:
    ensure(cover.problem.moves[cell] >> move & 1)
    cover.links[cell] ^= 1 << move
    cover.links[cell + cover.problem.offset[move]] ^= 1 << (move ^ 4)


cdef inline void toggle_copies(Cover cover, Cell cell, int move) noexcept nogil:
    """Toggle a link and its images, of which none may be the link itself."""
    toggle_link(cover, cell, move)
    for _ in range(cover.copies):
        cell, move = cover.image[cell], lowest_bit(cover.turned[1 << move])
        toggle_link(cover, cell, move)
