"""Lengthens a path by splicing in ways through the vertices that it skips.

A depth-first search leaves the path at random. Wherever it touches the path again, its way may take
the place of the stretch in between. It needs no quads, so it serves where patching has few trades.
"""

cimport cython
from libc.string cimport memcpy, memmove

from ..arena cimport Arena
from ..bits cimport bit, draw, draw_below, i32, i64, lowest_bit, luby, u32, u64, without_lowest
from ..goal cimport Goal
from ..graph cimport Graph
from ..moves cimport MoveSet, Vertex
from ..route cimport Listed
from ..watch cimport Watch

cdef enum:
    SKIPPED = -1
    LEAST_SEARCH = 6       # vertices; times a term of Luby's sequence
    SHIFTS_PER_VERTEX = 8  # along the path, that take as long as a vertex of a search
    WATCHED_WORK = 50000

cdef struct Visit:
    u64 search
    Vertex parent
    i32 depth
    MoveSet untried

cdef struct Splice:
    # The way to `last`, from one place of the path to another, which may be past its free end.
    i32 gain
    Vertex last
    i32 far


@cython.final
cdef class Splicing(Arena):
    """The goal's end needs a start."""
    cdef Goal goal
    cdef Graph graph
    cdef Vertex* path  # a loop has its first vertex again at the end
    cdef i32* place    # by vertex
    cdef Visit* visits
    cdef i32 length
    cdef u64 random, searches, work

    def __init__(self, Goal goal, u64 seed):
        self.goal, self.graph, self.random = goal, goal.graph, seed
        self.path = <Vertex*>self.zeroed(goal.graph.size + 1, sizeof(Vertex))
        self.place = <i32*>self.zeroed(goal.graph.stop, sizeof(i32))
        self.visits = <Visit*>self.zeroed(goal.graph.stop, sizeof(Visit))

    def lengthened(self, Listed route, i64 bound, u64 work, Watch watch):
        cdef u64 stop = self.work + work, pause
        cdef Vertex vertex
        for vertex in range(self.graph.stop):
            self.place[vertex] = SKIPPED
        memcpy(self.path, route.cells, route.length * sizeof(Vertex))
        self.path[route.length], self.length = self.path[0], route.length + self.goal.closed
        self.number(0, self.length)
        while self.work < stop and self.length - self.goal.closed < bound:
            watch.check()
            pause = self.work + WATCHED_WORK
            with nogil:
                if not self.goal.start:
                    self.reverse()
                while self.work < pause:
                    self.try_from(draw_below(&self.random, self.length))
        route = self.graph.blank_route()
        route.length = self.length - self.goal.closed
        memcpy(route.cells, self.path, route.length * sizeof(Vertex))
        return route

    cdef void number(self, i32 first, i32 stop) noexcept nogil:
        cdef i32 place
        for place in range(first, stop):
            self.place[self.path[place]] = place
        self.work += (stop - first) // SHIFTS_PER_VERTEX

    cdef void reverse(self) noexcept nogil:
        cdef i32 place, last = self.length - 1
        for place in range(self.length // 2):
            self.path[place], self.path[last - place] = self.path[last - place], self.path[place]
        self.number(0, self.length)

    cdef void try_from(self, i32 near) noexcept nogil:
        cdef Vertex root = self.path[near], vertex = root, target
        cdef Splice best = Splice(-1, 0, 0)
        cdef Visit* visit = self.visits + root
        cdef MoveSet later
        cdef int move
        self.searches, self.work = self.searches + 1, self.work + 1
        cdef u64 stop = self.work + LEAST_SEARCH * luby(self.searches)
        visit[0] = Visit(self.searches, 0, 0, self.graph.moves[root])
        while vertex and self.work < stop:
            visit = self.visits + vertex
            if not visit.untried:
                vertex = visit.parent
                continue
            later = visit.untried & -bit(self.graph.any_move(draw(&self.random)))
            move = lowest_bit(later or visit.untried)
            target, visit.untried = self.graph.neighbour(vertex, move), visit.untried ^ bit(move)
            if self.place[target] == SKIPPED and self.visits[target].search != self.searches:
                self.visits[target] = Visit(
                    self.searches, vertex, visit.depth + 1, self.graph.moves[target]
                )
                vertex, self.work = target, self.work + 1
                self.consider_ways_back(vertex, near, &best)
        if best.last:
            self.splice(near, best)

    cdef inline void consider_ways_back(self, Vertex vertex, i32 near, Splice* best) noexcept nogil:
        cdef MoveSet moves = self.graph.moves[vertex]
        cdef i32 far
        if not (self.goal.closed or self.goal.end):
            consider(best, vertex, self.visits[vertex].depth, near, self.length)
        while moves:
            far = self.place[self.graph.neighbour(vertex, lowest_bit(moves))]
            if self.goal.closed and far == self.length - 1 and 2 * near < self.length:
                far = 0
            if far != SKIPPED and self.path[far] != self.path[near]:
                consider(best, vertex, self.visits[vertex].depth, near, far)
            moves = without_lowest(moves)

    cdef void splice(self, i32 near, Splice way) noexcept nogil:
        cdef i32 low = min(near, way.far), high = max(near, way.far), place
        cdef Vertex vertex = way.last
        for place in range(low + 1, high):
            self.place[self.path[place]] = SKIPPED
        if way.gain:
            memmove(
                self.path + high + way.gain, self.path + high, (self.length - high) * sizeof(Vertex)
            )
        self.length, high = self.length + way.gain, high + way.gain
        for place in range(1, high - low):
            self.path[high - place if near == low else low + place] = vertex
            vertex = self.visits[vertex].parent
        self.number(low + 1, self.length if way.gain else high)


cdef inline void consider(Splice* best, Vertex last, i32 depth, i32 near, i32 far) noexcept nogil:
    """One that gains nothing is taken too, as it opens other ways."""
    cdef i32 gain = depth + 1 - max(far - near, near - far)
    if gain > best.gain:
        best[0] = Splice(gain, last, far)
