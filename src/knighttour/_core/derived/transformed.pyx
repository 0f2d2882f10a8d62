"""Another route, turned or mirrored, reversed or renumbered. Nothing of it is copied."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals

from ..bits cimport i32, i64
from ..moves cimport Square
from ..route cimport Route, Window

ctypedef fused Step:
    i32
    i64

cdef enum:
    LAYER, ROW, COL

cdef enum:
    TILE = 4096     # squares, which stay in the cache between fetching and renumbering
    TILE_SIDE = 64
    BATCH = 512     # squares


@cython.final
cdef class Transformed(Route):
    cdef Route original
    cdef tuple view
    cdef i32 sides[3]
    cdef int axes[3]
    cdef int flips[3]
    cdef i32 original_height
    cdef i64 first, direction
    cdef bint is_box

    def __init__(self, Route original, i32 layers, axes, flips, i64 first, i64 direction):
        """Each of our three axes is that one of the original's in `axes`, perhaps flipped.

        Our position p is its `first + direction * p`, round the loop.
        """
        sides = layers, original.rows // layers, original.cols
        self.original, self.view = original, (layers, axes, flips, first, direction)
        self.sides, self.axes, self.flips = [sides[axis] for axis in axes], axes, flips
        self.original_height, self.first, self.direction = sides[ROW], first, direction
        self.is_box = layers > 1 or axes[LAYER] != LAYER
        self.rows, self.cols = self.sides[LAYER] * self.sides[ROW], self.sides[COL]
        self.length, self.stays_open = original.length, original.stays_open
        self.bound, self.fewest = original.bound, original.fewest

    def __reduce__(self):
        return Transformed, (self.original, *self.view)

    def derivation(self):
        return self.original, self.view

    cdef void write_squares(self, i64 first, i64 count, Square* out) noexcept nogil:
        cdef i64 position, run, index
        while count:
            position = (self.first + self.direction * first + self.length) % self.length
            if self.direction > 0:
                run = min(count, <i64>TILE, self.length - position)
                self.original.write_squares(position, run, out)
            else:
                run = min(count, <i64>TILE, position + 1)
                self.original.write_squares(position + 1 - run, run, out)
                for index in range(run // 2):
                    out[index], out[run - 1 - index] = out[run - 1 - index], out[index]
            if self.is_box:
                self.move_in_a_box(out, run)
            else:
                self.move_in_a_plane(out, run)
            first, count, out = first + run, count - run, out + run

    cdef inline i32 flipped(self, int axis, i32 line) noexcept nogil:
        return self.sides[axis] - 1 - line if self.flips[axis] else line

    cdef void move_in_a_plane(self, Square* squares, i64 count) noexcept nogil:
        cdef Square corner = Square(self.flipped(ROW, 0), self.flipped(COL, 0)), square
        cdef i32 down = 1 - 2 * self.flips[ROW], right = 1 - 2 * self.flips[COL]
        cdef bint transposes = self.axes[ROW] == COL
        cdef i64 index
        for index in range(count):
            square = squares[index]
            squares[index].row = corner.row + down * (square.col if transposes else square.row)
            squares[index].col = corner.col + right * (square.row if transposes else square.col)

    cdef void move_in_a_box(self, Square* squares, i64 count) noexcept nogil:
        cdef i32 place[3]
        cdef i64 index
        for index in range(count):
            place[LAYER] = squares[index].row // self.original_height
            place[ROW], place[COL] = squares[index].row % self.original_height, squares[index].col
            squares[index].row = self.flipped(LAYER, place[self.axes[LAYER]]) * self.sides[ROW]
            squares[index].row += self.flipped(ROW, place[self.axes[ROW]])
            squares[index].col = self.flipped(COL, place[self.axes[COL]])

    cdef Square moved_back(self, i32 row, i32 col) noexcept nogil:
        cdef i32 place[3]
        place[self.axes[LAYER]] = self.flipped(LAYER, row // self.sides[ROW])
        place[self.axes[ROW]] = self.flipped(ROW, row % self.sides[ROW])
        place[self.axes[COL]] = self.flipped(COL, col)
        return Square(place[LAYER] * self.original_height + place[ROW], place[COL])

    cdef int prepare_steps(self) except -1:
        return self.original.prepare_steps()

    cdef void write_steps(self, Window window, void* out, bint wide) noexcept nogil:
        if wide:
            number_window(self, window, <i64*>out)
        else:
            number_window(self, window, <i32*>out)


cdef void number_window(Transformed route, Window window, Step* out) noexcept nogil:
    """Tile by tile, each of which is a window of the original. In a box, only a square is."""
    cdef i64 width = window.right - window.left
    cdef i32 room = 1 if route.is_box else TILE
    cdef i32 across = min(window.bottom - window.top, TILE_SIDE if route.axes[ROW] == COL else 1)
    cdef i32 wide = min(width, max(1, room // max(1, across)))
    cdef Window tile = Window(0, window.top, 0, 0)
    while width and tile.bottom < window.bottom:
        tile = Window(tile.bottom, min(tile.bottom + room // wide, window.bottom), 0, window.left)
        while tile.right < window.right:
            tile.left, tile.right = tile.right, min(tile.right + wide, window.right)
            number_tile(route, tile, out + (tile.left - window.left), width)
        out += (tile.bottom - tile.top) * width


cdef inline void number_tile(Transformed route, Window tile, Step* out, i64 width) noexcept nogil:
    cdef Step steps[TILE]
    cdef Square near = route.moved_back(tile.top, tile.left)
    cdef Square far = route.moved_back(tile.bottom - 1, tile.right - 1)
    cdef Window theirs = Window(
        min(near.row, far.row), max(near.row, far.row) + 1,
        min(near.col, far.col), max(near.col, far.col) + 1,
    )
    route.original.write_steps(theirs, steps, sizeof(Step) == 8)
    cdef i32 row, col, their_width = theirs.right - theirs.left
    cdef i32 down = (their_width if route.axes[ROW] == ROW else 1) * (1 - 2 * route.flips[ROW])
    cdef i32 right = (1 if route.axes[COL] == COL else their_width) * (1 - 2 * route.flips[COL])
    cdef const Step* line = steps + (near.row - theirs.top) * their_width + near.col - theirs.left
    cdef Step step, position, first = route.first, length = route.length
    cdef bint is_forwards = route.direction > 0
    for row in range(tile.bottom - tile.top):
        for col in range(tile.right - tile.left):
            step = line[row * down + col * right]
            position = step - 1 - first if is_forwards else first + 1 - step
            out[row * width + col] = position + (length if position < 0 else 0) + 1 if step else 0


def first_visited(Route route):
    """The position of the first of its squares, row by row."""
    cdef i64 steps[BATCH]
    cdef i32 row, left, col
    route.prepare_steps()
    for row in range(route.rows):
        PyErr_CheckSignals()
        for left in range(0, route.cols, BATCH):
            route.write_steps(Window(row, row + 1, left, min(left + BATCH, route.cols)), steps, 1)
            for col in range(min(<i32>BATCH, route.cols - left)):
                if steps[col]:
                    return steps[col] - 1


def compare_squares(Route one, Route other, i64 most):
    """Below 0 if the one comes first by its squares, and 0 if they agree on so many."""
    cdef Square ours[BATCH]
    cdef Square theirs[BATCH]
    cdef i64 first = 0, index, count
    while first < most:
        PyErr_CheckSignals()
        count = min(<i64>BATCH, first + 8, most - first)  # most differ at once
        one.write_squares(first, count, ours)
        other.write_squares(first, count, theirs)
        for index in range(count):
            if ours[index].row != theirs[index].row or ours[index].col != theirs[index].col:
                return ours[index].row - theirs[index].row or ours[index].col - theirs[index].col
        first += count
    return 0
