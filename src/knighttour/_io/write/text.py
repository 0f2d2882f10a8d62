"""The text formats. The core writes the numbers; here they get their frames."""

from __future__ import annotations

from ..._core.text.write import grid_text, mark_unvisited, path_text
from ..._errors import InputError
from ..._model.notation import file_name
from .remarks import version_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import TypeVar

    from ..._model.walk import Walk

    _Item = TypeVar("_Item")

STEPS_SQUARES = 10_000
SHOWN_SQUARES = 10_000  # a larger board is cut to its corner for `str` and on a terminal
SHOWN_SIDE = 1000
CORNER = 8
_PIECE = 1 << 16  # squares


def tiles(rows: range, cols: range, size: int) -> Iterator[tuple[int, int, int, int]]:
    """Cut a window into (top, bottom, left, right) parts of bounded size, in reading order."""
    tall = max(1, size // len(cols))
    for top in range(rows.start, rows.stop, tall):
        for left in range(cols.start, cols.stop, size):
            yield top, min(top + tall, rows.stop), left, min(left + size, cols.stop)


def _formatted(
    work: Callable[[_Item], bytes], items: Iterable[_Item], squares: int
) -> Iterator[bytes]:
    if squares <= 4 * _PIECE:
        return map(work, items)
    from ..._system.threads import in_order

    return in_order(work, items)


def _grid_text(
    tour: Walk, top: int, bottom: int, left: int, right: int, width: int, ends_line: bool
) -> bytes:
    text = grid_text(tour.route, top, bottom, left, right, width, ends_line)
    if not tour.is_whole:
        mark_unvisited(text, tour.board.mask, tour.cols, top, left, right, width)
    return text


def write_grid(
    tour: Walk, window: tuple[range, range] | None = None, labels: list[str] | None = None
) -> Iterator[bytes]:
    """An empty line lies between a box's layers."""
    rows, cols = window or (range(tour.rows), range(tour.cols))
    width, height = len(str(len(tour))), tour.board.height
    cells = labels and _Cells(tour, labels, 1)

    def text_of(tile: tuple[int, int, int, int]) -> bytes:
        text = _grid_text(tour, *tile, width, tile[3] == cols.stop)
        if cells:
            ending = "\n" if tile[3] == cols.stop else " "
            text = "".join(line + ending for line in cells.lines(text, {})).encode()
        return b"\n" + text if tile[0] % height == tile[2] == 0 < tile[0] else text

    layers = (rows[top : top + height] for top in range(0, len(rows), height))
    parts = (tile for layer in layers for tile in tiles(layer, cols, _PIECE))
    return _formatted(text_of, parts, len(rows) * len(cols))


class _Cells:
    """Each step's number or label, in as many of a terminal's columns as the widest takes."""

    def __init__(self, tour: Walk, labels: list[str] | None, least: int) -> None:
        self.labels, self.widths = labels, {}
        if labels:
            from rich.cells import cell_len

            self.widths = {label: cell_len(label) for label in set(labels)}
        self.width = max(least, *self.widths.values() or [len(str(len(tour)))])

    def lines(self, grid: bytes, marks: dict[int, str]) -> Iterator[str]:
        """`marks` are templates for some steps."""
        for line in grid.decode().splitlines():
            yield " ".join(self._cell(word, marks) for word in line.split())

    def _cell(self, word: str, marks: dict[int, str]) -> str:
        if not word.isdecimal():
            return word.rjust(self.width)
        text = self.labels[int(word) - 1] if self.labels else word
        padding = " " * (self.width - self.widths.get(text, len(text)))
        return padding + marks.get(int(word), "{}").format(text)


def ranked_strips(
    tour: Walk, rows: range, cols: range, room: int, marks: dict[int, str], labels: list[str] | None
) -> Iterator[str]:
    """The grid with ranks and files, `room` characters wide at most, and templates for steps."""
    cells, margin = _Cells(tour, labels, len(file_name(cols[-1]))), len(str(tour.rows - rows[0]))
    width, digits = cells.width, len(str(len(tour)))
    count = -(-len(cols) // max(1, (room - margin - 2) // (width + 1)))
    for index in range(count):
        part = cols[len(cols) * index // count : len(cols) * (index + 1) // count]
        text = _grid_text(tour, rows.start, rows.stop, part.start, part.stop, digits, True)
        ranked = zip(rows, cells.lines(text, marks), strict=True)
        lines = [f"{tour.rows - row:>{margin}} | {line}" for row, line in ranked]
        lines.append(" " * margin + " +" + "-" * (len(part) * (width + 1)))
        lines.append(" " * (margin + 2) + "".join(f" {file_name(col):>{width}}" for col in part))
        yield "\n".join(lines) + "\n"


def fits_a_screen(rows: int, cols: int) -> bool:
    return rows * cols <= SHOWN_SQUARES and max(rows, cols) <= SHOWN_SIDE


def preview(tour: Walk) -> str:
    if fits_a_screen(tour.rows, tour.cols):
        return b"".join(write_grid(tour)).decode().rstrip("\n")
    corner = range(min(tour.board.height, CORNER)), range(min(tour.cols, CORNER))
    note = f"... the top left corner of {tour.board.size}; see window() and save()"
    return b"".join(write_grid(tour, corner)).decode() + note


def write_steps(tour: Walk) -> Iterator[bytes]:
    if tour.rows * tour.cols > STEPS_SQUARES:
        raise InputError(
            "the format steps draws the whole board after each move, so it has a limit of "
            f"{STEPS_SQUARES:,} squares; use grid or moves"
        )
    return _frames(tour)


def _frames(tour: Walk) -> Iterator[bytes]:
    """Each of a box's layers has its own line of columns."""
    height = tour.board.height
    margin, width = len(str(height - 1)), len(str(tour.cols - 1)) + 1
    heading, lines = " " * margin + "".join(f"{col:>{width}}" for col in range(tour.cols)), []
    for row in range(tour.rows):
        marks = ("O" if tour.board.has((row, col)) else "#" for col in range(tour.cols))
        lines += [heading] * (row % height == 0)
        lines.append(f"{row % height:>{margin}}" + "".join(mark.rjust(width) for mark in marks))
    frame = bytearray("\n".join([*lines, "", ""]), "ascii")
    for row, col in tour:
        line = row + row // height + 1
        frame[line * (len(heading) + 1) + margin + (col + 1) * width - 1] = ord("*")
        yield bytes(frame)


def _path(tour: Walk, format: str, ending: bytes) -> Iterator[bytes]:
    """The squares, with `ending` in place of the last one's separator."""

    height = tour.board.height if tour.board.geometry.layers else 0

    def piece(first: int) -> bytes:
        text = path_text(tour.route, first, min(_PIECE, len(tour) - first), format, height)
        return text if first + _PIECE < len(tour) else text[:-1] + ending

    return _formatted(piece, range(0, len(tour), _PIECE), len(tour))


def write_moves(tour: Walk) -> Iterator[bytes]:
    return _path(tour, "moves", b"\n")


def write_csv(tour: Walk) -> Iterator[bytes]:
    yield b"step,layer,row,col\n" if tour.board.geometry.layers else b"step,row,col\n"
    yield from _path(tour, "csv", b"\n")


def write_json(tour: Walk) -> Iterator[bytes]:
    import json

    head = {
        "format": version_of(tour),
        "rows": tour.board.height,
        "cols": tour.cols,
        "closed": tour.closed,
        **tour.board.geometry.arguments(),
        **({"skips": True} if tour.skips else {}),
        "holes": list(map(tour.board.public, tour.board.each_hole())),
    }
    tail = f', "bound": {tour.route.bound}' if tour.skips and tour.route.bound else ""
    tail += f', "stats": {json.dumps(tour.stats._asdict())}'
    return json_with_path(json.dumps(head), tour, tail)


def json_with_path(head: str, tour: Walk, tail: str = "") -> Iterator[bytes]:
    """Stream the JSON object `head` with the tour's path added."""
    yield f'{head[:-1]}, "path": ['.encode()
    yield from _path(tour, "json", f"]{tail}}}\n".encode())


WRITERS: dict[str, Callable[[Walk], Iterator[bytes]]] = {
    "grid": write_grid,
    "steps": write_steps,
    "moves": write_moves,
    "csv": write_csv,
    "json": write_json,
}
