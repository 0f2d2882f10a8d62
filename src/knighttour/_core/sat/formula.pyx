"""Solves a clue puzzle as clauses, with a variable for each square and step that deduction leaves.

Each step has one square, each square one step, and a square that has a step has a neighbour with
the next, and one with the last. That is the positional encoding of a Hamilton path, which suits
clues as they fix positions. Its nodes are conflicts.
"""

cimport cython

from ..bits cimport lowest_bit, u32, u64, without_lowest
from ..engine cimport DECLINED, FOUND, RUNNING, Outcome, Search
from ..goal cimport Goal
from ..moves cimport MoveSet, Square, Vertex
from ..propagate.step_sets cimport StepSets
from ..route cimport Route
from .cdcl cimport Solver
from .clauses cimport EXCLUSIVE, GIVEN, Literal, negated, positive

cdef enum:
    MOST_VARIABLES = 300000  # about 70 MB
    BURST_TICKS = 100000


@cython.final
cdef class ClauseSearch(Search):
    cdef Solver solver
    cdef Literal* literals  # by vertex, then by step; by half of it, if colours alternate
    cdef u32 span
    cdef StepSets sets
    cdef Literal* clause    # in the making
    cdef u32 size

    def __init__(self, Goal goal, options):
        cdef u64 random = 0
        cdef u32 variables
        self.set_up(goal, 1000)
        self.sets, self.span = StepSets(), (goal.graph.size >> goal.graph.has_colours) + 1
        self.sets.begin(goal, &random)
        self.literals = <Literal*>self.zeroed(<size_t>goal.graph.room * self.span, sizeof(Literal))
        self.clause = <Literal*>self.zeroed(goal.graph.size + 1, sizeof(Literal))
        with nogil:
            variables = self.number_variables() if self.sets.settle() else 0
        if variables > MOST_VARIABLES:
            self.outcome, variables = DECLINED, 0
        self.solver = Solver(variables)
        self.solver.is_refuted = not variables
        with nogil:
            if variables:
                self.state_rules()

    cdef u32 number_variables(self) noexcept nogil:
        cdef u32 step, variables = 0
        cdef Vertex vertex
        for step in range(self.graph.size):
            for vertex in range(self.graph.first, self.graph.stop):
                if self.sets.allows(vertex, step):
                    variables += 1
                    self.literal_of(vertex, step)[0] = positive(variables)
        return variables

    cdef inline Literal at(self, Vertex vertex, u32 step) noexcept nogil:
        """That the square has the step; 0 if deduction rules it out."""
        return self.literal_of(vertex, step)[0] if self.sets.allows(vertex, step) else 0

    cdef inline Literal* literal_of(self, Vertex vertex, u32 step) noexcept nogil:
        return self.literals + vertex * self.span + (step >> self.graph.has_colours)

    cdef inline void put(self, Literal literal) noexcept nogil:
        self.clause[self.size] = literal
        self.size += literal != 0

    cdef inline void require(self, bint is_exclusive) noexcept nogil:
        self.solver.require(self.clause, self.size, EXCLUSIVE if is_exclusive else GIVEN)
        self.size = 0

    cdef void state_rules(self) noexcept nogil:
        cdef u32 steps = self.graph.size, step
        cdef Vertex vertex
        for step in range(steps):
            for vertex in range(self.graph.first, self.graph.stop):
                self.put(self.at(vertex, step))
            self.require(True)
        for vertex in range(self.graph.first, self.graph.stop):
            for step in range(steps):
                self.put(self.at(vertex, step))
            if self.graph.present[vertex]:
                self.require(True)
        for step in range(steps):
            for vertex in range(self.graph.first, self.graph.stop):
                if self.at(vertex, step) and (step or self.goal.closed):
                    self.require_beside(vertex, step, (step + steps - 1) % steps)
                if self.at(vertex, step) and (step + 1 < steps or self.goal.closed):
                    self.require_beside(vertex, step, (step + 1) % steps)

    cdef void require_beside(self, Vertex vertex, u32 step, u32 other_step) noexcept nogil:
        cdef MoveSet moves = self.sets.nodes[vertex].allowed
        self.put(negated(self.at(vertex, step)))
        while moves:
            self.put(self.at(self.graph.neighbour(vertex, lowest_bit(moves)), other_step))
            moves = without_lowest(moves)
        self.require(False)

    def exclude(self, Route route):
        """Go on past a tour that is known."""
        cdef Square square
        cdef u32 step
        if self.outcome == DECLINED:
            return
        self.solver.backtrack(0)
        for step in range(self.graph.size):
            route.write_squares(step, 1, &square)
            self.put(negated(self.at(self.graph.vertex(square), step)))
        self.require(False)
        self.outcome = RUNNING

    cdef u64 nodes_for(self, u64 work) noexcept:
        """`work` is in ticks, which vary far less in time than conflicts do."""
        cdef u64 each = (self.solver.ticks + 10 * self.solver.variables) // (self.nodes + 10) + 1
        return work // each + 1

    cdef u64 taken_back(self) noexcept:
        return self.nodes

    cdef Outcome explore(self, u64 limit) except -1 nogil:
        cdef Outcome outcome = self.solver.solve(limit, self.solver.ticks + BURST_TICKS)
        cdef u32 step
        cdef Vertex vertex
        self.nodes = self.solver.conflicts
        for step in range(self.graph.size if outcome == FOUND else 0):
            for vertex in range(self.graph.first, self.graph.stop):
                if self.solver.value[self.at(vertex, step)] > 0:
                    self.path[step] = vertex
        return outcome
