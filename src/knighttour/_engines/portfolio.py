"""Lets engines take turns, since no one of them is quick on every board.

Turns grow longer. They are counted in work, not in seconds, so the same arguments give
the same tour.
"""

from __future__ import annotations

from itertools import count

from .._model.walk import Walk
from .audit import audited

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

    from .._core.route import Route
    from .._core.watch import Watch
    from .._model.options import Options
    from .._model.task import Task
    from .registry import Engine

_HEAD_START = 6  # rounds that a case has before the next one joins


class Team:
    """The engines at work on one task. In the first round, each has about a millisecond."""

    def __init__(self, task: Task, engines: Iterable[Engine], options: Options) -> None:
        self._task, self._options, self._round = task, options, 0
        self._jobs: dict[Engine, Any] = dict.fromkeys(engines)
        self._known: list[Route] = []
        self.is_exhausted = False

    def play_round(self, watch: Watch) -> Route | None:
        for engine, job in list(self._jobs.items()):
            assert engine.pace is not None
            wait, work = engine.pace(self._task)
            if self._round < wait:
                continue
            watch.method = engine.name
            try:
                if job is None:
                    job = self._jobs[engine] = engine.start(self._task, self._options, watch)
                    for route in self._known:
                        job.exclude(route)
                answer = job.turn(watch, max(1, int(work * engine.growth ** min(self._round, 24))))
            except MemoryError:  # it leaves the task to the others
                del self._jobs[engine]
                if not any(other.complete for other in self._jobs):
                    raise
                continue
            if answer is not None:
                self.is_exhausted = not answer
                return job.route if answer else None
        self._round += 1
        return None

    def each_tour(self, watch: Watch) -> Iterator[Route]:
        """For a task with clues. It remembers them all, so it is for the first few."""
        from copy import copy

        seen = set()
        while not self.is_exhausted:
            if (route := self.play_round(watch)) is None:
                continue
            route = copy(audited(route, self._task))  # a job writes its next tour over this one
            for job in filter(None, self._jobs.values()):
                job.exclude(route)
            if (key := tuple(Walk(self._task.board, route, watch.stats()))) in seen:
                # One that cannot exhaust the task would find the same tours for ever.
                self._jobs = {engine: job for engine, job in self._jobs.items() if engine.complete}
            else:
                seen.add(key)
                self._known.append(route)
                yield route


def first_tour(teams: Iterator[Team], watch: Watch) -> Route | None:
    """Earlier teams are preferred, but none has an unlimited first try."""
    playing: list[Team] = []
    for round in count():
        if not playing or round % _HEAD_START == 0:
            playing += filter(None, [next(teams, None)])
        if not playing:
            break
        for team in playing:
            if (route := team.play_round(watch)) is not None:
                return route
        playing = [team for team in playing if not team.is_exhausted]
    return None
