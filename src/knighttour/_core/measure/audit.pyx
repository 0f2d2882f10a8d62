"""The last look at a tour before it is returned. It uses no table or rule of the engines.

`check.pyx` names a path's first wrong step. This only says whether there is one, so its loops
need no branch, and cost little beside the quickest search.
"""

cimport cython
from libc.stdlib cimport abs, llabs

from ..arena cimport Arena
from ..bits cimport i32, i64, prefetch, u8, u32, u64
from ..moves cimport Square
from ..route cimport Listed, Route

cdef extern from *:
    "KT_DISPATCH(kt_measure_piece)"
    void measure_piece_best "kt_measure_piece_best"(void* piece) noexcept nogil

cdef extern from *:
    "KT_DISPATCH(kt_check_padded)"
    void check_padded_best "kt_check_padded_best"(void* job) noexcept nogil

cdef enum:
    PIECE = 1024  # squares

cdef struct Piece:
    u32 rows
    u32 cols
    i32 shorter  # the lengths of a move
    i32 longer
    const Square* squares
    i32 count
    bint is_wrong
    u32 places[PIECE]  # of the squares, row by row

cdef struct Padded:
    const u32* cells
    size_t length
    u32 origin
    u32 rows
    u32 cols
    u32 stride
    u32 shorter
    u32 longer
    const u8* is_hole
    u8* is_met  # by cell, and one more for all that are outside
    bint is_right

cdef struct Visit:
    # The path's stay in one section of the rows, or of the columns.
    i32 section  # the odd ones are bands
    Square way_out


def is_tour(Route route, i32 rows, i32 cols, bytes holes, tuple leaper):
    """Whether it visits each square but the holes once, by the leaper's moves."""
    if route.rows != rows or route.cols != cols:
        return False
    if type(route) is Listed and (<Listed>route).stride >= cols + leaper[1]:
        return is_padded_tour(<Listed>route, holes, leaper[0], leaper[1])
    return tally_of(route, leaper).is_whole(route.length, holes)


def is_path(Route route, i32 rows, i32 cols, bytes holes, tuple leaper):
    """The same, but it may skip squares."""
    if route.rows != rows or route.cols != cols or not route.length:
        return False
    return tally_of(route, leaper).count_met(holes) == route.length


cdef Tally tally_of(Route route, tuple leaper):
    cdef Tally tally = Tally.__new__(Tally)
    cdef Square squares[PIECE]
    cdef i64 first = 0, count = min(route.length, PIECE)
    tally.begin(route.rows, route.cols, leaper)
    if route.length <= PIECE:  # too short to be worth handing over the GIL
        route.write_squares(0, count, squares)
        tally.add(squares, count)
    else:
        with nogil:
            while count > 1:  # pieces share a square, so that each move lies within one
                route.write_squares(first, count, squares)
                tally.add(squares, count)
                first += count - 1
                count = min(route.length - first, PIECE)
    return tally


cdef bint is_padded_tour(Listed route, bytes holes, i32 shorter, i32 longer) except -1:
    """Rows lie so far apart that the difference of two squares' cells tells their move."""
    cdef Arena scratch = Arena.__new__(Arena)
    cdef Padded job = Padded(
        route.cells, route.length, route.origin, route.rows, route.cols, route.stride,
        shorter, longer, NULL, <u8*>scratch.dense(<size_t>route.rows * route.stride + 1, 1), False,
    )
    if holes is not None:
        job.is_hole = holes
    if route.length <= PIECE:  # too short to be worth handing over the GIL
        check_padded_best(&job)
    else:
        with nogil:
            check_padded_best(&job)
    return job.is_right


cdef inline void check_padded "kt_check_padded"(void* argument) noexcept nogil:
    cdef Padded job = (<Padded*>argument)[0]
    cdef u64 flat = <u64>job.shorter * job.stride, steep = <u64>job.longer * job.stride
    cdef size_t index, row, col, outside = <size_t>job.rows * job.stride
    # A move that is longer than the board is none, and 0 would be a square twice.
    cdef u32 right = flat + job.longer if job.shorter < job.rows else 0
    cdef u32 left = llabs(<i64>flat - job.longer) if job.shorter < job.rows else 0
    cdef u32 down_right = steep + job.shorter if job.longer < job.rows else 0
    cdef u32 down_left = steep - job.shorter if job.longer < job.rows else 0
    cdef u32 gap, legal = 1, squares = 0
    cdef u8 met = 1
    for index in range(1, job.length):
        gap = abs(<i32>(job.cells[index] - job.cells[index - 1]))
        legal &= (gap == right) | (gap == left) | (gap == down_right) | (gap == down_left)
    for index in range(job.length):
        if index + 32 < job.length:
            prefetch(<size_t>job.is_met + job.cells[index + 32] - job.origin)
        job.is_met[min(<size_t>(job.cells[index] - job.origin), outside)] = True
    for row in range(job.rows):
        if job.is_hole:
            for col in range(job.cols):
                met &= job.is_met[row * job.stride + col] ^ job.is_hole[row * job.cols + col]
                squares += 1 - job.is_hole[row * job.cols + col]
        else:
            squares += job.cols
            for col in range(job.cols):
                met &= job.is_met[row * job.stride + col]
    # If a path meets as many squares as it has steps, it meets none twice, and nothing else.
    (<Padded*>argument).is_right = legal and met and squares == job.length


def missed_clue(Route route, dict clues):
    """The first of these steps that the tour does not have on its square, or 0."""
    cdef Square square
    cdef i32 row, col
    for step, (row, col) in clues.items():
        route.write_squares(step - 1, 1, &square)
        if square.row != row or square.col != col:
            return step
    return 0


def is_model_tour(i32 rows, i32 cols, bytes model, row_bands, col_bands, holes=()):
    """Whether a model, as `Stretched` takes it, is a knight's tour for any number of copies."""
    cdef Tally tally = Tally.__new__(Tally)
    cdef const Square* squares = <const Square*><const char*>model
    cdef i64 first, length = len(model) // sizeof(Square)
    rows, cols = model_line(rows, row_bands), model_line(cols, col_bands)
    tally.begin(rows, cols, (1, 2))
    for first in range(0, length, PIECE - 1):
        tally.add(squares + first, min(length - first, PIECE))
    mask = bytearray(<i64>rows * cols)
    for hole in holes:
        row, col = model_line(hole[0], row_bands), model_line(hole[1], col_bands)
        if row < 0 or col < 0:
            return False
        mask[row * cols + col] = True
    return tally.is_whole(length, bytes(mask)) and passes_through(
        squares, length, Sections(rows, row_bands, 1, 0), Sections(cols, col_bands, 0, 1)
    )


cdef i64 model_line(i64 line, bands) except? -1:
    """-1 for a line within a band."""
    cdef i64 first, period, copies
    for first, period, copies in bands:
        if line < first:
            break
        if line < first + period * copies:
            return -1
        line -= period * (copies - 1)
    return line


@cython.final
cdef class Tally(Arena):
    """The squares that a path has met, and whether it has made a wrong move."""

    cdef Piece* piece
    cdef u8* is_met

    cdef int begin(self, i32 rows, i32 cols, tuple leaper) except -1:
        self.is_met = <u8*>self.zeroed(<size_t>rows * cols, 1)
        self.piece = <Piece*>self.zeroed(1, sizeof(Piece))
        self.piece.rows, self.piece.cols = rows, cols
        self.piece.shorter, self.piece.longer = leaper
        return 0

    cdef void add(self, const Square* squares, i32 count) noexcept nogil:
        cdef u8* is_met = self.is_met
        cdef const u32* places = self.piece.places
        cdef i32 index
        self.piece.squares, self.piece.count = squares, count
        measure_piece_best(self.piece)
        for index in range(0 if self.piece.is_wrong else count):
            is_met[places[index]] = True

    cdef i64 count_met(self, bytes holes) noexcept:
        """But for holes; and none after a wrong move."""
        cdef const u8* is_met = self.is_met
        cdef const u8* is_hole
        cdef size_t place, area = <size_t>self.piece.rows * self.piece.cols
        cdef u32 count = 0
        if holes is not None:
            is_hole = holes
            for place in range(area):
                count += is_met[place] & ~is_hole[place]
        else:
            for place in range(area):
                count += is_met[place]
        return 0 if self.piece.is_wrong else count

    cdef bint is_whole(self, i64 length, bytes holes) except -1:
        """If a path meets as many squares as it has steps, it meets none twice."""
        cdef i64 squares = <i64>self.piece.rows * self.piece.cols - (holes or b"").count(1)
        return self.count_met(holes) == length == squares


cdef inline void measure_piece "kt_measure_piece"(void* argument) noexcept nogil:
    cdef Piece* piece = <Piece*>argument
    cdef const Square* squares = piece.squares
    cdef u32 rows = piece.rows, cols = piece.cols, row, col
    cdef i32 shorter = piece.shorter, longer = piece.longer, count = piece.count
    cdef i32 index, down, right, wrong = 0
    for index in range(count):
        row, col = squares[index].row, squares[index].col
        wrong |= (row >= rows) | (col >= cols)
        piece.places[index] = row * cols + col
    for index in range(1, 0 if wrong else count):
        down = abs(squares[index].row - squares[index - 1].row)
        right = abs(squares[index].col - squares[index - 1].col)
        wrong |= (min(down, right) ^ shorter) | (max(down, right) ^ longer)
    piece.is_wrong |= wrong != 0


@cython.final
cdef class Sections(Arena):
    """A model's rows or columns, cut into bands and what lies around them."""

    cdef i32* of_line
    cdef Square* period  # by section

    def __init__(self, i32 lines, bands, i32 down, i32 right):
        cdef i32 first, period, line, section = 0, stop = 0
        self.of_line = <i32*>self.zeroed(lines, sizeof(i32))
        self.period = <Square*>self.zeroed(2 * len(bands) + 1, sizeof(Square))
        for first, period, _ in bands:
            if first < stop or period < 2:  # a knight would leap over a band of one line
                raise ValueError("the bands of a model overlap, or one is too narrow")
            self.period[section + 1], stop = Square(down * period, right * period), first + period
            for line in range(first, lines):
                self.of_line[line] = section + (1 if line < stop else 2)
            section += 2


cdef bint passes_through(const Square* path, i64 length, Sections rows, Sections cols) noexcept:
    """Whether each visit to a band comes from one side, and leads a period on to the other."""
    cdef Visit down = Visit(rows.of_line[path[0].row], path[0])
    cdef Visit across = Visit(cols.of_line[path[0].col], path[0])
    cdef bint is_right = not (down.section | across.section) & 1
    cdef i32 row_section, col_section
    cdef i64 index
    for index in range(1, length):
        row_section, col_section = rows.of_line[path[index].row], cols.of_line[path[index].col]
        if row_section != down.section:  # which a visit to a band of columns may not straddle
            is_right &= not (across.section | col_section) & 1
            is_right &= move_on(&down, row_section, path[index], rows.period[row_section])
        if col_section != across.section:
            is_right &= move_on(&across, col_section, path[index], cols.period[col_section])
    return is_right and not (down.section | across.section) & 1


cdef inline bint move_on(Visit* visit, i32 section, Square square, Square period) noexcept:
    """Begin the next visit on this square, and say whether the last one ended as it must."""
    cdef bint is_way_out = square.row == visit.way_out.row and square.col == visit.way_out.col
    cdef bint was_band = visit.section & 1
    cdef i32 way = 1 if section > visit.section else -1
    visit[0] = Visit(section, Square(square.row + way * period.row, square.col + way * period.col))
    return is_way_out or not was_band
