"""`--all-starts`: a tour from each square that has one."""

from __future__ import annotations

from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from .._api.many import solve_many
from .._board import board_of
from .._errors import InputError, KnightTourError, NoTourError, RuleFailure, SearchLimitError
from .._io import write
from .._model.notation import check_choice
from .._model.options import Options, new_watch
from .._model.task import Task
from .._system.cpus import cores
from .._tour import Tour, walk_of
from .arguments import name_or_rule
from .console import Meter, board_words, on_board, say, status_words
from .output import deliver_pieces

_SQUARES_AT_ONCE = 1 << 16
_AIMS = ("longest", "fewest", "uncrossed")
_SHARED = ("end", "closed", "seed", "max_nodes", "timeout", "order", "symmetry", *_AIMS)
_REFUSED = ("start", "partial", "estimate", "trace", "prefix")


def solve_from_each(
    task: Task, how: Options, given: Namespace, format: str, output: str | None
) -> int:
    for name in _REFUSED:
        if getattr(given, name):
            raise InputError(f"--all-starts cannot be given with --{name}")
    check_choice(format, write.TEXT, "format for several tours")
    watch, ended = new_watch(given.max_nodes, given.timeout), Counter[type]()
    reasons: dict[str, None] = {}

    def pieces() -> Iterator[bytes | memoryview]:
        for result in _results(task, how, given):
            if isinstance(result, Tour):
                yield write.between_tours(format) if ended[Tour] else b""
                yield from write.write_bare(walk_of(result), format)
            elif isinstance(result, NoTourError):
                reasons[result.reason if len(reasons) < 2 else ""] = None
            elif not isinstance(result, SearchLimitError):
                raise result
            ended[type(result)] += 1
            meter.show(f"{ended.total():,} of {task.board.squares:,} starts")
        if ended.keys() == {NoTourError}:
            reason = next(iter(reasons)) if len(reasons) == 1 else "none starts on any square"
            raise on_board(
                NoTourError(reason),
                task.board,
                not (given.longest or given.uncrossed or task.clues or task.symmetry),
            )
        if not ended[Tour]:
            raise SearchLimitError(f"gave up, with {words()}", watch.stats())

    def words() -> str:
        return status_words(ended.total(), ended[Tour], ended[NoTourError])

    with Meter(not given.quiet and output is not None) as meter:
        deliver_pieces(pieces(), output)
    if ended[SearchLimitError]:
        raise SearchLimitError(f"gave up on some starts: {words()}", watch.stats())
    if not given.quiet:
        say(f"{board_words(task.board)}, from each start: {words()}")
    return 0


def _results(task: Task, how: Options, given: Namespace) -> Iterator[Tour | KnightTourError]:
    common = {name: getattr(given, name) for name in _SHARED}
    common.update(method=name_or_rule(given.method), ties=name_or_rule(given.ties))
    starts = iter([task.start]) if task.start else task.board.each_square()
    board, at_once = board_of(task.board), max(_SQUARES_AT_ONCE // task.board.area, cores())
    while requests := [{"start": task.board.public(start)} for start in islice(starts, at_once)]:
        try:
            results = solve_many(requests, board=board, **common)
        except Exception as error:
            raise RuleFailure(how.rule.name, error) if how.rule else error from None
        yield from results
