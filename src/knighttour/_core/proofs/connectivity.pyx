"""Facts about a board with holes or clues that can rule a tour out at a glance."""

from ..arena cimport Arena
from ..bits cimport i32, lowest_bit, u8, u32, without_lowest
from ..moves cimport Cell, MoveSet, Square
from ..problem cimport Problem


cdef tuple named(Problem problem, Cell cell):
    cdef Square square = problem.square(cell)
    return square.row, square.col


def colour_counts(Problem problem):
    """How many squares have the top left corner's colour, and how many the other."""
    cdef u32 odd = 0
    cdef i32 row, col
    cdef const u8* line
    with nogil:
        for row in range(problem.rows):
            line = problem.present + problem.cell(Square(row, 0))
            for col in range(problem.cols):
                odd += line[col] & (row ^ col)
    return problem.squares - odd, odd


def dead_ends(Problem problem):
    """The first three squares that have just one move."""
    cdef Cell cell
    found = []
    for cell in range(problem.first, problem.stop):
        if problem.moves[cell] and not without_lowest(problem.moves[cell]):
            found.append(named(problem, cell))
            if len(found) == 3:
                break
    return found


cdef class Flood(Arena):
    """Breadth-first search by the piece's moves."""

    cdef Problem problem
    cdef Cell* queue
    cdef u8* seen
    cdef u32 size

    def __init__(self, Problem problem):
        self.problem = problem
        self.queue = <Cell*>self.zeroed(problem.squares, sizeof(Cell))
        self.seen = <u8*>self.zeroed(problem.cells, 1)

    cdef bint spread(self, Cell source, Cell target, u32 most_moves) noexcept nogil:
        """Mark what is in reach, and say whether a move led to the target."""
        cdef u32 index = 0, layer_end, moves_made = 0
        cdef MoveSet moves
        cdef Cell cell
        self.queue[0], self.size, self.seen[source] = source, 1, True
        while index < self.size and moves_made < most_moves:
            layer_end = self.size
            moves_made += 1
            while index < layer_end:
                moves = self.problem.moves[self.queue[index]]
                while moves:
                    cell = self.queue[index] + self.problem.offset[lowest_bit(moves)]
                    moves = without_lowest(moves)
                    if cell == target:
                        return True
                    if not self.seen[cell]:
                        self.seen[cell], self.queue[self.size] = True, cell
                        self.size += 1
                index += 1
        return False


def cut_off(Problem problem):
    """A square without moves, twice; or two squares that no moves join; or None."""
    cdef Cell cell, first = 0
    for cell in range(problem.first, problem.stop):
        if problem.present[cell]:
            if not problem.moves[cell]:
                return named(problem, cell), named(problem, cell)
            first = first or cell
    cdef Flood flood = Flood(problem)
    with nogil:
        flood.spread(first, 0, problem.squares)
    if flood.size < problem.squares:
        for cell in range(problem.first, problem.stop):
            if problem.present[cell] and not flood.seen[cell]:
                return named(problem, cell), named(problem, first)
    return None


def too_far(Problem problem, list pins):
    """Of (step, square) pairs in order, the first that cannot reach the next in time.

    The way may not lead over another of them. Returns an index, or None.
    """
    cdef Flood flood = Flood(problem)
    cdef list cells = [problem.cell(Square(row, col)) for _, (row, col) in pins]
    cdef u32 index, reached
    cdef Cell cell
    for cell in cells:
        flood.seen[cell] = True
    for index in range(len(pins) - 1):
        if not flood.spread(cells[index], cells[index + 1], pins[index + 1][0] - pins[index][0]):
            return index
        for reached in range(1, flood.size):
            flood.seen[flood.queue[reached]] = False
    return None
