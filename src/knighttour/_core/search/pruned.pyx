"""Depth-first search that cuts a branch as soon as its edges admit no tour.

It cuts nothing that could succeed, so it finds the same tour as an uncut search in
the same order: that of `dfs`, or `by_rank` that of `heuristic`. Deducing required and
deleted edges goes back to Rubin's search for Hamilton paths; here a 2-factor must remain too.
"""

from ..bits cimport ensure, u64
from ..engine cimport EXHAUSTED, FOUND, RUNNING, Outcome
from ..goal cimport Goal
from ..moves cimport Vertex
from ..propagate.constraints cimport Checkpoint, constraints_for
from .accessibility cimport counts_hold
from .backtrack cimport Backtracking
from .queue cimport first_move, is_empty, later_moves, no_moves


cdef class PrunedSearch(Backtracking):
    def __init__(self, Goal goal, options):
        cdef u64 random = 0
        # One node can touch every square, and with clues every step of every square.
        self.lay_out(goal, options, 1 if goal.clue else (1 << 16) // goal.graph.size)
        self.checkpoints = <Checkpoint*>self.zeroed(goal.graph.size + 1, sizeof(Checkpoint))
        self.factor = constraints_for(goal)
        self.factor.begin(goal, &random)

    cdef bint is_long_enough(self) noexcept nogil:
        """Whether to stop at this path. Advancing again finds the next such."""
        return self.depth == self.graph.size

    cdef Outcome explore(self, u64 limit) except -1 nogil:
        cdef Vertex vertex = self.goal.start
        cdef int move
        while self.nodes < limit:
            if self.nodes:
                while is_empty(self.untried[self.depth]):
                    self.retract()
                    if self.depth == 0:
                        return EXHAUSTED
                    ensure(not self.keeps_counts or counts_hold(
                        self.graph, self.access, self.path[self.depth]
                    ))
                move = first_move(self.untried[self.depth])
                self.untried[self.depth] = later_moves(self.untried[self.depth])
                self.factor.restore(self.checkpoints[self.depth])
                self.factor.force(self.tip(), move)
                vertex = self.graph.neighbour(self.tip(), move)
            self.factor.pin(vertex, self.depth)
            self.extend(vertex)
            self.count_node()
            self.untried[self.depth] = no_moves()
            if self.factor.settle():
                if self.is_long_enough():
                    return FOUND
                self.checkpoints[self.depth] = self.factor.checkpoint()
                self.arrange(
                    self.onward() & self.factor.nodes[vertex].allowed, self.untried + self.depth
                )
        return RUNNING
