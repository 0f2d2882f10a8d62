"""Plain depth-first search: on bitboards: 3 to 64 squares, without clues."""

cimport cython

from .batches cimport Batches, SquareSet
from ..bits cimport (
    as_written, bit, fall_back, i32, i64, if_any, lowest_bit, u8, u32, u64, without_lowest,
)
from ..moves cimport Cell, Square
from ..problem cimport Problem, colour
from ..search cimport EXHAUSTED, FOUND, RUNNING, Outcome, Search

cdef extern from *:
    "KT_DISPATCH(kt_descend)"
    void descend_best "kt_descend_best"(void* search) noexcept nogil


# A bitboard holds the squares of one colour, at most 32, twice: by rows down and
# columns leftwards in its low half, and in the opposite order in its high half.
# Moves 0-3 ascend in the first order and moves 4-7 in the second, so the next move
# to try is always the lowest bit.
ctypedef u64 Bitboard

cdef struct Targets:
    # For the squares of one colour, by either of their bits.
    Bitboard neighbours[64]  # of the other colour
    Bitboard others[64]      # all but the square's two bits

cdef struct Fork:
    # A place on the path that still has moves to try.
    Bitboard untried
    Bitboard free_here   # unvisited squares of the colour that those moves reach
    Bitboard free_next   # and of the other colour
    u64 depth

cdef enum:
    WORTH_BATCHES = 1 << 14  # nodes, both behind and ahead
    DIVE = 256               # nodes in order, to get below the horizon


@cython.final
cdef class BitboardSearch(Search):
    cdef Targets targets[2]     # by the parity of the depth
    cdef Cell cell_at[2][64]
    cdef u8 trail[64]           # the path, as bits
    cdef Fork forks[66]         # forks[0] is a sentinel without moves
    cdef u64 top, budget
    cdef u64 goal               # the depth at which only a given end is left
    cdef Bitboard finishers     # where the path may stand at that depth
    cdef Batches batches
    cdef u64 horizon            # forks above this depth may be too big for them, or hold the tour

    def __init__(self, Problem problem):
        self.set_up(problem, 1 << 21)
        cdef u8* index = <u8*>self.zeroed(problem.cells, 1)
        cdef Bitboard free[2]
        self.number_squares(index, free)
        self.link_squares(index)
        self.goal = problem.squares - (problem.end != 0)
        self.finishers = ~(<Bitboard>0)
        cdef Cell last = problem.end or (problem.start if problem.closed else 0)
        if last:
            self.finishers = self.targets[self.parity(last)].neighbours[index[last]]
            if self.parity(last) != self.goal & 1:
                self.finishers = 0
        if problem.end:
            free[self.parity(last)] &= self.targets[self.parity(last)].others[index[last]]
        self.forks[1] = Fork(bit(index[problem.start]), free[0], free[1], 0)
        self.top = 1
        self.batches = Batches(problem, self.goal, last)

    cdef inline u64 parity(self, Cell cell) noexcept nogil:
        return colour(cell) ^ colour(self.problem.start)

    cdef void number_squares(self, u8* index, Bitboard* free) noexcept:
        cdef u8 used[2]
        cdef i32 row, col
        cdef Cell cell
        cdef u64 side
        used[0] = used[1] = free[0] = free[1] = 0
        for row in range(self.problem.rows):
            for col in reversed(range(self.problem.cols)):
                cell = self.problem.cell(Square(row, col))
                if self.problem.present[cell]:
                    side = self.parity(cell)
                    index[cell] = used[side]
                    self.cell_at[side][used[side]] = self.cell_at[side][63 - used[side]] = cell
                    free[side] |= bit(used[side]) | bit(63 - used[side])
                    used[side] += 1

    cdef void link_squares(self, const u8* index) noexcept:
        cdef Cell cell
        cdef Targets* targets
        cdef Bitboard neighbours
        cdef int move, low
        for cell in range(self.problem.first, self.problem.stop):
            if self.problem.present[cell]:
                neighbours = 0
                for move in range(8):
                    if self.problem.moves[cell] >> move & 1:
                        low = index[cell + self.problem.offset[move]]
                        neighbours |= bit(low if move < 4 else 63 - low)
                targets, low = self.targets + self.parity(cell), index[cell]
                targets.neighbours[low] = targets.neighbours[63 - low] = neighbours
                targets.others[low] = targets.others[63 - low] = ~(bit(low) | bit(63 - low))

    cdef Outcome advance(self, u64 limit) noexcept nogil:
        cdef u32 depth
        if not self.at_goal():
            self.search_on(limit - self.nodes)
        for depth in range(self.depth):
            self.path[depth] = self.cell_at[depth & 1][self.trail[depth]]
        if not self.at_goal():
            return RUNNING if self.top else EXHAUSTED
        if self.problem.end:
            if self.nodes == limit:
                return RUNNING
            self.path[self.depth] = self.problem.end
            self.depth += 1
            self.nodes += 1
        return FOUND

    cdef void search_on(self, u64 allowed) noexcept nogil:
        """Batches only clear forks, so tours and limits are always met in order."""
        if min(self.nodes, allowed) < WORTH_BATCHES:
            self.go_in_order(min(allowed, <u64>WORTH_BATCHES))
        elif not self.clear_fork(allowed):
            self.go_in_order(DIVE)

    cdef void go_in_order(self, u64 nodes) noexcept nogil:
        self.budget = nodes
        descend_best(<void*>self)
        self.nodes += nodes - self.budget

    cdef bint clear_fork(self, u64 allowed) noexcept nogil:
        """Search all that is left below the last fork, unless that is too much or holds a tour."""
        cdef Fork fork = self.forks[self.top]
        if fork.depth < self.horizon:
            return False
        cdef u64 side = fork.depth & 1
        cdef u64 nodes = self.batches.exhaust(
            self.squares_of(fork.untried, side),
            self.squares_of(fork.free_here, side) | self.squares_of(fork.free_next, 1 - side),
            fork.depth,
            allowed,
        )
        if not nodes:
            self.horizon = fork.depth + 1
            return False
        self.nodes += nodes
        self.depth = <u32>fork.depth
        self.top -= 1
        return True

    cdef SquareSet squares_of(self, Bitboard bitboard, u64 side) noexcept nogil:
        cdef SquareSet squares = 0
        while bitboard:
            squares |= self.batches.only(self.cell_at[side][lowest_bit(bitboard)])
            bitboard = without_lowest(bitboard)
        return squares

    cdef inline bint at_goal(self) noexcept nogil:
        if self.depth != self.goal:
            return False
        cdef int last = self.trail[self.depth - 1]
        return self.finishers & (bit(last) | bit(63 - last)) != 0


cdef inline void descend "kt_descend"(void* job) noexcept nogil:
    """Place squares until the budget is spent, the goal reached or no fork is left.

    Only forks are stacked, so backtracking any distance is one pop, and the choice
    between going on and popping needs no branch.
    """
    cdef Fork* forks = (<BitboardSearch>job).forks
    cdef Targets* by_parity = (<BitboardSearch>job).targets
    cdef u8* trail = (<BitboardSearch>job).trail
    cdef u64 budget = (<BitboardSearch>job).budget, goal = (<BitboardSearch>job).goal
    cdef Fork* top = forks + (<BitboardSearch>job).top
    cdef Fork now = top[0]
    cdef Targets* targets
    cdef Bitboard onward, left
    cdef u64 depth = 0, choice
    top -= 1
    while budget and now.untried:
        budget -= 1
        choice = lowest_bit(now.untried)
        targets = <Targets*>as_written(<i64>(by_parity + (now.depth & 1)))
        trail[now.depth] = choice
        depth = now.depth + 1
        onward = targets.neighbours[choice] & now.free_next
        left = now.free_here & targets.others[choice]

        now.untried = without_lowest(now.untried)
        top[1] = now
        top = <Fork*>if_any(now.untried, <u64>(top + 1), <u64>top)

        now = Fork(onward, now.free_next, left, depth)
        fall_back(<u64*>&now, <u64*>top)
        top -= onward == 0
        if depth == goal:
            (<BitboardSearch>job).depth = depth
            if (<BitboardSearch>job).at_goal():
                break
    top[1] = now
    (<BitboardSearch>job).top = top + 1 - forks
    (<BitboardSearch>job).depth = depth
    (<BitboardSearch>job).budget = budget
