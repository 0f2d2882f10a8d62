from ..bits cimport ensure, u8, u32, u64
from ..moves cimport MoveSet, Vertex, count_moves
from .blossoms cimport Forest
from .edges cimport Edges
from .loops cimport toggle

cdef enum Repair:
    WHOLE
    UNFINISHED
    IMPOSSIBLE


cdef class TwoFactor(Edges):
    cdef MoveSet* links   # each square's edges in the 2-factor
    cdef size_t synced    # the changes to the edges that the links already obey
    cdef Vertex* loose      # squares that may lack a link
    cdef u8* is_loose
    cdef u32 loose_count
    cdef Vertex* forest     # the squares that a round of augmenting has reached
    cdef u32 forest_size
    cdef Vertex* root
    cdef u8* way_back
    cdef Forest* blossoms   # in place of those three, without two colours
    cdef bint shuffled    # guess in any order: more varied, but slower to repair

    cdef void guess(self, u64* random) noexcept nogil
    cdef Repair repair_round(self) noexcept nogil
    cdef void toggle_orbit(self, Vertex vertex, int move) noexcept nogil

    cdef inline bint has_far_gaps(self) noexcept nogil:
        """Whether the last round went far, and had many to fill."""
        cdef u32 reached = self.blossoms.size if self.blossoms else self.forest_size
        return reached > self.graph.size // 4 and self.loose_count > 16


cdef u32 count_missing(TwoFactor factor, int side) noexcept nogil


cdef inline int scarce_side(TwoFactor factor) noexcept nogil:
    """If this colour lacks no more links than it has spare ends, neither does the other."""
    return factor.graph.has_colours and factor.now.spare[1] < factor.now.spare[0]


cdef inline MoveSet tradable(TwoFactor factor, Vertex vertex) noexcept nogil:
    return factor.links[vertex] & ~factor.nodes[vertex].forced


cdef inline bint is_short(TwoFactor factor, Vertex vertex) noexcept nogil:
    return count_moves(factor.links[vertex]) < factor.nodes[vertex].need


cdef inline MoveSet unlinked(TwoFactor factor, Vertex vertex) noexcept nogil:
    return factor.nodes[vertex].allowed & ~factor.links[vertex]


cdef inline void note_loose(TwoFactor factor, Vertex vertex) noexcept nogil:
    if not factor.is_loose[vertex]:
        ensure(factor.loose_count < factor.graph.size)
        factor.is_loose[vertex] = True
        factor.loose[factor.loose_count] = vertex
        factor.loose_count += 1


cdef inline void toggle_link(TwoFactor factor, Vertex vertex, int move) noexcept nogil:
    toggle(factor.graph, factor.links, vertex, move)
