"""A tour of any size, held as a small model tour with bands that repeat.

A band is a run of the model's rows or columns. The tour must pass straight through
it: a visit that begins on square s is followed by the square one period beyond s. More
copies of the band then lengthen each visit and change nothing else. A visit to a band
of columns must stay within one visit to a band of rows, or outside them all. Holes lie
in no band.
"""

cimport cython

from .bits cimport i32, i64, prefetch_ahead, u64
from .moves cimport Square
from .route cimport Route, Window

cdef extern from *:
    "KT_DISPATCH(kt_copy_squares) KT_DISPATCH(kt_number_window)"
    void copy_squares_best "kt_copy_squares_best"(void* job) noexcept nogil
    void number_window_best "kt_number_window_best"(void* job) noexcept nogil

ctypedef fused Step:
    i32
    i64

cdef enum:
    LONGEST_PERIOD = 16
    VECTOR = 8          # the period of large boards' bands, which gets a loop of its own

cdef struct Section:
    # A band, or the lines between two bands, which have one copy.
    i32 model_start
    i32 start
    i32 period
    i32 copies

cdef struct Axis:
    Section* sections
    int count
    i32 model_length

cdef struct Numbering:
    # The step of a model square's top left copy, and what each further copy adds.
    i64 base
    i64 per_row
    i64 per_col

cdef struct Visit:
    # A stretch of the model tour within one section, and its copies.
    i64 position  # of its first square, counted from the enclosing visit's
    i64 length    # of one copy
    i32 copies
    i32 shift     # from one copy to the next
    i32 first     # its parts: visits to column sections, or else squares
    i32 stop


@cython.final
cdef class Stretched(Route):
    cdef tuple arguments
    cdef Axis down, across
    cdef Square* squares      # the model tour, where its first copy lies on the board
    cdef Visit* row_visits
    cdef Visit* col_visits
    cdef i32 row_visit_count
    cdef Numbering* numbering  # by model square

    def __init__(self, i32 rows, i32 cols, bytes model, row_bands, col_bands):
        """`model` holds int32 (row, col) pairs; a band is (model line, period, copies)."""
        cdef size_t count = len(model) // sizeof(Square)
        self.arguments = rows, cols, model, row_bands, col_bands
        self.rows, self.cols = rows, cols
        self.down.sections = <Section*>self.zeroed(2 * len(row_bands) + 1, sizeof(Section))
        self.across.sections = <Section*>self.zeroed(2 * len(col_bands) + 1, sizeof(Section))
        divide(&self.down, rows, row_bands)
        divide(&self.across, cols, col_bands)
        cdef size_t area = <size_t>self.down.model_length * self.across.model_length
        self.squares = <Square*>self.dense(count, sizeof(Square))
        self.numbering = <Numbering*>self.dense(area, sizeof(Numbering))
        cdef const Square* path = <const Square*><const char*>model
        self.find_visits(path, count)
        self.tabulate(path)

    def __reduce__(self):
        return Stretched, self.arguments, self.claims()

    def model(self):
        return self.arguments

    def seams(self):
        return seams_of(&self.down), seams_of(&self.across)

    cdef int find_visits(self, const Square* path, i32 count) except -1:
        cdef const Section** row_band = self.bands_by_line(&self.down)
        cdef const Section** col_band = self.bands_by_line(&self.across)
        cdef i32 index, changes = 1
        for index in range(1, count):
            changes += (
                row_band[path[index].row] != row_band[path[index - 1].row]
                or col_band[path[index].col] != col_band[path[index - 1].col]
            )
        self.row_visits = <Visit*>self.zeroed(changes, sizeof(Visit))
        self.col_visits = <Visit*>self.zeroed(changes, sizeof(Visit))

        cdef Visit* outer = self.row_visits
        cdef Visit* inner = self.col_visits
        cdef const Section* rows
        cdef const Section* cols
        cdef i64 position = 0
        cdef i32 begin
        index = 0
        while index < count:
            rows, begin = row_band[path[index].row], index
            outer[0] = Visit(position, 0, 1, 0, inner - self.col_visits, 0)
            while index < count and row_band[path[index].row] == rows:
                cols = col_band[path[index].col]
                inner[0] = Visit(outer.length, 0, 1, 0, index, 0)
                while (
                    index < count
                    and row_band[path[index].row] == rows
                    and col_band[path[index].col] == cols
                ):
                    index += 1
                inner.stop, inner.length = index, index - inner.first
                if cols:
                    inner.copies, inner.shift = cols.copies, path[index].col - path[inner.first].col
                outer.length += inner.length * inner.copies
                inner += 1
            outer.stop = inner - self.col_visits
            if rows:
                outer.copies, outer.shift = rows.copies, path[index].row - path[begin].row
            position += outer.length * outer.copies
            outer += 1
        self.row_visit_count, self.length = outer - self.row_visits, position
        return 0

    cdef const Section** bands_by_line(self, const Axis* axis) except NULL:
        """For each line of the model, its band, or NULL."""
        cdef const Section** bands = <const Section**>self.zeroed(axis.model_length, sizeof(void*))
        cdef const Section* band
        cdef i32 index, line
        for index in range(1, axis.count, 2):
            band = axis.sections + index
            for line in range(band.model_start, band.model_start + band.period):
                bands[line] = band
        return bands

    cdef int tabulate(self, const Square* path) except -1:
        cdef const i32* row_at = self.first_copies(&self.down)
        cdef const i32* col_at = self.first_copies(&self.across)
        cdef i32 visit, part, index, cell, skipped_rows, skipped_cols
        cdef const Visit* outer
        cdef const Visit* inner
        cdef i64 step
        for visit in range(self.row_visit_count):
            outer = self.row_visits + visit
            for part in range(outer.first, outer.stop):
                inner = self.col_visits + part
                # A visit that runs up or leftwards begins in the band's last copy.
                skipped_rows = outer.copies - 1 if outer.shift < 0 else 0
                skipped_cols = inner.copies - 1 if inner.shift < 0 else 0
                step = 1 + outer.position + inner.position - inner.first
                step += skipped_rows * outer.length + skipped_cols * inner.length
                for index in range(inner.first, inner.stop):
                    self.squares[index].row = row_at[path[index].row] - skipped_rows * outer.shift
                    self.squares[index].col = col_at[path[index].col] - skipped_cols * inner.shift
                    cell = path[index].row * self.across.model_length + path[index].col
                    self.numbering[cell] = Numbering(
                        step + index,
                        -outer.length if outer.shift < 0 else outer.length,
                        -inner.length if inner.shift < 0 else inner.length,
                    )
        return 0

    cdef const i32* first_copies(self, const Axis* axis) except NULL:
        """For each line of the model, the first line of the board that copies it."""
        cdef i32* lines = <i32*>self.zeroed(axis.model_length, sizeof(i32))
        cdef const Section* section
        cdef i32 index, line
        for index in range(axis.count):
            section = axis.sections + index
            for line in range(section.period):
                lines[section.model_start + line] = section.start + line
        return lines

    cdef void write_squares(self, i64 first, i64 count, Square* out) noexcept nogil:
        cdef SquaresJob job = SquaresJob(<void*>self, first, count, out)
        if count:
            copy_squares_best(&job)

    cdef void write_steps(self, Window window, void* out, bint wide) noexcept nogil:
        cdef StepsJob job = StepsJob(<void*>self, window, out, wide)
        number_window_best(&job)


cdef list seams_of(const Axis* axis):
    cdef int index
    cdef Section section
    seams = []
    for index in range(axis.count):
        section = axis.sections[index]
        seams += range(section.start, section.start + section.period, LONGEST_PERIOD)
    return seams


cdef int divide(Axis* axis, i32 length, bands) except -1:
    """Sections alternate: plain, band, plain and so on."""
    cdef i32 line, period, copies, model_line = 0, added = 0
    axis.count = 0
    for line, period, copies in bands:
        axis.sections[axis.count] = Section(model_line, model_line + added, line - model_line, 1)
        axis.sections[axis.count + 1] = Section(line, line + added, period, copies)
        axis.count += 2
        model_line = line + period
        added += period * (copies - 1)
    axis.model_length = length - added
    axis.sections[axis.count] = Section(
        model_line, model_line + added, axis.model_length - model_line, 1
    )
    axis.count += 1
    return 0


cdef struct SquaresJob:
    void* route
    i64 first
    i64 count
    Square* out


cdef inline const Visit* visit_at(const Visit* visits, i32 count, i64 position) noexcept nogil:
    """The last of the visits that begins at or before the position."""
    while count > 1:
        if visits[count // 2].position <= position:
            visits += count // 2
        count -= count // 2
    return visits


cdef inline void copy_squares "kt_copy_squares"(void* argument) noexcept nogil:
    cdef SquaresJob job = (<SquaresJob*>argument)[0]
    cdef const Square* squares = (<Stretched>job.route).squares
    cdef const Visit* parts = (<Stretched>job.route).col_visits
    cdef const Visit* outer = visit_at(
        (<Stretched>job.route).row_visits, (<Stretched>job.route).row_visit_count, job.first
    )
    cdef i64 skip = job.first - outer.position, run
    cdef i32 row_copy = skip // outer.length
    skip %= outer.length
    cdef const Visit* inner = visit_at(parts + outer.first, outer.stop - outer.first, skip)
    skip -= inner.position
    cdef i32 col_copy = skip // inner.length
    skip %= inner.length
    while True:
        run = min(inner.length - skip, job.count)
        translate(
            job.out, squares + inner.first + skip, run,
            row_copy * outer.shift, col_copy * inner.shift,
        )
        job.out += run
        job.count -= run
        if not job.count:
            return
        skip, col_copy = 0, col_copy + 1
        if col_copy == inner.copies:
            col_copy, inner = 0, inner + 1
            if inner == parts + outer.stop:
                row_copy += 1
                if row_copy == outer.copies:
                    row_copy, outer = 0, outer + 1
                inner = parts + outer.first


cdef inline void translate(
    Square* out, const Square* squares, i64 count, i32 down, i32 right
) noexcept nogil:
    cdef i64 index
    for index in range(count):
        out[index].row = squares[index].row + down
        out[index].col = squares[index].col + right


cdef struct StepsJob:
    void* route
    Window window
    void* out
    bint wide


cdef inline void number_window "kt_number_window"(void* argument) noexcept nogil:
    cdef StepsJob* job = <StepsJob*>argument
    if job.wide:
        number_rows(<Stretched>job.route, job.window, <i64*>job.out)
    else:
        number_rows(<Stretched>job.route, job.window, <i32*>job.out)


cdef inline i32 end_of(const Section* section) noexcept nogil:
    return section.start + section.period * section.copies


cdef inline void number_rows(Stretched route, Window window, Step* out) noexcept nogil:
    cdef const Section* rows = route.down.sections
    cdef const Section* cols
    cdef i32 row, row_copy, line, index, left, right
    for row in range(window.top, window.bottom):
        while row >= end_of(rows):
            rows += 1
        row_copy = (row - rows.start) // rows.period
        line = rows.model_start + (row - rows.start) % rows.period
        for index in range(route.across.count):
            cols = route.across.sections + index
            left, right = max(window.left, cols.start), min(window.right, end_of(cols))
            if left < right:
                number_section(
                    route, line * route.across.model_length + cols.model_start, row_copy,
                    cols, left - cols.start, right - left, out,
                )
                out += right - left


cdef inline void number_section(
    Stretched route, i32 cell, i64 row_copy, const Section* cols, i32 skip, i32 count, Step* out
) noexcept nogil:
    """Number `count` squares of one row within one section, whose model is at `cell`."""
    cdef const Numbering* line = route.numbering + cell
    cdef Step steps[LONGEST_PERIOD]
    cdef Step gains[LONGEST_PERIOD]
    cdef i32 index, col_copy, col
    if cols.copies == 1:
        for index in range(count):
            out[index] = <Step>(line[skip + index].base + row_copy * line[skip + index].per_row)
        return
    col_copy, col = skip // cols.period, skip % cols.period
    for index in range(cols.period):
        steps[index] = <Step>(
            line[col].base + row_copy * line[col].per_row + col_copy * line[col].per_col
        )
        gains[index] = <Step>line[col].per_col
        col += 1
        if col == cols.period:
            col, col_copy = 0, col_copy + 1
    if cols.period == VECTOR:
        repeat(out, count, steps, gains, VECTOR)
    else:
        repeat(out, count, steps, gains, cols.period)


cdef inline void repeat(
    Step* out, i32 count, Step* steps, const Step* gains, i32 period
) noexcept nogil:
    # Volatile, so that only the inner loop is vectorised: across rounds of the outer one,
    # GCC 12 at -O3 mixes up the lanes of the running sums.
    cdef volatile i32 whole_turn = period
    cdef i32 index
    while count >= whole_turn:
        prefetch_ahead(out)
        for index in range(period):
            out[index] = steps[index]
            # Unsigned, as the gain after the last copy may overflow.
            steps[index] = <Step>(<u64>steps[index] + <u64>gains[index])
        out += period
        count -= period
    for index in range(count):
        out[index] = steps[index]
