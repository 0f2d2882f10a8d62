"""A model tour for a vast board with few holes, from a tour of its miniature.

The miniature keeps only the rows and columns near a hole, an end or a rim. Its seams become walls,
with the ports of each block for doors, and `patch` finds a tour of these rooms. A band then goes
into each seam. Each of its blocks carries on the strands of the ports that the tour uses there.
Where two bands cross, a strand of the band of rows makes a trip to the right and back.
"""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.string cimport memcpy

from ..arena cimport Arena
from ..bits cimport draw, i32, lowest_bit, u8, u64
from ..engine cimport FOUND
from ..goal cimport Goal
from ..graph cimport Graph, grid
from ..moves cimport MOVES, MoveSet, Square, Vertex
from ..patch.matching cimport Link, Matching
from ..patch.mending cimport mend
from ..patch.patching cimport Patching
from ..patch.tour cimport first_vertex, join_pieces, matching_for, mend_all
from ..propagate.loops cimport trace
from ..route cimport Listed
from ..watch cimport Watch
from .knight cimport move_between
from .patterns cimport BLOCK, BOTH_COLOURS, PORTS, pattern, port

cdef struct Strip:
    # A block's rows or columns, in the model.
    i32 line
    i32 width
    i32 source  # its first line in the miniature; for a band, the line after the seam
    bint is_band


def model_of_rooms(Goal goal, list row_seams, list col_seams, Watch watch, u64 seed):
    """As int32 (row, col) pairs, or None. It changes the goal's graph."""
    return Rooms(goal, row_seams, col_seams, watch, seed).model()


@cython.final
cdef class Rooms(Arena):
    cdef Goal goal
    cdef Graph graph
    cdef Matching matching
    cdef Strip* strips[2]  # of columns, and of rows
    cdef i32 count[2]
    cdef Link doors[2][PORTS]  # of the block at the top left, as if it came after a seam
    cdef dict patterns
    cdef u64 random

    def __init__(self, Goal goal, list row_seams, list col_seams, Watch watch, u64 seed):
        self.goal, self.graph, self.random, self.patterns = goal, goal.graph, seed, {}
        self.matching = matching_for(goal, watch, draw(&self.random))
        self.divide(False, set(col_seams))
        self.divide(True, set(row_seams))
        for is_down, seams in enumerate((col_seams, row_seams)):
            for seam in seams:
                self.build_wall(is_down, seam)

    cdef int divide(self, bint is_down, set seams) except -1:
        cdef i32 length = self.graph.rows if is_down else self.graph.cols, line = 0, source = 0
        cdef i32 width
        cdef Strip* strip = <Strip*>self.zeroed(length // BLOCK + len(seams) + 1, sizeof(Strip))
        self.strips[is_down] = strip
        while source < length:
            if source in seams:
                strip[0], line, strip = Strip(line, BLOCK, source, True), line + BLOCK, strip + 1
            width = BLOCK if source + 2 * BLOCK <= length else length - source
            strip[0], line, strip = Strip(line, width, source, False), line + width, strip + 1
            source += width
        self.count[is_down] = strip - self.strips[is_down]
        for number in range(PORTS):
            square, leap = port(number, self.graph.cols if is_down else self.graph.rows, is_down)
            self.doors[is_down][number] = Link(
                self.graph.read(square), move_between(Square(leap[0], leap[1]), Square(0, 0))
            )
        return 0

    cdef inline Link door(self, bint is_down, i32 seam, i32 along, int number) noexcept:
        cdef Link door = self.doors[is_down][number]
        door.vertex += self.graph.vertex(turned(is_down, seam, along)) - self.graph.first
        return door

    cdef void build_wall(self, bint is_down, i32 seam) noexcept:
        cdef i32 depth, along, move, back, index, number
        cdef Vertex vertex
        cdef Strip strip
        cdef Link door
        for move in range(MOVES):
            back = -(self.graph.leaps[move].row if is_down else self.graph.leaps[move].col)
            for depth in range(back):
                for along in range(self.graph.cols if is_down else self.graph.rows):
                    vertex = self.graph.vertex(turned(is_down, seam + depth, along))
                    if self.graph.moves[vertex] >> move & 1:
                        self.graph.cut(vertex, move)
        for index in range(self.count[not is_down]):
            strip = self.strips[not is_down][index]
            for number in range(0 if strip.is_band else PORTS):
                door = self.door(is_down, seam, strip.source, number)
                self.graph.cut(door.vertex, door.move)

    cdef bytes model(self):
        cdef bint is_joined
        self.lay_tiles()
        mend_all(self.matching, self.goal)
        if self.matching.size >= self.matching.enough:
            self.pin_doors(False)
            self.pin_doors(True)
            self.matching.revive()
            mend(self.matching, self.graph.size + 1)
        self.matching.watch.nodes += self.graph.size
        if self.matching.size < self.matching.enough:
            return None
        cdef Patching patching = Patching(self.matching)
        with nogil:
            is_joined = join_pieces(patching) == FOUND
        return self.with_bands() if is_joined else None

    cdef int lay_tiles(self) except -1:
        """With one block whose strands pass through both ways, so that gaps and pieces are few."""
        cdef bytes tile = self.block(BLOCK, BLOCK, BOTH_COLOURS, BOTH_COLOURS, False, False)
        cdef const u8* tile_links = tile
        cdef MoveSet* links = self.matching.links
        cdef const MoveSet* moves = self.graph.moves
        cdef size_t row, col, first
        for row in range(<size_t>self.graph.rows):
            first = self.graph.vertex(Square(row, 0))
            for col in range(<size_t>self.graph.cols):
                links[first + col] = moves[first + col] & tile_links[row % 8 * 8 + col % 8]
        return 0

    cdef void pin_doors(self, bint is_down) noexcept:
        """Each block of a band needs a strand."""
        cdef Strip band, strip
        cdef int used
        cdef Link door
        for band in self.strips[is_down][:self.count[is_down]]:
            for strip in self.strips[not is_down][:self.count[not is_down] * band.is_band]:
                if not strip.is_band:
                    used = self.ports_used(is_down, band.source, strip.source)
                    door = self.door(is_down, band.source, strip.source, lowest_bit(used or 1))
                    self.matching.pin(door.vertex, door.move)

    cdef int ports_used(self, bint is_down, i32 seam, i32 along) noexcept:
        cdef int number, used = 0
        cdef Link door
        for number in range(PORTS):
            door = self.door(is_down, seam, along, number)
            used |= (self.matching.links[door.vertex] >> door.move & 1) << number
        return used

    cdef bytes block(self, i32 rows, i32 cols, int across, int down, bint returns, bint leaves):
        key = rows, cols, across, down, returns, leaves
        if key not in self.patterns:
            self.patterns[key] = pattern(rows, cols, across, down, returns, leaves, &self.random)
        return self.patterns[key]

    cdef bytes band_block(self, const Strip* rows, i32 index):
        cdef const Strip* cols = self.strips[False] + index
        cdef int across = BOTH_COLOURS, down = 0
        if not cols.is_band:
            across, down = 0, self.ports_used(True, rows.source, cols.source)
        elif not rows.is_band:
            across = self.ports_used(False, cols.source, rows.source)
        return self.block(
            rows.width, cols.width, across, down,
            down and index and (cols - 1).is_band, down and (cols + 1).is_band,
        )

    cdef bytes with_bands(self):
        cdef Strip rows = self.strips[True][self.count[True] - 1]
        cdef Strip cols = self.strips[False][self.count[False] - 1]
        cdef Graph model = grid(rows.line + rows.width, cols.line + cols.width, None, (1, 2))
        cdef MoveSet* links = <MoveSet*>self.dense(model.room, 1)
        cdef Square start = self.graph.square(first_vertex(self.goal, self.matching))
        cdef const MoveSet* source
        cdef i32 index, line, stride
        cdef Vertex corner, first = 0
        for rows in self.strips[True][:self.count[True]]:
            for index in range(self.count[False]):
                cols = self.strips[False][index]
                corner = model.vertex(Square(rows.line, cols.line))
                if rows.is_band or cols.is_band:
                    block = self.band_block(&rows, index)
                    if block is None:
                        return None
                    source, stride = block, cols.width
                else:
                    source, stride = self.matching.links, self.graph.stride
                    source += self.graph.vertex(Square(rows.source, cols.source))
                    if start.row >= rows.source and start.col >= cols.source:
                        first = corner + (start.row - rows.source) * model.stride
                        first += start.col - cols.source
                for line in range(rows.width):
                    memcpy(links + corner + line * model.stride, source + line * stride, cols.width)
        return path_of(model, links, first)


cdef inline Square turned(bint is_down, i32 line, i32 along) noexcept:
    return Square(line, along) if is_down else Square(along, line)


cdef bytes path_of(Graph model, const MoveSet* links, Vertex first):
    cdef Listed route = model.blank_route()
    with nogil:
        route.length = trace(model, links, first, links[first], route.cells)
    cdef bytes pairs = PyBytes_FromStringAndSize(NULL, route.length * sizeof(Square))
    route.write_squares(0, route.length, <Square*><char*>pairs)
    return pairs
