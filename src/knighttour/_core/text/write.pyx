"""Turns pieces of a tour into text. The Python layer adds headers and streams them."""

from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.ref cimport Py_DECREF, PyObject
from libc.string cimport memcpy, memset

from ..bits cimport i32, i64, u32, u64
from ..moves cimport Square
from ..route cimport Route, Window

cdef extern from "Python.h":
    PyObject* new_bytes "PyBytes_FromStringAndSize"(const char* text, Py_ssize_t size) except NULL
    int shrink_bytes "_PyBytes_Resize"(PyObject** text, Py_ssize_t size) except -1

cdef enum Style:
    MOVES  # "b3 "
    CSV    # "7,5,1" and a newline
    JSON   # "[5,1],"

cdef enum:
    BATCH = 512  # squares fetched at a time, which stay in the nearest cache
    SLACK = 32   # digits are copied in whole groups, and may run over

cdef char[4 * 10000 + 4] ZERO_PADDED   # "0000" to "9999"
cdef char[4 * 10000] SPACE_PADDED      # "    " for 0, then "   1" to "9999"


cdef void fill_tables() noexcept:
    cdef int number, place, rest
    for number in range(10000):
        rest = number
        for place in reversed(range(4)):
            ZERO_PADDED[4 * number + place] = c"0" + rest % 10
            SPACE_PADDED[4 * number + place] = c"0" + rest % 10 if rest else c" "
            rest //= 10


fill_tables()


cdef inline char* put_small(char* out, u32 number) noexcept nogil:
    cdef int zeros = (number < 10) + (number < 100) + (number < 1000)
    memcpy(out, ZERO_PADDED + 4 * number + zeros, 4)
    return out + 4 - zeros


cdef char* put_large(char* out, u64 number) noexcept nogil:
    out = put_number(out, number // 10000)
    memcpy(out, ZERO_PADDED + 4 * (number % 10000), 4)
    return out + 4


cdef inline char* put_number(char* out, u64 number) noexcept nogil:
    return put_small(out, number) if number < 10000 else put_large(out, number)


cdef char* put_file(char* out, u32 col) noexcept nogil:
    if col >= 26:
        out = put_file(out, col // 26 - 1)
    out[0] = c"a" + col % 26
    return out + 1


cdef inline char* put(char* out, char letter) noexcept nogil:
    out[0] = letter
    return out + 1


cdef inline char* put_squares(
    char* out, const Square* squares, i64 count, i64 step, i32 rows, Style style
) noexcept nogil:
    cdef i64 index
    if style == MOVES:
        for index in range(count):
            out = put_file(out, squares[index].col)
            out = put(put_number(out, rows - squares[index].row), c" ")
    elif style == CSV:
        for index in range(count):
            out = put(put_number(out, step + index), c",")
            out = put(put_number(out, squares[index].row), c",")
            out = put(put_number(out, squares[index].col), c"\n")
    else:
        for index in range(count):
            out = put(put_number(put(out, c"["), squares[index].row), c",")
            out = put(put(put_number(out, squares[index].col), c"]"), c",")
    return out


cdef char* put_box_squares(
    char* out, const Square* squares, i64 count, i64 step, i32 height, Style style
) noexcept nogil:
    """As "1,5,0 ", with a layer before the row in each style."""
    cdef i64 index
    for index in range(count):
        if style != MOVES:
            out = put(put_number(out, step + index), c",") if style == CSV else put(out, c"[")
        out = put(put_number(out, squares[index].row // height), c",")
        out = put(put_number(out, squares[index].row % height), c",")
        out = put_number(out, squares[index].col)
        if style == JSON:
            out = put(put(out, c"]"), c",")
        else:
            out = put(out, c" " if style == MOVES else c"\n")
    return out


def mark_unvisited(bytes text, bytes holes, i64 cols, i64 top, i64 left, i64 right, int width):
    """In what `grid_text` has just made, a dot replaces each `#` that is not on a hole."""
    cdef char* cell = <char*>text + width - 1
    cdef const char* is_hole = NULL
    cdef i64 row, col
    if holes is not None:
        is_hole = holes
    for row in range(top, top + len(text) // ((right - left) * (width + 1))):
        for col in range(left, right):
            if cell[0] == c"#" and not (is_hole and is_hole[row * cols + col]):
                cell[0] = c"."
            cell += width + 1


def path_text(Route route, i64 first, i64 count, str format, i32 height):
    """As "moves", "csv" or "json". Each square has its separator, the last one too.

    `height` is that of a box's layers, or else 0.
    """
    cdef Style style = MOVES if format == "moves" else CSV if format == "csv" else JSON
    cdef Square squares[BATCH]
    cdef i64 size, stop = first + count
    cdef i64 longest = len(f"[{route.rows},{route.cols}],{stop if style == CSV else ''}")
    longest += len(f"{height},") if height else 0
    cdef PyObject* text = new_bytes(NULL, count * longest + SLACK)
    cdef char* begin = <bytes>text
    cdef char* out = begin
    with nogil:
        while first < stop:
            size = min(<i64>BATCH, stop - first)
            route.write_squares(first, size, squares)
            if height:
                out = put_box_squares(out, squares, size, first + 1, height, style)
            else:
                out = put_squares(out, squares, size, first + 1, route.rows, style)
            first += size
    shrink_bytes(&text, out - begin)
    result = <bytes>text
    Py_DECREF(result)
    return result


cdef inline void put_aligned(char* end, u64 step, int groups) noexcept nogil:
    """Fill `groups` times four places before `end`, with spaces in front."""
    if step == 0:
        memset(end - 4 * groups, c" ", 4 * groups)
        (end - 1)[0] = c"#"
        return
    for _ in range(groups):
        end -= 4
        if step < 10000:
            memcpy(end, SPACE_PADDED + 4 * step, 4)
            step = 0
        else:
            memcpy(end, ZERO_PADDED + 4 * (step % 10000), 4)
            step //= 10000


def grid_text(Route route, i32 top, i32 bottom, i32 left, i32 right, int width, bint ends_line):
    """A window's steps, `width` places each. Each row ends in a newline or a space."""
    cdef i64 steps[BATCH]
    cdef char first_cell[SLACK]
    cdef i64 size = <i64>(bottom - top) * (right - left) * (width + 1)
    cdef bytes text = PyBytes_FromStringAndSize(NULL, size)
    cdef char* begin = text
    cdef char* out = begin + size
    cdef int groups = (width + 3) // 4
    cdef i32 row, col, count, index
    route.prepare_steps()
    with nogil:
        # Backwards, so that what a number's groups spill to the left is written over.
        for row in reversed(range(top, bottom)):
            col = right
            while col > left:
                count = min(<i32>BATCH, col - left)
                col -= count
                route.write_steps(Window(row, row + 1, col, col + count), steps, True)
                for index in reversed(range(count)):
                    out -= width + 1
                    if out - begin >= 4:
                        put_aligned(out + width, steps[index], groups)
                    else:
                        put_aligned(first_cell + SLACK, steps[index], groups)
                        memcpy(out, first_cell + SLACK - width, width)
                    out[width] = c" "
            if ends_line:
                out[<i64>(right - left) * (width + 1) - 1] = c"\n"
    return text
