"""Mixes a tour by random trades, which keep its ends.

Four moves that form a loop form a parallelogram, and trading two opposite sides for the
other two leaves each square with as many links. That cuts loops off, which further trades join.
"""

cimport cython
from libc.string cimport memset

from ..arena cimport Arena
from ..bits cimport count_bits, draw, i32, lowest_bit, u32, u64, without_lowest
from ..moves cimport Cell, MoveSet, Square, reverse
from ..problem cimport Problem
from ..route cimport Listed, Route, blank_route
from ..watch cimport Watch

cdef enum:
    SWEEPS = 10         # fewer leave a trace of the blocks
    STIRS = 40          # around the loops that would not join
    NEARBY = 48         # steps, within which a trade is seen to cut nothing off
    SMALL = 1024        # squares; up to here a free end wanders too
    WANDERINGS = 20     # a square


def mixed(Problem problem, Route tour, u64 seed, Watch watch):
    cdef Mixer mixer = Mixer(problem, seed)
    mixer.link(tour)
    if not mixer.mix_freely(watch):
        # On a narrow board, loops may lie where no trade reaches them.
        mixer.link(tour)
        for _ in range(SWEEPS):
            with nogil:
                mixer.sweep(True, 0)
            watch.check()
    return mixer.route()


@cython.final
cdef class Mixer(Arena):
    cdef Problem problem
    cdef MoveSet* links
    cdef u32* piece_of     # by cell, from 1
    cdef u32* merged_into  # by piece
    cdef u32 apart
    cdef Cell start
    cdef u64 random

    def __init__(self, Problem problem, u64 seed):
        self.problem, self.random = problem, seed
        self.links = <MoveSet*>self.zeroed(problem.cells, 1)
        self.piece_of = <u32*>self.zeroed(problem.cells, sizeof(u32))
        self.merged_into = <u32*>self.zeroed(problem.squares // 4 + 3, sizeof(u32))

    cdef void link(self, Route tour) noexcept:
        cdef Square squares[513]
        cdef u32 done = 0, count, index
        cdef Cell cell, onward
        with nogil:
            memset(self.links, 0, self.problem.cells)
            tour.write_squares(0, 1, squares)
            self.start = cell = self.problem.cell(squares[0])
            while done + 1 < self.problem.squares:
                count = self.problem.squares - done - 1
                count = min(count, <u32>512)
                tour.write_squares(done, count + 1, squares)
                for index in range(count):
                    onward = self.problem.cell(squares[index + 1])
                    self.toggle(cell, self.problem.move_to(cell, onward))
                    cell = onward
                done += count

    cdef bint mix_freely(self, Watch watch) except -1:
        cdef int turn
        for turn in range(SWEEPS + STIRS):
            with nogil:
                self.sweep(False, 0 if turn < SWEEPS else self.piece_at(self.start))
                if turn + 1 >= SWEEPS:
                    self.find_pieces()
                    self.join_pieces(3)
                    while self.apart > 1 and self.join_pieces(0):
                        pass
            if self.apart == 1:
                return True
            watch.check()
        return False

    cdef inline void toggle(self, Cell cell, int move) noexcept nogil:
        self.links[cell] ^= 1 << move
        self.links[cell + self.problem.offset[move]] ^= 1 << reverse(move)

    cdef inline MoveSet tradable(self, Cell cell, int across) noexcept nogil:
        """The links of this square that run alongside a link of that neighbour."""
        cdef MoveSet shared = self.links[cell] & self.links[cell + self.problem.offset[across]]
        cdef MoveSet unless_linked = (self.links[cell] >> across & 1) - 1
        return shared & ~(1 << reverse(across)) & unless_linked

    cdef inline bint trade(self, Cell cell, int across, int along, bint wanted) noexcept nogil:
        """Without a branch, which chance would defeat: a trade not made toggles nothing."""
        cdef MoveSet* here = self.links + cell
        cdef i32 forward = self.problem.offset[along], over = self.problem.offset[across]
        cdef int made = wanted & ~(here[forward] >> across) & 1
        here[0] ^= made << along | made << across
        here[forward] ^= made << reverse(along) | made << across
        here[over] ^= made << along | made << reverse(across)
        here[(forward + over) * made] ^= made << reverse(along) | made << reverse(across)
        return made

    cdef void sweep(self, bint safely, u32 spared) noexcept nogil:
        """Offer a random trade at each square, but those deep in the piece that is spared."""
        cdef Cell cell
        cdef u64 noise = 0
        cdef MoveSet shared, others
        cdef int across, along
        for cell in range(self.problem.first, self.problem.stop):
            noise = noise >> 4 if cell & 15 and noise else draw(&self.random)
            across = noise & 7
            shared = self.tradable(cell, across)
            others = without_lowest(shared) & -<int>(noise >> 3 & 1)
            along = lowest_bit((others if others else shared) | 0x80)
            if spared and (not shared or self.is_deep_in(cell, spared)):
                continue
            if not safely or (shared and self.keeps_one_path(cell, across, along)):
                self.trade(cell, across, along, shared != 0)

    cdef bint is_deep_in(self, Cell cell, u32 piece) noexcept nogil:
        cdef int move
        for move in range(8):
            if self.piece_at(cell + self.problem.offset[move]) not in (0, piece):
                return False
        return True

    cdef bint keeps_one_path(self, Cell cell, int across, int along) noexcept nogil:
        """It does if the way on from one link soon enters the other in the same direction."""
        cdef Cell target = cell + self.problem.offset[across]
        cdef Cell beyond = target + self.problem.offset[along]
        cdef int move = along
        for _ in range(NEARBY):
            cell += self.problem.offset[move]
            if cell == target or cell == beyond or count_bits(self.links[cell]) < 2:
                return cell == target
            move = lowest_bit(self.links[cell] ^ 1 << reverse(move))
        return False

    cdef void find_pieces(self) noexcept nogil:
        cdef Cell cell
        memset(self.piece_of, 0, self.problem.cells * sizeof(u32))
        self.apart = 0
        self.follow(self.start)
        for cell in range(self.problem.first, self.problem.stop):
            if self.links[cell] and not self.piece_of[cell]:
                self.follow(cell)

    cdef inline void follow(self, Cell cell) noexcept nogil:
        cdef MoveSet onward = self.links[cell]
        cdef int move
        self.apart += 1
        self.piece_of[cell] = self.merged_into[self.apart] = self.apart
        while onward:
            move = lowest_bit(onward)
            cell += self.problem.offset[move]
            onward = 0 if self.piece_of[cell] else self.links[cell] ^ 1 << reverse(move)
            self.piece_of[cell] = self.apart

    cdef inline u32 piece_at(self, Cell cell) noexcept nogil:
        cdef u32 piece = self.piece_of[cell]
        while self.merged_into[piece] != piece:
            self.merged_into[piece] = self.merged_into[self.merged_into[piece]]
            piece = self.merged_into[piece]
        return piece

    cdef bint join_pieces(self, u64 rarity) noexcept nogil:
        """Trade between pieces, at the squares where these random bits are 0. True if any did."""
        cdef u32 before = self.apart, ours, theirs
        cdef Cell cell
        cdef MoveSet shared
        cdef int across
        for cell in range(self.problem.first, self.problem.stop):
            ours = self.piece_at(cell)
            if ours <= 1 or draw(&self.random) & rarity:  # a hole, or the path itself
                continue
            for across in range(8):
                shared = self.tradable(cell, across)
                theirs = self.piece_at(cell + self.problem.offset[across]) if shared else ours
                if theirs != ours and self.trade(cell, across, lowest_bit(shared), True):
                    self.merged_into[max(ours, theirs)] = min(ours, theirs)
                    self.apart -= 1
                    break
        return self.apart < before

    cdef Listed route(self):
        cdef Listed route = blank_route(self.problem)
        cdef Cell cell = self.start
        cdef MoveSet onward = self.links[cell]
        cdef u32 step
        cdef int move
        route.cells[0] = cell
        with nogil:
            for step in range(1, self.problem.squares):
                move = lowest_bit(onward)
                route.cells[step] = cell = cell + self.problem.offset[move]
                onward = self.links[cell] ^ 1 << reverse(move)
            if self.problem.squares <= SMALL and not (self.problem.end or self.problem.closed):
                self.wander(route.cells)
        return route

    cdef void wander(self, Cell* path) noexcept nogil:
        """The end joins a neighbour, and what lay beyond that one is turned round."""
        cdef u32 last = self.problem.squares - 1, low, high
        cdef int move, turns = WANDERINGS * last + 1000
        for _ in range(turns):
            move = draw(&self.random) & 7
            if self.problem.moves[path[last]] >> move & 1:
                low = high = last
                while path[low - 1] != path[last] + self.problem.offset[move]:
                    low -= 1
                while low < high:
                    path[low], path[high] = path[high], path[low]
                    low, high = low + 1, high - 1
