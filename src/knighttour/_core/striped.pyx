"""A tour of any size that goes to and fro along parallel lines.

A *stroke* is a stretch of it along one line. A *run* is some strokes that come again and again,
each time with their ends shifted by as much. So a stroke's length is linear in the number of its
copy, and its position quadratic. Repeats shift all strokes by the same number of lines, one way or
the other; and on a line, only the tour's first or last stroke may be `LONG` beside another.
"""

cimport cython
from libc.stdlib cimport abs

from .bits cimport i32, i64, u32, u64
from .moves cimport Square
from .route cimport Route, Window

cdef extern from *:
    "KT_DISPATCH(kt_copy_strokes) KT_DISPATCH(kt_number_stripes)"
    void copy_strokes_best "kt_copy_strokes_best"(void* job) noexcept nogil
    void number_stripes_best "kt_number_stripes_best"(void* job) noexcept nogil

ctypedef fused Step:
    u32
    u64

cdef enum:
    LONG = 16  # squares
    TILE_ROWS = 512
    TILE_COLS = 1536
    TILE_LINES = 2 * (TILE_ROWS + TILE_COLS)

cdef struct Stroke:
    # Its first copy, and what each further one adds.
    Square first, shift
    i64 line, line_shift
    i64 length, growth
    i64 position, pace, quickening
    i64 copies
    i32 way        # 1 in the direction of the lines, or -1
    Window extent  # of all copies

cdef struct Stripes:
    Square direction  # one of its parts is 1, and that coordinate tells the squares of a line apart
    Square weights    # of a square's row and column, in the number of its line
    i64 period        # in lines
    Stroke* strokes
    i32* runs         # the first stroke of each, and the end
    i32 run_count
    Stroke* sorted    # by shelf: the long ones and then the others, each by line within the period
    i32* shelves


@cython.final
cdef class Striped(Route):
    cdef tuple arguments
    cdef Stripes plan

    def __init__(self, i32 rows, i32 cols, direction, list runs, dict measures):
        """A run is (copies, strokes). A stroke is four (row, col) pairs in one tuple: its first
        square, its last, and the shift of each. `measures` are those of the whole tour.
        """
        cdef Stripes* plan = &self.plan
        cdef i32 count = sum([len(strokes) for _, strokes in runs])
        self.arguments, self.rows, self.cols = (rows, cols, direction, runs, measures), rows, cols
        plan.direction, plan.period = Square(direction[0], direction[1]), 1
        if plan.direction.row == 1:
            plan.weights = Square(-plan.direction.col, 1)
        else:
            plan.weights = Square(-plan.direction.row // 2, 2)
        plan.strokes = <Stroke*>self.zeroed(count, sizeof(Stroke))
        plan.runs = <i32*>self.zeroed(len(runs) + 1, sizeof(i32))
        for copies, strokes in runs:
            self.add_run(copies, strokes)
        self.shelve(count)

    cdef int add_run(self, i64 copies, list strokes) except -1:
        cdef Stripes* plan = &self.plan
        cdef Stroke* first = plan.strokes + plan.runs[plan.run_count]
        cdef i64 length = 0, growth = 0
        cdef Py_ssize_t index
        for index in range(len(strokes)):
            first[index] = read_stroke(plan, strokes[index], copies)
            first[index].position, first[index].pace = self.length + length, growth
            length, growth = length + first[index].length, growth + first[index].growth
        for index in range(len(strokes)):
            first[index].pace, first[index].quickening = first[index].pace + length, growth
        plan.period = max(plan.period, abs(first.line_shift))
        plan.run_count, self.length = plan.run_count + 1, position_of(first, copies)
        plan.runs[plan.run_count] = plan.runs[plan.run_count - 1] + len(strokes)
        return 0

    cdef int shelve(self, i32 count) except -1:
        cdef Stripes* plan = &self.plan
        cdef Stroke stroke
        cdef i32 index, place
        shelves = []
        for index in range(count):
            stroke = plan.strokes[index]
            is_short = stroke.length + max(stroke.growth, 0) * (stroke.copies - 1) < LONG
            is_short = is_short or index in (0, count - 1)
            shelves.append((is_short * plan.period + modulo(stroke.line, plan.period), index))
        plan.sorted = <Stroke*>self.zeroed(count, sizeof(Stroke))
        plan.shelves = <i32*>self.zeroed(2 * plan.period + 1, sizeof(i32))
        for place, (shelf, index) in enumerate(sorted(shelves)):
            plan.sorted[place], plan.shelves[shelf + 1] = plan.strokes[index], place + 1
        for index in range(2 * plan.period):
            plan.shelves[index + 1] = max(plan.shelves[index], plan.shelves[index + 1])
        return 0

    def __reduce__(self):
        return Striped, self.arguments, self.claims()

    def stripes(self):
        return self.arguments

    def landmarks(self):
        cdef Stroke stroke
        return [
            position_of(&stroke, copy)
            for stroke in self.plan.strokes[:self.plan.runs[self.plan.run_count]]
            for copy in {0, stroke.copies // 2, stroke.copies - 1}
        ]

    def starting_at(self, i64 position):
        """The same loop, numbered from there."""
        if not position:
            return self
        cdef Found found = locate(&self.plan, position)
        cdef i32 number = found.stroke - self.plan.strokes - self.plan.runs[found.run]
        rows, cols, direction, runs, measures = self.arguments
        copies, strokes = runs[found.run]
        cut = shifted(strokes, found.copy)
        front = [cut[number][:2] + self.square(position - 1) + (0,) * 4] if found.skipped else []
        runs = [
            (1, [self.square(position) + cut[number][2:], *cut[number + 1:]]),
            (copies - found.copy - 1, shifted(strokes, found.copy + 1)),
            *runs[found.run + 1:], *runs[:found.run],
            (found.copy, strokes), (1, cut[:number] + front),
        ]
        return Striped(rows, cols, direction, [run for run in runs if all(run)], measures)

    cdef void write_squares(self, i64 first, i64 count, Square* out) noexcept nogil:
        cdef SquaresJob job = SquaresJob(&self.plan, first, count, out)
        if count:
            copy_strokes_best(&job)

    cdef void write_steps(self, Window window, void* out, bint wide) noexcept nogil:
        cdef StepsJob job = StepsJob(&self.plan, window, out, wide)
        number_stripes_best(&job)


cdef list shifted(list strokes, i64 copies):
    return [
        (*[place + copies * shift for place, shift in zip(stroke[:4], stroke[4:])], *stroke[4:])
        for stroke in strokes
    ]


cdef Stroke read_stroke(const Stripes* plan, tuple numbers, i64 copies) except *:
    cdef Square first = Square(numbers[0], numbers[1]), last = Square(numbers[2], numbers[3])
    cdef Square shift = Square(numbers[4], numbers[5]), last_shift = Square(numbers[6], numbers[7])
    cdef i32 way = -1 if along(plan, last) < along(plan, first) else 1
    cdef Square far = moved(first, shift, copies - 1)
    cdef Square far_last = moved(last, last_shift, copies - 1)
    return Stroke(
        first, shift, line_of(plan, first), line_of(plan, shift) * (copies > 1),
        way * (along(plan, last) - along(plan, first)) + 1,
        way * (along(plan, last_shift) - along(plan, shift)),
        0, 0, 0, copies, way,
        Window(
            min(first.row, last.row, far.row, far_last.row),
            max(first.row, last.row, far.row, far_last.row) + 1,
            min(first.col, last.col, far.col, far_last.col),
            max(first.col, last.col, far.col, far_last.col) + 1,
        ),
    )


cdef inline i64 line_of(const Stripes* plan, Square square) noexcept nogil:
    return <i64>plan.weights.row * square.row + <i64>plan.weights.col * square.col


cdef inline i64 along(const Stripes* plan, Square square) noexcept nogil:
    return square.row if plan.direction.row == 1 else square.col


cdef inline Square moved(Square square, Square shift, i64 times) noexcept nogil:
    return Square(square.row + times * shift.row, square.col + times * shift.col)


cdef inline i64 position_of(const Stroke* stroke, i64 copy) noexcept nogil:
    return stroke.position + copy * (2 * stroke.pace + (copy - 1) * stroke.quickening) // 2


cdef inline i64 modulo(i64 number, i64 divisor) noexcept nogil:
    return number % divisor + divisor * (number % divisor < 0)


cdef struct Found:
    i32 run
    const Stroke* stroke
    i64 copy
    i64 skipped  # of its squares


cdef inline Found locate(const Stripes* plan, i64 position) noexcept nogil:
    """By bisection: of the runs, the copies, and the strokes."""
    cdef i32 run = 0
    cdef i64 copy = 0, count = plan.run_count
    while count > 1:
        run += count // 2 * (plan.strokes[plan.runs[run + count // 2]].position <= position)
        count -= count // 2
    cdef const Stroke* stroke = plan.strokes + plan.runs[run]
    count = stroke.copies
    while count > 1:
        copy += count // 2 * (position_of(stroke, copy + count // 2) <= position)
        count -= count // 2
    count = plan.runs[run + 1] - plan.runs[run]
    while count > 1:
        stroke += count // 2 * (position_of(stroke + count // 2, copy) <= position)
        count -= count // 2
    return Found(run, stroke, copy, position - position_of(stroke, copy))


cdef struct SquaresJob:
    const Stripes* plan
    i64 first
    i64 count
    Square* out


cdef inline void copy_strokes "kt_copy_strokes"(void* argument) noexcept nogil:
    cdef SquaresJob job = (<SquaresJob*>argument)[0]
    cdef Stripes plan = job.plan[0]
    cdef Found at = locate(&plan, job.first)
    cdef Square square, move
    cdef i64 count, index
    while job.count:
        if at.stroke == plan.strokes + plan.runs[at.run + 1]:
            at.copy += 1
            if at.copy == plan.strokes[plan.runs[at.run]].copies:
                at.run, at.copy = at.run + 1, 0
            at.stroke = plan.strokes + plan.runs[at.run]
        move = moved(Square(0, 0), plan.direction, at.stroke.way)
        square = moved(moved(at.stroke.first, at.stroke.shift, at.copy), move, at.skipped)
        count = min(at.stroke.length + at.copy * at.stroke.growth - at.skipped, job.count)
        for index in range(count):
            job.out[index] = square
            square.row, square.col = square.row + move.row, square.col + move.col
        job.out, job.count = job.out + count, job.count - count
        at.stroke, at.skipped = at.stroke + 1, 0


cdef struct StepsJob:
    const Stripes* plan
    Window window
    void* out
    bint wide

cdef struct Tile:
    Window window
    i64 first_line, last_line
    size_t stride


cdef inline void number_stripes "kt_number_stripes"(void* argument) noexcept nogil:
    cdef StepsJob job = (<StepsJob*>argument)[0]
    cdef Stripes plan = job.plan[0]
    cdef Window whole = job.window, part
    cdef size_t stride = whole.right - whole.left, skipped
    cdef i32 top, left, down, across
    for down in range((whole.bottom - whole.top + TILE_ROWS - 1) // TILE_ROWS):
        for across in range((whole.right - whole.left + TILE_COLS - 1) // TILE_COLS):
            top, left = whole.top + down * TILE_ROWS, whole.left + across * TILE_COLS
            part = Window(
                top, min(top + TILE_ROWS, whole.bottom), left, min(left + TILE_COLS, whole.right)
            )
            skipped = (top - whole.top) * stride + (left - whole.left)
            if job.wide:
                number_tile(&plan, tile_of(&plan, part, stride), <u64*>job.out + skipped)
            else:
                number_tile(&plan, tile_of(&plan, part, stride), <u32*>job.out + skipped)


cdef inline Tile tile_of(const Stripes* plan, Window window, size_t stride) noexcept nogil:
    cdef i32 low = window.top, high = window.bottom - 1
    if plan.weights.row < 0:
        low, high = high, low
    cdef i64 first_line = line_of(plan, Square(low, window.left))
    return Tile(window, first_line, line_of(plan, Square(high, window.right - 1)), stride)


cdef inline void number_tile(const Stripes* plan, Tile tile, Step* out) noexcept nogil:
    """The long strokes fill it row by row, and then the others are drawn over that.

    Along a line, a step is its base plus or minus a coordinate. Its mask is 0 or all ones, so the
    XOR of the two is that coordinate, or its negative less one.
    """
    cdef Step bases[TILE_LINES]
    cdef Step masks[TILE_LINES]
    cdef i64 shelf = modulo(tile.first_line, plan.period), copy, stop, line, _
    cdef i64 shelves = min(plan.period, tile.last_line - tile.first_line + 1)
    cdef const Stroke* stroke
    cdef bint has_long = False
    for _ in range(shelves):
        stroke = plan.sorted + plan.shelves[shelf]
        while stroke < plan.sorted + plan.shelves[shelf + 1]:
            copy = copies_in(stroke, &tile, &stop)
            has_long |= copy < stop
            for copy in range(copy, stop):
                line = stroke.line + copy * stroke.line_shift - tile.first_line
                masks[line] = -<Step>(stroke.way < 0)
                bases[line] = position_of(stroke, copy) + 1 - (
                    <Step>along(plan, moved(stroke.first, stroke.shift, copy)) ^ masks[line]
                )
            stroke += 1
        shelf = shelf + 1 if shelf + 1 < plan.period else 0
    if has_long:
        fill_rows(plan, tile, bases, masks, out)
    shelf = modulo(tile.first_line, plan.period)
    for _ in range(shelves):
        stroke = plan.sorted + plan.shelves[plan.period + shelf]
        while stroke < plan.sorted + plan.shelves[plan.period + shelf + 1]:
            copy = copies_in(stroke, &tile, &stop)
            if copy + 1 < stop and not stroke.growth:
                draw_copies(plan, stroke[0], copy, stop, tile, out)
            else:
                for copy in range(copy, stop):
                    draw_stroke(plan, stroke[0], copy, tile, out)
            stroke += 1
        shelf = shelf + 1 if shelf + 1 < plan.period else 0


cdef inline i64 copies_in(const Stroke* stroke, const Tile* tile, i64* stop) noexcept nogil:
    """The first that may meet the tile, and where those stop."""
    cdef i64 near = tile.first_line - stroke.line, far = tile.last_line - stroke.line
    cdef i64 shift = abs(stroke.line_shift) or TILE_LINES
    if stroke.line_shift < 0:
        near, far = -far, -near
    stop[0] = 0
    if (
        (stroke.extent.top >= tile.window.bottom) | (stroke.extent.bottom <= tile.window.top)
        | (stroke.extent.left >= tile.window.right) | (stroke.extent.right <= tile.window.left)
        | (far < 0)
    ):
        return 0
    stop[0] = min(far // shift + 1, stroke.copies)
    return (max(near, 0) + shift - 1) // shift


cdef inline void fill_rows(
    const Stripes* plan, Tile tile, const Step* bases, const Step* masks, Step* out
) noexcept nogil:
    cdef i32 row, index, left = tile.window.left, width = tile.window.right - left
    cdef i64 line
    for row in range(tile.window.top, tile.window.bottom):
        line = line_of(plan, Square(row, left)) - tile.first_line
        if plan.direction.row == 1:
            for index in range(width):
                out[index] = bases[line + index] + (masks[line + index] ^ <Step>row)
        else:
            for index in range(width):
                out[index] = bases[line] + (masks[line] ^ <Step>(left + index))
                line += 2
        out += tile.stride


cdef inline void draw_stroke(
    const Stripes* plan, Stroke stroke, i64 copy, Tile tile, Step* out
) noexcept nogil:
    cdef Window window = tile.window
    cdef Square first = moved(stroke.first, stroke.shift, copy), square
    cdef i64 index, step = position_of(&stroke, copy) + 1
    cdef i64 low = along(plan, Square(window.top, window.left)) - along(plan, first)
    cdef i64 high = along(plan, Square(window.bottom, window.right)) - 1 - along(plan, first)
    if stroke.way < 0:
        low, high = -high, -low
    for index in range(max(low, 0), min(high + 1, stroke.length + copy * stroke.growth)):
        square = moved(first, plan.direction, stroke.way * index)
        if is_in(window, square):
            out[place_in(tile, square)] = step + index


cdef inline void draw_copies(
    const Stripes* plan, Stroke stroke, i64 first, i64 stop, Tile tile, Step* out
) noexcept nogil:
    """Of a stroke that keeps its length, as on a rim: each square in all of them at once."""
    cdef i64 gap = stroke.shift.row * <i64>tile.stride + stroke.shift.col
    cdef i64 index, low, high, _, place, step, pace
    cdef Window window = tile.window
    cdef Square square
    for index in range(stroke.length):
        square, low, high = moved(stroke.first, plan.direction, stroke.way * index), first, stop
        clip(square.row - window.top, stroke.shift.row, window.bottom - window.top, &low, &high)
        clip(square.col - window.left, stroke.shift.col, window.right - window.left, &low, &high)
        place, step = place_in(tile, square) + low * gap, position_of(&stroke, low) + 1 + index
        pace = stroke.pace + low * stroke.quickening
        for _ in range(low, high):
            out[place] = step
            place, step, pace = place + gap, step + pace, pace + stroke.quickening


cdef inline void clip(i64 start, i64 shift, i64 size, i64* low, i64* high) noexcept nogil:
    """To the copies in which a coordinate lies from 0 up to the size."""
    if not (shift or 0 <= start < size):
        high[0] = low[0]
    while low[0] < high[0] and <u64>(start + low[0] * shift) >= <u64>size:
        low[0] += 1
    while low[0] < high[0] and <u64>(start + (high[0] - 1) * shift) >= <u64>size:
        high[0] -= 1


cdef inline bint is_in(Window window, Square square) noexcept nogil:
    return window.top <= square.row < window.bottom and window.left <= square.col < window.right


cdef inline i64 place_in(Tile tile, Square square) noexcept nogil:
    return (square.row - tile.window.top) * <i64>tile.stride + (square.col - tile.window.left)
