"""A 2-factor, and for each square the set of steps that the clues still allow it.

A square can have step k only if its neighbours can have k - 1 and k + 1; an edge can
be used only between consecutive steps; and steps and squares pair off one to one.
On a closed tour the first step stands twice in a set, once more after the last.
"""

cimport cython
from libc.string cimport memcpy, memset

from ..bits cimport bit, ensure, lowest_bit, u8, u32, u64, without_lowest
from ..goal cimport Goal
from ..graph cimport Graph
from ..moves cimport MoveSet, Vertex
from .constraints cimport Checkpoint, Constraints
from .edges cimport Edges
from .two_factor cimport TwoFactor

cdef u64 EVEN_STEPS = 0x5555555555555555ULL


@cython.final
cdef class StepSets(Constraints):
    cdef int set_up(self, Goal goal) except -1:
        TwoFactor.set_up(self, goal)
        cdef Graph graph = goal.graph
        cdef u32 step, word, span = graph.size + goal.closed
        cdef Vertex vertex
        cdef u64 steps = ~(<u64>0)
        self.words = (span + 63) // 64
        self.sets = <u64*>self.zeroed(graph.room, self.words * sizeof(u64))
        self.taken = <u64*>self.zeroed(self.words, sizeof(u64))
        self.scratch = <u64*>self.zeroed(self.words, sizeof(u64))
        self.beside = <u64*>self.zeroed(self.words, sizeof(u64))
        self.offered = <u64*>self.zeroed(self.words, sizeof(u64))
        self.stale = <u8*>self.zeroed(graph.room, 1)
        # Each change drops a step of the square's colour from a set, or takes a step.
        self.step_room = <size_t>(span + 1) * ((span >> graph.has_colours) + 3)
        self.step_trail = <StepChange*>self.zeroed(self.step_room, sizeof(StepChange))
        step = 0
        while not goal.clue[step]:
            step += 1
        cdef int first_colour = graph.colour(goal.clue[step]) ^ (step & 1)
        for vertex in range(graph.first, graph.stop):
            if graph.present[vertex]:
                self.stale[vertex] = True
                if graph.has_colours:
                    steps = EVEN_STEPS << (graph.colour(vertex) ^ first_colour)
                for word in range(self.words):
                    self.set_of(vertex)[word] = steps
                if span % 64:
                    self.set_of(vertex)[self.words - 1] &= bit(span % 64) - 1
        if graph.half(goal.clue[step]) >= 0:
            split_in_halves(self, goal.clue[step], step)
        for step in range(graph.size):
            if goal.clue[step]:
                self.pin(goal.clue[step], step)
        if goal.start:
            self.pin(goal.start, 0)
        if goal.end:
            self.pin(goal.end, graph.size - 1)
        return 0

    cdef void pin(self, Vertex vertex, u32 step) noexcept nogil:
        cdef u64* keep = self.scratch
        memset(keep, 0, self.words * sizeof(u64))
        add(keep, step)
        if step == 0:
            add(keep, self.graph.size if self.goal.closed else 0)
        narrow(self, vertex, keep)

    cdef void exclude(self, Vertex vertex, u32 step) noexcept nogil:
        cdef u64* keep = self.scratch
        memcpy(keep, self.set_of(vertex), self.words * sizeof(u64))
        drop(keep, step)
        narrow(self, vertex, keep)

    cdef int only_step(self, Vertex vertex) noexcept nogil:
        """The square's step if just one is left, or -1."""
        cdef const u64* steps = self.set_of(vertex)
        cdef int found = -1
        cdef u32 word
        cdef u64 rest
        for word in range(self.words):
            rest = steps[word]
            if word == self.graph.size // 64:
                rest &= ~bit(self.graph.size % 64)
            if rest:
                if found >= 0 or without_lowest(rest):
                    return -1
                found = 64 * word + lowest_bit(rest)
        return found

    cdef bint settle(self) noexcept nogil:
        while Edges.settle(self):
            if not review_stale(self) and not pair_off(self):
                return TwoFactor.settle(self)
        return False

    cdef bint may_have(self, Vertex vertex, u32 step) noexcept nogil:
        return self.allows(vertex, step)

    cdef Checkpoint checkpoint(self) noexcept nogil:
        return Checkpoint(self.now, self.step_changes)

    cdef void restore(self, Checkpoint checkpoint) noexcept nogil:
        cdef StepChange* change
        while self.step_changes > checkpoint.steps:
            self.step_changes -= 1
            change = self.step_trail + self.step_changes
            change.word[0] = change.before
        memset(self.stale, 0, self.graph.room)
        self.reviewed = checkpoint.edges.changes
        self.undo(checkpoint.edges)


cdef void split_in_halves(StepSets self, Vertex clue, u32 step) noexcept:
    """The clue tells which of the graph's halves comes first."""
    cdef u32 size = self.graph.size, other
    cdef int early_half = self.graph.half(clue) ^ (step >= size // 2)
    cdef Vertex vertex
    cdef bint is_early
    for vertex in range(self.graph.first, self.graph.stop):
        if self.graph.present[vertex]:
            is_early = self.graph.half(vertex) == early_half
            for other in range(size // 2 if is_early else 0, size if is_early else size // 2):
                drop(self.set_of(vertex), other)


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


cdef inline void narrow(StepSets self, Vertex vertex, u64* keep) noexcept nogil:
    """Drop from the square's set what is not in `keep`."""
    cdef u64* steps = self.set_of(vertex)
    cdef u64 left = 0
    cdef u32 word, again = self.graph.size
    cdef size_t changes = self.step_changes
    cdef int move
    if self.goal.closed and not (has(keep, 0) and has(keep, again)):
        drop(keep, 0)
        drop(keep, again)
    for word in range(self.words):
        if steps[word] & ~keep[word]:
            assign(self, steps + word, steps[word] & keep[word])
        left |= steps[word]
    if not left and not self.broken:
        self.broken, self.culprit = True, vertex
    if self.step_changes != changes:
        self.stale[vertex] = True
        for move in range(self.graph.degree()):
            self.stale[self.graph.neighbour(vertex, move)] |= self.nodes[vertex].allowed >> move & 1


cdef bint review_stale(StepSets self) noexcept nogil:
    """Look once at each square whose surroundings changed; say whether there was one."""
    cdef Vertex vertex
    cdef bint any_stale = False
    while self.reviewed < self.now.changes:
        self.stale[self.trail[self.reviewed].vertex] = True
        self.reviewed += 1
    for vertex in range(self.graph.first, self.graph.stop):
        if self.stale[vertex]:
            any_stale, self.culprit = True, vertex
            review(self, vertex)
            self.stale[vertex] = False
            if self.broken:
                break
    return any_stale


cdef inline void review(StepSets self, Vertex vertex) noexcept nogil:
    cdef u32 word, words = self.words
    cdef u32 last = self.graph.size - 1 + self.goal.closed
    cdef const u64* steps = self.set_of(vertex)
    cdef const u64* theirs
    cdef u64* keep = self.scratch
    cdef u64* beside = self.beside   # the steps next to this square's
    cdef u64* offered = self.offered  # the steps that its neighbours can have
    cdef MoveSet moves = self.nodes[vertex].allowed
    cdef u64 common, inner
    cdef int move
    for word in range(words):
        keep[word] = ~(<u64>0)
        beside[word] = following(steps, word) | preceding(steps, word, words)
        offered[word] = 0
    while moves:
        move = lowest_bit(moves)
        moves = without_lowest(moves)
        theirs = self.set_of(self.graph.neighbour(vertex, move))
        common = 0
        for word in range(words):
            common |= theirs[word] & beside[word]
            offered[word] |= theirs[word]
        if not common:
            self.forbid(vertex, move)
        elif self.nodes[vertex].forced >> move & 1:
            keep_beside(self, keep, theirs)
    for word in range(words):
        inner = following(offered, word) | (word == 0)
        inner &= preceding(offered, word, words) | (bit(last % 64) if word == last // 64 else 0)
        keep[word] &= inner if self.nodes[vertex].need == 2 else inner & ends(word, last)
    narrow(self, vertex, keep)


cdef inline u64 ends(u32 word, u32 last) noexcept nogil:
    return (word == 0) | (bit(last % 64) if word == last // 64 else 0)


cdef inline void keep_beside(StepSets self, u64* keep, const u64* theirs) noexcept nogil:
    """Keep the steps next to a forced neighbour's."""
    cdef u32 word, again = self.graph.size
    cdef bint keep_first = self.goal.closed and has(keep, 0) and (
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
    cdef u32 word, count = self.graph.size
    cdef u64 once, twice, wanted, lonely
    cdef Vertex vertex
    cdef int step
    for word in range((count + 63) // 64):
        wanted = ~self.taken[word]
        if word == count // 64:
            wanted &= bit(count % 64) - 1
        once = twice = 0
        for vertex in range(self.graph.first, self.graph.stop):
            twice |= once & self.set_of(vertex)[word]
            once |= self.set_of(vertex)[word]
        if wanted & ~once:
            self.broken = True
            return True
        for vertex in range(self.graph.first, self.graph.stop):
            lonely = self.set_of(vertex)[word] & wanted & ~twice
            if lonely:
                settle_step(self, vertex, 64 * word + lowest_bit(lonely))
    for vertex in range(self.graph.first, self.graph.stop):
        step = self.only_step(vertex)
        if step >= 0 and not self.is_taken(step):
            settle_step(self, vertex, step)
    return self.step_changes != changes


cdef void settle_step(StepSets self, Vertex vertex, u32 step) noexcept nogil:
    """Give the step to this square alone, and tell the edges."""
    cdef u32 count = self.graph.size
    cdef Vertex other
    cdef int move, theirs, gap
    self.pin(vertex, step)
    assign(self, self.taken + step // 64, self.taken[step // 64] | bit(step % 64))
    for other in range(self.graph.first, self.graph.stop):
        if self.allows(other, step) and other != vertex:
            self.exclude(other, step)
    if not self.goal.closed and (step == 0 or step == count - 1):
        self.make_end(vertex)
    for move in range(self.graph.degree()):
        if self.nodes[vertex].allowed >> move & 1:
            theirs = self.only_step(self.graph.neighbour(vertex, move))
            gap = abs(theirs - <int>step)
            if theirs >= 0 and (gap == 1 or (self.goal.closed and gap == <int>count - 1)):
                self.force(vertex, move)
