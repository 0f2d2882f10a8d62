"""Runs the engines that take a task in time slices, since no one of them is quick on every board.

Slices grow longer each round. They are counted in work, not in seconds, so the same arguments give
the same tour. An engine without a pace has one slice, as long as it needs.
"""

from __future__ import annotations

from .._core.engine import DECLINED, EXHAUSTED, FOUND, UNLIMITED
from .._model.walk import Walk
from .audit import audited
from .registry import entries_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._core.engine import Engine
    from .._core.route import Route
    from .._core.watch import Watch
    from .._errors import SearchLimitError
    from .._model.options import Options
    from .._model.task import Task
    from .registry import Entry

_HEAD_START = 6  # rounds that a case has before the next one joins


class Portfolio:
    """The engines at work on one task. In the first round, each has about a millisecond."""

    is_exhausted = _lacked_memory = False

    def __init__(self, task: Task, options: Options) -> None:
        self._task, self._options, self._round = task, options, 0
        self._unseen = entries_for(task, options)  # mostly the first one wins
        self._engines: dict[Entry, Engine | None] = {}
        self._known: list[Route] = []

    def play_round(self, watch: Watch) -> Route | None:
        engines, engine = self._engines, None
        if engines:
            engines.update(dict.fromkeys(self._unseen))
        for entry in [*engines] or self._unseen:
            engine = engines.setdefault(entry)
            if not (work := entry.slice(self._task, self._round) if entry.pace else UNLIMITED):
                continue
            watch.method = self._options.name if self._options.rule else entry.name
            try:
                if engine is None:
                    engine = engines[entry] = entry.start(self._task, self._options)
                    for route in self._known:
                        engine.exclude(route)
                outcome = engine.advance(watch, work)
            except MemoryError:  # another may need less
                outcome, self._lacked_memory = DECLINED, True
            if engine and outcome == FOUND:
                return engine.route
            if outcome == EXHAUSTED:
                self.is_exhausted = True
                return None
            if outcome == DECLINED:
                del engines[entry]
        if self._lacked_memory and not any(entry.complete for entry in engines):
            raise MemoryError
        if not engines:
            raise dead_end(engine, watch)
        self._round += 1
        return None

    def play(self, rounds: int, watch: Watch) -> Route | None:
        """So many more rounds, or until it is exhausted."""
        for _ in range(rounds):
            if not self.is_exhausted and (route := self.play_round(watch)):
                return route
        return None

    def each_tour(self, watch: Watch) -> Iterator[Route]:
        """For a task with clues. It remembers them all, so it is for the first few."""
        from copy import copy

        seen = set()
        while not self.is_exhausted:
            if (route := self.play_round(watch)) is None:
                continue
            route = copy(audited(route, self._task))  # its engine writes the next tour over it
            for engine in filter(None, self._engines.values()):
                engine.exclude(route)
            if (key := tuple(Walk(self._task.board, route, watch.stats()))) in seen:
                # One that cannot exhaust the task would find the same tours for ever.
                self._engines = {e: engine for e, engine in self._engines.items() if e.complete}
            else:
                seen.add(key)
                self._known.append(route)
                yield route


def dead_end(engine: Engine | None, watch: Watch) -> SearchLimitError:
    stuck = watch.gave_up("a dead end")
    stuck._route = engine and engine.standing()
    return stuck


def first_tour(
    cases: Iterator[Task], options: Options, watch: Watch, most_rounds: int = -1
) -> Route | None:
    """Earlier cases are preferred, but none has an unlimited first try."""
    playing: list[Portfolio] = []
    round = 0
    while True:
        if (not playing or round % _HEAD_START == 0) and (case := next(cases, None)):
            playing.append(Portfolio(case, options))
            # Clues may rule the first start out in a way that no engine soon sees.
            catches_up = case.clues and case.start is None and playing[1:]
            if catches_up and (route := playing[-1].play(_HEAD_START - 1, watch)):
                return route
        if not playing:
            return None
        if round == most_rounds:
            raise watch.gave_up("the limit on its rounds")
        for portfolio in playing:
            if (route := portfolio.play_round(watch)) is not None:
                return route
        playing = [portfolio for portfolio in playing if not portfolio.is_exhausted]
        round += 1
