"""Helper threads: to spread work that releases the GIL over the cores, or to keep an eye on it.

Only primitives written in C are used. In `threading` and `concurrent.futures`, a Ctrl-C at the
wrong moment is dropped by a finaliser, or leaves a lock held for good.
"""

from __future__ import annotations

import _thread
import sys
from _queue import Empty, SimpleQueue
from _weakref import ref

from .cpus import cores

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Protocol, TypeVar

    _Item = TypeVar("_Item")
    _Result = TypeVar("_Result")

    class _Watch(Protocol):
        waiter: int
        abandoned: bool

        def check(self) -> object: ...


_LOOK_SECONDS = 0.02

sharers: list[None] = []  # an item for each thread of a batch, whose core is then not to be had


class Helpers:
    """Threads that start when first needed, and end when this is dropped.

    Long work keeps one. A thread that starts another may be handed a Ctrl-C that is on its way to
    the main thread, which then sleeps on.
    """

    def __init__(self) -> None:
        self.started = self._threads = 0  # jobs; and the threads for them
        self._ended: list[None] = []
        self._news: SimpleQueue[None] = SimpleQueue()
        self._jobs: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._last_job = ref(self, self._jobs.put)

    def start(self, job: Callable[[], None], count: int) -> None:
        """Have so many run it. If threads cannot be had, the others do their share."""
        shared = self._jobs, self._last_job, self._ended, self._news
        while self._threads < count:
            try:
                _thread.start_new_thread(_serve, shared)
            except RuntimeError:
                break
            self._threads += 1
        for _ in range(min(count, self._threads)):
            self._jobs.put(job)
            self.started += 1

    def wait(self, check: Callable[[], object] = int) -> None:
        """Safe to call again after an interrupt. Once Python is exiting, threads are frozen."""
        while len(self._ended) < self.started and not sys.is_finalizing():
            try:
                self._news.get(timeout=_LOOK_SECONDS)
                continue
            except Empty:
                pass
            check()


def _serve(
    jobs: SimpleQueue[Callable[[], object]],
    last: object,
    ended: list[None],
    news: SimpleQueue[None],
) -> None:
    while (job := jobs.get()) is not last:
        job()
        del job  # or it would keep its helpers alive
        ended.append(None)
        news.put(None)
    jobs.put(job)  # for the next helper


def supervised(work: Callable[[], _Result], watch: _Watch) -> _Result:
    """For work with phases that cannot look at the watch: a helper does it, and the caller looks.

    At a limit the caller leaves the helper behind, which stops at the end of its phase.
    """
    if watch.waiter:
        return work()
    results: list[_Result] = []
    failures: list[BaseException] = []

    def run() -> None:
        try:
            results.append(work())
        except BaseException as failure:
            failures.append(failure)

    helpers, watch.waiter = Helpers(), _thread.get_ident()
    try:
        helpers.start(run, 1)
        helpers.wait(watch.check)
    except BaseException:
        watch.abandoned = True
        raise
    watch.waiter = 0
    if failures:
        raise failures.pop()
    return results[0] if results else work()


def for_each(
    work: Callable[[_Item], object],
    items: Iterable[_Item],
    check: Callable[[], object] = int,
    helpers: Helpers | None = None,
    failures: list[BaseException] | None = None,
) -> int:
    """The calling thread takes part, and between its items it sees Ctrl-C and calls `check`.

    Long work can look at `failures`, to end early. The result is the number of threads.
    """
    waiting = list(items)[::-1]  # without the GIL, a shared iterator may give an item twice
    threads = max(1, min(cores() - max(len(sharers) - 1, 0), len(waiting)))
    failures = [] if failures is None else failures

    def drain(between: Callable[[], object] = int) -> None:
        try:
            while not failures:
                try:
                    item = waiting.pop()
                except IndexError:
                    return
                work(item)
                between()
        except BaseException as failure:
            failures.append(failure)

    helpers = helpers or Helpers()
    try:
        helpers.start(drain, threads - 1)
        drain(check)
        helpers.wait()
    except BaseException as interrupt:
        failures.append(interrupt)
        helpers.wait()
    if failures:
        raise failures[0]
    return threads


def in_order(work: Callable[[_Item], _Result], items: Iterable[_Item]) -> Iterator[_Result]:
    """Like `map`, but working a few items ahead, in bounded memory."""
    orders: SimpleQueue[tuple[_Item, SimpleQueue[_Result | BaseException]] | None] = SimpleQueue()
    ahead: list[SimpleQueue[_Result | BaseException]] = []

    def serve() -> None:
        while order := orders.get():
            item, reply = order
            try:
                reply.put(work(item))
            except BaseException as failure:
                reply.put(failure)
        orders.put(None)  # for the next helper

    def oldest() -> _Result:
        if isinstance(result := ahead.pop(0).get(), BaseException):
            raise result
        return result

    helpers = Helpers()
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
