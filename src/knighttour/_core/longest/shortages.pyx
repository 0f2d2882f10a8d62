"""Sets of squares that must go without links, as their neighbours have too few to give.

These are the sets of Hall's theorem, which a largest matching shows. A square that a path skips
goes without two links, so an odd shortage costs one more, unless the path ends there.
"""

cimport cython

from ..arena cimport Arena
from ..bits cimport i32, i64, lowest_bit, u32, without_lowest
from ..moves cimport MoveSet, Vertex
from ..patch.matching cimport DOUBTED, Matching


@cython.final
cdef class Shortages(Arena):
    def __init__(self, Matching matching):
        """Of a matching that has been mended."""
        cdef Vertex vertex
        cdef u32 index
        self.graph, self.room = matching.graph, matching.room
        self.leader = <Vertex*>self.zeroed(self.graph.room, sizeof(Vertex))
        self.lack = <i32*>self.zeroed(self.graph.room, sizeof(i32))
        with nogil:
            for index in range(1, matching.dead_count + 1):
                vertex = matching.reached[index].vertex
                if not matching.marks[vertex] & DOUBTED:
                    self.leader[vertex], self.lack[vertex] = vertex, matching.lack(vertex)
            for index in range(1, matching.dead_count + 1):
                if self.leader[matching.reached[index].vertex]:
                    join_rivals(self, matching, matching.reached[index].vertex)
            for index in range(1, matching.dead_count + 1):
                tally(self, matching.reached[index].vertex, 1)

    cdef void forget(self, Vertex vertex) noexcept nogil:
        """Count the vertex's set no more."""
        if self.leader[vertex]:
            vertex = leader_of(self, vertex)
            tally(self, vertex, -1)
            self.lack[vertex] = 0

    cdef i64 most_links(self, int colour, int ends) noexcept nogil:
        """Of a path that has so many free ends of this colour."""
        return self.room[colour] - max(self.waste[colour] - min(ends, self.odd[colour]), ends)


cdef void join_rivals(Shortages sets, Matching matching, Vertex vertex) noexcept nogil:
    """They have the links of the neighbours that it would like."""
    cdef MoveSet wanted = matching.unlinked(vertex), taken
    cdef Vertex neighbour, rival, ours = leader_of(sets, vertex)
    while wanted:
        neighbour, wanted = sets.graph.neighbour(vertex, lowest_bit(wanted)), without_lowest(wanted)
        taken = matching.links[neighbour]
        while taken:
            rival = leader_of(sets, sets.graph.neighbour(neighbour, lowest_bit(taken)))
            taken = without_lowest(taken)
            if rival != ours:
                sets.lack[ours] = sets.lack[ours] + sets.lack[rival]
                sets.leader[rival], sets.lack[rival] = ours, 0


cdef inline Vertex leader_of(Shortages sets, Vertex vertex) noexcept nogil:
    cdef Vertex* leader = sets.leader
    while leader[vertex] != vertex:
        leader[vertex] = leader[leader[vertex]]
        vertex = leader[vertex]
    return vertex


cdef inline void tally(Shortages sets, Vertex leader, int sign) noexcept nogil:
    cdef int colour = sets.graph.colour(leader), lack = sets.lack[leader]
    sets.waste[colour] += sign * (lack + lack % 2)
    sets.odd[colour] += sign * (lack % 2)
