"""Clauses, and what follows from them: unit propagation with two watched literals (Chaff).

"Exactly one of these" is a single clause, whose other literals fall as soon as one is true.
Spelling that out in pairs would make most of a puzzle's formula.
"""

from libc.stdlib cimport free
from libc.string cimport memmove, memset

from ..arena cimport Arena
from ..bits cimport ensure, u32
from .clauses cimport (
    EXCLUSIVE, HEADER, LEARNT, Clause, Kind, Literal, Reference, Watcher, Words, extend,
    is_positive, literals_of, negated, variable_of,
)

cdef enum:
    FIRST = 2  # the first clause's place, since 0 is none


cdef class Propagator(Arena):
    cdef int set_up(self, u32 variables) except -1:
        self.watchers = <Words*>self.zeroed(2 * variables + 2, sizeof(Words))
        self.variables = variables
        self.groups = <Groups*>self.zeroed(variables + 1, sizeof(Groups))
        self.value = <int8_t*>self.zeroed(2 * variables + 2, 1)
        self.cause = <Cause*>self.zeroed(variables + 1, sizeof(Cause))
        self.trail = <Literal*>self.zeroed(variables + 1, sizeof(Literal))
        if not extend(&self.store, FIRST):
            raise MemoryError()
        return 0

    def __dealloc__(self):
        cdef Literal literal
        for literal in range(2, 2 * self.variables + 2):
            free(self.watchers[literal].items)
        free(self.store.items)

    cdef Reference add(self, const Literal* literals, u32 size, Kind kind) noexcept nogil:
        """Store a clause of two literals or more, and watch the first two."""
        cdef Reference reference = self.store.size
        cdef Clause* clause = <Clause*>extend(&self.store, HEADER + size)
        cdef u32 index
        cdef Reference* exclusive
        if clause == NULL:
            self.lacks_memory = True
            return 0
        memmove(literals_of(clause), literals, size * sizeof(Literal))
        clause[0], literals = Clause(size, kind, False), literals_of(clause)
        watch(self, literals[0], Watcher(literals[1], reference))
        watch(self, literals[1], Watcher(literals[0], reference))
        for index in range(size if kind == EXCLUSIVE else 0):
            exclusive = self.groups[variable_of(literals[index])].exclusive
            ensure(is_positive(literals[index]) and not exclusive[1])
            exclusive[exclusive[0] != 0] = reference
        return reference

    cdef void require(self, Literal* literals, u32 size, Kind kind) noexcept nogil:
        """Add a clause before any decision, without what is settled. It reorders the literals."""
        cdef u32 index, kept = 0
        for index in range(size):
            if self.value[literals[index]] > 0 and kind != EXCLUSIVE:
                return
            if self.value[literals[index]] >= 0:
                literals[kept] = literals[index]
                kept += 1
        if kept > 1:
            self.add(literals, kept, kind)
        elif kept == 0:
            self.is_refuted = True
        elif not self.value[literals[0]]:
            self.assign(literals[0], 0, 0)

    cdef Literals propagate(self) noexcept nogil:
        """Draw all consequences, up to a clause whose literals are all false. Return those."""
        cdef Literals conflict = Literals(NULL, 0)
        cdef Literal literal
        while self.propagated < self.assigned and not conflict.size:
            literal = self.trail[self.propagated]
            self.propagated += 1
            if is_positive(literal) and not exclude_rivals(self, literal):
                return Literals(&self.clash[0], 2)
            conflict = visit_watchers(self, negated(literal))
        return conflict

    cdef void reduce(self) noexcept nogil:
        """Before any decision: drop what is settled, and learnt clauses that have lain idle."""
        cdef Reference reference = FIRST, stop = self.store.size, moved
        cdef Literal literal
        cdef Clause old
        for literal in range(2, 2 * self.variables + 2):
            self.watchers[literal].size = 0
        memset(self.groups, 0, (self.variables + 1) * sizeof(Groups))
        self.store.size = FIRST
        while reference < stop:  # each moves down, so the store does not grow
            old, moved = self.clause_at(reference)[0], self.store.size
            if not old.is_idle:
                self.require(literals_of(self.clause_at(reference)), old.size, <Kind>old.kind)
                if self.store.size > moved:
                    self.clause_at(moved).is_idle = old.kind == LEARNT
            reference += HEADER + old.size
        self.ticks += stop // 4


cdef inline void watch(Propagator self, Literal literal, Watcher watcher) noexcept nogil:
    cdef Watcher* place = <Watcher*>extend(self.watchers + literal, 2)
    if place == NULL:
        self.lacks_memory = True
    else:
        place[0] = watcher


cdef inline bint exclude_rivals(Propagator self, Literal literal) noexcept nogil:
    """False if one of them is true too."""
    cdef Reference reference
    cdef Clause* group
    cdef Literal rival
    for reference in self.groups[variable_of(literal)].exclusive[:2]:
        if not reference:
            break
        group = self.clause_at(reference)
        self.ticks += 1 + group.size // 8
        for rival in literals_of(group)[:group.size]:
            if not self.value[rival]:
                self.assign(negated(rival), 0, negated(literal))
            elif self.value[rival] > 0 and rival != literal:
                self.clash[0], self.clash[1] = negated(literal), negated(rival)
                return False
    return True


cdef inline Literals visit_watchers(Propagator self, Literal fallen) noexcept nogil:
    """Each clause that watches this false literal finds another, or implies its last one."""
    cdef const int8_t* value = self.value
    cdef Watcher* first = <Watcher*>self.watchers[fallen].items
    cdef Watcher* kept = first
    cdef Watcher watcher
    cdef Literals conflict = Literals(NULL, 0)
    cdef Clause* clause
    cdef Literal* literals
    cdef u32 index, ticks = 1
    for watcher in first[:self.watchers[fallen].size // 2]:
        if value[watcher.blocker] <= 0 and not conflict.size:
            clause = self.clause_at(watcher.clause)
            literals, index = literals_of(clause), 2
            watcher.blocker = literals[0] ^ literals[1] ^ fallen  # the other watched one
            if value[watcher.blocker] <= 0:
                while index < clause.size and value[literals[index]] < 0:
                    index += 1
                ticks += 1 + index // 16
                literals[0], literals[1] = watcher.blocker, fallen
                if index < clause.size:
                    literals[1], literals[index] = literals[index], fallen
                    watch(self, literals[1], watcher)
                    continue
                if value[literals[0]]:
                    conflict = Literals(literals, clause.size)
                else:
                    self.assign(literals[0], watcher.clause, 0)
        kept[0], kept = watcher, kept + 1
    self.watchers[fallen].size = 2 * (kept - first)
    self.ticks += ticks
    return conflict
