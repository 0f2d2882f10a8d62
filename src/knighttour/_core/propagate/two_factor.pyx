"""Edges, and a cycle cover that obeys them: as many links at each square as it needs.

Every tour is such a cover. Moves join opposite colours, so finding one is a bipartite
matching problem, and its failure proves that no tour is left. An end that is not placed
yet is a square that stays one link short.
"""

from ..bits cimport count_bits, draw, lowest_bit, u8, u32, u64, without_lowest
from .edges cimport Edges, Mark, Node
from ..moves cimport Cell, MoveSet, reverse
from ..problem cimport Problem

cdef Cell SPENT = 1  # the root of a tree that has been used this round; never a square

# The moves that lead to later squares, nearest first: (1,-2) (1,2) (2,-1) (2,1).
cdef int[4] FORWARD = [4, 1, 3, 2]


cdef class Cover(Edges):
    cdef int set_up(self, Problem problem) except -1:
        Edges.set_up(self, problem)
        self.links = <MoveSet*>self.zeroed(problem.cells, 1)
        self.is_loose = <u8*>self.zeroed(problem.cells, 1)
        self.way_back = <u8*>self.zeroed(problem.cells, 1)
        self.root = <Cell*>self.zeroed(problem.cells, sizeof(Cell))
        self.loose = <Cell*>self.zeroed(problem.squares, sizeof(Cell))
        self.forest = <Cell*>self.zeroed(problem.squares, sizeof(Cell))
        return 0

    cdef void guess(self, u64* random) noexcept nogil:
        """Link greedily from scratch, leaving `settle` little to repair."""
        cdef Cell cell
        cdef int index, move
        cdef u64 noise
        for cell in range(self.problem.first, self.problem.stop):
            self.links[cell] = self.nodes[cell].forced
        self.synced = self.now.changes
        for cell in range(self.problem.first, self.problem.stop):
            if not is_short(self, cell):
                continue
            noise = draw(random)
            for index in range(8 if self.shuffled else 4):
                if self.shuffled:
                    move = (noise + index * (noise >> 3 | 1)) & 7
                else:  # now and then neighbours in the order swap places, so that tries differ
                    move = FORWARD[index ^ (noise & 3 == 0)]
                if (
                    unlinked(self, cell) >> move & 1
                    and is_short(self, cell + self.problem.offset[move])
                ):
                    toggle_link(self, cell, move)
                    if not is_short(self, cell):
                        break
            else:
                note_loose(self, cell)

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
            if self.nodes[self.trail[index].cell].need == 1:
                note_loose(self, self.trail[index].cell)
        self.synced = min(self.synced, mark.changes)
        Edges.undo(self, mark)

    cdef Repair repair_round(self) noexcept nogil:
        """Bring the links nearer to a cover, in time linear in the board at worst."""
        while self.synced < self.now.changes:
            obey_edges(self, self.trail[self.synced].cell)
            self.synced += 1
        cdef int side = scarce_side(self)
        if count_missing(self, side) <= self.now.spare[side]:
            return WHOLE
        return UNFINISHED if augment(self, side) else IMPOSSIBLE


cdef inline void unlink(Cover cover, Cell cell, int move) noexcept nogil:
    toggle_link(cover, cell, move)
    note_loose(cover, cell)
    note_loose(cover, cell + cover.problem.offset[move])


cdef inline void obey_edges(Cover cover, Cell cell) noexcept nogil:
    """Follow a change at one square. An edge's other square has a change of its own."""
    cdef Node node = cover.nodes[cell]
    while cover.links[cell] & ~node.allowed:
        unlink(cover, cell, lowest_bit(cover.links[cell] & ~node.allowed))
    while node.forced & ~cover.links[cell]:
        toggle_link(cover, cell, lowest_bit(node.forced & ~cover.links[cell]))
    while count_bits(cover.links[cell]) > node.need:
        unlink(cover, cell, lowest_bit(cover.links[cell] & ~node.forced))


cdef u32 count_missing(Cover cover, int side) noexcept nogil:
    """Count the links that one colour lacks, and forget the squares that lack none."""
    cdef u32 index, kept = 0, missing = 0
    cdef Cell cell
    for index in range(cover.loose_count):
        cell = cover.loose[index]
        cover.is_loose[cell] = is_short(cover, cell)
        if cover.is_loose[cell]:
            cover.loose[kept] = cell
            kept += 1
            if cover.problem.colour(cell) == side:
                missing += cover.nodes[cell].need - count_bits(cover.links[cell])
    cover.loose_count = kept
    return missing


cdef bint augment(Cover cover, int side) noexcept nogil:
    """Grow disjoint trees of alternating paths from all short squares of one colour.

    A tree that meets a short square of the other colour flips that path and stops.
    """
    cdef u32 index, size = 0
    cdef Cell cell, target, root
    cdef MoveSet moves
    cdef bint gains, gained = False
    cdef int move
    for index in range(cover.loose_count):
        cell = cover.loose[index]
        if cover.problem.colour(cell) == side:
            cover.root[cell] = cover.forest[size] = cell
            size += 1
    index = 0
    while index < size:
        cell = cover.forest[index]
        root = cover.root[cell]
        index += 1
        if root == SPENT or cover.root[root] == SPENT:
            continue
        gains = cover.problem.colour(cell) == side
        moves = unlinked(cover, cell) if gains else tradable(cover, cell)
        while moves:
            move = lowest_bit(moves)
            moves = without_lowest(moves)
            target = cell + cover.problem.offset[move]
            if gains and cover.is_loose[target] and is_short(cover, target):
                toggle_link(cover, cell, move)
                flip_path(cover, cell, root)
                cover.root[root] = SPENT
                gained = True
                break
            if not cover.root[target]:
                cover.root[target] = root
                cover.way_back[target] = <u8>reverse(move)
                cover.forest[size] = target
                size += 1
    for index in range(size):
        cover.root[cover.forest[index]] = 0
    return gained


cdef inline void flip_path(Cover cover, Cell cell, Cell root) noexcept nogil:
    while cell != root:
        toggle_link(cover, cell, cover.way_back[cell])
        cell += cover.problem.offset[cover.way_back[cell]]
