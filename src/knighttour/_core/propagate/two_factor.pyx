"""Edges, and a 2-factor that obeys them: as many links at each square as it needs.

Every tour is such a 2-factor. Finding one is a matching problem, bipartite if moves join opposite
colours, and its failure proves that no tour is left. An end that is not placed yet is a square that
stays one link short.
"""

from libc.stdint cimport UINT32_MAX

from ..bits cimport draw, i64, lowest_bit, u8, u32, u64, without_lowest
from ..goal cimport Goal
from ..moves cimport MOVE_BITS, MoveSet, Vertex, count_moves
from .blossoms cimport augment_anywhere, new_forest, worth_growing
from .edges cimport Edges, Mark, Node

cdef Vertex SPENT = 1  # the root of a tree that has been used this round; never a square

# On a grid, the first four lead to later vertices, the nearest first. A table that is not for a
# search in some order has its moves by their offsets.
cdef int[8] GREEDY_ORDER = [4, 1, 3, 2, 0, 5, 6, 7]


cdef class TwoFactor(Edges):
    cdef int set_up(self, Goal goal) except -1:
        Edges.set_up(self, goal)
        self.links = <MoveSet*>self.zeroed(goal.graph.room, sizeof(MoveSet))
        self.is_loose = <u8*>self.zeroed(goal.graph.room, 1)
        self.loose = <Vertex*>self.zeroed(goal.graph.size, sizeof(Vertex))
        if not goal.graph.has_colours:
            self.blossoms = new_forest(self, self.links)
            return 0
        self.way_back = <u8*>self.zeroed(goal.graph.room, 1)
        self.root = <Vertex*>self.zeroed(goal.graph.room, sizeof(Vertex))
        self.forest = <Vertex*>self.zeroed(goal.graph.size, sizeof(Vertex))
        return 0

    cdef void guess(self, u64* random) noexcept nogil:
        """Link greedily from scratch, leaving `settle` little to repair."""
        cdef Vertex vertex
        cdef int index, move, choices = 1 << MOVE_BITS
        cdef u64 noise
        for vertex in range(self.graph.first, self.graph.stop):
            self.links[vertex] = self.nodes[vertex].forced
        self.synced = self.now.changes
        for vertex in range(self.graph.first, self.graph.stop):
            if not is_short(self, vertex):
                continue
            noise = draw(random)
            for index in range(choices):
                if self.shuffled:
                    move = (noise + index * (noise >> MOVE_BITS | 1)) & choices - 1
                else:  # now and then neighbours in the order swap places, so that tries differ
                    move = index ^ (noise & 3 == 0)
                    move = GREEDY_ORDER[move] if self.graph.is_grid() else move
                if (
                    unlinked(self, vertex) >> move & 1
                    and is_short(self, self.graph.neighbour(vertex, move))
                ):
                    toggle_link(self, vertex, move)
                    if not is_short(self, vertex):
                        break
            else:
                note_loose(self, vertex)

    cdef void toggle_orbit(self, Vertex vertex, int move) noexcept nogil:
        """Toggle a link, and with it any that a symmetry ties to it."""
        toggle_link(self, vertex, move)

    cdef bint settle(self) noexcept nogil:
        cdef Repair repair = UNFINISHED
        if not Edges.settle(self):
            return False
        while repair == UNFINISHED:
            repair = self.repair_round()
        return repair == WHOLE

    cdef void undo(self, Mark mark) noexcept nogil:
        # Undoing only widens the choice, so the links stay valid. But a square that
        # stops being an end lacks a link.
        cdef size_t index
        for index in range(mark.changes, self.now.changes):
            if self.nodes[self.trail[index].vertex].need == 1:
                note_loose(self, self.trail[index].vertex)
        self.synced = min(self.synced, mark.changes)
        Edges.undo(self, mark)

    cdef Repair repair_round(self) noexcept nogil:
        """Bring the links nearer to a 2-factor, in time linear in the board at worst."""
        while self.synced < self.now.changes:
            obey_edges(self, self.trail[self.synced].vertex)
            self.synced += 1
        cdef int side = scarce_side(self)
        cdef i64 wanted = <i64>count_missing(self, side) - self.now.spare[side]
        if wanted <= 0:
            return WHOLE
        if self.blossoms:
            has_gained = augment_anywhere(self, self.blossoms, self.loose, self.loose_count, wanted)
        else:
            has_gained = augment(self, side)
        return UNFINISHED if has_gained else IMPOSSIBLE


cdef inline void unlink(TwoFactor factor, Vertex vertex, int move) noexcept nogil:
    toggle_link(factor, vertex, move)
    note_loose(factor, vertex)
    note_loose(factor, factor.graph.neighbour(vertex, move))


cdef inline void obey_edges(TwoFactor factor, Vertex vertex) noexcept nogil:
    """Follow a change at one square. An edge's other square has a change of its own."""
    cdef Node node = factor.nodes[vertex]
    while factor.links[vertex] & ~node.allowed:
        unlink(factor, vertex, lowest_bit(factor.links[vertex] & ~node.allowed))
    while node.forced & ~factor.links[vertex]:
        toggle_link(factor, vertex, lowest_bit(node.forced & ~factor.links[vertex]))
    while count_moves(factor.links[vertex]) > node.need:
        unlink(factor, vertex, lowest_bit(factor.links[vertex] & ~node.forced))


cdef u32 count_missing(TwoFactor factor, int side) noexcept nogil:
    """Count the links that one colour lacks, and forget the squares that lack none."""
    cdef u32 index, kept = 0, missing = 0
    cdef Vertex vertex
    for index in range(factor.loose_count):
        vertex = factor.loose[index]
        factor.is_loose[vertex] = is_short(factor, vertex)
        if factor.is_loose[vertex]:
            factor.loose[kept] = vertex
            kept += 1
            if factor.graph.colour(vertex) == side:
                missing += factor.nodes[vertex].need - count_moves(factor.links[vertex])
    factor.loose_count = kept
    return missing


cdef bint augment(TwoFactor factor, int side) noexcept nogil:
    """Grow disjoint trees of alternating paths from all short squares of one colour.

    A tree that meets a short square of the other colour flips that path and stops.
    """
    cdef u32 index, size = 0, stop = UINT32_MAX
    cdef Vertex vertex, target, root
    cdef MoveSet moves
    cdef bint gains, gained = False
    cdef int move
    for index in range(factor.loose_count):
        vertex = factor.loose[index]
        if factor.graph.colour(vertex) == side:
            factor.root[vertex] = factor.forest[size] = vertex
            size += 1
    index = 0
    while index < min(size, stop):
        vertex = factor.forest[index]
        root = factor.root[vertex]
        index += 1
        if root == SPENT or factor.root[root] == SPENT:
            continue
        gains = factor.graph.colour(vertex) == side
        moves = unlinked(factor, vertex) if gains else tradable(factor, vertex)
        while moves:
            move = lowest_bit(moves)
            moves = without_lowest(moves)
            target = factor.graph.neighbour(vertex, move)
            if gains and factor.is_loose[target] and is_short(factor, target):
                toggle_link(factor, vertex, move)
                flip_path(factor, vertex, root)
                factor.root[root] = SPENT
                gained = True
                if not factor.graph.is_grid():  # a rectangle keeps its tour
                    stop = worth_growing(index)
                break
            if not factor.root[target]:
                factor.root[target] = root
                factor.way_back[target] = factor.graph.reverse(vertex, move)
                factor.forest[size] = target
                size += 1
    for index in range(size):
        factor.root[factor.forest[index]] = 0
    factor.forest_size = size
    return gained


cdef inline void flip_path(TwoFactor factor, Vertex vertex, Vertex root) noexcept nogil:
    while vertex != root:
        toggle_link(factor, vertex, factor.way_back[vertex])
        vertex = factor.graph.neighbour(vertex, factor.way_back[vertex])
