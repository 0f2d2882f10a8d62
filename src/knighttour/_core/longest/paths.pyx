"""Long paths and loops, on a board of any size, and a bound on them.

An attempt takes the largest matching on the best chain of blocks. The tips of its paths are paired
off, at the cost of a few squares, until loops and one path are left, which are patched into one.
"""

cimport cython

from ..arena cimport Arena
from ..bits cimport draw, draw_below, i64, u32, u64
from ..flood cimport Flood
from ..goal cimport Goal
from ..graph cimport Graph
from ..moves cimport MoveSet, Vertex
from ..patch.matching cimport Link, Matching
from ..patch.mending cimport mend
from ..patch.patching cimport SMALL_BUDGET, Patching
from ..propagate.loops cimport trace
from ..route cimport Listed
from ..watch cimport Watch
from .blocks cimport BlockTree
from .shortages cimport Shortages

cdef enum:
    MOST_CAPPED = 4       # blocks
    WORTH_CAPPING = 6     # vertices
    MATCHING_WORK = 6     # by the square; and as much again for the tips, and for the exits
    LEAST_WORK = 20000
    MOST_ROUNDS = 30


@cython.final
cdef class LongPaths(Arena):
    """The goal's end needs a start. It may change the goal, and its graph."""

    cdef readonly Listed best  # None if nothing fits the goal
    cdef readonly i64 bound
    cdef readonly u64 work
    cdef Goal goal
    cdef BlockTree tree
    cdef Graph graph  # of the chain
    cdef Watch watch
    cdef Matching matching
    cdef Listed spare
    cdef u64 random

    def __init__(self, Goal goal, Watch watch, u64 seed):
        self.goal, self.watch, self.random = goal, watch, seed
        if goal.closed and goal.end:  # a path, and the move between its ends closes it
            goal.graph.cut(goal.start, goal.graph.move_to(goal.start, goal.end))
            goal.closed = False
        self.tree = BlockTree(goal.graph, goal.start, goal.end, goal.closed)
        self.bound = self.tree.choose_chain()
        if self.bound:
            self.take_chain()

    def tighten(self):
        """Bound the largest blocks by their matchings, which may change the best chain."""
        cdef u32 block
        cdef Matching matching
        chain = self.tree.chain
        for _ in range(MOST_CAPPED):
            size, block = max([
                (self.tree.blocks[block].cap, block)
                for block in self.tree.chain if not self.tree.blocks[block].is_capped
            ], default=(0, 0))
            if size < max(WORTH_CAPPING, self.bound // 50):
                break
            matching = self.striped(self.tree.graph_of([block]))
            with nogil:
                mend(matching, matching.graph.size + 1)
            self.tree.blocks[block].cap = min(size, most_squares(Shortages(matching), self.goal))
            self.tree.blocks[block].is_capped = True
            self.bound = self.tree.choose_chain()
        if chain != self.tree.chain:
            self.take_chain()

    def attempt(self):
        """Try once more, by other chances."""
        if self.best.length < self.bound and not self.tried(False):
            self.tried(True)

    cdef bint tried(self, bint is_cautious) except -1:
        """Say whether that gave any answer. It must if it is cautious, and builds on one."""
        cdef Matching matching = self.striped(self.graph)
        cdef Patching patching = Patching(matching)
        cdef Link link
        cdef bint is_paired
        self.matching = matching
        for is_last, end in (False, self.goal.start), (True, self.goal.end):
            if not self.goal.closed and (end or self.tree.joints or is_cautious):
                matching.make_end(end or self.any_end(is_last))
        cdef list pins = self.pin_a_way(is_cautious)
        with nogil:
            mend(matching, self.graph.size + 1)
            matching.revive()
        if not self.goal.closed:
            self.end_at_gaps()
        with nogil:
            matching.skips, matching.most_work = True, matching.work + most_work(self.graph)
            is_paired = mend(matching, self.graph.size + 1)
        for link in pins:
            matching.unpin(link.vertex, link.move)
        patching.most_work = matching.work + most_work(self.graph)
        matching.most_work = patching.most_work + most_work(self.graph)  # even for small budgets
        cdef bint has_answer = (is_paired or is_cautious) and self.patch(patching)
        self.work += matching.work + self.graph.room
        self.watch.nodes += self.graph.size
        self.matching = None
        return has_answer

    cdef int take_chain(self) except -1:
        """With a shortest path through it, which is the first answer."""
        cdef Vertex first = self.goal.start or self.goal.graph.first, last = self.goal.end
        self.graph = self.tree.graph_of(self.tree.chain) if self.tree.chain else self.goal.graph
        while not self.graph.present[first]:
            first += 1
        self.spare = self.graph.blank_route()
        if self.tree.chain and not self.goal.closed:
            first = self.goal.start or self.any_end(False)
            last = last or self.any_end(True)
        self.keep(self.shortest(first, last or first))
        return 0

    cdef Matching striped(self, Graph graph):
        cdef Matching matching = Matching(graph, self.watch, draw(&self.random))
        matching.most_work = most_work(graph)
        with nogil:
            matching.lay_stripes()
            matching.list_gaps()
        return matching

    cdef Vertex any_end(self, bint is_last) except 0:
        """A vertex of the chain's first or last block, by chance."""
        cdef u32 block = self.tree.chain[is_last * (len(self.tree.chain) - 1)]
        cdef Vertex vertex = 0
        while not vertex or not self.may_end(vertex, is_last):
            vertex = self.tree.member(block, draw(&self.random) >> 32)
        return vertex

    cdef bint may_end(self, Vertex vertex, bint is_last) except -1:
        if self.matching is not None and vertex == self.matching.ends[0]:
            return False
        joints = self.tree.joints
        is_joint = joints and vertex == joints[is_last * (len(joints) - 1)]
        return vertex != self.goal.start and not is_joint

    cdef int end_at_gaps(self) except -1:
        """A free end is best where the matching lacks a link anyway. Without any, it is a loop."""
        cdef Matching matching = self.matching
        cdef u32 index, first = draw_below(&self.random, matching.gap_count)
        cdef Vertex vertex
        for index in range(matching.gap_count):
            vertex = matching.gaps[(first + index) % matching.gap_count].vertex
            if not matching.ends[1] and matching.lack(vertex) and vertex != matching.ends[0]:
                matching.make_end(vertex)
        while matching.ends[0] and not matching.ends[1]:  # the one gap is at the other end
            vertex = self.any_end(True)
            if self.graph.colour(vertex) == self.graph.colour(matching.ends[0]) or (
                not draw_below(&self.random, 16)
            ):
                matching.make_end(vertex)
        return 0

    cdef list pin_a_way(self, bint is_cautious):
        """Pin the links by which a path goes from block to block, or a loop leaves its start.

        If it is cautious, pin a whole path or loop, and return the links to unpin later.
        """
        cdef Matching matching = self.matching
        cdef Vertex first = matching.ends[0] or self.goal.start or self.best.cells[0], vertex
        cdef const Vertex* path = self.spare.cells
        cdef u32 index, length = 0
        cdef Link link
        held, pins = {*self.tree.joints, first if self.goal.closed else 0}, []
        if is_cautious or self.tree.joints or self.goal.closed and self.goal.start:
            if self.graph.present[first] and (self.goal.closed or matching.ends[1]):
                bypasses = [] if self.goal.closed else self.bypasses(first, matching.ends[1])
                for link in bypasses:
                    self.graph.cut(link.vertex, link.move)
                length = self.shortest(first, matching.ends[1])
                for link in bypasses:
                    self.graph.cut(link.vertex, link.move)
        for index in range(1, length + (length and self.goal.closed)):
            vertex = path[index - 1]
            link = Link(vertex, self.graph.move_to(vertex, path[index % length]))
            if vertex in held or (path[index % length] in held and not self.goal.closed):
                matching.pin(link.vertex, link.move)
            elif is_cautious and matching.pin(link.vertex, link.move):
                pins.append(link)
        return pins

    cdef list bypasses(self, Vertex first, Vertex last):
        """The moves that would take a path straight past a block, which has other ways."""
        stops, found = [first, *self.tree.joints, last], []
        for block, one, other in zip(self.tree.chain, stops, stops[1:]):
            if self.tree.blocks[block].stop - self.tree.blocks[block].first > 1:
                if self.graph.move_to(one, other) >= 0:
                    found.append(Link(one, self.graph.move_to(one, other)))
        return found

    cdef u32 shortest(self, Vertex first, Vertex last) except 0:
        """Write a shortest path into `spare`, or a short loop from `first`. Return its length."""
        cdef Arena scratch = Arena()
        cdef u32* apart = <u32*>scratch.zeroed(self.graph.room, sizeof(u32))
        cdef Flood flood = Flood(self.graph)
        cdef Vertex* path = self.spare.cells
        cdef u32 index
        cdef int closing = -1
        while self.goal.closed and (closing < 0 or not self.graph.moves[first] >> closing & 1):
            closing = draw_below(&self.random, self.graph.degree())
        with nogil:
            if closing >= 0:
                last = self.graph.neighbour(first, closing)
                self.graph.cut(first, closing)
            flood.begin(last)
            apart[last] = 1
            while not apart[first] and flood.spread():
                for index in range(flood.layer, flood.size):
                    apart[flood.reached[index]] = flood.distance + 1
            path[0] = first
            for index in range(1, apart[first]):
                path[index] = step_nearer(self.graph, apart, path[index - 1], draw(&self.random))
            if closing >= 0:
                self.graph.cut(first, closing)
        return apart[first]

    cdef bint patch(self, Patching patching) except -1:
        """Say whether any round had an answer."""
        cdef u64 budget = 4 * SMALL_BUDGET, traded
        cdef u32 taken
        cdef bint has_answer = False
        for _ in range(MOST_ROUNDS):
            traded = patching.traded
            with nogil:
                patching.trade_all()
            has_answer |= self.keep(self.read_answer())
            if not patching.exit_count:
                break
            with nogil:
                taken = patching.force_exits(SMALL_BUDGET, False)
                taken += patching.force_exits(SMALL_BUDGET, True)
                while not taken and budget < 4 * self.graph.size + 4 * SMALL_BUDGET:
                    taken = patching.force_exits(budget, True)
                    budget *= 1 if taken else 4
            if not taken and patching.traded == traded:
                break
        return has_answer

    cdef u32 read_answer(self) noexcept:
        """Write the piece that fits the goal into `spare`, and return its length; or 0."""
        cdef const MoveSet* links = self.matching.links
        cdef Vertex* path = self.spare.cells
        cdef Vertex first = self.goal.start
        cdef u32 length
        with nogil:
            if not first:
                first = self.matching.segments.each[self.matching.segments.main].head
                if self.matching.ends[0] and self.matching.segments.piece(
                    self.matching.ends[0]
                ) == self.matching.segments.main:
                    first = self.matching.ends[0]
            length = trace(self.graph, links, first, links[first], path)
        if self.goal.closed:
            return length if length > 2 and self.graph.move_to(first, path[length - 1]) >= 0 else 0
        return length if self.goal.end in (0, path[length - 1]) else 0

    cdef bint keep(self, u32 length) except -1:
        """Take what is in `spare`, if it is better. Say whether it is anything."""
        if length > (0 if self.best is None else self.best.length):
            self.spare.length = length
            self.best, self.spare = self.spare, self.graph.blank_route()
        return length > 0


cdef i64 most_squares(Shortages shortages, Goal goal) noexcept:
    cdef i64 links = 0
    cdef int ends = 0 if goal.closed else 2, even
    for even in range(0 if goal.graph.has_colours else ends, ends + 1):
        links = max(links, goal.graph.links_within(
            shortages.most_links(0, even), shortages.most_links(1, ends - even)
        ))
    return links + (not goal.closed)


cdef inline u64 most_work(Graph graph) noexcept nogil:
    return <u64>MATCHING_WORK * graph.size + LEAST_WORK


cdef Vertex step_nearer(Graph graph, const u32* apart, Vertex vertex, u64 move) noexcept nogil:
    while True:
        move %= graph.degree()
        if graph.moves[vertex] >> move & 1:
            if apart[graph.neighbour(vertex, move)] == apart[vertex] - 1:
                return graph.neighbour(vertex, move)
        move += 1
