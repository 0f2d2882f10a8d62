"""Depth-first search, one node after another, on a board of a byte a square.

It is the backtracking of the textbooks, Wirth's among them: try each move in turn, and take it
back at a dead end. The methods differ in how they arrange a square's moves: in a fixed order, by
Warnsdorff's ranking, or as a judge says.
"""

from libc.stdint cimport UINT32_MAX
from libc.string cimport memcpy

from ..arena cimport Arena
from ..bits cimport bit, ensure, i64, lowest_bit, u8, u32, u64, without_lowest
from ..engine cimport DECLINED, EXHAUSTED, FOUND, RUNNING, Outcome, PathSearch
from ..goal cimport Goal
from ..graph cimport WORTH_THE_GIL
from ..moves cimport MOVES, MoveSet, Vertex
from .accessibility cimport count_neighbours, counts_hold
from .queue cimport MoveQueue, ahead_of, first_move, is_empty, is_unarranged, later_moves, no_moves
from .ranking cimport move_of, rank_moves, read_ranking


cdef class Judge(Arena):
    """What puts a search's moves in order from outside. It owns the counts, and may outlive it."""

    cdef int arrange(self, u32 depth, MoveQueue* moves) except -1 nogil:
        return 0


cdef class Backtracking(PathSearch):
    def __init__(self, Goal goal, options):
        cdef u32 index
        self.lay_out(goal, options, 1 << 16)
        for index in range(0 if goal.clue else goal.graph.size - 1, goal.graph.size):
            if self.required(index):
                self.access[self.required(index)] |= RESERVED

    cdef int lay_out(self, Goal goal, options, u64 burst) except -1:
        cdef bytes order = goal.graph.numbers_of(options.order)
        self.set_up(goal, burst)
        memcpy(self.order, <const char*>order, MOVES)
        read_ranking(&self.ranking, self, goal.graph, options)
        self.one_pass = options.method == "warnsdorff"
        self.keeps_counts = self.by_rank = self.one_pass or options.method == "heuristic"
        if options.rule is not None:
            from .rule import Walk

            self.judge, self.keeps_counts, self.burst = Walk(self, options.rule), True, 1
            self.access = self.judge.access
        return self.set_board()

    cdef int set_board(self) except -1:
        self.make_board()
        if self.graph.size < WORTH_THE_GIL:
            count_neighbours(self.graph, self.access)
        else:
            with nogil:
                count_neighbours(self.graph, self.access)
        return 0

    cdef int make_board(self) except -1:
        self.untried = <MoveQueue*>self.zeroed(self.graph.size + 1, sizeof(MoveQueue))
        if not self.access:
            self.access = <u8*>self.zeroed(self.graph.room, 1)
        return 0

    def tally_depths(self):
        """Call this before the search begins."""
        self.by_depth = <u64*>self.zeroed(self.graph.size + 1, sizeof(u64))

    def nodes_by_depth(self):
        cdef u32 depth = 0
        while depth < self.graph.size and self.by_depth[depth + 1]:
            depth += 1
        return [nodes for nodes in self.by_depth[1:depth + 1]]

    cdef u64 taken_back(self) noexcept:
        return 0 if self.one_pass else PathSearch.taken_back(self)

    cdef Outcome explore(self, u64 limit) except -1 nogil:
        return self.go_in_order(limit, 0, UINT32_MAX)

    cdef Outcome go_in_order(self, u64 limit, u32 floor, u32 horizon) except -1 nogil:
        """Pause before the path gets shorter than `floor`, or where it can pass `horizon`.

        A floor of 0 is none.
        """
        cdef Vertex vertex = self.goal.start
        cdef MoveQueue moves
        while self.nodes < limit:
            if self.nodes:
                while is_empty(self.untried[self.depth]):
                    if self.depth <= max(floor, 1u):
                        return RUNNING if floor else EXHAUSTED
                    self.retract()
                    ensure(not self.keeps_counts or counts_hold(
                        self.graph, self.access, self.path[self.depth]
                    ))
                    if is_unarranged(self.untried[self.depth]):
                        self.arrange(self.onward(), self.untried + self.depth)
                        self.untried[self.depth] = later_moves(self.untried[self.depth])
                moves = self.untried[self.depth]
                self.untried[self.depth] = later_moves(moves)
                vertex = self.graph.neighbour(self.tip(), first_move(moves))
            self.extend(vertex)
            self.count_node()
            enqueue(self, self.allowed_moves(), self.untried + self.depth)
            if self.depth == self.graph.size:
                if not self.goal.closed or self.graph.move_to(vertex, self.path[0]) >= 0:
                    return FOUND
            elif is_empty(self.untried[self.depth]):
                if self.one_pass:
                    return DECLINED
            elif self.depth >= horizon:
                break
        return RUNNING

    cdef int arrange(self, MoveSet moves, MoveQueue* queue) except -1 nogil:
        return enqueue(self, moves, queue)

    cdef int list_to_try(self, MoveQueue* queue) except -1:
        """The moves from a square that has just been placed."""
        queue[0] = self.untried[self.depth]
        return self.arrange(self.onward(), queue) if is_unarranged(queue[0]) else 0


cdef inline int enqueue(Backtracking search, MoveSet moves, MoveQueue* queue) except -1 nogil:
    if not moves:
        queue[0] = no_moves()
    elif search.judge is not None:
        queue[0] = in_order(search, moves)
        search.judge.arrange(search.depth, queue)
    elif not without_lowest(moves):
        queue[0] = ahead_of(no_moves(), lowest_bit(moves))
    else:
        queue[0] = in_rank(search, moves) if search.by_rank else in_order(search, moves)
    return 0


cdef inline MoveQueue in_order(Backtracking search, MoveSet moves) noexcept nogil:
    cdef MoveQueue queue = no_moves()
    cdef int place, move
    for place in reversed(range(search.graph.degree())):
        move = search.order[place]
        queue = ahead_of(queue, move) if moves >> move & 1 else queue
    return queue


cdef MoveQueue in_rank(Backtracking search, MoveSet moves) noexcept nogil:
    cdef i64 ranks[MOVES]
    cdef i64 worst
    cdef MoveQueue queue = no_moves()
    cdef int move
    rank_moves(&search.ranking, search.graph, search.access, search.tip(), ranks)
    while moves:
        worst = 0
        for move in range(search.graph.degree()):
            worst = max(worst, ranks[move] if moves >> move & 1 else 0)
        queue = ahead_of(queue, move_of(worst))
        moves ^= bit(move_of(worst))
    return queue
