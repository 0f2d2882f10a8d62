"""Small boards that have been solved before keep their tables, for `solve` to use again."""

from __future__ import annotations

from .._board import Board
from .._engines.registry import single_pass
from .._errors import InputError
from .._model.notation import read_size
from .._tour import Tour

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._core.passes.shortcut import Shortcut
    from .._model.options import Options
    from .._model.task import Task

_MOST_SQUARES = 1024  # beyond that the pass itself takes the time
_MOST_KEPT = 256

# The first call with a key only notes it, so that a single one pays nothing.
kept: dict[object, Shortcut] = {}
_is_settled: dict[object, bool] = {}


def key_of(board: object, cols: object, method: object, ties: object, seed: object) -> object:
    """The same for arguments that make the same passes; None if they are not simple."""
    if type(method) is not str or type(ties) is not str:
        return None
    if type(board) is int and cols is None:
        return board, board, method, ties, seed is None
    if isinstance(board, Board):
        return (board._shape, method, ties, seed is None) if cols is None else None
    try:
        return *read_size(board, cols), method, ties, seed is None
    except InputError:
        return None


def note(key: object, task: Task, options: Options, is_wanted: bool = False) -> None:
    if task.board.area > _MOST_SQUARES or _is_settled.get(key):
        return
    if len(_is_settled) >= _MOST_KEPT:
        forget()
    _is_settled[key] = is_due = is_wanted or key in _is_settled
    if is_due and (first := single_pass(task, options)):
        from .._core.passes.shortcut import Shortcut

        kept[key] = Shortcut(Tour, task.board, *first)


def forget() -> None:
    kept.clear()
    _is_settled.clear()
