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
        self.taken = <Place*>self.unset(drawing.stop, sizeof(Place))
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

    cdef Place door(self, Window window, i32* room) noexcept:
        """A square of the path by the largest *pocket* of free ones, give or take.

        A pocket's `room` is its squares that are over a move from the path.
        """
        cdef Place place, door, best = NOWHERE
        cdef i32 score, its_room, most = -1
        for place in self.places[:self.list_places(window)]:
            if is_free(self, place) and self.stamps[place] != self.stamp:
                self.taken_count = 0
                add(self, place)
                door, its_room = flood(self, window), count_room(self)
                score = 8 * its_room + self.taken_count + draw_below(&self.random, 4)
                if door and score > most:
                    best, most, room[0] = door, score, its_room
        self.stamp, self.taken_count = self.stamp + 1, 0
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
        """The portion that has this square, for the next sweep; and the free squares by it."""
        cdef Line step, mates = self.drawing.mates[first]
        cdef int side, outside
        add(self, first)
        for side in range(2):
            step, outside = Line(first, mates.other if side else mates.one), 0
            while step.other and step.other != first and outside <= LONGEST_EXCURSION:
                outside += 1
                if may_change(self, step.other, window):
                    add(self, step.other)
                    outside = 0
                step = self.drawing.onward(step)
        flood(self, window)

    cdef void take_free(self, Window window) noexcept:
        cdef Place place
        for place in self.places[:self.list_places(window)]:
            if is_free(self, place):
                add(self, place)

    cdef Sweep sweep(self, Window window, i64 longest, bint must_gain, i64 beam, weights):
        """Of what is taken; or None. A stretch between two of those squares may be so long."""
        cdef Network network = Network.__new__(Network)
        cdef i32 count = 0, free = 0
        cdef Place place
        for place in self.places[:self.list_places(window)]:
            if self.stamps[place] == self.stamp:
                self.places[count], count, free = place, count + 1, free + is_free(self, place)
        self.stamp, self.taken_count = self.stamp + 1, 0
        network.begin(self.drawing, self.places, count, longest)
        cdef Seating seating = Seating(network)
        if seating.width <= MOST_SEATS and free >= must_gain:
            return Sweep(seating, free - 1 if must_gain else count, beam * count, weights)


cdef inline void add(Portions self, Place place) noexcept:
    if self.stamps[place] != self.stamp:
        self.stamps[place], self.taken[self.taken_count] = self.stamp, place
        self.taken_count += 1


cdef Place flood(Portions self, Window window) noexcept:
    """Take the free squares in reach of those taken. Return one of the path in reach, if any."""
    cdef Place neighbours[MOST_NEIGHBOURS]
    cdef Place place, other, door = NOWHERE
    cdef i32 index = 0, doors = 0
    while index < self.taken_count:
        place, index = self.taken[index], index + 1
        for other in neighbours[:self.drawing.list_neighbours(place, neighbours)]:
            if self.stamps[other] == self.stamp or not is_within(self, other, window):
                continue
            if is_free(self, other) and is_open(self, place, other):
                add(self, other)
            elif may_change(self, other, window) and is_open(self, place, other):
                doors += 1
                door = door if draw_below(&self.random, doors) else other
    return door


cdef i32 count_room(Portions self) noexcept:
    cdef Place neighbours[MOST_NEIGHBOURS]
    cdef Place place, other
    cdef i32 room = self.taken_count
    for place in self.taken[:self.taken_count]:
        for other in neighbours[:self.drawing.list_neighbours(place, neighbours)]:
            if not is_free(self, other):
                room -= 1
                break
    return room


cdef bint is_open(Portions self, Place one, Place other) noexcept:
    """Whether no line crosses the move, but for those between squares that are taken."""
    cdef Line line
    for line in self.drawing.found[:self.drawing.list_crossers(one, other)]:
        if self.drawing.has_line(line.one, line.other):
            if self.stamps[line.one] != self.stamp or self.stamps[line.other] != self.stamp:
                return False
    return True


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
