"""What the sweep goes over: a graph whose vertices are numbered in the order of their steps.

A vertex holds a slot of the state from before its first edge is chosen until its own step, and
then leaves it to an heir. Any number past the last vertex stands for none.
"""

cimport cython

from ..arena cimport Arena
from ..bits cimport i32, i64, u8
from ..goal cimport Goal
from ..graph cimport Graph
from ..moves cimport MOVES, Square, Vertex
from .states cimport FRESH, FULL, MOST_SLOTS, TAIL

from ..proofs.connectivity import colour_counts

WIDEST_FRONTIER = MOST_SLOTS


cdef class Layout(Arena):
    """Its own answers are those for slots that are taken in turn."""

    @property
    def fits(self):
        """Only then can it be swept."""
        return self.width <= MOST_SLOTS

    cdef int slot_of(self, i64 vertex) noexcept:
        return vertex % self.slots

    cdef i64 first_in(self, int slot) noexcept:
        return slot

    cdef i64 heir_of(self, i64 vertex) noexcept:
        return vertex + self.slots

    cdef bint is_on_frontier(self, i64 vertex, i64 step) noexcept:
        """If not, it has no edge after that step, and its slot may still be another's."""
        return vertex <= step + self.slots

    cdef int first_code(self, i64 vertex) noexcept:
        """A given end is a tail from the first."""
        return FULL

    cdef int colour(self, i64 vertex) noexcept:
        return 0

    cdef int edges(self, i64 vertex, const Edge** found) noexcept:
        """Point at its edges, which last until the next call, and count them."""
        return 0

    cdef list moves_of(self, list edges):
        """The moves on the goal's graph, as pairs of numbers, for (vertex, name) pairs."""
        return edges

    cdef Vertex vertex_at(self, i64 number) noexcept:
        return number


@cython.final
cdef class Rows(Layout):
    """A knight's grid of three squares or more, line by line across its shorter side.

    It leaves out a rim of holes. It needs no tables, however long the board is.
    """

    cdef Graph graph
    cdef Vertex start, end
    cdef Square corner
    cdef readonly i32 across, along
    cdef bint by_columns, is_coloured
    cdef Edge near[MOVES]

    def __init__(self, Goal goal, bint is_coloured=True):
        """Without colours, free ends may lie on any two squares."""
        cdef Vertex vertex
        self.graph, self.goal, self.repeats, self.is_coloured = goal.graph, goal, 1, is_coloured
        self.closed = goal.closed and not (goal.start and goal.end)
        self.start, self.end = goal.start, goal.end
        self.crop()
        self.last = <i64>self.across * self.along - 1
        while not self.graph.present[self.vertex_at(self.last)]:
            self.last -= 1
        self.width = self.slots = 2 * self.across + 1
        self.all_seated, self.lookahead = self.last - self.slots, 2 * self.slots
        if not goal.closed:
            even, odd = colour_counts(self.graph)
            if (self.corner.row + self.corner.col) & 1:
                even, odd = odd, even
            surplus = even - odd if is_coloured else 1
            self.spare = 1 + surplus, 1 - surplus
            for vertex in filter(None, (goal.start, goal.end)):
                self.spare[self.colour(self.place_of(vertex))] -= 1

    def square_at(self, i64 step):
        return self.graph.name(self.vertex_at(step))

    cdef void crop(self) noexcept:
        cdef Square low = Square(self.graph.rows, self.graph.cols), high = Square(0, 0)
        cdef i32 row, col
        for row in range(self.graph.rows):
            for col in range(self.graph.cols):
                if self.graph.present[self.graph.vertex(Square(row, col))]:
                    low = Square(min(low.row, row), min(low.col, col))
                    high = Square(max(high.row, row + 1), max(high.col, col + 1))
        self.corner, self.by_columns = low, high.col - low.col > high.row - low.row
        self.across, self.along = sorted([high.row - low.row, high.col - low.col])

    cdef Vertex vertex_at(self, i64 place) noexcept:
        cdef i32 row = place // self.across, col = place % self.across
        if self.by_columns:
            row, col = col, row
        return self.graph.vertex(Square(self.corner.row + row, self.corner.col + col))

    cdef i64 place_of(self, Vertex vertex) noexcept:
        cdef Square square = self.graph.square(vertex)
        cdef i64 row = square.row - self.corner.row, col = square.col - self.corner.col
        return col * self.across + row if self.by_columns else row * self.across + col

    cdef int first_code(self, i64 place) noexcept:
        cdef Vertex vertex = 0 if place > self.last else self.vertex_at(place)
        if not self.graph.present[vertex]:
            return FULL
        return TAIL if vertex in (self.start, self.end) and not self.closed else FRESH

    cdef int colour(self, i64 place) noexcept:
        return (place // self.across + place % self.across) & self.is_coloured

    cdef int edges(self, i64 place, const Edge** found) noexcept:
        """Clockwise in its own lines, so a board and its transpose have the same tours."""
        cdef Vertex vertex = self.vertex_at(place)
        cdef int move, number, count = 0
        for number in range(MOVES):
            move = (3 - number) & 7 if self.by_columns else number
            if self.graph.moves[vertex] >> move & 1:
                place = self.place_of(self.graph.neighbour(vertex, move))
                self.near[count] = Edge(place, place, False)
                count += 1
        found[0] = self.near
        return count


cdef struct Seat:
    Edge* edges
    i64 degree
    i64 reached  # the first step that needs its slot
    i64 heir
    u8 slot
    u8 code
    u8 colour


@cython.final
cdef class Table(Layout):
    """Any graph, in any order."""

    cdef Seat* vertices
    cdef i64 firsts[MOST_SLOTS]
    cdef object lift
    cdef public list squares  # by step
    cdef list given  # the edges, whose indices are their names

    def __init__(self, goal, lift, i64 width, double peak):
        """`lift` gives the moves for an edge's label."""
        self.goal, self.lift, self.width, self.peak = goal, lift, width, peak

    def lay_out(self, list order, list edges, twists, list colours, set tails, spare):
        """`edges` are two vertices and a label. Without ends, tours are loops."""
        cdef Seat* seat
        cdef i64 number, name
        self.last, self.spare, self.twisted = len(order) - 1, spare, twists is not None
        self.closed, self.lookahead = not (tails or any(spare)), 6 * MOST_SLOTS
        self.vertices, self.given = <Seat*>self.zeroed(len(order), sizeof(Seat)), edges
        numbers, onward = dict(zip(order, range(len(order)))), [[] for _ in order]
        for name, (one, other, _) in enumerate(edges):
            onward[numbers[one]].append((numbers[other], name))
            onward[numbers[other]].append((numbers[one], name))
        for number, vertex in enumerate(order):
            seat = self.vertices + number
            seat.edges = <Edge*>self.zeroed(len(onward[number]) + 1, sizeof(Edge))
            seat.code, seat.colour = TAIL if vertex in tails else FRESH, colours[vertex]
            seat.reached, seat.heir = number, len(order)
            for target, name in onward[number]:
                seat.edges[seat.degree] = Edge(target, name, self.twisted and twists[name])
                seat.degree += 1
                seat.reached = min(seat.reached, <i64>target)
        self.seat(sorted([(self.vertices[number].reached, number) for number in range(len(order))]))

    def square_at(self, i64 step):
        return self.squares[step]

    cdef list moves_of(self, list edges):
        return sorted({move for _, name in edges for move in self.lift(self.given[name][2])})

    cdef int seat(self, list arrivals) except -1:
        cdef list holders = []
        cdef i64 reached, number, holder
        self.all_seated = -1
        for reached, number in arrivals:
            holder = min(holders, default=reached)
            if holder < reached:
                self.vertices[holder].heir, self.all_seated = number, max(self.all_seated, holder)
                self.vertices[number].slot = self.vertices[holder].slot
                holders.remove(holder)
            elif self.slots == MOST_SLOTS:
                raise ValueError("the frontier is too wide")
            else:
                self.vertices[number].slot, self.firsts[self.slots] = self.slots, number
                self.slots += 1
            holders.append(number)
        return 0

    cdef int slot_of(self, i64 vertex) noexcept:
        return self.vertices[vertex].slot

    cdef i64 first_in(self, int slot) noexcept:
        return self.firsts[slot]

    cdef i64 heir_of(self, i64 vertex) noexcept:
        return self.vertices[vertex].heir

    cdef bint is_on_frontier(self, i64 vertex, i64 step) noexcept:
        return self.vertices[vertex].reached <= step

    cdef int first_code(self, i64 vertex) noexcept:
        return FULL if vertex > self.last else self.vertices[vertex].code

    cdef int colour(self, i64 vertex) noexcept:
        return self.vertices[vertex].colour

    cdef int edges(self, i64 vertex, const Edge** found) noexcept:
        found[0] = self.vertices[vertex].edges
        return self.vertices[vertex].degree
