"""Every tour from one start, in the order of moves.

The pruned search finds each prefix that may lead somewhere. Its last 32 squares are
then numbered afresh for a one-word bitboard search, which remembers the endings that it
found, since the same position comes up after many different prefixes. A symmetric tour needs no
endgame, as its prefix settles it.
"""

cimport cython
from libc.string cimport memset

from ..bits cimport bit, ensure, lowest_bit, u8, u32, u64, without_lowest
from ..engine cimport EXHAUSTED, FOUND, RUNNING, Outcome
from ..goal cimport Goal
from ..moves cimport MOVES, Vertex
from ..watch cimport Watch
from .accessibility cimport TAKEN
from .backtrack cimport NO_MOVES
from .batch cimport Batch
from .pruned cimport PrunedSearch

cdef enum:
    ENDGAME = 32       # squares; the last one of the prefix gets this number
    POSITION_BITS = 38  # the free squares, and the knight's
    MEMO_BITS = 15
    LOGGED = 1 << 13    # endings
    BURST = 1 << 16

cdef u32 UNKNOWN = 0xFFFFFFFF

cdef struct Position:
    u32 free
    u32 tight   # the free squares with fewer than two free neighbours, or UNKNOWN
    u8 square
    u8 untried  # bit n stands for the square's n-th neighbour
    u8 fruitful
    bint known  # not to be written to the memo
    u32 tours
    u32 first   # how many tours of this endgame came before its own

cdef struct Memo:
    u64 key
    u32 tours
    u32 summary  # the number of the first of those tours, above eight bits for the fruitful moves

cdef struct Ending:
    u8 squares[ENDGAME]


@cython.final
cdef class Listing(PrunedSearch):
    cdef u32 target_depth         # of a prefix
    cdef bint counting
    cdef readonly u64 counted
    cdef u64 enough
    cdef u64 endgames             # so far; part of a memo's key, so it seldom needs clearing
    cdef Memo* memo
    cdef Position stack[ENDGAME + 1]
    cdef int top                  # -1 between endgames
    cdef Vertex vertex_of[ENDGAME + 1]
    cdef u8 neighbours[ENDGAME + 1][8]
    cdef u32 reach[ENDGAME + 1]
    cdef u32 allowed[ENDGAME + 1]  # by place in the endgame, the squares that may stand there
    cdef Ending trail
    cdef Ending* log              # the latest endings, by their number
    cdef u32 played               # tours of this endgame so far
    cdef u32 copied, to_copy      # the next logged ending to use again, and how many are left
    cdef u8* number               # by vertex

    def __init__(self, Goal goal, options, edge):
        """`edge` is None, or two squares: a given one, and one that must come next to it."""
        cdef Vertex source, target
        PrunedSearch.__init__(self, goal, options)
        if edge is not None:
            source, target = [goal.graph.read(square) for square in edge]
            self.factor.force(source, goal.graph.move_to(source, target))
        self.target_depth = max(<long>goal.graph.size - (0 if goal.symmetry else ENDGAME), 1)
        self.top = -1
        self.memo = <Memo*>self.zeroed(1 << MEMO_BITS, sizeof(Memo))
        self.log = <Ending*>self.zeroed(LOGGED, sizeof(Ending))
        self.number = <u8*>self.zeroed(goal.graph.room, 1)

    def count(self, Watch watch, u64 work, u64 enough):
        """Pass over tours for so many nodes, and add them up in `counted`. True at the end."""
        self.counting, self.enough = True, enough
        return self.drive(watch, work) != RUNNING

    def following(self, Watch watch, u64 work, u32 most):
        """The next tours, `most` if they come fast; none if `work` nodes go by; None at the end."""
        cdef Batch batch = Batch(self.graph, most)
        if self.outcome == FOUND:
            self.outcome = RUNNING
        if self.drive(watch, work) == EXHAUSTED:
            return None
        cdef u64 nodes = self.nodes, before = watch.nodes - nodes
        with nogil:
            if self.outcome == FOUND:
                batch.add(self.path, before + self.nodes)
                while batch.count < most and self.has_another_soon():
                    batch.add(self.path, before + self.nodes)
        watch.nodes += self.nodes - nodes
        watch.backtracks += self.nodes - nodes
        return batch

    def cut(self, u32 length):
        """Leave the prefix of this length, which leads to no further tour."""
        cdef u32 depth
        self.top, self.to_copy = -1, 0
        for depth in range(length, self.depth + 1):
            self.untried[depth] = NO_MOVES

    cdef bint is_long_enough(self) noexcept nogil:
        if self.goal.symmetry is not None and self.depth > 1:
            return self.factor.now.joins == self.graph.size or self.depth == self.target_depth
        return self.depth == self.target_depth

    cdef inline bint has_another_soon(self) noexcept nogil:
        if self.goal.symmetry is not None:
            self.outcome = self.explore(self.nodes + self.graph.size)
            return self.outcome == FOUND
        return self.top >= 0 and self.play_endgame()

    cdef void follow_forced_edges(self) noexcept nogil:
        cdef u32 depth
        cdef Vertex vertex = self.path[self.depth - 1]
        cdef int move, back = self.graph.move_to(vertex, self.path[self.depth - 2])
        for depth in range(self.depth, self.graph.size):
            move = lowest_bit(self.factor.nodes[vertex].forced ^ 1 << back)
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
            for index in range(MOVES):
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
        self.enter(ENDGAME, bit(size) - 1, UNKNOWN)

    cdef inline Memo* memo_for(self, const Position* position, u64* key) noexcept nogil:
        key[0] = self.endgames << POSITION_BITS | <u64>position.square << 32 | position.free
        return self.memo + (key[0] * 0x9E3779B97F4A7C15ULL >> (64 - MEMO_BITS))

    cdef inline void enter(self, u8 square, u32 free, u32 tight) noexcept nogil:
        """`tight` is that of the position before."""
        cdef Position* position = self.stack + self.top
        cdef u64 key
        position[0] = Position(free, UNKNOWN, square, 0, 0, True, 0, self.played)
        cdef Memo* memo = self.memo_for(position, &key)
        if memo.key != key:
            position.tight = self.tighten(square, free, tight)
            position.untried = self.promising(position)
            position.known = not position.untried  # as quick to see again as to look up
        elif self.counting:
            position.tours = memo.tours
        elif self.played - (memo.summary >> 8) < LOGGED:
            position.tours, self.to_copy, self.copied = memo.tours, memo.tours, memo.summary >> 8
        else:
            position.known = False
            position.untried = memo.summary & 255

    cdef inline u32 tighten(self, u8 square, u32 free, u32 tight) noexcept nogil:
        """Taking a square can make only its neighbours tight."""
        cdef u32 rest = self.reach[square] & free
        cdef int other
        if tight == UNKNOWN:
            tight, rest = 0, free
        while rest:
            other = lowest_bit(rest)
            tight |= <u32>(not without_lowest(self.reach[other] & free)) << other
            rest = without_lowest(rest)
        return tight & free

    cdef inline u8 promising(self, const Position* position) noexcept nogil:
        """The moves onward, unless too many squares have become dead ends."""
        cdef u8 square = position.square
        cdef u32 tight = position.tight, beside = self.reach[square] & position.free
        cdef u32 last = self.allowed[self.graph.size - self.target_depth]
        # A tight square must be the next one or the last.
        cdef u32 stranded = tight & ~beside
        cdef u32 choices = beside & self.allowed[self.top + 1], must_be_next = tight & ~last
        if without_lowest(stranded) or stranded & ~last:
            return 0
        if stranded:
            must_be_next = tight & beside
        if must_be_next:
            choices &= 0 if without_lowest(must_be_next) else must_be_next
        cdef u8 moves = 0
        cdef int index = 0
        while choices:
            if choices >> self.neighbours[square][index] & 1:
                choices ^= bit(self.neighbours[square][index])
                moves |= 1 << index
            index += 1
        return moves

    cdef bint play_endgame(self) noexcept nogil:
        """Go on to the next tour. False at the endgame's end, or after a burst."""
        cdef Position* position
        cdef u8 square
        for _ in range(BURST):
            if self.to_copy:
                self.copy_ending()
                return True
            position = self.stack + self.top
            if not position.untried:
                self.leave(position)
                if self.top < 0:
                    break
                continue
            square = self.neighbours[position.square][lowest_bit(position.untried)]
            self.trail.squares[self.top] = square
            self.nodes += 1
            if position.free != bit(square):
                self.top += 1
                self.enter(square, position.free ^ bit(square), position.tight)
            else:
                credit(position, 1)
                if not self.counting:
                    self.hand_in()
                    return True
        return False

    cdef inline void copy_ending(self) noexcept nogil:
        """This position came up before, so its tours end as they did then."""
        cdef const Ending* earlier = self.log + self.copied % LOGGED
        cdef u8 place, top = self.top
        for place in range(ENDGAME):
            self.trail.squares[place] = (
                self.trail.squares[place] if place < top else earlier.squares[place]
            )
        self.nodes += self.graph.size - self.target_depth - top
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

    cdef inline void leave(self, const Position* position) noexcept nogil:
        cdef u64 key
        cdef Memo* memo
        if not position.known:
            memo = self.memo_for(position, &key)
            memo[0] = Memo(key, position.tours, position.first << 8 | position.fruitful)
        self.top -= 1
        if self.top >= 0:
            credit(self.stack + self.top, position.tours)
        else:
            self.counted += position.tours


cdef inline void credit(Position* position, u32 tours) noexcept nogil:
    """Close the move in hand, which led to this many tours."""
    cdef u8 rest = without_lowest(position.untried)
    position.fruitful |= position.untried ^ rest if tours else 0
    position.untried = rest
    position.tours += tours


cdef bint may_stand(Listing listing, Vertex vertex, u32 step) noexcept nogil:
    if not listing.factor.may_have(vertex, step):
        return False
    if step < listing.graph.size - 1:
        return listing.factor.nodes[vertex].need == 2
    if listing.goal.closed:
        return listing.graph.move_to(vertex, listing.goal.start) >= 0
    cdef int colour = listing.graph.colour(vertex)
    return listing.factor.nodes[vertex].need == 1 or listing.factor.now.spare[colour]
