"""A path as lines between squares, and what each line adds to its turns or its crossings."""

from math import gcd

cimport cython
from libc.string cimport memset

from ..arena cimport Arena
from ..bits cimport i32, i64, u8
from ..measure.surface cimport OUTSIDE, Offset, Surface, cross
from ..moves cimport Square, Vertex
from ..route cimport Listed, Route

cdef enum:
    PIECE = 1024  # squares


@cython.final
cdef class Drawing(Arena):
    def __init__(self, i32 rows, i32 cols, bytes holes, geometry, bint counts_turns):
        cdef const u8* missing
        cdef Place place
        self.rows, self.cols, self.stop = rows, cols, 1 + <Place>rows * cols
        self.surface, self.counts_turns = Surface(rows, cols, geometry), counts_turns
        self.present = <u8*>self.zeroed(self.stop, 1)
        self.mates = <Line*>self.dense(self.stop, sizeof(Line))
        self.given = <Line*>self.zeroed(self.stop, sizeof(Line))
        self.vertices = <i32*>self.zeroed(self.stop, sizeof(i32))
        self.shortcuts = <Place*>self.zeroed(self.stop, sizeof(Place))
        memset(self.present + 1, True, self.stop - 1)
        if holes is not None:
            missing = holes
            for place in range(1, self.stop):
                self.present[place] = not missing[place - 1]
        laps = [self.surface.height] * geometry.joins_rows + [cols] * geometry.joins_cols
        self.is_exact = all([lap > 2 * geometry.reach for lap in laps])
        self.headings = <i32*>self.zeroed(self.surface.count, sizeof(i32))
        for number, heading in enumerate(headings_of(geometry.offsets()) * counts_turns):
            self.headings[number] = heading
        self.tabulate_crossers(0 if counts_turns else geometry.reach)

    cdef int tabulate_crossers(self, int reach) except -1:
        cdef int number, down, right, count = 0, moves = self.surface.count
        cdef Offset ours, theirs
        # Without a seam, the move from a line's first square is one of the later half.
        cdef int first = 0 if self.surface.joins_cols else moves // 2
        self.first_crosser = <i32*>self.zeroed(moves + 1, sizeof(i32))
        self.crossers = <Crosser*>self.unset((3 * reach * moves) ** 2 + 1, sizeof(Crosser))
        for number in range(moves):
            ours = self.surface.offsets[number]
            for down in range(min(ours.down, 0) - reach + 1, max(ours.down, 0) + reach):
                for right in range(min(ours.right, 0) - reach + 1, max(ours.right, 0) + reach):
                    for theirs in self.surface.offsets[first:moves]:
                        if reach and cross(flat(ours), Square(down, right), flat(theirs)):
                            self.crossers[count] = Crosser(Offset(0, down, right), theirs)
                            count += 1
            self.first_crosser[number + 1] = count
            self.most_crossers = max(self.most_crossers, count - self.first_crosser[number])
        self.found = <Line*>self.zeroed(self.most_crossers + 1, sizeof(Line))
        return 0

    def pin(self, start, end, bint closed, Route prefix=None):
        """Say what must stay, and what that costs. A loop with both ends keeps their move."""
        cdef i64 position, cost = 0
        cdef Place one, other
        self.start, self.end, self.closed = self.read(start), self.read(end), closed
        squares = [end] * bool(closed and start and end) + [start]
        squares += map(prefix.square, range(1, prefix.length)) if prefix else []
        for position in range(1, len(squares)):
            one, other = self.read(squares[position - 1]), self.read(squares[position])
            cost += self.price(one, other)
            self.toggle(one, other)
            self.keep(one, other)
        return cost

    def draw(self, Route route):
        """It must have the lines that are there."""
        cdef Square squares[PIECE]
        cdef Place last = self.read(route.square(route.length - 1) if self.closed else None), place
        cdef i64 position
        with nogil:
            for position in range(route.length):
                if position % PIECE == 0:
                    route.write_squares(position, min(route.length - position, PIECE), squares)
                place = self.place(squares[position % PIECE])
                if last and not self.has_line(last, place):
                    self.toggle(last, place)
                last = place

    def route(self):
        """From the start, or to the end. A loop sets out by a given line, unless that closes it."""
        cdef Listed route = Listed.__new__(Listed)
        cdef Place first = self.start or self.end or 1
        cdef int lines = 1 + self.closed
        while not (self.start or self.end) and count_mates(self.mates[first]) != lines:
            first += 1
        cdef Line given = self.given[first], mates = self.mates[first]
        cdef Place second = given.one ^ given.other ^ (self.end if holds(given, self.end) else 0)
        second = second or (mates.other if mates.one in (NOWHERE, self.end) else mates.one)
        cdef Line step = Line(first, second or mates.one)
        route.rows, route.cols, route.origin, route.stride = self.rows, self.cols, 1, self.cols
        route.cells = <Vertex*>route.dense(self.stop, sizeof(Vertex))
        route.cells[0], route.length = first, 1
        with nogil:
            while step.other and step.other != first:
                route.cells[route.length], step = step.other, self.onward(step)
                route.length += 1
        return route.reversed() if self.end and not self.start else route

    def guide(self, Route route, leap):
        """For `PatchSearch`: the place that follows each on the route, or else by the leap."""
        cdef bytes guide = bytes(sizeof(Place) * (self.stop - 1))
        cdef Place* following = <Place*><char*>guide
        cdef Offset offset = Offset(leap[0], leap[1], leap[2])
        cdef Square squares[2]
        cdef bint is_turned
        cdef i64 index
        with nogil:
            for index in range(self.stop - 1 if route is None else 0):
                following[index] = self.beyond(self.square(index + 1), offset, &is_turned)
            for index in range(0 if route is None else route.length - 1):
                route.write_squares(index, 2, squares)
                following[self.place(squares[0]) - 1] = self.place(squares[1])
        return guide

    cdef Place beyond(self, Square square, Offset offset, bint* is_turned) noexcept nogil:
        """The place so far away, which may be a hole's."""
        cdef i64 row = square.row + offset.down, col = square.col + offset.right
        cdef int outcome
        is_turned[0] = False
        if self.surface.layers == 1 and not offset.deep:
            if 0 <= row < self.rows and 0 <= col < self.cols:
                return self.place(Square(row, col))
            if not self.surface.joins_cols:
                return NOWHERE
        outcome = self.surface.land(square, offset, &square)
        is_turned[0] = outcome == 1
        return NOWHERE if outcome == OUTSIDE else self.place(square)

    cdef int list_neighbours(self, Place place, Place* out) noexcept nogil:
        cdef Square square = self.square(place)
        cdef int number, earlier, count = 0
        cdef bint is_turned, is_new
        cdef Place target
        for number in range(self.surface.count):
            target = self.beyond(square, self.surface.offsets[number], &is_turned)
            is_new = self.present[target] and target != place
            for earlier in range(0 if self.is_exact else count):
                is_new &= out[earlier] != target
            if is_new:
                out[count], count = target, count + 1
        return count

    cdef int list_crossers(self, Place one, Place other) noexcept nogil:
        """Put the moves that cross this one in `found`, whether they are drawn or not."""
        one, other = min(one, other), max(one, other)
        cdef int number = self.number_of(one, other), count = 0
        cdef Square square = self.square(one)
        cdef Crosser crosser
        cdef bint is_turned
        cdef Line line
        for crosser in self.crossers[self.first_crosser[number]:self.first_crosser[number + 1]]:
            line.one = self.beyond(square, crosser.start, &is_turned)
            if not self.present[line.one]:
                continue
            crosser.move.down *= -1 if is_turned else 1
            line.other = self.beyond(self.square(line.one), crosser.move, &is_turned)
            if line.other <= line.one or not self.present[line.other]:
                continue
            if self.is_exact or (
                is_same(self.surface.offsets[self.number_of(line.one, line.other)], crosser.move)
                and (line.one != one or line.other != other)
            ):
                self.found[count], count = line, count + 1
        return count

    cdef i32 heading(self, Place source, Place target) noexcept nogil:
        """0 where there is no line, and where turns are not counted."""
        if not (target and self.counts_turns):
            return 0
        return self.headings[self.number_of(source, target)]

    cdef i32 price(self, Place one, Place other) noexcept nogil:
        """What this line adds to the others, whether it is drawn or not."""
        cdef i32 total = 0, index
        cdef Place mate
        for _ in range(2 * self.counts_turns):
            mate = self.mates[one].one ^ self.mates[one].other
            mate ^= other if self.has_line(one, other) else NOWHERE
            total += bends(self.heading(one, mate), self.heading(one, other))
            one, other = other, one
        for index in range(0 if self.counts_turns else self.list_crossers(one, other)):
            total += self.has_line(self.found[index].one, self.found[index].other)
        return total


cdef list headings_of(offsets):
    """Leaps of several lengths may go one way. In ascending order, opposites are mirrored."""
    ways = [tuple([length // gcd(*offset) for length in offset]) for offset in offsets]
    half = [ways.index(way) + 1 for way in ways[:len(ways) // 2]]
    return half + [-heading for heading in reversed(half)]


cdef inline Square flat(Offset offset) noexcept nogil:
    return Square(offset.down, offset.right)


cdef inline bint is_same(Offset one, Offset other) noexcept nogil:
    return one.down == other.down and one.right == other.right
