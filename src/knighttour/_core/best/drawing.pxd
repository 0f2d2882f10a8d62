cimport cython

from ..arena cimport Arena
from ..bits cimport i32, u8, u32
from ..measure.surface cimport Offset, Surface
from ..moves cimport Square

ctypedef u32 Place  # squares are numbered row by row, from 1

cdef enum:
    NOWHERE = 0
    MOST_NEIGHBOURS = 64

cdef struct Line:
    Place one
    Place other

cdef struct Crosser:
    # A move that crosses one from the origin.
    Offset start
    Offset move


@cython.final
cdef class Drawing(Arena):
    cdef Surface surface
    cdef i32 rows, cols
    cdef Place stop               # after the last
    cdef u8* present
    cdef Line* mates              # by place, where its lines lead
    cdef Line* given              # those of them that must stay
    cdef Place start, end         # where they are pinned
    cdef bint closed, counts_turns
    cdef readonly bint is_exact   # unless a seam lets two leaps make the same move
    cdef i32* headings            # by a move's number; those of a straight line sum to 0
    cdef Crosser* crossers
    cdef i32* first_crosser       # by a move's number
    cdef i32 most_crossers
    cdef Line* found              # by `list_crossers`
    cdef i32* vertices            # by place, its number in the last network that had it
    cdef Place* shortcuts         # by place, the far end of a stretch that a walk may skip

    cdef int tabulate_crossers(self, int reach) except -1
    cdef Place beyond(self, Square square, Offset offset, bint* is_turned) noexcept nogil
    cdef int list_neighbours(self, Place place, Place* out) noexcept nogil
    cdef int list_crossers(self, Place one, Place other) noexcept nogil
    cdef i32 heading(self, Place source, Place target) noexcept nogil
    cdef i32 price(self, Place one, Place other) noexcept nogil

    cdef inline Place place(self, Square square) noexcept nogil:
        return 1 + <Place>square.row * self.cols + square.col

    cdef inline Place read(self, square) except? 0:
        return NOWHERE if square is None else self.place(Square(square[0], square[1]))

    cdef inline Square square(self, Place place) noexcept nogil:
        return Square((place - 1) // <Place>self.cols, (place - 1) % <Place>self.cols)

    cdef inline int number_of(self, Place source, Place target) noexcept nogil:
        """Of the move between them; or -1."""
        return self.surface.number_of(self.square(source), self.square(target))

    cdef inline bint has_line(self, Place one, Place other) noexcept nogil:
        return holds(self.mates[one], other)

    cdef inline bint is_frozen(self, Place place) noexcept nogil:
        """Whether it has all its lines for good."""
        return count_mates(self.given[place]) + self.is_pinned(place) == 2

    cdef inline bint is_pinned(self, Place place) noexcept nogil:
        """As an end, which takes one line."""
        return not self.closed and (place == self.start or place == self.end)

    cdef inline void toggle(self, Place one, Place other) noexcept nogil:
        """Draw the line, or rub it out if it is there."""
        toggle_mate(self.mates + one, other)
        toggle_mate(self.mates + other, one)

    cdef inline void keep(self, Place one, Place other) noexcept nogil:
        """Make a line that is drawn one of those that must stay."""
        toggle_mate(self.given + one, other)
        toggle_mate(self.given + other, one)

    cdef inline Line onward(self, Line step) noexcept nogil:
        """The step that follows one along the lines. After an end, it leads nowhere."""
        cdef Line mates = self.mates[step.other]
        return Line(step.other, mates.one ^ mates.other ^ step.one)

    cdef inline Line leap(self, Line step) noexcept nogil:
        """The same, but past a whole stretch if the step enters one with a shortcut."""
        cdef Place last = self.shortcuts[step.other]
        if not last:
            return self.onward(step)
        cdef Line mates = self.mates[last]
        return Line(last, mates.other if self.shortcuts[mates.one] else mates.one)


cdef inline int count_mates(Line mates) noexcept nogil:
    return (mates.one != NOWHERE) + (mates.other != NOWHERE)


cdef inline bint holds(Line pair, Place place) noexcept nogil:
    return (pair.one == place) | (pair.other == place)


cdef inline void toggle_mate(Line* pair, Place place) noexcept nogil:
    """A single mate is always `one`."""
    cdef Place rest = pair.one ^ pair.other ^ place, one = rest if holds(pair[0], place) else place
    pair[0] = Line(one, rest ^ one)


cdef inline bint bends(i32 heading, i32 other) noexcept nogil:
    """Whether two lines from a square make a turn there. 0 stands for no line."""
    return (heading != 0) & (other != 0) & (heading + other != 0)
