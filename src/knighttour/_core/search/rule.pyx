"""Depth-first search in the order of a user's rule, which is a Python function."""

cimport cython
from cpython.object cimport Py_LT, PyObject, PyObject_RichCompareBool
from libc.stdint cimport UINT32_MAX

from ..bits cimport clock_seconds, has_references, u8, u32, u64
from ..engine cimport RUNNING, Outcome
from ..goal cimport Goal
from ..graph cimport Graph
from ..moves cimport MOVES, Vertex
from ..route cimport Listed
from .accessibility cimport TAKEN, count_in
from .backtrack cimport Backtracking, Judge
from .queue cimport MoveQueue, ahead_of, first_move, is_empty, later_moves

from ..._errors import InputError, RuleFailure, shown

cdef double SECONDS_WITH_GIL = 0.005
cdef double WORTH_THE_CLOCK = 5e-6  # seconds
cdef enum:
    LONGEST_STRIDE = 32  # nodes between two looks at the clock
    NAMES = 1 << 14


@cython.final
cdef class RuleSearch(Backtracking):
    """It keeps the GIL, since winning that back at each node would take longer than the rule."""

    def __init__(self, Goal goal, options):
        Backtracking.__init__(self, goal, options)
        self.burst = UINT32_MAX

    cdef Outcome explore(self, u64 limit) except -1 nogil:
        cdef Outcome outcome = RUNNING
        cdef double now = clock_seconds(), before, pause = now + SECONDS_WITH_GIL
        cdef u64 stride = 1
        with gil:
            while outcome == RUNNING and self.nodes < limit and now < pause:
                outcome = self.go_in_order(min(limit, self.nodes + stride), 0, UINT32_MAX)
                before, now = now, clock_seconds()
                if now - before < WORTH_THE_CLOCK:
                    stride = min(2 * stride, <u64>LONGEST_STRIDE)
                else:
                    stride = max(stride // 2, 1u)
        return outcome


@cython.final
cdef class Walk(Judge):
    """What a rule sees of the search. It changes as the search goes on."""

    cdef readonly object board
    cdef object rule, function
    cdef bint breaks_ties
    cdef Graph graph
    cdef Listed route
    cdef u32 depth
    cdef list names      # the squares of some vertices, by their lowest bits,
    cdef Vertex* named   # and which those are
    cdef list squares    # the path, as it was last asked for
    cdef u32 given, kept  # the length of that, and how much of it still holds
    cdef object last     # its last square
    cdef list values     # by move
    cdef object asked    # the square that the rule is judging
    cdef Vertex asked_vertex

    def __init__(self, Backtracking search not None, rule):
        self.rule, self.function, self.board = rule, rule.function, rule.board
        self.graph, self.route, self.breaks_ties = search.graph, search.route, search.by_rank
        self.access = <u8*>self.zeroed(search.graph.room, 1)
        self.names = [None] * min(search.graph.room, <u32>NAMES)
        self.named = <Vertex*>self.zeroed(len(self.names), sizeof(Vertex))
        self.squares, self.values = [], [None] * MOVES

    def __repr__(self):
        return f"<Walk on {self.board!r}, at step {self.depth}>"

    @property
    def path(self):
        """The squares so far, as a list that may be kept. Change only a copy."""
        # Unless the last list was kept or changed it is used again, for a constant time a node.
        if not has_references(<PyObject*>self.squares, 1) or not self.is_as_given():
            self.squares, self.kept = [], 0
        del self.squares[self.kept:]
        for step in range(self.kept, self.depth):
            self.squares.append(self.name(self.route.cells[step]))
        self.given = self.kept = self.depth
        self.last = self.squares[self.depth - 1]
        return self.squares

    cdef bint is_as_given(self) noexcept:
        return 0 < self.given == len(self.squares) and self.squares[self.given - 1] is self.last

    def moves(self, square):
        """The unvisited squares that are a move away from this one."""
        cdef Vertex vertex = self.read(square), target
        cdef int move
        moves = []
        for move in range(self.graph.degree() if self.graph.present[vertex] else 0):
            target = self.graph.neighbour(vertex, move)
            if not self.access[target] & TAKEN:
                moves.append(self.name(target))
        return moves

    def accessibility(self, square):
        """The number of its `moves`."""
        cdef Vertex vertex = self.read(square)
        return count_in(self.access[vertex]) if self.graph.present[vertex] else 0

    cdef Vertex read(self, square) except 0:
        if square is self.asked:
            return self.asked_vertex
        cdef Vertex vertex = self.graph.find(square)
        return vertex or self.graph.read(self.board._shape.read(square, "the square"))

    cdef inline object name(self, Vertex vertex):
        cdef size_t slot = vertex % NAMES
        if self.named[slot] != vertex:
            self.names[slot], self.named[slot] = self.graph.public_name(vertex), vertex
        return self.names[slot]

    cdef int arrange(self, u32 depth, MoveQueue* moves) except -1 nogil:
        self.depth, self.kept = depth, min(self.kept, depth - 1)
        with gil:
            return self.sort(moves)

    cdef int sort(self, MoveQueue* queue) except -1:
        """By insertion, which leaves equals in their order."""
        cdef Vertex tip = self.route.cells[self.depth - 1], target
        cdef MoveQueue moves = queue[0]
        cdef u8 ranked[MOVES]
        cdef int counts[MOVES]
        cdef int size = 0, place, move
        if is_empty(later_moves(moves)):
            self.judge(self.graph.neighbour(tip, first_move(moves)))
            return 0
        cdef list values = self.values
        while not is_empty(moves):
            move, moves, place = first_move(moves), later_moves(moves), size
            target = self.graph.neighbour(tip, move)
            values[move] = self.judge(target)
            counts[move] = count_in(self.access[target]) if self.breaks_ties else 0
            while place and counts[move] <= counts[ranked[place - 1]] and (
                counts[move] < counts[ranked[place - 1]]
                or self.is_lower(values[move], values[ranked[place - 1]])
            ):
                ranked[place] = ranked[place - 1]
                place -= 1
            ranked[place] = move
            size += 1
        for place in reversed(range(size)):
            moves = ahead_of(moves, ranked[place])
        queue[0] = moves
        return 0

    cdef object judge(self, Vertex vertex):
        self.asked, self.asked_vertex = self.name(vertex), vertex
        try:
            value = self.function(self, self.asked)
        except Exception as error:
            raise RuleFailure(self.rule.name, error) from None
        if type(value) is not int and (value is None or not has_an_order(value)):
            raise InputError(
                f"the rule {self.rule.name} gave {shown(value)} for the square {self.asked}, "
                "which cannot be ordered; it must return a number, or a tuple of numbers"
            )
        return value

    cdef bint is_lower(self, one, other) except -1:
        try:
            return PyObject_RichCompareBool(one, other, Py_LT)
        except (TypeError, ValueError):
            raise InputError(
                f"the rule {self.rule.name} gave {shown(other)} and {shown(one)}, which cannot be "
                "ordered; it must return a number, or a tuple of numbers"
            ) from None


cdef bint has_an_order(value) except -1:
    """False for what `<` takes without complaint, yet puts in no order: sets, and NaN."""
    if type(value) is int:
        return True
    if type(value) is float:
        return <double>value == <double>value
    if isinstance(value, tuple):
        for part in <tuple>value:
            if not has_an_order(part):
                return False
        return True
    return not isinstance(value, (set, frozenset)) and not (
        hasattr(value, "__float__") and not getattr(value, "ndim", 0) and value != value
    )
