"""Meets the clues from the first, and works towards visiting each square once.

The walk passes every clue at its step, but may visit squares twice and miss others. A few steps
near such a fault are laid anew in the cheapest way. A square whose fault persists grows dearer,
which pushes the fault on until it meets its opposite. Routers of chips call this negotiated
congestion. It never shows that there is no tour.
"""

cimport cython
from libc.stdint cimport INT32_MAX
from libc.string cimport memcpy, memset

from ..bits cimport draw, draw_below, i32, lowest_bit, scramble, u8, u16, u32, u64, without_lowest
from ..engine cimport DECLINED, FOUND, RUNNING, Outcome, Search
from ..flood cimport Flood
from ..goal cimport Goal
from ..moves cimport MOVES, MoveSet, Vertex

cdef enum:
    LONGEST = 3              # steps that are laid anew
    MOST_CROWDING = 160      # in rises of a price
    MEMORY = 50              # mendings a square, after which prices fall by a quarter

cdef struct Stretch:
    int length
    Vertex target  # which it must end a move from, if any
    i32 least
    Vertex trying[2 * LONGEST]  # or GCC, unrolling the recursion, warns of an overrun
    Vertex best[2 * LONGEST]


@cython.final
cdef class Rerouting(Search):
    cdef i32 steps
    cdef i32 crowding   # the cost of each other visit to a square
    cdef i32* visits    # by vertex
    cdef i32* price     # by vertex: above zero where it is crowded, and below where it is missed
    cdef u8* is_clue
    cdef i32* visitor   # by vertex, its first step, or -1
    cdef i32* next_visitor  # by step
    cdef Vertex* faults   # squares that may have one
    cdef u8* is_listed
    cdef MoveSet* towards   # by vertex, its moves to the neighbours of a stretch's target
    cdef u32 fault_count
    cdef u64 random

    def __init__(self, Goal goal, options):
        cdef i32 step
        cdef Vertex vertex
        self.set_up(goal, 2000)
        self.random, self.steps = scramble(options.nonzero_seed()), goal.graph.size
        self.visits = <i32*>self.zeroed(goal.graph.room, sizeof(i32))
        self.price = <i32*>self.zeroed(goal.graph.room, sizeof(i32))
        self.visitor = <i32*>self.zeroed(goal.graph.room, sizeof(i32))
        self.next_visitor = <i32*>self.zeroed(goal.graph.size, sizeof(i32))
        self.faults = <Vertex*>self.zeroed(goal.graph.size, sizeof(Vertex))
        self.is_clue = <u8*>self.zeroed(goal.graph.room, 1)
        self.towards = <MoveSet*>self.zeroed(goal.graph.room, 1)
        self.is_listed = <u8*>self.zeroed(goal.graph.room, 1)
        memset(self.visitor, 255, goal.graph.room * sizeof(i32))
        for step in range(self.steps):
            if goal.given(step):
                self.is_clue[goal.given(step)] = True
                self.enter(step, goal.given(step))
        # Between close clues there are few ways, so prices must tell sooner; measured.
        gap = self.steps / <double>sum([goal.given(step) != 0 for step in range(self.steps)])
        self.crowding = min(MOST_CROWDING, int(4 + 1.5 * gap * gap))
        self.outcome = RUNNING if self.lay_first_walk() else DECLINED
        for vertex in range(goal.graph.first, goal.graph.stop):
            if goal.graph.present[vertex]:
                self.note(vertex)

    def exclude(self, route):
        self.outcome = DECLINED

    cdef inline i32 after(self, i32 step, i32 way) noexcept nogil:
        """The next step that way, or -1 past an end."""
        step += way
        if self.goal.closed:
            return (step + self.steps) % self.steps
        return step if step < self.steps else -1

    cdef inline void note(self, Vertex vertex) noexcept nogil:
        if self.visits[vertex] != 1 and not self.is_listed[vertex]:
            self.is_listed[vertex], self.faults[self.fault_count] = True, vertex
            self.fault_count += 1

    cdef inline void enter(self, i32 step, Vertex vertex) noexcept nogil:
        self.path[step] = vertex
        self.next_visitor[step], self.visitor[vertex] = self.visitor[vertex], step
        self.visits[vertex] += 1

    cdef inline void leave(self, i32 step) noexcept nogil:
        cdef i32* link = self.visitor + self.path[step]
        while link[0] != step:
            link = self.next_visitor + link[0]
        link[0] = self.next_visitor[step]
        self.visits[self.path[step]] -= 1

    cdef bint lay_first_walk(self) except -1:
        cdef u16* apart = <u16*>self.zeroed(self.graph.room, sizeof(u16))
        cdef Flood flood = Flood(self.graph)
        cdef i32 step, way, other, length
        memcpy(flood.seen, self.is_clue, self.graph.room)
        for way in 1, -1:
            for step in range(self.steps):
                other, length = self.after(step, way), 0
                while self.goal.given(step) and other >= 0 and not self.path[other]:
                    other, length = self.after(other, way), length + 1
                if length and other >= 0:
                    memset(apart, 0, self.graph.room * sizeof(u16))
                    flood.measure(self.path[other], length, apart)
                if length and not self.wander(step, way, length, apart if other >= 0 else NULL):
                    return False
        for step in range(not self.goal.closed, self.steps):  # clues may not fit each other at all
            if self.graph.move_to(self.path[self.after(step, -1)], self.path[step]) < 0:
                return False
        return True

    cdef bint wander(self, i32 step, i32 way, i32 length, const u16* apart) noexcept:
        """Take the least visited vertices from which the next clue, if any, is still in reach."""
        cdef Vertex vertex, best
        cdef u64 cost, least
        cdef int move
        for length in range(length, 0, -1):
            best, least = 0, ~(<u64>0)
            for move in range(MOVES):
                vertex = self.graph.neighbour(self.path[step], move)
                cost = <u64>self.visits[vertex] << 32 | draw(&self.random) >> 32
                if self.graph.present[vertex] and not self.is_clue[vertex] and cost < least:
                    if not apart or 0 < apart[vertex] <= length + 1:
                        best, least = vertex, cost
            if not best:
                return False
            step = self.after(step, way)
            self.enter(step, best)
        return True

    cdef Outcome explore(self, u64 limit) except -1 nogil:
        cdef u32 index
        cdef Vertex vertex
        while self.fault_count and self.nodes < limit:
            index = draw_below(&self.random, self.fault_count)
            vertex = self.faults[index]
            if self.visits[vertex] == 1:
                self.fault_count -= 1
                self.is_listed[vertex], self.faults[index] = False, self.faults[self.fault_count]
                continue
            self.nodes += 1
            self.mend(vertex)
            if self.visits[vertex] != 1:
                self.price[vertex] += 1 if self.visits[vertex] else -1
            if self.nodes % (<u64>MEMORY * self.steps) == 0:
                for vertex in range(self.graph.first, self.graph.stop):
                    self.price[vertex] -= self.price[vertex] // 4
        return RUNNING if self.fault_count else FOUND

    cdef void mend(self, Vertex vertex) noexcept nogil:
        """Lay anew some steps around a visit to this square or, if it has none, to a neighbour."""
        if not self.visits[vertex]:
            vertex = self.graph.neighbour(vertex, draw(&self.random) & 7)
            if not self.visits[vertex]:
                return
        cdef i32 step = self.visitor[vertex], way = 1 - 2 * (draw(&self.random) & 1)
        for _ in range(draw_below(&self.random, self.visits[vertex])):
            step = self.next_visitor[step]
        cdef int length = LONGEST - (draw(&self.random) & 1)
        for _ in range(1 + draw_below(&self.random, length)):
            if not self.is_clue[self.path[step]] and self.after(step, -way) >= 0:
                step = self.after(step, -way)
        self.lay_anew(step, way, length)

    cdef void lay_anew(self, i32 anchor, i32 way, int most) noexcept nogil:
        cdef Stretch stretch
        cdef i32 step = self.after(anchor, way), index
        cdef Vertex before[LONGEST]
        stretch.length, stretch.least = 0, INT32_MAX
        while stretch.length < most and step >= 0 and not self.is_clue[self.path[step]]:
            before[stretch.length] = self.path[step]
            self.leave(step)
            stretch.length, step = stretch.length + 1, self.after(step, way)
        if not stretch.length:
            return
        stretch.target = self.path[step] if step >= 0 else 0
        self.toggle_towards(stretch.target)
        self.try_ways(&stretch, self.path[anchor], 0, 0)
        self.toggle_towards(stretch.target)
        for index in range(stretch.length):
            anchor = self.after(anchor, way)
            self.enter(anchor, stretch.best[index])
        for index in range(stretch.length):
            self.note(before[index])
            self.note(stretch.best[index])

    cdef inline void toggle_towards(self, Vertex target) noexcept nogil:
        cdef MoveSet moves = self.graph.moves[target]
        cdef Vertex near, beyond
        cdef int move
        while moves:
            near, moves = self.graph.neighbour(target, lowest_bit(moves)), without_lowest(moves)
            for move in range(MOVES):
                beyond = self.graph.neighbour(near, move)
                self.towards[beyond] ^= 1 << self.graph.reverse(near, move)

    cdef void try_ways(self, Stretch* stretch, Vertex source, int done, i32 cost) noexcept nogil:
        cdef int left = stretch.length - done
        cdef MoveSet moves = self.graph.moves[source]
        cdef Vertex vertex
        cdef i32 more
        if stretch.target and left == 1:
            moves = self.towards[source]
        while moves:
            vertex, moves = self.graph.neighbour(source, lowest_bit(moves)), without_lowest(moves)
            if (stretch.target and left == 2 and not self.towards[vertex]) or self.is_clue[vertex]:
                continue
            more = cost + self.crowding * self.visits[vertex] + self.price[vertex]
            stretch.trying[done] = vertex
            if left > 1:
                self.visits[vertex] += 1
                self.try_ways(stretch, vertex, done + 1, more)
                self.visits[vertex] -= 1
                continue
            more += draw_below(&self.random, 1 + self.crowding // 2)
            if more < stretch.least:
                stretch.least = more
                memcpy(stretch.best, stretch.trying, sizeof(stretch.best))
