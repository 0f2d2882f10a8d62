"""How to search: the choices, their checks, and the limits that the caller sets."""

from __future__ import annotations

from .._core.watch import Watch
from .._errors import InputError, Stats, shown
from .._notation import check_choice, whole_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeAlias

    Progress: TypeAlias = Callable[[Stats], object]

# Each with its name in the viewer.
METHODS = {
    "auto": "auto",
    "dfs": "plain DFS",
    "pruned": "pruned DFS",
    "heuristic": "heuristic DFS",
    "blocks": "blocks",
}
SEARCHES = ("dfs", "pruned", "heuristic")
TIES = {"edge": "edge first", "order": "move order", "random": "random"}


class Options:
    """How a task is to be done. What came of that is the `Watch`'s to say."""

    __slots__ = ("max_memory", "method", "seed", "ties")

    def __init__(
        self, method: str, ties: str = "edge", seed: int | None = None, max_memory: int = 0
    ) -> None:
        self.method = method  # one of `METHODS`, or "count" or "tours"
        self.ties, self.seed, self.max_memory = ties, seed, max_memory


def read_options(method: str, ties: str = "edge", seed: object = None) -> Options:
    check_choice(method, METHODS, "method")
    check_choice(ties, TIES, "ties")
    if seed is None:
        return Options(method, ties)
    number = whole_number(seed, "the seed")
    if refusal := why_no_seed(method, ties):
        raise InputError(refusal)
    return Options(method, ties, number % 2**64)


def why_no_seed(method: object, ties: object) -> str | None:
    if method in ("dfs", "pruned"):
        return f"{method} has one answer, so it takes no seed; try heuristic or auto"
    if method == "heuristic" and ties == "order":
        return "ties by order leave nothing to a seed; use the ties edge or random"
    return None


def read_timeout(timeout: Any) -> float:
    try:
        seconds = float("nan") if isinstance(timeout, (bool, str, bytes)) else float(timeout)
    except OverflowError:
        seconds = float("inf") if timeout > 0 else -1
    except (TypeError, ValueError):
        seconds = float("nan")
    if not seconds > 0:
        raise InputError(f"the timeout must be a positive number of seconds, not {shown(timeout)}")
    return seconds


def new_watch(max_nodes: object = None, timeout: object = None, progress: Any = None) -> Watch:
    if progress is not None and not callable(progress):
        raise InputError(f"progress must be a function, not {shown(progress)}")
    return Watch(
        None if max_nodes is None else whole_number(max_nodes, "the node limit", 1),
        None if timeout is None else read_timeout(timeout),
        progress,
    )
