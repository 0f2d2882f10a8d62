"""Warnsdorff's rule of 1823, for a tour whose end is free: go where the fewest moves go on.

Vertices that are about to be cut off are so taken in time. It *climbs*, keeping nothing but the
path, until it meets a dead end. One pass declines there; else it backtracks as plain DFS does.
"""

cimport cython
from libc.string cimport memset

from ..bits cimport i64, scramble, u8, u16, u32, u64
from ..engine cimport DECLINED, FOUND, RUNNING, Outcome
from ..goal cimport Goal
from ..moves cimport MOVES, Square, Vertex
from .accessibility cimport TAKEN
from .lanes cimport LaneSearch
from .queue cimport MoveQueue, first_move, is_empty, later_moves, no_moves
from .ranking cimport (
    BY_CHANCE, BY_EDGE, BY_EDGE_AND_CHANCE, BY_ORDER, FAR, Ties, is_open, least_of, least_of_eight,
    move_of, note_arrival, outwards_of, rank, rank_moves, tie_of, turning, widest_outwards,
)
from .sprint cimport (
    Sprint, can_sprint, fill_planes, merge_counts, plan_sprint, plane_bytes, run_sprint,
)

cdef extern from *:
    "KT_DISPATCH(kt_climb)"
    void climb_best "kt_climb_best"(void* search) noexcept nogil

cdef enum:
    CLIMB_NODES = 1 << 16  # between two looks at the clock
    WORTH_A_SPRINT = 400   # squares
    ESCAPED = 64           # squares past a dead end, from where it pays to climb again


@cython.final
cdef class HeuristicSearch(LaneSearch):
    def __init__(self, Goal goal, options):
        LaneSearch.__init__(self, goal, options)
        self.next_vertex, self.is_steady = goal.start, self.find_drifts()

    cdef bint find_drifts(self) noexcept:
        cdef int move, onward
        if not self.graph.is_grid() or widest_outwards(self.graph) > FAR:
            return False
        for move in range(MOVES):
            for onward in range(MOVES):
                self.drift[move][onward] = turning(self.graph, move, onward)
        return True

    cdef int set_board(self) except -1:
        if self.graph.size < WORTH_A_SPRINT or not can_sprint(self.graph, &self.ranking):
            return LaneSearch.set_board(self)
        cdef Sprint* sprint = <Sprint*>self.zeroed(1, sizeof(Sprint))
        sprint.planes[0] = <u8*>self.zeroed(2, plane_bytes(self.graph))
        sprint.planes[1], self.sprint = sprint.planes[0] + plane_bytes(self.graph), sprint
        with nogil:
            plan_sprint(sprint, self.graph, &self.ranking, self.order, self.goal.start)
            fill_planes(sprint, self.graph)
        return 0

    cdef int end_sprint(self) except -1:
        """Most sprints end the search, and never need a board to backtrack on."""
        self.make_board()
        with nogil:
            merge_counts(self.sprint, self.graph, self.access)
        self.sprint = NULL
        return 0

    cdef int list_to_try(self, MoveQueue* queue) except -1:
        if self.sprint:
            self.end_sprint()
        return LaneSearch.list_to_try(self, queue)

    cdef Outcome explore(self, u64 limit) except -1 nogil:
        cdef MoveQueue moves
        if not self.next_vertex:
            moves = self.untried[self.depth]
            if self.depth < self.dead_end + ESCAPED or is_empty(moves):
                return LaneSearch.explore(self, limit)
            self.untried[self.depth] = later_moves(moves)
            self.next_vertex = self.graph.neighbour(self.tip(), first_move(moves))
        return self.go_on_climbing(min(limit, self.nodes + CLIMB_NODES))

    cdef Outcome go_on_climbing(self, u64 limit) except -1 nogil:
        cdef u32 depth, first = self.depth + 1
        self.limit = limit
        if self.sprint:
            self.go_on_sprinting()
        else:
            climb_best(<void*>self)
        if self.dead_end:  # to unarrange them; else they are untouched, and take no memory yet
            memset(self.untried + first, 0, (self.depth + 1 - first) * sizeof(MoveQueue))
        for depth in range(first, self.depth + 1 if self.by_depth else 0):
            self.by_depth[depth] += 1
        if self.next_vertex:
            return RUNNING
        if self.depth == self.graph.size or self.one_pass:
            return FOUND if self.depth == self.graph.size else DECLINED
        if self.sprint:
            with gil:
                self.end_sprint()
        self.untried[self.depth], self.dead_end = no_moves(), self.depth
        return RUNNING

    cdef void go_on_sprinting(self) noexcept nogil:
        cdef Vertex* stop = self.path + min(self.limit, <u64>self.graph.size)
        self.depth = run_sprint(self.sprint, self.path + self.depth, stop, TAKEN) - self.path
        self.nodes, self.next_vertex = self.depth, self.sprint.vertex


cdef inline void climb "kt_climb"(void* job) noexcept nogil:
    """Take the least accessible square again and again, to a dead end or the limit."""
    # A constant argument gives each common rule a loop of its own.
    cdef Ties ties = (<HeuristicSearch>job).ranking.ties
    if not (<HeuristicSearch>job).is_steady:
        climb_by_any_rule(<HeuristicSearch>job)
    elif ties == BY_ORDER:
        climb_quickly(<HeuristicSearch>job, BY_ORDER)
    elif ties == BY_EDGE:
        climb_quickly(<HeuristicSearch>job, BY_EDGE)
    elif ties == BY_CHANCE:
        climb_quickly(<HeuristicSearch>job, BY_CHANCE)
    elif ties == BY_EDGE_AND_CHANCE:
        climb_quickly(<HeuristicSearch>job, BY_EDGE_AND_CHANCE)
    else:
        climb_by_any_rule(<HeuristicSearch>job)


cdef inline void climb_by_any_rule(HeuristicSearch search) noexcept nogil:
    cdef i64 ranks[MOVES]
    cdef i64 best
    cdef Vertex vertex = search.next_vertex
    while vertex and search.nodes < search.limit:
        search.extend(vertex)
        search.nodes += 1
        rank_moves(&search.ranking, search.graph, search.access, vertex, ranks)
        best = least_of(ranks, search.graph.degree())
        vertex = search.graph.neighbour(vertex, move_of(best)) if is_open(best) else 0
    search.next_vertex = vertex


cdef inline void climb_quickly(HeuristicSearch search, Ties ties) noexcept nogil:
    """For a grid, where what the ranks need is kept up as it goes."""
    cdef i64 ranks[MOVES]
    cdef i64 outwards[MOVES]
    cdef i64 offset[MOVES]
    cdef Vertex* path = search.path + search.depth
    cdef Vertex* stop = path + min(
        search.limit - search.nodes, <u64>(search.graph.size - search.depth)
    )
    cdef i64 vertex = search.next_vertex, best, tie
    cdef u8* access = search.access + vertex
    cdef Square square = search.graph.square(vertex)
    cdef u64 seed = search.ranking.seed
    cdef u8 count
    cdef int move
    for move in range(MOVES):
        offset[move] = search.graph.offsets(vertex)[move]
        outwards[move] = outwards_of(search.graph, square, search.graph.leaps[move])
    while path != stop:
        path[0] = vertex
        path += 1
        access[0] += TAKEN
        if ties == BY_ORDER:  # no other tie-break has stages
            note_arrival(&search.ranking, vertex)
        for move in range(MOVES):
            # Ranking by the count before it drops is the same, and need not wait for it.
            count = access[offset[move]]
            access[offset[move]] = count - 1
            tie = tie_of(ties, move, outwards[move], scramble(seed + vertex))
            ranks[move] = rank(count, tie, suffix_of(search, ties, move))
        best = least_of_eight(ranks)
        if not is_open(best):
            vertex = 0
            break
        vertex += offset[move_of(best)]
        access += offset[move_of(best)]
        for move in range(MOVES):
            outwards[move] += search.drift[move_of(best)][move]
    search.nodes += path - search.path - search.depth
    search.depth, search.next_vertex = <u32>(path - search.path), vertex


cdef inline u16 suffix_of(HeuristicSearch search, Ties ties, int move) noexcept nogil:
    return (search.ranking.stage if ties == BY_ORDER else search.ranking.stages).suffix[move]
