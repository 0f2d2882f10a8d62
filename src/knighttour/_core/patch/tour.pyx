"""A tour of a large board, by work in proportion to its holes and a few passes over it.

Stripes cover the board, their gaps are mended, and the pieces are patched into one. If the gaps
cannot be mended, there is no tour. If the pieces stay apart, it leaves the goal to `merge`.
"""

cimport cython

from ..bits cimport u32, u64
from ..engine cimport DECLINED, EXHAUSTED, FOUND, Outcome, Search
from ..goal cimport Goal
from ..moves cimport Vertex
from ..propagate.loops cimport trace
from ..watch cimport Watch
from .matching cimport Matching
from .mending cimport mend
from .patching cimport SMALL_BUDGET, Patching

from ..proofs.connectivity import cut_off

cdef enum:
    MOST_ROUNDS = 60
    WORK_PER_SQUARE = 12  # past which the complete search is the better hope
    LEAST_WORK = 100000


@cython.final
cdef class PatchSearch(Search):
    """It has one slice. Its nodes are the squares, and one for each exit that it forces."""

    cdef u64 seed
    cdef bytes guide

    def __init__(self, Goal goal, options, bytes guide=None):
        """A guide takes the place of the stripes; see `Matching.lay_guide`."""
        self.set_up(goal, 1)
        self.seed, self.guide = options.nonzero_seed(), guide

    def advance(self, Watch watch, work):
        if self.goal.closed and self.goal.end:  # the solver tries each start beside that
            return DECLINED
        if watch.nodes + self.graph.size > watch.max_nodes:
            watch.nodes = watch.max_nodes
            watch.check()
        cdef Matching matching = mended_stripes(self.goal, watch, self.seed, self.guide)
        cdef Patching patching = Patching(matching)
        watch.nodes += self.graph.size
        if matching.size < matching.enough:
            return EXHAUSTED if matching.most_links() < matching.enough else DECLINED
        with nogil:
            self.outcome = join_pieces(patching)
            if self.outcome == FOUND:
                first = first_vertex(self.goal, matching)
                trace(self.graph, matching.links, first, matching.links[first], self.path)
        watch.nodes += patching.forced
        return EXHAUSTED if self.outcome == DECLINED and cut_off(self.graph) else self.outcome


def bottlenecks(Goal goal, is_trusted):
    """If that rules a tour out: up to three squares by which some must stay short of a move.

    It uses only squares that pass `is_trusted`, unless that is None.
    """
    cdef Matching matching = mended_stripes(goal, Watch(), 0, None)
    cdef Vertex vertex
    cdef u32 index
    found = []
    for index in range(matching.dead_count if matching.most_links() < matching.enough else 0):
        vertex = matching.reached[index + 1].vertex
        if is_trusted and not is_trusted(goal.graph.name(vertex)):
            return []
        if matching.lack(vertex) and len(found) < 3:
            found.append(goal.graph.name(vertex))
    return found


cdef Matching matching_for(Goal goal, Watch watch, u64 seed):
    cdef Matching matching = Matching(goal.graph, watch, seed)
    matching.enough = goal.graph.size - (not goal.closed)
    matching.most_work = <u64>WORK_PER_SQUARE * goal.graph.size + LEAST_WORK
    return matching


cdef Matching mended_stripes(Goal goal, Watch watch, u64 seed, bytes guide):
    cdef Matching matching = matching_for(goal, watch, seed)
    cdef const char* following = NULL
    if guide is not None:
        following = guide
    with nogil:
        if following:
            matching.lay_guide(<const u32*>following)
        else:
            matching.lay_stripes()
    mend_all(matching, goal)
    return matching


cdef int mend_all(Matching matching, Goal goal) except -1:
    with nogil:
        if goal.start and not goal.closed:
            matching.make_end(goal.start)
        if goal.end and not goal.closed:
            matching.make_end(goal.end)
        matching.list_gaps()
        mend(matching, goal.graph.size + 1)
    return 0


cdef Outcome join_pieces(Patching patching) except -1 nogil:
    cdef u64 budget, traded
    for _ in range(MOST_ROUNDS):
        budget, traded = SMALL_BUDGET, patching.traded
        patching.trade_all()
        if patching.segments.apart == 1:
            return FOUND
        while not patching.force_exits(budget, False) and patching.traded == traded:
            if budget > patching.graph.size:
                return DECLINED
            budget *= 16
    return DECLINED


cdef Vertex first_vertex(Goal goal, Matching matching) noexcept nogil:
    """The start; or else the free end, if it is no loop."""
    cdef Vertex first = goal.start or goal.graph.first
    cdef u32 index
    while not goal.graph.present[first]:
        first += 1
    matching.revive()
    for index in range(0 if goal.start else matching.gap_count):
        if matching.lack(matching.gaps[index].vertex):
            first = matching.gaps[index].vertex
    return first
