"""Depth-first search that cuts a branch as soon as its edges admit no tour.

It cuts nothing that could succeed, so it finds the same tour as an uncut search in
the same order: that of `dfs`, or `by_rank` that of `heuristic`. Deducing required and
deleted edges goes back to Rubin's search for Hamilton paths; here a 2-factor must remain too.
"""

from libc.stdint cimport INT64_MAX
from libc.string cimport memcpy

from ..bits cimport ensure, i64, u8, u64
from ..engine cimport EXHAUSTED, FOUND, RUNNING, Outcome, PathSearch
from ..goal cimport Goal
from ..moves cimport MOVES, MoveSet, Vertex
from ..propagate.constraints cimport constraints_for
from ..propagate.edges cimport Node
from .accessibility cimport TAKEN, count_neighbours, counts_hold, give_back, take
from .ranking cimport move_of, note_arrival, note_withdrawal, rank_moves, read_ranking


cdef class PrunedSearch(PathSearch):
    def __init__(self, Goal goal, options):
        cdef u64 random = 0
        cdef bytes order = options.order
        # One node can touch every square, and with clues every step of every square.
        self.set_up(goal, 1 if goal.clue else (1 << 16) // goal.graph.size)
        self.target_depth = goal.graph.size
        self.levels = <Level*>self.zeroed(goal.graph.size + 1, sizeof(Level))
        self.access = <u8*>self.zeroed(goal.graph.room, 1)
        count_neighbours(goal.graph, self.access)
        self.factor = constraints_for(goal)
        self.factor.begin(goal, &random)
        self.by_rank = options.method == "heuristic"
        memcpy(self.order, <const char*>order, 8)
        read_ranking(&self.ranking, self, goal.graph, options)

    cdef Outcome explore(self, u64 limit) except -1 nogil:
        cdef Vertex vertex = self.goal.start
        cdef Level* level
        cdef int move
        while self.nodes < limit:
            if self.nodes:
                while not self.levels[self.depth].untried:
                    self.depth -= 1
                    if self.depth == 0:
                        return EXHAUSTED
                    give_back(self.graph, self.access, self.path[self.depth])
                    note_withdrawal(&self.ranking, self.path[self.depth])
                    ensure(counts_hold(self.graph, self.access, self.path[self.depth]))
                level, vertex = self.levels + self.depth, self.path[self.depth - 1]
                move = choose(self, vertex, level.untried)
                level.untried &= ~(1 << move)
                self.factor.restore(level.before)
                self.factor.force(vertex, move)
                vertex = self.graph.neighbour(vertex, move)
            if place(self, vertex) and (self.depth == self.target_depth or is_settled(self)):
                self.levels[self.depth].untried = 0
                return FOUND
        return RUNNING


cdef inline bint is_settled(PrunedSearch search) noexcept nogil:
    """A symmetric tour's first part forces all other edges, and its first move the direction."""
    cdef bint is_forced = search.factor.now.joins == search.graph.size
    return search.goal.symmetry is not None and is_forced and search.depth > 1


cdef inline bint place(PrunedSearch search, Vertex vertex) noexcept nogil:
    """Extend the path, and say whether a tour may still begin with it."""
    search.factor.pin(vertex, search.depth)
    take(search.graph, search.access, vertex)
    note_arrival(&search.ranking, vertex)
    search.path[search.depth] = vertex
    search.depth += 1
    search.nodes += 1
    cdef bint alive = search.factor.settle()
    cdef MoveSet untried = onward(search, vertex) if alive else 0
    search.levels[search.depth] = Level(search.factor.checkpoint(), untried)
    return alive


cdef inline MoveSet onward(PrunedSearch search, Vertex vertex) noexcept nogil:
    cdef Node node = search.factor.nodes[vertex]
    cdef MoveSet unvisited = 0
    cdef int move
    for move in range(MOVES):
        unvisited |= (search.access[search.graph.neighbour(vertex, move)] < TAKEN) << move
    return node.allowed & unvisited


cdef inline int choose(PrunedSearch search, Vertex vertex, MoveSet moves) noexcept nogil:
    cdef i64 ranks[MOVES]
    cdef i64 best = INT64_MAX
    cdef int move, place = 0
    if not search.by_rank:
        while not moves >> search.order[place] & 1:
            place += 1
        return search.order[place]
    rank_moves(&search.ranking, search.graph, search.access, vertex, ranks)
    for move in range(MOVES):
        if moves >> move & 1:
            best = min(best, ranks[move])
    return move_of(best)
