from ..bits cimport u8, u32, u64
from ..engine cimport Outcome, PathSearch
from ..moves cimport MOVES, Vertex

cdef enum:
    TAKEN = 0
    FREE = 1
    RESERVED = 2  # a clue or the end, which only its own step may take


cdef class PlainSearch(PathSearch):
    cdef u8* state    # by vertex
    cdef u8* untried  # by depth; bit n stands for the n-th move of the order
    cdef u8 order[MOVES]

    cdef Outcome go_in_order(self, u64 limit, u32 floor, u32 horizon) noexcept nogil

    cdef inline Vertex nth_neighbour(self, Vertex vertex, int place) noexcept nogil:
        return self.graph.neighbour(vertex, self.order[place])

    cdef inline Vertex required(self, u32 depth) noexcept nogil:
        """The square that must come after `depth` others, or 0."""
        if depth == self.graph.size - 1 and self.goal.end:
            return self.goal.end
        return self.goal.clue[depth] if self.goal.clue else 0

    cdef inline void vacate(self, u32 depth) noexcept nogil:
        self.state[self.path[depth]] = RESERVED if self.required(depth) else FREE

    cdef inline void place(self, Vertex vertex) noexcept nogil:
        self.state[vertex], self.path[self.depth] = TAKEN, vertex
        self.depth += 1

    cdef inline u8 onward(self) noexcept nogil:
        """The moves from the end of a path that is not whole."""
        cdef Vertex vertex = self.path[self.depth - 1], required = self.required(self.depth)
        cdef u8 moves = 0
        cdef int place
        for place in range(MOVES):
            if required:
                moves |= (self.nth_neighbour(vertex, place) == required) << place
            else:
                moves |= (self.state[self.nth_neighbour(vertex, place)] & FREE) << place
        return moves
