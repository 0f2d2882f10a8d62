"""Solves a puzzle as a person would, to grade it. For each step it keeps the squares still open.

Each rule only strikes squares out, so the result does not depend on the order of looking, and a
mirror image has the same grade.
"""

cimport cython
from libc.string cimport memcpy, memset

from ..arena cimport Arena
from ..bits cimport bit, count_ones, lowest_bit, u32, u64, without_lowest
from ..graph cimport Graph
from ..moves cimport Vertex
from ..watch cimport Watch

cdef enum:
    BY_STEPS = 0       # a step lies a move from its two neighbours, and takes its square
    BY_SQUARES = 1     # a square that only one step can reach has that step
    LOOKING_AHEAD = 2  # of a step's two squares, one soon leads to a contradiction

cdef enum:
    LONGEST_EASY_GAP = 4  # moves

cdef enum Progress:
    CONTRADICTION
    STUCK
    CHANGED
    SOLVED


@cython.final
cdef class Reasoner(Arena):
    cdef Graph graph
    cdef u32 words, steps
    cdef u64* sets    # by step
    cdef u64* trial   # a copy, for looking ahead
    cdef u64* board
    cdef u64* near
    cdef u64* once
    cdef u64* twice

    def __init__(self, Graph graph):
        cdef Vertex vertex
        self.graph, self.steps, self.words = graph, graph.size, graph.room // 64 + 1
        self.sets = <u64*>self.zeroed(self.steps * self.words, sizeof(u64))
        self.trial = <u64*>self.zeroed(self.steps * self.words, sizeof(u64))
        self.board = <u64*>self.zeroed(self.words, sizeof(u64))
        self.near = <u64*>self.zeroed(self.words, sizeof(u64))
        self.once = <u64*>self.zeroed(self.words, sizeof(u64))
        self.twice = <u64*>self.zeroed(self.words, sizeof(u64))
        for vertex in range(graph.first, graph.stop):
            self.board[vertex // 64] |= <u64>graph.present[vertex] << vertex % 64

    def thin_out(self, dict clues, list spare, int level, Watch watch):
        """Take away each of the spare steps in order, if the others still solve the puzzle."""
        cdef int step, before, after, last = max(clues, default=0)
        for step in filter(clues.__contains__, spare):
            square, before, after = clues.pop(step), step, step
            while before and before not in clues:
                before -= 1
            while after <= last and after not in clues:
                after += 1
            is_long = level == BY_STEPS and after - before > LONGEST_EASY_GAP
            if is_long or not self.solves(clues, level, watch):
                clues[step] = square

    def solves(self, dict clues, int level, Watch watch):
        """Whether the rules up to this level place every step, which proves the tour unique."""
        cdef u32 step
        cdef Progress progress = CHANGED
        for step in range(self.steps):
            memcpy(self.sets + step * self.words, self.board, self.words * sizeof(u64))
        for step, square in clues.items():
            self.pin(self.sets, step - 1, self.graph.read(square))
        while progress == CHANGED:
            watch.check()
            with nogil:
                progress = self.deduce(self.sets, level)
                if progress == STUCK and level == LOOKING_AHEAD:
                    progress = self.look_ahead()
        return progress == SOLVED

    cdef void pin(self, u64* sets, u32 step, Vertex vertex) noexcept nogil:
        memset(sets + step * self.words, 0, self.words * sizeof(u64))
        sets[step * self.words + vertex // 64] = bit(vertex % 64)

    cdef inline u32 size(self, const u64* squares) noexcept nogil:
        cdef u32 word, count = 0
        for word in range(self.words):
            count += count_ones(squares[word]) if squares[word] else 0
        return count

    cdef Progress deduce(self, u64* sets, int level) noexcept nogil:
        cdef Progress progress = CHANGED
        cdef u32 step, words = self.words
        while progress == CHANGED:
            for step in range(1, self.steps):
                self.keep_near(sets + step * words, sets + (step - 1) * words)
            for step in range(self.steps - 1, 0, -1):
                self.keep_near(sets + (step - 1) * words, sets + step * words)
            progress = self.pair_off(sets, level)
        return progress

    cdef void keep_near(self, u64* squares, const u64* others) noexcept nogil:
        cdef u32 word
        self.graph.neighbourhood(others, self.near)
        for word in range(self.words):
            squares[word] &= self.near[word]

    cdef Progress pair_off(self, u64* sets, int level) noexcept nogil:
        cdef u64* squares
        cdef u64* taken = self.near
        cdef u32 step, word, size, placed = 0
        cdef u64 lonely, changes = 0
        for word in range(self.words):
            taken[word] = self.once[word] = self.twice[word] = 0
        for step in range(self.steps):
            squares = sets + step * self.words
            size = self.size(squares)
            placed += size == 1
            for word in range(self.words):
                if not size or (size == 1 and taken[word] & squares[word]):
                    return CONTRADICTION
                taken[word] |= squares[word] if size == 1 else 0
                self.twice[word] |= self.once[word] & squares[word]
                self.once[word] |= squares[word]
        if placed == self.steps:
            return SOLVED
        if level >= BY_SQUARES and self.size(self.once) < self.steps:
            return CONTRADICTION
        for step in range(self.steps):
            squares = sets + step * self.words
            for word in range(self.words if self.size(squares) > 1 else 0):
                lonely = squares[word] & ~self.twice[word] if level >= BY_SQUARES else 0
                changes |= lonely | squares[word] & taken[word]
                squares[word] &= ~taken[word]
                if lonely:
                    self.pin(sets, step, 64 * word + lowest_bit(lonely))
                    break
        return CHANGED if changes else STUCK

    cdef Progress look_ahead(self) noexcept nogil:
        cdef u32 step, word
        cdef u64* squares
        cdef u64 rest
        for step in range(self.steps):
            squares = self.sets + step * self.words
            for word in range(self.words if self.size(squares) == 2 else 0):
                rest = squares[word]
                while rest:
                    memcpy(self.trial, self.sets, self.steps * self.words * sizeof(u64))
                    self.pin(self.trial, step, 64 * word + lowest_bit(rest))
                    if self.deduce(self.trial, BY_SQUARES) == CONTRADICTION:
                        squares[word] ^= bit(lowest_bit(rest))
                        return CHANGED
                    rest = without_lowest(rest)
        return STUCK
