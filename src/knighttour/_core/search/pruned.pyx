"""Depth-first search that cuts a branch as soon as its edges admit no tour.

It cuts nothing that could succeed, so it finds the same tour as an uncut search in
the same order: that of `dfs`, or `by_rank` that of `heuristic`.
"""

from libc.stdint cimport INT64_MAX
from libc.string cimport memcpy

from ..bits cimport ensure, i64, u8, u64
from ..propagate.edges cimport Node
from ..moves cimport Cell, MoveSet
from ..problem cimport Problem
from ..engine cimport EXHAUSTED, FOUND, RUNNING, Outcome
from .accessibility cimport TAKEN, count_neighbours, counts_hold, give_back, take
from .ranking cimport move_of, note_arrival, note_withdrawal, rank_moves, read_ranking
from ..propagate.constraints cimport Constraints


cdef class PrunedSearch(PathSearch):
    def __init__(self, Problem problem, Constraints cover, options, bint by_rank=False):
        cdef u64 random = 0
        cdef bytes order = options.order
        # One node can touch every square, and with clues every step of every square.
        self.set_up(problem, 1 if problem.clue else (1 << 16) // problem.squares)
        self.goal = problem.squares
        self.levels = <Level*>self.zeroed(problem.squares + 1, sizeof(Level))
        self.access = <u8*>self.zeroed(problem.cells, 1)
        count_neighbours(problem, self.access)
        self.cover = cover
        cover.begin(problem, &random)
        self.by_rank = by_rank
        memcpy(self.order, <const char*>order, 8)
        read_ranking(&self.ranking, self, problem, options)

    cdef Outcome advance(self, u64 limit) noexcept nogil:
        cdef Cell cell = self.problem.start
        cdef Level* level
        cdef int move
        while self.nodes < limit:
            if self.nodes:
                while not self.levels[self.depth].untried:
                    self.depth -= 1
                    if self.depth == 0:
                        return EXHAUSTED
                    give_back(self.access, self.problem.offset, self.path[self.depth])
                    note_withdrawal(&self.ranking, self.path[self.depth])
                    ensure(counts_hold(self.problem, self.access, self.path[self.depth]))
                level, cell = self.levels + self.depth, self.path[self.depth - 1]
                move = choose(self, cell, level.untried)
                level.untried &= ~(1 << move)
                self.cover.restore(level.before)
                self.cover.force(cell, move)
                cell += self.problem.offset[move]
            if place(self, cell) and (self.depth == self.goal or is_settled(self)):
                self.levels[self.depth].untried = 0
                return FOUND
        return RUNNING


cdef inline bint is_settled(PrunedSearch search) noexcept nogil:
    """A symmetric tour's first part forces all other edges, and its first move the direction."""
    cdef bint is_forced = search.cover.now.joins == search.problem.squares
    return search.cover.image != NULL and is_forced and search.depth > 1


cdef inline bint place(PrunedSearch search, Cell cell) noexcept nogil:
    """Extend the path, and say whether a tour may still begin with it."""
    search.cover.pin(cell, search.depth)
    take(search.access, search.problem.offset, cell)
    note_arrival(&search.ranking, cell)
    search.path[search.depth] = cell
    search.depth += 1
    search.nodes += 1
    cdef bint alive = search.cover.settle()
    cdef MoveSet untried = onward(search, cell) if alive else 0
    search.levels[search.depth] = Level(search.cover.checkpoint(), untried)
    return alive


cdef inline MoveSet onward(PrunedSearch search, Cell cell) noexcept nogil:
    cdef Node node = search.cover.nodes[cell]
    cdef MoveSet unvisited = 0
    cdef int move
    for move in range(8):
        unvisited |= (search.access[cell + search.problem.offset[move]] < TAKEN) << move
    return node.allowed & unvisited


cdef inline int choose(PrunedSearch search, Cell cell, MoveSet moves) noexcept nogil:
    cdef i64 ranks[8]
    cdef i64 best = INT64_MAX
    cdef int move, place = 0
    if not search.by_rank:
        while not moves >> search.order[place] & 1:
            place += 1
        return search.order[place]
    rank_moves(&search.ranking, search.problem, search.access, cell, ranks)
    for move in range(8):
        if moves >> move & 1:
            best = min(best, ranks[move])
    return move_of(best)
