"""Reads a large table of plain numbers quickly. Anything else is left to the tokenizer."""

from ..bits cimport i64, u8

cdef enum:
    LONGEST_NUMBER = 18


def scan_table(bytes text, Py_ssize_t offset, i64 hole):
    """Whole numbers and `#`, as many on each line, set apart by blanks or one comma.

    Returns a buffer of int64, with `hole` for `#`, and the width; or None.
    """
    cdef const u8* at = <const u8*>text + offset
    cdef const u8* stop = <const u8*>text + len(text)
    cdef Py_ssize_t count = 0, width
    with nogil:
        count = count_cells(at, stop)
    numbers = bytearray(count * sizeof(i64))
    cdef i64* out = <i64*><char*>numbers
    with nogil:
        width = read_cells(at, stop, out, count, hole)
    return (numbers, width) if width > 0 else None


cdef inline bint in_cell(u8 letter) noexcept nogil:
    return (<u8>(letter - c"0") < 10) | (letter == c"#")


cdef Py_ssize_t count_cells(const u8* at, const u8* stop) noexcept nogil:
    # A bytes object ends in a NUL, so looking one past `stop` is safe.
    cdef Py_ssize_t index, count = 0
    for index in range(stop - at):
        count += in_cell(at[index]) & (not in_cell(at[index + 1]))
    return count


cdef Py_ssize_t read_cells(
    const u8* at, const u8* stop, i64* out, Py_ssize_t count, i64 hole
) noexcept nogil:
    cdef Py_ssize_t width = 0, in_line = 0
    cdef const u8* begin
    cdef bint after_comma = False
    cdef i64 number
    while at <= stop:
        if at[0] == c" " or at[0] == c"\r":
            at += 1
        elif in_cell(at[0]):
            begin, number = at, 0
            while <u8>(at[0] - c"0") < 10 and at - begin < LONGEST_NUMBER:
                number = 10 * number + at[0] - c"0"
                at += 1
            if at == begin:
                number, at = hole, at + 1
            if in_cell(at[0]) or not count:
                return 0
            out[0] = number
            out, count, in_line, after_comma = out + 1, count - 1, in_line + 1, False
        elif at[0] == c"," and in_line and not after_comma:
            at, after_comma = at + 1, True
        elif (at[0] == c"\n" or at == stop) and not after_comma:
            if in_line and width and in_line != width:
                return 0
            at, width, in_line = at + 1, width or in_line, 0
        else:
            return 0
    return width
