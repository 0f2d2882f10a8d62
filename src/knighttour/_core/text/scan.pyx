"""Reads large, regular texts quickly. Anything else is left to the tokenizer."""

from libc.stdint cimport INT32_MAX

from ..bits cimport i32, i64, u8


cdef inline bint is_digit(u8 letter) noexcept nogil:
    return <u8>(letter - c"0") < 10


cdef inline const u8* read_number(const u8* at, i32* out) noexcept nogil:
    """Where the digits end; NULL if there is none or too many. Text ends in a NUL."""
    cdef const u8* begin = at
    cdef i64 number = 0
    while is_digit(at[0]) and number <= INT32_MAX:
        number = 10 * number + at[0] - c"0"
        at += 1
    out[0] = <i32>number
    return at if at != begin and number <= INT32_MAX else NULL


cdef inline const u8* read_file_name(const u8* at, i32* out) noexcept nogil:
    cdef const u8* begin = at
    cdef i64 number = 0
    while <u8>(at[0] - c"a") < 26 and number <= INT32_MAX:
        number = 26 * number + at[0] - c"a" + 1
        at += 1
    out[0] = <i32>(number - 1)
    return at if at != begin and number <= INT32_MAX else NULL


def scan_records(bytes text, Py_ssize_t first, Py_ssize_t stop, bytes pattern, bytes separator):
    """The int32 fields of records between separators, or None if the text is anything else.

    In the pattern, `9` stands for a number, `a` for a file's name, and all else for itself.
    """
    cdef Py_ssize_t records = text.count(separator + pattern[:1].strip(b"9a"), first, stop) + 1
    fields = bytearray(records * (pattern.count(b"9") + pattern.count(b"a")) * sizeof(i32))
    cdef i32* out = <i32*><char*>fields
    cdef bytes cycle = pattern + separator
    cdef const u8* signs = cycle
    cdef const u8* at = <const u8*>text + first
    cdef const u8* end = <const u8*>text + stop
    cdef Py_ssize_t place = 0, period = len(cycle), left = records * period - len(separator)
    with nogil:
        while left and at and at < end:
            if signs[place] == c"9":
                at, out = read_number(at, out), out + 1
            elif signs[place] == c"a":
                at, out = read_file_name(at, out), out + 1
            else:
                at = at + 1 if at[0] == signs[place] else NULL
            place, left = place + 1 if place + 1 < period else 0, left - 1
    return fields if at == end and not left else None


def scan_table(bytes text, i32 hole, i32 dot):
    """Lines of as many numbers, `#` or dots, set apart by blanks or one comma.

    Returns their int32, with `hole` for `#` and `dot` for a dot, and the width. It is None for
    anything else, for a dot if `dot` is 0, and where a run of blanks may stand for a cell.
    """
    cdef const u8* at = text
    cdef Py_ssize_t index, count = 0, size = len(text), width
    with nogil:
        for index in range(size):
            count += in_cell(at[index]) & (not in_cell(at[index + 1]))
    numbers = bytearray(count * sizeof(i32))
    cdef i32* out = <i32*><char*>numbers
    with nogil:
        width = read_cells(at, at + size, out, hole, dot)
    return (numbers, width) if width > 0 else None


cdef inline bint in_cell(u8 letter) noexcept nogil:
    return is_digit(letter) | (letter == c"#") | (letter == c".")


cdef Py_ssize_t read_cells(
    const u8* at, const u8* stop, i32* out, i32 hole, i32 dot
) noexcept nogil:
    cdef Py_ssize_t width = 0, in_line = 0, pitch = 0
    cdef const u8* line = at
    cdef const u8* field = at  # where the blanks before this cell begin
    cdef bint after_comma = False, padded = False, even = True
    cdef i32 number
    while at <= stop:
        if at[0] == c" ":
            at += 1
        elif in_cell(at[0]):
            padded |= at - field > (field != line)
            if at[0] == c"#":
                number, at = hole, at + 1
            elif at[0] == c"." and dot:
                number, at = dot, at + 1
            else:
                at = read_number(at, &number)
            if not at or in_cell(at[0]):
                return 0
            if in_line:
                pitch = pitch or at - field
                even &= at - field == pitch
            elif pitch:
                even &= at - field <= pitch
            out[0] = number
            out, field, in_line, after_comma = out + 1, at, in_line + 1, False
        elif at[0] == c"," and in_line and not after_comma:
            at, after_comma = at + 1, True
            field = at
        elif (at[0] == c"\n" or at == stop) and not after_comma:
            if width and in_line != width:
                return 0
            at, width, in_line = at + 1, in_line, 0
            line = field = at
        else:
            return 0
    return width if even or not padded else 0
