"""Measures a tour in one pass over it. A closed tour's closing move counts."""

from functools import lru_cache

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdlib cimport abs

from ..arena cimport Arena
from ..bits cimport i32, i64, u8, u64
from ..moves cimport Square
from ..route cimport Route
from .surface cimport OUTSIDE, Offset, Surface, cross

cdef enum:
    PIECE = 1024  # squares


@cython.final
cdef class Reader(Arena):
    """Reads squares a piece at a time, from any position and round again."""

    cdef Route route
    cdef Square piece[PIECE]
    cdef i64 position, direction, place, stop

    def __init__(self, Route route, i64 position=0, i64 direction=1):
        self.route, self.position, self.direction = route, position, direction

    cdef inline Square next(self) except *:
        if self.place == self.stop:
            self.refill()
        self.place += self.direction
        return self.piece[self.place - self.direction]

    cdef int refill(self) except -1:
        cdef i64 first = (self.position + self.route.length) % self.route.length
        cdef i64 count = min(self.route.length - first if self.direction > 0 else first + 1, PIECE)
        PyErr_CheckSignals()
        self.position = first + self.direction * count
        self.route.write_squares(min(first, self.position + 1), count, self.piece)
        self.place = 0 if self.direction > 0 else count - 1
        self.stop = self.place + self.direction * count
        return 0


cdef inline bint differ(Square one, Square other) noexcept:
    return (one.row != other.row) | (one.col != other.col)


cdef inline Square between(Square source, Square target) noexcept:
    return Square(target.row - source.row, target.col - source.col)


def turns(Route route, bint closed):
    cdef Reader reader = Reader(route)
    cdef Square before = reader.next(), here = reader.next(), after
    cdef i64 total = 0, left = route.length - (0 if closed else 2)
    while left > 0:
        after, left = reader.next(), left - 1
        total += differ(between(before, here), between(here, after))
        before, here = here, after
    return total


def turns_on(Surface surface, Route route, bint closed):
    """The same in any geometry. Leaps of several lengths may go one way."""
    cdef Reader reader = Reader(route)
    cdef Square before = reader.next(), here = reader.next(), after
    cdef i64 total = 0, left = route.length - (0 if closed else 2)
    cdef Offset coming, going
    while left > 0:
        after, left = reader.next(), left - 1
        coming = surface.offsets[surface.number_of(before, here)]
        going = surface.offsets[surface.number_of(here, after)]
        coming.down *= -1 if surface.land(before, coming, &before) else 1
        total += not go_one_way(coming, going)
        before, here = here, after
    return total


cdef inline bint go_one_way(Offset one, Offset other) noexcept:
    return (
        one.deep * other.down == one.down * other.deep
        and one.deep * other.right == one.right * other.deep
        and one.down * other.right == one.right * other.down
        and one.deep * other.deep + one.down * other.down + one.right * other.right > 0
    )


def is_magic(Route route):
    cdef Reader reader = Reader(route)
    cdef u64* by_row = <u64*>reader.zeroed(<size_t>route.rows + route.cols, sizeof(u64))
    cdef u64* by_col = by_row + route.rows
    cdef Square square
    cdef i64 step
    for step in range(1, route.length + 1):
        square = reader.next()
        by_row[square.row] += step
        by_col[square.col] += step
    return are_equal(by_row, route.rows) and are_equal(by_col, route.cols)


cdef bint are_equal(const u64* sums, i32 count) noexcept:
    cdef i32 index
    for index in range(1, count):
        if sums[index] != sums[0]:
            return False
    return True


def is_symmetric(Route route, bint closed, isometry):
    """The image of a tour's first square settles where all others' must be, but for direction."""
    cdef int[4] matrix = isometry
    cdef Square square = Reader(route).next()
    square = image_of(square, matrix, route.rows, route.cols)
    cdef i64 position = -1 if square.row < 0 else route.step(square.row, square.col) - 1
    if position < 0:
        return False
    if (closed or position == 0) and follows_image(route, matrix, position, 1):
        return True
    return (closed or position == route.length - 1) and follows_image(route, matrix, position, -1)


cdef inline Square image_of(Square square, const int* isometry, i64 rows, i64 cols) noexcept:
    """Not the engines' own, as this checks them. Twice the centre's place is a whole number."""
    cdef i64 down = 2 * <i64>square.row - (rows - 1), right = 2 * <i64>square.col - (cols - 1)
    cdef i64 twice_row = rows - 1 + isometry[0] * down + isometry[1] * right
    cdef i64 twice_col = cols - 1 + isometry[2] * down + isometry[3] * right
    if 0 <= twice_row < 2 * rows and 0 <= twice_col < 2 * cols and not (twice_row | twice_col) & 1:
        return Square(twice_row // 2, twice_col // 2)
    return Square(-1, -1)


cdef bint follows_image(Route route, const int* isometry, i64 position, i64 direction) except -1:
    cdef Reader ours = Reader(route), theirs = Reader(route, position, direction)
    cdef i64 _
    for _ in range(route.length):
        if differ(image_of(ours.next(), isometry, route.rows, route.cols), theirs.next()):
            return False
    return True


def crossings(Route route, bint closed, leaper):
    """Each move is noted at its upper square, and looks for those before it that cross it."""
    cdef Crossings table = crossings_of(leaper, route.rows, route.cols)
    cdef Reader reader = Reader(route)
    cdef u8* noted = <u8*>reader.zeroed(table.stride * route.rows + 2 * table.margin, 1)
    cdef Square source = reader.next(), target
    cdef const Other* other
    cdef u8* upper
    cdef i64 _, total = 0
    cdef int slope
    for _ in range(route.length - (0 if closed and route.length > 2 else 1)):
        target = reader.next()
        slope = table.slope_of(between(source, target))
        upper = noted + table.margin + min(table.place_of(source), table.place_of(target))
        other = table.others + table.first[slope]
        while other != table.others + table.first[slope + 1]:
            total += upper[other.offset] >> other.slope & 1
            other += 1
        upper[0] |= 1 << slope
        source = target
    return total


def crossings_on(Surface surface, Route route, bint closed, i32 reach):
    """The same in any geometry of one layer, where moves may meet beyond a seam too."""
    cdef Reader reader = Reader(route)
    cdef Square* leaving = <Square*>reader.zeroed(<size_t>route.rows * route.cols, sizeof(Square))
    cdef Square source = reader.next(), target
    cdef i64 _, total = 0, moves = route.length - (0 if closed and route.length > 2 else 1)
    cdef Offset offset
    for _ in range(moves):
        target = reader.next()
        offset = surface.offsets[surface.number_of(source, target)]
        total += count_crossed(surface, leaving, source, Square(offset.down, offset.right), reach)
        leaving[<size_t>source.row * route.cols + source.col] = Square(offset.down, offset.right)
        source = target
    return total


cdef i64 count_crossed(
    Surface surface, const Square* leaving, Square source, Square ours, i64 reach
) except -1:
    """Of the moves so far, which are noted at the squares that they leave."""
    cdef i64 tall = reach if surface.joins_rows else min(reach, surface.height)
    cdef i64 wide = reach if surface.joins_cols else min(reach, surface.cols)
    cdef i64 down, right, count = 0
    cdef Square other, theirs
    cdef int is_turned
    for down in range(min(ours.row, 0) - tall + 1, max(ours.row, 0) + tall):
        PyErr_CheckSignals()
        for right in range(min(ours.col, 0) - wide + 1, max(ours.col, 0) + wide):
            is_turned = surface.land(source, Offset(0, down, right), &other)
            if is_turned != OUTSIDE:
                theirs = leaving[other.row * surface.cols + other.col]
                theirs.row *= -1 if is_turned else 1
                count += cross(ours, Square(down, right), theirs)
    return count


cdef struct Other:
    i64 offset
    int slope


@cython.final
cdef class Crossings(Arena):
    """For each of a leaper's four slopes, the moves that cross a move of that slope."""

    cdef i64 stride, margin
    cdef i32 longer
    cdef Other* others
    cdef size_t first[5]

    def __init__(self, leaper, i32 rows, i32 cols):
        self.longer = leaper[1]
        cdef Square near = Square(min(self.longer, rows - 1), min(2 * self.longer, cols - 1))
        self.stride = <i64>cols + near.col
        self.margin = near.row * self.stride + near.col
        self.others = <Other*>self.zeroed(self.find(leaper[0], leaper[1], near) + 1, sizeof(Other))
        self.find(leaper[0], leaper[1], near)

    cdef i64 find(self, i32 p, i32 q, Square near) except -1:
        """Count them, and list them once there is room."""
        cdef Square[4] slopes = [Square(p, q), Square(p, -q), Square(q, p), Square(q, -p)]
        cdef i64 count = 0
        cdef i32 down, right
        cdef int ours, theirs
        for ours in range(4):
            for down in range(-near.row, near.row + 1):
                PyErr_CheckSignals()
                for right in range(-near.col, near.col + 1):
                    for theirs in range(4):
                        if cross(slopes[ours], Square(down, right), slopes[theirs]):
                            if self.others:
                                self.others[count] = Other(down * self.stride + right, theirs)
                            count += 1
            self.first[ours + 1] = count
        return count

    cdef inline i64 place_of(self, Square square) noexcept:
        return square.row * self.stride + square.col

    cdef inline int slope_of(self, Square move) noexcept:
        return 2 * (abs(move.col) != self.longer) + (<i64>move.row * move.col < 0)


# The table depends on the board alone, and takes longer to make than a small tour to count.
crossings_of = lru_cache(maxsize=1)(Crossings)
