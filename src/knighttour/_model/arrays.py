"""Builds numpy arrays from a route or a shape, within the memory limit and on all cores."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .._core.proofs.connectivity import degrees_of
from .._errors import InputError
from .._system.memory import require_memory
from .geometry.piece import numbered_moves
from .limits import step_bytes

if TYPE_CHECKING:
    from .._core.route import Route
    from .shape import Shape

Steps = NDArray[np.signedinteger[Any]]

_PIECE = 1 << 21  # squares filled in one call; fewer are not worth a thread
_DENSE_STEP = 32  # up to here, filling whole lines is quicker than picking their squares
_MOST_CHUNKS = 5 * 10**6
_LAZY_WAY = "t[i], t[a:b], t.index(), t.window(), t.to_dask() and t.save() need no such array"


def step_type(route: Route) -> type[np.signedinteger[Any]]:
    return np.int32 if step_bytes(route.length) == 4 else np.int64


def steps(route: Route, rows: range, cols: range) -> Steps:
    """The steps on these rows and columns."""
    if rows.step < 0 or cols.step < 0:
        flip = tuple(slice(None, None, -1 if lines.step < 0 else 1) for lines in (rows, cols))
        return steps(route, rows[flip[0]], cols[flip[1]])[flip]
    original, _ = route.derivation()
    is_lazy = original.model() or original.stripes()
    is_scattered = (len(rows), len(cols)) == (route.rows, route.cols) and not is_lazy
    out: Steps = _new((len(rows), len(cols)), step_type(route), is_scattered)
    if not out.size:
        return out
    if is_scattered:
        route.fill_grid(out)
    elif rows.step == cols.step == 1:
        _fill_window(route, out, rows.start, cols.start)
    else:
        _fill_strided(route, out, rows, cols)
    return out


def _fill_strided(route: Route, out: Steps, rows: range, cols: range) -> None:
    is_dense = cols.step <= _DENSE_STEP
    wide = _PIECE // _DENSE_STEP
    tall = max(1, wide // len(cols))

    def fill(corner: tuple[int, int]) -> None:
        top, left = corner
        part = out[top : top + tall, left : left + wide]
        its_rows, its_cols = (
            range(lines[0], lines[-1] + 1, min(lines.step, 2**31))
            for lines in (rows[top : top + tall], cols[left : left + wide])
        )
        if not is_dense or len(its_cols) < 64:
            route.fill_strided(part, its_rows, its_cols)
            return
        line = np.empty((1, its_cols.stop - its_cols.start), out.dtype)
        for index, row in enumerate(its_rows):
            route.fill_steps(line, row, its_cols.start)
            part[index] = line[0, :: cols.step]

    _spread(fill, [(r, c) for r in range(0, len(rows), tall) for c in range(0, len(cols), wide)])


def _fill_window(route: Route, out: Steps, top: int, left: int) -> None:
    height, width = out.shape
    tall = max(1, _PIECE // width)

    def fill(corner: tuple[int, int]) -> None:
        row, col = corner
        route.fill_steps(out[row : row + tall, col : col + _PIECE], top + row, left + col)

    _spread(fill, [(r, c) for r in range(0, height, tall) for c in range(0, width, _PIECE)])


def squares(route: Route, positions: range) -> NDArray[np.int32]:
    """The (row, col) pairs at these positions in the tour."""
    out = _new((len(positions), 2), np.int32)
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


def skipped(route: Route, shape: Shape) -> NDArray[np.int32]:
    if route.length == shape.squares:
        return np.empty((0, 2), np.int32)
    is_visited = steps(route, range(shape.rows), range(shape.cols)).astype(bool)
    return np.argwhere(~(is_visited | shape.hole_array()).reshape(shape.sides)).astype(np.int32)


def public(pairs: NDArray[np.int32], shape: Shape) -> NDArray[np.int32]:
    """As `Shape.public` gives each of them."""
    if not shape.geometry.layers:
        return pairs
    return np.column_stack([*np.divmod(pairs[:, 0], np.int32(shape.height)), pairs[:, 1]])


def accessibility(shape: Shape) -> NDArray[np.int32]:
    rows, cols = shape.rows, shape.cols
    require_memory(6 * shape.area, "the accessibility array", "use board.moves(square)")
    if not shape.geometry.is_grid:
        degrees = np.frombuffer(shape.core(degrees_of)(shape.graph()), np.uint8)
        return degrees.astype(np.int32).reshape(shape.sides)
    present = np.ones((rows, cols), bool) if shape.mask is None else ~shape.hole_array()
    counts = np.zeros((rows, cols), np.int32)
    for down, right in numbered_moves(shape.geometry.leaps[0]).values():
        targets = present[max(down, 0) :, max(right, 0) :]
        sources = counts[max(-down, 0) :, max(-right, 0) :]
        tall, wide = map(min, targets.shape, sources.shape)
        sources[:tall, :wide] += targets[:tall, :wide]
    counts *= present
    return counts


def _new(shape: tuple[int, int], dtype: Any, is_zeroed: bool = False) -> NDArray[Any]:
    what = f"an array of {shape[0]:,} by {shape[1]:,} numbers"
    require_memory(shape[0] * shape[1] * np.dtype(dtype).itemsize, what, _LAZY_WAY)
    try:
        return np.zeros(shape, dtype) if is_zeroed else np.empty(shape, dtype)
    except MemoryError:
        raise InputError(f"there is not enough free memory for {what}; {_LAZY_WAY}") from None


def _spread(work: Callable[[Any], object], items: list[Any]) -> None:
    if len(items) == 1:
        work(items[0])
    else:
        from .._system.threads import for_each

        for_each(work, items)


def as_dask(route: Route, rows: range, cols: range, chunks: Any) -> Any:
    try:
        import dask.array
        from dask.array.core import normalize_chunks
    except ImportError:
        raise InputError('to_dask needs Dask: install this package\'s extra "dask"') from None

    dtype, shape = step_type(route), (len(rows), len(cols))
    sides = chunks if isinstance(chunks, (tuple, list)) else (chunks, chunks)
    # Dask would list the chunks along a side before we could count them.
    _check_chunks(n // side for n, side in zip(shape, sides, strict=False) if _is_side(side))
    try:
        sizes = normalize_chunks(chunks, shape, dtype=dtype)  # type: ignore[no-untyped-call]
    except (TypeError, ValueError, ZeroDivisionError) as error:
        raise InputError(f"Dask cannot use these chunks: {error}") from None
    _check_chunks(map(len, sizes))
    return dask.array.from_array(  # type: ignore[no-untyped-call]
        _LazyGrid(route, rows, cols), sizes, name=False, fancy=False, meta=np.empty((0, 0), dtype)
    )


def _is_side(chunk: object) -> bool:
    return isinstance(chunk, (int, np.integer)) and bool(chunk > 0)


def _check_chunks(counts: Iterable[int]) -> None:
    if (total := math.prod(max(int(count), 1) for count in counts)) > _MOST_CHUNKS:
        raise InputError(
            f"about {total:,} chunks are past the limit of {_MOST_CHUNKS:,} for Dask's graph; "
            "take larger chunks, or a part with window=(rows, cols)"
        )


class _LazyGrid:
    """Just enough of an array for Dask to take slices of."""

    ndim = 2

    def __init__(self, route: Route, rows: range, cols: range) -> None:
        self.route, self.lines = route, (rows, cols)
        self.shape = len(rows), len(cols)
        self.dtype = np.dtype(step_type(route))

    def __getitem__(self, key: tuple[slice | int, slice | int]) -> Any:
        picked = [lines[part] for lines, part in zip(self.lines, key, strict=True)]
        rows, cols = (part if isinstance(part, range) else range(part, part + 1) for part in picked)
        kept = tuple(slice(None) if isinstance(part, range) else 0 for part in picked)
        return steps(self.route, rows, cols)[kept]
