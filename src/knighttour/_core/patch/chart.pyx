"""A coarse map of a grid's walls, by which a search finds its way from room to room.

It only guides, so it may be wrong.
"""

cimport cython

from ..arena cimport Arena
from ..bits cimport i32, i64, lowest_bit, u8, u32, u64, without_lowest
from ..graph cimport Graph
from ..moves cimport MOVES, Square

cdef enum:
    EAST = 1
    SOUTH = 2
    WEST = 4
    NORTH = 8
    ONE = 1 << 30  # in fixed point


@cython.final
cdef class Chart(Arena):
    def __init__(self, Graph graph):
        self.graph, self.across = graph, graph.cols // SPACING + 2
        self.size = self.across * (graph.rows // SPACING + 2)
        self.reach = max([graph.leaps[move].row for move in range(MOVES)])

    cdef bint is_walled_off(self, Square one, Square other) noexcept nogil:
        """Whether the line between them crosses holes, three abreast, too deep to leap."""
        cdef i32 down = other.row - one.row, right = other.col - one.col
        cdef i32 steps = max(down, -down, right, -right), depth = 0
        cdef i64 aside = self.graph.stride if steps == max(right, -right) else 1
        cdef const u8* present
        if steps <= self.reach or not self.graph.is_grid():
            return False
        cdef i64 row = one.row * <i64>ONE + ONE // 2, col = one.col * <i64>ONE + ONE // 2
        cdef i64 rise = down * <i64>(ONE // steps), run = right * <i64>(ONE // steps)
        for _ in range(1, steps):
            row, col = row + rise, col + run
            present = self.graph.present + self.graph.vertex(Square(row // ONE, col // ONE))
            depth = depth + 1 if is_wall(present, aside) else 0
            if depth == self.reach:
                return True
        return False

    cdef int prepare(self) except -1 nogil:
        if self.ways == NULL:
            with gil:
                self.goals = <u32*>self.zeroed(self.size, sizeof(u32))
                self.heights = <u32*>self.dense(self.size, sizeof(u32))
                self.queue = <u32*>self.unset(self.size, sizeof(u32))
                self.ways = <u8*>self.dense(self.size, 1)
            survey(self)
        return 0

    cdef u32 point_in_sight(self, Square square) noexcept nogil:
        """One of the four around the square, and no wall between; or else the nearest."""
        cdef Square place
        cdef int corner
        for corner in range(4):
            place.row = (square.row // SPACING + corner // 2) * SPACING
            place.col = (square.col // SPACING + corner % 2) * SPACING
            if self.ways[self.point(place)] and self.graph.present[self.graph.vertex(place)]:
                if not self.is_walled_off(square, place):
                    return self.point(place)
        return self.point(square)

    cdef void begin(self, Square origin) noexcept nogil:
        cdef u32 index
        for index in range(self.queued):
            self.heights[self.queue[index]] = 0
        self.queue[0], self.queued, self.done = self.point_in_sight(origin), 1, 0
        self.heights[self.queue[0]] = 1

    cdef u32 next_goal(self, u64 most_points) noexcept nogil:
        """Measure on, breadth first, up to a point with a goal. Return that goal, or 0."""
        cdef i32[4] offsets = [1, self.across, -1, -<i32>self.across]
        cdef u32* heights = self.heights
        cdef u32* queue = self.queue
        cdef u32 done = self.done, queued = self.queued, goal = 0, point, target
        cdef u8 ways
        while done < queued and done < most_points and not goal:
            point, done = queue[done], done + 1
            ways, goal = self.ways[point], self.goals[point]
            while ways:
                target, ways = point + offsets[lowest_bit(ways)], without_lowest(ways)
                if not heights[target]:
                    heights[target], queue[queued] = heights[point] + 1, target
                    queued += 1
        self.done, self.queued = done, queued
        return goal


cdef inline bint is_wall(const u8* present, i64 aside) noexcept nogil:
    return not (present[0] or present[aside] or present[-aside])


cdef void survey(Chart chart) noexcept nogil:
    cdef i32 row, col, rows = chart.graph.rows, cols = chart.graph.cols
    cdef i64 stride = chart.graph.stride
    cdef const u8* present
    cdef u32 point
    for row in range((rows - 1) // SPACING + 1):
        for col in range((cols - 1) // SPACING + 1):
            present = chart.graph.present + chart.graph.vertex(Square(row * SPACING, col * SPACING))
            point = row * chart.across + col
            if (col + 1) * SPACING < cols - 1 and is_open(present, 1, stride, chart.reach):
                chart.ways[point] |= EAST
                chart.ways[point + 1] |= WEST
            if (row + 1) * SPACING < rows - 1 and is_open(present, stride, 1, chart.reach):
                chart.ways[point] |= SOUTH
                chart.ways[point + chart.across] |= NORTH


cdef inline bint is_open(const u8* present, i64 ahead, i64 aside, i32 reach) noexcept nogil:
    """From one point to the next, and a square beyond each."""
    cdef i32 step, depth = 0
    for step in range(-1, SPACING + 2):
        depth = depth + 1 if is_wall(present + step * ahead, aside) else 0
        if depth == reach:
            return False
    return True
