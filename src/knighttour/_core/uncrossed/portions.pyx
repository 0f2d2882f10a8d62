"""The *portions* of an uncrossed path in a window, which a sweep may lay anew through free squares.

A portion is a stretch of the path that keeps coming back to the window. All the rest of the path is
in its way, and stays. A window's rows are those of the sweep, even if they are the board's columns.
"""

cimport cython

from ..arena cimport Arena
from ..best.drawing cimport MOST_NEIGHBOURS, NOWHERE, Drawing, Line, Place, holds
from ..best.network cimport Network
from ..bits cimport draw_below, i32, i64, scramble, u32, u64
from ..moves cimport Square
from ..route cimport Window
from .seating cimport Seating
from .seats cimport MOST_SEATS
from .sweep cimport Sweep


@cython.final
cdef class Portions(Arena):
    def __init__(self, Drawing drawing, bint by_rows, u64 seed):
        self.drawing, self.by_rows, self.stamp, self.random = drawing, by_rows, 1, scramble(seed)
        self.places = <Place*>self.unset(drawing.stop, sizeof(Place))
        self.stamps = <u32*>self.zeroed(drawing.stop, sizeof(u32))

    cdef i32 list_places(self, Window window) noexcept:
        """But the holes."""
        cdef i32 row, col, count = 0
        for row in range(window.top, window.bottom):
            for col in range(window.left, window.right):
                self.places[count] = self.at(row, col)
                count += self.drawing.present[self.places[count]]
        return count

    cdef i32 count(self, Window window, bint on_the_path) noexcept:
        cdef i32 count = 0
        cdef Place place
        for place in self.places[:self.list_places(window)]:
            count += is_free(self, place) != on_the_path
        return count

    cdef Place most_exposed(self, Window window) noexcept:
        """The square of the path with the most ways to free ones in the window, give or take."""
        cdef Place neighbours[MOST_NEIGHBOURS]
        cdef Place place, other, best = NOWHERE
        cdef i32 score, most = -1
        for place in self.places[:self.list_places(window)]:
            if may_change(self, place, window):
                score = draw_below(&self.random, 8)
                for other in neighbours[:self.drawing.list_neighbours(place, neighbours)]:
                    if is_free(self, other) and is_within(self, other, window):
                        score += 4 * (not self.drawing.price(place, other))
                if score > most:
                    best, most = place, score
        return best

    cdef Place nearest(self, Square centre, Window window, Window cell, bint is_inner) noexcept:
        """Of the path's squares in the window, within the cell or outside it."""
        cdef Place place, best = NOWHERE
        cdef i32 distance, least = 0
        cdef Square square
        for place in self.places[:self.list_places(window)]:
            if may_change(self, place, window) and is_within(self, place, cell) == is_inner:
                square = upright(self, place)
                distance = abs(square.row - centre.row) + abs(square.col - centre.col)
                if distance < least or not best:
                    best, least = place, distance
        return best

    cdef void take(self, Place first, Window window) noexcept:
        """The portion that has this square, for the next sweep."""
        cdef Line step, mates = self.drawing.mates[first]
        cdef int side, outside
        self.stamps[first] = self.stamp
        for side in range(2):
            step, outside = Line(first, mates.other if side else mates.one), 0
            while step.other and step.other != first and outside <= LONGEST_EXCURSION:
                outside += 1
                if may_change(self, step.other, window):
                    self.stamps[step.other], outside = self.stamp, 0
                step = self.drawing.onward(step)

    cdef Sweep sweep(self, Window window, i64 longest, i32 most_skipped, i64 beam, weights):
        """Or None. A stretch between two portions' squares may be so long."""
        cdef Network network = Network.__new__(Network)
        cdef i32 count = 0
        cdef Place place
        for place in self.places[:self.list_places(window)]:
            if is_free(self, place) or self.stamps[place] == self.stamp:
                self.places[count], count = place, count + 1
        self.stamp += 1
        network.begin(self.drawing, self.places, count, longest)
        cdef Seating seating = Seating(network)
        if seating.width <= MOST_SEATS and most_skipped >= 0:
            return Sweep(seating, most_skipped, beam * count, weights)


cdef inline bint is_free(Portions self, Place place) noexcept:
    return not self.drawing.mates[place].one


cdef inline Square upright(Portions self, Place place) noexcept:
    cdef Square square = self.drawing.square(place)
    return square if self.by_rows else Square(square.col, square.row)


cdef inline bint is_within(Portions self, Place place, Window window) noexcept:
    cdef Square square = upright(self, place)
    return window.top <= square.row < window.bottom and window.left <= square.col < window.right


cdef bint may_change(Portions self, Place place, Window window) noexcept:
    """Whether it is on the path, and the window leaves it a line to choose."""
    cdef int fixed = self.drawing.is_pinned(place)
    cdef Line mates = self.drawing.mates[place]
    cdef Place mate
    for mate in mates.one, mates.other:
        if mate:
            fixed += holds(self.drawing.given[place], mate) or not is_within(self, mate, window)
    return mates.one and fixed < 2 and is_within(self, place, window)
