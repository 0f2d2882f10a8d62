"""Pairs off the gaps of a matching, the nearest first.

The gaps are halved again and again by rows or columns, as in a k-d tree. Each part pairs those that
are in sight of each other, and leaves the rest to the part around it. So a far pair costs about its
distance, where a search in all directions would cost the square of that. The last few get searches
of growing size, and a chart of the walls.
"""

from libc.stdint cimport INT32_MAX
from libc.string cimport memmove

from ..bits cimport draw_below, i32, u32, u64
from ..engine cimport RUNNING
from ..moves cimport Square
from .matching cimport ALL_ROUND, DOWNHILL, LISTED, STRAIGHT, Gap, Matching, distance

cdef enum:
    FEW = 8                 # gaps, which are not halved
    LEAST_BUDGET = 24       # vertices that a search may expand,
    BUDGET_PER_LINE = 4     # and so many more for each row or column to a partner in sight
    MOST_COMPARED = 256
    WORTH_A_CHART = 300     # as a budget
    POINTS_PER_VERTEX = 16  # of the chart, that take as long as expanding one


cdef bint mend(Matching matching, u64 most_budget) except -1 nogil:
    """Say whether all is done that can be, with no search larger than the budget."""
    cdef u32 count = matching.gap_count
    cdef u64 budget = min(<u64>LEAST_BUDGET, most_budget)
    cdef bint has_changed
    tidy(matching, pair_by_halves(matching, matching.gaps, count, most_budget), count)
    while matching.gap_count and not is_over(matching):
        count, has_changed = matching.gap_count, False
        if budget >= WORTH_A_CHART and matching.graph.is_grid():
            has_changed = pair_by_chart(matching, budget)
        has_changed = has_changed or pair(matching, matching.gaps, count, budget, True)
        tidy(matching, keep_gaps(matching, matching.gaps, count), count)
        if not has_changed and budget == most_budget:
            break
        if not has_changed or 8 * matching.gap_count > 7 * count > 7 * FEW:
            budget = min(4 * budget, most_budget)
    if matching.skips:
        return not matching.gap_count and not matching.dead_count
    return matching.size >= min(matching.enough, matching.most_links())


cdef inline bint is_over(Matching matching) noexcept nogil:
    if matching.work >= matching.most_work:
        return True
    if matching.skips:
        return False
    if matching.enough <= matching.graph.size:  # only so many will do
        return matching.size >= matching.enough or matching.most_links() < matching.enough
    return matching.size == matching.most_links()


cdef void tidy(Matching matching, u32 kept, u32 count) noexcept nogil:
    """Of the first gaps some were kept; those noted since follow them."""
    memmove(matching.gaps + kept, matching.gaps + count, (matching.gap_count - count) * sizeof(Gap))
    matching.gap_count -= count - kept


cdef u32 keep_gaps(Matching matching, Gap* gaps, u32 count) noexcept nogil:
    cdef u32 index, kept = 0
    for index in range(count):
        if matching.is_gap(gaps[index].vertex):
            gaps[kept], kept = gaps[index], kept + 1
        else:
            matching.marks[gaps[index].vertex] &= ~LISTED
    return kept


cdef u32 pair_by_halves(Matching matching, Gap* gaps, u32 count, u64 most_budget) except? 0 nogil:
    """Return how many are left, which come first."""
    cdef Square low = Square(INT32_MAX, INT32_MAX), high = Square(0, 0), square
    cdef u32 index, half, left, right
    if count < 2:
        return count
    for index in range(count):
        square = gaps[index].square
        low = Square(min(low.row, square.row), min(low.col, square.col))
        high = Square(max(high.row, square.row), max(high.col, square.col))
    if count > FEW:
        half = split(gaps, count, low, high)
        left = pair_by_halves(matching, gaps, half, most_budget)
        right = pair_by_halves(matching, gaps + half, count - half, most_budget)
        memmove(gaps + left, gaps + half, right * sizeof(Gap))
        count = left + right
    pair(matching, gaps, count, most_budget, False)
    return keep_gaps(matching, gaps, count)


cdef u32 split(Gap* gaps, u32 count, Square low, Square high) noexcept nogil:
    """Across the middle of the longer side. Those before it come first; return their number."""
    cdef bint by_rows = high.row - low.row > high.col - low.col
    cdef i32 middle = (low.row + high.row if by_rows else low.col + high.col) // 2
    cdef u32 index, half = 0
    cdef Gap gap
    for index in range(count):  # without a branch
        gap = gaps[index]
        gaps[index] = gaps[half]
        gaps[half] = gap
        half += (gap.square.row if by_rows else gap.square.col) <= middle
    return half


cdef bint pair(Matching matching, Gap* gaps, u32 count, u64 budget, bint is_last) except -1 nogil:
    """Say whether that changed any. Until the last, only partners in sight are tried."""
    cdef int colour = scarcer_colour(matching, gaps, count)
    cdef bint has_changed = False
    cdef const Gap* partner
    cdef u32 index
    for index in range(count):
        while seeks(matching, gaps[index], colour) and matching.is_gap(gaps[index].vertex):
            partner = nearest_partner(matching, gaps, count, gaps + index, not is_last)
            if is_over(matching) or not meet(matching, gaps[index], partner, budget, is_last):
                break
            has_changed = True
    return has_changed


cdef bint meet(
    Matching matching, Gap gap, const Gap* partner, u64 budget, bint is_last
) except -1 nogil:
    if partner == NULL:
        return is_last and matching.seek(gap.vertex, ALL_ROUND, gap.square, budget) != RUNNING
    cdef u64 fitting = LEAST_BUDGET + <u64>BUDGET_PER_LINE * distance(gap.square, partner.square)
    budget = budget if is_last else min(budget, fitting)
    if matching.seek(gap.vertex, STRAIGHT, partner.square, budget) != RUNNING:
        return True
    # A partner that is walled in is soon found to be so from its own side.
    return matching.seek(partner.vertex, STRAIGHT, gap.square, budget) != RUNNING


cdef bint pair_by_chart(Matching matching, u64 budget) except -1 nogil:
    """As `pair`, but the partner is the nearest round the walls, and it comes down to the gap."""
    cdef u32 index, goal, count = matching.gap_count
    cdef int colour = scarcer_colour(matching, matching.gaps, count)
    cdef bint has_changed = False
    cdef Gap gap
    matching.chart.prepare()
    set_goals(matching, count, colour, True)
    for index in range(count):
        gap = matching.gaps[index]
        if is_over(matching) or not (matching.is_gap(gap.vertex) and seeks(matching, gap, colour)):
            continue
        matching.chart.begin(gap.square)
        goal = index + 1
        while goal and (goal == index + 1 or not matching.is_gap(matching.gaps[goal - 1].vertex)):
            goal = matching.chart.next_goal(POINTS_PER_VERTEX * budget)
        matching.spend(matching.chart.done // POINTS_PER_VERTEX)
        if goal:
            gap = matching.gaps[goal - 1]
            has_changed |= matching.seek(gap.vertex, DOWNHILL, gap.square, budget) != RUNNING
    set_goals(matching, count, colour, False)
    return has_changed


cdef void set_goals(Matching matching, u32 count, int colour, bint are_set) noexcept nogil:
    cdef u32* goals = matching.chart.goals
    cdef u32 index
    cdef Gap gap
    for index in range(count):
        gap = matching.gaps[index]
        if matching.pairs_any() or not seeks(matching, gap, colour):
            goals[matching.chart.point_in_sight(gap.square)] = index + 1 if are_set else 0


cdef inline bint seeks(Matching matching, Gap gap, int colour) noexcept nogil:
    """Of gaps, those of one colour look for a partner, if that must have the other."""
    return matching.pairs_any() or matching.graph.colour(gap.vertex) == colour


cdef int scarcer_colour(Matching matching, const Gap* gaps, u32 count) noexcept nogil:
    cdef u32 index, odd = 0
    for index in range(count):
        odd += matching.graph.colour(gaps[index].vertex)
    return 2 * odd < count


cdef const Gap* nearest_partner(
    Matching matching, const Gap* gaps, u32 count, const Gap* gap, bint in_sight
) noexcept nogil:
    """Of many, the nearest of a sample."""
    cdef u32 stride = 1 + count // MOST_COMPARED
    cdef u32 index = draw_below(&matching.random, stride)
    cdef int colour = matching.graph.colour(gap.vertex)
    cdef const Gap* nearest = NULL
    cdef i32 least = INT32_MAX, apart
    while index < count:
        apart = distance(gap.square, gaps[index].square)
        if 0 < apart < least and matching.is_gap(gaps[index].vertex):
            if matching.pairs_any() or matching.graph.colour(gaps[index].vertex) != colour:
                if not (in_sight and matching.chart.is_walled_off(gap.square, gaps[index].square)):
                    nearest, least = gaps + index, apart
        index += stride
    return nearest
