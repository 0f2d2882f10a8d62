"""A board with its holes and clues: as text, or as a picture in black and white for print."""

from __future__ import annotations

from ..._errors import InputError
from ..._model.geometry.piece import KNIGHT, one
from ..._model.notation import Square, check_choice
from ..._model.shape import Shape
from ..marks import remark_for
from .pictures.figures import Boxes, Figure, Scene, Text
from .pictures.panels import Panels

FORMATS = ("grid", "svg", "png")
TEXT_SQUARES = 10**7
PICTURE_SIDE = 128

_MARGIN = 6  # pixels
_WHITE, _BLACK = "#fff", "#000"


def fits_a_picture(board: Shape) -> bool:
    return Panels(board).side <= PICTURE_SIDE


def write_board(board: Shape, format: str) -> bytes:
    check_choice(format, FORMATS, "format for a board")
    if format == "grid":
        return board_text(board).encode() + b"\n"
    if not fits_a_picture(board):
        raise InputError(f"a picture of a board has a limit of {PICTURE_SIDE} squares a side")
    if format == "png":
        from .pictures.raster import printable_png

        return printable_png(_scene(board))
    from .pictures.svg import document

    piece = "" if board.leaper == KNIGHT else f", for {one(board.leaper)}"
    return document(_scene(board), f"A{board.words[1:]}{piece}").encode()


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
    lines = [" ".join(row) if board.cols > 1 else f"| {row[0]} |" for row in rows]
    layers = (lines[top : top + board.height] for top in range(0, board.rows, board.height))
    return remark_for(board.geometry) + "\n\n".join(map("\n".join, layers))


def _scene(board: Shape) -> Scene:
    panels = Panels(board)
    cell, layers = max(12, min(48, 960 // panels.side)), range(panels.count)
    across, down = board.cols * cell, board.height * cell
    thin, rim = max(cell / 48, 1 / 3), cell / 32
    font = cell * min(0.5, 1.3 / len(str(board.squares)))

    def at(layer: int, row: float, col: float, shift: float = 0) -> tuple[float, float]:
        x, y = panels.place(layer, row, col)
        return _MARGIN + x * cell + shift, _MARGIN + y * cell + shift

    def corner(square: Square, shift: float = 0) -> tuple[float, float]:
        return at(*divmod(square[0], board.height), square[1], shift)

    width, height = panels.wide * cell + 2 * _MARGIN, panels.tall * cell + 2 * _MARGIN
    levels = [at(layer, row, 0, -thin / 2) for layer in layers for row in range(1, board.height)]
    uprights = [at(layer, 0, col, -thin / 2) for layer in layers for col in range(1, board.cols)]
    figures: list[Figure] = [
        Boxes([(0, 0)], (width, height), _WHITE),
        Boxes([at(n, 0, 0, -rim) for n in layers], (across + 2 * rim, down + 2 * rim), _BLACK),
        Boxes([at(n, 0, 0, rim) for n in layers], (across - 2 * rim, down - 2 * rim), _WHITE),
        Boxes(levels, (across, thin), _BLACK),
        Boxes(uprights, (thin, down), _BLACK),
        Boxes(list(map(corner, board.each_hole())), (cell, cell), _BLACK),
    ]
    for step, square in board.clues.items():
        figures.append(Text(corner(square, cell / 2), str(step), font, _BLACK))
    return Scene(width, height, figures)
