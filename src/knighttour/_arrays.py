"""Builds numpy arrays from a route or a shape, within the memory limit and on all cores."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ._errors import InputError
from ._limits import step_bytes
from ._piece import KNIGHT_MOVES
from ._system.memory import require_memory

if TYPE_CHECKING:
    from ._core.route import Route
    from ._shape import Shape

Steps = NDArray[np.signedinteger[Any]]

_PIECE = 1 << 21  # squares filled in one call; fewer are not worth a thread
_LAZY_WAY = "t[i], t[a:b], t.index(), t.window(), t.to_dask() and t.save() need no such array"


def step_type(route: Route) -> type[np.signedinteger[Any]]:
    return np.int32 if step_bytes(route.length) == 4 else np.int64


def steps(route: Route, rows: range, cols: range) -> Steps:
    """The steps on these rows and columns."""
    out: Steps = _empty((len(rows), len(cols)), step_type(route))
    if not out.size:
        return out
    if rows.step == cols.step == 1:
        _fill_window(route, out, rows.start, cols.start)
    elif abs(cols.step) <= 256:
        left = min(cols[0], cols[-1])
        line = _empty((1, abs(cols[-1] - cols[0]) + 1), out.dtype)
        for index, row in enumerate(rows):
            route.fill_steps(line, row, left)
            out[index] = line[0, :: cols.step]
    else:
        for index, row in enumerate(rows):
            out[index] = [route.step(row, col) for col in cols]
    return out


def _fill_window(route: Route, out: Steps, top: int, left: int) -> None:
    height, width = out.shape
    tall = max(1, _PIECE // width)

    def fill(corner: tuple[int, int]) -> None:
        row, col = corner
        route.fill_steps(out[row : row + tall, col : col + _PIECE], top + row, left + col)

    _spread(fill, [(r, c) for r in range(0, height, tall) for c in range(0, width, _PIECE)])


def squares(route: Route, positions: range) -> NDArray[np.int32]:
    """The (row, col) pairs at these positions in the tour."""
    out = _empty((len(positions), 2), np.int32)
    if positions.step == 1:
        _spread(
            lambda done: route.fill_squares(out[done : done + _PIECE], positions.start + done),
            list(range(0, len(out), _PIECE)),
        )
    elif abs(positions.step) <= 64:
        count = _PIECE // abs(positions.step)
        for done in range(0, len(out), count):
            part = positions[done : done + count]
            first, last = sorted((part[0], part[-1]))
            out[done : done + count] = squares(route, range(first, last + 1))[:: part.step]
    else:
        for index, position in enumerate(positions):
            out[index] = route.square(position)
    return out


def pieces(route: Route, size: int = 1 << 16) -> Iterator[NDArray[np.int32]]:
    """The whole path, a few squares at a time."""
    for first in range(0, route.length, size):
        yield squares(route, range(first, min(first + size, route.length)))


def accessibility(shape: Shape) -> NDArray[np.int32]:
    rows, cols = shape.rows, shape.cols
    require_memory(6 * shape.area, "the accessibility array", "use board.moves(square)")
    padded = np.zeros((rows + 4, cols + 4), bool)
    present = padded[2:-2, 2:-2]
    present[:] = True if shape.mask is None else ~shape.hole_array()
    counts = np.zeros((rows, cols), np.int32)
    for down, right in KNIGHT_MOVES:
        counts += padded[2 + down : 2 + down + rows, 2 + right : 2 + right + cols]
    counts *= present
    return counts


def _empty(shape: tuple[int, int], dtype: Any) -> NDArray[Any]:
    what = f"an array of {shape[0]:,} by {shape[1]:,} numbers"
    require_memory(shape[0] * shape[1] * np.dtype(dtype).itemsize, what, _LAZY_WAY)
    try:
        return np.empty(shape, dtype)
    except MemoryError:
        raise InputError(f"there is not enough free memory for {what}; {_LAZY_WAY}") from None


def _spread(work: Callable[[Any], object], items: list[Any]) -> None:
    if len(items) == 1:
        work(items[0])
    else:
        from ._system.threads import for_each

        for_each(work, items)


def as_dask(route: Route, chunks: Any) -> Any:
    try:
        import dask.array
        from dask.array.core import normalize_chunks
    except ImportError:
        raise InputError('to_dask needs Dask: install this package\'s extra "dask"') from None

    dtype, shape = step_type(route), (route.rows, route.cols)
    try:
        sizes = normalize_chunks(chunks, shape, dtype=dtype)  # type: ignore[no-untyped-call]
    except (TypeError, ValueError, ZeroDivisionError) as error:
        raise InputError(f"Dask cannot use these chunks: {error}") from None
    return dask.array.from_array(  # type: ignore[no-untyped-call]
        _LazyGrid(route), sizes, name=False, fancy=False, meta=np.empty((0, 0), dtype)
    )


class _LazyGrid:
    """Just enough of an array for Dask to take slices of."""

    ndim = 2

    def __init__(self, route: Route) -> None:
        self.route = route
        self.shape = route.rows, route.cols
        self.dtype = np.dtype(step_type(route))

    def __getitem__(self, key: tuple[slice | int, slice | int]) -> Any:
        picked = [range(size)[part] for size, part in zip(self.shape, key, strict=True)]
        rows, cols = (part if isinstance(part, range) else range(part, part + 1) for part in picked)
        kept = tuple(slice(None) if isinstance(part, range) else 0 for part in picked)
        return steps(self.route, rows, cols)[kept]
