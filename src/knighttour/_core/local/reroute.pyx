"""Meets the clues from the first, and works towards visiting each square once.

The walk passes every clue at its step, but may visit squares twice and miss others. A few steps
near such a fault are laid anew in the cheapest way. A square whose fault persists grows dearer,
which pushes the fault on until it meets its opposite. This never shows that there is no tour.
"""

cimport cython
from libc.stdint cimport INT32_MAX
from libc.string cimport memcpy, memset

from ..bits cimport draw, draw_below, i32, lowest_bit, scramble, u8, u32, u64, without_lowest
from ..moves cimport COL_STEP, ROW_STEP, Cell, MoveSet, Square
from ..problem cimport Problem
from ..engine cimport FOUND, RUNNING, Outcome, Search

cdef enum:
    LONGEST = 3              # steps that are laid anew
    REACH = 2 * LONGEST + 4  # rows or columns from the square to meet
    SIDE = 2 * REACH + 1
    MOST_CROWDING = 160      # in rises of a price
    MEMORY = 50              # mendings a square, after which prices fall by a quarter

cdef u8 APART[SIDE * SIDE]  # moves from the centre of an open board, at most LONGEST + 1


cdef void measure_distances() noexcept:
    cdef int moves, place, move, row, col
    memset(APART, LONGEST + 1, sizeof(APART))
    APART[SIDE * SIDE // 2] = 0
    for moves in range(LONGEST):
        for place in range(SIDE * SIDE):
            if APART[place] == moves:
                for move in range(8):
                    row, col = place // SIDE + ROW_STEP[move], place % SIDE + COL_STEP[move]
                    APART[row * SIDE + col] = min(APART[row * SIDE + col], <u8>(moves + 1))


measure_distances()

cdef struct Stretch:
    int length
    bint has_goal  # whether it must end a move from a given square
    i32 least
    Cell trying[2 * LONGEST]  # or GCC, unrolling the recursion, warns of an overrun
    Cell best[2 * LONGEST]


@cython.final
cdef class Rerouting(Search):
    cdef i32 steps
    cdef i32 crowding   # the cost of each other visit to a square
    cdef i32* visits    # by cell
    cdef i32* price     # by cell: above zero where it is crowded, and below where it is missed
    cdef u8* is_clue
    cdef i32* visitor   # by cell, its first step, or -1
    cdef i32* next_visitor  # by step
    cdef Cell* faults   # squares that may have one
    cdef u8* is_listed
    cdef u32 fault_count
    cdef u64 random
    cdef bint is_laid

    def __init__(self, Problem problem, u64 seed):
        cdef i32 step
        cdef Cell cell
        self.set_up(problem, 2000)
        self.random, self.steps = scramble(seed), problem.squares
        self.visits = <i32*>self.zeroed(problem.cells, sizeof(i32))
        self.price = <i32*>self.zeroed(problem.cells, sizeof(i32))
        self.visitor = <i32*>self.zeroed(problem.cells, sizeof(i32))
        self.next_visitor = <i32*>self.zeroed(problem.squares, sizeof(i32))
        self.faults = <Cell*>self.zeroed(problem.squares, sizeof(Cell))
        self.is_clue = <u8*>self.zeroed(problem.cells, 1)
        self.is_listed = <u8*>self.zeroed(problem.cells, 1)
        memset(self.visitor, 255, problem.cells * sizeof(i32))
        for step in range(self.steps):
            if problem.given(step):
                self.is_clue[problem.given(step)] = True
                self.enter(step, problem.given(step))
        # Between close clues there are few ways, so prices must tell sooner; measured.
        gap = self.steps / <double>sum([problem.given(step) != 0 for step in range(self.steps)])
        self.crowding = min(MOST_CROWDING, int(4 + 1.5 * gap * gap))
        self.is_laid = self.lay_first_walk()
        for cell in range(problem.first, problem.stop):
            if problem.present[cell]:
                self.note(cell)

    def exclude(self, route):
        self.is_laid = False

    def turn(self, watch, work):
        return Search.turn(self, watch, work) if self.is_laid else None

    cdef u64 taken_back(self) noexcept:
        return 0

    cdef inline i32 after(self, i32 step, i32 way) noexcept nogil:
        """The next step that way, or -1 past an end."""
        step += way
        if self.problem.closed:
            return (step + self.steps) % self.steps
        return step if step < self.steps else -1

    cdef inline void note(self, Cell cell) noexcept nogil:
        if self.visits[cell] != 1 and not self.is_listed[cell]:
            self.is_listed[cell], self.faults[self.fault_count] = True, cell
            self.fault_count += 1

    cdef inline void enter(self, i32 step, Cell cell) noexcept nogil:
        self.path[step] = cell
        self.next_visitor[step], self.visitor[cell] = self.visitor[cell], step
        self.visits[cell] += 1

    cdef inline void leave(self, i32 step) noexcept nogil:
        cdef i32* link = self.visitor + self.path[step]
        while link[0] != step:
            link = self.next_visitor + link[0]
        link[0] = self.next_visitor[step]
        self.visits[self.path[step]] -= 1

    cdef bint lay_first_walk(self) except -1:
        cdef i32* distance = <i32*>self.zeroed(self.problem.cells, sizeof(i32))
        cdef i32 step, way, other, length
        for way in 1, -1:
            for step in range(self.steps):
                other, length = self.after(step, way), 0
                while self.problem.given(step) and other >= 0 and not self.path[other]:
                    other, length = self.after(other, way), length + 1
                if length and not self.wander(step, way, length, other, distance):
                    return False
        return True

    cdef bint wander(self, i32 step, i32 way, i32 length, i32 goal, i32* distance) noexcept:
        """Take the least visited squares from which the goal's is still in reach."""
        cdef Cell cell, best
        cdef u64 cost, least
        cdef int move
        self.measure_from(self.path[goal] if goal >= 0 else 0, distance)
        for length in range(length, 0, -1):
            best, least = 0, ~(<u64>0)
            for move in range(8):
                cell = self.path[step] + self.problem.offset[move]
                cost = <u64>self.visits[cell] << 32 | draw(&self.random) >> 32
                if self.is_open(cell) and distance[cell] <= length and cost < least:
                    best, least = cell, cost
            if not best:
                return False
            step = self.after(step, way)
            self.enter(step, best)
        return True

    cdef inline bint is_open(self, Cell cell) noexcept nogil:
        return self.problem.present[cell] and not self.is_clue[cell]

    cdef void measure_from(self, Cell goal, i32* distance) noexcept:
        cdef Cell* queue = self.faults  # not in use yet
        cdef u32 index = 0, size = goal != 0
        cdef Cell cell
        cdef int move
        memset(distance, 127 if goal else 0, self.problem.cells * sizeof(i32))
        queue[0], distance[goal] = goal, 0
        while index < size:
            for move in range(8):
                cell = queue[index] + self.problem.offset[move]
                if self.is_open(cell) and distance[cell] > self.steps:
                    distance[cell], queue[size] = distance[queue[index]] + 1, cell
                    size += 1
            index += 1

    cdef Outcome advance(self, u64 limit) noexcept nogil:
        cdef u32 index
        cdef Cell cell
        while self.fault_count and self.nodes < limit:
            index = draw_below(&self.random, self.fault_count)
            cell = self.faults[index]
            if self.visits[cell] == 1:
                self.fault_count -= 1
                self.is_listed[cell], self.faults[index] = False, self.faults[self.fault_count]
                continue
            self.nodes += 1
            self.mend(cell)
            if self.visits[cell] != 1:
                self.price[cell] += 1 if self.visits[cell] else -1
            if self.nodes % (<u64>MEMORY * self.steps) == 0:
                for cell in range(self.problem.first, self.problem.stop):
                    self.price[cell] -= self.price[cell] // 4
        return RUNNING if self.fault_count else FOUND

    cdef void mend(self, Cell cell) noexcept nogil:
        """Lay anew some steps around a visit to this square or, if it has none, to a neighbour."""
        if not self.visits[cell]:
            cell += self.problem.offset[draw(&self.random) & 7]
            if not self.visits[cell]:
                return
        cdef i32 step = self.visitor[cell], way = 1 - 2 * (draw(&self.random) & 1)
        for _ in range(draw_below(&self.random, self.visits[cell])):
            step = self.next_visitor[step]
        cdef int length = LONGEST - (draw(&self.random) & 1)
        for _ in range(1 + draw_below(&self.random, length)):
            if not self.is_clue[self.path[step]] and self.after(step, -way) >= 0:
                step = self.after(step, -way)
        self.lay_anew(step, way, length)

    cdef void lay_anew(self, i32 anchor, i32 way, int most) noexcept nogil:
        cdef Stretch stretch
        cdef i32 step = self.after(anchor, way), index
        cdef Cell before[LONGEST]
        stretch.length, stretch.least = 0, INT32_MAX
        while stretch.length < most and step >= 0 and not self.is_clue[self.path[step]]:
            before[stretch.length] = self.path[step]
            self.leave(step)
            stretch.length, step = stretch.length + 1, self.after(step, way)
        if not stretch.length:
            return
        stretch.has_goal = step >= 0
        cdef Square source = self.problem.square(self.path[anchor])
        cdef Square goal = self.problem.square(self.path[step]) if step >= 0 else source
        cdef int place = SIDE * SIDE // 2 + (source.row - goal.row) * SIDE + source.col - goal.col
        self.try_ways(&stretch, self.path[anchor], place, 0, 0)
        for index in range(stretch.length):
            anchor = self.after(anchor, way)
            self.enter(anchor, stretch.best[index])
        for index in range(stretch.length):
            self.note(before[index])
            self.note(stretch.best[index])

    cdef void try_ways(
        self, Stretch* stretch, Cell source, int place, int done, i32 cost
    ) noexcept nogil:
        """`place` is where the source lies in `APART`, seen from the goal."""
        cdef MoveSet moves = self.problem.moves[source]
        cdef int move, onward, left = stretch.length - done
        cdef Cell cell
        cdef i32 more
        while moves:
            move, moves = lowest_bit(moves), without_lowest(moves)
            cell = source + self.problem.offset[move]
            onward = place + SIDE * ROW_STEP[move] + COL_STEP[move]
            if (stretch.has_goal and APART[onward] > left) or self.is_clue[cell]:
                continue
            more = cost + self.crowding * self.visits[cell] + self.price[cell]
            stretch.trying[done] = cell
            if left > 1:
                self.visits[cell] += 1
                self.try_ways(stretch, cell, onward, done + 1, more)
                self.visits[cell] -= 1
                continue
            more += draw_below(&self.random, 1 + self.crowding // 2)
            if more < stretch.least:
                stretch.least = more
                memcpy(stretch.best, stretch.trying, sizeof(stretch.best))
