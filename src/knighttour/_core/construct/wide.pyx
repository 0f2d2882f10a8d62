"""Tours of rectangles with both sides at least 6, from small blocks solved by search.

Blocks are 8 by 8, but the row and column of the start's block take up the remainder, so
only that block can have odd area. The tour runs from block to block along the start's
row to the end's column, the spine, and along that to the end. Every other block holds a
loop and hangs on its neighbour towards that route. Between the few blocks that are
special, all are alike: the model has one, and `Stretched` repeats it.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals

from ..bits cimport draw, draw_below, i32, u32, u64
from ..goal cimport Goal
from ..graph cimport Graph, grid
from ..moves cimport Square, Vertex
from ..propagate.merge cimport MergeSearch, merge_search
from .knight cimport jump, move_between, shade
from .model cimport MOST_DRAWS, Model

from ..stretch import Stretched

cdef enum:
    BLOCK = 8
    MOST_BLOCKS = 7  # along a side: two rims, the start's, the end's and three bands
    PATIENCE = 40    # decisions to spend on a block before trying other joints

cdef enum Heading:
    EAST
    SOUTH
    WEST
    NORTH

cdef struct Side:
    # One side of the model, cut into blocks.
    int count
    i32 edge[MOST_BLOCKS + 1]
    i32 added[MOST_BLOCKS]  # how much farther on the block lies on the real board
    int start, end          # the blocks that hold them

cdef struct Frame:
    # Coordinates in a block as seen from one border: a place along it, a depth from it.
    Square origin
    Square along
    Square inwards
    i32 width
    i32 depth

# A loop hangs on its neighbour by trading these two edges for two across the border.
# The first is at a corner, so every loop has it.
cdef Square[2] CORNER_EDGE = [Square(0, 0), Square(2, 1)]
cdef Square[2] HOOK_EDGE = [Square(1, 1), Square(3, 0)]


def wide_tour(i32 rows, i32 cols, start, end, bint closed, u64 seed):
    """A tour that the rules allow, or None if no joints fit; and the nodes. `end` may be None."""
    cdef Comb comb = Comb(rows, cols, start, end, closed, seed)
    for _ in range(MOST_DRAWS):
        if comb.attempt():
            break
        PyErr_CheckSignals()
    else:
        return None, comb.nodes
    model = comb.model.trace(comb.start)
    return Stretched(rows, cols, model, comb.row_bands, comb.col_bands), comb.nodes


cdef list cut(Side* side, i32 length, i32 start, i32 end):
    """Cut a side into blocks, and return its bands."""
    cdef i32 blocks = max(length // BLOCK, 1), remainder = length - blocks * BLOCK
    cdef i32 first = min(start // BLOCK, blocks - 1), last = end // BLOCK
    cdef i32 block = 0, following, added = 0
    if last > first:
        last = max(first, (end - remainder) // BLOCK)
    bands = []
    side.count = side.edge[0] = 0
    while block < blocks:
        following = block + 1
        if block != 0 and block != blocks - 1 and block != first and block != last:
            following = min(
                blocks - 1, first if first > block else blocks, last if last > block else blocks
            )
        if following > block + 1:
            bands.append((side.edge[side.count], BLOCK, following - block))
        if block == first:
            side.start = side.count
        if block == last:
            side.end = side.count
        side.added[side.count] = added
        side.edge[side.count + 1] = side.edge[side.count] + BLOCK + remainder * (block == first)
        side.count += 1
        added += BLOCK * (following - block - 1)
        block = following
    return bands


cdef inline Square at(const Frame* frame, Square place) noexcept nogil:
    return Square(
        frame.origin.row + place.row * frame.along.row + place.col * frame.inwards.row,
        frame.origin.col + place.row * frame.along.col + place.col * frame.inwards.col,
    )


cdef inline Heading opposite(Heading heading) noexcept nogil:
    return <Heading>(heading ^ 2)


cdef inline Square neighbour(Square block, Heading heading) noexcept nogil:
    return Square(
        block.row + (heading == SOUTH) - (heading == NORTH),
        block.col + (heading == EAST) - (heading == WEST),
    )


cdef inline bint same(Square one, Square other) noexcept nogil:
    return one.row == other.row and one.col == other.col


@cython.final
cdef class Comb:
    cdef Side down, across
    cdef list row_bands, col_bands
    cdef Square start, end  # in the model
    cdef bint free_end, closed
    cdef u64 random, nodes
    cdef dict loops         # by the block's width and depth
    cdef Model model
    cdef u32 mirrored       # by heading: which end of a border its joint is at

    def __init__(self, i32 rows, i32 cols, start, end, bint closed, u64 seed):
        self.free_end, self.closed, self.random, self.loops = end is None, closed, seed, {}
        end = end or start
        self.row_bands = cut(&self.down, rows, start[0], end[0])
        self.col_bands = cut(&self.across, cols, start[1], end[1])
        self.start = Square(
            start[0] - self.down.added[self.down.start],
            start[1] - self.across.added[self.across.start],
        )
        self.end = Square(
            end[0] - self.down.added[self.down.end], end[1] - self.across.added[self.across.end]
        )

    cdef bint attempt(self) except -1:
        """Draw the joints, and solve the blocks to fit them."""
        cdef i32 row, col
        self.model = Model(self.down.edge[self.down.count], self.across.edge[self.across.count])
        self.mirrored = draw(&self.random)
        if self.free_end and not self.draw_end():
            return False
        if not self.lay_route():
            return False
        for row in range(self.down.count):
            for col in range(self.across.count):
                if not self.on_route(Square(row, col)) and not self.hang_loop(Square(row, col)):
                    return False
        return True

    cdef Frame frame(self, Square block, Heading border, bint mirrored=False) noexcept:
        cdef i32 top = self.down.edge[block.row], bottom = self.down.edge[block.row + 1] - 1
        cdef i32 left = self.across.edge[block.col], right = self.across.edge[block.col + 1] - 1
        cdef i32 way = -1 if mirrored else 1
        if border == EAST or border == WEST:
            return Frame(
                Square(bottom if mirrored else top, left if border == WEST else right),
                Square(way, 0), Square(0, 1 if border == WEST else -1),
                bottom - top + 1, right - left + 1,
            )
        return Frame(
            Square(top if border == NORTH else bottom, right if mirrored else left),
            Square(0, way), Square(1 if border == NORTH else -1, 0),
            right - left + 1, bottom - top + 1,
        )

    cdef int last_shade(self) noexcept:
        """The colour on which the tour leaves each block of its route."""
        cdef Frame home = self.frame(Square(self.down.start, self.across.start), WEST)
        return shade(self.start) ^ (home.width * home.depth % 2 == 0)

    cdef bint draw_end(self) noexcept:
        cdef Frame home = self.frame(Square(self.down.start, self.across.start), WEST)
        for _ in range(MOST_DRAWS):
            if self.closed:
                self.end = jump(self.start, draw_below(&self.random, 8))
            else:
                self.end.row = home.origin.row + draw_below(&self.random, home.width)
                self.end.col = home.origin.col + draw_below(&self.random, home.depth)
            if (
                0 <= self.end.row - home.origin.row < home.width
                and 0 <= self.end.col - home.origin.col < home.depth
                and shade(self.end) == self.last_shade()
                and not same(self.start, self.end)
            ):
                return True
        return False

    cdef bint on_route(self, Square block) noexcept:
        if block.row == self.down.start and between(block.col, self.across.start, self.across.end):
            return True
        return block.col == self.across.end and between(block.row, self.down.start, self.down.end)

    cdef Heading towards_end(self, Square block) noexcept:
        if block.col != self.across.end:
            return EAST if block.col < self.across.end else WEST
        return SOUTH if block.row < self.down.end else NORTH

    cdef bint carries(self, Square block, Heading heading) noexcept:
        """Whether a loop hangs on this side of the block."""
        block = neighbour(block, heading)
        return (
            0 <= block.row < self.down.count
            and 0 <= block.col < self.across.count
            and not self.on_route(block)
            and self.towards_end(block) == opposite(heading)
        )

    cdef bint lay_route(self) except -1:
        cdef Square block = Square(self.down.start, self.across.start), entry = self.start
        cdef Square leaving, landing
        cdef Frame near, far
        cdef Heading heading
        cdef u64 gate = draw(&self.random)  # the same at each border, so that bands repeat
        while block.row != self.down.end or block.col != self.across.end:
            heading = self.towards_end(block)
            near = self.frame(block, heading)
            far = self.frame(neighbour(block, heading), opposite(heading))
            leaving = Square(2 + (gate >> 1) % (near.width - 4), 0)
            leaving.col = shade(at(&near, leaving)) != self.last_shade()
            landing = Square(leaving.row + (1 if gate & 1 else -1), 1 - leaving.col)
            if not self.lay_path(block, entry, at(&near, leaving)):
                return False
            block, entry = neighbour(block, heading), at(&far, landing)
            self.model.toggle(at(&near, leaving), entry)
        return self.lay_path(block, entry, self.end)

    cdef bint lay_path(self, Square block, Square first, Square last) except -1:
        """Solve one block of the route, keeping the corner edges that loops hang on."""
        cdef Frame whole = self.frame(block, WEST), border
        cdef Goal goal = Goal(grid(whole.width, whole.depth, None, (1, 2)))
        cdef Square corner
        cdef int heading
        if same(first, last):
            return False
        goal.start, goal.end = vertex_in(goal, &whole, first), vertex_in(goal, &whole, last)
        cdef MergeSearch search = merge_search(goal, draw(&self.random), False)
        for heading in range(4):
            if self.carries(block, <Heading>heading):
                border = self.frame(block, <Heading>heading, self.mirrored >> heading & 1)
                corner = at(&border, CORNER_EDGE[0])
                search.factor.force(
                    vertex_in(goal, &whole, corner),
                    move_between(corner, at(&border, CORNER_EDGE[1])),
                )
        if not self.solve(search):
            return False
        self.lay(search, &whole)
        return True

    cdef bint hang_loop(self, Square block) except -1:
        cdef Heading inward = self.towards_end(block), outward = opposite(inward)
        cdef bint mirrored = self.mirrored >> outward & 1
        cdef Frame own = self.frame(block, inward, mirrored)
        cdef Frame carrier = self.frame(neighbour(block, inward), outward, mirrored)
        size = own.width, own.depth
        if size not in self.loops:
            self.loops[size] = self.find_loop(own.width, own.depth)
        if self.loops[size] is None:
            return False
        self.lay(self.loops[size], &own)
        self.model.toggle(at(&carrier, CORNER_EDGE[0]), at(&carrier, CORNER_EDGE[1]))
        self.model.toggle(at(&carrier, CORNER_EDGE[0]), at(&own, HOOK_EDGE[0]))
        self.model.toggle(at(&carrier, CORNER_EDGE[1]), at(&own, HOOK_EDGE[1]))
        return True

    cdef MergeSearch find_loop(self, i32 width, i32 depth):
        """A loop with the hook edge left out: a path between that edge's squares."""
        cdef Goal goal = Goal(grid(width, depth, None, (1, 2)))
        cdef MergeSearch search
        cdef Vertex corner = vertex_from_right(goal.graph, CORNER_EDGE[0])
        cdef Vertex inner = vertex_from_right(goal.graph, CORNER_EDGE[1])
        cdef u32 index
        goal.start, goal.end = goal.graph.vertex(HOOK_EDGE[0]), goal.graph.vertex(HOOK_EDGE[1])
        for _ in range(MOST_DRAWS):
            search = merge_search(goal, draw(&self.random), False)
            if self.solve(search):
                index = 0
                while search.path[index] != corner:
                    index += 1
                # In a band, the tour must enter the next block as it entered this one.
                if depth != BLOCK or search.path[index + 1] == inner:
                    return search

    cdef bint solve(self, MergeSearch search) except -1:
        cdef bint solved = search.attempt(PATIENCE)
        self.nodes += search.nodes
        return solved

    cdef void lay(self, MergeSearch search, const Frame* frame) noexcept:
        cdef Square previous = at(frame, search.graph.square(search.path[0])), square
        cdef u32 index
        for index in range(1, search.graph.size):
            square = at(frame, search.graph.square(search.path[index]))
            self.model.toggle(previous, square)
            previous = square


cdef inline bint between(int value, int one, int other) noexcept nogil:
    return min(one, other) <= value <= max(one, other)


cdef inline Vertex vertex_in(Goal block, const Frame* whole, Square square) noexcept nogil:
    return block.graph.vertex(Square(square.row - whole.origin.row, square.col - whole.origin.col))


cdef inline Vertex vertex_from_right(Graph graph, Square square) noexcept:
    return graph.vertex(Square(square.row, graph.cols - 1 - square.col))
