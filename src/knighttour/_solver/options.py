"""How to search: the choices, their checks, and the limits that the caller sets."""

from __future__ import annotations

from .._core.watch import GaveUp, Watch
from .._errors import InputError, SearchLimitError, Stats, shown
from .._notation import whole_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeAlias

    Progress: TypeAlias = Callable[[Stats], object]

SEARCHES = ("dfs", "pruned", "heuristic")
METHODS = ("auto", *SEARCHES, "blocks")
TIES = ("edge", "order", "random")


def check_choice(value: object, choices: tuple[str, ...], what: str) -> None:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"unknown {what} {shown(value)}; choose from {', '.join(choices)}")


def read_seed(seed: object, method: str, ties: str) -> int:
    number = whole_number(seed, "the seed")
    if method in ("dfs", "pruned"):
        raise InputError(f"{method} has one answer, so it takes no seed; try heuristic or auto")
    if method == "heuristic" and ties == "order":
        raise InputError("ties by order leave nothing to a seed; use the ties edge or random")
    return number % 2**64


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


class Run:
    """One call's method, with the watch over its limits and progress."""

    __slots__ = ("method", "seed", "ties", "watch")

    def __init__(
        self,
        method: str,
        ties: str = "edge",
        seed: object = None,
        max_nodes: object = None,
        timeout: object = None,
        progress: Progress | None = None,
    ) -> None:
        check_choice(method, METHODS, "method")
        check_choice(ties, TIES, "ties")
        self.method, self.ties = method, ties
        self.seed = None if seed is None else read_seed(seed, method, ties)
        if progress is not None and not callable(progress):
            raise InputError(f"progress must be a function, not {shown(progress)}")
        self.watch = Watch(
            None if max_nodes is None else whole_number(max_nodes, "the node limit", 1),
            None if timeout is None else read_timeout(timeout),
            None if progress is None else lambda: progress(self.stats()),
        )

    def stats(self) -> Stats:
        watch = self.watch
        return Stats(self.method, watch.nodes, watch.backtracks, watch.seconds)

    def gave_up(self, cause: GaveUp) -> SearchLimitError:
        stats = self.stats()
        return SearchLimitError(
            f"gave up at the {cause} after {stats.nodes:,} nodes and {stats.seconds:.3g} s, "
            "without an answer",
            stats,
        )
