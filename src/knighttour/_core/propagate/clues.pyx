"""Solve a clue puzzle by numbering the most constrained step or square first."""

cimport cython
from libc.stdint cimport UINT64_MAX

from ..bits cimport count_bits, draw, draw_below, lowest_bit, u32, u64, without_lowest
from .branching cimport BranchingSearch
from ..moves cimport Cell, MoveSet
from ..problem cimport Problem
from ..engine cimport FOUND, RUNNING, Outcome
from .step_sets cimport StepSets

cdef enum:
    TYPICAL_GAP = 3  # puts a square's cost on the scale of a step's; measured

cdef struct Option:
    u64 cost  # the least is taken
    Cell cell
    u32 step


@cython.final
cdef class ClueSearch(BranchingSearch):
    cdef StepSets steps

    def __init__(self, Problem problem, u64 seed):
        self.steps = StepSets()
        self.prepare(problem, self.steps, seed)

    def exclude(self, route):
        """Go on past a tour that is known. After a restart it may come up again."""
        if self.outcome == FOUND:
            self.outcome, self.alive = RUNNING, False

    cdef void apply(self, Cell cell, u32 step, bint wanted) noexcept nogil:
        if wanted:
            self.steps.pin(cell, step)
        else:
            self.steps.exclude(cell, step)

    cdef Outcome branch(self, u64 limit) noexcept nogil:
        cdef u32 count = self.problem.squares, step, known
        cdef Option best = Option(UINT64_MAX, 0, 0)
        cdef Cell cell
        cdef int only
        for cell in range(self.problem.first, self.problem.stop):
            only = self.steps.only_step(cell)
            if only >= 0:
                self.path[only] = cell
            elif self.blame[cell]:
                self.consider_square(&best, cell)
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
        if not best.cell:
            return FOUND
        self.decide(best.cell, best.step)
        return RUNNING

    cdef void consider_square(self, Option* best, Cell cell) noexcept nogil:
        """Weigh giving a troublesome square one of its steps, at random."""
        cdef u32 word, choices = 0, chosen = 0
        cdef u64 steps
        for word in range(self.steps.words):
            steps = self.steps.set_of(cell)[word]
            while steps:
                choices += 1
                if draw_below(&self.random, choices) == 0:
                    chosen = (64 * word + lowest_bit(steps)) % self.problem.squares
                steps = without_lowest(steps)
        cdef u64 cost = (<u64>choices * TYPICAL_GAP << 20) // self.blame[cell]
        if cost < best.cost:
            best[0] = Option(cost, cell, chosen)

    cdef void consider(self, Option* best, Cell source, u32 step, u32 gap) noexcept nogil:
        """Weigh giving `step` to the least accessible neighbour of `source`."""
        cdef MoveSet moves = self.steps.nodes[source].allowed
        cdef u64 choices = 0, blame = 1, score, least = UINT64_MAX
        cdef Cell cell, chosen = 0
        while moves:
            cell = source + self.problem.offset[lowest_bit(moves)]
            moves = without_lowest(moves)
            if self.steps.allows(cell, step):
                choices += 1
                blame += self.blame[cell]
                score = count_bits(self.steps.nodes[cell].allowed) << 8 | draw(&self.random) >> 56
                if score < least:
                    least, chosen = score, cell
        # Few choices and short gaps first; the longest gap can absorb what is left over.
        cdef u64 cost = (choices * gap << 20) // blame
        if cost < best.cost:
            best[0] = Option(cost, chosen, step)
