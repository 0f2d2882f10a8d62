"""A tour's squares, by position in the tour and by place on the board."""

cimport cython
from cpython.buffer cimport PyBUF_CONTIG, PyBUF_CONTIG_RO, PyBuffer_Release, PyObject_GetBuffer
from libc.string cimport memcpy

from .arena cimport Arena
from .bits cimport ensure, i32, i64, u32, u64
from .moves cimport Square, Vertex

cdef extern from *:
    "KT_DISPATCH(kt_locate)"
    void locate_best "kt_locate_best"(void* cells) noexcept nogil

cdef enum:
    BATCH = 512  # squares

cdef struct Cells:
    const Vertex* cells
    i64 count
    i32 origin
    i32 stride
    Square* out


cdef class Route(Arena):
    """What `Listed`, `Stretched`, `Striped` and `Transformed` tours have in common."""

    cdef int prepare_steps(self) except -1:
        """Call this, with the GIL, before `write_steps`."""
        return 0

    cdef void write_squares(self, i64 first, i64 count, Square* out) noexcept nogil:
        pass

    cdef void write_steps(self, Window window, void* out, bint wide) noexcept nogil:
        """Write the window row by row, as 64-bit steps if `wide`, else as 32-bit."""

    cdef tuple claims(self):
        """For a pickle."""
        return (self.bound, self.fewest, self.stays_open) if self.bound or self.fewest else None

    def __setstate__(self, claims):
        if isinstance(claims, int):  # as earlier releases saved it
            claims = claims, None, False
        self.bound, self.fewest, self.stays_open = claims

    def model(self):
        """The arguments that it took, if it is `Stretched`."""

    def stripes(self):
        """The same, if it is `Striped`."""

    def derivation(self):
        """The route that it shows, and how, if it is `Transformed`."""
        return self, None

    def landmarks(self):
        """If it is `Striped`: positions whose squares settle all the others."""
        return []

    def seams(self):
        """If it repeats bands: rows and columns, one every 16 or fewer outside the bands."""

    def square(self, i64 position):
        cdef Square square
        ensure(<u64>position < <u64>self.length)
        self.write_squares(position, 1, &square)
        return square.row, square.col

    def step(self, i32 row, i32 col):
        """The square's step from 1, or 0 on a hole."""
        cdef i64 step
        ensure(<u32>row < <u32>self.rows)
        ensure(<u32>col < <u32>self.cols)
        self.prepare_steps()
        self.write_steps(Window(row, row + 1, col, col + 1), &step, True)
        return step

    def fill_squares(self, out, i64 first):
        """Fill a (k, 2) int32 buffer with the squares from position `first` on."""
        cdef Py_buffer view
        self.has_arrays = True
        PyObject_GetBuffer(out, &view, PyBUF_CONTIG)
        ensure(first + view.len // <i64>sizeof(Square) <= self.length)
        with nogil:
            self.write_squares(first, view.len // sizeof(Square), <Square*>view.buf)
        PyBuffer_Release(&view)

    def fill_grid(self, out):
        """Number a whole grid of int32 zeros along the tour, which needs no table of steps."""
        cdef Py_buffer view
        cdef Square squares[BATCH]
        cdef i64 first = 0, index, count, cols = self.cols
        self.has_arrays = True
        PyObject_GetBuffer(out, &view, PyBUF_CONTIG)
        cdef i32* steps = <i32*>view.buf
        with nogil:
            while first < self.length:
                count = min(<i64>BATCH, self.length - first)
                self.write_squares(first, count, squares)
                for index in range(count):
                    steps[squares[index].row * cols + squares[index].col] = first + index + 1
                first += count
        PyBuffer_Release(&view)

    def fill_strided(self, out, rows, cols):
        """Fill a 2-D int32 or int64 buffer with the steps on these ranges."""
        cdef Py_buffer view
        cdef i64 top = rows.start, down = rows.step, left = cols.start, right = cols.step
        cdef i32 row, col
        cdef Py_ssize_t i, j
        self.prepare_steps()
        PyObject_GetBuffer(out, &view, PyBUF_CONTIG)
        cdef char* place = <char*>view.buf
        with nogil:
            for i in range(view.shape[0]):
                for j in range(view.shape[1]):
                    row, col = top + i * down, left + j * right
                    self.write_steps(Window(row, row + 1, col, col + 1), place, view.itemsize == 8)
                    place += view.itemsize
        PyBuffer_Release(&view)

    def fill_steps(self, out, i32 top, i32 left):
        """Fill a 2-D int32 or int64 buffer with the steps from (top, left) on."""
        cdef Py_buffer view
        self.prepare_steps()
        PyObject_GetBuffer(out, &view, PyBUF_CONTIG)
        cdef Window window = Window(top, top + view.shape[0], left, left + view.shape[1])
        ensure(window.bottom <= self.rows)
        ensure(window.right <= self.cols)
        with nogil:
            self.write_steps(window, view.buf, view.itemsize == 8)
        PyBuffer_Release(&view)


@cython.final
cdef class Listed(Route):
    """A tour stored square by square, in four bytes each."""

    def __init__(self, i32 rows, i32 cols, squares, u32 padding=0):
        """Copy a buffer of int32 (row, col) pairs. A search's route has padding after each row."""
        cdef Py_buffer view
        cdef i64 position
        PyObject_GetBuffer(squares, &view, PyBUF_CONTIG_RO)
        cdef const Square* path = <const Square*>view.buf
        self.rows, self.cols, self.stride = rows, cols, cols + padding
        self.length = view.len // sizeof(Square)
        try:
            self.cells = <Vertex*>self.zeroed(self.length, sizeof(Vertex))
            for position in range(self.length):
                self.cells[position] = path[position].row * self.stride + path[position].col
        finally:
            PyBuffer_Release(&view)

    def __reduce__(self):
        squares = bytearray(self.length * sizeof(Square))
        self.fill_squares(squares, 0)
        return Listed, (self.rows, self.cols, squares), self.claims()

    def reversed(self):
        cdef Listed route = Listed.__new__(Listed)
        cdef i64 position
        route.rows, route.cols, route.length = self.rows, self.cols, self.length
        route.origin, route.stride = self.origin, self.stride
        route.cells = <Vertex*>route.dense(self.length, sizeof(Vertex))
        for position in range(self.length):
            route.cells[position] = self.cells[self.length - 1 - position]
        return route

    cdef void write_squares(self, i64 first, i64 count, Square* out) noexcept nogil:
        cdef Cells job = Cells(self.cells + first, count, self.origin, self.stride, out)
        locate_best(&job)

    cdef int prepare_steps(self) except -1:
        cdef i64 position
        with cython.critical_section(self):  # or the GIL: no thread may see a half-filled table
            if self.steps == NULL:
                self.has_arrays = True
                self.steps = <i32*>self.dense(<size_t>self.rows * self.stride, sizeof(i32))
                for position in range(self.length):
                    self.steps[self.cells[position] - self.origin] = position + 1
        return 0

    cdef void write_steps(self, Window window, void* out, bint wide) noexcept nogil:
        cdef size_t row, col, width = window.right - window.left
        cdef const i32* line
        for row in range(<size_t>(window.bottom - window.top)):
            line = self.steps + (window.top + row) * self.stride + window.left
            if wide:
                for col in range(width):
                    (<i64*>out)[row * width + col] = line[col]
            else:
                memcpy(<i32*>out + row * width, line, width * sizeof(i32))


@cython.final
cdef class Pairs(Route):
    """A short path on a board too large for `Listed`. It has squares, but no table of steps."""

    cdef bytes pairs

    def __init__(self, i32 rows, i32 cols, bytes pairs):
        self.rows, self.cols, self.pairs = rows, cols, pairs
        self.length = len(pairs) // sizeof(Square)

    cdef void write_squares(self, i64 first, i64 count, Square* out) noexcept nogil:
        with gil:
            memcpy(out, <const Square*><const char*>self.pairs + first, count * sizeof(Square))


cdef inline void locate "kt_locate"(void* argument) noexcept nogil:
    cdef Cells job = (<Cells*>argument)[0]
    # Multiplying vectorises where dividing does not; the half keeps rounding off a row's edge.
    cdef double per_row = 1.0 / job.stride
    cdef i64 index
    cdef i32 place, row
    for index in range(job.count):
        place = job.cells[index] - job.origin
        row = <i32>((place + 0.5) * per_row)
        job.out[index].row, job.out[index].col = row, place - row * job.stride
