"""Spreads work that releases the GIL over the cores.

Only primitives written in C are used. In `threading` and `concurrent.futures`, a Ctrl-C at the
wrong moment is dropped by a finaliser, or leaves a lock held for good.
"""

from __future__ import annotations

import _thread
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from queue import SimpleQueue
from typing import TypeVar

from .cpus import cores

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


class _Helpers:
    """Threads that each run a job once."""

    def __init__(self) -> None:
        self.started = 0
        self._ended: list[int] = []
        self._news: SimpleQueue[None] = SimpleQueue()

    def start(self, job: Callable[[], None], count: int) -> None:
        def run() -> None:
            try:
                job()
            finally:
                self._ended.append(_thread.get_ident())
                self._news.put(None)

        for _ in range(count):
            try:
                _thread.start_new_thread(run, ())
            except RuntimeError:  # no more threads to be had: the others do its share
                return
            self.started += 1

    def wait(self) -> None:
        """Safe to call again after an interrupt. Once Python is exiting, threads are frozen."""
        while len(self._ended) < self.started and not sys.is_finalizing():
            self._news.get()


def for_each(
    work: Callable[[_Item], object], items: Iterable[_Item], check: Callable[[], object] = int
) -> None:
    """The calling thread takes part, and between its items it sees Ctrl-C and calls `check`."""
    waiting = deque(items)  # without the GIL, a shared iterator may give an item twice
    failures: list[BaseException] = []

    def drain(between: Callable[[], object] = int) -> None:
        try:
            while not failures:
                try:
                    item = waiting.popleft()
                except IndexError:
                    return
                work(item)
                between()
        except BaseException as failure:
            failures.append(failure)

    helpers = _Helpers()
    try:
        helpers.start(drain, min(cores(), len(waiting)) - 1)
        drain(check)
        helpers.wait()
    except BaseException as interrupt:
        failures.append(interrupt)
        helpers.wait()
    if failures:
        raise failures[0]


def in_order(work: Callable[[_Item], _Result], items: Iterable[_Item]) -> Iterator[_Result]:
    """Like `map`, but working a few items ahead, in bounded memory."""
    orders: SimpleQueue[tuple[_Item, SimpleQueue[_Result | BaseException]] | None] = SimpleQueue()
    ahead: deque[SimpleQueue[_Result | BaseException]] = deque()

    def serve() -> None:
        while order := orders.get():
            item, reply = order
            try:
                reply.put(work(item))
            except BaseException as failure:
                reply.put(failure)
        orders.put(None)  # for the next helper

    def oldest() -> _Result:
        if isinstance(result := ahead.popleft().get(), BaseException):
            raise result
        return result

    helpers = _Helpers()
    try:
        helpers.start(serve, min(cores(), 4) if cores() > 1 else 0)
        if not helpers.started:
            yield from map(work, items)
            return
        for item in items:
            ahead.append(SimpleQueue())
            orders.put((item, ahead[-1]))
            if len(ahead) > 2 * helpers.started:
                yield oldest()
        while ahead:
            yield oldest()
    finally:
        orders.put(None)
        helpers.wait()
