"""Warnsdorff's ranking of the moves from a square, with its tie-breaks."""

from ..arena cimport Arena
from ..bits cimport i32, i64, scramble, u8, u32, u64
from ..moves cimport COL_STEP, ROW_STEP, Cell, Square
from ..problem cimport Problem
from .accessibility cimport TAKEN

cdef enum Ties:
    BY_ORDER
    BY_EDGE
    BY_CHANCE
    BY_EDGE_AND_CHANCE
    BY_ONWARD_SUM  # Pohl's
    BY_WEIGHT

cdef enum:
    COUNT_SHIFT = 48  # a rank is the count, then the tie-break, the move's place, and the move
    FAR = 1 << 30     # more than any knight's `outwards`
    MOST_STAGES = 6

cdef struct Stage:
    # A move order, which holds until the knight stands on `until`.
    u8 suffix[8]  # by move: the lowest six bits of its rank
    Cell until

cdef struct Ranking:
    Ties ties
    u64 seed
    bint seeded
    u32* weight   # by cell
    Stage stages[MOST_STAGES]
    Stage* stage

cdef struct Outlook:
    # Twice a square's distance from the centre.
    i64 down
    i64 right


cdef inline int read_ranking(Ranking* ranking, Arena owner, Problem problem, options) except -1:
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
        ranking.ties, ranking.weight = BY_WEIGHT, lay_out_weights(owner, problem, options.weights)
    for order, until in options.stages or ((options.order, None),):
        for place in range(8):
            stage.suffix[order[place]] = 8 * place + order[place]
        stage.until = 0 if until is None else problem.cell(Square(until[0], until[1]))
        stage += 1
    return 0


cdef inline u32* lay_out_weights(Arena owner, Problem problem, bytes weights) except NULL:
    cdef u32* by_cell = <u32*>owner.zeroed(problem.cells, sizeof(u32))
    cdef const u32* given = <const u32*><const char*>weights
    cdef i32 row, col
    for row in range(problem.rows):
        for col in range(problem.cols):
            by_cell[problem.cell(Square(row, col))] = given[<size_t>row * problem.cols + col]
    return by_cell


cdef inline void note_arrival(Ranking* ranking, Cell cell) noexcept nogil:
    if cell == ranking.stage.until:
        ranking.stage += 1


cdef inline void note_withdrawal(Ranking* ranking, Cell cell) noexcept nogil:
    if ranking.stage != ranking.stages and cell == (ranking.stage - 1).until:
        ranking.stage -= 1


cdef inline Outlook outlook(Problem problem, Cell cell) noexcept nogil:
    cdef Square square = problem.square(cell)
    return Outlook(2 * <i64>square.row + 1 - problem.rows, 2 * <i64>square.col + 1 - problem.cols)


cdef inline Outlook look_on(Outlook here, int move) noexcept nogil:
    return Outlook(here.down + 2 * ROW_STEP[move], here.right + 2 * COL_STEP[move])


cdef inline i64 outwards_of(Outlook here, i64 down, i64 right) noexcept nogil:
    """All moves are equally long, so the one with most of this ends farthest from the centre."""
    return here.down * down + here.right * right


cdef inline i64 tie_of(Ties ties, int move, i64 outwards, u64 noise) noexcept nogil:
    """The tie-breaks that need not look at the board. `noise` has a byte for each move."""
    if ties == BY_EDGE:
        return FAR - outwards
    if ties == BY_EDGE_AND_CHANCE:
        return FAR - outwards + <i64>((noise >> 8 * move) & 15)
    return (noise >> 8 * move) & 255 if ties == BY_CHANCE else 0


cdef inline i64 rank(u8 count, i64 tie, u8 suffix) noexcept nogil:
    """The least rank is tried first."""
    return (<i64>count << COUNT_SHIFT) + 64 * tie + suffix


cdef inline int move_of(i64 rank) noexcept nogil:
    return rank & 7


cdef inline bint is_open(i64 rank) noexcept nogil:
    return rank < <i64>TAKEN << COUNT_SHIFT


cdef inline void rank_moves(
    const Ranking* ranking, Problem problem, const u8* access, Cell cell, i64* ranks
) noexcept nogil:
    """Rank all eight moves from the square that was taken last, by any tie-break."""
    cdef Outlook here = outlook(problem, cell)
    cdef u64 noise = scramble(ranking.seed + cell)
    cdef i64 tie, chance, outwards
    cdef Cell target
    cdef int move
    for move in range(8):
        target = cell + problem.offset[move]
        outwards = outwards_of(here, problem.leap[move].row, problem.leap[move].col)
        outwards = max(-<i64>FAR, min(outwards, <i64>FAR))
        chance = tie_of(BY_CHANCE, move, 0, noise) if ranking.seeded else 0
        if ranking.ties == BY_WEIGHT:
            tie = <i64>ranking.weight[target] << 8 | chance
        elif ranking.ties == BY_ONWARD_SUM and access[target] < TAKEN:
            tie = onward_sum(problem, access + target) << 8 | chance
        else:
            tie = tie_of(ranking.ties, move, outwards, noise)
        ranks[move] = rank(access[target], tie, ranking.stage.suffix[move])


cdef inline i64 onward_sum(Problem problem, const u8* square) noexcept nogil:
    cdef i64 total = 0
    cdef int move
    for move in range(8):
        total += square[problem.offset[move]] if square[problem.offset[move]] < TAKEN else 0
    return total
