"""Every tour of a task, in batches."""

from __future__ import annotations

from collections.abc import Iterator
from heapq import merge
from itertools import combinations, groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Generic, TypeVar

from .._core.listing.base import Listing
from .._core.listing.batch import Batch
from .._core.listing.ordered import OrderedListing
from .._core.listing.unordered import UnorderedListing
from .._model.move_orders import read_order
from .._model.options import Options
from .._model.task import Task
from .._model.walk import Walk
from .._proofs import obstacle
from .._proofs.symmetry import ways_of
from .._system.threads import supervised
from .prefixes import Guide
from .registry import HEAVY, check_size
from .solver import has_tour, within_limits

if TYPE_CHECKING:
    from .._core.watch import Watch
    from .._model.geometry import Order
    from .._model.notation import Square
    from .finishing import Prefix

_Listing = TypeVar("_Listing", bound=Listing)

_BATCH_SQUARES = 1 << 15
_PATIENCE = 200


def list_task(
    task: Task, order: object, watch: Watch, ordered: bool = True, prefix: Prefix | None = None
) -> Iterator[Batch]:
    options = Options("pruned", order=None if order is None else read_order(order, task.board))
    if prefix:
        return (
            prefix.batches(list_task(prefix.rest, order, watch, ordered))
            if prefix.rest
            else iter(())
        )
    if within_limits(task, lambda: obstacle(task), watch):
        return iter(())
    if not ways_of(task):
        return iter(())
    if task.board.squares == 1:
        watch.method = "pruned"
        return iter([task.board.core(Batch).of_one_square(task.board.graph())])
    check_size(task, HEAVY)
    batches = _each_batch(task, options, watch, ordered)
    if task.has_long_phases:
        return iter(lambda: supervised(lambda: next(batches, None), watch), None)
    return batches


def _each_batch(task: Task, options: Options, watch: Watch, ordered: bool) -> Iterator[Batch]:
    try:
        for case in listed_cases(task, options, watch):
            ways = ways_of(case)
            if len(ways) > 1:
                ways = [way for way in ways if has_tour(way, watch)]
            # Two ways can share a tour, which only their order shows.
            is_free = not (ordered or case.clues or ways[1:])
            kind = UnorderedListing if is_free else OrderedListing
            streams = [_batches_of(kind, way, options, watch) for way in ways]
            yield from streams[0] if len(streams) == 1 else _merged(streams, options.order)
    except MemoryError:
        raise watch.gave_up("the memory limit") from None


def _batches_of(kind: type[Listing], case: Task, options: Options, watch: Watch) -> Iterator[Batch]:
    most = _BATCH_SQUARES // case.board.squares + 1
    steer = Steering(kind, case, options, watch)
    while (batch := steer.listing.following(watch, steer.patience, most)) is not None:
        if batch:
            yield batch
            watch.check()
        else:
            steer.out_of_dead_end()


def _merged(streams: list[Iterator[Batch]], order: Order) -> Iterator[Batch]:
    """In the order of moves, and each tour once."""
    singles = [(one for batch in stream for one in batch.one_by_one(order)) for stream in streams]
    for _, same in groupby(merge(*singles, key=itemgetter(0)), itemgetter(0)):
        yield next(same)[1]


class Steering(Generic[_Listing]):
    """A listing. Where it stalls, `auto` tells it which of its prefixes is hopeless."""

    def __init__(self, kind: type[_Listing], case: Task, options: Options, watch: Watch) -> None:
        self.listing, watch.method = (
            case.board.core(kind)(case.goal(options.order), options, case.edge),
            "pruned",
        )
        self._guide, self._watch, self._board = Guide(case, watch), watch, case.board
        self._least = self.patience = 2 * case.board.squares + _PATIENCE  # nodes

    def out_of_dead_end(self) -> None:
        watch, method, route = self._watch, self._watch.method, self.listing.standing()
        assert route is not None
        fault = self._guide.first_fault(list(Walk(self._board, route, watch.stats())))
        watch.method = method
        if fault is None:
            self.patience *= 2
        else:
            self.listing.cut(fault)
            self.patience = max(self._least, self.patience // 2)


def listed_cases(task: Task, options: Options, watch: Watch) -> Iterator[Task]:
    """Tasks with a start that between them have each tour once.

    Asking `auto` first spares the search in move order from proving a case empty.
    """
    for direction, edge in each_direction(task, options.order):
        if not has_tour(direction, watch):
            continue
        for case in direction.from_each_start():
            watch.check()
            if case is direction or has_tour(case, watch):
                yield Task(
                    case.board, case.start, case.end, case.closed, case.clues, case.symmetry, edge
                )


def each_direction(task: Task, order: Order) -> Iterator[tuple[Task, tuple[Square, Square] | None]]:
    """Pin a loop down, with a move that it must use, so that it has one numbering only."""
    total, pins = task.board.squares, task.pins()
    if task.closed and not pins:
        task = task.pinned(1, next(task.board.each_square()))
        pins = task.pins()
    # Run backwards about a given step, a loop keeps just that step and the opposite one.
    if not task.closed or total == 2 or any(2 * (s - min(pins)) % total for s in pins):
        yield task, None
        return
    step = min(pins)
    for after, before in combinations(task.board.moves(pins[step], order), 2):
        if step == total:
            yield task.pinned(1, after), (pins[step], before)
        else:
            yield task.pinned((step - 2) % total + 1, before), (pins[step], after)
