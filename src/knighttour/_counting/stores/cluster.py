"""A count whose layers stay on the workers of a Dask cluster.

Each of its threads has a *share* of the states, by the degrees of a few slots. A *run* of steps
that spare those slots is one task for each share. Then small tasks pick out what each share has
for each other. Dask moves those, and makes again whatever is lost.
"""

from __future__ import annotations

import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from operator import getitem
from typing import TYPE_CHECKING, Any

from ..._core.counting.output import dealt, joined
from ..._core.watch import Watch
from ..._errors import InputError, in_bytes, shown
from .layers import Layer
from .memory import Store, Tours

if TYPE_CHECKING:
    from ..._core.counting.steps import Steps

_LEAST_BYTES = 8  # for each state at the peak: a worker has two layers at once
_LOCAL_WEIGHT = 1 << 22  # under which a layer is not worth sending
_SPARED_SLOTS = 2  # beside one for each doubling of the shares, for those to be about even
_LONGEST_RUN, _LOOK_BACK = 8, 48  # steps
_ALL_SLOTS = 2**24 - 1
_LOOK_SECONDS = 0.002

_own = threading.local()  # a worker thread's store, which has its tables


class _Spread(Layer):
    def __init__(self, shares: list[list[Any]]) -> None:
        super().__init__(0)
        self.shares = shares  # their pieces, or futures for them


class Cluster(Store):
    way_out = ""

    def __init__(self, asked: int | None, client: Any) -> None:
        super().__init__(asked)
        if not all(hasattr(client, name) for name in ("submit", "gather", "run")):
            raise InputError(f"client must be a dask.distributed.Client, not {shown(client)}")
        with _its_errors():
            workers = client.run(_means) if client.status == "running" else {}
        if not workers:
            raise InputError("the client has no cluster with a worker")
        self._client = client
        self._hosts = [host for host, (threads, _) in workers.items() for _ in range(threads)]
        self._room = sum(memory for _, memory in workers.values())

    def shortfall(self, states: float) -> str | None:
        if (needed := _LEAST_BYTES * states) <= self._room:
            return None
        return f"needs at least {in_bytes(needed)}, past the workers' {in_bytes(self._room)}"

    def _advance(
        self, steps: Steps, index: int, layer: Layer, tours: Tours, watch: Watch
    ) -> tuple[int, Layer]:
        with _its_errors():
            if layer.weight >= _LOCAL_WEIGHT:
                return self._run(steps, index, layer, tours, watch)
            if isinstance(layer, _Spread):
                pieces = [piece for share in self._client.gather(layer.shares) for piece in share]
                layer = _layer_of(pieces, 1, 0, layer.states, layer.groups)
        return super()._advance(steps, index, layer, tours, watch)

    def _run(
        self, steps: Steps, index: int, layer: Layer, tours: Tours, watch: Watch
    ) -> tuple[int, Layer]:
        client, count = self._client, len(self._hosts)
        stop, spared = _run_from(steps, index, count)
        if isinstance(layer, _Spread):
            shares = layer.shares
        else:
            shares = [[piece] for piece in _dealt_out(layer, spared, count)]
        own, targets = steps.slots_of(index)
        run = [steps.step(number) for number in range(index, stop)]
        parts, untouched = self.parts_for(layer) // count + 1, _ALL_SLOTS & ~(own | targets)
        first = parts, untouched, layer.states // count, layer.groups // count
        last = _run_from(steps, stop, count)[1], count
        submit = partial(client.submit, pure=False, allow_other_workers=True)
        results = [
            submit(_take_run, run, first, last, *pieces, workers=[host])
            for pieces, host in zip(shares, self._hosts, strict=True)
        ]
        *shares, summaries = (client.map(getitem, results, [n] * count) for n in range(count + 1))
        del results  # so that the workers let them go once they are picked apart
        following = _Spread(shares)
        for summary in summaries:
            states, groups, size, nodes, finished = _result_of(summary, watch)
            following.states += states
            following.groups += groups
            following.size += size
            watch.nodes += nodes
            tours.update(finished)
        return stop, following


def _result_of(future: Any, watch: Watch) -> Any:
    """Not by `wait`, which needs a default client, nor by a timeout, which may cut a transfer."""
    while not future.done():
        time.sleep(_LOOK_SECONDS)
        watch.check()
    return future.result()


def _run_from(steps: Steps, index: int, shares: int) -> tuple[int, int]:
    """Where it stops, and the slots that it spares, of those in which states differ."""
    spared, stop = 0, index
    for own, targets in map(steps.slots_of, range(max(index - _LOOK_BACK, 0), index)):
        spared = spared & ~own | targets
    for own, targets in map(steps.slots_of, range(index, min(index + _LONGEST_RUN, steps.length))):
        fewer = spared & ~(own | targets)
        if stop > index and fewer.bit_count() < _SPARED_SLOTS + shares.bit_length():
            break
        spared, stop = fewer, stop + 1
    return stop, spared


def _layer_of(pieces: Iterable[bytes], parts: int, slots: int, states: int, groups: int) -> Layer:
    layer = Layer(parts)
    layer.states, layer.groups = states, groups
    for piece in pieces:
        layer.add(dealt(piece, slots, parts), 0, 0)
    return layer


def _dealt_out(layer: Layer, slots: int, shares: int) -> list[bytes]:
    """It uses the layer up."""
    out = Layer(shares)
    for part in range(layer.parts):
        out.add(dealt(joined(layer.read(part)), slots, shares), 0, 0)
        layer.drop(part)
    return [joined(out.read(share)) for share in range(shares)]


def _means(dask_worker: Any) -> tuple[int, float]:
    """Its threads and its memory. It runs on a worker."""
    return dask_worker.state.nthreads, dask_worker.memory_manager.memory_limit or float("inf")


def _take_run(
    run: list[bytes], first: tuple[int, int, int, int], last: tuple[int, int], *pieces: bytes
) -> list[Any]:
    """A piece for each share, and then a summary. It runs on a worker."""
    store = vars(_own).pop("store", None) or Store(threads=1)
    layer, tours, watch = _layer_of(pieces, *first), Tours(), Watch()
    for step in run:
        layer = store.after(layer, step, tours, watch)
    summary = layer.states, layer.groups, layer.size, watch.nodes, dict(tours)
    _own.store = store
    return [*_dealt_out(layer, *last), summary]


@contextmanager
def _its_errors() -> Iterator[None]:
    from concurrent.futures import CancelledError

    from distributed import KilledWorker

    try:
        yield
    except KilledWorker:
        raise InputError(
            "the cluster's workers keep dying on one step; they may lack memory"
        ) from None
    except (ImportError, ValueError) as error:
        raise InputError(f"the workers need this version of knighttour: {error}") from None
    except (OSError, CancelledError) as error:
        raise InputError(f"the cluster is out of reach: {error}") from None
