"""Solves a clue puzzle by numbering the most constrained step or square first.

That is the fail-first rule of constraint programming. Choices are weighed by the failures so far,
as in the heuristic known there as dom/wdeg, so the search soon returns to where the trouble is.
"""

cimport cython
from libc.stdint cimport UINT64_MAX

from ..bits cimport draw, draw_below, lowest_bit, u32, u64, without_lowest
from ..engine cimport FOUND, RUNNING, Outcome
from ..goal cimport Goal
from ..moves cimport MoveSet, Vertex, count_moves
from .branching cimport BranchingSearch
from .step_sets cimport StepSets

cdef enum:
    TYPICAL_GAP = 3  # puts a square's cost on the scale of a step's; measured

cdef struct Option:
    u64 cost  # the least is taken
    Vertex vertex
    u32 step


@cython.final
cdef class ClueSearch(BranchingSearch):
    cdef StepSets steps

    def __init__(self, Goal goal, options):
        self.steps = StepSets()
        self.prepare(goal, self.steps, options.nonzero_seed())

    def exclude(self, route):
        """Go on past a tour that is known. After a restart it may come up again."""
        if self.outcome == FOUND:
            self.outcome, self.alive = RUNNING, False

    cdef void apply(self, Vertex vertex, u32 step, bint wanted) noexcept nogil:
        if wanted:
            self.steps.pin(vertex, step)
        else:
            self.steps.exclude(vertex, step)

    cdef Outcome branch(self, u64 limit) noexcept nogil:
        cdef u32 count = self.graph.size, step, known
        cdef Option best = Option(UINT64_MAX, 0, 0)
        cdef Vertex vertex
        cdef int only
        for vertex in range(self.graph.first, self.graph.stop):
            only = self.steps.only_step(vertex)
            if only >= 0:
                self.path[only] = vertex
            elif self.blame[vertex]:
                self.consider_square(&best, vertex)
        step = 0
        while step < count:
            known = step
            while step < count and not self.steps.is_taken(step):
                step += 1
            if step > known:  # the steps from `known` to `step - 1` are a gap
                if known > 0:
                    self.consider(&best, self.path[known - 1], known, step - known)
                if step < count:
                    self.consider(&best, self.path[step], step - 1, step - known)
            step += 1
        if not best.vertex:
            return FOUND
        self.decide(best.vertex, best.step)
        return RUNNING

    cdef void consider_square(self, Option* best, Vertex vertex) noexcept nogil:
        """Weigh giving a troublesome square one of its steps, at random."""
        cdef u32 word, choices = 0, chosen = 0
        cdef u64 steps
        for word in range(self.steps.words):
            steps = self.steps.set_of(vertex)[word]
            while steps:
                choices += 1
                if draw_below(&self.random, choices) == 0:
                    chosen = (64 * word + lowest_bit(steps)) % self.graph.size
                steps = without_lowest(steps)
        cdef u64 cost = (<u64>choices * TYPICAL_GAP << 20) // self.blame[vertex]
        if cost < best.cost:
            best[0] = Option(cost, vertex, chosen)

    cdef void consider(self, Option* best, Vertex source, u32 step, u32 gap) noexcept nogil:
        """Weigh giving `step` to the least accessible neighbour of `source`."""
        cdef MoveSet moves = self.steps.nodes[source].allowed
        cdef u64 choices = 0, blame = 1, score, least = UINT64_MAX
        cdef Vertex vertex, chosen = 0
        while moves:
            vertex = self.graph.neighbour(source, lowest_bit(moves))
            moves = without_lowest(moves)
            if self.steps.allows(vertex, step):
                choices += 1
                blame += self.blame[vertex]
                score = count_moves(self.steps.nodes[vertex].allowed) << 8
                score |= draw(&self.random) >> 56
                if score < least:
                    least, chosen = score, vertex
        # Few choices and short gaps first; the longest gap can absorb what is left over.
        cdef u64 cost = (choices * gap << 20) // blame
        if cost < best.cost:
            best[0] = Option(cost, chosen, step)
