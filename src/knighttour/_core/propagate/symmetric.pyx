"""Find a symmetric cover, and merge its loops by trades that are repeated on every image.

Once the edges on the axis are decided, this is the search for holes on the quotient graph, where
a square and its images are one vertex. One loop there may still be two on the board: then an
alternating path from a square to its own image twists them into one. Wherever a repair fails, the
search decides on an edge, which makes it complete.
"""

cimport cython
from libc.string cimport memcpy, memset

from ..bits cimport count_bits, draw_below, lowest_bit, u8, u32, u64, without_lowest
from ..moves cimport Cell, MoveSet, reverse
from ..problem cimport Problem
from ..engine cimport EXHAUSTED, FOUND, RUNNING, Outcome
from .two_factor cimport Cover, is_short, note_loose, toggle_copies, tradable, unlinked
from .edges cimport undecided
from .orbits cimport Images
from .merge cimport VARIED_ANYWAY, MergeSearch, join_pieces, leave_pieces, trace

cdef enum:
    ANY_SHORT = 0  # as the goal of a path
    TWISTS = 4     # tries between decisions


@cython.final
cdef class SymmetricSearch(MergeSearch):
    cdef Images images
    cdef MoveSet* wished

    def __init__(self, Problem problem, Images images, u64 seed):
        self.images, images.shuffled = images, seed and problem.squares < VARIED_ANYWAY
        self.prepare(problem, images, seed)
        self.wished = <MoveSet*>self.zeroed(problem.cells, sizeof(MoveSet))

    cdef Outcome branch(self, u64 limit) noexcept nogil:
        if self.decide_on_axis():
            return RUNNING
        cdef Cell cell = self.make_symmetric()
        if cell:
            return self.decide_at(cell)
        for _ in range(TWISTS):
            if not join_pieces(self):
                return leave_pieces(self, limit)
            trace(self)
            if self.is_one_loop():
                return FOUND
            cell = self.twistable()
            if not cell:
                return EXHAUSTED
            flip_a_path(self.cover, cell, self.cover.image[cell])
        return self.decide_at(cell)

    cdef Outcome decide_at(self, Cell cell) noexcept nogil:
        cdef MoveSet moves = undecided(self.cover, cell)
        for _ in range(draw_below(&self.random, count_bits(moves))):
            moves = without_lowest(moves)
        self.decide(cell, lowest_bit(moves))
        return RUNNING

    cdef bint decide_on_axis(self) noexcept nogil:
        """Decide on a move that is its own image, or leaves a square that is, if any is left."""
        cdef u32 length = self.images.axis_length, first = draw_below(&self.random, length), index
        cdef Cell cell
        cdef int move
        for index in range(first, first + length):
            cell = self.images.on_axis[index % length]
            move = self.problem.move_to(cell, self.cover.image[cell])
            if move < 0 and undecided(self.cover, cell):
                self.decide_at(cell)
                return True
            if move >= 0 and undecided(self.cover, cell) >> move & 1:
                self.decide(cell, move)
                return True
        return False

    cdef Cell make_symmetric(self) noexcept nogil:
        """Copy the links of each square that precedes its images, and mend the seams.

        Returns a square that stays short of a link, or 0.
        """
        cdef Cell cell, stuck = 0
        cdef MoveSet moves
        cdef int move
        memcpy(self.wished, self.cover.links, self.problem.cells)
        for cell in range(self.problem.first, self.problem.stop):
            self.cover.links[cell] = self.cover.nodes[cell].forced
        for cell in range(self.problem.first, self.problem.stop):
            moves = self.wished[cell] & ~self.cover.links[cell] if leads(self.cover, cell) else 0
            while moves and is_short(self.cover, cell):
                move, moves = lowest_bit(moves), without_lowest(moves)
                if is_short(self.cover, cell + self.problem.offset[move]):
                    toggle_copies(self.cover, cell, move)
        for cell in range(self.problem.first, self.problem.stop):
            while is_short(self.cover, cell) and not stuck:
                stuck = 0 if flip_a_path(self.cover, cell, ANY_SHORT) else cell
            if is_short(self.cover, cell):
                note_loose(self.cover, cell)
        return stuck

    cdef bint is_one_loop(self) noexcept nogil:
        """Of two or four loops, `trace` has gone round one, and so is at its start halfway."""
        return self.path[self.problem.squares // 2] != self.path[0]

    cdef Cell twistable(self) noexcept nogil:
        """A random square that undecided edges join to its image. Without one, no twist is left."""
        cdef Cell* part = self.cover.root  # borrowed, and handed back as zeros
        cdef Cell cell, chosen = 0
        cdef u32 seen = 0
        for cell in range(self.problem.first, self.problem.stop):
            if undecided(self.cover, cell) and not part[cell]:
                flood(self.cover, cell)
        for cell in range(self.problem.first, self.problem.stop):
            if part[cell] and part[cell] == part[self.cover.image[cell]]:
                seen += 1
                chosen = chosen if draw_below(&self.random, seen) else cell
        memset(part, 0, self.problem.cells * sizeof(Cell))
        return chosen


cdef inline bint leads(Cover cover, Cell cell) noexcept nogil:
    cdef Cell other = cell
    for _ in range(cover.copies):
        other = cover.image[other]
        if other < cell:
            return False
    return True


cdef void flood(Cover cover, Cell source) noexcept nogil:
    """Give what undecided edges reach the source as its root."""
    cdef u32 size = 1
    cdef Cell cell, target
    cdef MoveSet moves
    cover.root[source] = cover.forest[0] = source
    while size:
        size -= 1
        cell = cover.forest[size]
        moves = undecided(cover, cell)
        while moves:
            target, moves = cell + cover.problem.offset[lowest_bit(moves)], without_lowest(moves)
            if not cover.root[target]:
                cover.root[target], cover.forest[size] = source, target
                size += 1


cdef bint flip_a_path(Cover cover, Cell source, Cell goal) noexcept nogil:
    """Find a shortest path that leaves by a new link and alternates, and flip it on all images."""
    cdef int side = cover.problem.colour(source), move
    cdef u32 index = 0, size = 1
    cdef Cell cell, target
    cdef MoveSet moves
    cdef bint gains, done = False
    cover.root[source] = cover.forest[0] = source
    while index < size and not done:
        cell = cover.forest[index]
        index += 1
        gains = cover.problem.colour(cell) == side
        moves = unlinked(cover, cell) if gains else tradable(cover, cell)
        while moves and not done:
            move, moves = lowest_bit(moves), without_lowest(moves)
            target = cell + cover.problem.offset[move]
            if cover.root[target]:
                continue
            cover.root[target], cover.way_back[target] = source, <u8>reverse(move)
            cover.forest[size] = target
            size += 1
            if target == goal or (goal == ANY_SHORT and gains and is_short(cover, target)):
                done = flip_back(cover, target, source)
    for index in range(size):
        cover.root[cover.forest[index]] = 0
    return done


cdef bint flip_back(Cover cover, Cell tip, Cell source) noexcept nogil:
    """A path that meets its own image would flip an edge twice, so that is taken back."""
    cdef int side = cover.problem.colour(source)
    cdef Cell cell = tip
    while cell != source:
        if (cover.links[cell] >> cover.way_back[cell] & 1) != (cover.problem.colour(cell) == side):
            break
        cell = flip_one(cover, cell)
    if cell == source and count_bits(cover.links[source]) <= cover.nodes[source].need:
        return True
    while tip != cell:
        tip = flip_one(cover, tip)
    return False


cdef inline Cell flip_one(Cover cover, Cell cell) noexcept nogil:
    toggle_copies(cover, cell, cover.way_back[cell])
    return cell + cover.problem.offset[cover.way_back[cell]]
