"""Warnsdorff's rule, with ties by order, on 64-bit words: boards up to 8 by 8.

All accessibility counts are held as three bit planes, so a few word operations update a
square's neighbours, and a few more find the least accessible of them.
"""

cimport cython

from ..bits cimport as_written, bit, i64, lowest_bit, prefer, u8, u32, u64
from ..moves cimport Cell, Square, jump, shade
from ..problem cimport Problem
from ..search cimport EXHAUSTED, FOUND, RUNNING, Outcome, Search

cdef extern from *:
    "KT_DISPATCH(kt_climb)"
    void climb_best "kt_climb_best"(void* search) noexcept nogil

# A bitboard holds the 32 squares of one colour twice: by columns leftwards in its low half,
# and rightwards in its high half. Ties go to the moves upwards in the first order, then to
# those downwards in the second, so the winner is always the lowest bit.
ctypedef u64 Bitboard

cdef struct Tables:
    # For the squares of one colour, by either of their bits.
    Bitboard moves[64]       # each neighbour's bit in the order of ties
    Bitboard neighbours[64]  # both bits of each
    Bitboard itself[64]

cdef struct Planes:
    # For one colour: how many of its 8 moves each square lacks, and whether it is free.
    # A candidate lacks 7 at most, so it does no harm that 8 wraps round.
    Bitboard ones
    Bitboard twos
    Bitboard fours
    Bitboard free

cdef struct Knight:
    u64 square  # to take next
    u64 depth
    u64 stop    # the depth at which the budget is spent

cdef Tables TABLES[2]


cdef inline int low_bit(Square square) noexcept nogil:
    return 31 - (8 * square.col + square.row) // 2


cdef inline Bitboard both_bits(Square square) noexcept nogil:
    return bit(low_bit(square)) | bit(63 - low_bit(square))


cdef void fill_tables(Square square, int index) noexcept:
    cdef Tables* tables = TABLES + shade(square)
    cdef Square target
    cdef int move, low
    tables.itself[index] = both_bits(square)
    for move in range(8):
        target = jump(square, move)
        if 0 <= target.row < 8 and 0 <= target.col < 8:
            low = low_bit(target)
            tables.neighbours[index] |= both_bits(target)
            tables.moves[index] |= bit(low if target.row < square.row else 63 - low)


cdef Square each
for each.row in range(8):
    for each.col in range(8):
        fill_tables(each, low_bit(each))
        fill_tables(each, 63 - low_bit(each))


cdef inline void lose_move(Planes* planes, Bitboard squares) noexcept nogil:
    cdef Bitboard carry = squares & planes.ones
    planes.fours ^= carry & planes.twos
    planes.twos ^= carry
    planes.ones ^= squares


cdef inline void gain_move(Planes* planes, Bitboard squares) noexcept nogil:
    cdef Bitboard borrow = squares & ~planes.ones
    planes.fours ^= borrow & ~planes.twos
    planes.twos ^= borrow
    planes.ones ^= squares


cdef inline u64 least_accessible(Bitboard options, const Planes* planes) noexcept nogil:
    return lowest_bit(prefer(prefer(prefer(options, planes.fours), planes.twos), planes.ones))


@cython.final
cdef class PlaneSearch(Search):
    cdef Planes planes[2]      # these two by the parity of the depth
    cdef Cell cell_at[2][64]
    cdef Bitboard untried[65]  # by depth
    cdef u8 trail[65]          # the path, as bits, and then the square to take next
    cdef u64 first_colour, budget
    cdef bint stuck

    def __init__(self, Problem problem):
        cdef Square square = problem.square(problem.start)
        cdef int side, low
        self.set_up(problem, 1 << 16)
        self.first_colour, self.trail[0] = shade(square), low_bit(square)
        for square.row in range(problem.rows):
            for square.col in range(problem.cols):
                side, low = shade(square) ^ self.first_colour, low_bit(square)
                self.cell_at[side][low] = self.cell_at[side][63 - low] = problem.cell(square)
                if problem.present[problem.cell(square)]:
                    self.planes[side].free |= both_bits(square)
                    gain_move(self.planes + 1 - side, TABLES[shade(square)].neighbours[low])

    cdef inline const Tables* tables_at(self, u64 depth) noexcept nogil:
        return <const Tables*>as_written(<i64>(TABLES + ((depth ^ self.first_colour) & 1)))

    cdef Outcome advance(self, u64 limit) noexcept nogil:
        while self.nodes < limit:
            if self.stuck and not self.retreat():
                return EXHAUSTED
            self.budget = limit - self.nodes
            climb_best(<void*>self)
            if self.depth == self.problem.squares:
                return FOUND
        return RUNNING

    cdef bint retreat(self) noexcept nogil:
        cdef Planes before
        cdef u32 depth
        cdef u8 failed
        while self.depth > 1:
            self.depth = depth = self.depth - 1
            failed = self.trail[depth]
            self.planes[depth & 1].free |= self.tables_at(depth).itself[failed]
            gain_move(self.planes + (~depth & 1), self.tables_at(depth).neighbours[failed])
            self.untried[depth] ^= bit(failed)
            if self.untried[depth]:
                before = self.planes[depth & 1]
                gain_move(&before, self.tables_at(depth - 1).neighbours[self.trail[depth - 1]])
                self.trail[depth] = least_accessible(self.untried[depth], &before)
                return True
        return False


cdef inline void climb "kt_climb"(void* job) noexcept nogil:
    follow_rule(<PlaneSearch>job)


cdef inline void follow_rule(PlaneSearch search) noexcept nogil:
    """Take the least accessible square again and again, to a dead end or the budget's end."""
    cdef u64 depth = search.depth, side = depth & 1
    cdef Knight knight = Knight(search.trail[depth], depth, depth + search.budget)
    cdef Planes here = search.planes[side], there = search.planes[1 - side]
    cdef const Tables* ours = search.tables_at(depth)
    cdef const Tables* theirs = search.tables_at(depth + 1)
    # Two moves a turn, so that the colours need not swap registers.
    while take(search, &knight, ours, &here, &there):
        if not take(search, &knight, theirs, &there, &here):
            break
    search.nodes += knight.depth - search.depth
    search.depth, search.stuck = <u32>knight.depth, not search.untried[knight.depth]
    search.planes[side], search.planes[1 - side] = here, there


cdef inline bint take(
    PlaneSearch search, Knight* knight, const Tables* tables, Planes* here, Planes* there
) noexcept nogil:
    """Take the square in hand and choose the next; say whether to go on."""
    cdef Bitboard moves = tables.moves[knight.square], options = moves & there.free
    cdef u64 square = as_written(knight.square)  # or the load above would wait for an address
    search.path[knight.depth] = search.cell_at[knight.depth & 1][square]
    knight.depth += 1
    search.untried[knight.depth] = options
    # All options lose one neighbour alike, so the choice need not wait for that.
    cdef Bitboard scarce = moves & as_written(there.free & there.fours)
    if scarce:  # nearly always, so this need not be waited for either
        knight.square = lowest_bit(prefer(prefer(scarce, there.twos), there.ones))
    elif options:
        knight.square = least_accessible(options, there)
    search.trail[knight.depth] = knight.square
    lose_move(there, tables.neighbours[square])
    here.free ^= tables.itself[square]
    return options and knight.depth != knight.stop
