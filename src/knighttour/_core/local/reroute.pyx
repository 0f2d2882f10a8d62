"""Meets the clues from the first, and works towards visiting each square once.

The walk passes every clue at its step, but may visit squares twice and miss others. A few steps
near such a fault are laid anew in the cheapest way. A square whose fault persists grows dearer,
which pushes the fault on until it meets its opposite. Routers of chips call this negotiated
congestion. Most of such a price soon fades, and a little stays: that learns where the board is
always crowded, or hard to reach. It never shows that there is no tour.
"""

cimport cython
from libc.string cimport memset

from ..bits cimport draw, draw_below, i32, lowest_bit, nth_bit, scramble, u8, u16, u32, u64
from ..engine cimport DECLINED, FOUND, RUNNING, Outcome, Search
from ..flood cimport Flood
from ..goal cimport Goal
from ..moves cimport Vertex, count_moves
from .detours cimport LONGEST, Detours

# Measured on the knight's, the giraffe's and the zebra's puzzles.
cdef enum:
    SHORTEST = 3     # steps that are laid anew
    CROWDING = 3600  # the toll for each other visit to a square,
    CROSSING = 9000  # and for one within those steps
    PASSING = 56     # the two rises of a price
    LASTING = 5
    NOISE = 250
    PULL = 96        # for each move of distance
    MEMORY = 2       # mendings a square, after which the passing part of a price falls by a quarter
    DEAREST = 1 << 26


@cython.final
cdef class Rerouting(Search):
    cdef i32 steps
    cdef i32* visits    # by vertex
    cdef i32* toll      # by vertex, of one more visit: its crowding, its price and its pull
    cdef i32* passing   # the part of its price that fades
    cdef i32* pull
    cdef u8* is_clue
    cdef i32* visitor   # by vertex, its first step, or -1
    cdef i32* next_visitor  # by step
    cdef i32* gap           # by step: its gap between clues, from 1; or 0 on a clue
    cdef Vertex* faults   # squares that may have one
    cdef u8* is_listed
    cdef u32 fault_count
    cdef Detours detours
    cdef Flood flood
    cdef u64 random

    def __init__(self, Goal goal, options):
        cdef i32 step, gap = 1
        cdef Vertex vertex
        self.set_up(goal, 1000)
        self.random, self.steps = scramble(options.nonzero_seed()), goal.graph.size
        self.visits = <i32*>self.zeroed(goal.graph.room, sizeof(i32))
        self.toll = <i32*>self.zeroed(goal.graph.room, sizeof(i32))
        self.passing = <i32*>self.zeroed(goal.graph.room, sizeof(i32))
        self.pull = <i32*>self.zeroed(goal.graph.room, sizeof(i32))
        self.visitor = <i32*>self.zeroed(goal.graph.room, sizeof(i32))
        self.next_visitor = <i32*>self.zeroed(goal.graph.size, sizeof(i32))
        self.gap = <i32*>self.zeroed(goal.graph.size, sizeof(i32))
        self.faults = <Vertex*>self.zeroed(goal.graph.size, sizeof(Vertex))
        self.is_clue = <u8*>self.zeroed(goal.graph.room, 1)
        self.is_listed = <u8*>self.zeroed(goal.graph.room, 1)
        self.flood, self.detours = Flood(goal.graph), Detours(goal.graph)
        self.detours.is_closed, self.detours.tolls = self.is_clue, self.toll
        self.detours.noise, self.detours.crossing = NOISE, CROSSING
        self.detours.random = draw(&self.random)
        memset(self.visitor, 255, goal.graph.room * sizeof(i32))
        for step in range(self.steps):
            if goal.given(step):
                self.is_clue[goal.given(step)] = True
                self.enter(step, goal.given(step))
                gap += 1
            else:
                self.gap[step] = gap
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
        self.toll[vertex] += CROWDING

    cdef inline void leave(self, i32 step) noexcept nogil:
        cdef i32* link = self.visitor + self.path[step]
        while link[0] != step:
            link = self.next_visitor + link[0]
        link[0] = self.next_visitor[step]
        self.visits[self.path[step]] -= 1
        self.toll[self.path[step]] -= CROWDING

    cdef bint lay_first_walk(self) except -1:
        cdef u16* apart = <u16*>self.zeroed(self.graph.room, 2 * sizeof(u16))
        cdef u32* queue = <u32*>self.zeroed(self.graph.size, 2 * sizeof(u32))
        cdef i32 step, way, other, length
        for way in 1, -1:
            for step in range(self.steps):
                other, length = self.after(step, way), 0
                while self.goal.given(step) and other >= 0 and not self.path[other]:
                    other, length = self.after(other, way), length + 1
                if length and other >= 0:
                    self.measure_walks(self.path[other], length, apart, queue)
                if length and not self.wander(step, way, length, apart if other >= 0 else NULL):
                    return False
        for step in range(not self.goal.closed, self.steps):  # clues may not fit each other at all
            if self.graph.move_to(self.path[self.after(step, -1)], self.path[step]) < 0:
                return False
        return True

    cdef void measure_walks(self, Vertex source, u32 most, u16* apart, u32* queue) noexcept:
        """By twice the vertex, and one more for an odd walk: one more than the shortest's moves."""
        cdef u32 index = 0, size = 1, place
        cdef Vertex vertex
        cdef int move
        memset(apart, 0, 2 * self.graph.room * sizeof(u16))
        queue[0], apart[2 * source] = 2 * source, 1
        while index < size and apart[queue[index]] <= most:
            for move in range(self.graph.degree()):
                vertex = self.graph.neighbour(queue[index] // 2, move)
                place = 2 * vertex + (apart[queue[index]] & 1)
                if self.graph.present[vertex] and not (self.is_clue[vertex] or apart[place]):
                    queue[size], apart[place] = place, apart[queue[index]] + 1
                    size += 1
            index += 1

    cdef bint wander(self, i32 step, i32 way, i32 length, const u16* apart) noexcept:
        """Take the least visited vertices from which the next clue, if any, is still in reach."""
        cdef Vertex vertex, best
        cdef u64 cost, least
        cdef int move
        for length in range(length, 0, -1):
            best, least = 0, ~(<u64>0)
            for move in range(self.graph.degree()):
                vertex = self.graph.neighbour(self.path[step], move)
                cost = <u64>self.visits[vertex] << 32 | draw(&self.random) >> 32
                if self.graph.present[vertex] and not self.is_clue[vertex] and cost < least:
                    if not apart or 0 < apart[2 * vertex + length % 2] <= length + 1:
                        if length == 1 or self.has_way_on(vertex):
                            best, least = vertex, cost
            if not best:
                return False
            step = self.after(step, way)
            self.enter(step, best)
        return True

    cdef bint has_way_on(self, Vertex vertex) noexcept:
        cdef int move
        for move in range(self.graph.degree()):
            if self.graph.moves[vertex] >> move & 1:
                if not self.is_clue[self.graph.neighbour(vertex, move)]:
                    return True
        return False

    cdef Outcome explore(self, u64 limit) except -1 nogil:
        cdef u32 index
        cdef Vertex vertex
        cdef int sign
        while self.fault_count and self.nodes < limit:
            index = draw_below(&self.random, self.fault_count)
            vertex = self.faults[index]
            if self.visits[vertex] == 1:
                self.fault_count -= 1
                self.is_listed[vertex], self.faults[index] = False, self.faults[self.fault_count]
                continue
            self.nodes += 1
            self.mend(vertex)
            if self.visits[vertex] != 1 and -DEAREST < self.toll[vertex] < DEAREST:
                sign = 1 if self.visits[vertex] else -1
                self.passing[vertex] += sign * PASSING
                self.toll[vertex] += sign * (PASSING + LASTING)
            if self.nodes % (<u64>MEMORY * self.steps) == 0:
                self.fade()
            if self.nodes % (self.steps // 2 + 200) == 0:
                self.draw_together()
        return RUNNING if self.fault_count else FOUND

    cdef void fade(self) noexcept nogil:
        cdef Vertex vertex
        for vertex in range(self.graph.first, self.graph.stop):
            self.toll[vertex] -= self.passing[vertex] // 4
            self.passing[vertex] -= self.passing[vertex] // 4

    cdef void draw_together(self) noexcept nogil:
        """Let the tolls of each colour slope from its crowded squares down to its missed ones."""
        cdef Vertex vertex
        cdef int kind
        for vertex in range(self.graph.first, self.graph.stop):
            self.toll[vertex] -= self.pull[vertex]
            self.pull[vertex] = 0
        for kind in range(4):
            self.slope_from(kind // 2, kind % 2)

    cdef void slope_from(self, int colour, bint are_missed) noexcept nogil:
        cdef Vertex vertex
        cdef i32 rise
        self.flood.begin_empty()
        for vertex in self.faults[:self.fault_count]:
            if self.graph.colour(vertex) == colour and self.visits[vertex] != 1:
                if are_missed == (not self.visits[vertex]):
                    self.flood.add_source(vertex)
        while self.flood.spread() and (not self.graph.has_colours or self.flood.spread()):
            rise = PULL * self.flood.distance * (1 if are_missed else -1)
            for vertex in self.flood.reached[self.flood.layer:self.flood.size]:
                self.pull[vertex] += rise
                self.toll[vertex] += rise
        memset(self.flood.seen, 0, self.graph.room)

    cdef int mend(self, Vertex vertex) except -1 nogil:
        """Lay anew some steps around a visit to this square or, if it has none, to a neighbour."""
        if not self.visits[vertex]:
            vertex = self.graph.neighbour(vertex, self.any_move(vertex))
            if not self.visits[vertex]:
                return 0
        cdef i32 step = self.visitor[vertex], way = 1 - 2 * (draw(&self.random) & 1)
        for _ in range(draw_below(&self.random, self.visits[vertex])):
            step = self.next_visitor[step]
        if draw(&self.random) & 3 and self.turn_round(step, way):
            return 0
        cdef int length = SHORTEST + draw_below(&self.random, LONGEST + 1 - SHORTEST)
        for _ in range(1 + draw_below(&self.random, length)):
            if not self.is_clue[self.path[step]] and self.after(step, -way) >= 0:
                step = self.after(step, -way)
        return self.lay_anew(step, way, length)

    cdef bint turn_round(self, i32 step, i32 way) noexcept nogil:
        """Try to go on to another neighbour, and through the steps up to that one backwards.

        That changes no visit, but gives a fault new ways on. There must be no clue among them.
        """
        cdef int move, first = self.graph.any_move(draw(&self.random)), degree = self.graph.degree()
        cdef i32 far, beyond, near = step + way
        for move in range(first, first + degree):
            far = self.visitor[self.graph.neighbour(self.path[step], move % degree)]
            if far < 0 or (far - step) * way < 2 or not 0 < self.gap[far] == self.gap[near]:
                continue
            beyond = self.after(far, way)
            if beyond < 0 or self.graph.move_to(self.path[near], self.path[beyond]) >= 0:
                self.reverse(min(near, far), max(near, far))
                return True
        return False

    cdef void reverse(self, i32 low, i32 high) noexcept nogil:
        cdef Vertex vertex
        while low < high:
            vertex = self.path[low]
            self.leave(low)
            self.leave(high)
            self.enter(low, self.path[high])
            self.enter(high, vertex)
            low, high = low + 1, high - 1

    cdef inline int any_move(self, Vertex vertex) noexcept nogil:
        cdef u64 skipped = draw_below(&self.random, count_moves(self.graph.moves[vertex]))
        return lowest_bit(nth_bit(self.graph.moves[vertex] or 1, skipped, False))

    cdef int lay_anew(self, i32 anchor, i32 way, int most) except -1 nogil:
        cdef i32 step = self.after(anchor, way), length = 0
        cdef Vertex vertex
        cdef Vertex* detour = self.detours.way
        while length < most and step >= 0 and not self.is_clue[self.path[step]]:
            detour[length] = self.path[step]
            self.leave(step)
            length, step = length + 1, self.after(step, way)
        if length:
            self.detours.improve(self.path[anchor], self.path[step] if step >= 0 else 0, length)
        for step in range(length):
            anchor = self.after(anchor, way)
            vertex = self.path[anchor]
            self.enter(anchor, detour[step])
            detour[step] = vertex
        for step in range(length):
            self.note(detour[step])
            self.note(self.path[anchor])
            anchor = self.after(anchor, -way)
        return 0
