"""Warnsdorff's ranking of the moves from a square, with its tie-breaks."""

from ..arena cimport Arena
from ..bits cimport i32, i64, lesser, scramble, u8, u16, u32, u64
from ..graph cimport Graph
from ..moves cimport MOVES, MOVE_BITS, Square, Vertex
from .accessibility cimport TAKEN

cdef enum Ties:
    BY_ORDER
    BY_EDGE
    BY_CHANCE
    BY_EDGE_AND_CHANCE
    BY_ONWARD_SUM  # Pohl's
    BY_WEIGHT

cdef enum:
    # A rank is the count, then the tie-break, the move's place, and the move.
    TIE_SHIFT = 2 * MOVE_BITS
    COUNT_SHIFT = TIE_SHIFT + 42
    FAR = 1 << 30  # the most that `outwards` may be
    JITTER = 15    # the most that a seed adds to it
    MOST_STAGES = 6

cdef struct Stage:
    # A move order, which holds until the knight stands on `until`.
    u16 suffix[MOVES]  # by move: the bits of its rank below the tie-break
    Vertex until

cdef struct Ranking:
    Ties ties
    u64 seed
    bint seeded
    u32* weight   # by vertex
    Stage stages[MOST_STAGES]
    Stage* stage


cdef inline int read_ranking(Ranking* ranking, Arena owner, Graph graph, options) except -1:
    """`options` is the solver's `Options`."""
    cdef Stage* stage = ranking.stages
    cdef bytes order
    cdef int place
    ties, seed = options.ties, options.seed
    ranking.seed, ranking.seeded, ranking.stage = scramble(seed or 0), seed is not None, stage
    if ties == "edge":
        ranking.ties = BY_EDGE_AND_CHANCE if ranking.seeded else BY_EDGE
    elif ties == "random":
        ranking.ties = BY_CHANCE
    elif ties == "pohl":
        ranking.ties = BY_ONWARD_SUM
    elif ties == "array":
        ranking.ties, ranking.weight = BY_WEIGHT, lay_out_weights(owner, graph, options.weights)
    for order, until in options.stages or ((graph.numbers_of(options.order), None),):
        for place in range(MOVES):
            stage.suffix[order[place]] = (place << MOVE_BITS) + order[place]
        stage.until = 0 if until is None else graph.read(until)
        stage += 1
    return 0


cdef inline u32* lay_out_weights(Arena owner, Graph graph, bytes weights) except NULL:
    cdef u32* by_vertex = <u32*>owner.zeroed(graph.room, sizeof(u32))
    cdef const u32* given = <const u32*><const char*>weights
    cdef i32 row, col
    for row in range(graph.rows):
        for col in range(graph.cols):
            by_vertex[graph.vertex(Square(row, col))] = given[<size_t>row * graph.cols + col]
    return by_vertex


cdef inline void note_arrival(Ranking* ranking, Vertex vertex) noexcept nogil:
    if vertex == ranking.stage.until:
        ranking.stage += 1


cdef inline void note_withdrawal(Ranking* ranking, Vertex vertex) noexcept nogil:
    if ranking.stage != ranking.stages and vertex == (ranking.stage - 1).until:
        ranking.stage -= 1


cdef inline i64 outwards_of(Graph graph, Square square, Square leap) noexcept nogil:
    """What the leap adds to the square of the distance from the centre."""
    cdef i64 down = 2 * <i64>square.row + 1 - graph.rows
    cdef i64 right = 2 * <i64>square.col + 1 - graph.cols
    return (down + leap.row) * leap.row + (right + leap.col) * leap.col


cdef inline i64 widest_outwards(Graph graph) noexcept nogil:
    """On a grid, no `outwards` is farther from 0."""
    cdef i64 widest = 0
    cdef Square leap
    cdef int move
    for move in range(MOVES):
        leap = graph.leaps[move]
        widest = max(widest, 2 * (<i64>leap.row * graph.rows + <i64>leap.col * graph.cols))
    return widest


cdef inline i64 turning(Graph graph, int move, int onward) noexcept nogil:
    """What a move on a grid adds to the `outwards` of the one after it."""
    cdef Square first = graph.leaps[move], second = graph.leaps[onward]
    return 2 * (<i64>first.row * second.row + <i64>first.col * second.col)


cdef inline u64 jitter_of(Ties ties) noexcept nogil:
    """The bits of a `noise` that `tie_of` adds."""
    cdef u64 each_byte = 0x0101010101010101
    return each_byte * (255 if ties == BY_CHANCE else JITTER if ties == BY_EDGE_AND_CHANCE else 0)


cdef inline i64 tie_of(Ties ties, int move, i64 outwards, u64 noise) noexcept nogil:
    """The tie-breaks that need not look at the board. `noise` has a byte for each move."""
    if ties == BY_EDGE:
        return FAR - outwards
    if ties == BY_EDGE_AND_CHANCE:
        return FAR - outwards + <i64>((noise >> 8 * move) & JITTER)
    return (noise >> 8 * move) & 255 if ties == BY_CHANCE else 0


cdef inline i64 rank(u8 count, i64 tie, u16 suffix) noexcept nogil:
    """The least rank is tried first."""
    return (<i64>count << COUNT_SHIFT) + (tie << TIE_SHIFT) + suffix


cdef inline int move_of(i64 rank) noexcept nogil:
    return rank & (1 << MOVE_BITS) - 1


cdef inline i64 tie_in(i64 rank) noexcept nogil:
    return (rank & (<i64>1 << COUNT_SHIFT) - 1) >> TIE_SHIFT


cdef inline bint is_open(i64 rank) noexcept nogil:
    return rank < <i64>TAKEN << COUNT_SHIFT


cdef inline i64 least_of_eight(const i64* ranks) noexcept nogil:
    # A tournament is three comparisons deep, where a scan is seven.
    return lesser(
        lesser(lesser(ranks[0], ranks[1]), lesser(ranks[2], ranks[3])),
        lesser(lesser(ranks[4], ranks[5]), lesser(ranks[6], ranks[7])),
    )


cdef inline i64 least_of(const i64* ranks, int count) noexcept nogil:
    cdef i64 least = ranks[0]
    cdef int move
    if count == 8:
        return least_of_eight(ranks)
    for move in range(1, count):
        least = min(least, ranks[move])
    return least


cdef inline void rank_moves(
    const Ranking* ranking, Graph graph, const u8* access, Vertex vertex, i64* ranks
) noexcept nogil:
    """Rank all moves from the square that was taken last, by any tie-break."""
    cdef Square square = graph.square(vertex)
    cdef u64 noise = scramble(ranking.seed + vertex)
    cdef i64 tie, chance, outwards = 0, here = 0 if graph.is_grid() else graph.from_centre(vertex)
    cdef Vertex target
    cdef int move
    for move in range(graph.degree()):
        target = graph.neighbour(vertex, move)
        if graph.is_grid():
            outwards = outwards_of(graph, square, graph.leaps[move])
        elif access[target] < TAKEN:
            outwards = (graph.from_centre(target) - here) // 4
        if move and move % 8 == 0:
            noise = scramble(noise)
        outwards = max(-<i64>FAR, min(outwards, <i64>FAR))
        chance = tie_of(BY_CHANCE, move % 8, 0, noise) if ranking.seeded else 0
        if ranking.ties == BY_WEIGHT:
            tie = <i64>ranking.weight[target] << 8 | chance
        elif ranking.ties == BY_ONWARD_SUM and access[target] < TAKEN:
            tie = onward_sum(graph, access, target) << 8 | chance
        else:
            tie = tie_of(ranking.ties, move % 8, outwards, noise)
        ranks[move] = rank(access[target], tie, ranking.stage.suffix[move])


cdef inline i64 onward_sum(Graph graph, const u8* access, Vertex vertex) noexcept nogil:
    cdef i64 total = 0
    cdef int move
    cdef u8 count
    for move in range(graph.degree()):
        count = access[graph.neighbour(vertex, move)]
        total += count if count < TAKEN else 0
    return total
