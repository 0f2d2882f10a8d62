"""Which engine takes which task. Engines load when first used, to keep start-up short."""

from __future__ import annotations

from .._core.search.heuristic import HeuristicSearch
from .._errors import InputError
from .._model.limits import GRAPH_SQUARES, SEARCH_SQUARES
from .._model.options import Options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from .._core.engine import Search
    from .._core.route import Route
    from .._core.search.listing import Listing
    from .._core.watch import Watch
    from .._model.task import Task
    from .blocks import Blocks
    from .frontier.engines import Sampler, Sweeper

_QUICK_SQUARES = 256  # up to here, one pass of Warnsdorff's rule is the cheapest try
_QUICK_PASS = Options("warnsdorff")
_ONE_BLOCK_SIDE = 15
_ONE_BLOCK_NARROW_LENGTH = 32  # longer narrow boards have no cases beyond the rules

# The most squares, and the bytes that each takes.
_SMALL = None
_LIGHT = SEARCH_SQUARES, 8
_MIXING = SEARCH_SQUARES, 16
_HEAVY = GRAPH_SQUARES, 160


class Engine:
    __slots__ = ("build", "complete", "cost", "growth", "methods", "name", "pace", "takes")

    def __init__(
        self,
        name: str,
        methods: str,
        takes: Callable[[Task, Options], object],
        cost: tuple[int, int] | None,
        build: Callable[[Task, Options], Any],
        complete: bool = True,
        pace: Callable[[Task], tuple[int, float]] | None = None,
        growth: float = 2,
    ) -> None:
        self.name = name  # in `Stats`
        self.methods, self.takes, self.cost, self.build = methods.split(), takes, cost, build
        self.complete = complete  # if it finds no tour, there is none
        # If it takes turns: the rounds that it waits, and its work in about a millisecond.
        self.pace = pace
        self.growth = growth  # of its turns; less for one that mostly wins early or never

    def start(self, task: Task, options: Options, watch: Watch) -> Any:
        """The job: `run(watch)` solves, `following` lists, a call mixes."""
        watch.method = self.name
        return self.build(task, options)

    def check_size(self, task: Task) -> None:
        board = task.board
        if self.cost is None or board.area <= _QUICK_SQUARES:
            return
        from .._system.memory import require_memory

        (limit, each), what = self.cost, board.words
        way_round = "only a knight's tour of a full rectangle, by auto, need not be built"
        if task.is_plain:
            way_round = "the method auto gives this tour without building it"
        if board.area > limit:
            raise InputError(
                f"{what} is past the limit of {limit:,} squares for this search's memory; "
                + way_round
            )
        tall, wide = (side + 2 * min(side, board.leaper[1]) for side in (board.rows, board.cols))
        require_memory(each * tall * wide, f"searching {what}", way_round)


def engines_for(task: Task, options: Options) -> Iterator[Engine]:
    """Those to try in turn, up to the first that is complete and takes no turns."""
    for engine in _BY_METHOD[options.method]:
        if engine.takes(task, options):
            engine.check_size(task)
            yield engine
            if engine.complete and engine.pace is None:
                return


def _always(task: Task, options: Options) -> bool:
    return True


def _is_one_square(task: Task, options: Options) -> bool:
    return task.board.squares == 1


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
    return not task.clues and task.board.squares > 3 and min(task.board.rows, task.board.cols) < 7


def _has_free_end(task: Task, options: Options) -> bool:
    return task.has_free_end


def _is_quick(task: Task, options: Options) -> bool:
    is_small = task.board.area <= _QUICK_SQUARES
    return is_small and options.seed is None and task.has_free_end and task.is_plain


def _is_one_block(task: Task, options: Options) -> bool:
    short, long = sorted((task.board.rows, task.board.cols))
    return task.is_plain and long <= (_ONE_BLOCK_SIDE if short > 5 else _ONE_BLOCK_NARROW_LENGTH)


def _is_symmetric(task: Task, options: Options) -> bool:
    return task.symmetry is not None


def _needs_a_cover(task: Task, options: Options) -> bool:
    return not task.clues and not task.symmetry


def _plain(task: Task, options: Options) -> Search:
    from .._core.search.lanes import RoundSearch
    from .._system.cpus import cores

    return RoundSearch(task.goal(), options.order, cores())


def _heuristic(task: Task, options: Options) -> Search:
    return HeuristicSearch(task.goal(), options, options.method == "warnsdorff")


def _quick_pass(task: Task, options: Options) -> Search:
    return HeuristicSearch(task.goal(), _QUICK_PASS, True).without_limits()


def _symmetric(task: Task, options: Options) -> Search:
    from .._core.propagate.symmetric import SymmetricSearch

    return SymmetricSearch(task.goal(), _nonzero_seed(options))


def _pruned(task: Task, options: Options) -> Search:
    from .._core.search.pruned import PrunedSearch

    return PrunedSearch(task.goal(), options, options.method == "heuristic")


def _nonzero_seed(options: Options) -> int:
    return 0 if options.seed is None else (options.seed + 1) % 2**64


def _cover(task: Task, options: Options) -> Search:
    from .._core.propagate.merge import MergeSearch

    return MergeSearch(task.goal(), _nonzero_seed(options), varied=options.seed is not None)


def _clues(task: Task, options: Options) -> Search:
    from .._core.propagate.clues import ClueSearch

    return ClueSearch(task.goal(), _nonzero_seed(options))


def _one_block(task: Task, options: Options) -> Search:
    build = _heuristic if task.board.squares == 1 else _cover
    return build(task, options).without_limits()


def _blocks(task: Task, options: Options) -> Blocks:
    from .blocks import Blocks

    return Blocks(task, _nonzero_seed(options))


def _listing(task: Task, options: Options) -> Listing:
    from .._core.search.listing import Listing

    return Listing(task.goal(), options, task.edge)


def _anneal(task: Task, options: Options) -> Search:
    from .._core.local.anneal import Annealing

    return Annealing(task.goal(), _nonzero_seed(options))


def _reroute(task: Task, options: Options) -> Search:
    from .._core.local.reroute import Rerouting

    return Rerouting(task.goal(), _nonzero_seed(options))


def _sat(task: Task, options: Options) -> Search:
    from .._core.sat.formula import ClauseSearch

    return ClauseSearch(task.goal())


def _sweeper(task: Task, options: Options) -> Sweeper:
    from .frontier.engines import Sweeper

    return Sweeper(task, _nonzero_seed(options))


def _sampler(task: Task, options: Options) -> Sampler:
    from .frontier.engines import Sampler

    return Sampler(task, options.seed or 0)


def _mixer(task: Task, options: Options) -> Callable[[Route, Watch], Route]:
    from .._core.local.mixer import mixed

    return lambda tour, watch: mixed(task.goal(), tour, options.seed or 0, watch)


def _wait(task: Task) -> int:
    """Setting up the steps of a large board takes as long as so many rounds."""
    return (task.board.area**2 >> 17).bit_length()


def _pace_of_clues(task: Task) -> tuple[int, float]:
    area = task.board.area
    return _wait(task), 10**5 / (area * (area // 64 + 4))


def _pace_of_cover(task: Task) -> tuple[int, float]:
    return 0, 20 + task.board.area / 100


ENGINES = (
    # Its name, the methods that it serves, its condition, its memory, and its constructor.
    Engine("dfs", "dfs", _always, _LIGHT, _plain),
    Engine("warnsdorff", "warnsdorff", _always, _LIGHT, _heuristic, complete=False),
    Engine("heuristic", "heuristic", _has_free_end, _LIGHT, _heuristic),
    Engine("heuristic", "heuristic", _is_one_square, _LIGHT, _plain),
    # Warnsdorff's rule alone would wander past a given end, so there it is pruned too.
    Engine("heuristic", "heuristic", _always, _HEAVY, _pruned),
    Engine("pruned", "pruned", _is_one_square, _LIGHT, _plain),
    Engine("pruned", "pruned", _always, _HEAVY, _pruned),
    Engine("heuristic", "auto", _is_quick, _SMALL, _quick_pass, complete=False),
    Engine("blocks", "auto blocks", _is_one_block, _SMALL, _one_block),
    Engine("blocks", "auto blocks", _is_plain, _SMALL, _blocks),
    Engine("cover", "auto", _is_one_square, _LIGHT, _heuristic),
    Engine("anneal", "auto", _has_few_clues, _HEAVY, _anneal, False, lambda task: (0, 10_000)),
    Engine("clues", "auto", _has_clues, _HEAVY, _clues, pace=_pace_of_clues, growth=1.7),
    Engine("reroute", "auto", _has_clues, _HEAVY, _reroute, False, lambda task: (1, 2500)),
    Engine("sat", "auto", _has_clues, _HEAVY, _sat, pace=lambda task: (_wait(task) + 1, 40_000)),
    Engine("cover", "auto", _needs_a_cover, _HEAVY, _cover, pace=_pace_of_cover),
    Engine("symmetric", "auto", _is_symmetric, _HEAVY, _symmetric, pace=_pace_of_cover),
    Engine("frontier", "auto", _is_narrow, _HEAVY, _sweeper, pace=lambda task: (3, 40_000)),
    Engine("random", "random", _always, _MIXING, _mixer),
    Engine("uniform", "uniform", _is_tiny, _SMALL, _one_block),
    Engine("uniform", "uniform", _always, _SMALL, _sampler),
    Engine("pruned", "tours", _always, _HEAVY, _listing),
)

_BY_METHOD: dict[str, list[Engine]] = {}
for _engine in ENGINES:
    for _method in _engine.methods:
        _BY_METHOD.setdefault(_method, []).append(_engine)
