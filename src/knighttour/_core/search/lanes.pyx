"""Depth-first search that hands its small branches to vector lanes, on all cores.

A round goes on in order, but sets each small branch aside. Threads then exhaust those. If one
holds a tour or passes the limit, the search goes back to it and enters it in order. So tours
and counts are those of one node after another, whatever the lanes and the threads.
"""

from libc.stdint cimport UINT32_MAX
from libc.string cimport memcpy, memset

from ..bits cimport bit, u8, u16, u32, u64
from ..engine cimport RUNNING, Outcome
from ..goal cimport Goal
from ..moves cimport Vertex
from ..watch cimport Watch
from .accessibility cimport TAKEN
from .backtrack cimport RESERVED, Backtracking
from .branch cimport (
    BARREN, DEEPEST, HOLDS_TOUR, PER_COLOUR, TOO_BIG, UNSEEN, Branch, Level, Step, best_step,
    exhaust, slot_of,
)
from .queue cimport MoveQueue, is_empty, no_moves

cdef enum:
    WORTH_LANES = 256        # nodes, both taken back and ahead
    WORTH_THREADS = 1 << 20  # nodes in a round
    BRANCH_NODES = 1 << 22   # a larger branch is split, so that threads end together
    ROUND_NODES = 1 << 23    # a thread's share
    ROUND_STEPS = 1 << 16    # the most nodes that a round takes in order
    SPARE_MISFITS = 32       # by which they may outnumber a round's branches
    MOST_BRANCHES = 2048
    MOST_THREADS = 64

cdef Step STEP = best_step()


cdef class LaneSearch(Backtracking):
    def __init__(self, Goal goal, options):
        Backtracking.__init__(self, goal, options)
        self.burst, self.horizon, self.wanted = bit(62), self.sure_horizon(), 1

    def advance(self, Watch watch, u64 work):
        try:
            return self.drive(watch, work)
        finally:
            self.helpers, watch.threads = None, max(watch.threads, self.threads_used)

    cdef int make_room(self) except -1:
        from ..._system.cpus import cores

        self.threads = min(cores(), MOST_THREADS)
        self.branches = <Branch*>self.zeroed(MOST_BRANCHES, sizeof(Branch))
        self.set_aside_at = <u64*>self.zeroed(MOST_BRANCHES, sizeof(u64))
        self.levels = <Level*>self.zeroed(self.threads * (DEEPEST + 1), sizeof(Level))
        self.number = <u8*>self.zeroed(self.graph.room, 1)
        return 0

    cdef u32 sure_horizon(self) noexcept nogil:
        """From here on few squares are left. Before, few are in reach if the path is walled in."""
        return max(<long>self.graph.size - DEEPEST, 1)

    cdef Outcome explore(self, u64 limit) except -1 nogil:
        cdef u64 allowed = limit - self.nodes
        cdef bint stalled = self.last_round == 0  # at the floor, or not yet begun
        if min(self.nodes - self.depth, allowed) < WORTH_LANES or stalled or not self.has_room():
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
                self.clear_in_threads()
        outcome = self.settle(outcome, limit)
        self.last_round = self.nodes - self.saved.nodes
        return outcome

    cdef bint has_room(self) except -1 nogil:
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
        cdef u32 length = min(self.depth, <u32>REACH)
        saved.floor, saved.depth, saved.nodes = self.depth - length, self.depth, self.nodes
        memcpy(saved.path, self.path + saved.floor, length * sizeof(Vertex))
        memcpy(saved.untried, self.untried + saved.floor, (length + 1) * sizeof(MoveQueue))

    cdef void go_back(self) noexcept nogil:
        cdef Saved* saved = &self.saved
        cdef u32 index, length = saved.depth - saved.floor
        while self.depth > saved.floor:
            self.retract()
        for index in range(length):
            self.extend(saved.path[index])
        memcpy(self.untried + saved.floor, saved.untried, (length + 1) * sizeof(MoveQueue))
        self.nodes = saved.nodes

    cdef Outcome gather(self, u64 limit) except -1 nogil:
        """Go on in order as if each branch that is set aside had no nodes."""
        cdef Outcome outcome = RUNNING
        cdef u64* by_depth = self.by_depth
        self.by_depth = NULL  # since some of these nodes may lie past the search's end
        self.count = self.misfits = 0
        while self.count < self.wanted and self.nodes < limit and not self.is_too_shallow():
            outcome = self.go_in_order(limit, self.saved.floor, self.horizon)
            if outcome != RUNNING or is_empty(self.untried[self.depth]):
                break
            if self.depth < self.horizon:
                break
            if self.describe(self.branches + self.count):
                self.set_aside_at[self.count], self.untried[self.depth] = self.nodes, no_moves()
                self.count += 1
            else:
                self.misfits += self.depth < self.sure_horizon()
        self.by_depth = by_depth
        return outcome

    cdef bint is_too_shallow(self) noexcept nogil:
        return self.misfits > 2 * self.count + SPARE_MISFITS

    cdef Outcome settle(self, Outcome outcome, u64 limit) except -1 nogil:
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
        cdef bint is_whole = barren == self.count and stop + cleared <= limit
        if self.by_depth or not is_whole:
            self.go_back()
            for index in range(barren):
                self.go_in_order(self.set_aside_at[index], 0, UINT32_MAX)
                self.pass_over(self.branches + index)
            outcome = self.go_in_order(min(stop, limit - cleared), 0, UINT32_MAX)
        self.nodes += cleared
        self.adapt(barren, cleared)
        return outcome

    cdef void pass_over(self, const Branch* branch) noexcept nogil:
        cdef u32 depth
        self.untried[self.depth] = no_moves()
        for depth in range(branch.length if self.by_depth else 0):
            self.by_depth[self.depth + 1 + depth] += branch.by_depth[depth]

    cdef void adapt(self, u32 barren, u64 cleared) noexcept nogil:
        """Aim at rounds of a few milliseconds, made of many branches that are worth setting up."""
        if barren < self.count:
            if self.branches[barren].verdict == HOLDS_TOUR:
                self.wanted = 1
            elif self.branches[barren].verdict == TOO_BIG and self.branch_limit == BRANCH_NODES:
                self.horizon = self.depth + 2
            else:
                self.wanted = barren + 1
        elif self.is_too_shallow():
            self.horizon = self.horizon + 1 if barren else max(self.horizon, self.sure_horizon())
        elif not barren:  # the path stays short of the horizon, so it may be walled in
            self.horizon = min(self.horizon, self.depth)
        else:
            if cleared < <u64>ROUND_NODES * self.threads:
                self.wanted = min(2 * self.wanted, <u32>MOST_BRANCHES)
            if cleared < <u64>barren * (BRANCH_NODES >> 9):
                self.horizon = max(self.horizon, 2u) - 1

    cdef bint describe(self, Branch* branch) noexcept nogil:
        """Number the squares in reach of the path's end; False if a colour has too many."""
        cdef Vertex queue[DEEPEST + 1]
        cdef Vertex tip = self.tip(), vertex, target
        cdef u32 index = 0, size = 1, side
        cdef u32[2] used = [0, 0]
        cdef u16 near
        cdef int move
        cdef bint fits = True
        queue[0] = tip
        while index < size and fits:
            vertex, near = queue[index], 0
            side = self.graph.colour(vertex) ^ self.graph.colour(tip)  # that of its neighbours
            for move in range(self.graph.degree()):
                target = self.graph.neighbour(vertex, move)
                if self.access[target] & TAKEN:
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
        cdef Vertex tip = self.tip(), vertex
        cdef u16[2] unreserved = [0xFFFF, 0xFFFF]
        cdef u32 index, side
        cdef bint has_all = size == self.graph.size - self.depth  # as a tour would need
        branch.length, branch.verdict = size, UNSEEN
        branch.finishers = 0xFFFF if has_all and not self.goal.closed else 0
        for index in range(size):
            vertex = cells[index]
            side = self.graph.colour(vertex) == self.graph.colour(tip)
            if self.access[vertex] & RESERVED:
                unreserved[side] ^= self.bit_of(vertex)
            if has_all and self.goal.closed and side != branch.length & 1:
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

    cdef u16 bit_of(self, Vertex vertex) noexcept nogil:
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

    cdef int clear_in_threads(self) except -1:
        from ..._system.threads import Helpers, for_each

        self.helpers = self.helpers or Helpers()
        self.threads_used = for_each(self.share_in_clearing, range(self.threads), int, self.helpers)
        return 0

    def share_in_clearing(self, int thread):
        with nogil:
            self.clear(thread)
