"""A SAT solver by conflict-driven clause learning, after Eén and Sörensson's MiniSat.

It decides a variable and propagates. A conflict is traced back to its first unique implication
point, which gives a clause that rules out the same mistake anywhere else in the search. It always
tries true first: in a puzzle that places a square, where false says next to nothing.
"""

cimport cython

from ..bits cimport luby, u8, u32, u64
from ..engine cimport DECLINED, EXHAUSTED, FOUND, RUNNING, Outcome
from .activity cimport bump, fade, offer, take_most_active
from .clauses cimport (
    LEARNT, Clause, Literal, Reference, Variable, literals_of, negated, positive, variable_of,
)
from .propagation cimport Cause, Literals, Propagator

# Measured on clue puzzles, whose times change little with any of them.
cdef enum:
    CONFLICTS_PER_RUN = 200  # times a term of Luby's sequence
    FIRST_REDUCTION = 1000   # conflicts; each waits a little longer, so the search ends
    REDUCTION_DELAY = 125
    DEEPEST = 10             # in following a literal's causes
cdef double DECAY = 0.9

cdef enum Mark:
    UNMARKED
    IMPLIED  # by the clause that is being learnt
    NOT_IMPLIED


@cython.final
cdef class Solver(Propagator):
    def __init__(self, u32 variables):
        cdef Variable variable
        self.set_up(variables)
        self.level_start = <u32*>self.zeroed(variables + 1, sizeof(u32))
        self.level_stamp = <u64*>self.zeroed(variables + 1, sizeof(u64))
        self.mark = <u8*>self.zeroed(variables + 1, 1)
        self.marked = <Variable*>self.zeroed(variables + 1, sizeof(Variable))
        self.learnt = <Literal*>self.zeroed(variables + 1, sizeof(Literal))
        self.order.score = <double*>self.zeroed(variables + 1, sizeof(double))
        self.order.place = <u32*>self.zeroed(variables + 1, sizeof(u32))
        self.order.heap = <Variable*>self.zeroed(variables + 2, sizeof(Variable))
        self.order.variables, self.order.gain = variables, 1
        self.restart_at, self.reduce_at = CONFLICTS_PER_RUN, FIRST_REDUCTION
        for variable in range(1, variables + 1):
            offer(&self.order, variable)

    cdef Outcome solve(self, u64 conflicts, u64 ticks) noexcept nogil:
        """Search on until one of the two counts is reached."""
        cdef Literals conflict
        while self.conflicts < conflicts and self.ticks < ticks:
            if self.lacks_memory:
                return DECLINED
            if self.is_refuted:
                return EXHAUSTED
            conflict = self.propagate()
            if conflict.size:
                self.conflicts += 1
                self.is_refuted = self.level == 0
                if self.level:
                    learn_from(self, conflict)
            elif self.assigned == self.variables:
                return FOUND
            elif self.conflicts >= min(self.restart_at, self.reduce_at):
                restart(self)
            else:
                decide(self)
        return RUNNING

    cdef void backtrack(self, u32 level) noexcept nogil:
        cdef Literal literal
        if level >= self.level:
            return
        for literal in self.trail[self.level_start[level + 1]:self.assigned]:
            self.value[literal] = self.value[negated(literal)] = 0
            offer(&self.order, variable_of(literal))
        self.assigned = self.propagated = self.level_start[level + 1]
        self.level = level


cdef void decide(Solver self) noexcept nogil:
    cdef Variable variable = take_most_active(&self.order)
    while self.value[positive(variable)]:
        variable = take_most_active(&self.order)
        self.ticks += 1
    self.level += 1
    self.level_start[self.level] = self.assigned
    self.assign(positive(variable), 0, 0)


cdef void restart(Solver self) noexcept nogil:
    self.backtrack(0)
    if self.conflicts >= self.restart_at:
        self.restarts += 1
        self.restart_at = self.conflicts + CONFLICTS_PER_RUN * luby(self.restarts)
    else:
        self.reduce()
        self.reductions += 1
        self.reduce_at = self.conflicts + FIRST_REDUCTION + REDUCTION_DELAY * self.reductions


cdef inline Literals antecedents(Solver self, Variable variable) noexcept nogil:
    """The false literals that gave it its value; none for a decision."""
    cdef Cause* cause = self.cause + variable
    if not cause.reason:
        return Literals(&cause.rival, cause.rival != 0)
    cdef Clause* clause = self.clause_at(cause.reason)
    return Literals(literals_of(clause) + 1, clause.size - 1)


cdef inline void set_mark(Solver self, Variable variable, Mark mark) noexcept nogil:
    self.mark[variable], self.marked[self.marked_count] = mark, variable
    self.marked_count += 1


cdef void learn_from(Solver self, Literals conflict) noexcept nogil:
    cdef Variable variable
    cdef Reference reason = 0
    resolve(self, conflict)
    minimise(self)
    for variable in self.marked[:self.marked_count]:
        self.mark[variable] = UNMARKED
    self.ticks += self.marked_count
    self.marked_count = 0
    self.backtrack(watch_latest(self))
    if self.learnt_size > 1:
        reason = self.add(self.learnt, self.learnt_size, LEARNT)
    self.assign(self.learnt[0], reason, 0)
    fade(&self.order, DECAY)


cdef void resolve(Solver self, Literals conflict) noexcept nogil:
    """Replace this level's literals by their causes, the latest first, until one is left."""
    cdef u32 place = self.assigned, pending = 0
    cdef Literal literal
    cdef Variable variable
    self.learnt_size = 1
    while True:
        for literal in conflict.items[:conflict.size]:
            variable = variable_of(literal)
            if not self.mark[variable] and self.cause[variable].level:
                set_mark(self, variable, IMPLIED)
                bump(&self.order, variable)
                if self.cause[variable].level == self.level:
                    pending += 1
                else:
                    self.learnt[self.learnt_size] = literal
                    self.learnt_size += 1
        place -= 1
        while not self.mark[variable_of(self.trail[place])]:
            place -= 1
        variable, pending = variable_of(self.trail[place]), pending - 1
        if not pending:
            self.learnt[0] = negated(self.trail[place])
            return
        if self.cause[variable].reason:
            self.clause_at(self.cause[variable].reason).is_idle = False
        conflict = antecedents(self, variable)


cdef void minimise(Solver self) noexcept nogil:
    """Drop the literals that follow from the others."""
    cdef u32 index, kept = 1
    for index in range(self.learnt_size):
        self.level_stamp[self.cause[variable_of(self.learnt[index])].level] = self.conflicts
    for index in range(1, self.learnt_size):
        self.learnt[kept] = self.learnt[index]
        kept += not is_implied(self, variable_of(self.learnt[index]), 0)
    self.learnt_size = kept


cdef bint is_implied(Solver self, Variable variable, u32 depth) noexcept nogil:
    cdef Literals causes = antecedents(self, variable)
    cdef Literal literal
    cdef Variable other
    if depth > DEEPEST or self.level_stamp[self.cause[variable].level] != self.conflicts:
        return False
    for literal in causes.items[:causes.size]:
        other = variable_of(literal)
        if not self.cause[other].level:
            continue
        if not self.mark[other]:
            set_mark(self, other, IMPLIED if is_implied(self, other, depth + 1) else NOT_IMPLIED)
        if self.mark[other] == NOT_IMPLIED:
            return False
    return causes.size != 0


cdef u32 watch_latest(Solver self) noexcept nogil:
    """Put the latest of the other literals second, and return its level, where the clause bites."""
    cdef u32 index, level = 0
    for index in range(1, self.learnt_size):
        if self.cause[variable_of(self.learnt[index])].level > level:
            level = self.cause[variable_of(self.learnt[index])].level
            self.learnt[1], self.learnt[index] = self.learnt[index], self.learnt[1]
    return level
