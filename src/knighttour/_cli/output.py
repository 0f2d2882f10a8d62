"""Delivers a tour: to a terminal, a pipe or a file."""

from __future__ import annotations

import sys

from .. import _formats
from .._formats import text
from .console import Meter, duration, emit, is_terminal, leaving_tidily, plural, say, tour_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._walk import Walk


def summary(tour: Walk) -> str:
    method, nodes, _, seconds = tour.stats
    return f"{tour_words(tour)}, by {method} ({plural(nodes, 'node')}, {duration(seconds)})"


def _pieces(
    tour: Walk, format: str, window: tuple[range, range] | None
) -> tuple[_formats.Pieces, int]:
    size = _formats.expected_size(tour, format)
    if window is None:
        return _formats.write(tour, format), size
    from .._formats.npy import write_npy

    size = size * len(window[0]) * len(window[1]) // (tour.rows * tour.cols)
    return (text.write_grid if format == "grid" else write_npy)(tour, window), size


def save(
    tour: Walk, format: str, window: tuple[range, range] | None, name: str, quiet: bool
) -> None:
    from .._system.files import file_name, write_whole

    pieces, size = _pieces(tour, format, window)
    with leaving_tidily(), Meter(not quiet) as meter:
        write_whole(file_name(name), meter.writing(pieces, size), size)


def show(
    tour: Walk, format: str, window: tuple[range, range] | None = None, quiet: bool = False
) -> None:
    """Write to standard output; to a terminal, with labels and never a huge board."""
    rows, cols = window or (range(tour.rows), range(tour.cols))
    if not is_terminal(sys.stdout):
        pieces, size = _pieces(tour, format, window)
        with Meter(not quiet) as meter:
            emit(meter.writing(pieces, size))
    elif not text.fits_a_screen(len(rows), len(cols)):
        emit([text.labelled_grid(tour, rows[: text.CORNER], cols[: text.CORNER]).encode()])
        say("That is the top left corner. Save it all with -o FILE, or see a part with --window.")
    elif format == "grid":
        emit([text.labelled_grid(tour, rows, cols).encode()])
    else:
        emit(_formats.write(tour, format))
