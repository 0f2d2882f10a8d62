"""Many single passes of Warnsdorff's rule with random ties, on bitboards of up to 64 squares.

All accessibility counts are held as three bit planes, so a few word operations update a
square's neighbours, and a few more find the least accessible of them. On one path each step
waits for the last, so several passes are interleaved.
"""

cimport cython

from ..bits cimport bit, count_ones, has_quick_pdep, lowest_bit, nth_bit, prefer, scramble, u64
from ..graph cimport Graph
from ..moves cimport MOVES, Vertex
from .trials cimport Pass, Trials

cdef extern from *:
    "KT_DISPATCH(kt_race)"
    void race_best "kt_race_best"(void* job) noexcept nogil

ctypedef u64 Bitboard  # a bit a square, row by row

cdef enum:
    ABREAST = 4

cdef struct Knight:
    # How many of its 8 moves each square lacks. A candidate lacks 7 at most before
    # the knight's own square is counted, so it does no harm that 8 wraps round.
    Bitboard ones
    Bitboard twos
    Bitboard fours
    Bitboard free
    Bitboard square  # to take next; 0 once it is stuck
    u64 random

cdef struct Race:
    const Bitboard* neighbours
    Knight knights[ABREAST]
    u64 squares


@cython.final
cdef class PlanePasses(Trials):
    cdef Bitboard neighbours[64]
    cdef Knight fresh

    def __init__(self, Graph graph):
        cdef Vertex vertex, target
        cdef int index, move
        self.graph = graph
        for index in range(graph.rows * graph.cols):
            vertex = graph.at_place(index)
            self.fresh.free |= <u64>graph.present[vertex] << index
            for move in range(MOVES):
                if graph.moves[vertex] >> move & 1:
                    target = graph.neighbour(vertex, move)
                    self.neighbours[index] |= bit(graph.place(target))
                else:
                    lose_move(&self.fresh, bit(index))

    cdef int make(self, Pass* passes, size_t count) except -1 nogil:
        """It keeps no paths."""
        cdef Race race
        cdef int lane, lanes
        race.neighbours, race.squares = self.neighbours, self.graph.size
        while count:
            lanes = min(count, <size_t>ABREAST)
            for lane in range(ABREAST):
                race.knights[lane] = self.fresh
            for lane in range(lanes):
                race.knights[lane].square = bit(self.graph.place(passes[lane].start))
                race.knights[lane].random = scramble(scramble(passes[lane].seed))
            race_best(&race)
            for lane in range(lanes):
                passes[lane].length = race.squares - count_ones(race.knights[lane].free)
            passes, count = passes + lanes, count - lanes
        return 0


cdef inline void race "kt_race"(void* job) noexcept nogil:
    cdef Race* race = <Race*>job
    cdef bint by_pdep = has_quick_pdep()
    cdef const Bitboard* neighbours = race.neighbours
    cdef int lane
    for _ in range(race.squares):
        for lane in range(ABREAST):
            if race.knights[lane].square:
                step(race.knights + lane, neighbours, by_pdep)


cdef inline void step(Knight* knight, const Bitboard* neighbours, bint by_pdep) noexcept nogil:
    cdef Bitboard near = neighbours[lowest_bit(knight.square)]
    knight.free ^= knight.square
    # All options lose one neighbour alike, so the choice need not wait for that.
    cdef Bitboard best = prefer(prefer(near & knight.free, knight.fours), knight.twos)
    best = prefer(best, knight.ones)
    knight.random = knight.random * 6364136223846793005ULL + 1  # Knuth's multiplier
    knight.square = nth_bit(best, (knight.random >> 32) * count_ones(best) >> 32, by_pdep)
    lose_move(knight, near)


cdef inline void lose_move(Knight* knight, Bitboard squares) noexcept nogil:
    cdef Bitboard carry = squares & knight.ones
    knight.fours ^= carry & knight.twos
    knight.twos ^= carry
    knight.ones ^= squares
