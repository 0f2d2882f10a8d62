"""Meets a few clues by simulated annealing on a whole tour, with the 2-opt and Or-opt changes
that are known from the travelling salesman problem.

The first tour ignores the steps, but joins consecutive clues. A change cuts it in a few places
and puts the pieces together in another way; it is kept if the clues come nearer to their steps,
and now and then if they do not. This can find a tour, but never shows that there is none.
"""

cimport cython
from libc.string cimport memcpy

from ..bits cimport bit, draw, draw_below, i32, i64, lowest_bit, scramble, u64
from ..engine cimport DECLINED, FOUND, RUNNING, Outcome, Search
from ..goal cimport Goal
from ..moves cimport Vertex
from ..propagate.merge cimport MergeSearch, merge_search
from ..watch cimport Watch

cdef enum:
    TRIES_PER_SQUARE = 100  # in one cooling
    HOTTEST = 12
    LOOP_TRIES = 12         # places at which a loop is offered to the rest
    PATIENCE = 2000         # decisions, for a first tour

cdef struct Piece:
    # Positions of the tour, which are read backwards if `last` is the lesser.
    i32 first
    i32 last

cdef struct Change:
    Piece pieces[5]
    int count


@cython.final
cdef class Annealing(Search):
    cdef i32* position  # by vertex; -1 off the board
    cdef i32* step_of   # by vertex: its clue, from 1
    cdef i32* steps     # those of the clues, but the inner ones of a run
    cdef Vertex* spare
    cdef i32 last, clues
    cdef i64 cost, heat
    cdef u64 random, cooled_at

    def __init__(self, Goal goal, options):
        cdef i32 step
        cdef Vertex vertex
        self.set_up(goal, 2000)
        self.random, self.last = scramble(options.nonzero_seed()), goal.graph.size - 1
        self.position = <i32*>self.zeroed(goal.graph.room, sizeof(i32))
        self.spare = <Vertex*>self.zeroed(goal.graph.size, sizeof(Vertex))
        self.step_of = <i32*>self.zeroed(goal.graph.room, sizeof(i32))
        self.steps = <i32*>self.zeroed(goal.graph.size, sizeof(i32))
        for vertex in range(goal.graph.room):
            self.position[vertex] = -1
        for step in range(self.last + 1):
            self.step_of[self.goal.given(step)] = step + 1
            is_inner = goal.given(step - 1) and goal.given(step + 1)
            if goal.given(step) and not is_inner:
                self.steps[self.clues] = step
                self.clues += 1

    def exclude(self, route):
        self.outcome, self.cooled_at = RUNNING, 0

    def advance(self, Watch watch, u64 work):
        cdef u64 stop = self.nodes + work
        while self.nodes < stop and self.outcome == RUNNING:
            if self.nodes >= self.cooled_at and not self.begin_afresh(watch):
                break
            self.drive(watch, min(stop, self.cooled_at) - self.nodes)
        return self.outcome

    cdef bint begin_afresh(self, Watch watch) except -1:
        cdef Goal relaxed = Goal(self.graph, closed=self.goal.closed)
        relaxed.start, relaxed.end = self.goal.start, self.goal.end
        cdef MergeSearch search = merge_search(relaxed, draw(&self.random), True)
        cdef i32 step
        cdef int move
        cdef Change unchanged, backwards
        for step in range(self.last):
            if self.goal.given(step) and self.goal.given(step + 1):
                move = self.graph.move_to(self.goal.given(step), self.goal.given(step + 1))
                if move < 0:
                    self.outcome = DECLINED
                    return False
                search.factor.force(self.goal.given(step), move)
        if search.advance(watch, PATIENCE) != FOUND:
            return False
        memcpy(self.path, search.path, self.graph.size * sizeof(Vertex))
        for step in range(self.last + 1):
            self.position[self.path[step]] = step
        if self.are_bound(self.path[self.last], self.path[0]):  # an open tour may close too
            self.reopen_between_runs()
        unchanged.count = 0
        add(&unchanged, 0, self.last)
        self.cost = self.cost_after(&unchanged)
        backwards.count = 0
        add(&backwards, self.last, 0)
        if self.keeps_joins(&backwards) and self.cost_after(&backwards) < self.cost:
            self.cost = self.cost_after(&backwards)
            self.apply(&backwards)
        self.cooled_at = self.nodes + <u64>TRIES_PER_SQUARE * self.graph.size
        return True

    cdef void reopen_between_runs(self) noexcept:
        """A run is judged by its two ends, so it must lie along the path, and not round its end."""
        cdef Change reopened
        cdef i32 cut = 0  # which keeps a given start: that has no clue before it
        while self.are_bound(self.path[cut], self.path[cut + 1]):
            cut += 1
        reopened.count = 0
        add(&reopened, cut, 0)
        add(&reopened, self.last, cut + 1)
        self.apply(&reopened)

    cdef Outcome explore(self, u64 limit) except -1 nogil:
        cdef Change change
        cdef i64 cost
        cdef u64 cooling = <u64>TRIES_PER_SQUARE * self.graph.size
        while self.cost and self.nodes < limit:
            self.heat = 1 + HOTTEST * (self.cooled_at - self.nodes) // cooling
            self.nodes += 1
            if self.propose(&change) and self.keeps_joins(&change):
                cost = self.cost_after(&change)
                if cost <= self.cost or self.dares(cost - self.cost):
                    self.apply(&change)
                    self.cost = cost
        return RUNNING if self.cost else FOUND

    cdef inline bint dares(self, i64 worse) noexcept nogil:
        """The chance halves with each `heat`, in whole numbers, so alike on every machine."""
        return worse <= self.heat * lowest_bit(draw(&self.random) | bit(63))

    cdef inline i32 near(self, i32 place) noexcept nogil:
        """The position of a random neighbour, or -1."""
        cdef int move = self.graph.any_move(draw(&self.random))
        return self.position[self.graph.neighbour(self.path[place], move)]

    cdef inline bint joins(self, i32 one, i32 other) noexcept nogil:
        """Whether these positions may follow each other. Anything may come first or last."""
        if min(one, other) < 0 or max(one, other) > self.last:
            return True
        return self.graph.move_to(self.path[one], self.path[other]) >= 0

    cdef bint propose(self, Change* change) noexcept nogil:
        cdef i32 one = draw_below(&self.random, self.last + 1 + self.last // 8), other, low, high
        if one > self.last:  # ends can always move, and by that change much
            one = self.last * (one & 1)
        other = self.near(one)
        low, high = min(one, other), max(one, other)
        if low < 0 or high == low + 1:
            return False
        change.count = 0
        if self.joins(low + 1, high + 1) and draw(&self.random) & 1:
            reverse_between(change, low + 1, high, self.last)
        elif self.joins(low - 1, high - 1):
            reverse_between(change, low, high - 1, self.last)
        elif self.joins(low - 1, high + 1):
            return self.move_loop(change, low, high)
        return change.count

    cdef bint move_loop(self, Change* change, i32 low, i32 high) noexcept nogil:
        """These positions form a loop, and the rest closes up: hang it in elsewhere."""
        cdef i32 entry, leaving, host, way, size = high - low + 1
        for _ in range(LOOP_TRIES):
            entry, way = low + draw_below(&self.random, size), 1 - 2 * (draw(&self.random) & 1)
            host, leaving = self.near(entry), low + (entry - low - way + size) % size
            if host < 0 or low - 1 <= host <= high or not self.joins(leaving, host + 1):
                continue
            if host < low:
                add_rising(change, 0, host)
                add_loop(change, low, high, entry, way)
                add_rising(change, host + 1, low - 1)
                add_rising(change, high + 1, self.last)
            else:
                add_rising(change, 0, low - 1)
                add_rising(change, high + 1, host)
                add_loop(change, low, high, entry, way)
                add_rising(change, host + 1, self.last)
            return True
        return False

    cdef bint keeps_joins(self, const Change* change) noexcept nogil:
        """Given ends stay, a loop stays one, and consecutive clues stay together."""
        cdef i32 first = change.pieces[0].first, last = change.pieces[change.count - 1].last, cut
        cdef int index
        if (self.goal.start and first) or (self.goal.end and last != self.last):
            return False
        for index in range(change.count):
            cut = max(change.pieces[index].first, change.pieces[index].last)
            if cut < self.last and self.are_bound(self.path[cut], self.path[cut + 1]):
                return False
        return not self.goal.closed or self.joins(first, last)

    cdef inline bint are_bound(self, Vertex one, Vertex other) noexcept nogil:
        cdef i32 step = self.step_of[one], theirs = self.step_of[other]
        return step and theirs and (step == theirs + 1 or theirs == step + 1)

    cdef i64 cost_after(self, Change* change) noexcept nogil:
        cdef i64 cost = 0
        cdef i32 index, place, moved
        cdef const Piece* piece
        for index in range(self.clues):
            place = self.position[self.goal.given(self.steps[index])]
            moved, piece = 0, change.pieces
            while not min(piece.first, piece.last) <= place <= max(piece.first, piece.last):
                moved += distance(piece.first, piece.last) + 1
                piece += 1
            cost += distance(moved + distance(piece.first, place), self.steps[index])
        return cost

    cdef void apply(self, const Change* change) noexcept nogil:
        cdef i32 place = 0, low = self.last + 1, high = 0, index, way, size
        cdef Piece piece
        cdef int number
        for number in range(change.count):
            piece = change.pieces[number]
            size, way = distance(piece.first, piece.last) + 1, 1 if piece.first < piece.last else -1
            if piece.first != place or way < 0 or (high and number < change.count - 1):
                low, high = min(low, place), place + size
                for index in range(size):
                    self.spare[place + index] = self.path[piece.first + way * index]
            place += size
        for place in range(low, high):
            self.path[place] = self.spare[place]
            self.position[self.path[place]] = place


cdef inline i32 distance(i32 one, i32 other) noexcept nogil:
    return max(one, other) - min(one, other)


cdef inline void add(Change* change, i32 first, i32 last) noexcept nogil:
    change.pieces[change.count] = Piece(first, last)
    change.count += 1


cdef inline void add_rising(Change* change, i32 first, i32 last) noexcept nogil:
    if first <= last:
        add(change, first, last)


cdef inline void reverse_between(Change* change, i32 low, i32 high, i32 last) noexcept nogil:
    add_rising(change, 0, low - 1)
    add(change, high, low)
    add_rising(change, high + 1, last)


cdef inline void add_loop(Change* change, i32 low, i32 high, i32 entry, i32 way) noexcept nogil:
    add(change, entry, high if way > 0 else low)
    if way > 0:
        add_rising(change, low, entry - 1)
    elif entry < high:
        add(change, high, entry + 1)
