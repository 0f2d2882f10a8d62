"""Plain depth-first search that hands its last 32 levels to vector lanes, on all cores.

A round goes on in order, but sets each small branch aside. Threads then exhaust those. If one
holds a tour or passes the limit, the search goes back to it and enters it in order. So tours
and counts are those of the plain order, whatever the lanes and the threads.
"""

cimport cython
from libc.stdint cimport UINT32_MAX
from libc.string cimport memcpy, memset

from ..bits cimport bit, ensure, u8, u16, u32, u64
from ..engine cimport RUNNING, Outcome
from ..goal cimport Goal
from ..moves cimport MOVES, Vertex
from .branch cimport (
    BARREN, DEEPEST, HOLDS_TOUR, PER_COLOUR, TOO_BIG, UNSEEN, Branch, Level, Step, best_step,
    exhaust, slot_of,
)
from .plain cimport RESERVED, TAKEN, PlainSearch

from ..._system.cpus import cores
from ..._system.threads import Helpers, for_each

cdef enum:
    WORTH_LANES = 256        # nodes, both behind and ahead
    WORTH_THREADS = 1 << 20  # nodes in a round
    BRANCH_NODES = 1 << 22   # a larger branch is split, so that threads end together
    ROUND_NODES = 1 << 23    # a thread's share
    ROUND_STEPS = 1 << 16    # the most nodes that a round takes in order
    MOST_BRANCHES = 2048
    MOST_THREADS = 64
    REACH = 128              # how far back a round may go

cdef Step STEP = best_step()

cdef struct Saved:
    u32 floor
    u32 depth
    u64 nodes
    Vertex path[REACH]
    u8 untried[REACH + 1]


@cython.final
cdef class LaneSearch(PlainSearch):
    cdef Branch* branches
    cdef u64* set_aside_at  # by branch, the nodes taken in order up to it
    cdef Level* levels      # by thread, then by depth
    cdef u8* number         # by vertex: its number in the branch in hand, from 1
    cdef u32 horizon        # the least depth at which a branch is set aside
    cdef u32 wanted, count, threads
    cdef u64 last_round     # its nodes
    cdef Saved saved
    cdef object helpers
    cdef cython.pymutex lock  # over the following
    cdef u32 claimed
    cdef u64 cleared, most_cleared, branch_limit

    def __init__(self, Goal goal, options):
        PlainSearch.__init__(self, goal, options)
        self.burst, self.threads = bit(62), min(cores(), MOST_THREADS)
        self.horizon, self.wanted = self.least_horizon(), 1

    def advance(self, watch, work):
        self.helpers = Helpers()
        try:
            return PlainSearch.advance(self, watch, work)
        finally:
            self.helpers = None

    cdef int make_room(self) except -1:
        self.branches = <Branch*>self.zeroed(MOST_BRANCHES, sizeof(Branch))
        self.set_aside_at = <u64*>self.zeroed(MOST_BRANCHES, sizeof(u64))
        self.levels = <Level*>self.zeroed(self.threads * (DEEPEST + 1), sizeof(Level))
        self.number = <u8*>self.zeroed(self.graph.room, 1)
        return 0

    cdef inline u32 least_horizon(self) noexcept nogil:
        return max(<long>self.graph.size - DEEPEST, 1)

    cdef Outcome explore(self, u64 limit) except -1 nogil:
        cdef u64 allowed = limit - self.nodes
        cdef bint stalled = self.last_round == 0  # at the floor, or not yet begun
        if min(self.nodes, allowed) < WORTH_LANES or stalled or not self.has_room():
            self.last_round = 1
            return self.go_in_order(self.nodes + min(allowed, <u64>WORTH_LANES), 0, UINT32_MAX)
        self.save()
        cdef Outcome outcome = self.gather(self.nodes + min(allowed, <u64>ROUND_STEPS))
        self.claimed = self.cleared = 0
        self.most_cleared = min(allowed, <u64>4 * ROUND_NODES * self.threads)
        self.branch_limit = min(allowed, <u64>BRANCH_NODES)
        if self.threads == 1 or self.last_round <= WORTH_THREADS:
            self.clear(0)
        else:
            with gil:
                for_each(self.share_in_clearing, range(self.threads), int, self.helpers)
        outcome = self.settle(outcome, limit)
        self.last_round = self.nodes - self.saved.nodes
        return outcome

    cdef bint has_room(self) noexcept nogil:
        """Short searches never pay for it, and without the memory a long one is only slower."""
        if not self.graph.has_colours:  # by which a branch is numbered
            return False
        if not self.number:
            with gil:
                try:
                    self.make_room()
                except MemoryError:
                    return False
        return True

    cdef void save(self) noexcept nogil:
        cdef Saved* saved = &self.saved
        saved.floor = self.depth - min(self.depth, <u32>REACH)
        saved.depth, saved.nodes = self.depth, self.nodes
        memcpy(saved.path, self.path + saved.floor, (self.depth - saved.floor) * sizeof(Vertex))
        memcpy(saved.untried, self.untried + saved.floor, self.depth - saved.floor + 1)

    cdef void go_back(self) noexcept nogil:
        cdef Saved* saved = &self.saved
        cdef u32 depth
        for depth in range(saved.floor, self.depth):
            self.vacate(depth)
        self.depth, self.nodes = saved.depth, saved.nodes
        memcpy(self.path + saved.floor, saved.path, (self.depth - saved.floor) * sizeof(Vertex))
        memcpy(self.untried + saved.floor, saved.untried, self.depth - saved.floor + 1)
        for depth in range(saved.floor, self.depth):
            self.state[self.path[depth]] = TAKEN

    cdef Outcome gather(self, u64 limit) noexcept nogil:
        """Go on in order as if each branch that is set aside had no nodes."""
        cdef Outcome outcome = RUNNING
        self.count = 0
        while self.count < self.wanted and self.nodes < limit:
            outcome = self.go_in_order(limit, self.saved.floor, self.horizon)
            if outcome != RUNNING or not self.untried[self.depth] or self.depth < self.horizon:
                break
            if self.describe(self.branches + self.count):
                self.set_aside_at[self.count], self.untried[self.depth] = self.nodes, 0
                self.count += 1
        return outcome

    cdef Outcome settle(self, Outcome outcome, u64 limit) noexcept nogil:
        """Count the barren branches up to the first that is not, and stand before that one."""
        cdef u32 barren = 0, index
        cdef u64 cleared = 0
        # Strictly below the limit, so that the last node before it is taken in order.
        while barren < self.count and self.branches[barren].verdict == BARREN and (
            self.set_aside_at[barren] + cleared + self.branches[barren].nodes < limit
        ):
            cleared += self.branches[barren].nodes
            barren += 1
        cdef u64 stop = self.nodes if barren == self.count else self.set_aside_at[barren]
        if barren < self.count or stop + cleared > limit:
            self.go_back()
            for index in range(barren):
                self.go_in_order(self.set_aside_at[index], 0, UINT32_MAX)
                self.untried[self.depth] = 0
            outcome = self.go_in_order(min(stop, limit - cleared), 0, UINT32_MAX)
        self.nodes += cleared
        self.adapt(barren, cleared)
        return outcome

    cdef void adapt(self, u32 barren, u64 cleared) noexcept nogil:
        """Aim at rounds of a few milliseconds, made of many branches that are worth setting up."""
        if barren == self.count:
            if cleared < <u64>ROUND_NODES * self.threads:
                self.wanted = min(2 * self.wanted, <u32>MOST_BRANCHES)
            if cleared < <u64>barren * (BRANCH_NODES >> 9):
                self.horizon = max(self.horizon - 1, self.least_horizon())
        elif self.branches[barren].verdict == HOLDS_TOUR:
            self.wanted = 1
        elif self.branches[barren].verdict == TOO_BIG and self.branch_limit == BRANCH_NODES:
            self.horizon = self.depth + 2
        else:
            self.wanted = barren + 1

    cdef bint describe(self, Branch* branch) noexcept nogil:
        """Number the squares in reach of the path's end; False if a colour has too many."""
        cdef Vertex queue[DEEPEST + 1]
        cdef Vertex tip = self.path[self.depth - 1], vertex, target
        cdef u32 index = 0, size = 1, side
        cdef u32[2] used = [0, 0]
        cdef u16 near
        cdef int place
        cdef bint fits = True
        queue[0] = tip
        while index < size and fits:
            vertex, near = queue[index], 0
            side = self.graph.colour(vertex) ^ self.graph.colour(tip)  # that of its neighbours
            for place in range(MOVES):
                target = self.nth_neighbour(vertex, place)
                if self.state[target] == TAKEN:
                    continue
                if not self.number[target]:
                    if used[side] == PER_COLOUR:
                        fits = False
                        break
                    used[side] += 1
                    self.number[target], queue[size] = used[side], target
                    size += 1
                near |= self.bit_of(target)
            if index:
                branch.neighbours[1 - side][slot_of(self.bit_of(vertex))] = near
            else:
                branch.first_moves = near
            index += 1
        if fits:
            self.describe_steps(branch, queue + 1, size - 1)
        for index in range(size):
            self.number[queue[index]] = 0
        return fits

    cdef void describe_steps(self, Branch* branch, const Vertex* cells, u32 size) noexcept nogil:
        cdef Vertex tip = self.path[self.depth - 1], vertex
        cdef u16[2] unreserved = [0xFFFF, 0xFFFF]
        cdef u32 index, side
        branch.length, branch.verdict = self.graph.size - self.depth, UNSEEN
        ensure(branch.length <= DEEPEST)
        branch.finishers = 0 if self.goal.closed else 0xFFFF
        for index in range(size):
            vertex = cells[index]
            side = self.graph.colour(vertex) == self.graph.colour(tip)
            if self.state[vertex] == RESERVED:
                unreserved[side] ^= self.bit_of(vertex)
            if self.goal.closed and side != branch.length & 1:
                if self.graph.move_to(vertex, self.goal.start) >= 0:
                    branch.finishers |= self.bit_of(vertex)
        memset(branch.allowed, 0, sizeof(branch.allowed))
        for index in range(branch.length):
            vertex = self.required(self.depth + index)
            if not vertex:
                branch.allowed[index] = unreserved[index & 1]
            elif (self.graph.colour(vertex) == self.graph.colour(tip)) == index & 1:
                branch.allowed[index] = self.bit_of(vertex)
        branch.first_moves &= branch.allowed[0]

    cdef inline u16 bit_of(self, Vertex vertex) noexcept nogil:
        """0 for a square that has no number."""
        return bit(self.number[vertex]) >> 1

    cdef Branch* claim(self, const Branch* done) noexcept nogil:
        """Hand in a branch, if any, and take the next while that is of use."""
        cdef Branch* branch = NULL
        with self.lock:
            if done:
                self.cleared += done.nodes if done.verdict == BARREN else self.most_cleared
            if self.claimed < self.count and self.cleared < self.most_cleared:
                branch = self.branches + self.claimed
                self.claimed += 1
        return branch

    cdef void clear(self, int thread) noexcept nogil:
        cdef Level* levels = self.levels + thread * (DEEPEST + 1)
        cdef Branch* branch = self.claim(NULL)
        while branch:
            branch.verdict = exhaust(branch, levels, STEP, self.branch_limit)
            branch = self.claim(branch)

    def share_in_clearing(self, int thread):
        with nogil:
            self.clear(thread)
