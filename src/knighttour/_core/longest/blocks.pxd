cimport cython

from ..arena cimport Arena
from ..bits cimport i32, u32
from ..graph cimport Graph
from ..moves cimport Vertex

cdef struct Block:
    Vertex top       # by which the search came in, and which the block above has too
    u32 first, stop  # its other vertices, in `members`
    i32 count[2]     # by colour
    i32 cap          # no path, or loop, within it has more vertices
    bint is_capped   # whether that is more than a count
    Vertex exit      # by which the best chain from its top leaves it


@cython.final
cdef class BlockTree(Arena):
    cdef Graph graph
    cdef Vertex start, end  # an end needs a start
    cdef bint closed
    cdef Block* blocks      # from 1, each before the one above it
    cdef u32 count
    cdef Vertex* members
    cdef i32* below         # by vertex: the most that a chain adds on its way down from there
    cdef u32* via           # and the block that it takes first
    cdef list chain         # the blocks of the best, in order
    cdef list joints        # the vertices between them

    cdef i32 choose_chain(self) except -1
    cdef Graph graph_of(self, list blocks)
    cdef Vertex member(self, u32 block, u32 number) noexcept nogil
