"""Warnsdorff's rule, with ties by order, on one 64-bit word: boards up to 8 by 8.

All accessibility counts are held as three bit planes, so a few word operations update a
square's neighbours, and a few more find the least accessible of them.
"""

cimport cython

from .bits cimport bit, highest_bit, if_any, lowest_bit, prefer, u8, u32, u64
from .moves cimport Cell, Square, jump
from .problem cimport Problem
from .search cimport EXHAUSTED, FOUND, RUNNING, Outcome, Search

cdef extern from *:
    "KT_DISPATCH(kt_climb)"
    void climb_best "kt_climb_best"(void* search) noexcept nogil

# Bit 8 * col + row is a square. The order of ties is then: of the moves upwards, the
# highest bit; failing those, the lowest bit.
ctypedef u64 Bitboard

cdef Bitboard NEIGHBOURS[64]
cdef Bitboard UPWARDS[64]

cdef struct Counts:
    # Each square's accessibility less one, modulo 8. A candidate's is at least one.
    Bitboard ones
    Bitboard twos
    Bitboard fours


cdef void fill_tables() noexcept:
    cdef int index, move
    cdef Square target
    for index in range(64):
        for move in range(8):
            target = jump(Square(index % 8, index // 8), move)
            if 0 <= target.row < 8 and 0 <= target.col < 8:
                NEIGHBOURS[index] |= bit(8 * target.col + target.row)
                if target.row < index % 8:
                    UPWARDS[index] |= bit(8 * target.col + target.row)


fill_tables()


cdef inline Counts count_down(Counts counts, Bitboard squares) noexcept nogil:
    cdef Bitboard borrow = squares & ~counts.ones
    return Counts(
        counts.ones ^ squares, counts.twos ^ borrow, counts.fours ^ (borrow & ~counts.twos)
    )


cdef inline Counts count_up(Counts counts, Bitboard squares) noexcept nogil:
    cdef Bitboard carry = squares & counts.ones
    return Counts(counts.ones ^ squares, counts.twos ^ carry, counts.fours ^ (carry & counts.twos))


cdef inline u64 best_of(Bitboard options, Counts counts, Bitboard upwards) noexcept nogil:
    options = prefer(prefer(prefer(options, ~counts.fours), ~counts.twos), ~counts.ones)
    # Bit 0 is set only to give `highest_bit` something when there is no move upwards.
    return if_any(options & upwards, highest_bit(options & upwards | 1), lowest_bit(options))


@cython.final
cdef class PlaneSearch(Search):
    cdef Counts counts
    cdef Bitboard free
    cdef Bitboard untried[65]  # by depth
    cdef Cell cell_at[64]
    cdef u8 trail[64]          # the path, as bits
    cdef u64 next_square, budget
    cdef bint stuck

    def __init__(self, Problem problem):
        cdef int row, col
        self.set_up(problem, 1 << 16)
        self.counts = count_down(self.counts, ~(<Bitboard>0))
        for col in range(problem.cols):
            for row in range(problem.rows):
                self.cell_at[8 * col + row] = problem.cell(Square(row, col))
                if problem.present[self.cell_at[8 * col + row]]:
                    self.free |= bit(8 * col + row)
                    self.counts = count_up(self.counts, NEIGHBOURS[8 * col + row])
        cdef Square start = problem.square(problem.start)
        self.next_square = 8 * start.col + start.row

    cdef Outcome advance(self, u64 limit) noexcept nogil:
        while self.nodes < limit:
            if self.stuck and not self.retreat():
                return EXHAUSTED
            self.budget = limit - self.nodes
            climb_best(<void*>self)
            if not self.free:
                return FOUND
        return RUNNING

    cdef bint retreat(self) noexcept nogil:
        cdef u8 failed
        while self.depth > 1:
            self.depth -= 1
            failed = self.trail[self.depth]
            self.free |= bit(failed)
            self.counts = count_up(self.counts, NEIGHBOURS[failed])
            self.untried[self.depth] ^= bit(failed)
            if self.untried[self.depth]:
                self.next_square = best_of(
                    self.untried[self.depth],
                    count_up(self.counts, NEIGHBOURS[self.trail[self.depth - 1]]),
                    UPWARDS[self.trail[self.depth - 1]],
                )
                return True
        return False


cdef inline void climb "kt_climb"(void* job) noexcept nogil:
    follow_rule(<PlaneSearch>job)


cdef inline void follow_rule(PlaneSearch search) noexcept nogil:
    cdef Counts counts = search.counts, before
    cdef Bitboard free = search.free, options = 1
    cdef Cell* path = search.path
    cdef u64 square = search.next_square, depth = search.depth, stop = depth + search.budget
    while depth != stop:
        search.trail[depth], path[depth] = square, search.cell_at[square]
        depth += 1
        free ^= bit(square)
        search.untried[depth] = options = NEIGHBOURS[square] & free
        # All options lose one neighbour alike, so the choice need not wait for that.
        before, counts = counts, count_down(counts, NEIGHBOURS[square])
        if not options:
            break
        square = best_of(options, before, UPWARDS[square])
    search.nodes += depth - search.depth
    search.depth, search.next_square, search.stuck = <u32>depth, square, not options
    search.counts, search.free = counts, free
