"""A board with its holes and clues: as text, or as a picture for print."""

from __future__ import annotations

from ..._errors import InputError
from ..._model.geometry.piece import KNIGHT, one
from ..._model.notation import check_choice
from ..._model.shape import Shape
from ..marks import remark_for
from .look import FLAGS, PLAIN, Look
from .scenes.panels import Panels

FORMATS = ("grid", "svg", "png", "pdf", "tikz")
TEXT_SQUARES = 10**7
PICTURE_SIDE = 128
BETWEEN = b"\n\n"  # two drawn boards; one empty line lies between layers


def fits_a_picture(board: Shape, look: Look = PLAIN) -> bool:
    return Panels(board, look).side <= PICTURE_SIDE


def check_board(board: Shape, format: str, look: Look) -> None:
    check_choice(format, FORMATS, "format for a board")
    if format == "grid":
        look.refuse(FLAGS, f"for {', '.join(FORMATS[1:])}, not a drawn board")
        return
    look.refuse(("line_only",), "for a tour; a board has no line")
    look.check_labels(board.squares)
    if not fits_a_picture(board, look):
        raise InputError(f"a picture of a board has a limit of {PICTURE_SIDE} squares a side")


def write_board(board: Shape, format: str, look: Look = PLAIN) -> bytes:
    check_board(board, format, look)
    if format == "grid":
        return board_text(board).encode() + b"\n"
    from .pictures import checked, drawn
    from .scenes.board import board_scene

    scene = board_scene(board, checked(format, look, board))
    if format == "png" and not look.pixels:
        from .pictures.raster import printable_png

        return printable_png(scene, is_grey=not (look.color or look.background))
    piece = "" if board.leaper == KNIGHT else f", for {one(board.leaper)}"
    return drawn(scene, format, f"A{board.words[1:]}{piece}")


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
