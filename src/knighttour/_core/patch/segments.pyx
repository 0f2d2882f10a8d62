"""The loops and paths of some links, which are its *pieces*, kept up as the links change.

A piece is a set of short segments. A change may split it, which no union-find can undo; but only
the segments that it touches are walked again, and the rest are joined afresh by their ends.
"""

cimport cython
from libc.string cimport memset

from ..arena cimport Arena
from ..bits cimport lowest_bit, u8, u32, without_lowest
from ..graph cimport Graph
from ..moves cimport MoveSet, Vertex
from ..propagate.loops cimport Walker, follow, walk

cdef enum:
    STRETCH = 32  # vertices that are looked at together, in vector registers


@cython.final
cdef class Segments(Arena):
    def __init__(self, Graph graph):
        self.graph, self.label = graph, <u32*>self.dense(graph.room, sizeof(u32))
        self.touched_count = self.most_touched = graph.size // 16 + 16
        self.touched = <Vertex*>self.unset(self.most_touched, sizeof(Vertex))
        self.each = <Segment*>self.unset(2 * <size_t>graph.size + 1, sizeof(Segment))

    cdef void find(self) noexcept nogil:
        cdef u32 index
        if self.touched_count == self.most_touched or self.count > self.graph.size:
            find_all(self)
        else:
            for index in range(self.touched_count):
                self.each[self.label[self.touched[index]]].length = 0
            for index in range(self.touched_count):
                mend_from(self, self.touched[index])
        self.each[0] = Segment(0, 0, 0, 0, 0, 0)
        self.touched_count = self.apart = self.main = 0
        for index in range(1, self.count + 1):
            self.each[index].parent, self.each[index].size = index, self.each[index].length
            self.each[index].failures = 0
            self.apart += self.each[index].length > 0
            if self.each[index].size > self.each[self.main].size:
                self.main = index
        for index in range(1, self.count + 1):
            if self.each[index].length:
                join_at(self, index, self.each[index].head)
                join_at(self, index, self.each[index].tail)

    cdef u32 read(self, u32 segment, Vertex* out) noexcept nogil:
        """Write its vertices and count them. If links have changed since, some may be others."""
        cdef Vertex head = self.each[segment].head
        cdef MoveSet onward = self.links[head]
        if onward and self.label[self.graph.neighbour(head, lowest_bit(onward))] != segment:
            onward = without_lowest(onward)
        cdef Walker walker = Walker(head, onward, head)
        out[0] = head
        return 1 + walk(self.graph, self.links, &walker, out + 1, self.each[segment].length - 1)


cdef void find_all(Segments segments) noexcept nogil:
    cdef const u8* present = segments.graph.present
    cdef size_t vertex = segments.graph.first, stop = segments.graph.stop
    cdef u32* label = segments.label
    cdef u32 has_any
    cdef int index
    if segments.count:
        memset(label, 0, segments.graph.room * sizeof(u32))
    segments.count = 0
    while vertex < stop:
        has_any = vertex + STRETCH > stop
        for index in range(0 if has_any else STRETCH):
            has_any |= (label[vertex + index] == 0) & present[vertex + index]
        for index in range(<int>min(<size_t>STRETCH, stop - vertex) if has_any else 0):
            if present[vertex + index] and not label[vertex + index]:
                cut_up(segments, vertex + index)
        vertex += STRETCH


cdef void cut_up(Segments segments, Vertex first) noexcept nogil:
    """Make segments of a whole piece."""
    cdef Vertex batch[LONGEST_SEGMENT]
    cdef MoveSet ways = segments.links[first]
    cdef Walker walker
    cdef u32 count
    add(segments, &first, 1)
    while ways:
        walker, ways = Walker(first, ways, first), without_lowest(ways)
        while walker.onward:
            count = walk(segments.graph, segments.links, &walker, batch, LONGEST_SEGMENT)
            if walker.vertex == first:  # it is a loop
                count, ways = count - 1, 0
            if count:
                add(segments, batch, count)


cdef void mend_from(Segments segments, Vertex first) noexcept nogil:
    """Make segments of what is left of broken ones, in both directions."""
    cdef Vertex batch[LONGEST_SEGMENT]
    cdef MoveSet ways = segments.links[first], onward
    cdef Vertex vertex
    cdef u32 count
    if segments.each[segments.label[first]].length:
        return
    add(segments, &first, 1)
    while ways:
        vertex, onward, ways, count = first, ways, without_lowest(ways), 0
        while onward:
            vertex = follow(segments.graph, segments.links, vertex, &onward)
            if segments.each[segments.label[vertex]].length:
                break
            batch[count], count = vertex, count + 1
            if count == LONGEST_SEGMENT:
                add(segments, batch, count)
                count = 0
        if count:
            add(segments, batch, count)


cdef inline void add(Segments segments, const Vertex* vertices, u32 count) noexcept nogil:
    cdef u32 index, number = segments.count + 1
    segments.each[number] = Segment(vertices[0], vertices[count - 1], 0, 0, count, 0)
    segments.count = number
    for index in range(count):
        segments.label[vertices[index]] = number


cdef inline void join_at(Segments segments, u32 segment, Vertex end) noexcept nogil:
    cdef MoveSet links = segments.links[end]
    cdef u32 other
    while links:
        other = segments.label[segments.graph.neighbour(end, lowest_bit(links))]
        links = without_lowest(links)
        if other < segment and segments.root(other) != segments.root(segment):
            segments.unite(segments.root(other), segments.root(segment))
