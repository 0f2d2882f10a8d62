"""A board with its holes and clues: as text, or as a picture in black and white for print."""

from __future__ import annotations

from collections.abc import Iterator

from ..._errors import InputError
from ..._model.notation import check_choice
from ..._model.piece import KNIGHT, one
from ..._model.shape import Shape
from ..marks import leaper_remark

FORMATS = ("grid", "svg", "png")
TEXT_SQUARES = 10**7
PICTURE_SIDE = 128

_MARGIN = 6  # pixels
_PRINT_SCALE = 3  # a png has this many times the pixels, which is 300 dpi at the svg's size


def write_board(board: Shape, format: str) -> bytes:
    check_choice(format, FORMATS, "format for a board")
    if format == "grid":
        return board_text(board).encode() + b"\n"
    if max(board.rows, board.cols) > PICTURE_SIDE:
        raise InputError(f"a picture of a board has a limit of {PICTURE_SIDE} squares a side")
    return "".join(_svg(board)).encode() if format == "svg" else _png(board)


def board_text(board: Shape) -> str:
    if board.area > TEXT_SQUARES:
        raise InputError(f"a drawn board has a limit of {TEXT_SQUARES:,} squares")
    width = len(str(max(board.clues, default=0)))
    rows = [[".".rjust(width)] * board.cols for _ in range(board.rows)]
    for row, col in board.each_hole():
        rows[row][col] = "#".rjust(width)
    for step, (row, col) in board.clues.items():
        rows[row][col] = str(step).rjust(width)
    # With nothing between cells, each digit would be read as one.
    remark = "" if board.leaper == KNIGHT else leaper_remark(board.leaper)
    return remark + "\n".join(" ".join(row) if board.cols > 1 else f"| {row[0]} |" for row in rows)


class _Page:
    def __init__(self, board: Shape) -> None:
        self.cell = cell = max(12, min(48, 960 // max(board.rows, board.cols)))
        self.width, self.height = (n * cell + 2 * _MARGIN for n in (board.cols, board.rows))
        self.font = cell * min(0.5, 1.3 / len(str(board.squares)))
        self.thin, self.thick = cell / 48, cell / 16

    def place(self, row: float, col: float) -> tuple[float, float]:
        return _MARGIN + col * self.cell, _MARGIN + row * self.cell


def _svg(board: Shape) -> Iterator[str]:
    page = _Page(board)
    cell, size = page.cell, f'width="{page.width}" height="{page.height}"'
    piece = "" if board.leaper == KNIGHT else f", for {one(board.leaper)}"
    title = board.words.capitalize() + piece
    across, down = board.cols * cell, board.rows * cell
    yield f'<svg xmlns="http://www.w3.org/2000/svg" role="img" {size} '
    yield f'viewBox="0 0 {page.width} {page.height}">\n<title>{title}</title>\n'
    yield f'<rect {size} fill="#fff"/>\n<path stroke="#000" stroke-width="{page.thin:g}" d="'
    yield from ("M{} {}h{}".format(*page.place(row, 0), across) for row in range(1, board.rows))
    yield from ("M{} {}v{}".format(*page.place(0, col), down) for col in range(1, board.cols))
    yield '"/>\n<path d="'
    for hole in board.each_hole():
        yield "M{} {}".format(*page.place(*hole)) + f"h{cell}v{cell}h-{cell}z"
    yield f'"/>\n<rect x="{_MARGIN}" y="{_MARGIN}" width="{across}" height="{down}" fill="none" '
    yield f'stroke="#000" stroke-width="{page.thick:g}"/>\n'
    yield '<g font-family="Helvetica,Arial,sans-serif" text-anchor="middle" '
    yield f'font-size="{page.font:g}">\n'
    for step, (row, col) in board.clues.items():
        x, y = page.place(row + 0.5, col + 0.5)
        yield f'<text x="{x:g}" y="{y:g}" dy=".35em">{step}</text>\n'
    yield "</g>\n</svg>\n"


def _png(board: Shape) -> bytes:
    from PIL import Image, ImageDraw, ImageFont

    from .pictures.raster import encode

    page, scale = _Page(board), _PRINT_SCALE
    image = Image.new("L", (page.width * scale, page.height * scale), "white")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(page.font * scale)

    def at(row: float, col: float, shift: float = 0) -> list[float]:
        return [(value + shift) * scale for value in page.place(row, col)]

    thin, rim = max(1, round(page.thin * scale)), page.thick / 2
    for row in range(1, board.rows):
        pen.line(at(row, 0) + at(row, board.cols), "black", thin)
    for col in range(1, board.cols):
        pen.line(at(0, col) + at(board.rows, col), "black", thin)
    for row, col in board.each_hole():
        pen.rectangle(at(row, col) + at(row + 1, col + 1), "black")
    frame = at(0, 0, -rim) + at(board.rows, board.cols, rim)
    pen.rectangle(frame, None, "black", round(page.thick * scale))
    for step, (row, col) in board.clues.items():
        x, y = at(row + 0.5, col + 0.5)
        pen.text((x, y), str(step), "black", font, anchor="mm")
    return encode(image, "PNG", dpi=(300, 300))
