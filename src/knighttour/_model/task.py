"""A checked request: the board, and what is asked of the tour on it."""

from __future__ import annotations

from .._core.goal import Goal
from .._errors import InputError, shown
from .limits import CLUE_SQUARES, SEARCH_SQUARES
from .notation import Square
from .shape import Shape

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from .geometry import Order
    from .geometry.symmetry import Isometry

_WORTH_A_MINIATURE = 10**5  # squares


class Symmetry:
    """As it is asked for; or one way to have it, for a task that is a loop or else no loop."""

    __slots__ = ("isometry", "name", "pivots", "prefix")

    def __init__(
        self,
        name: str,
        isometry: Isometry,
        pivots: tuple[int, ...] = (),
        prefix: Sequence[Square] = (),
    ) -> None:
        self.name, self.isometry = name, isometry
        self.pivots = pivots  # how many moves may be their own image; empty if it is not settled
        self.prefix = prefix  # of the tour


class Task:
    """`start` and `end` include the clues for those steps; `clues` has the others."""

    __slots__ = ("board", "closed", "clues", "edge", "end", "is_plain", "start", "symmetry")

    def __init__(
        self,
        board: Shape,
        start: Square | None,
        end: Square | None,
        closed: bool,
        clues: dict[int, Square],
        symmetry: Symmetry | None = None,
        edge: tuple[Square, Square] | None = None,
    ) -> None:
        self.board, self.start, self.end, self.closed, self.clues = board, start, end, closed, clues
        self.symmetry = symmetry
        # Any knight's tour of a full rectangle.
        self.is_plain = board.mask is None and not (clues or symmetry) and board.is_knights
        self.edge = edge  # a move that a listed loop must use, which fixes its direction

    @property
    def has_free_end(self) -> bool:
        return not (self.end or self.closed or self.clues)

    @property
    def has_long_phases(self) -> bool:
        """Whether one phase of the work, which cannot look at the limits, may outlast them."""
        most = 900 if self.clues else 200_000
        return self.board.area > (most // 4 if self.board.is_wide else most)

    @property
    def has_few_holes(self) -> bool:
        """Whether it may be solved in miniature."""
        board = self.board
        if board.mask is None or board.area < _WORTH_A_MINIATURE or self.clues or self.symmetry:
            return False
        are_few = board.area > SEARCH_SQUARES or board.squares > board.area * 0.9995
        return are_few and board.is_knights and min(board.rows, board.cols) > 5

    def pins(self) -> dict[int, Square]:
        """Every step whose square is given."""
        ends = {self.board.squares: self.end} if self.end else {}
        return {**self.clues, **ends, **({1: self.start} if self.start else {})}

    def pinned(self, step: int, square: Square) -> Task:
        start, end, clues = self.start, self.end, self.clues
        if step == 1:
            start = square
        elif step == self.board.squares:
            end = square
        else:
            clues = {**clues, step: square}
        return Task(self.board, start, end, self.closed, clues, self.symmetry)

    def with_symmetry(self, symmetry: Symmetry) -> Task:
        return Task(self.board, self.start, self.end, self.closed, self.clues, symmetry, self.edge)

    def from_each_start(self) -> Iterator[Task]:
        """Cases with a given start that between them have all of the task's tours."""
        if self.start is not None:
            return iter([self])
        if self.closed and self.end is not None:
            starts: Iterator[Square] = iter(sorted(self.board.moves(self.end)))
        else:
            starts = self.board.each_square()
        return (self.pinned(1, square) for square in starts)

    def goal(self, order: Order | None = None) -> Goal:
        board, start, end = self.board, self.start, self.end
        # A loop whose first and last squares are given is just a path between them,
        # unless the move that closes it has images.
        is_path = board.squares == 2 or (start and end and board.is_move(start, end))
        closed = self.closed and (not is_path or self.symmetry is not None)
        return board.core(Goal)(board.graph(order), start, end, closed, self.clues, self.symmetry)


def read_flag(value: object, what: str) -> bool:
    if type(value).__name__ not in ("bool", "bool_", "int") or value not in (0, 1):
        raise InputError(f"{what} must be True or False, not {shown(value)}")
    return bool(value)


def read_task(board: Shape, start: object, end: object, closed: object) -> Task:
    if closed is not False and closed is not True:
        closed = read_flag(closed, "closed")
    first = None if start is None else board.read_visited(start, "the start")
    last = None if end is None else board.read_visited(end, "the end")
    if not board.clues:
        return Task(board, first, last, closed, board.clues)
    clues = dict(board.clues)
    first = _agree(board, first, clues.pop(1, None), "start")
    last = _agree(board, last, clues.pop(board.squares, None), "end")
    if clues and board.area > CLUE_SQUARES:
        raise InputError(
            f"{board.words} is past the limit of {CLUE_SQUARES:,} squares "
            "for clues other than the first and the last step"
        )
    return Task(board, first, last, closed, clues)


def _agree(board: Shape, given: Square | None, clue: Square | None, what: str) -> Square | None:
    if given and clue and given != clue:
        raise InputError(
            f"the {what} is given as {board.describe(given)}, "
            f"but a clue puts it on {board.describe(clue)}"
        )
    return given or clue
