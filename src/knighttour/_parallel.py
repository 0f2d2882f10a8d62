"""Spreads work that releases the GIL over the cores."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from ._limits import cores

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def for_each(work: Callable[[_Item], object], items: Sequence[_Item]) -> None:
    """Work on every item. The calling thread takes part, so Ctrl-C is seen between items."""
    waiting = deque(items)
    failures: list[BaseException] = []

    def drain() -> None:
        try:
            while not failures:
                try:
                    item = waiting.popleft()
                except IndexError:
                    return
                work(item)
        except BaseException as failure:
            failures.append(failure)

    helpers = []
    for _ in range(min(cores(), len(items)) - 1):
        helper = threading.Thread(target=drain)
        try:
            helper.start()
        except RuntimeError:  # no more threads to be had: the others do its share
            break
        helpers.append(helper)
    drain()
    for helper in helpers:
        helper.join()
    if failures:
        raise failures[0]


def in_order(work: Callable[[_Item], _Result], items: Iterable[_Item]) -> Iterator[_Result]:
    """Like `map`, but working a few items ahead, in bounded memory."""
    workers = min(cores(), 4)
    with ThreadPoolExecutor(workers) as pool:
        ahead: deque[Future[_Result]] = deque()
        for item in items:
            ahead.append(pool.submit(work, item))
            if len(ahead) > 2 * workers:
                yield ahead.popleft().result()
        while ahead:
            yield ahead.popleft().result()
