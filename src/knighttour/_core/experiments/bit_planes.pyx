"""Many single passes of Warnsdorff's rule with random ties, on bitboards of up to 64 squares.

All accessibility counts are held as three bit planes, so a few word operations update a
square's neighbours, and a few more find the least accessible of them. On one path each step
waits for the last, so several passes are interleaved.
"""

cimport cython

from ..bits cimport bit, count_ones, cpu_level, lowest_bit, nth_bit, prefer, scramble, u8, u64
from ..graph cimport Graph
from ..moves cimport MOVES, Square, Vertex
from .trials cimport Trials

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
    Bitboard neighbours[64]
    Knight knights[ABREAST]
    u64 squares


@cython.final
cdef class PlanePasses(Trials):
    cdef Race race
    cdef Knight fresh
    cdef int cols

    def __init__(self, Graph graph):
        cdef Vertex vertex, target
        cdef int index, move
        self.cols, self.race.squares = graph.cols, graph.size
        for index in range(graph.rows * graph.cols):
            vertex = graph.at_place(index)
            self.fresh.free |= <u64>graph.present[vertex] << index
            for move in range(MOVES):
                if graph.moves[vertex] >> move & 1:
                    target = graph.neighbour(vertex, move)
                    self.race.neighbours[index] |= bit(graph.place(target))
                else:
                    lose_move(&self.fresh, bit(index))

    cdef u64 repeat(self, Square start, u64 first_seed, u64 trials, u8* stuck) noexcept nogil:
        cdef u64 nodes = 0, done = 0
        cdef int lane
        self.fresh.square = bit(start.row * self.cols + start.col)
        while done < trials:
            for lane in range(ABREAST):
                self.race.knights[lane] = self.fresh
                self.race.knights[lane].random = scramble(scramble(first_seed + done + lane))
            race_best(&self.race)
            for lane in range(<int>min(<u64>ABREAST, trials - done)):
                nodes += self.race.squares - count_ones(self.race.knights[lane].free)
                stuck[done + lane] = self.race.knights[lane].free != 0
            done += ABREAST
        return nodes


cdef inline void race "kt_race"(void* job) noexcept nogil:
    cdef Race* race = <Race*>job
    cdef bint has_bmi2 = cpu_level() > 0
    cdef int lane
    for _ in range(race.squares):
        for lane in range(ABREAST):
            if race.knights[lane].square:
                step(race.knights + lane, race.neighbours, has_bmi2)


cdef inline void step(Knight* knight, const Bitboard* neighbours, bint has_bmi2) noexcept nogil:
    cdef Bitboard near = neighbours[lowest_bit(knight.square)]
    knight.free ^= knight.square
    # All options lose one neighbour alike, so the choice need not wait for that.
    cdef Bitboard best = prefer(prefer(near & knight.free, knight.fours), knight.twos)
    best = prefer(best, knight.ones)
    knight.random = knight.random * 6364136223846793005ULL + 1  # Knuth's multiplier
    knight.square = nth_bit(best, (knight.random >> 32) * count_ones(best) >> 32, has_bmi2)
    lose_move(knight, near)


cdef inline void lose_move(Knight* knight, Bitboard squares) noexcept nogil:
    cdef Bitboard carry = squares & knight.ones
    knight.fours ^= carry & knight.twos
    knight.twos ^= carry
    knight.ones ^= squares
