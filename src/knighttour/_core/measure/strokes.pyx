"""The last look at a `Striped` tour, however large. It reads only what that was made from.

All about a stroke is linear in the number of its copy. So what holds for the first copy and the
last, or for the first and last line that two strokes share, holds for all between.
"""

from libc.stdlib cimport llabs

from ..arena cimport Arena
from ..bits cimport i64

cdef struct Span:
    # The rows that a stroke's copies take on their lines, in ascending order of those.
    i64 line, last_line
    i64 top, bottom
    i64 top_gain, bottom_gain  # from one copy to the next


def is_striped_tour(i64 rows, i64 cols, direction, list runs):
    """If knight's moves stay on the board, meet no square twice and are enough, they are a tour."""
    cdef i64 squares = 0, period
    by_residue, last = {}, None
    for copies, strokes in runs:
        for copy in {0, min(1, copies - 1), copies - 1}:
            before = ends_of(strokes[len(strokes) - 1], copy - 1)[1] if copy else last
            ends = [ends_of(stroke, copy) for stroke in strokes]
            if copies < 1 or not are_legal(ends, before, rows, cols, direction):
                return False
        last = ends_of(strokes[len(strokes) - 1], copies - 1)[1]
    spans = [span_of(stroke, copies, direction) for copies, strokes in runs for stroke in strokes]
    periods = {span[0] for span in spans} - {0}
    if len(periods) > 1 or not is_move((0, 0), direction):
        return False
    period = max(periods, default=64)
    for _, count, span in spans:
        squares += count
        by_residue.setdefault(span["line"] % period, []).append(span)
    return squares == rows * cols and all([are_apart(same, period) for same in by_residue.values()])


cdef tuple ends_of(tuple stroke, i64 copy):
    row, col, last_row, last_col, down, right, last_down, last_right = stroke
    first = row + copy * down, col + copy * right
    return first, (last_row + copy * last_down, last_col + copy * last_right)


cdef bint are_legal(list strokes, before, i64 rows, i64 cols, direction) except -1:
    for first, last in strokes:
        if not all([0 <= row < rows and 0 <= col < cols for row, col in (first, last)]):
            return False
        if aside(first, direction) != aside(last, direction):
            return False
        if before and not is_move(before, first):
            return False
        before = last
    return True


cdef bint is_move(tuple one, tuple other) except -1:
    return abs((one[0] - other[0]) * (one[1] - other[1])) == 2


cdef i64 aside(tuple square, direction) except? -1:
    """The number of its line."""
    return square[0] * direction[1] - square[1] * direction[0]


cdef tuple span_of(tuple stroke, i64 copies, direction):
    """With the lines between its copies, and the number of their squares; 0 if it turns round."""
    near, far = ends_of(stroke, 0), ends_of(stroke, copies - 1)
    cdef i64 line = aside(near[0], direction), last_line = aside(far[0], direction)
    cdef i64 gaps = max(copies - 1, 1)
    if line > last_line:
        near, far, line, last_line = far, near, last_line, line
    cdef i64 rise = near[1][0] - near[0][0], far_rise = far[1][0] - far[0][0]
    cdef i64 top = min(near[0][0], near[1][0]), far_top = min(far[0][0], far[1][0])
    cdef Span span = Span(
        line, last_line, top, top + llabs(rise), (far_top - top) // gaps,
        (far_top + llabs(far_rise) - top - llabs(rise)) // gaps,
    )
    is_sound = rise * far_rise >= 0 and (copies == 1 or line != last_line)
    moves = (llabs(rise) + llabs(far_rise)) // llabs(direction[0]) * copies // 2
    return (last_line - line) // gaps, (moves + copies) * is_sound, span


cdef bint are_apart(list listed, i64 period) except -1:
    """Of two that share lines, one must lie above the other on all."""
    cdef Arena scratch = Arena()
    cdef Span* spans = <Span*>scratch.unset(len(listed), sizeof(Span))
    cdef Span ours, theirs
    cdef Py_ssize_t index
    for index in range(len(listed)):
        spans[index] = ours = listed[index]
        for theirs in spans[:index]:
            if max(ours.line, theirs.line) <= min(ours.last_line, theirs.last_line):
                if not (is_above(ours, theirs, period) or is_above(theirs, ours, period)):
                    return False
    return True


cdef bint is_above(Span upper, Span lower, i64 period) noexcept:
    cdef i64 line
    for line in max(upper.line, lower.line), min(upper.last_line, lower.last_line):
        if (
            upper.bottom + (line - upper.line) // period * upper.bottom_gain
            >= lower.top + (line - lower.line) // period * lower.top_gain
        ):
            return False
    return True
