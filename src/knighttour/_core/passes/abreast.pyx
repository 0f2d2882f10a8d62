"""Passes of Warnsdorff's rule on any board and with any tie-break, the same as `solve` makes.

On one path each move waits for the last. So several passes take turns, each on its own board.
"""

cimport cython
from libc.stdint cimport INT64_MAX
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from ..bits cimport cpu_level, i32, i64, scramble, u8, u16, u32, u64
from ..graph cimport Graph
from ..moves cimport MOVES, Vertex
from ..search.accessibility cimport ABSENT, TAKEN, count_neighbours, take
from ..search.ranking cimport (
    BY_CHANCE, BY_EDGE, BY_EDGE_AND_CHANCE, BY_ONWARD_SUM, BY_ORDER, BY_WEIGHT, JITTER, Ranking,
    is_open, jitter_of, least_of_eight, move_of, note_arrival, rank_moves, read_ranking, tie_in,
)
from .trials cimport Pass, Trials

cdef extern from *:
    "KT_DISPATCH(kt_run_heat)"
    void run_heat_best "kt_run_heat_best"(void* heat) noexcept nogil

cdef enum:
    ABREAST = 8
    WINDOW = 8             # bytes
    OVERHANG = 4 * WINDOW  # of the windows, past a board's end
    NOTHING = 0x80         # in a shuffle

cdef struct Runner:
    u8* access
    i64 vertex  # to take next
    u64 seed
    Vertex* path
    Pass* run

cdef struct Heat:
    void* engine
    Runner runners[ABREAST]
    size_t count


@cython.final
cdef class Passes(Trials):
    def __init__(self, Graph graph, options):
        cdef bytes order = graph.numbers_of(options.order)
        self.graph = graph
        memcpy(self.order, <const char*>order, MOVES)
        read_ranking(&self.ranking, self, graph, options)
        self.untouched = <u8*>self.zeroed(graph.room + OVERHANG, 1)
        count_neighbours(graph, self.untouched)
        is_wide = self.ranking.ties == BY_WEIGHT and self.ranking.seeded
        if not (is_wide or options.stages or self.ranking.ties == BY_ONWARD_SUM):
            self.tabulate_ties()
            if cpu_level() and graph.is_grid():
                self.find_windows()

    cdef int tabulate_ties(self) except -1:
        cdef Ranking steady = self.ranking
        cdef i64 ranks[MOVES]
        cdef Vertex vertex
        self.ties = <u64*>self.zeroed(self.graph.room, sizeof(u64))
        self.jitter = jitter_of(steady.ties)
        if steady.ties == BY_EDGE_AND_CHANCE:
            steady.ties = BY_EDGE
        if steady.ties != BY_CHANCE and steady.ties != BY_ORDER:
            with nogil:
                for vertex in range(self.graph.first, self.graph.stop):
                    if self.graph.present[vertex]:
                        rank_moves(&steady, self.graph, self.untouched, vertex, ranks)
                        self.ties[vertex] = as_bytes(ranks)
        return 0

    cdef void find_windows(self) noexcept:
        cdef Windows* windows = &self.windows
        cdef const i32* offset = self.graph.offsets(self.graph.first)
        cdef i64 first, covered = -<i64>self.graph.room
        cdef int window, place, byte
        memset(windows.counts, NOTHING, sizeof(windows.counts))
        memset(windows.ties, NOTHING, sizeof(windows.ties))
        for window in range(MOVES):
            first = INT64_MAX
            for place in range(MOVES):
                first = min(first, offset[place]) if offset[place] >= covered else first
            windows.offset[window] = first = covered if first == INT64_MAX else first
            covered = first + WINDOW
            for place in range(MOVES):
                if first <= offset[self.order[place]] < covered:
                    byte = WINDOW * window + offset[self.order[place]] - first
                    windows.lowering[byte] += 1
                    windows.counts[byte // 16][2 * place + 1] = byte % 16
                    windows.ties[2 * place] = self.order[place]
                    self.pairs = window // 2 + 1

    cdef int make(self, Pass* passes, size_t count) except -1 nogil:
        cdef size_t lane, room = self.graph.room + OVERHANG
        cdef u8* boards = <u8*>malloc(min(count + 1, <size_t>ABREAST) * room)
        cdef Heat heat
        if not boards:
            raise MemoryError
        heat.engine = <void*>self
        while count:
            heat.count = min(count, <size_t>ABREAST)
            for lane in range(heat.count):
                memcpy(boards + lane * room, self.untouched, room)
                heat.runners[lane] = Runner(
                    boards + lane * room, passes.start, scramble(passes.seed), passes.path, passes
                )
                passes += 1
            count -= heat.count
            run_heat_best(&heat)
        free(boards)
        return 0


cdef inline u64 as_bytes(const i64* ranks) noexcept nogil:
    """The ties of eight ranks, with each gap cut down to the least that no jitter can cross."""
    cdef i64 ties[MOVES]
    cdef i64 tie
    cdef u64 packed = 0, byte = 0
    cdef int move, place
    for move in range(MOVES):  # by insertion
        tie, place = tie_in(ranks[move]) << 3 | move, move
        while place and ties[place - 1] > tie:
            ties[place] = ties[place - 1]
            place -= 1
        ties[place] = tie
    for place in range(1, MOVES):
        byte += min((ties[place] >> 3) - (ties[place - 1] >> 3), JITTER + 1)
        packed |= byte << 8 * move_of(ties[place])
    return packed


cdef inline void run_heat "kt_run_heat"(void* job) noexcept nogil:
    # Constant arguments give each case a loop of its own.
    cdef Heat* heat = <Heat*>job
    cdef size_t lane
    cdef int pairs = (<Passes>heat.engine).pairs
    if not (<Passes>heat.engine).ties:
        for lane in range(heat.count):
            run_alone(<Passes>heat.engine, heat.runners + lane)
    elif not pairs:
        take_turns(<Passes>heat.engine, heat, 0, True)
    elif pairs > 2:
        take_turns(<Passes>heat.engine, heat, pairs, True)
    elif (<Passes>heat.engine).jitter:
        take_turns(<Passes>heat.engine, heat, 2, True)
    else:
        take_turns(<Passes>heat.engine, heat, 2, False)


cdef inline void take_turns(Passes engine, Heat* heat, int pairs, bint is_noisy) noexcept nogil:
    cdef Windows windows = engine.windows
    cdef const u64* steady_ties = engine.ties
    cdef u64 ties, jitter = engine.jitter
    cdef i64 offset[MOVES]  # by place in the order, on a grid
    cdef Runner* runner
    cdef Runner* stop = heat.runners + heat.count
    cdef size_t length = 0
    cdef int place, move
    cdef u32 best
    cdef i64 vertex
    cdef u8* square
    cdef const i32* offsets
    cdef u64[2] suffixes = [0, 0]  # of the even moves and of the odd, in 16 bits each
    for move in range(MOVES):
        suffixes[move % 2] |= <u64>engine.ranking.stages.suffix[move] << 16 * (move // 2)
    for place in range(MOVES):
        offset[place] = engine.graph.offsets(heat.runners.vertex)[engine.order[place]]
    while stop != heat.runners:
        runner = heat.runners
        while runner != stop:
            vertex, ties = runner.vertex, steady_ties[runner.vertex]
            square = runner.access + vertex
            if is_noisy:
                ties += scramble(runner.seed + vertex) & jitter
            if runner.path:
                runner.path[length] = vertex
            if pairs:
                best = lower_and_choose(square, &windows, pairs, ties)
                runner.vertex = vertex + offset[best >> 16]
            else:
                offsets = engine.graph.offsets(vertex)
                best = lower_and_choose_plainly(square, offsets, suffixes, ties)
                runner.vertex, best = vertex + offsets[move_of(best)], best >> 8
            square[0] = ABSENT
            if best & TAKEN << 8:
                runner.run.length = length + 1
                stop -= 1
                runner[0] = stop[0]
            else:
                runner += 1
        length += 1


cdef inline u32 lower_and_choose_plainly(
    u8* square, const i32* offset, const u64* suffixes, u64 ties
) noexcept nogil:
    """The least `count << 16 | tie << 8 | suffix`."""
    cdef u64 high_bytes = 0xFF00FF00FF00FF00
    cdef u64[2] tails = [ties << 8 & high_bytes | suffixes[0], ties & high_bytes | suffixes[1]]
    cdef i64 keys[MOVES]
    cdef u8* target
    cdef u8 count
    cdef int move
    for move in range(MOVES):
        target = square + offset[move]
        count = target[0]
        target[0] = count - 1
        keys[move] = count << 16 | <u16>(tails[move % 2] >> 16 * (move // 2))
    return least_of_eight(keys)


cdef inline void run_alone(Passes engine, Runner* runner) noexcept nogil:
    """For ties that look at the board, or need more than a byte."""
    cdef Ranking ranking = engine.ranking
    cdef i64 ranks[MOVES]
    cdef i64 best = 0
    cdef Vertex vertex = runner.vertex
    ranking.seed, ranking.stage, runner.run.length = runner.seed, ranking.stages, 0
    while is_open(best):
        if runner.path:
            runner.path[runner.run.length] = vertex
        runner.run.length += 1
        take(engine.graph, runner.access, vertex)
        note_arrival(&ranking, vertex)
        rank_moves(&ranking, engine.graph, runner.access, vertex, ranks)
        best = least_of_eight(ranks)
        vertex = engine.graph.neighbour(vertex, move_of(best))
