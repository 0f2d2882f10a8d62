"""The quotient of a graph by a group of isometries: each orbit of vertices becomes one vertex.

The tours that the group keeps are tours of this smaller graph. If the group shifts a loop along
itself, it is a loop there with an odd number of edges that *twist*, or lead from one copy of the
graph to the next. Otherwise it is a path that ends on pivots. The trivial group gives the graph
itself.

Callers name a move by its two squares. Here it is a pair of vertices, the lesser first.
"""

cimport cython

from ..arena cimport Arena
from ..bits cimport ensure, u8, u32
from ..goal cimport Goal
from ..graph cimport Graph
from ..moves cimport MOVES, Vertex
from ..watch cimport Watch

from .layout import Table
from .ordering import best_order

PER_FREE_END = 5  # times as many states; measured


@cython.final
cdef class Quotient(Arena):
    cdef Goal goal
    cdef Graph graph
    cdef Watch watch
    cdef u32 copies       # the size of the group
    cdef Vertex* images   # by vertex, then by member of the group
    cdef u32 shift        # a member that alone gives the group, if there is one
    cdef u32* orbit       # by vertex, from 0
    cdef u8* is_shifted   # by vertex: whether a shift takes its orbit's leader there
    cdef list leaders     # by orbit, its first vertex
    cdef dict moves       # those that are edges, each the least of its images: its two orbits
    cdef readonly list fixed  # a square of each orbit that some member leaves in place
    cdef readonly list inner  # the least image of each move within an orbit

    def __init__(self, Goal goal, list group, list shifts, Watch watch):
        """The identity comes first. `shifts` are the members that alone give the group."""
        cdef Graph graph = goal.graph
        cdef int[4] matrix
        cdef Vertex vertex
        cdef u32 member
        self.goal, self.graph, self.copies, self.leaders = goal, graph, len(group), []
        self.watch = watch
        self.images = <Vertex*>self.zeroed(graph.room, self.copies * sizeof(Vertex))
        self.orbit = <u32*>self.zeroed(graph.room, sizeof(u32))
        self.is_shifted = <u8*>self.zeroed(graph.room, 1)
        for member in range(self.copies):
            matrix = group[member]
            for vertex in range(graph.first, graph.stop):
                if graph.present[vertex]:
                    self.images[vertex * self.copies + member] = graph.image(vertex, matrix)
                    ensure(self.image(vertex, member))
        for vertex in range(graph.first, graph.stop):
            if graph.present[vertex] and self.least_move(vertex, vertex)[0] == vertex:
                for member in range(self.copies):
                    self.orbit[self.image(vertex, member)] = len(self.leaders)
                    self.is_shifted[self.image(vertex, member)] |= group[member] in shifts
                self.leaders.append(vertex)
        self.shift = group.index(shifts[0]) if shifts else 0
        self.sort_moves()

    cdef inline Vertex image(self, Vertex vertex, u32 member) noexcept:
        return self.images[vertex * self.copies + member]

    cdef tuple move_image(self, Vertex one, Vertex other, u32 member):
        one, other = self.image(one, member), self.image(other, member)
        return min(one, other), max(one, other)

    cdef tuple least_move(self, Vertex one, Vertex other):
        return min([self.move_image(one, other, member) for member in range(self.copies)])

    cdef bint is_kept(self, Vertex one, Vertex other) except -1:
        """Whether a member other than the identity takes the move onto itself."""
        return (one, other) in [self.move_image(one, other, n) for n in range(1, self.copies)]

    cdef int sort_moves(self) except -1:
        """A move along an axis is of no use: what keeps two steps in place keeps all."""
        cdef Vertex one, other
        cdef int move
        moves = {
            self.least_move(one, self.graph.neighbour(one, move))
            for one in self.leaders
            for move in range(MOVES)
            if self.graph.moves[one] >> move & 1
        }
        self.watch.check()
        self.fixed = [self.graph.name(one) for one in self.leaders if self.is_kept(one, one)]
        self.moves, self.inner = {}, []
        for one, other in sorted(moves):
            if self.orbit[one] == self.orbit[other]:
                self.inner.append((self.graph.name(one), self.graph.name(other)))
            elif not self.is_kept(one, other):
                self.moves[one, other] = self.orbit[one], self.orbit[other]
        return 0

    cdef tuple read(self, move):
        return self.least_move(self.graph.read(move[0]), self.graph.read(move[1]))

    def least_image(self, move):
        return tuple([self.graph.name(vertex) for vertex in self.read(move)])

    def has_edge(self, move):
        return self.read(move) in self.moves

    def may_shift(self):
        """Whether, by the colours, one lap of the quotient can lead to a vertex's shifted image."""
        cdef Vertex first = self.leaders[0], shifted = self.image(first, self.shift)
        cdef int change = self.graph.colour(first) ^ self.graph.colour(shifted)
        return not self.graph.has_colours or change == len(self.leaders) % 2

    def layout(self, forced, list pivots, int first_colour):
        """For the tours that use the forced edges, and end on one of each list of pivots.

        None if the goal's ends rule them all out. A pivot is a further vertex, and so is a forced
        edge: one in its middle makes a tour use it.
        """
        ends = () if self.goal.closed else filter(None, (self.goal.start, self.goal.end))
        tails = {self.orbit[end] for end in ends}
        colours, spare = ([], [0, 0]) if self.goal.closed else self.free_ends(tails, first_colour)
        if min(spare) < 0:
            return None
        forced = {self.read(move) for move in forced}
        edges = [(*self.moves[move], move) for move in self.moves if move not in forced]
        places = self.leaders.copy()
        self.watch.check()
        for move in sorted(forced):
            one, other = self.moves[move]
            edges += [(one, len(places), move), (len(places), other, None)]
            places.append(move[0])
        peak, width, order = best_order(len(places), edges, self.by_lines(places), self.watch)
        squares = [self.graph.name(places[vertex]) for vertex in order]
        for end, choice in enumerate(pivots, len(places)):
            edges += [(self.orbit[self.read(move)[0]], end, self.read(move)) for move in choice]
            order.append(end)
            tails.add(end)
        peak *= PER_FREE_END ** sum(spare)
        table = Table(self.goal, self.lift, width + len(pivots), peak)
        table.squares = squares
        # Two ends with the same choices find each tour from both sides.
        table.repeats = 2 if pivots[1:] and pivots[0] is pivots[1] else 1
        if table.fits:
            is_twisted = self.copies > 1 and not pivots
            twists = [self.twists(edge[2]) for edge in edges] if is_twisted else None
            self.watch.check()
            table.lay_out(order, edges, twists, colours + [1] * len(order), tails, spare)
        return table

    cdef tuple free_ends(self, set tails, int first_colour):
        """Each orbit's colour, and how many ends may lie anywhere on colour 0 and on colour 1.

        A symmetric path must not close, so there colour 1 marks where it would.
        """
        cdef Vertex vertex
        if self.copies > 1:
            colours = [self.graph.move_to(v, self.image(v, 1)) >= 0 for v in self.leaders]
            for tail in tails:
                vertex = self.leaders[tail]
                if colours[tail] or self.is_kept(vertex, vertex):
                    return colours, [-1, 0]
            return colours, [1 - len(tails), 0]
        if not self.graph.has_colours:
            return [0] * len(self.leaders), [2 - len(tails), 0]
        first_colour ^= self.graph.colour(self.leaders[0])
        colours = [self.graph.colour(vertex) ^ first_colour for vertex in self.leaders]
        surplus = len(colours) - 2 * sum(colours)
        spare = [1 + surplus, 1 - surplus]
        for tail in tails:
            spare[colours[tail]] -= 1
        return colours, spare

    cdef list by_lines(self, list places):
        """The orders by rows and by columns."""
        cdef Vertex place
        squares = [
            [self.graph.name(self.image(place, member)) for member in range(self.copies)]
            for place in places
        ]
        by_row = [min(images) for images in squares]
        by_col = [min([(col, row) for row, col in images]) for images in squares]
        return [sorted(range(len(places)), key=keys.__getitem__) for keys in (by_row, by_col)]

    cdef bint twists(self, move) except -1:
        return move is not None and self.is_shifted[move[0]] != self.is_shifted[move[1]]

    def lift(self, move):
        """The moves of the graph that an edge stands for."""
        if move is None or move[0] == move[1]:
            return []
        return [self.move_image(move[0], move[1], member) for member in range(self.copies)]
