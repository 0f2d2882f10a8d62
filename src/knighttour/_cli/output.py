"""Delivers a tour: to a terminal, a pipe or a file."""

from __future__ import annotations

import os
import sys

from .._errors import plural
from .._io import write
from .._io.write import text
from .._io.write.look import PLAIN, Look
from .console import Meter, duration, emit, is_terminal, leaving_tidily, say, tour_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .._model.walk import Walk

_USUAL_COLUMNS = 80
_START_MARK, _END_MARK = "\x1b[1;7;31m{}\x1b[0m", "\x1b[1;4;34m{}\x1b[0m"


def summary(tour: Walk) -> str:
    method, nodes, _, seconds = tour.stats
    words = f"{tour_words(tour)}, by {method} ({plural(nodes, 'node')}, {duration(seconds)})"
    if measure := tour.route.fewest:
        from .._model.measures import reached

        value, bound = reached(tour), tour.route.bound
        words += f"; {plural(value, measure[:-1])}"
        words += ", optimal" if value == bound else f", and none has under {bound:,}" * (bound > 0)
    elif tour.skips and (bound := tour.route.bound):
        words += "; optimal" if len(tour) == bound else f"; none has more than {bound:,} squares"
    return words


def deliver(tour: Walk, format: str, look: Look, output: str | None, quiet: bool) -> None:
    if output is None:
        show(tour, format, look, quiet)
    else:
        _save(tour, format, look, output, quiet)


def deliver_pieces(pieces: Iterable[bytes | memoryview], output: str | None) -> None:
    from .._system.files import write_whole

    if output is None:
        emit(pieces)
    else:
        with leaving_tidily():
            write_whole(output, pieces)


def _save(tour: Walk, format: str, look: Look, name: str, quiet: bool) -> None:
    from .._system.files import file_name, write_whole

    pieces, size = write.write(tour, format, look), write.expected_size(tour, format, look)
    with leaving_tidily(), Meter(not quiet) as meter:
        write_whole(file_name(name), meter.writing(pieces, size), size)


def show(tour: Walk, format: str, look: Look = PLAIN, quiet: bool = False) -> None:
    """Write to standard output; to a terminal, with ranks and files and never a huge board."""
    rows, cols = look.part_of(tour.board)
    look.check_labels(len(tour))
    if not is_terminal(sys.stdout):
        pieces = write.write_bare(tour, format, look)
        with Meter(not quiet) as meter:
            emit(meter.writing(pieces, write.expected_size(tour, format, look)))
    elif not text.fits_a_screen(len(rows), len(cols)):
        _show_grid(tour, rows[: min(tour.board.height, text.CORNER)], cols[: text.CORNER], look)
        part = "" if tour.board.geometry.layers else ", or see a part with --window"
        say(f"That is the top left corner. Save it all with -o FILE{part}.")
    elif format == "grid":
        _show_grid(tour, rows, cols, look)
    else:
        emit(write.write_bare(tour, format, look))


def _show_grid(tour: Walk, rows: range, cols: range, look: Look) -> None:
    """In strips that fit the terminal, one below another, since a wrapped grid is unreadable."""
    if tour.board.geometry.layers:
        for layer, top in enumerate(rows[:: tour.board.height]):
            part = range(top, min(top + tour.board.height, rows.stop)), cols
            grid = b"".join(text.write_grid(tour, part, look.labels)).lstrip(b"\n")
            emit([b"\n" * (layer > 0), b"layer %d\n" % layer, grid])
        return
    room = os.get_terminal_size(sys.stdout.fileno()).columns or _USUAL_COLUMNS
    has_colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM", "dumb") != "dumb"
    marks = {len(tour): _END_MARK, 1: _START_MARK} if has_colour else {}
    emit(["\n".join(text.ranked_strips(tour, rows, cols, room, marks, look.labels)).encode()])
