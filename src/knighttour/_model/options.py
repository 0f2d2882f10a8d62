"""How to search: the choices, their checks, and the limits that the caller sets."""

from __future__ import annotations

from .._core.watch import Watch
from .._errors import InputError, Stats, shown
from .geometry.piece import one
from .limits import GRAPH_SQUARES, SEARCH_SQUARES
from .notation import amount, check_choice, whole_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeAlias

    from .._core.route import Route
    from .geometry import Order
    from .notation import Square
    from .task import Task

    Progress: TypeAlias = Callable[[Stats], object]

# Each with its name in the viewer.
METHODS = {
    "auto": "auto",
    "dfs": "plain DFS",
    "pruned": "pruned DFS",
    "heuristic": "heuristic DFS",
    "warnsdorff": "Warnsdorff's rule",
    "blocks": "blocks",
    "random": "random",
    "uniform": "uniform",
}
TIES = {
    "edge": "edge first",
    "order": "move order",
    "random": "random",
    "pohl": "Pohl",
    "squirrel-cull": "Squirrel and Cull",
}
RANKED = ("heuristic", "warnsdorff")
KEYED = ("random", "uniform")
SEARCHES = ("dfs", "pruned", *RANKED)
SQUIRREL_CULL_BOARDS = (
    "the ties squirrel-cull are for a knight on a flat, square board without holes, from 0,0"
)

_TIES_OF_ANY_METHOD = ("edge", "order", "random")  # the others ignore them
_CLOCKWISE = bytes(range(8))
_ANTICLOCKWISE = bytes(-move % 8 for move in range(8))


class Rule:
    """A user's function, which values a square that the walk on this `Board` could take next."""

    __slots__ = ("board", "function", "name")

    def __init__(self, function: Callable[..., object], board: object) -> None:
        self.function, self.board = function, board
        inner = function if hasattr(function, "__name__") else getattr(function, "func", function)
        self.name = str(getattr(inner, "__name__", type(inner).__name__))


class Options:
    """How a task is to be done. What came of that is the `Watch`'s to say."""

    __slots__ = (
        "first_tour",
        "is_steady",
        "method",
        "order",
        "rule",
        "seed",
        "stages",
        "ties",
        "weights",
    )

    def __init__(
        self,
        method: str,
        ties: str = "edge",
        seed: int | None = None,
        *,
        order: Order | None = None,
        weights: bytes | None = None,
        stages: list[tuple[bytes, Square | None]] | None = None,
        first_tour: Route | None = None,
        rule: Rule | None = None,
        is_steady: bool = False,
    ) -> None:
        self.method = method  # one of `METHODS`
        self.ties, self.seed = ties, seed
        self.order = order or (_ANTICLOCKWISE if method in RANKED else _CLOCKWISE)
        self.weights = weights  # for the ties "array"
        self.stages = stages  # orders that follow each other, in place of `order`
        self.first_tour = first_tour  # for an engine that changes one
        self.rule = rule  # that arranges the moves of "dfs", or breaks the ties "rule"
        self.is_steady = is_steady  # whether "auto" must give the same tour in every release

    @property
    def name(self) -> str:
        """Of the method, as the user knows it."""
        return self.rule.name if self.rule and self.method == "dfs" else str(self.method)

    @property
    def ties_name(self) -> str | None:
        if self.method not in RANKED:
            return None
        return self.rule.name if self.rule else self.ties

    def nonzero_seed(self) -> int:
        """0 stands for no seed."""
        return 0 if self.seed is None else (self.seed + 1) % 2**64

    def with_seed(self, seed: int | None) -> Options:
        return Options(
            self.method, self.ties, seed, order=self.order, weights=self.weights, stages=self.stages
        )


_DEFAULTS = Options("auto")


def read_options(
    task: Task, method: Any, ties: Any = "edge", seed: Any = None, order: object = None
) -> Options:
    is_bare = seed is None and order is None and type(method) is type(ties) is str
    if is_bare and method == "auto" and ties == "edge":  # the checks take 5% of a small solve
        return _DEFAULTS
    if isinstance(method, Rule) or isinstance(ties, Rule):
        return _with_rule(task, method, ties, seed, order)
    check_choice(method, METHODS, "method")
    name = name_of_ties(ties)
    if method != "auto":
        _check_method_applies(method, task)
    if method in KEYED:
        from .seeds import digest_of

        if task.clues:
            raise InputError(f"{method} takes no clues but the first and last step; use auto")
        seed = digest_of(seed)
    elif seed is not None:
        seed = whole_number(seed, "the seed") % 2**64
        if refusal := why_no_seed(method, name):
            raise InputError(refusal)
    if method == "warnsdorff" and not task.has_free_end:
        wanted = "closed" if task.closed else "an end" if task.end else "clues"
        advice = instead("heuristic", task, "use heuristic")
        raise InputError(f"warnsdorff never looks ahead, so it cannot take {wanted}; {advice}")
    if order is None and name in _TIES_OF_ANY_METHOD:
        return Options(method, name, seed)
    from . import move_orders

    if order is not None and method not in SEARCHES:
        raise InputError(f"{method} takes no order; that is for {', '.join(SEARCHES)}")
    if name not in _TIES_OF_ANY_METHOD and method not in RANKED:
        raise InputError(f"the ties {name} are for {' and '.join(RANKED)}, not for {method}")
    if refusal := why_no_ties(name, task, order):
        raise InputError(refusal)
    is_staged = name == "squirrel-cull"
    return Options(
        method,
        name,
        seed,
        order=None if order is None else move_orders.read_order(order, task.board),
        weights=move_orders.read_weights(ties, task.board) if name == "array" else None,
        stages=move_orders.squirrel_cull_stages(task.board.rows) if is_staged else None,
    )


def _with_rule(task: Task, method: Any, ties: Any, seed: Any, order: object) -> Options:
    rule = method if isinstance(method, Rule) else ties
    if rule is not method:
        check_choice(method, METHODS, "method")
    if rule is method and task.symmetry:
        raise InputError(f"the rule {rule.name} cannot keep to a symmetry; use the method auto")
    if method not in RANKED and (name := name_of_ties(ties)) not in _TIES_OF_ANY_METHOD:
        wanted, other = " and ".join(RANKED), getattr(method, "name", method)
        raise InputError(
            f"the ties {getattr(ties, 'name', name)} are for {wanted}, not for {other}"
        )
    if seed is not None:
        raise InputError(f"the rule {rule.name} takes no seed; it may draw its own random numbers")
    if rule is method and order is None:
        return Options("dfs", "rule", rule=rule)
    plain = read_options(task, "dfs" if rule is method else method, "order", None, order)
    return Options(plain.method, "rule", order=plain.order, rule=rule)


def instead(method: str, task: Task, advice: str) -> str:
    """The advice to try another method, unless the board is too large for that one too."""
    if task.is_plain and method == "auto":
        return advice
    limit = SEARCH_SQUARES if method in ("auto", "random") and not task.symmetry else GRAPH_SQUARES
    return advice if task.board.area <= limit else f"{method} has a limit of {limit:,} squares here"


def _check_method_applies(method: str, task: Task) -> None:
    if task.symmetry:
        advice = instead("auto", task, "use the method auto")
        raise InputError(f"{method} cannot keep to a symmetry; {advice}")
    if method == "blocks" and not task.board.is_knights:
        geometry = task.board.geometry
        is_flat = not (geometry.wrap or geometry.layers)
        wanted = one(geometry.leaper) if is_flat else geometry.features
        advice = instead("auto", task, f"use auto for {wanted}")
        raise InputError(
            f"blocks is for {'the knight' if is_flat else 'a flat board'} alone; {advice}"
        )


def name_of_ties(ties: object) -> str:
    if isinstance(ties, Rule):
        return "rule"
    if not isinstance(ties, str) and hasattr(ties, "__len__"):
        return "array"
    check_choice(ties, TIES, "ties")
    return str(ties)


def why_no_seed(method: object, ties: object) -> str | None:
    if method in ("dfs", "pruned"):
        return f"{method} has one answer, so it takes no seed; try heuristic or auto"
    if method in RANKED and ties in ("order", "squirrel-cull"):
        return f"ties by {ties} leave nothing to a seed; use the ties edge or random"
    return None


def why_no_ties(ties: str, task: Task, order: object) -> str | None:
    if ties != "squirrel-cull":
        return None
    if order is not None:
        return "the ties squirrel-cull are a schedule of orders, so they take no other order"
    board = task.board
    if (
        board.rows != board.cols
        or board.mask
        or not board.is_knights
        or task.start not in (None, (0, 0))
    ):
        return SQUIRREL_CULL_BOARDS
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


def read_limits(
    max_nodes: object, timeout: object, progress: Any
) -> tuple[int | None, float | None, Progress | None]:
    if progress is not None and not callable(progress):
        raise InputError(f"progress must be a function, not {shown(progress)}")
    return (
        None if max_nodes is None else amount(max_nodes, "the node limit", 1),
        None if timeout is None else read_timeout(timeout),
        progress,
    )


def new_watch(max_nodes: object = None, timeout: object = None, progress: object = None) -> Watch:
    if max_nodes is timeout is progress is None:
        return Watch()
    return Watch(*read_limits(max_nodes, timeout, progress))
