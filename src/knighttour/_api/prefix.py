"""The argument `prefix`, which `solve`, `count` and `tours` share."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from os import PathLike
    from typing import TypeAlias

    from .._engines.finishing import Prefix
    from .._model.notation import SquareLike
    from .._model.task import Task

    PrefixLike: TypeAlias = str | PathLike[str] | Iterable[SquareLike]


def prefix_for(task: Task, given: object, hole_mark: str | None = None) -> Prefix | None:
    if given is None:
        return None
    from .._engines.finishing import Prefix
    from .._io.read.prefix import read_prefix

    squares = read_prefix(given, task.board, hole_mark)
    return None if squares is None else Prefix(task, squares)
