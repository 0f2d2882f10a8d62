"""Looks for a few clues whose gaps cannot all be filled, whatever the rest of the tour does."""

cimport cython

from ..arena cimport Arena
from ..bits cimport i32, lowest_bit, u8, u16, u32, without_lowest
from ..flood cimport Flood
from ..goal cimport Goal
from ..graph cimport Graph
from ..moves cimport MoveSet, Vertex

cdef enum:
    LONGEST_GAP = 6   # moves
    MOST_TOGETHER = 12
    PATIENCE = 20000  # squares placed in one try

cdef enum Filling:
    IMPOSSIBLE
    FILLED
    UNKNOWN

cdef struct Gap:
    i32 step   # of the clue before it
    i32 moves
    u16* apart  # by vertex, one more than the moves to the clue after it; 0 out of reach


def clashing_steps(Goal goal):
    """The steps, from 1, of the clues around such gaps; or None if it finds none."""
    return Gaps(goal).clash()


@cython.final
cdef class Gaps(Arena):
    cdef Graph graph
    cdef Goal goal
    cdef Gap* gaps    # the short ones, the shortest first
    cdef u8* taken    # by vertex
    cdef int count
    cdef u32 placed

    def __init__(self, Goal goal):
        cdef i32 step, moves
        cdef u16* apart
        cdef Flood flood = Flood(goal.graph)
        self.graph, self.goal = goal.graph, goal
        self.gaps = <Gap*>self.zeroed(goal.graph.size, sizeof(Gap))
        self.taken = <u8*>self.zeroed(goal.graph.room, 1)
        steps = [step for step in range(<i32>goal.graph.size) if goal.given(step)]
        for step in steps:
            self.taken[goal.given(step)] = flood.seen[goal.given(step)] = True
        for moves, step in sorted([(later - step, step) for step, later in zip(steps, steps[1:])]):
            if 1 < moves <= LONGEST_GAP:
                apart = <u16*>self.zeroed(goal.graph.room, sizeof(u16))
                flood.measure(goal.given(step + moves), moves - 1, apart)
                self.gaps[self.count] = Gap(step, moves, apart)
                self.count += 1

    cdef list clash(self):
        """Grow a group around each gap from those that get in its way."""
        cdef int index
        for index in range(self.count):
            group = self.grown(index)
            if group:
                steps = [self.gaps[index].step + 1 for index in group]
                steps += [self.gaps[index].step + self.gaps[index].moves + 1 for index in group]
                return sorted(set(steps))
        return None

    cdef list grown(self, int first):
        group = [first]
        for other in range(self.count):
            if len(group) < MOST_TOGETHER and other != first and self.share_a_square(first, other):
                group.append(other)
        if self.fill_all(group) != IMPOSSIBLE:
            return None
        for other in reversed(list(group)):
            if self.fill_all([index for index in group if index != other]) == IMPOSSIBLE:
                group.remove(other)
        return group

    cdef bint share_a_square(self, int one, int other) noexcept:
        cdef Vertex source = self.goal.given(self.gaps[one].step), vertex
        cdef Vertex theirs = self.goal.given(self.gaps[other].step)
        cdef int move
        for move in range(self.graph.degree()):
            vertex = self.graph.neighbour(source, move)
            if self.gaps[one].apart[vertex] and self.gaps[other].apart[vertex]:
                return True
            vertex = self.graph.neighbour(theirs, move)
            if self.gaps[one].apart[vertex] and self.gaps[other].apart[vertex]:
                return True
        return False

    cdef Filling fill_all(self, list group):
        cdef Gap chosen[MOST_TOGETHER]
        cdef int index
        for index in range(len(group)):
            chosen[index] = self.gaps[group[index]]
        self.placed = 0
        return self.fill(chosen, len(group), 0, 0)

    cdef Filling fill(self, const Gap* gaps, int count, Vertex vertex, int left) noexcept:
        """Go on from `vertex` with `left` squares to place, and then fill the later gaps."""
        if not vertex:
            if not count:
                return FILLED
            vertex, left = self.goal.given(gaps.step), gaps.moves - 1
        if not left:
            return self.fill(gaps + 1, count - 1, 0, 0)
        cdef MoveSet moves = self.graph.moves[vertex]
        cdef Filling filling = IMPOSSIBLE
        cdef Vertex target
        while moves and filling == IMPOSSIBLE:
            target, moves = self.graph.neighbour(vertex, lowest_bit(moves)), without_lowest(moves)
            if not self.taken[target] and 0 < gaps.apart[target] <= left + 1:
                self.placed += 1
                if self.placed > PATIENCE:
                    return UNKNOWN
                self.taken[target] = True
                filling = self.fill(gaps, count, target, left - 1)
                self.taken[target] = False
        return filling
