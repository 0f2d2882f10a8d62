"""Visits every node of a branch of the plain search, many paths at a time: up to 64 squares.

On one path each step waits for the last. A branch without a tour has the same nodes in any
order, so here the steps of a batch are on different paths, and the CPU overlaps them.
"""

cimport cython

from ..arena cimport Arena
from ..bits cimport bit, lowest_bit, u64, without_lowest
from ..moves cimport Cell, Square
from ..problem cimport Problem

cdef extern from *:
    "KT_DISPATCH(kt_visit)"
    void visit_best "kt_visit_best"(void* batches) noexcept nogil


@cython.final
cdef class Batches(Arena):
    def __init__(self, Problem problem, u64 goal, Cell last):
        """A tour has `goal` squares, and then a move to `last` unless that is 0."""
        cdef Cell cell
        cdef int move
        cdef SquareSet* neighbours
        self.problem, self.goal = problem, goal
        self.levels = <Level*>self.zeroed(goal + 1, sizeof(Level))
        for cell in range(problem.first, problem.stop):
            if problem.present[cell]:
                neighbours = self.neighbours + lowest_bit(self.only(cell))
                for move in range(8):
                    if problem.moves[cell] >> move & 1:
                        neighbours[0] |= self.only(cell + problem.offset[move])
        self.finishers = self.neighbours[lowest_bit(self.only(last))] if last else ~(<SquareSet>0)

    cdef SquareSet only(self, Cell cell) noexcept nogil:
        cdef Square square = self.problem.square(cell)
        return bit(square.row * self.problem.cols + square.col)

    cdef u64 exhaust(self, SquareSet untried, SquareSet free, u64 depth, u64 limit) noexcept nogil:
        """The branch's nodes, or 0 if they hold a tour or number `limit` or more."""
        cdef u64 deeper
        for deeper in range(depth + 1, self.goal + 1):
            self.levels[deeper].size = 0
        self.levels[depth].size = add(self.levels + depth, 0, untried, free)
        self.root, self.limit = depth, limit
        visit_best(<void*>self)
        return self.nodes


cdef inline void visit "kt_visit"(void* job) noexcept nogil:
    (<Batches>job).nodes = drain(<Batches>job)


cdef inline u64 drain(Batches batches) noexcept nogil:
    """Work on the deepest level that has a full batch, or else on the shallowest."""
    cdef Level* levels = batches.levels
    cdef u64 shallowest = batches.root, depth = shallowest, nodes = 0
    while depth < batches.goal:
        if depth + 1 == batches.goal and can_reach(levels + depth, batches.finishers):
            return 0
        nodes += step_batch(levels + depth, levels + depth + 1, batches.neighbours)
        if nodes >= batches.limit:
            return 0
        depth += 1
        while depth > shallowest and levels[depth].size < BATCH:
            depth -= 1
        while depth < batches.goal and not levels[depth].size:
            shallowest = depth = depth + 1
    return nodes


cdef inline bint can_reach(const Level* level, SquareSet squares) noexcept nogil:
    cdef u64 index
    for index in range(level.size):
        if level.untried[index] & squares:
            return True
    return False


cdef inline u64 step_batch(Level* level, Level* below, const SquareSet* neighbours) noexcept nogil:
    """Make one move on each of the level's last branches, and return how many that is."""
    cdef u64 size = level.size, count = min(size, <u64>BATCH)
    cdef u64 index, kept = size - count, born = below.size
    cdef SquareSet untried, free, later
    for index in range(size - count, size):
        untried, free = level.untried[index], level.free[index]
        later = without_lowest(untried)
        born = add(below, born, neighbours[lowest_bit(untried)] & free, free ^ untried ^ later)
        kept = add(level, kept, later, free)
    level.size, below.size = kept, born
    return count


cdef inline u64 add(Level* level, u64 size, SquareSet untried, SquareSet free) noexcept nogil:
    """The new size. A dead end is written too, and overwritten, so that nothing is mispredicted."""
    level.untried[size], level.free[size] = untried, free
    return size + (untried != 0)
