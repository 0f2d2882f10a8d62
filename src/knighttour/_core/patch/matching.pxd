cimport cython

from ..arena cimport Arena
from ..bits cimport i32, i64, u8, u16, u32, u64
from ..graph cimport Graph
from ..moves cimport MoveSet, Square, Vertex, count_moves
from ..watch cimport Watch
from .chart cimport Chart
from .segments cimport Segments

cdef enum:
    # A vertex's marks:
    REACHED = 1   # by the search in hand
    DEAD = 2      # no alternating path from it leads to a gain
    LISTED = 4    # among the gaps
    GIVEN_UP = 8  # a tip has left it behind, and none may take it again
    DOUBTED = 16  # it passes for dead, but an odd cycle may have hidden a path

cdef struct Gap:
    # A vertex that lacks a link.
    Vertex vertex
    Square square

cdef struct Reach:
    # The search came here by adding one link and dropping another.
    Vertex vertex
    u32 parent
    u32 next  # in its bucket
    u8 added
    u8 dropped
    u16 depth

cdef enum Aim:
    ALL_ROUND  # breadth first
    STRAIGHT   # from the vertex nearest to a square
    DOWNHILL   # from the one lowest on the chart

cdef struct Link:
    Vertex vertex
    u32 move


@cython.final
cdef class Matching(Arena):
    cdef Graph graph
    cdef Watch watch
    cdef Segments segments
    cdef MoveSet* links
    cdef MoveSet* pinned   # the links that must stay
    cdef u8* marks
    cdef Vertex ends[2]    # which take one link; or 0
    cdef i64 size          # in links
    cdef i64 enough        # with which mending stops
    cdef i64 room[2]       # by colour, the links that its vertices take
    cdef i64 unfillable[2]  # and how many of those the dead ones lack
    cdef bint skips        # whether vertices are to have all of their links or none
    cdef Gap* gaps
    cdef u32 gap_count
    cdef Reach* reached    # from 1: the dead vertices, and then those of the search in hand
    cdef u32 dead_count
    cdef u32* buckets      # its queue, by distance
    cdef Chart chart
    cdef MoveSet all_moves  # of a vertex in the open
    cdef Link* journal     # the changes of a trial
    cdef i64 journal_size  # or -1 outside one
    cdef u64 random, work, most_work, next_look

    cdef void lay_stripes(self) noexcept nogil
    cdef void lay_guide(self, const u32* following) noexcept nogil
    cdef void list_gaps(self) noexcept nogil
    cdef void note(self, Vertex vertex) noexcept nogil
    cdef void toggle_link(self, Vertex vertex, int move) noexcept nogil
    cdef void make_end(self, Vertex vertex) noexcept nogil
    cdef bint pin(self, Vertex vertex, int move) noexcept nogil
    cdef void unpin(self, Vertex vertex, int move) noexcept nogil
    cdef void shake_tips(self) noexcept nogil
    cdef void revive(self) noexcept nogil
    cdef void begin_trial(self) noexcept nogil
    cdef bint end_trial(self, bint keeps) noexcept nogil
    cdef int seek(self, Vertex source, Aim aim, Square target, u64 budget) except -1 nogil
    cdef int spend(self, u64 work) except -1 nogil

    cdef inline int lack(self, Vertex vertex) noexcept nogil:
        return 2 - (vertex == self.ends[0]) - (vertex == self.ends[1]) - count_moves(
            self.links[vertex]
        )

    cdef inline MoveSet loose(self, Vertex vertex) noexcept nogil:
        return self.links[vertex] & ~self.pinned[vertex]

    cdef inline MoveSet unlinked(self, Vertex vertex) noexcept nogil:
        return self.graph.moves[vertex] & ~self.links[vertex]

    cdef inline bint is_in_the_open(self, Vertex vertex) noexcept nogil:
        return self.graph.moves[vertex] == self.all_moves

    cdef inline bint is_gap(self, Vertex vertex) noexcept nogil:
        """Whether mending has work here."""
        if self.marks[vertex] & DEAD:
            return False
        return self.lack(vertex) == 1 if self.skips else self.lack(vertex) > 0

    cdef inline bint pairs_any(self) noexcept nogil:
        """Whether any two gaps may mend each other, whatever their colours."""
        return self.skips or not self.graph.has_colours

    cdef inline i64 most_links(self) noexcept nogil:
        """No path or loop that has the pinned links has more."""
        return self.graph.links_within(
            self.room[0] - self.unfillable[0], self.room[1] - self.unfillable[1]
        )


cdef inline i32 distance(Square one, Square other) noexcept nogil:
    """Near enough to the straight line."""
    cdef i32 down = one.row - other.row, right = one.col - other.col
    down, right = max(down, -down), max(right, -right)
    return max(down, right) + min(down, right) // 2
