"""Grows an uncrossed path over a board of any shape, cell by cell.

In a window round the cell, a sweep lays a portion of the path anew. Long cells waste the least,
since a bundle of lines is dear to turn round. A cell that is vacant may get a copy of a *block*, a
loop that was swept once, which a small window then joins on.

Its steps are generators, which yield the states of each slice of their sweeps.
"""

from collections import deque
from itertools import product

cimport cython

from ..best.drawing cimport Drawing, Place
from ..bits cimport draw_below, i32, i64, u64
from ..moves cimport Square
from ..route cimport Window
from .portions cimport LONGEST_EXCURSION, Portions
from .sweep cimport Sweep

cdef enum:
    SHORTEST_HALF = 16  # rows, of a window that is tried again in two
    ROOM = 30           # of a pocket that is worth another sweep
    SLICE = 50000       # states
    JOINT = 6           # lines each way from the middle of a border
    JOINT_BEAM = 100


@cython.final
cdef class Growth:
    cdef Drawing drawing
    cdef Portions portions
    cdef i32 rows, cols
    cdef tuple weights
    cdef i64 beam, block_beam
    cdef dict blocks  # by size: their lines, between places from the top left one

    def __init__(self, Drawing drawing, bint by_rows, tuple weights, tuple beams, u64 seed):
        """The beams are for windows and for blocks. Without the second, it uses none."""
        self.drawing, self.portions = drawing, Portions(drawing, by_rows, seed)
        self.rows, self.cols = (drawing.rows, drawing.cols)[::1 if by_rows else -1]
        self.weights, self.blocks = weights, {}
        self.beam, self.block_beam = beams

    def spread(self, i32 tall, i32 wide, i32 overlap, bint is_even):
        """Through each cell that the path is in or grows to; again if a room comes in reach."""
        cdef Window block
        tops, lefts = self.cuts(self.rows, tall, is_even), self.cuts(self.cols, wide, is_even)
        cells = {
            (down, across): Window(tops[down], tops[down + 1], lefts[across], lefts[across + 1])
            for down, across in product(range(len(tops) - 1), range(len(lefts) - 1))
        }
        queue = deque([key for key, cell in cells.items() if self.portions.count(cell, True)])
        done = set()
        while queue:
            row, col = key = queue.popleft()
            if key not in cells:
                continue
            around = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
            sides = [side in done for side in around]
            window = self.widened(cells[key], [overlap * side for side in sides])
            block = cells[key]
            block.bottom = min(block.bottom, block.top + tops[1])  # so that fewer sizes will do
            if (yield from self.paste(block, sides)):
                del cells[key]
            elif not (yield from self.fill(window, ROOM if key in done else 0)):
                continue
            done.add(key)
            queue += [side for side in reversed(around) if side not in queue]

    cdef list cuts(self, length, most, bint is_even):
        """Or else they fall by chance, so that one round mends the borders of another."""
        count = (length + most - 1) // most
        if is_even or count == 1:
            return [length * number // count for number in range(count + 1)]
        return [0, *range(1 + draw_below(&self.portions.random, most), length, most), length]

    cdef Window widened(self, Window window, list margins) except *:
        return Window(
            max(window.top - margins[0], 0), min(window.bottom + margins[1], self.rows),
            max(window.left - margins[2], 0), min(window.right + margins[3], self.cols),
        )

    def fill(self, Window window, i32 least):
        """Pocket by pocket, from one with so much room. Say whether the path has grown."""
        cdef i32 room = 0, gain, middle = (window.top + window.bottom) // 2
        cdef bint has_grown = False
        cdef Place door
        while (door := self.portions.door(window, &room)) and room >= least:
            self.portions.take(door, window)
            sweep = self.portions.sweep(window, LONGEST_EXCURSION, True, self.beam, self.weights)
            gain = yield from finished(sweep)
            has_grown, least = has_grown or gain > 0, ROOM
            if 3 * gain <= room:
                break
        else:
            return has_grown
        # A narrow beam may lose its way back to the rest of the path.
        if room >= ROOM and middle - window.top >= SHORTEST_HALF:
            for top, bottom in (window.top, middle + 2), (middle - 2, window.bottom):
                half = Window(top, bottom, window.left, window.right)
                has_grown |= yield from self.fill(half, ROOM)
        return has_grown

    def paste(self, Window cell, list sides):
        """Say whether it has joined a block on, across one of these sides."""
        cdef i32 tall = cell.bottom - cell.top, wide = cell.right - cell.left
        cdef Place corner = self.portions.at(cell.top, cell.left)
        if not (self.block_beam and any(sides) and self.portions.count(cell, False) == tall * wide):
            return False
        if (tall, wide) not in self.blocks:
            self.blocks[tall, wide] = yield from self.new_block(cell, corner)
        if not (lines := self.blocks[tall, wide]) or not self.fit(lines, corner):
            return False
        self.toggle_all(lines, corner)
        for side in reversed(range(4)):
            if sides[side] and (yield from self.join(cell, side)):
                return True
        self.toggle_all(lines, corner)
        return False

    def new_block(self, Window cell, Place corner):
        """It is swept as if it were the whole of a loop, and then taken off again."""
        cdef Place place, mate
        cdef bint closed = self.drawing.closed
        self.drawing.closed = True
        self.portions.take_free(cell)
        cdef Sweep sweep = self.portions.sweep(cell, 0, True, self.block_beam, self.weights)
        self.drawing.closed, lines = closed, []
        if (yield from finished(sweep)):
            for place in self.portions.places[:self.portions.list_places(cell)]:
                for mate in self.drawing.mates[place].one, self.drawing.mates[place].other:
                    lines += [(place - corner, mate - corner)] * (mate > place)
        self.toggle_all(lines, corner)
        return lines

    cdef bint fit(self, list lines, Place corner) except -1:
        cdef Place one, other
        for one, other in lines:
            one, other = corner + one, corner + other
            if self.drawing.number_of(one, other) < 0 or self.drawing.price(one, other):
                return False
        return True

    cdef int toggle_all(self, list lines, Place corner) except -1:
        cdef Place one, other
        for one, other in lines:
            self.drawing.toggle(corner + one, corner + other)
        return 0

    def join(self, Window cell, int side):
        """Lay a portion of the block and one of the path anew, as one."""
        cdef i32 row = (cell.top + cell.bottom) // 2, col = (cell.left + cell.right) // 2
        row, col = ((cell.top, col), (cell.bottom, col), (row, cell.left), (row, cell.right))[side]
        cdef Window window = self.widened(Window(row, row, col, col), [JOINT] * 4)
        cdef Place inner = self.portions.nearest(Square(row, col), window, cell, True)
        cdef Place outer = self.portions.nearest(Square(row, col), window, cell, False)
        cdef i32 area = (cell.bottom - cell.top) * (cell.right - cell.left)
        if not (inner and outer):
            return False
        self.portions.take(inner, window)
        self.portions.take(outer, window)
        sweep = self.portions.sweep(window, area, False, JOINT_BEAM, self.weights)
        return (yield from finished(sweep))


def finished(Sweep sweep):
    """Draw the way that it finds, if any, and say what that gains."""
    while sweep is not None and (states := sweep.advance(SLICE)):
        yield states
    return sweep.gain if sweep is not None and sweep.redraw() else 0
