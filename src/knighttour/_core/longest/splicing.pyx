"""Lengthens a path by splicing in ways through the vertices that it skips.

From each vertex in turn, a depth-first search leaves the path. Wherever it touches what lies ahead,
its way may take the place of the stretch in between. The path is a gap buffer, with the gap after
that vertex, so a splice moves nothing else. It needs no quads, and serves where patching has few.
"""

cimport cython
from libc.string cimport memcpy

from ..arena cimport Arena
from ..bits cimport bit, draw, i32, i64, lowest_bit, luby, u64, without_lowest
from ..goal cimport Goal
from ..graph cimport Graph
from ..moves cimport MoveSet, Vertex
from ..route cimport Listed
from ..watch cimport Watch

cdef enum:
    SKIPPED = 0
    BEHIND = -1
    LEAST_SEARCH = 4  # vertices; times a term of Luby's sequence
    WATCHED_WORK = 50000

cdef struct Visit:
    u64 search
    Vertex parent
    i32 depth
    MoveSet untried

cdef struct Splice:
    # The way to `last`, and on to a place ahead, which may be past a free end.
    i32 gain
    Vertex last
    i32 far


@cython.final
cdef class Splicing(Arena):
    """The goal's end needs a start."""
    cdef Goal goal
    cdef Graph graph
    cdef Vertex* path  # a loop has its first vertex again at the end
    cdef i32 done      # the gap is from here
    cdef i32 ahead     # to here
    cdef i32 stop
    cdef i32* place    # by vertex
    cdef Visit* visits
    cdef u64 random, searches, work

    def __init__(self, Goal goal, u64 seed):
        self.goal, self.graph, self.random = goal, goal.graph, seed
        self.stop = goal.graph.size + 2
        self.path = <Vertex*>self.zeroed(self.stop, sizeof(Vertex))
        self.place = <i32*>self.zeroed(goal.graph.stop, sizeof(i32))
        self.visits = <Visit*>self.zeroed(goal.graph.stop, sizeof(Visit))

    def lengthened(self, Listed route, i64 bound, u64 work, Watch watch):
        """Call it once."""
        memcpy(self.path, route.cells, route.length * sizeof(Vertex))
        self.path[route.length], self.done = self.path[0], route.length + self.goal.closed
        while self.work < work and self.done - self.goal.closed < bound:
            with nogil:
                self.rewind()
            while self.ahead < self.stop:
                watch.check()
                with nogil:
                    self.go_on(self.work + WATCHED_WORK, self.work < work)
        route = self.graph.blank_route()
        route.length = self.done - self.goal.closed
        memcpy(route.cells, self.path, route.length * sizeof(Vertex))
        return route

    cdef void rewind(self) noexcept nogil:
        """Without a start it turns round, so that both ends can grow."""
        cdef i32 place, last = self.done - 1
        for place in range(0 if self.goal.start else self.done // 2):
            self.path[place], self.path[last - place] = self.path[last - place], self.path[place]
        self.ahead = self.stop
        while self.done:
            self.done -= 1
            self.put_ahead(self.path[self.done])

    cdef inline void put_ahead(self, Vertex vertex) noexcept nogil:
        self.ahead -= 1
        self.path[self.ahead], self.place[vertex] = vertex, self.ahead

    cdef void go_on(self, u64 pause, bint searches) noexcept nogil:
        cdef Vertex vertex
        while self.ahead < self.stop and self.work < pause:
            vertex = self.path[self.done] = self.path[self.ahead]
            self.place[vertex] = BEHIND
            self.done, self.ahead, self.work = self.done + 1, self.ahead + 1, self.work + 1
            if searches:
                self.search_from(vertex)
            if self.goal.closed and self.done == 1:
                self.place[vertex] = self.stop - 1

    cdef inline MoveSet to_skipped(self, Vertex vertex) noexcept nogil:
        cdef MoveSet moves = self.graph.moves[vertex], rest = moves
        while rest:
            if self.place[self.graph.neighbour(vertex, lowest_bit(rest))] != SKIPPED:
                moves ^= bit(lowest_bit(rest))
            rest = without_lowest(rest)
        return moves

    cdef void search_from(self, Vertex vertex) noexcept nogil:
        cdef MoveSet moves = self.to_skipped(vertex), later
        if not moves:
            return
        cdef Splice best = Splice(-1, 0, 0)
        cdef Visit* visit
        cdef Vertex target
        cdef int move
        self.searches += 1
        self.visits[vertex] = Visit(self.searches, 0, 0, moves)
        cdef u64 pause = self.work + LEAST_SEARCH * luby(self.searches)
        while vertex and self.work < pause:
            visit = self.visits + vertex
            if not visit.untried:
                vertex = visit.parent
                continue
            later = visit.untried & -bit(self.graph.any_move(draw(&self.random)))
            move = lowest_bit(later or visit.untried)
            target, visit.untried = self.graph.neighbour(vertex, move), visit.untried ^ bit(move)
            if self.visits[target].search != self.searches:
                moves = self.to_skipped(target)
                self.visits[target] = Visit(self.searches, vertex, visit.depth + 1, moves)
                vertex, self.work = target, self.work + 1
                self.consider_ways_back(vertex, self.graph.moves[vertex] & ~moves, &best)
        if best.last:
            self.splice(best)

    cdef inline void consider_ways_back(
        self, Vertex vertex, MoveSet moves, Splice* best
    ) noexcept nogil:
        if not (self.goal.closed or self.goal.end):
            self.consider(vertex, self.stop, best)
        while moves:
            self.consider(vertex, self.place[self.graph.neighbour(vertex, lowest_bit(moves))], best)
            moves = without_lowest(moves)

    cdef inline void consider(self, Vertex last, i32 far, Splice* best) noexcept nogil:
        """One that gains nothing is taken too, as it opens other ways."""
        cdef i32 gain = self.visits[last].depth - (far - self.ahead)
        if far != BEHIND and gain > best.gain:
            best[0] = Splice(gain, last, far)

    cdef void splice(self, Splice way) noexcept nogil:
        cdef Vertex vertex
        for vertex in self.path[self.ahead:way.far]:
            self.place[vertex] = SKIPPED
        self.ahead, vertex = way.far, way.last
        while self.visits[vertex].depth:
            self.put_ahead(vertex)
            vertex = self.visits[vertex].parent
