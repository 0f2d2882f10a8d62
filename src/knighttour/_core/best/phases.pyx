"""Stretches the model of a frame to its board, by repeating a period of lines in each phase.

One more period moves the far part of the tour: the lower end of each line along the left side or
the bottom, and its upper end along the top or the right side. Only the straight part between grows.
"""

cimport cython

from ..arena cimport Arena
from ..bits cimport i32, i64
from ..moves cimport Square
from ..route cimport Route
from .drawing cimport Drawing
from .rims cimport line_of

from ..measure.measure import crossings, turns
from ..striped import Striped

cdef enum:
    LONGEST_STEP = 5  # in lines, of a move
    SLACK = 24        # lines, within which a strand may turn back before it goes on

cdef struct Phase:
    i64 first, stop  # its lines that meet no corner
    i64 extra        # periods
    Square shifts[2]  # by one period, of the upper end of a line and of the lower
    bint is_passed

cdef struct Stroke:
    Square ends[2]


def least_model(i64 rows, i64 cols, i64 period, i64 corner):
    """Its size. Each phase that is to repeat keeps a period, and some slack."""
    cdef i64 least = 4 * corner + period + SLACK
    cdef i64 wider = max(cols - least, 0) // period * period
    cdef i64 longer = max(2 * rows - wider - (cols - wider) - least, 0) // period * period
    return rows - (wider + longer) // 2, cols - wider


@cython.final
cdef class Phases(Arena):
    cdef readonly Drawing drawing  # of the model
    cdef i64 period, wider, longer  # the last two are periods that the board has more
    cdef i32 corner
    cdef bint is_transposed, is_mirrored

    def __init__(
        self, Drawing drawing, i64 rows, i64 cols, i64 period, i32 corner, bint is_transposed,
        bint is_mirrored,
    ):
        """For an upright board of this size, which is mirrored and then transposed as it says."""
        self.drawing, self.period, self.corner = drawing, period, corner
        self.wider = (cols - drawing.cols) // period
        self.longer = 2 * (rows - drawing.rows) // period - self.wider
        self.is_transposed, self.is_mirrored = is_transposed, is_mirrored

    def route(self):
        """Its measures grow evenly with the periods, so three small boards tell them."""
        model = self.drawing.route()
        least = measures_of(self.stretched(model, 0, 0, {}))
        measures = dict(least)
        for extra, wider, longer in (self.wider, 1, 0), (self.longer, 0, 1):
            if extra:
                for name, value in measures_of(self.stretched(model, wider, longer, {})).items():
                    measures[name] += extra * (value - least[name])
        return self.stretched(model, self.wider, self.longer, measures)

    cdef object stretched(self, Route model, i64 wider, i64 longer, dict measures):
        cdef i64 last = line_of(Square(model.rows - 1, model.cols - 1))
        cdef i32 corner = self.corner, cols = model.cols + wider * self.period
        cdef i32 rows = model.rows + (wider + longer) * self.period // 2
        cdef Square down = Square(self.period // 2, 0), right = Square(0, self.period)
        cdef Phase[3] phases = [
            Phase(3 * corner, model.cols - corner, wider, [right, down], False),
            Phase(model.cols + 2 * corner, 2 * (model.rows - corner), longer, [down, down], False),
            Phase(2 * model.rows - 2 + corner, last - 3 * corner, wider, [down, right], False),
        ]
        runs = self.runs_of(model, phases, cols)
        direction = 1, 2 if self.is_mirrored else -2
        if self.is_transposed:
            return Striped(cols, rows, direction[::-1], runs, measures)
        return Striped(rows, cols, direction, runs, measures)

    cdef list runs_of(self, Route model, Phase* phases, i32 cols):
        """As a strand leaves a phase, the period that it has just gone is made to repeat."""
        cdef Arena scratch = Arena()
        cdef Stroke* strokes = <Stroke*>scratch.unset(model.length, sizeof(Stroke))
        cdef i32 index, number, done = 0, begin, count = cut_into_strokes(model, strokes)
        cdef Phase* phase
        runs = []
        for number in range(3):
            phases[number].is_passed = line_of(strokes[0].ends[0]) >= phases[number].stop
        for index in range(count):
            if (phase := phase_left(phases, line_of(strokes[index].ends[0]))) == NULL:
                continue
            begin = index - 1
            while begin > done and not self.is_repeat(strokes[begin], strokes[index], phase):
                begin -= 1
            before = self.placed(strokes + done, begin - done, phases, NULL, cols)
            repeated = self.placed(strokes + begin, index - begin, phases, phase, cols)
            runs += (1, before), (1 + phase.extra, repeated)
            done, phase.is_passed = index, not phase.is_passed
        runs.append((1, self.placed(strokes + done, count - done, phases, NULL, cols)))
        return [run for run in runs if run[1]]

    cdef bint is_repeat(self, Stroke earlier, Stroke later, const Phase* phase) noexcept:
        cdef Square shift = self.shift_of(earlier.ends[0], phase)
        return (
            earlier.ends[0].row + shift.row == later.ends[0].row
            and earlier.ends[0].col + shift.col == later.ends[0].col
        )

    cdef inline bint is_lower(self, Square square) noexcept:
        """Whether it is below the middle of its line."""
        cdef i64 line = line_of(square)
        cdef i64 top = max(line - self.drawing.cols + 2, 0) // 2
        return 2 * square.row > top + min(line // 2, self.drawing.rows - 1)

    cdef Square shift_of(self, Square square, const Phase* phase) noexcept:
        """From one period to the next, in the order of the tour."""
        cdef Square shift = phase.shifts[self.is_lower(square)] if phase else Square(0, 0)
        return Square(-shift.row, -shift.col) if phase and phase.is_passed else shift

    cdef list placed(
        self, const Stroke* strokes, i32 count, const Phase* phases, const Phase* repeated, i32 cols
    ):
        """As `Striped` takes them."""
        cdef Stroke stroke
        cdef Square square, shift
        cdef Phase phase
        cdef int end
        placed = []
        for stroke in strokes[:count]:
            squares = shifts = ()
            for end in range(2):
                square = stroke.ends[end]
                shifts += self.oriented(self.shift_of(square, repeated), 0)
                for phase in phases[:3]:
                    shift = phase.shifts[self.is_lower(stroke.ends[end])]
                    square.row += phase.is_passed * phase.extra * shift.row
                    square.col += phase.is_passed * phase.extra * shift.col
                squares += self.oriented(square, cols - 1)
            placed.append(squares + shifts)
        return placed

    cdef tuple oriented(self, Square square, i32 last_col):
        square.col = last_col - square.col if self.is_mirrored else square.col
        return (square.col, square.row) if self.is_transposed else (square.row, square.col)


cdef inline Phase* phase_left(Phase* phases, i64 line) noexcept:
    """The one that is to repeat, if any, that a strand on this line has all but gone through."""
    cdef Phase* phase = phases
    while phase < phases + 3:
        if phase.extra and phase.is_passed and line < phase.first + LONGEST_STEP:
            return phase
        if phase.extra and not phase.is_passed and line >= phase.stop - LONGEST_STEP:
            return phase
        phase += 1
    return NULL


cdef i32 cut_into_strokes(Route route, Stroke* strokes) noexcept:
    cdef i32 position, count = 0
    cdef Square square
    for position in range(route.length):
        route.write_squares(position, 1, &square)
        if not count or line_of(square) != line_of(strokes[count - 1].ends[0]):
            strokes[count].ends[0], count = square, count + 1
        strokes[count - 1].ends[1] = square
    return count


cdef dict measures_of(Route route):
    (row, col), (last_row, last_col) = route.square(0), route.square(route.length - 1)
    closed = abs((row - last_row) * (col - last_col)) == 2
    return {"crossings": crossings(route, closed, (1, 2)), "turns": turns(route, closed)}
