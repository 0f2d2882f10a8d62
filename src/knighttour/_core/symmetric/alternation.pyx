"""Decides the edges that are the same in every 2-factor, as in Régin's filter for matchings.

Two 2-factors differ by cycles that go along links and other edges in turn. Directed from one colour
by other edges and back by links, those lie within strong components, which Tarjan's search finds.
"""

cimport cython
from libc.string cimport memset

from ..arena cimport Arena
from ..bits cimport lowest_bit, u32, without_lowest
from ..moves cimport MoveSet, Vertex
from ..propagate.edges cimport undecided
from ..propagate.two_factor cimport TwoFactor, tradable, unlinked


@cython.final
cdef class Alternation(Arena):
    def __init__(self, TwoFactor factor):
        self.factor = factor
        self.component = <u32*>self.zeroed(factor.graph.room, sizeof(u32))
        self.stack = <Frame*>self.unset(factor.graph.size, sizeof(Frame))
        self.waiting = <Vertex*>self.unset(factor.graph.size, sizeof(Vertex))

    cdef bint fix_edges(self) noexcept nogil:
        """For a whole 2-factor whose ends are all placed. If it fixed any, call `settle` next."""
        cdef size_t changes = self.factor.now.changes
        cdef Vertex vertex, target
        cdef MoveSet moves
        cdef int move
        memset(self.component, 0, self.factor.graph.room * sizeof(u32))
        for vertex in range(self.factor.graph.first, self.factor.graph.stop):
            if undecided(self.factor, vertex) and not self.component[vertex]:
                find_components(self, vertex)
        for vertex in range(self.factor.graph.first, self.factor.graph.stop):
            moves = undecided(self.factor, vertex)
            while moves and not self.factor.broken:
                move, moves = lowest_bit(moves), without_lowest(moves)
                target = self.factor.graph.neighbour(vertex, move)
                if self.component[vertex] == self.component[target]:
                    continue
                if self.factor.links[vertex] >> move & 1:
                    self.factor.force(vertex, move)
                else:
                    self.factor.forbid(vertex, move)
        return self.factor.broken or self.factor.now.changes != changes


cdef inline MoveSet onward(TwoFactor factor, Vertex vertex) noexcept nogil:
    return tradable(factor, vertex) if factor.graph.colour(vertex) else unlinked(factor, vertex)


cdef void find_components(Alternation self, Vertex root) noexcept nogil:
    cdef u32* component = self.component
    cdef Frame* frame = self.stack
    cdef u32 count = 1
    cdef Vertex target
    frame[0], component[root], self.waiting[0] = Frame(root, 1, onward(self.factor, root)), 1, root
    while count:
        if frame.untried:
            target = self.factor.graph.neighbour(frame.vertex, lowest_bit(frame.untried))
            frame.untried = without_lowest(frame.untried)
            if component[target]:
                frame.low = min(frame.low, component[target])
            else:
                self.waiting[count], count, frame = target, count + 1, frame + 1
                frame[0] = Frame(target, count, onward(self.factor, target))
                component[target] = count
            continue
        if frame.low == component[frame.vertex]:
            while count >= frame.low:
                count -= 1
                component[self.waiting[count]] = FINISHED + frame.vertex
        if count:
            frame -= 1
            frame.low = min(frame.low, frame[1].low)
