"""Tours of long boards with 3, 4 or 5 rows, or as many columns.

The board is shortened to a model that keeps the surroundings of its rims and of the
tour's ends. Each long gap between those becomes one band, with the same few edges
across both of its borders, and the model is solved by search. Two strands may swap
places within a band, so the unit that repeats is the band taken twice.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals

from ..bits cimport draw, draw_below, i32, u32, u64
from ..goal cimport Goal
from ..graph cimport Graph, grid
from ..moves cimport MOVES, Square
from ..propagate.merge cimport MergeSearch, merge_search
from .knight cimport COL_STEP, jump, move_between, shade
from .model cimport MOST_DRAWS, Model

from ..stretch import Stretched

cdef enum:
    BAND = 8        # shorter bands cannot carry every case on 3 rows
    UNIT = 2 * BAND
    MARGIN = 12     # columns kept beside a rim or an end
    PATIENCE = 200  # decisions to spend before starting afresh

# Edges across a band's border, as (row, col, row, col) with column 0 just right of it.
# The first two leave from opposite colours; the others are their mirror images.
DOWN_EVEN, DOWN_ODD = (0, -2, 1, 0), (0, -1, 1, 1)
UP_ODD, UP_EVEN = (1, -2, 0, 0), (1, -1, 0, 1)


cdef tuple out_and_back(i32 height):
    """Beyond its ends a tour goes out and returns; on 4 rows, each of its halves does."""
    return (DOWN_EVEN, DOWN_ODD, UP_ODD, UP_EVEN) if height == 4 else (DOWN_EVEN, DOWN_ODD)


cdef tuple through(i32 height, Square left_end):
    """Between its ends it passes once, leaving on the colour that the left end is not."""
    if height == 4:
        return DOWN_EVEN, DOWN_ODD, UP_EVEN if shade(left_end) else UP_ODD
    return (DOWN_EVEN if shade(left_end) else DOWN_ODD,)


def narrow_tour(i32 rows, i32 cols, start, end, bint closed, u64 seed):
    """A tour that the rules allow, or None if no joints fit; and the nodes. `end` may be None."""
    cdef Strip strip = Strip(rows, cols, start, end, closed, seed)
    cdef MergeSearch search
    for _ in range(MOST_DRAWS):
        search = strip.attempt()
        if search is not None:
            return strip.stretch(search), strip.nodes
        PyErr_CheckSignals()
    return None, strip.nodes


@cython.final
cdef class Strip:
    """Works on the board lying flat, and stands the result up again if need be."""

    cdef i32 height, length
    cdef bint transposed, free_end, closed, varied
    cdef Square start, end
    cdef list bands  # (column in the model, units on the board, edges across its borders)
    cdef u64 random, nodes

    def __init__(self, i32 rows, i32 cols, start, end, bint closed, u64 seed):
        self.transposed, self.free_end = rows > cols, end is None
        self.height, self.length = min(rows, cols), max(rows, cols)
        self.closed, self.random, self.varied = closed, seed, seed != 0
        self.start = self.oriented(Square(start[0], start[1]))
        if end is not None:
            self.end = self.oriented(Square(end[0], end[1]))

    cdef Square oriented(self, Square square) noexcept:
        return Square(square.col, square.row) if self.transposed else square

    cdef MergeSearch attempt(self):
        if self.free_end and not self.draw_end():
            return None
        cdef i32 removed = self.find_bands()
        cdef Goal goal = Goal(grid(self.height, self.length - removed, None, (1, 2)))
        goal.start = goal.graph.vertex(self.in_model(self.start))
        goal.end = goal.graph.vertex(self.in_model(self.end))
        cdef MergeSearch search = merge_search(goal, draw(&self.random), self.varied)
        for col, _, crossings in self.bands:
            fix_border(search, col, crossings)
            fix_border(search, col + BAND, crossings)
        cdef bint solved = search.attempt(PATIENCE)
        self.nodes += search.nodes
        return search if solved else None

    cdef bint draw_end(self) noexcept:
        """Some square near the start; a bad choice only costs an attempt."""
        for _ in range(MOST_DRAWS):
            if self.closed:
                self.end = jump(self.start, draw_below(&self.random, 8))
            else:
                self.end.row = draw_below(&self.random, self.height)
                self.end.col = self.start.col - 3 + <i32>draw_below(&self.random, 7)
            if (
                0 <= self.end.row < self.height
                and 0 <= self.end.col < self.length
                and (self.end.row != self.start.row or self.end.col != self.start.col)
                and (self.height != 4 or self.end.row == 0 or self.end.row == 3)
            ):
                return True
        return False

    cdef i32 find_bands(self) except -1:
        """Set `bands`, and return how many columns the model lacks."""
        cdef Square left = self.start if self.start.col < self.end.col else self.end
        cdef i32 right = max(self.start.col, self.end.col), removed = 0, first, stop, units
        cdef i32 after_left = left.col + MARGIN, after_right = right + MARGIN
        self.bands = []
        # What lies beyond both ends must have even area, and so must the left end's side.
        for first, stop, crossings in [
            (MARGIN, left.col + 1 - MARGIN, out_and_back(self.height)),
            (after_left + after_left % 2, right + 1 - MARGIN, through(self.height, left)),
            (
                after_right + (self.length + after_right) % 2, self.length - MARGIN,
                out_and_back(self.height),
            ),
        ]:
            units = (stop - first) // UNIT
            if units > 0:
                self.bands.append((first - removed, units, crossings))
                removed += units * UNIT - BAND
        return removed

    cdef Square in_model(self, Square square) except *:
        for col, units, _ in self.bands:
            if square.col > col:
                square.col -= units * UNIT - BAND
        return square

    cdef object stretch(self, MergeSearch search):
        """Double the model's bands, and repeat them to the board's length."""
        cdef Graph graph = search.graph
        cdef Square size = self.oriented(Square(self.height, graph.cols + BAND * len(self.bands)))
        cdef Model model = Model(size.row, size.col)
        cdef Square one, other
        cdef i32 shift, col
        cdef u32 index
        cdef list borders = [band[0] for band in self.bands]
        for index in range(1, graph.size):
            one, other = graph.square(search.path[index - 1]), graph.square(search.path[index])
            shift = 0
            for col in borders:
                if min(one.col, other.col) >= col:
                    if min(one.col, other.col) < col + BAND:
                        model.toggle(self.shifted(one, shift), self.shifted(other, shift))
                    shift += BAND
            model.toggle(self.shifted(one, shift), self.shifted(other, shift))
        one = graph.square(search.goal.start)
        path = model.trace(self.shifted(one, BAND * sum([col < one.col for col in borders])))
        bands = [(band[0] + BAND * n, UNIT, band[1]) for n, band in enumerate(self.bands)]
        if self.transposed:
            return Stretched(self.length, self.height, path, bands, [])
        return Stretched(self.height, self.length, path, [], bands)

    cdef Square shifted(self, Square square, i32 shift) noexcept:
        return self.oriented(Square(square.row, square.col + shift))


cdef int fix_border(MergeSearch search, i32 border, crossings) except -1:
    """Let exactly these edges cross between columns `border - 1` and `border`."""
    cdef Goal goal = search.goal
    cdef Square source, target
    cdef i32 row, col, move
    for source.row, source.col, target.row, target.col in crossings:
        search.factor.force(
            goal.graph.vertex(Square(source.row, border + source.col)), move_between(source, target)
        )
    for row in range(goal.graph.rows):
        for col in range(border - 2, border):
            for move in range(MOVES):
                if col + COL_STEP[move] >= border and not (
                    search.factor.nodes[goal.graph.vertex(Square(row, col))].forced >> move & 1
                ):
                    search.factor.forbid(goal.graph.vertex(Square(row, col)), move)
    return 0
