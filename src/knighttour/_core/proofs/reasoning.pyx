"""Solves a puzzle as a person would, to grade it. For each step it keeps the squares still open.

Each rule only strikes squares out, so the result does not depend on the order of looking, and a
mirror image has the same grade.
"""

cimport cython
from libc.string cimport memcpy

from ..arena cimport Arena
from ..bits cimport bit, count_ones, ensure, lowest_bit, u8, u32, u64, without_lowest
from ..graph cimport Graph
from ..moves cimport Vertex
from ..watch cimport Watch

cdef enum:
    BY_STEPS = 0       # a step lies a move from its two neighbours, and takes its square
    BY_SQUARES = 1     # a square that only one step can reach has that step
    LOOKING_AHEAD = 2  # of a step's two squares, one soon leads to a contradiction

cdef enum:
    LONGEST_EASY_GAP = 4  # moves

cdef struct Strike:
    u64 squares
    u32 step
    u32 word

cdef struct Claims:
    # The steps that a square is still open to.
    u32 count
    u32 mixed  # their XOR, which of one step is that step


@cython.final
cdef class Reasoner(Arena):
    cdef Graph graph
    cdef Watch watch
    cdef int level
    cdef u32 words, steps, placed
    cdef u64* sets        # by step
    cdef u32* sizes
    cdef Claims* claims   # by vertex
    cdef u64* near
    cdef Strike* trail
    cdef size_t strikes
    cdef u32* changed     # a ring of steps, whose consequences are still to draw
    cdef u8* is_changed
    cdef size_t first_changed, stop_changed
    cdef Vertex* lonely   # squares that one step is left for
    cdef u32 lonely_count
    cdef bint is_broken

    def __init__(self, Graph graph):
        cdef Vertex vertex
        cdef u32 step, mixed = 0
        self.graph, self.steps, self.words = graph, graph.size, graph.room // 64 + 1
        self.sets = <u64*>self.zeroed(self.steps * self.words, sizeof(u64))
        self.sizes = <u32*>self.zeroed(self.steps, sizeof(u32))
        self.claims = <Claims*>self.zeroed(graph.room, sizeof(Claims))
        self.near = <u64*>self.zeroed(self.words, sizeof(u64))
        self.trail = <Strike*>self.unset(<size_t>self.steps * self.steps, sizeof(Strike))
        self.changed = <u32*>self.zeroed(self.steps, sizeof(u32))
        self.is_changed = <u8*>self.zeroed(self.steps, 1)
        self.lonely = <Vertex*>self.zeroed(self.steps, sizeof(Vertex))
        for vertex in range(graph.first, graph.stop):
            self.near[vertex // 64] |= <u64>graph.present[vertex] << vertex % 64
        for step in range(self.steps):
            memcpy(self.sets + step * self.words, self.near, self.words * sizeof(u64))
            self.sizes[step], mixed = self.steps, mixed ^ step
        for vertex in range(graph.first, graph.stop):
            self.claims[vertex] = Claims(self.steps, mixed)
        self.placed = self.steps == 1

    def solves(self, dict clues, int level, Watch watch):
        """Whether the rules up to this level place every step, which proves the tour unique."""
        self.begin(level, watch)
        self.give(clues, clues)
        if level == LOOKING_AHEAD:
            self.look_ahead(self.steps)
        return self.placed == self.steps and not self.is_broken

    def thin_out(self, dict clues, list spare, int level, Watch watch):
        """Take away each of the spare steps in order, if the others still solve the puzzle."""
        self.begin(level, watch)
        spare = [step for step in spare if step in clues]
        self.give(clues, clues.keys() - spare)
        if spare:
            self.thin(clues, spare)

    cdef int thin(self, dict clues, list spare) except -1:
        """All other clues have been given. Halving lets many tries share what those lead to."""
        cdef size_t mark = self.strikes
        if len(spare) == 1:
            if self.is_needless(clues, spare[0]):
                del clues[spare[0]]
        else:
            earlier, later = spare[:len(spare) // 2], spare[len(spare) // 2:]
            self.give(clues, later)
            self.thin(clues, earlier)
            self.undo(mark)
            self.give(clues, [step for step in earlier if step in clues])
            self.thin(clues, later)
        self.undo(mark)
        return 0

    cdef bint is_needless(self, dict clues, int step) except -1:
        """With it the clues solve the puzzle, so it is enough that the rules place it again."""
        cdef int before = step - 1, after = step + 1
        if self.level == LOOKING_AHEAD:
            self.look_ahead(step - 1)
        if self.level == BY_STEPS:
            while before and before not in clues:
                before -= 1
            while after <= <int>self.steps and after not in clues:
                after += 1
        return self.sizes[step - 1] == 1 and after - before <= LONGEST_EASY_GAP

    cdef void begin(self, int level, Watch watch) noexcept:
        cdef u32 step
        self.level, self.watch = level, watch
        self.undo(0)
        for step in range(self.steps):
            self.note(step)

    cdef int give(self, dict clues, steps) except -1:
        self.watch.check()
        for step in steps:
            self.pin(step - 1, self.graph.read(clues[step]))
        with nogil:
            self.deduce()
        return 0

    cdef inline void note(self, u32 step) noexcept nogil:
        if not self.is_changed[step]:
            self.is_changed[step], self.changed[self.stop_changed % self.steps] = True, step
            self.stop_changed += 1

    cdef inline void strike(self, u32 step, u32 word, u64 squares) noexcept nogil:
        cdef u64* held = self.sets + step * self.words + word
        cdef Claims* claims
        squares &= held[0]
        if not squares:
            return
        ensure(self.strikes < <size_t>self.steps * self.steps)
        self.trail[self.strikes], held[0] = Strike(squares, step, word), held[0] ^ squares
        self.strikes += 1
        self.resize(step, self.sizes[step] - count_ones(squares))
        self.is_broken |= not self.sizes[step]
        self.note(step)
        while squares:
            claims = self.claims + 64 * word + lowest_bit(squares)
            claims[0] = Claims(claims.count - 1, claims.mixed ^ step)
            squares = without_lowest(squares)
            if claims.count <= 1 and self.level >= BY_SQUARES:
                self.is_broken |= not claims.count
                if claims.count:
                    self.lonely[self.lonely_count] = claims - self.claims
                    self.lonely_count += 1

    cdef inline void resize(self, u32 step, u32 size) noexcept nogil:
        self.placed += (size == 1) - (self.sizes[step] == 1)
        self.sizes[step] = size

    cdef void undo(self, size_t mark) noexcept nogil:
        """To a mark that was taken when nothing was left to deduce."""
        cdef Strike strike
        cdef Claims* claims
        while self.first_changed < self.stop_changed:
            self.next_changed()
        self.lonely_count, self.is_broken = 0, False
        while self.strikes > mark:
            self.strikes -= 1
            strike = self.trail[self.strikes]
            self.sets[strike.step * self.words + strike.word] |= strike.squares
            self.resize(strike.step, self.sizes[strike.step] + count_ones(strike.squares))
            while strike.squares:
                claims = self.claims + 64 * strike.word + lowest_bit(strike.squares)
                claims[0] = Claims(claims.count + 1, claims.mixed ^ strike.step)
                strike.squares = without_lowest(strike.squares)

    cdef inline u32 next_changed(self) noexcept nogil:
        cdef u32 step = self.changed[self.first_changed % self.steps]
        self.first_changed, self.is_changed[step] = self.first_changed + 1, False
        return step

    cdef void pin(self, u32 step, Vertex vertex) noexcept nogil:
        cdef u32 word
        for word in range(self.words):
            self.strike(step, word, ~(bit(vertex % 64) if word == vertex // 64 else 0))

    cdef void deduce(self) noexcept nogil:
        cdef Vertex vertex
        while not self.is_broken and (self.lonely_count or self.first_changed < self.stop_changed):
            if self.lonely_count:
                self.lonely_count -= 1
                vertex = self.lonely[self.lonely_count]
                if self.sizes[self.claims[vertex].mixed] > 1:
                    self.pin(self.claims[vertex].mixed, vertex)
            else:
                self.follow_up(self.next_changed())

    cdef void follow_up(self, u32 step) noexcept nogil:
        cdef const u64* squares = self.sets + step * self.words
        cdef u32 word, other
        cdef Vertex vertex
        self.graph.neighbourhood(squares, self.near)
        for word in range(self.words):
            if step:
                self.strike(step - 1, word, ~self.near[word])
            if step + 1 < self.steps:
                self.strike(step + 1, word, ~self.near[word])
        if self.sizes[step] == 1:
            vertex, other = self.square_of(step, 0), 0
            while self.claims[vertex].count > 1:
                # The last of the others is known without a search.
                if self.claims[vertex].count == 2:
                    other = self.claims[vertex].mixed ^ step
                if other != step:
                    self.strike(other, vertex // 64, bit(vertex % 64))
                other += 1

    cdef inline Vertex square_of(self, u32 step, Vertex after) noexcept nogil:
        """Its first open square past that one."""
        cdef const u64* squares = self.sets + step * self.words
        cdef u32 word = after // 64
        cdef u64 rest = squares[word] & ~(2 * bit(after % 64) - 1)
        while not rest:
            word += 1
            rest = squares[word]
        return 64 * word + lowest_bit(rest)

    cdef int look_ahead(self, u32 wanted) except -1:
        """At each step in turn, until that one is placed or a whole round has brought nothing."""
        cdef u32 step = min(wanted, self.steps - 1), idle = 0
        while idle < self.steps and not self.is_broken:
            if wanted < self.steps and self.sizes[wanted] == 1:
                break
            if self.sizes[step] == 2:
                self.watch.check()
                with nogil:
                    idle *= not self.decides(step)
            step, idle = (step + 1) % self.steps, idle + 1
        return 0

    cdef bint decides(self, u32 step) noexcept nogil:
        cdef Vertex vertex = 0
        cdef size_t mark = self.strikes
        cdef bint is_wrong
        for _ in range(2):
            vertex = self.square_of(step, vertex)
            self.pin(step, vertex)
            self.deduce()
            is_wrong = self.is_broken
            self.undo(mark)
            if is_wrong:
                self.strike(step, vertex // 64, bit(vertex % 64))
                self.deduce()
                return True
        return False
