"""The ways in which a tour can have a symmetry, and the theorems that rule them out.

An isometry that keeps a tour's moves either shifts a loop along itself, or runs the tour
backwards. Then it pivots on the tour's middle, and on a loop also on the point opposite. Each of
those is a square that stays put, or a move that is its own image.
"""

from __future__ import annotations

from itertools import islice

from .._core.proofs.connectivity import unmatched
from .._errors import InputError
from .._model.geometry.piece import changes_colour, name_of, numbered_moves, side_of
from .._model.geometry.symmetry import (
    HALF_TURN,
    IDENTITY,
    LEFT_TO_RIGHT,
    QUARTER_TURN,
    SYMMETRIES,
    TOP_TO_BOTTOM,
)
from .._model.notation import check_choice
from .._model.task import Symmetry, Task
from . import obstacle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from .._core.watch import Watch
    from .._model.geometry.symmetry import Isometry
    from .._model.notation import Square
    from .._model.shape import Shape

_TINY = 4  # squares; they have one set of moves at most, which so has the board's symmetries


def read_symmetry(task: Task, symmetry: object) -> Task:
    if symmetry is None:
        return task
    check_choice(symmetry, SYMMETRIES, "symmetry")
    if not task.board.geometry.is_grid:
        raise InputError(f"symmetry is not for {task.board.geometry.features}")
    if task.clues:
        raise InputError("symmetry cannot be given with clues other than the first and last step")
    isometries = SYMMETRIES[str(symmetry)]
    if any(
        moves_nothing(task.board, isometry) and keeps_board(task.board, isometry)
        for isometry in isometries
    ):
        return task
    return task.with_symmetry(Symmetry(str(symmetry), IDENTITY))


def ways_of(task: Task) -> list[Task]:
    """Tasks that between them have all of its tours. With two mirrors, a tour can be in two."""
    if task.symmetry is None or task.symmetry.pivots:
        return [task]
    found = (way for isometry in SYMMETRIES[task.symmetry.name] for way in _ways(task, isometry))
    return [way for way in found if isinstance(way, Task)]


def why_no_way(task: Task) -> str | None:
    if task.symmetry is None or ways_of(task):
        return None
    isometries = SYMMETRIES[task.symmetry.name]
    reasons = [_sentences(*map(str, _ways(task, isometry))) for isometry in isometries]
    if len(set(reasons)) == 1:
        return reasons[0]
    return _sentences(f"top to bottom, {reasons[0]}", f"left to right, {reasons[1]}")


def _sentences(first: str, *others: str) -> str:
    return ". ".join([first, *(other[0].upper() + other[1:] for other in others)])


def each_case(task: Task, watch: Watch) -> Iterator[Task]:
    """Its ways with each start worth trying, the loops first. Any square can start a loop."""
    for way in sorted(ways_of(task), key=lambda way: not way.closed):
        is_free_loop = way.closed and not way.pins()
        for case in islice(way.from_each_start(), 1 if is_free_loop else None):
            watch.check()
            if case.start and (pinned := _with_start(way, case.start)):
                yield pinned


def _with_start(way: Task, start: Square) -> Task | None:
    """The way's tours from that square, if it can have any."""
    case = way.pinned(1, start)
    if way.symmetry and not way.closed:
        case.end = way.board.image(start, way.symmetry.isometry)
        if way.board.is_move(start, case.end):  # such a path closes, and is one of the loops
            return None
    return None if obstacle(case) else case


def keeps_board(board: Shape, isometry: Isometry) -> bool:
    return _misfit(board, isometry, "") is None


def moves_nothing(board: Shape, isometry: Isometry) -> bool:
    """Whether each tour is sure to be its own image."""
    is_line = (isometry, 1) in ((TOP_TO_BOTTOM, board.rows), (LEFT_TO_RIGHT, board.cols))
    if board.squares <= _TINY or is_line:
        return True
    return bool(board.mask) and all(board.image(at, isometry) == at for at in board.each_square())


def _ways(task: Task, isometry: Isometry) -> list[Task | str]:
    assert task.symmetry
    board, name = task.board, task.symmetry.name
    if reason := _misfit(board, isometry, name):
        return [reason]
    start, end = task.start, task.end
    loop = Task(board, start, end, True, {}, None, task.edge)
    if task.closed or (start and end and board.is_move(start, end)):
        return [_loop(loop, name, isometry)]
    return [_loop(loop, name, isometry), _path(task, name, isometry)]


def _misfit(board: Shape, isometry: Isometry, name: str) -> str | None:
    if board.mask is None:
        if isometry[0] or board.rows == board.cols:
            return None
        return f"a {name} takes {board.words} onto itself only if it is square"
    if lone := unmatched(board.graph(), isometry):
        where = board.describe(lone)
        return f"the board itself lacks this symmetry: the {name} takes {where} to no square"
    return None


def _loop(task: Task, name: str, isometry: Isometry) -> Task | str:
    if reason := obstacle(task):
        return reason
    fixed, pivots = _axis(task.board, HALF_TURN if isometry == QUARTER_TURN else isometry)
    reason = _why_no_shift(task.board, name, isometry, fixed)
    if isometry == QUARTER_TURN:
        return reason or task.with_symmetry(Symmetry(name, isometry, (0,)))
    counts = (0,) * (not reason or fixed == 2) + (2,) * (not fixed and pivots > 1)
    if counts:
        return task.with_symmetry(Symmetry(name, isometry, counts))
    if fixed:
        return f"a {name} can leave two squares of a loop in place, or none, but {_fixes(fixed)}"
    return f"{reason}; to run the loop backwards instead, it would have to reverse two moves"


def _why_no_shift(board: Shape, name: str, isometry: Isometry, fixed: int) -> str | None:
    part, moves = "a quarter of the way", board.squares // 4
    if isometry != QUARTER_TURN:
        part, moves = "halfway", board.squares // 2
    shift = f"a {name} would take each square {part} round a loop"
    if fixed:
        return f"{shift}, but it leaves the centre in place"
    square = next(board.each_square())
    (leap,) = board.geometry.leaps
    swaps = side_of(square, leap) != side_of(board.image(square, isometry), leap)
    if swaps == moves % 2:
        return None
    colour = "colour" if changes_colour(leap) else "kind of square"
    rule = ", so an n x n board needs n = 2 mod 4 (6, 10, 14 and so on)" * (
        isometry == QUARTER_TURN and not board.mask
    )
    return (
        f"{shift}; those {moves:,} moves {'keep' if swaps else 'change'} the {colour}, "
        f"while the {name} {'changes' if swaps else 'keeps'} it{rule}"
    )


def _path(task: Task, name: str, isometry: Isometry) -> Task | str:
    board, swap = task.board, f"on an open tour a {name} must swap the two ends"
    if isometry == QUARTER_TURN:
        return "an open tour has two ends, where a quarter-turn would need four"
    fixed, pivots = _axis(board, isometry)
    if fixed != board.squares % 2:
        middle = "just the middle square" if board.squares % 2 else "no square"
        return f"{swap} and leave {middle} in place, but {_fixes(fixed)}"
    if not fixed and not pivots:
        return (
            f"{swap} and reverse the middle move, but it reverses no {name_of(board.leaper)}'s move"
        )
    way = task.with_symmetry(Symmetry(name, isometry, (1 - fixed,)))
    if (given := task.start or task.end) is None:
        return way
    image = board.image(given, isometry)
    case = _with_start(way, task.start or image)
    if case is None or task.end not in (None, case.end):
        taken = f"{swap}, and it takes {board.describe(given)} to {board.describe(image)}"
        return taken + ", which cannot be the other end"
    return case


def _fixes(count: int) -> str:
    return f"here it leaves {('none', 'one', 'two', 'more')[count]}"


def _axis(board: Shape, isometry: Isometry) -> tuple[int, int]:
    """How many squares stay put, and how many moves are their own image; 3 stands for more."""
    leaps = numbered_moves(board.geometry.leaps[0]).values()
    reversed_moves = (
        at for leap in leaps if leap > (0, 0) for at in _taken_by(board, isometry, leap)
    )
    return _up_to_three(_taken_by(board, isometry, (0, 0))), _up_to_three(reversed_moves)


def _up_to_three(items: Iterable[object]) -> int:
    return len(list(islice(items, 3)))


def _taken_by(board: Shape, isometry: Isometry, leap: Square) -> Iterator[Square]:
    """The squares whose image under a half-turn or a mirror lies just so far on."""
    rows, cols = (
        range(side * (not length)) if sign > 0 else _middle(side, length)
        for side, sign, length in (
            (board.rows, isometry[0], leap[0]),
            (board.cols, isometry[3], leap[1]),
        )
    )
    return filter(board.has, ((row, col) for row in (rows if cols else ()) for col in cols))


def _middle(side: int, length: int) -> range:
    line, rest = divmod(side - 1 - length, 2)
    return range(line, line + 1 - rest) if abs(length) < side else range(0)
