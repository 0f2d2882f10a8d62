from ..arena cimport Arena
from ..bits cimport bit, u8, u32, u64
from ..engine cimport Outcome, PathSearch
from ..goal cimport Goal
from ..moves cimport MOVES, MoveSet, Vertex
from .accessibility cimport TAKEN, give_back, take
from .queue cimport MoveQueue
from .ranking cimport Ranking, note_arrival, note_withdrawal

cdef enum:
    RESERVED = 2 * TAKEN  # in `access`: a clue or the end, which only its own step may take


cdef class Judge(Arena):
    cdef u8* access
    cdef int arrange(self, u32 depth, MoveQueue* moves) except -1 nogil


cdef class Backtracking(PathSearch):
    cdef u8* access          # by vertex; its counts are kept up only if they are of use
    cdef MoveQueue* untried  # by depth
    cdef u64* by_depth       # the nodes at each, if they are asked for
    cdef u8 order[MOVES]
    cdef bint keeps_counts, by_rank, one_pass
    cdef Ranking ranking
    cdef Judge judge         # or None

    cdef int lay_out(self, Goal goal, options, u64 burst) except -1
    cdef int set_board(self) except -1
    cdef int make_board(self) except -1
    cdef int arrange(self, MoveSet moves, MoveQueue* queue) except -1 nogil
    cdef int list_to_try(self, MoveQueue* queue) except -1
    cdef Outcome go_in_order(self, u64 limit, u32 floor, u32 horizon) except -1 nogil

    cdef inline Vertex tip(self) noexcept nogil:
        return self.path[self.depth - 1]

    cdef inline Vertex required(self, u32 depth) noexcept nogil:
        """The square that must come after `depth` others, or 0."""
        if depth == self.graph.size - 1 and self.goal.end:
            return self.goal.end
        return self.goal.clue[depth] if self.goal.clue else 0

    cdef inline void extend(self, Vertex vertex) noexcept nogil:
        if self.keeps_counts:
            take(self.graph, self.access, vertex)
            note_arrival(&self.ranking, vertex)
        else:
            self.access[vertex] += TAKEN
        self.path[self.depth] = vertex
        self.depth += 1

    cdef inline void retract(self) noexcept nogil:
        if self.keeps_counts:
            give_back(self.graph, self.access, self.tip())
            note_withdrawal(&self.ranking, self.tip())
        else:
            self.access[self.tip()] -= TAKEN
        self.depth -= 1

    cdef inline void count_node(self) noexcept nogil:
        self.nodes += 1
        if self.by_depth:
            self.by_depth[self.depth] += 1

    cdef inline MoveSet onward(self) noexcept nogil:
        """The moves from the tip to squares that are neither taken nor reserved."""
        cdef Vertex tip = self.tip()
        cdef MoveSet moves = 0
        cdef int move
        for move in range(self.graph.degree()):
            moves |= <MoveSet>(self.access[self.graph.neighbour(tip, move)] < TAKEN) << move
        return moves

    cdef inline MoveSet allowed_moves(self) noexcept nogil:
        """Those onward; or the one to a reserved square, if its step is next."""
        cdef Vertex required = self.required(self.depth) if self.depth < self.graph.size else 0
        if not required:
            return self.onward()
        cdef int move = self.graph.move_to(self.tip(), required)
        return bit(move) if move >= 0 and not self.access[required] & TAKEN else 0
