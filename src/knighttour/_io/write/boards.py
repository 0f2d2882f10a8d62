"""A board with its holes and clues: as text, or as a picture in black and white for print."""

from __future__ import annotations

from ..._errors import InputError
from ..._model.notation import check_choice
from ..._model.piece import KNIGHT, one
from ..._model.shape import Shape
from ..marks import leaper_remark
from .pictures.figures import Boxes, Figure, Scene, Text

FORMATS = ("grid", "svg", "png")
TEXT_SQUARES = 10**7
PICTURE_SIDE = 128

_MARGIN = 6  # pixels
_WHITE, _BLACK = "#fff", "#000"


def write_board(board: Shape, format: str) -> bytes:
    check_choice(format, FORMATS, "format for a board")
    if format == "grid":
        return board_text(board).encode() + b"\n"
    if max(board.rows, board.cols) > PICTURE_SIDE:
        raise InputError(f"a picture of a board has a limit of {PICTURE_SIDE} squares a side")
    if format == "png":
        from .pictures.raster import printable_png

        return printable_png(_scene(board))
    from .pictures.svg import document

    piece = "" if board.leaper == KNIGHT else f", for {one(board.leaper)}"
    return document(_scene(board), board.words.capitalize() + piece).encode()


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


def _scene(board: Shape) -> Scene:
    cell = max(12, min(48, 960 // max(board.rows, board.cols)))
    across, down, thin, rim = board.cols * cell, board.rows * cell, max(cell / 48, 1 / 3), cell / 32
    font = cell * min(0.5, 1.3 / len(str(board.squares)))

    def at(row: float, col: float, shift: float = 0) -> tuple[float, float]:
        return _MARGIN + col * cell + shift, _MARGIN + row * cell + shift

    width, height = across + 2 * _MARGIN, down + 2 * _MARGIN
    figures: list[Figure] = [
        Boxes([(0, 0)], (width, height), _WHITE),
        Boxes([at(0, 0, -rim)], (across + 2 * rim, down + 2 * rim), _BLACK),
        Boxes([at(0, 0, rim)], (across - 2 * rim, down - 2 * rim), _WHITE),
        Boxes([at(row, 0, -thin / 2) for row in range(1, board.rows)], (across, thin), _BLACK),
        Boxes([at(0, col, -thin / 2) for col in range(1, board.cols)], (thin, down), _BLACK),
        Boxes([at(*hole) for hole in board.each_hole()], (cell, cell), _BLACK),
    ]
    for step, (row, col) in board.clues.items():
        figures.append(Text(at(row + 0.5, col + 0.5), str(step), font, _BLACK))
    return Scene(width, height, figures)
