cimport cython

from ..arena cimport Arena
from ..bits cimport u8, u32
from ..graph cimport Graph
from ..moves cimport MoveSet, Vertex

cdef enum:
    LONGEST_SEGMENT = 128

cdef struct Segment:
    Vertex head, tail
    u32 parent   # in the forest of pieces
    u32 size     # at a root, of its piece
    u8 length    # 0 once its links have changed, and it is found afresh
    u8 failures  # at a root, for the user


@cython.final
cdef class Segments(Arena):
    cdef Graph graph
    cdef const MoveSet* links
    cdef u32* label       # by vertex: its segment, from 1
    cdef Segment* each
    cdef u32 count
    cdef u32 apart        # pieces
    cdef u32 main         # the largest piece
    cdef Vertex* touched  # whose links have changed
    cdef u32 touched_count, most_touched

    cdef void find(self) noexcept nogil
    cdef u32 read(self, u32 segment, Vertex* out) noexcept nogil

    cdef inline void touch(self, Vertex vertex) noexcept nogil:
        if self.touched_count < self.most_touched:
            self.touched[self.touched_count] = vertex
            self.touched_count += 1

    cdef inline u32 root(self, u32 segment) noexcept nogil:
        while self.each[segment].parent != segment:
            self.each[segment].parent = self.each[self.each[segment].parent].parent
            segment = self.each[segment].parent
        return segment

    cdef inline u32 piece(self, Vertex vertex) noexcept nogil:
        return self.root(self.label[vertex])

    cdef inline void unite(self, u32 one, u32 other) noexcept nogil:
        if self.each[one].size < self.each[other].size:
            one, other = other, one
        self.each[other].parent = one
        self.each[one].size += self.each[other].size
        self.apart -= 1
        if self.each[one].size > self.each[self.main].size:
            self.main = one
