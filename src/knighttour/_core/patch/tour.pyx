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

    def __init__(self, Goal goal, options):
        self.set_up(goal, 1)
        self.seed = options.nonzero_seed()

    def advance(self, Watch watch, work):
        if self.goal.closed and self.goal.end:  # the solver tries each start beside that
            return DECLINED
        if watch.nodes + self.graph.size > watch.max_nodes:
            watch.nodes = watch.max_nodes
            watch.check()
        cdef Matching matching = matching_for(self.goal, watch, self.seed)
        cdef Patching patching = Patching(matching)
        watch.nodes += self.graph.size
        if matching.size < matching.enough:
            return EXHAUSTED if matching.most_links() < matching.enough else DECLINED
        with nogil:
            self.outcome = join_pieces(patching)
            if self.outcome == FOUND:
                read_tour(self, matching)
        watch.nodes += patching.forced
        return EXHAUSTED if self.outcome == DECLINED and cut_off(self.graph) else self.outcome


def bottlenecks(Goal goal):
    """If that rules a tour out: up to three squares by which some must stay short of a move."""
    cdef Matching matching = matching_for(goal, Watch(), 0)
    cdef Vertex vertex
    cdef u32 index
    found = []
    for index in range(matching.dead_count if matching.most_links() < matching.enough else 0):
        vertex = matching.reached[index + 1].vertex
        if matching.lack(vertex) and len(found) < 3:
            found.append(goal.graph.name(vertex))
    return found


cdef Matching matching_for(Goal goal, Watch watch, u64 seed):
    cdef Matching matching = Matching(goal.graph, watch, seed)
    matching.enough = goal.graph.size - (not goal.closed)
    matching.most_work = <u64>WORK_PER_SQUARE * goal.graph.size + LEAST_WORK
    with nogil:
        matching.lay_stripes()
        if goal.start and not goal.closed:
            matching.make_end(goal.start)
        if goal.end and not goal.closed:
            matching.make_end(goal.end)
        matching.list_gaps()
        mend(matching, goal.graph.size + 1)
    return matching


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


cdef void read_tour(PatchSearch search, Matching matching) noexcept nogil:
    """From the start; or else from the free end, if it is no loop."""
    cdef Vertex first = search.goal.start or search.graph.first
    cdef u32 index
    while not search.graph.present[first]:
        first += 1
    matching.revive()
    for index in range(0 if search.goal.start else matching.gap_count):
        if matching.lack(matching.gaps[index].vertex):
            first = matching.gaps[index].vertex
    trace(search.graph, matching.links, first, matching.links[first], search.path)
