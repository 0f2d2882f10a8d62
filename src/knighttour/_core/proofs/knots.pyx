"""Looks for knots: a few squares, close together, that cannot all have the moves that they need.

Only those squares must be visited here, and their neighbours may be. So where a search of all
their ways fails, no tour passes them, whatever it does elsewhere; unless it ends among them.
"""

cimport cython

from ..arena cimport Arena
from ..bits cimport i64, lowest_bit, u8, u32, without_lowest
from ..flood cimport Flood
from ..goal cimport Goal
from ..graph cimport Graph
from ..moves cimport MOVES, MoveSet, Vertex, count_moves
from ..propagate.loops cimport follow, toggle

cdef enum:
    MOST_SQUARES = 24  # of a knot: the nearest, within
    REACH = 4          # so many moves of a square that has just two, of those with
    FEW_MOVES = 4      # so many at most
    PATIENCE = 400     # links tried for one knot
    MOST_TRIED = 300000


def knots(Goal goal):
    """A square in each of some knots that between them rule a tour out; or an empty list.

    The colours must allow a tour.
    """
    return Knots(goal).find()


@cython.final
cdef class Knots(Arena):
    cdef Graph graph
    cdef Flood flood
    cdef MoveSet* links
    cdef MoveSet* barred
    cdef u8* is_end
    cdef u8* is_taken  # by a knot that was found
    cdef int spare[2]  # by colour, the ends that may lie anywhere
    cdef Vertex squares[MOST_SQUARES]
    cdef int count
    cdef i64 links_made, patience, tried

    def __init__(self, Goal goal):
        cdef int surplus = goal.graph.size - 2 * goal.graph.count_odd()
        self.graph, self.flood = goal.graph, Flood(goal.graph)
        self.links = <MoveSet*>self.zeroed(goal.graph.room, 4)
        self.barred = self.links + goal.graph.room
        self.is_end = self.barred + goal.graph.room
        self.is_taken = self.is_end + goal.graph.room
        if not goal.closed:
            self.spare = 1 + surplus, 1 - surplus
            for vertex in filter(None, (goal.start, goal.end)):
                self.is_end[<Vertex>vertex] = True
                self.spare[goal.graph.colour(vertex)] -= 1

    cdef list find(self):
        cdef Vertex vertex = self.graph.next_poor(self.graph.moves, 0, 2)
        cdef int[2] none = [0, 0]
        found = []
        while vertex and self.tried < MOST_TRIED:
            if self.gather(vertex) and not self.may_untie(none):
                if not self.may_untie(self.spare):
                    return [self.graph.name(vertex)]
                found.append(self.graph.name(vertex))
                if len(found) > self.spare[0] + self.spare[1]:
                    return found
                for index in range(self.count):
                    self.is_taken[self.squares[index]] = True
            vertex = self.graph.next_poor(self.graph.moves, vertex + 1, 2)
        return []

    cdef int gather(self, Vertex centre) noexcept:
        cdef u32 index
        cdef Vertex vertex
        self.flood.begin(centre)
        while self.flood.distance < REACH and self.flood.spread():
            pass
        self.count = 0
        for index in range(0 if self.is_taken[centre] else self.flood.size):
            vertex = self.flood.reached[index]
            if self.count < MOST_SQUARES and not self.is_taken[vertex]:
                self.squares[self.count] = vertex
                self.count += count_moves(self.graph.moves[vertex]) <= FEW_MOVES
        self.flood.forget()
        self.flood.seen[centre] = False
        self.tried += self.flood.size // 8
        return self.count

    cdef bint may_untie(self, int* spare) noexcept:
        self.patience = PATIENCE
        return self.untie(spare)

    cdef inline int lack(self, Vertex vertex) noexcept:
        return 2 - self.is_end[vertex] - count_moves(self.links[vertex])

    cdef bint untie(self, int* spare) noexcept:
        """Decide a move of the square with the fewest to spare. True, too, if it goes on long."""
        cdef Vertex vertex = 0, square
        cdef MoveSet moves = 0, open_moves
        cdef int index, least = MOVES + 1
        cdef bint is_untied = False
        for index in range(self.count):
            square = self.squares[index]
            open_moves = self.open_moves(square) if self.lack(square) else 0
            if self.lack(square) and count_moves(open_moves) - self.lack(square) < least:
                vertex, moves = square, open_moves
                least = count_moves(open_moves) - self.lack(square)
        self.patience, self.tried = self.patience - 1, self.tried + 1
        if not vertex or self.patience < 0 or self.links_made == self.graph.size - 2:
            return True
        if moves:
            toggle(self.graph, self.links, vertex, lowest_bit(moves))
            self.links_made += 1
            is_untied = self.untie(spare)
            self.links_made -= 1
            toggle(self.graph, self.links, vertex, lowest_bit(moves))
            toggle(self.graph, self.barred, vertex, lowest_bit(moves))
            is_untied = is_untied or self.untie(spare)
            toggle(self.graph, self.barred, vertex, lowest_bit(moves))
        elif self.links[vertex] and spare[self.graph.colour(vertex)] > 0:
            self.is_end[vertex] = True
            spare[self.graph.colour(vertex)] -= 1
            is_untied = self.untie(spare)
            spare[self.graph.colour(vertex)] += 1
            self.is_end[vertex] = False
        return is_untied

    cdef MoveSet open_moves(self, Vertex vertex) noexcept:
        """Those that neither close a loop nor join the two ends."""
        cdef MoveSet moves = self.graph.moves[vertex] & ~self.links[vertex] & ~self.barred[vertex]
        cdef MoveSet rest = moves
        cdef Vertex tip = self.far_tip(vertex), target
        while rest:
            target = self.graph.neighbour(vertex, lowest_bit(rest))
            if not self.lack(target) or target == tip or (
                self.is_end[tip] and self.is_end[self.far_tip(target)]
            ):
                moves ^= 1 << lowest_bit(rest)
            rest = without_lowest(rest)
        return moves

    cdef Vertex far_tip(self, Vertex vertex) noexcept:
        cdef MoveSet onward = self.links[vertex]
        while onward:
            vertex = follow(self.graph, self.links, vertex, &onward)
        return vertex
