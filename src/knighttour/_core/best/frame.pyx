"""A knight's tour of a large rectangle with few crossings or turns.

Parallel lines, which neither turn nor cross, fill the inside. A pattern on each rim turns them
round, and the corners are searched, to make one tour of it. The board stands *upright* here, with
no more columns than rows. Taken by their numbers, the lines then go through three *phases*: from
the left side to the top, from side to side, and from the bottom to the right side. Within a phase
all repeats, so a small model serves for a board of any size.
"""

from itertools import product
from math import lcm

cimport cython
from libc.stdlib cimport abs

from ..bits cimport i32, i64, scramble, u64
from ..construct.knight cimport move_between, shade
from ..goal cimport Goal
from ..graph cimport Graph, grid
from ..moves cimport Square
from ..propagate.merge cimport MergeSearch, merge_search
from .drawing cimport Drawing
from .rims cimport Rim, Steps, line_of

from .phases import Phases, least_model

cdef enum:
    CORNER = 10     # squares each way
    LEAST_RIM = 4   # squares between two corners; a narrower board has just one at the top
    PATIENCE = 200  # decisions, for a first tour
    MOST_TRIES = 20

cdef enum:
    LEFT, RIGHT, TOP, BOTTOM


def framed(
    i32 rows, i32 cols, start, end, bint closed, geometry, catalogue, bint counts_turns, u64 seed
):
    """The `Phases` of the cheapest frame that has a tour, with one in its `drawing`; or None.

    Ends that are given must lie in corners. A loop has both, or neither. `catalogue` gives the
    rims for the sides, and those for the top.
    """
    cdef Frame frame
    if min(rows, cols) < 4 or max(rows, cols) < 2 * CORNER + LEAST_RIM:
        return None
    choices = []
    for is_mirrored in range(2 if start or end else 1):
        frame = Frame(rows, cols, is_mirrored, start, end, closed)
        if all([frame.is_in_corner(Square(row, col)) for row, col in filter(None, frame.ends)]):
            for cost, period, rims in frame.choices(*catalogue()):
                choices.append((cost, scramble(seed + len(choices)), period, frame, rims))
    for _, _, period, frame, rims in sorted(choices)[:MOST_TRIES]:
        if (drawing := frame.model(period, rims).drawn(geometry, counts_turns, seed)) is not None:
            return Phases(
                drawing, frame.rows, frame.cols, period, CORNER, rows < cols, frame.is_mirrored
            )
    return None


@cython.final
cdef class Frame:
    cdef i32 rows, cols
    cdef bint is_mirrored, is_narrow, closed
    cdef list ends
    cdef list rims  # the far two are turned half round

    def __init__(self, i32 rows, i32 cols, bint is_mirrored, start, end, bint closed):
        self.rows, self.cols, self.is_mirrored = max(rows, cols), min(rows, cols), is_mirrored
        self.is_narrow, self.closed = self.cols < 2 * CORNER + LEAST_RIM, closed
        self.ends = [end and (end[::-1] if rows < cols else end) for end in (start, end)]
        if is_mirrored:
            self.ends = [end and (end[0], self.cols - 1 - end[1]) for end in self.ends]
        self.rims = [None] * 4

    cdef inline bint is_in_corner(self, Square square) noexcept:
        if CORNER <= square.row < self.rows - CORNER:
            return False
        return self.is_narrow or not CORNER <= square.col < self.cols - CORNER

    cdef Steps steps_at(self, Square square) noexcept:
        """Of one that is in no corner."""
        cdef Square turned = Square(self.rows - 1 - square.row, self.cols - 1 - square.col)
        cdef Rim rim
        cdef int place
        for place in range(2 if self.is_narrow else 4):
            rim = <Rim>self.rims[place]
            if rim is not None and depth_of(turned if place & 1 else square, place) < rim.depth:
                return opposite(rim.at(turned)) if place & 1 else rim.at(square)
        return Steps(Square(1, -2), Square(-1, 2))

    def choices(self, sides, tops):
        """Rims that close no loop and leave the corners even: with their cost, and their period."""
        cdef int free_ends = 0 if self.closed else self.ends.count(None)
        fits = {
            corner: [self.corner_fit(corner[0], corner[1], top, corner[2]) for top in tops]
            for corner in product([] if self.is_narrow else sides, (LEFT, RIGHT), (TOP, BOTTOM))
        }
        for left, right in product(sides, repeat=2):
            if not (period := self.period_of(left, LEFT, right, RIGHT)):
                continue
            cheapest = []
            for place in TOP, BOTTOM:
                if self.is_narrow:
                    self.rims = [left, right, None, None]
                    cheapest.append({abs(self.surplus(place, 0, self.cols)): (0, 1, None)})
                else:
                    both = fits[left, LEFT, place], fits[right, RIGHT, place]
                    cheapest.append(cheapest_tops(both[0], both[1], tops))
            for (ends, top), (other_ends, bottom) in product(*[by.items() for by in cheapest]):
                if ends + other_ends <= free_ends:
                    cost = (left.cost + right.cost) * self.rows + (top[0] + bottom[0]) * self.cols
                    yield cost, lcm(period, top[1], bottom[1]), [left, right, top[2], bottom[2]]

    cdef tuple corner_fit(self, Rim side, int side_place, Rim top, int place):
        """The ends that their corner needs; and the period of the lines that they share."""
        cdef i32 left = 0 if side_place == LEFT else self.cols - CORNER
        self.rims = [None] * 4
        self.rims[side_place], self.rims[place] = side, top
        shares = (side_place == LEFT) == (place == TOP)
        period = self.period_of(side, side_place, top, place) if shares else 1
        return abs(self.surplus(place, left, left + CORNER)), period

    cdef i32 surplus(self, int place, i32 left, i32 right) except? -1:
        """How many more links one colour lacks in a corner than the other. An end evens out one."""
        cdef i32 top = 0 if place == TOP else self.rows - CORNER, row, col, total = 0
        cdef Square square
        cdef Steps steps
        for row in range(max(top - 2, 0), min(top + CORNER + 2, self.rows)):
            for col in range(max(left - 2, 0), min(right + 2, self.cols)):
                square = Square(row, col)
                if self.is_in_corner(square):
                    total += 2 * sign_of(square)
                else:
                    steps = self.steps_at(square)
                    total += sign_of(square) * (
                        is_within(after(square, steps.one), top, left, right)
                        + is_within(after(square, steps.other), top, left, right)
                    )
        for row, col in filter(None, self.ends * (not self.closed)):
            total -= sign_of(Square(row, col)) * is_within(Square(row, col), top, left, right)
        return total

    cdef object period_of(self, Rim one, int place, Rim other, int other_place):
        """The lines after which all strands between two rims repeat; 0 if some close up."""
        cdef i64 first, line, lines = lcm(one.lines, other.lines)
        period = lines
        for first in range(lines):
            line = self.partner(other, other_place, self.partner(one, place, first))
            while (line - first) % lines:
                line = self.partner(other, other_place, self.partner(one, place, line))
            period = lcm(period, line - first)
        return period

    cdef inline i64 partner(self, Rim rim, int place, i64 line) noexcept:
        cdef i64 own = line_of(Square(self.rows - 1, self.cols - 1)) - line if place & 1 else line
        cdef i32 lines_on = rim.partners[(own % rim.lines + rim.lines) % rim.lines]
        return line - lines_on if place & 1 else line + lines_on

    cdef Frame model(self, i32 period, list rims):
        cdef Frame model = Frame.__new__(Frame)
        model.rows, model.cols = least_model(self.rows, self.cols, period, CORNER)
        model.is_narrow, model.closed, model.rims = self.is_narrow, self.closed, rims
        model.ends = [
            end and (
                end[0] - (self.rows - model.rows) * (end[0] >= CORNER),
                end[1] - (self.cols - model.cols) * (end[1] >= CORNER),
            )
            for end in self.ends
        ]
        return model

    cdef Drawing drawn(self, geometry, bint counts_turns, u64 seed):
        """With any tour of the corners, if one is soon found."""
        cdef Graph graph = grid(self.rows, self.cols, None, (1, 2))
        cdef Drawing drawing = Drawing(self.rows, self.cols, None, geometry, counts_turns)
        start, end = self.ends
        cdef bint is_loop = self.closed and not end
        cdef Goal goal = Goal(graph, (0, 0) if is_loop else start, end, is_loop)
        cdef MergeSearch search = merge_search(goal, seed, False)
        cdef Square square, mate
        cdef Steps steps
        cdef i32 row, col
        cdef int index
        for row in range(self.rows):
            for col in range(self.cols):
                square = Square(row, col)
                for index in range(0 if self.is_in_corner(square) else 2):
                    steps = self.steps_at(square)
                    mate = after(square, steps.other if index else steps.one)
                    if self.is_in_corner(mate) or mate.row > row:
                        search.factor.force(graph.vertex(square), move_between(square, mate))
                        drawing.keep(drawing.place(square), drawing.place(mate))
        if not search.attempt(PATIENCE):
            return None
        drawing.pin(start, end, self.closed)
        drawing.draw(search.route)
        return drawing


cdef dict cheapest_tops(list left_fits, list right_fits, tops):
    """By the ends that its two corners need: the cost, the period and the rim."""
    cheapest = {}
    for (ends, period), (other_ends, other_period), top in zip(left_fits, right_fits, tops):
        if period and other_period and (ends := ends + other_ends) <= 2:
            if ends not in cheapest or top.cost < cheapest[ends][0]:
                cheapest[ends] = top.cost, period * other_period, top
    return cheapest


cdef inline i32 depth_of(Square square, int place) noexcept:
    return square.col if place in (LEFT, RIGHT) else square.row


cdef inline Steps opposite(Steps steps) noexcept:
    return Steps(Square(-steps.one.row, -steps.one.col), Square(-steps.other.row, -steps.other.col))


cdef inline Square after(Square square, Square step) noexcept:
    return Square(square.row + step.row, square.col + step.col)


cdef inline i32 sign_of(Square square) noexcept:
    return 1 - 2 * shade(square)


cdef inline bint is_within(Square square, i32 top, i32 left, i32 right) noexcept:
    return top <= square.row < top + CORNER and left <= square.col < right
