"""A clue puzzle as clauses, with a variable for each square and step that deduction leaves."""

cimport cython

from ..arena cimport Arena
from ..bits cimport i32, u32, u64
from ..moves cimport Cell, Square
from ..problem cimport Problem
from ..route cimport Listed, Route, blank_route
from .step_sets cimport StepSets

cdef enum:
    PAIRWISE = 6  # up to so many options, "at most one" needs no helper variables


@cython.final
cdef class Formula(Arena):
    cdef Problem problem
    cdef StepSets sets
    cdef i32* variable  # by cell, then by half of the step, as a cell has steps of one parity
    cdef u32 span
    cdef readonly i32 variables
    cdef i32 helpers
    cdef u32 done       # first the steps, then the cells

    def __init__(self, Problem problem):
        cdef u64 random = 0
        cdef u32 step
        cdef Cell cell
        self.problem, self.sets, self.span = problem, StepSets(), problem.squares // 2 + 1
        self.variable = <i32*>self.zeroed(<size_t>problem.cells * self.span, sizeof(i32))
        self.sets.begin(problem, &random)
        with nogil:
            for step in range(problem.squares if self.sets.settle() else 0):
                for cell in range(problem.first, problem.stop):
                    if self.sets.allows(cell, step):
                        self.variables += 1
                        self.variable[cell * self.span + step // 2] = self.variables
        self.helpers = self.variables

    cdef inline i32 at(self, Cell cell, u32 step) noexcept:
        return self.variable[cell * self.span + step // 2] if self.sets.allows(cell, step) else 0

    def next_clauses(self):
        """Those of one step or one square, so that limits are seen between; None at the end."""
        cdef u32 steps = self.problem.squares, step = self.done, other
        cdef Cell cell = self.problem.first + self.done - steps
        self.done += 1
        if step < steps:
            return self.about_step(step)
        if cell >= self.problem.stop:
            return None
        if not self.problem.present[cell]:
            return []
        return self.exactly_one([self.at(cell, other) for other in range(steps)])

    cdef list about_step(self, u32 step):
        cdef u32 steps = self.problem.squares
        cdef Cell cell
        options, clauses = [], []
        for cell in range(self.problem.first, self.problem.stop):
            if self.at(cell, step):
                options.append(self.at(cell, step))
                if step or self.problem.closed:
                    clauses.append(self.needs_beside(cell, step, (step + steps - 1) % steps))
                if step + 1 < steps or self.problem.closed:
                    clauses.append(self.needs_beside(cell, step, (step + 1) % steps))
        return clauses + self.exactly_one(options)

    cdef list needs_beside(self, Cell cell, u32 step, u32 other):
        cdef int move
        cdef i32 neighbour
        clause = [-self.at(cell, step)]
        for move in range(8):
            neighbour = self.at(cell + self.problem.offset[move], other)
            if neighbour and self.sets.nodes[cell].allowed >> move & 1:
                clause.append(neighbour)
        return clause

    cdef list exactly_one(self, list options):
        options = [option for option in options if option]
        clauses = [options]
        while len(options) > PAIRWISE:  # a helper stands for "one of the first three"
            self.helpers += 1
            clauses += at_most_one([*options[:3], -self.helpers])
            options = [*options[3:], self.helpers]
        return clauses + at_most_one(options)

    def route(self, list model):
        cdef Listed route = blank_route(self.problem)
        cdef u32 step
        cdef Cell cell
        for step in range(self.problem.squares):
            for cell in range(self.problem.first, self.problem.stop):
                if self.at(cell, step) and model[self.at(cell, step) - 1] > 0:
                    route.cells[step] = cell
        return route

    def excluding(self, Route route):
        cdef Square square
        cdef u32 step
        clause = []
        for step in range(self.problem.squares):
            route.write_squares(step, 1, &square)
            clause.append(-self.at(self.problem.cell(square), step))
        return clause


cdef list at_most_one(list options):
    return [[-one, -other] for index, one in enumerate(options) for other in options[:index]]
