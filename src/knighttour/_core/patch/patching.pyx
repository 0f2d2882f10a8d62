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
    MOST_HELD = 4       # links on each side of an exit:
    SIZE_PER_HELD = 20  # one for so many vertices of the smaller piece
    MOST_FAILURES = 8   # of a piece's exits, with one budget


@cython.final
cdef class Patching(Arena):
    def __init__(self, Matching matching):
        self.graph, self.matching, self.segments = matching.graph, matching, matching.segments
        self.most_work = matching.most_work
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
        cdef Segment* each = self.segments.each
        cdef u32 index, piece, other, size, taken = 0
        cdef Link link
        for index in range(self.exit_count):
            link, other = self.exits[index], draw_below(&self.matching.random, index + 1)
            self.exits[index] = self.exits[other]
            self.exits[other], each[self.segments.piece(link.vertex)].failures = link, 0
        for index in range(self.exit_count):
            link = self.exits[index]
            piece = self.segments.piece(link.vertex)
            other = self.segments.piece(self.graph.neighbour(link.vertex, link.move))
            if piece == other or each[piece].failures == MOST_FAILURES:
                continue
            if self.matching.work >= self.most_work and budget > SMALL_BUDGET:
                break
            size = min(each[piece].size, each[other].size)
            if force(self.matching, link, size, budget, may_lose):
                self.segments.unite(piece, other)  # or else the next round will tell
                taken += 1
            else:
                each[piece].failures += 1
        self.forced += taken
        return taken


cdef bint force(Matching matching, Link link, u32 size, u64 budget, bint may_lose) except -1 nogil:
    """Link an exit of a piece of this size, if that can be mended; else change nothing."""
    cdef i64 least = matching.size if matching.skips else matching.enough
    cdef Link pins[1 + 2 * MOST_HELD]
    cdef int count = 1, held = min(size // SIZE_PER_HELD, <u32>MOST_HELD)
    cdef Vertex beyond = matching.graph.neighbour(link.vertex, link.move)
    cdef bint is_good = False
    if matching.links[link.vertex] >> link.move & 1:
        return True
    matching.begin_trial()
    if matching.pin(link.vertex, link.move):
        # Or else a door may just change hands, with both of its links.
        pins[0] = link
        count += hold(matching, link.vertex, held, pins + count)
        count += hold(matching, beyond, held, pins + count)
        if may_lose:  # a narrow door lets only tips of one colour through
            matching.shake_tips()
        is_good = mend(matching, budget) and matching.size > least - (size if may_lose else 1)
        for link in pins[:count]:
            matching.unpin(link.vertex, link.move)
    return matching.end_trial(is_good)


cdef int hold(Matching matching, Vertex vertex, int most, Link* pins) noexcept nogil:
    """Pin the links that lead on from a pinned one, up to so many. List and count them."""
    cdef int count = 0
    while count < most and matching.loose(vertex):
        pins[count] = Link(vertex, lowest_bit(matching.loose(vertex)))
        matching.pin(vertex, pins[count].move)
        vertex, count = matching.graph.neighbour(vertex, pins[count].move), count + 1
    return count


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
