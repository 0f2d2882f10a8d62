"""Which engine takes which task. Engines load when first used, to keep start-up short."""

from __future__ import annotations

from .._core.engine import Engine, Search
from .._errors import InputError
from .._model.limits import GRAPH_SQUARES, LARGE_SQUARES, SEARCH_SQUARES
from .._model.options import METHODS, SEARCHES, Options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from .._model.task import Task

_QUICK_SQUARES = 256  # up to here, one pass of Warnsdorff's rule is the cheapest try
_ONE_BLOCK_SIDE = 15
_ONE_BLOCK_NARROW_LENGTH = 32  # longer narrow boards have no cases beyond the rules

# The most squares, and the bytes that each takes.
_SMALL = None
_LIGHT = SEARCH_SQUARES, 12
_LEAN = SEARCH_SQUARES, 16
_LAST_RESORT = SEARCH_SQUARES, 160
HEAVY = GRAPH_SQUARES, 160
_TABLE_BYTES = 24, 100  # more for each square of a table: of up to eight moves, and of more


class Entry:
    def __init__(
        self,
        name: str,
        methods: str,
        source: str,
        takes: Callable[[Task, Options], object],
        cost: tuple[int, int] | None = HEAVY,
        *,
        complete: bool = True,
        pace: Callable[[Task], tuple[int, float]] | None = None,
        growth: float = 2,
        ignores_limits: bool = False,
        options: Options | None = None,
    ) -> None:
        self.name = name  # in `Stats`
        self.methods, self.takes, self.cost = methods.split(), takes, cost
        self.source = source  # as "module:Class", within the package
        self.complete = complete  # given the time, it finds a tour or proves that there is none
        # If it shares its time: the rounds that it waits, and its work in about a millisecond.
        self.pace = pace
        self.growth = growth  # of its slices; less for one that mostly wins early or never
        self.ignores_limits = ignores_limits
        self.options = options  # in place of the caller's
        self._build: Callable[[object, Options], Engine] | None = None
        self._is_search = False

    def start(self, task: Task, options: Options) -> Engine:
        """A `Search` sees only the goal on its graph. The others lay out the task themselves."""
        if self._build is None:
            module, name = self.source.split(":")
            found = getattr(__import__(f"knighttour.{module}", fromlist=[name]), name)
            self._is_search, self._build = issubclass(found, Search), found
        if not self._is_search:
            return self._build(task, options)
        goal = task.goal(options.order if options.method in SEARCHES else None)
        engine = task.board.core(self._build)(goal, self.options or options)
        engine.ignores_limits = self.ignores_limits
        return engine

    def slice(self, task: Task, round: int) -> int:
        """Its work in that round."""
        assert self.pace
        wait, work = self.pace(task)
        return max(1, int(work * self.growth ** min(round, 24))) if round >= wait else 0


def entries_for(task: Task, options: Options) -> Iterator[Entry]:
    """Those that take it, up to the first that is complete and shares no time."""
    for entry in _BY_METHOD[options.method]:
        if entry.takes(task, options):
            if entry.cost and task.board.area > _QUICK_SQUARES:
                check_size(task, entry.cost)
            yield entry
            if entry.complete and entry.pace is None:
                return


def single_pass(task: Task, options: Options) -> tuple[Options, str] | None:
    """If the work from any start begins with a pass of Warnsdorff's rule: its options and name."""
    entry, board = next(entries_for(task, options)), task.board
    if entry.source != _HEURISTIC or options.stages or board.clues or board.squares == 1:
        return None
    if not board.geometry.is_grid:
        return None
    return entry.options or options, entry.name


def check_size(task: Task, cost: tuple[int, int]) -> None:
    from .._system.memory import require_memory

    board, (limit, each) = task.board, cost
    way_round = (
        "only a knight's tour by auto, with few holes and no side under 6, need not be built"
    )
    if task.is_plain:
        way_round = "the method auto gives this tour without building it"
    if board.area > limit:
        raise InputError(
            f"{board.words} is past the limit of {limit:,} squares for this search's memory; "
            + way_round
        )
    tall, wide = (side + 2 * min(side, board.geometry.reach) for side in (board.rows, board.cols))
    if not board.geometry.is_grid:
        tall, wide, each = board.rows, board.cols, each + _TABLE_BYTES[board.is_wide]
    require_memory(each * tall * wide, f"searching {board.words}", way_round)


def _always(task: Task, options: Options) -> bool:
    return True


def _is_one_square(task: Task, options: Options) -> bool:
    return task.board.squares == 1


def _is_one_by_one(task: Task, options: Options) -> bool:
    return task.is_plain and task.board.area == 1


def _is_tiny(task: Task, options: Options) -> bool:
    return task.board.squares < 3


def _is_plain(task: Task, options: Options) -> bool:
    return task.is_plain


def _has_clues(task: Task, options: Options) -> bool:
    return bool(task.clues)


def _has_few_clues(task: Task, options: Options) -> bool:
    """A run of consecutive clues counts as one, and one from the start as none."""
    pins = task.pins()
    runs = sum(step - 1 not in pins for step in task.clues)
    return bool(task.clues) and runs <= min(8, task.board.squares // 12)


def _is_narrow(task: Task, options: Options) -> bool:
    board = task.board
    is_narrow = board.area < 7 * max(board.sides) and board.area <= GRAPH_SQUARES
    return is_narrow and not task.clues and board.squares > 3


def _has_free_end(task: Task, options: Options) -> bool:
    return task.has_free_end


def _is_ruled(task: Task, options: Options) -> bool:
    """As the ties of a search that is pruned, a rule is that search's to call."""
    is_pruned = options.method == "heuristic" and not task.has_free_end
    return options.rule is not None and not is_pruned


def _has_no_rule(task: Task, options: Options) -> bool:
    return options.rule is None


def _is_quick(task: Task, options: Options) -> bool:
    is_small = task.board.area <= _QUICK_SQUARES
    return is_small and options.seed is None and task.has_free_end and task.is_plain


def _is_one_block(task: Task, options: Options) -> bool:
    short, long = sorted((task.board.rows, task.board.cols))
    return task.is_plain and long <= (_ONE_BLOCK_SIDE if short > 5 else _ONE_BLOCK_NARROW_LENGTH)


def _is_symmetric(task: Task, options: Options) -> bool:
    return task.symmetry is not None


def _has_only_ends(task: Task, options: Options) -> bool:
    return not task.clues and not task.symmetry


def _is_large(task: Task, options: Options) -> bool:
    """But a full rectangle keeps the tour that `cover` gives it, as far as that goes."""
    board = task.board
    is_free = board.area > GRAPH_SQUARES or (board.mask and not options.is_steady)
    is_free = is_free and board.geometry.is_grid
    return bool(is_free) and board.squares >= LARGE_SQUARES and _has_only_ends(task, options)


def _has_few_holes(task: Task, options: Options) -> bool:
    return task.has_few_holes and not options.is_steady


def _wait(task: Task) -> int:
    """Setting up the steps of a large board takes as long as so many rounds."""
    return (task.board.area**2 >> 17).bit_length()


def _pace_of_clues(task: Task) -> tuple[int, float]:
    area = task.board.area
    return _wait(task), 10**5 / (area * (area // 64 + 4))


def _pace_of_sat(task: Task) -> tuple[int, float]:
    return _wait(task) + 1, 40_000


def _pace_of_merging(task: Task) -> tuple[int, float]:
    return 0, 20 + task.board.area / 100


_DFS = "_core.search.lanes:LaneSearch"
_HEURISTIC = "_core.search.heuristic:HeuristicSearch"
_PRUNED = "_core.search.pruned:PrunedSearch"
_RULE = "_core.search.rule:RuleSearch"
_MERGE = "_core.propagate.merge:MergeSearch"

# fmt: off
REGISTRY = (
    # Its name, the methods that it serves, its class, its condition, and its memory.
    Entry("rule", "dfs heuristic", _RULE, _is_ruled, _LIGHT),
    Entry("rule", "warnsdorff", _RULE, _is_ruled, _LIGHT, complete=False),
    Entry("dfs", "dfs", _DFS, _always, _LIGHT),
    Entry("warnsdorff", "warnsdorff", _HEURISTIC, _has_no_rule, _LIGHT, complete=False),
    Entry("heuristic", "heuristic", _HEURISTIC, _has_free_end, _LIGHT),
    Entry("heuristic", "heuristic", _DFS, _is_one_square, _LIGHT),
    # Warnsdorff's rule alone would wander past a given end, so there it is pruned too.
    Entry("heuristic", "heuristic", _PRUNED, _always),
    Entry("pruned", "pruned", _DFS, _is_one_square, _LIGHT),
    Entry("pruned", "pruned", _PRUNED, _always),
    Entry("heuristic", "auto", _HEURISTIC, _is_quick, _SMALL, complete=False, ignores_limits=True,
          options=Options("warnsdorff")),
    Entry("blocks", "auto blocks", _HEURISTIC, _is_one_by_one, _SMALL, ignores_limits=True),
    Entry("blocks", "auto blocks", _MERGE, _is_one_block, _SMALL, ignores_limits=True),
    Entry("blocks", "auto blocks", "_engines.blocks:Blocks", _is_plain, _SMALL),
    Entry("cover", "auto", _HEURISTIC, _is_one_square, _LIGHT),
    Entry("anneal", "auto", "_core.local.anneal:Annealing", _has_few_clues, complete=False,
          pace=lambda task: (0, 10_000), growth=1.6),
    Entry("clues", "auto", "_core.propagate.clues:ClueSearch", _has_clues, pace=_pace_of_clues,
          growth=1.5),
    Entry("reroute", "auto", "_core.local.reroute:Rerouting", _has_clues, complete=False,
          pace=lambda task: (1, min(4 * task.board.area, 2000)), growth=2.2),
    Entry("sat", "auto", "_core.sat.formula:ClauseSearch", _has_clues, pace=_pace_of_sat),
    Entry("rooms", "auto", "_engines.rooms:Rooms", _has_few_holes, _SMALL, complete=False),
    Entry("patch", "auto", "_core.patch.tour:PatchSearch", _is_large, _LEAN, complete=False),
    Entry("cover", "auto", _MERGE, _has_only_ends, _LAST_RESORT, pace=_pace_of_merging),
    Entry("symmetric", "auto", "_core.symmetric.search:SymmetricSearch", _is_symmetric,
          pace=_pace_of_merging),
    Entry("frontier", "auto", "_engines.frontier.engines:Sweeper", _is_narrow,
          pace=lambda task: (3, 40_000)),
    Entry("random", "random", "_core.local.mixer:Mixer", _always, _LEAN),
    Entry("uniform", "uniform", _HEURISTIC, _is_one_square, _SMALL, ignores_limits=True),
    Entry("uniform", "uniform", _MERGE, _is_tiny, _SMALL, ignores_limits=True),
    Entry("uniform", "uniform", "_engines.frontier.engines:Sampler", _always, _SMALL),
)
# fmt: on

_BY_METHOD = {method: [e for e in REGISTRY if method in e.methods] for method in METHODS}
