"""Joins the loops and the path of a matching into one, as `merge` does but without backtracking.

Most pieces join by a trade. One that has none is forced to take a move out, and the two gaps that
this leaves are mended. A piece that will not have that stays apart, which proves nothing.
"""

cimport cython

from ..arena cimport Arena
from ..bits cimport draw_below, i64, lowest_bit, u32, u64, without_lowest
from ..graph cimport Quad
from ..moves cimport MoveSet, Vertex
from .matching cimport Link, Matching
from .mending cimport mend
from .segments cimport LONGEST_SEGMENT, Segment

cdef enum:
    SMALL_PIECE = 1000  # a larger one is looked at only by the walls, where the doors are
    MOST_FAILURES = 8   # of a piece's exits, with one budget


@cython.final
cdef class Patching(Arena):
    def __init__(self, Matching matching):
        self.graph, self.matching, self.segments = matching.graph, matching, matching.segments
        self.exits = <Link*>self.unset(self.graph.size, sizeof(Link))

    cdef int trade_all(self) except -1 nogil:
        """Find the pieces and make their trades. List the exits of those that stay apart."""
        cdef u32 segment
        self.segments.find()
        self.exit_count = 0
        for segment in range(1, self.segments.count + 1):
            if is_apart(self, segment):  # a sample is enough for pieces that lie side by side
                trade_at(self, self.segments.each[segment].head)
        for segment in range(1, self.segments.count + 1):
            if is_apart(self, segment):
                trade_along(self, segment)
        return self.matching.spend(self.segments.count)

    cdef u32 force_exits(self, u64 budget, bint may_lose) except? 0 nogil:
        """Take one of those exits between each two pieces, and return how many that were.

        If it `may_lose`, an exit may cost any fewer vertices than it brings.
        """
        cdef u32 index, piece, other, taken = 0
        cdef Segment* each = self.segments.each
        cdef i64 least
        for index in range(self.exit_count):
            other = draw_below(&self.matching.random, index + 1)
            self.exits[index], self.exits[other] = self.exits[other], self.exits[index]
            each[self.segments.piece(self.exits[other].vertex)].failures = 0
        for index in range(self.exit_count):
            piece = self.segments.piece(self.exits[index].vertex)
            other = self.segments.piece(
                self.graph.neighbour(self.exits[index].vertex, self.exits[index].move)
            )
            if piece == other or each[piece].failures == MOST_FAILURES:
                continue
            least = self.matching.size if self.matching.skips else self.matching.enough
            if may_lose:
                least -= min(each[piece].size, each[other].size) - 1
            if self.force(self.exits[index], budget, least):
                self.segments.unite(piece, other)  # or else the next round will tell
                taken += 1
            else:
                each[piece].failures += 1
        self.forced += taken
        return taken

    cdef bint force(self, Link link, u64 budget, i64 least) except -1 nogil:
        """Link this move, if that can be mended to so many links; else change nothing."""
        cdef bint is_good = False
        if self.matching.links[link.vertex] >> link.move & 1:
            return True
        self.matching.begin_trial()
        if self.matching.pin(link.vertex, link.move):
            is_good = mend(self.matching, budget) and self.matching.size >= least
            self.matching.unpin(link.vertex, link.move)
        return self.matching.end_trial(is_good)


cdef inline bint is_apart(Patching patching, u32 segment) noexcept nogil:
    if not patching.segments.each[segment].length:
        return False
    return patching.segments.root(segment) != patching.segments.main


cdef int trade_along(Patching patching, u32 segment) except -1 nogil:
    cdef Vertex batch[LONGEST_SEGMENT]
    cdef u32 index, piece = patching.segments.root(segment), before
    cdef bint is_small = patching.segments.each[piece].size < SMALL_PIECE
    if patching.matching.skips and patching.segments.each[piece].size == 1:
        return 0
    for index in range(patching.segments.read(segment, batch)):
        if is_small or not patching.matching.is_in_the_open(batch[index]):
            before = patching.exit_count
            if list_exits(patching, batch[index]) and trade_at(patching, batch[index]):
                patching.exit_count = before
                if not is_apart(patching, segment):
                    break
    return patching.matching.spend(1)


cdef bint list_exits(Patching patching, Vertex vertex) noexcept nogil:
    cdef u32 piece = patching.segments.piece(vertex), before = patching.exit_count
    cdef MoveSet moves = patching.matching.unlinked(vertex)
    cdef Vertex target
    while moves and patching.exit_count < patching.graph.size:
        target = patching.graph.neighbour(vertex, lowest_bit(moves))
        if patching.segments.piece(target) != piece:
            if patching.matching.links[target] or not patching.matching.skips:
                patching.exits[patching.exit_count] = Link(vertex, lowest_bit(moves))
                patching.exit_count += 1
        moves = without_lowest(moves)
    return patching.exit_count > before


cdef bint trade_at(Patching patching, Vertex vertex) noexcept nogil:
    """Swap a link here and one of another piece for the other two sides of their quad."""
    cdef MoveSet moves = patching.matching.unlinked(vertex), ours, theirs
    cdef u32 piece = patching.segments.piece(vertex)
    cdef Vertex target, beside
    cdef Quad quad
    cdef int across
    while moves:
        across, moves = lowest_bit(moves), without_lowest(moves)
        target = patching.graph.neighbour(vertex, across)
        theirs = patching.matching.loose(target)
        ours = patching.graph.alongside(vertex, across, patching.matching.loose(vertex), theirs)
        while ours and patching.segments.piece(target) != piece:
            quad = patching.graph.quad(vertex, across, lowest_bit(ours), theirs)
            ours, beside = without_lowest(ours), patching.graph.neighbour(vertex, quad.along)
            if patching.graph.moves[beside] >> quad.far_across & 1:
                patching.matching.toggle_link(vertex, quad.along)
                patching.matching.toggle_link(target, quad.far_along)
                patching.matching.toggle_link(vertex, across)
                patching.matching.toggle_link(beside, quad.far_across)
                patching.segments.unite(piece, patching.segments.piece(target))
                patching.traded += 1
                return True
    return False
