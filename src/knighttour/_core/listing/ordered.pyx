"""Every tour from one start, in the order of moves.

The last 32 squares are numbered afresh for a one-word bitboard search, which remembers the endings
that it found, since the same position comes up after many different prefixes. A symmetric tour
needs no endgame, as its prefix settles it.
"""

cimport cython
from libc.stdint cimport UINT32_MAX
from libc.string cimport memset

from ..bits cimport bit, ensure, lowest_bit, u8, u32, u64, without_lowest
from ..engine cimport EXHAUSTED, FOUND, RUNNING, Outcome
from ..goal cimport Goal
from ..moves cimport MOVES, MoveSet, MoveWord, Vertex
from ..search.accessibility cimport TAKEN
from ..search.pruned cimport PrunedSearch
from ..watch cimport Watch
from .base cimport Listing
from .degrees cimport Degrees, count_down, count_up, no_degrees, two_or_more

cdef enum:
    ENDGAME = 32       # squares; the last one of the prefix gets this number
    TABLES_ENDGAME = 20
    POSITION_BITS = 38  # the free squares, and the knight's
    CHOICES = 8 + (ENDGAME - 8) * (MOVES > 8)  # the most that a square has among those
    MEMO_BITS = 15
    LOGGED = 1 << 13    # endings
    BURST = 1 << 15

cdef struct Position:
    u32 free
    Degrees degrees
    u32 square
    u32 placed  # squares of the endgame

cdef struct Fork:
    # A position with several moves. Forced ones are played through, and never remembered.
    Position position
    MoveSet untried  # bit n stands for the square's n-th neighbour
    MoveSet fruitful
    bint known  # not to be written to the memo
    u64 tours
    u32 first   # how many tours of this endgame came before its own

cdef struct Memo:
    u64 key
    u32 tours
    MoveWord summary  # the number of the first of those tours, above a bit for each fruitful choice

cdef struct Ending:
    u8 squares[ENDGAME]


@cython.final
cdef class OrderedListing(Listing):
    cdef u32 target_depth         # of a prefix
    cdef bint counting
    cdef readonly u64 counted
    cdef u64 enough
    cdef u64 endgames             # so far; part of a memo's key, so it seldom needs clearing
    cdef Memo* memo
    cdef Fork stack[ENDGAME + 1]
    cdef int top                  # -1 between endgames
    cdef Vertex vertex_of[ENDGAME + 1]
    cdef u8 neighbours[ENDGAME + 1][CHOICES]
    cdef u32 reach[ENDGAME + 1]
    cdef u32 allowed[ENDGAME + 2]  # by place in the endgame, the squares that may stand there
    cdef Ending trail
    cdef Ending* log              # the latest endings, by their number
    cdef u64 played               # tours of this endgame so far
    cdef u32 copied, to_copy      # the next logged ending to use again, and how many are left
    cdef u8* number               # by vertex

    def __init__(self, Goal goal, options, edge):
        Listing.__init__(self, goal, options, edge)
        self.target_depth = max(<long>goal.graph.size - endgame_of(goal), 1)
        self.top = -1
        self.memo = <Memo*>self.zeroed(1 << MEMO_BITS, sizeof(Memo))
        self.log = <Ending*>self.zeroed(LOGGED, sizeof(Ending))
        self.number = <u8*>self.zeroed(goal.graph.room, 1)

    def count(self, Watch watch, u64 work, u64 enough):
        """Pass over tours for so many nodes, and add them up in `counted`. True at the end."""
        self.counting, self.enough = True, enough
        return self.drive(watch, work) != RUNNING

    cdef void leave_endgame(self) noexcept:
        self.top, self.to_copy = -1, 0

    cdef bint is_long_enough(self) noexcept nogil:
        if self.goal.symmetry is not None and self.depth > 1:
            return self.factor.now.joins == self.graph.size or self.depth == self.target_depth
        return self.depth == self.target_depth

    cdef bint has_another_soon(self) except -1 nogil:
        if self.goal.symmetry is not None:
            self.outcome = self.explore(self.nodes + self.graph.size)
            return self.outcome == FOUND
        return self.top >= 0 and self.play_endgame()

    cdef void follow_forced_edges(self) noexcept nogil:
        cdef u32 depth
        cdef Vertex vertex = self.path[self.depth - 1]
        cdef int move, back = self.graph.move_to(vertex, self.path[self.depth - 2])
        for depth in range(self.depth, self.graph.size):
            move = lowest_bit(self.factor.nodes[vertex].forced ^ bit(back))
            back = self.graph.reverse(vertex, move)
            self.path[depth] = vertex = self.graph.neighbour(vertex, move)
        self.nodes += self.graph.size - self.depth

    cdef Outcome explore(self, u64 limit) except -1 nogil:
        cdef Outcome outcome
        if self.counting and self.counted >= self.enough:
            return EXHAUSTED
        if self.top < 0:
            outcome = PrunedSearch.explore(self, limit)
            if outcome != FOUND:
                return outcome
            if self.goal.symmetry is not None:
                self.follow_forced_edges()
                return FOUND
            self.open_endgame()
        return FOUND if self.play_endgame() else RUNNING

    cdef void open_endgame(self) noexcept nogil:
        cdef u32 size = 0, square, place, degree
        cdef Vertex vertex, target
        cdef int move, index
        for vertex in range(self.graph.first, self.graph.stop):
            if self.access[vertex] < TAKEN:
                ensure(size < ENDGAME)
                self.vertex_of[size], self.number[vertex] = vertex, size
                size += 1
        self.vertex_of[ENDGAME] = self.path[self.target_depth - 1]
        for place in range(1, size + 1):
            self.allowed[place] = 0
        for square in range(ENDGAME + 1):
            if size <= square < ENDGAME:
                continue
            vertex, degree, self.reach[square] = self.vertex_of[square], 0, 0
            memset(self.neighbours[square], ENDGAME, CHOICES)  # which is never a choice
            for index in range(self.graph.degree()):
                move = self.order[index]
                target = self.graph.neighbour(vertex, move)
                if self.factor.nodes[vertex].allowed >> move & 1 and self.access[target] < TAKEN:
                    self.neighbours[square][degree] = self.number[target]
                    self.reach[square] |= bit(self.number[target])
                    degree += 1
            for place in range(1, size + 1):
                if square < size and may_stand(self, vertex, self.target_depth + place - 1):
                    self.allowed[place] |= bit(square)
        self.endgames += 1
        if self.endgames == bit(64 - POSITION_BITS):
            memset(self.memo, 0, sizeof(Memo) << MEMO_BITS)
            self.endgames = 1
        self.top = self.played = self.to_copy = 0
        cdef Position first = Position(bit(size) - 1, no_degrees(), ENDGAME, 0)
        for square in range(size):
            count_up(&first.degrees, self.reach[square])
        self.enter(&first, self.promising(&first))

    cdef inline Memo* memo_for(self, const Position* position, u64* key) noexcept nogil:
        key[0] = self.endgames << POSITION_BITS | <u64>position.square << 32 | position.free
        return self.memo + (key[0] * 0x9E3779B97F4A7C15ULL >> (64 - MEMO_BITS))

    cdef inline void enter(self, const Position* position, u32 choices) noexcept nogil:
        cdef Fork* fork = self.stack + self.top
        cdef u64 key
        cdef Memo* memo = self.memo_for(position, &key)
        fork[0] = Fork(position[0], 0, 0, True, 0, self.played)
        if memo.key != key:
            fork.untried, fork.known = self.as_moves(position.square, choices), False
        elif self.counting:
            fork.tours = memo.tours
            self.counted += memo.tours
        elif self.played - (memo.summary >> CHOICES) < LOGGED:
            fork.tours, self.to_copy, self.copied = memo.tours, memo.tours, memo.summary >> CHOICES
        else:
            fork.untried, fork.known = memo.summary & bit(CHOICES) - 1, False

    cdef inline u32 promising(self, const Position* position) noexcept nogil:
        """The squares onward, unless too many squares have become dead ends."""
        cdef u32 beside = self.reach[position.square] & position.free
        cdef u32 last = self.allowed[self.graph.size - self.target_depth]
        # A square with fewer than two free neighbours must be the next one or the last.
        cdef u32 tight = position.free & ~two_or_more(&position.degrees), stranded = tight & ~beside
        cdef u32 must_be_next = tight & (beside if stranded else ~last)
        if without_lowest(stranded) | stranded & ~last | without_lowest(must_be_next):
            return 0
        return (must_be_next or beside) & beside & self.allowed[position.placed + 1]

    cdef bint is_connected(self, u32 squares) noexcept nogil:
        """Where squares have many moves, a part that is cut off has no dead end to show it."""
        cdef u32 waiting = squares & -squares
        while waiting:
            squares &= ~waiting
            waiting = without_lowest(waiting) | self.reach[lowest_bit(waiting)] & squares
        return not squares

    cdef inline MoveSet as_moves(self, u8 square, u32 choices) noexcept nogil:
        cdef MoveSet moves = 0
        cdef int index
        for index in range(min(self.graph.degree(), <int>CHOICES)):
            moves |= (<u64>choices >> self.neighbours[square][index] & 1) << index
        return moves

    cdef bint play_endgame(self) noexcept nogil:
        """Go on to the next tour. False at the endgame's end, or after a burst."""
        cdef Fork* fork
        for _ in range(BURST):
            if self.to_copy:
                self.copy_ending()
                return True
            fork = self.stack + self.top
            if not fork.untried:
                self.leave(fork)
                if self.top < 0:
                    break
            elif self.play_next_move(fork) and not self.counting:
                self.hand_in()
                return True
        return False

    cdef inline bint play_next_move(self, Fork* fork) noexcept nogil:
        """And those that it forces, to a fork or a dead end; or to a tour, which gives True."""
        cdef Position position = fork.position
        cdef u32 choices = bit(self.neighbours[position.square][lowest_bit(fork.untried)])
        while choices and not without_lowest(choices):
            position.square = lowest_bit(choices)
            position.free ^= choices
            self.trail.squares[position.placed] = position.square
            position.placed += 1
            count_down(&position.degrees, self.reach[position.square], 0)
            choices = self.promising(&position)
        self.nodes += position.placed - fork.position.placed
        if choices and (self.graph.is_grid() or self.is_connected(position.free)):
            self.top += 1
            self.enter(&position, choices)
        else:
            credit(fork, not position.free)
            self.counted += not position.free
        return not position.free

    cdef inline void copy_ending(self) noexcept nogil:
        """This position came up before, so its tours end as they did then."""
        cdef Ending ending = self.log[self.copied % LOGGED]
        cdef u8 place, is_ours, placed = self.stack[self.top].position.placed
        for place in range(ENDGAME):
            is_ours = -(place < placed)
            ending.squares[place] ^= (ending.squares[place] ^ self.trail.squares[place]) & is_ours
        self.trail = ending
        self.nodes += self.graph.size - self.target_depth - placed
        self.copied += 1
        self.to_copy -= 1
        self.hand_in()

    cdef inline void hand_in(self) noexcept nogil:
        cdef Vertex* ending = self.path + self.target_depth
        cdef size_t place
        self.log[self.played % LOGGED] = self.trail
        self.played += 1
        for place in range(self.graph.size - self.target_depth):
            ending[place] = self.vertex_of[self.trail.squares[place]]

    cdef inline void leave(self, const Fork* fork) noexcept nogil:
        cdef u64 key
        cdef Memo* memo
        if not fork.known and fork.tours <= UINT32_MAX:
            memo = self.memo_for(&fork.position, &key)
            memo[0] = Memo(key, fork.tours, <MoveWord>fork.first << CHOICES | fork.fruitful)
        self.top -= 1
        if self.top >= 0:
            credit(self.stack + self.top, fork.tours)


cdef int endgame_of(Goal goal) noexcept:
    """Its squares. With more moves each, it would be lost for long in branches without a tour."""
    if goal.symmetry is not None:
        return 0
    return ENDGAME if goal.graph.is_grid() else TABLES_ENDGAME


cdef inline void credit(Fork* fork, u64 tours) noexcept nogil:
    """Close the move in hand, which led to this many tours."""
    cdef MoveSet rest = without_lowest(fork.untried)
    fork.fruitful |= fork.untried ^ rest if tours else 0
    fork.untried = rest
    fork.tours += tours


cdef bint may_stand(OrderedListing listing, Vertex vertex, u32 step) noexcept nogil:
    if not listing.factor.may_have(vertex, step):
        return False
    if step < listing.graph.size - 1:
        return listing.factor.nodes[vertex].need == 2
    if listing.goal.closed:
        return listing.graph.move_to(vertex, listing.goal.start) >= 0
    cdef int colour = listing.graph.colour(vertex)
    return listing.factor.nodes[vertex].need == 1 or listing.factor.now.spare[colour]
