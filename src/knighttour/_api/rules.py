"""A user's function as a method or a tie-break."""

from __future__ import annotations

from .._board import board_of
from .._errors import RuleFailure
from .._model.options import Options, Rule, read_options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeAlias, TypeVar

    from .._model.notation import Square
    from .._model.shape import Shape
    from .._model.task import Task

    RuleLike: TypeAlias = Callable[[Any, Square], Any]
    _Result = TypeVar("_Result")


def as_rule(given: Any, board: Shape) -> Any:
    return Rule(given, board_of(board)) if callable(given) else given


def options_for(task: Task, method: Any, ties: Any, seed: Any, order: object) -> Options:
    return read_options(task, as_rule(method, task.board), as_rule(ties, task.board), seed, order)


def with_its_errors(work: Callable[..., _Result], *arguments: Any) -> _Result:
    """What a rule raises comes out as it is."""
    try:
        return work(*arguments)
    except RuleFailure as failure:
        error = failure.error
    raise error
