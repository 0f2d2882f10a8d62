"""Deductions for a symmetric tour: what holds for an edge holds for its image."""

cimport cython

from ..bits cimport lowest_bit, u32, without_lowest
from ..goal cimport Goal
from ..graph cimport Graph
from ..moves cimport MoveSet, Vertex
from .constraints cimport Constraints
from .edges cimport Edges, Mark
from .two_factor cimport TwoFactor, toggle_link


@cython.final
cdef class Orbits(Constraints):
    """For a graph with the goal's symmetry, and a loop or a path from a vertex to its image."""

    cdef int set_up(self, Goal goal) except -1:
        cdef Graph graph = goal.graph
        cdef int[4] matrix = goal.symmetry.isometry
        cdef Vertex vertex, target
        TwoFactor.set_up(self, goal)
        self.copies = 3 if matrix[1] != matrix[2] else 1  # a quarter-turn's matrix is skew
        self.pivot_counts = sum([1 << count for count in goal.symmetry.pivots])
        self.image = <Vertex*>self.zeroed(graph.room, sizeof(Vertex))
        self.maps = <MoveMap*>self.zeroed(1 if graph.is_grid() else graph.room, sizeof(MoveMap))
        self.on_axis = <Vertex*>self.zeroed(graph.size, sizeof(Vertex))
        with nogil:
            for vertex in range(graph.first, graph.stop):
                if graph.present[vertex]:
                    self.image[vertex] = graph.image(vertex, matrix)
            self.map_moves()
        prefix = [graph.read(square) for square in goal.symmetry.prefix]
        for vertex, target in zip(prefix, prefix[1:]):
            self.force(vertex, graph.move_to(vertex, target))
        if goal.closed and goal.end:
            self.force(goal.start, graph.move_to(goal.start, goal.end))
        return 0

    cdef void map_moves(self) noexcept nogil:
        cdef Vertex vertex, other
        cdef MoveSet seen = 0
        cdef int move
        for vertex in range(self.graph.first, self.graph.stop):
            seen = seen if self.graph.is_grid() else 0
            while self.graph.moves[vertex] & ~seen:
                move = lowest_bit(self.graph.moves[vertex] & ~seen)
                other = self.image[self.graph.neighbour(vertex, move)]
                enter(self.map_at(vertex), move, self.graph.move_to(self.image[vertex], other))
                seen |= 1 << move
            other = vertex
            for _ in range(self.copies if self.graph.present[vertex] else 0):
                other = self.image[other]
                move = self.graph.move_to(vertex, other)
                if move >= 0 and self.pivot_counts == 1:
                    self.forbid(vertex, move)
                elif move >= 0 or other == vertex:
                    self.on_axis[self.axis_length] = vertex
                    self.axis_length += 1

    cdef void toggle_orbit(self, Vertex vertex, int move) noexcept nogil:
        """None of its images may be the link itself."""
        toggle_link(self, vertex, move)
        for _ in range(self.copies):
            vertex, move = self.image[vertex], lowest_bit(mapped(self.map_at(vertex), 1 << move))
            toggle_link(self, vertex, move)

    cdef void pin(self, Vertex vertex, u32 step) noexcept nogil:
        self.broken |= vertex == self.goal.end and step + 1 < self.graph.size

    cdef bint settle(self) noexcept nogil:
        while Edges.settle(self):
            if self.reflected == self.now.changes:
                return self.pivots_fit() and TwoFactor.settle(self)
            while self.reflected < self.now.changes and not self.broken:
                self.reflect(self.trail[self.reflected].vertex)
                self.reflected += 1
        return False

    cdef void undo(self, Mark mark) noexcept nogil:
        self.reflected = min(self.reflected, mark.changes)
        TwoFactor.undo(self, mark)

    cdef void reflect(self, Vertex vertex) noexcept nogil:
        cdef Vertex image = self.image[vertex]
        cdef MoveSet forced = mapped(self.map_at(vertex), self.nodes[vertex].forced)
        cdef MoveSet allowed = mapped(self.map_at(vertex), self.nodes[vertex].allowed)
        cdef MoveSet to_force = forced & ~self.nodes[image].forced
        cdef MoveSet to_forbid = self.nodes[image].allowed & ~allowed
        while to_force:
            self.force(image, lowest_bit(to_force))
            to_force = without_lowest(to_force)
        while to_forbid:
            self.forbid(image, lowest_bit(to_forbid))
            to_forbid = without_lowest(to_forbid)

    cdef bint pivots_fit(self) noexcept nogil:
        cdef u32 index, least = 0, most = 0
        cdef Vertex vertex
        cdef int move
        for index in range(self.axis_length):
            vertex = self.on_axis[index]
            if vertex < self.image[vertex]:
                move = self.graph.move_to(vertex, self.image[vertex])
                least += self.nodes[vertex].forced >> move & 1
                most += self.nodes[vertex].allowed >> move & 1
        for index in range(least, min(most, 2u) + 1):
            if self.pivot_counts >> index & 1:
                return True
        return False


cdef inline void enter(MoveMap* images, int move, int image) noexcept nogil:
    cdef MoveSet* half = &images.low[0] if move < 4 else &images.high[0]
    cdef int moves
    for moves in range(16):
        half[moves] |= (moves >> move % 4 & 1) << image


cdef inline MoveSet mapped(const MoveMap* images, MoveSet moves) noexcept nogil:
    return images.low[moves & 15] | images.high[moves >> 4]
