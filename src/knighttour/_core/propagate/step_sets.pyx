"""A cover, and for each square the set of steps that the clues still allow it.

A square can have step k only if its neighbours can have k - 1 and k + 1; an edge can
be used only between consecutive steps; and steps and squares pair off one to one.
On a closed tour the first step stands twice in a set, once more after the last.
"""

cimport cython
from libc.string cimport memcpy, memset

from ..bits cimport bit, ensure, lowest_bit, u8, u32, u64, without_lowest
from .constraints cimport Checkpoint
from .two_factor cimport Cover
from .edges cimport Edges
from ..moves cimport Cell, MoveSet, Square
from ..problem cimport Problem

cdef u64 EVEN_STEPS = 0x5555555555555555ULL


@cython.final
cdef class StepSets(Constraints):
    cdef int set_up(self, Problem problem) except -1:
        Cover.set_up(self, problem)
        cdef u32 step, word, span = problem.squares + problem.closed
        cdef Cell cell
        self.words = (span + 63) // 64
        self.sets = <u64*>self.zeroed(problem.cells, self.words * sizeof(u64))
        self.taken = <u64*>self.zeroed(self.words, sizeof(u64))
        self.scratch = <u64*>self.zeroed(self.words, sizeof(u64))
        self.beside = <u64*>self.zeroed(self.words, sizeof(u64))
        self.offered = <u64*>self.zeroed(self.words, sizeof(u64))
        self.stale = <u8*>self.zeroed(problem.cells, 1)
        # Each change drops a step of the square's colour from a set, or takes a step.
        self.step_room = <size_t>(span + 1) * (span // 2 + 3)
        self.step_trail = <StepChange*>self.zeroed(self.step_room, sizeof(StepChange))
        step = 0
        while not problem.clue[step]:
            step += 1
        cdef int first_colour = problem.colour(problem.clue[step]) ^ (step & 1)
        for cell in range(problem.first, problem.stop):
            if problem.present[cell]:
                self.stale[cell] = True
                for word in range(self.words):
                    self.set_of(cell)[word] = EVEN_STEPS << (problem.colour(cell) ^ first_colour)
                if span % 64:
                    self.set_of(cell)[self.words - 1] &= bit(span % 64) - 1
        if min(problem.rows, problem.cols) == 4 and problem.is_full() and problem.is_knights():
            split_in_halves(self, problem.clue[step], step)
        for step in range(problem.squares):
            if problem.clue[step]:
                self.pin(problem.clue[step], step)
        if problem.start:
            self.pin(problem.start, 0)
        if problem.end:
            self.pin(problem.end, problem.squares - 1)
        return 0

    cdef void pin(self, Cell cell, u32 step) noexcept nogil:
        cdef u64* keep = self.scratch
        memset(keep, 0, self.words * sizeof(u64))
        add(keep, step)
        if step == 0:
            add(keep, self.problem.squares if self.problem.closed else 0)
        narrow(self, cell, keep)

    cdef void exclude(self, Cell cell, u32 step) noexcept nogil:
        cdef u64* keep = self.scratch
        memcpy(keep, self.set_of(cell), self.words * sizeof(u64))
        drop(keep, step)
        narrow(self, cell, keep)

    cdef int only_step(self, Cell cell) noexcept nogil:
        """The square's step if just one is left, or -1."""
        cdef const u64* steps = self.set_of(cell)
        cdef int found = -1
        cdef u32 word
        cdef u64 rest
        for word in range(self.words):
            rest = steps[word]
            if word == self.problem.squares // 64:
                rest &= ~bit(self.problem.squares % 64)
            if rest:
                if found >= 0 or without_lowest(rest):
                    return -1
                found = 64 * word + lowest_bit(rest)
        return found

    cdef bint settle(self) noexcept nogil:
        while Edges.settle(self):
            if not review_stale(self) and not pair_off(self):
                return Cover.settle(self)
        return False

    cdef bint may_have(self, Cell cell, u32 step) noexcept nogil:
        return self.allows(cell, step)

    cdef Checkpoint checkpoint(self) noexcept nogil:
        return Checkpoint(self.now, self.step_changes)

    cdef void restore(self, Checkpoint checkpoint) noexcept nogil:
        cdef StepChange* change
        while self.step_changes > checkpoint.steps:
            self.step_changes -= 1
            change = self.step_trail + self.step_changes
            change.word[0] = change.before
        memset(self.stale, 0, self.problem.cells)
        self.reviewed = checkpoint.edges.changes
        self.undo(checkpoint.edges)


cdef inline bint is_outer(Problem problem, Cell cell) noexcept:
    cdef Square square = problem.square(cell)
    return (square.row if problem.rows == 4 else square.col) % 3 == 0


cdef void split_in_halves(StepSets self, Cell clue, u32 step) noexcept:
    """On 4 rows, a tour first takes the outer squares of one colour and the inner of the other."""
    cdef Problem problem = self.problem
    cdef u32 half = problem.squares // 2, other
    cdef bint early_kind = is_outer(problem, clue) ^ problem.colour(clue) ^ (step >= half), is_early
    cdef Cell cell
    for cell in range(problem.first, problem.stop):
        if problem.present[cell]:
            is_early = is_outer(problem, cell) ^ problem.colour(cell) == early_kind
            for other in range(half if is_early else 0, problem.squares if is_early else half):
                drop(self.set_of(cell), other)


cdef inline void add(u64* steps, u32 step) noexcept nogil:
    steps[step // 64] |= bit(step % 64)


cdef inline void drop(u64* steps, u32 step) noexcept nogil:
    steps[step // 64] &= ~bit(step % 64)


cdef inline bint has(const u64* steps, u32 step) noexcept nogil:
    return steps[step // 64] >> step % 64 & 1


cdef inline u64 following(const u64* steps, u32 word) noexcept nogil:
    """One word of the set of the steps just after these."""
    return steps[word] << 1 | (steps[word - 1] >> 63 if word else 0)


cdef inline u64 preceding(const u64* steps, u32 word, u32 words) noexcept nogil:
    return steps[word] >> 1 | (steps[word + 1] << 63 if word + 1 < words else 0)


cdef inline void assign(StepSets self, u64* word, u64 value) noexcept nogil:
    ensure(self.step_changes < self.step_room)
    self.step_trail[self.step_changes] = StepChange(word, word[0])
    self.step_changes += 1
    word[0] = value


cdef inline void narrow(StepSets self, Cell cell, u64* keep) noexcept nogil:
    """Drop from the square's set what is not in `keep`."""
    cdef u64* steps = self.set_of(cell)
    cdef u64 left = 0
    cdef u32 word, again = self.problem.squares
    cdef size_t changes = self.step_changes
    cdef int move
    if self.problem.closed and not (has(keep, 0) and has(keep, again)):
        drop(keep, 0)
        drop(keep, again)
    for word in range(self.words):
        if steps[word] & ~keep[word]:
            assign(self, steps + word, steps[word] & keep[word])
        left |= steps[word]
    if not left and not self.broken:
        self.broken, self.culprit = True, cell
    if self.step_changes != changes:
        self.stale[cell] = True
        for move in range(8):
            self.stale[cell + self.problem.offset[move]] |= self.nodes[cell].allowed >> move & 1


cdef bint review_stale(StepSets self) noexcept nogil:
    """Look once at each square whose surroundings changed; say whether there was one."""
    cdef Cell cell
    cdef bint any_stale = False
    while self.reviewed < self.now.changes:
        self.stale[self.trail[self.reviewed].cell] = True
        self.reviewed += 1
    for cell in range(self.problem.first, self.problem.stop):
        if self.stale[cell]:
            any_stale, self.culprit = True, cell
            review(self, cell)
            self.stale[cell] = False
            if self.broken:
                break
    return any_stale


cdef inline void review(StepSets self, Cell cell) noexcept nogil:
    cdef u32 word, words = self.words
    cdef u32 last = self.problem.squares - 1 + self.problem.closed
    cdef const u64* steps = self.set_of(cell)
    cdef const u64* theirs
    cdef u64* keep = self.scratch
    cdef u64* beside = self.beside   # the steps next to this square's
    cdef u64* offered = self.offered  # the steps that its neighbours can have
    cdef MoveSet moves = self.nodes[cell].allowed
    cdef u64 common, inner
    cdef int move
    for word in range(words):
        keep[word] = ~(<u64>0)
        beside[word] = following(steps, word) | preceding(steps, word, words)
        offered[word] = 0
    while moves:
        move = lowest_bit(moves)
        moves = without_lowest(moves)
        theirs = self.set_of(cell + self.problem.offset[move])
        common = 0
        for word in range(words):
            common |= theirs[word] & beside[word]
            offered[word] |= theirs[word]
        if not common:
            self.forbid(cell, move)
        elif self.nodes[cell].forced >> move & 1:
            keep_beside(self, keep, theirs)
    for word in range(words):
        inner = following(offered, word) | (word == 0)
        inner &= preceding(offered, word, words) | (bit(last % 64) if word == last // 64 else 0)
        keep[word] &= inner if self.nodes[cell].need == 2 else inner & ends(word, last)
    narrow(self, cell, keep)


cdef inline u64 ends(u32 word, u32 last) noexcept nogil:
    return (word == 0) | (bit(last % 64) if word == last // 64 else 0)


cdef inline void keep_beside(StepSets self, u64* keep, const u64* theirs) noexcept nogil:
    """Keep the steps next to a forced neighbour's."""
    cdef u32 word, again = self.problem.squares
    cdef bint keep_first = self.problem.closed and has(keep, 0) and (
        has(theirs, 1) or has(theirs, again - 1)
    )
    for word in range(self.words):
        keep[word] &= following(theirs, word) | preceding(theirs, word, self.words)
    if keep_first:
        add(keep, 0)
        add(keep, again)


cdef bint pair_off(StepSets self) noexcept nogil:
    """Place each step with one square left, and each square with one step left.

    Say whether that changed anything.
    """
    cdef size_t changes = self.step_changes
    cdef u32 word, count = self.problem.squares
    cdef u64 once, twice, wanted, lonely
    cdef Cell cell
    cdef int step
    for word in range((count + 63) // 64):
        wanted = ~self.taken[word]
        if word == count // 64:
            wanted &= bit(count % 64) - 1
        once = twice = 0
        for cell in range(self.problem.first, self.problem.stop):
            twice |= once & self.set_of(cell)[word]
            once |= self.set_of(cell)[word]
        if wanted & ~once:
            self.broken = True
            return True
        for cell in range(self.problem.first, self.problem.stop):
            lonely = self.set_of(cell)[word] & wanted & ~twice
            if lonely:
                settle_step(self, cell, 64 * word + lowest_bit(lonely))
    for cell in range(self.problem.first, self.problem.stop):
        step = self.only_step(cell)
        if step >= 0 and not self.is_taken(step):
            settle_step(self, cell, step)
    return self.step_changes != changes


cdef void settle_step(StepSets self, Cell cell, u32 step) noexcept nogil:
    """Give the step to this square alone, and tell the edges."""
    cdef u32 count = self.problem.squares
    cdef Cell other
    cdef int move, theirs, gap
    self.pin(cell, step)
    assign(self, self.taken + step // 64, self.taken[step // 64] | bit(step % 64))
    for other in range(self.problem.first, self.problem.stop):
        if self.allows(other, step) and other != cell:
            self.exclude(other, step)
    if not self.problem.closed and (step == 0 or step == count - 1):
        self.make_end(cell)
    for move in range(8):
        if self.nodes[cell].allowed >> move & 1:
            theirs = self.only_step(cell + self.problem.offset[move])
            gap = abs(theirs - <int>step)
            if theirs >= 0 and (gap == 1 or (self.problem.closed and gap == <int>count - 1)):
                self.force(cell, move)
