"""What the sweep goes over: a graph whose vertices are numbered in the order of their steps.

A vertex holds a slot of the state from before its first edge is chosen until its own step, and
then leaves it to an heir. Any number past the last vertex stands for none.
"""

cimport cython

from ..arena cimport Arena
from ..bits cimport i64, u8
from ..goal cimport Goal
from ..graph cimport Graph
from ..moves cimport MOVES, Vertex
from .states cimport FRESH, FULL, MOST_SLOTS, TAIL

WIDEST_FRONTIER = MOST_SLOTS
WIDEST = (MOST_SLOTS - 1) // 2  # columns, for a knight


cdef class Layout(Arena):
    """Its own answers are those for slots that are taken in turn."""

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


@cython.final
cdef class Rows(Layout):
    """A knight's board of three squares or more and at most `WIDEST` columns, row by row."""

    cdef Graph graph
    cdef Goal goal
    cdef Edge near[MOVES]

    def __init__(self, Goal goal, spare):
        self.graph, self.goal, self.closed, self.spare = goal.graph, goal, goal.closed, spare
        self.last = <i64>goal.graph.rows * goal.graph.cols - 1
        while self.first_code(self.last) == FULL:
            self.last -= 1
        self.slots = 2 * goal.graph.cols + 1
        self.all_seated, self.lookahead = self.last - self.slots, 2 * self.slots

    cdef int first_code(self, i64 place) noexcept:
        if place > self.last:
            return FULL
        cdef Vertex vertex = self.graph.at_place(place)
        if not self.graph.present[vertex]:
            return FULL
        return TAIL if vertex == self.goal.start or vertex == self.goal.end else FRESH

    cdef int colour(self, i64 vertex) noexcept:
        return self.graph.colour(self.graph.at_place(vertex))

    cdef int edges(self, i64 place, const Edge** found) noexcept:
        cdef Vertex vertex = self.graph.at_place(place)
        cdef int move, count = 0
        for move in range(MOVES):
            if self.graph.moves[vertex] >> move & 1:
                place = self.graph.place(self.graph.neighbour(vertex, move))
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
    """Any graph, in an order whose frontier is no wider than `WIDEST_FRONTIER`."""

    cdef Seat* vertices
    cdef i64 firsts[MOST_SLOTS]

    def __init__(self, list edges, list colours, tails, spare, bint twisted):
        """`edges` has each vertex's, as (target, name, twists). Without ends, tours are loops."""
        cdef Seat* vertex
        cdef i64 number
        self.last, self.spare, self.twisted = len(edges) - 1, spare, twisted
        self.closed, self.lookahead = not (tails or any(spare)), 6 * MOST_SLOTS
        self.vertices = <Seat*>self.zeroed(len(edges), sizeof(Seat))
        for number, its_edges in enumerate(edges):
            vertex = self.vertices + number
            vertex.edges = <Edge*>self.zeroed(len(its_edges) + 1, sizeof(Edge))
            vertex.code, vertex.colour = TAIL if number in tails else FRESH, colours[number]
            vertex.reached, vertex.heir = number, len(edges)
            for target, name, twists in its_edges:
                vertex.edges[vertex.degree] = Edge(target, name, twists)
                vertex.degree += 1
                vertex.reached = min(vertex.reached, <i64>target)
        self.seat(sorted([(self.vertices[number].reached, number) for number in range(len(edges))]))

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
