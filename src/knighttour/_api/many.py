"""`solve_many`."""

from __future__ import annotations

import time
from _thread import get_ident
from collections.abc import Iterable, Mapping
from types import NoneType
from typing import TYPE_CHECKING, Any

from .._board import Board, shape_of
from .._core.passes.shortcut import Shortcut, alike
from .._errors import InputError, KnightTourError, Stats, shown
from .._model.options import new_watch, read_options
from .._model.task import read_task
from .._system.threads import for_each, sharers
from .._tour import Tour
from . import shortcuts
from .solve import solve

if TYPE_CHECKING:
    from .._board import SizeLike

_DEFAULTS: dict[str, Any] = {"cols": None, **(solve.__kwdefaults__ or {})}
_AT_ONCE = 256  # requests whose passes run together
_WORTH_A_THREAD = 2e-4  # seconds; shorter calls mostly hold the GIL, and only hinder each other
_REST_SECONDS = 2e-3


class _Stopped(BaseException):
    """Another request has ended the whole call."""


def solve_many(
    requests: Iterable[SizeLike | Board | dict[str, Any]], **common: Any
) -> list[Tour | KnightTourError]:
    """Solve each request, on all cores, and give its tour or its `KnightTourError`, in order.

    A request is a size, `(rows, cols)`, a `Board`, or a dict of `solve`'s options with one of
    those as "board". `common` are the options of all; a request's own come first.
    """
    if isinstance(requests, (str, bytes, Mapping)) or not isinstance(requests, Iterable):
        raise InputError(f"the requests must be a list, not {shown(requests)}")
    if unknown := common.keys() - _DEFAULTS.keys() - {"board"}:
        raise TypeError(f"solve_many() got an unexpected keyword argument {min(unknown)!r}")
    listed, common = list(requests), {**_DEFAULTS, **common}
    results = _by_shortcuts(listed, common)
    if NoneType in map(type, results):
        _by_solving(listed, common, results)
    return results


def _options_of(request: Any, common: dict[str, Any]) -> dict[str, Any]:
    options = {**common, **request} if isinstance(request, dict) else {**common, "board": request}
    if "board" not in options:
        raise InputError(f'the request {shown(request)} has no "board"')
    if len(options) > len(_DEFAULTS) + 1:
        unknown = next(name for name in options if name not in _DEFAULTS and name != "board")
        raise InputError(f"unknown option {shown(unknown)}; choose from {', '.join(_DEFAULTS)}")
    return options


def _by_shortcuts(requests: list[Any], common: dict[str, Any]) -> list[Any]:
    """None for each that one pass does not solve."""
    results: list[Any] = [None] * len(requests)
    runs, first = [], 0
    while first < len(requests):
        starts, seeds = alike(requests, first, _AT_ONCE, common["start"], common["seed"])
        try:
            options = _options_of(requests[first], common)
            if shortcut := _shortcut(options, len(starts)):
                limits = options["max_nodes"], options["timeout"], options["progress"]
                new_watch(*limits)
                runs.append((first, shortcut, starts, seeds, limits))
        except InputError:
            pass  # for `solve` to raise
        first += len(starts)

    def run(work: tuple[int, Shortcut, list[object], list[object], Any]) -> None:
        first, shortcut, starts, seeds, limits = work
        results[first : first + len(starts)] = shortcut.tours(starts, seeds, new_watch(*limits))

    if 1 < len(runs) <= 2 * len(requests) // _AT_ONCE:
        for_each(run, runs)
    else:
        for work in runs:
            run(work)
    return results


def _shortcut(options: dict[str, Any], uses: int) -> Shortcut | None:
    is_free = options["end"] is options["order"] is options["symmetry"] is options["prefix"] is None
    is_free = is_free and options["fewest"] is None
    if not (options["closed"] is options["longest"] is options["uncrossed"] is False and is_free):
        return None
    board, cols, *how = map(options.__getitem__, ("board", "cols", "method", "ties", "seed"))
    key = shortcuts.key_of(board, cols, *how)
    if (shortcut := shortcuts.kept.get(key)) or key is None or uses == 1:
        return shortcut
    task = read_task(shape_of(board, cols), None, None, False)
    shortcuts.note(key, task, read_options(task, *how), is_wanted=True)
    return shortcuts.kept.get(key)


def _by_solving(requests: list[Any], common: dict[str, Any], results: list[Any]) -> None:
    caller = get_ident()
    failures: list[BaseException] = []

    def solve_one(place: int) -> None:
        began = time.perf_counter()
        sharers.append(None)
        try:
            options = _options_of(requests[place], common)
            options["progress"] = _stopping_at(failures, options["progress"])
            results[place] = solve(options.pop("board"), **options)
        except KnightTourError as error:
            results[place] = error.with_traceback(None)  # which would keep the search's memory
        finally:
            sharers.pop()
        if get_ident() != caller and time.perf_counter() - began < _WORTH_A_THREAD:
            time.sleep(_REST_SECONDS)

    left = [place for place, result in enumerate(results) if result is None]
    for_each(solve_one, left, failures=failures)


def _stopping_at(failures: list[BaseException], progress: Any) -> Any:
    def report(stats: Stats) -> None:
        if failures:
            raise _Stopped
        if progress is not None:
            progress(stats)

    return report if progress is None or callable(progress) else progress
