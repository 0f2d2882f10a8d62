"""Finds the patterns that turn parallel lines round at a rim, with few crossings or turns.

The lines go one row down for two columns to the left. So two of them meet each row of the left
side, and one each column of the top. A pattern repeats, so it is sought on a short cylinder.
"""

from fractions import Fraction

cimport cython
from libc.stdint cimport INT64_MAX

from ..bits cimport i32
from ..moves cimport Square
from .branching cimport Branching
from .drawing cimport Drawing, Place
from .network cimport Arc, network_of

# Each is (depth, period, the most that a period may cost). Dearer ones are never chosen.
SIDES = {"crossings": [(2, 8, 24)], "turns": [(2, 8, 16)]}
TOPS = {"crossings": [(4, 6, 15)], "turns": [(4, 8, 16)]}


def rims(cylinder, str measure, bint is_side):
    """All for the left side, or for the top, each in every shift. `cylinder` is the geometry."""
    found = {}
    for depth, period, most in (SIDES if is_side else TOPS)[measure]:
        search = RimSearch(cylinder, measure == "turns", is_side, depth, period, most)
        for cost, columns in search.patterns():
            for shift in range(period):
                found[columns[shift:] + columns[:shift]] = Fraction(cost, period)
    return [Rim(columns, cost, is_side) for columns, cost in sorted(found.items())]


@cython.final
cdef class RimSearch(Branching):
    """A side lies along the top here, too. Its network's vertices go column by column."""

    cdef i32 depth, period
    cdef list costed

    def __init__(self, cylinder, bint counts_turns, bint is_side, i32 depth, i32 period, i32 most):
        cdef Square inwards = Square(2, -1) if is_side else Square(1, -2), inner
        cdef Drawing drawing = Drawing(depth + inwards.row, period, None, cylinder, counts_turns)
        cdef Place places[DEEPEST * LONGEST_PERIOD]
        cdef i32 row, col
        for col in range(period):
            for row in range(depth):
                places[col * depth + row] = drawing.place(Square(row, col))
                inner = Square(row + inwards.row, (col + inwards.col + period) % period)
                if inner.row >= depth:
                    drawing.toggle(places[col * depth + row], drawing.place(inner))
        self.begin(network_of(drawing, places, depth * period))
        self.depth, self.period, self.costed = depth, period, []
        self.most, self.work_left = most, INT64_MAX

    def patterns(self):
        """Each at least once. When those with an edge are found, no shift of it is needed again."""
        cdef i32 number, shift, size = self.network.size
        cdef Arc arc
        for number in reversed(range(1, self.network.first_arc[self.depth])):
            arc = self.network.arcs[number]
            if not self.is_banned[arc.edge]:
                with nogil:
                    self.search_with(number)
            for shift in range(0, size, self.depth):
                number = self.network.arc_to(arc.source + shift, (arc.target + shift) % size)
                self.is_banned[self.network.arcs[number].edge] = True
        return self.costed

    cdef int found(self) except -1 nogil:
        cdef i32 row, col
        with gil:
            columns = [
                tuple([self.steps_of(col * self.depth + row) for row in range(self.depth)])
                for col in range(self.period)
            ]
            self.costed.append((self.layout.cost, tuple(columns)))
        return 0

    cdef tuple steps_of(self, i32 vertex):
        cdef Drawing drawing = self.network.drawing
        cdef Place place = self.network.places[vertex]
        cdef i32 arc
        offsets = [
            drawing.surface.offsets[drawing.number_of(place, self.network.arcs[arc].mate)]
            for arc in (self.layout.links[vertex].one, self.layout.links[vertex].other)
        ]
        return tuple(sorted([(offset["down"], offset["right"]) for offset in offsets]))


@cython.final
cdef class Rim:
    def __init__(self, tuple columns, cost, bint is_side):
        """`columns` hold each square's two (inwards, along) steps, from the rim inwards."""
        cdef i32 along, depth
        self.depth, self.is_side, self.cost = len(columns[0]), is_side, cost
        shifts = [columns[n:] + columns[:n] for n in range(1, len(columns) + 1)]
        self.period = 1 + shifts.index(columns)
        self.lines = self.period * (1 + is_side)
        for along in range(self.period):
            for depth in range(self.depth):
                one, other = [step[::-1] if is_side else step for step in columns[along][depth]]
                self.steps[depth][along] = Steps(Square(one[0], one[1]), Square(other[0], other[1]))
        for along in range(self.period):
            for depth in range(self.depth - 1 - is_side, self.depth):
                pair_off(self, along, depth)


cdef void pair_off(Rim rim, i32 along, i32 depth) noexcept:
    """Follow the line that comes in at this square, far enough along that all stays positive."""
    along += DEEPEST * LONGEST_PERIOD * rim.period
    cdef Square first = Square(along, depth) if rim.is_side else Square(depth, along)
    cdef Square back = Square(-1, 2) if rim.is_side else Square(1, -2), square = first
    cdef Steps steps
    while (square.col if rim.is_side else square.row) < rim.depth:
        steps = rim.at(square)
        back.row -= steps.one.row + steps.other.row  # the way on is the other of the two
        back.col -= steps.one.col + steps.other.col
        square = Square(square.row - back.row, square.col - back.col)
    rim.partners[line_of(first) % rim.lines] = line_of(square) - line_of(first)
