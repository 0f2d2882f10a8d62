"""Picks the store for a count, from the caller's arguments."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import TYPE_CHECKING

from ..._errors import InputError
from ..._model.notation import amount
from .memory import Store

if TYPE_CHECKING:
    from ..._engines.finishing import Prefix
    from ..._model.task import Task


def read_budget(max_memory: object) -> int | None:
    return None if max_memory is None else amount(max_memory, "the memory budget", 1)


@contextmanager
def _store_for(
    max_memory: object, workdir: object, client: object, request: object, words: str
) -> Iterator[Store]:
    """`request` tells the count from any other, and `words` say so to a person."""
    asked = read_budget(max_memory)
    if workdir is not None and client is not None:
        raise InputError("workdir cannot be given with a cluster, whose workers keep the states")
    if workdir is not None:
        from .folder import Folder

        with Folder(asked, workdir, request, words).opened() as folder:
            yield folder
    elif client is not None:
        from .cluster import Cluster

        yield Cluster(asked, client)
    else:
        yield Store(asked)


def store_for_series(
    max_memory: object, workdir: object, client: object, request: tuple[int, list[int], bool]
) -> AbstractContextManager[Store]:
    """The request is its rows, its lengths, and whether it is of closed tours."""
    return _store_for(max_memory, workdir, client, request, f"a series of {request[0]} rows")


def store_for_task(
    max_memory: object,
    workdir: object,
    client: object,
    task: Task,
    limit: object,
    distinct: bool,
    prefix: Prefix | None,
) -> AbstractContextManager[Store]:
    if task.clues and (workdir is not None or client is not None):
        raise InputError(
            "tours with clues are counted one by one, so that takes no workdir or cluster"
        )
    most = None if limit is None else amount(limit, "the limit", 0)
    begun, symmetry = prefix and prefix.squares.tobytes(), task.symmetry and task.symmetry.name
    request = task.board.key(), task.start, task.end, task.closed, symmetry, most, distinct, begun
    words = f"the {'closed ' * task.closed}tours of {task.board.words}"
    return _store_for(max_memory, workdir, client, request, words)
