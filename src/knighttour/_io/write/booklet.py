"""Puzzles on pages, and then their solutions."""

from __future__ import annotations

from collections.abc import Sequence

from ..._model.notation import check_choice
from ..._model.shape import Shape
from ..._model.walk import Walk
from .boards import check_board
from .look import FLAGS, PLAIN, Look

FORMATS = ("pdf", "tikz")


def check_booklet(board: Shape, format: str, look: Look = PLAIN) -> None:
    check_choice("tex" if format == "tikz" else format, ("pdf", "tex"), "format for a booklet")
    look.refuse(FLAGS.keys() - {"black_and_white", "color", "background"}, "not for a booklet")
    check_board(board, format, look)


def write_booklet(
    puzzles: Sequence[tuple[Walk, str]],
    format: str,
    look: Look = PLAIN,
    with_clues: bool = True,
    with_solutions: bool = True,
) -> bytes:
    """A puzzle is its solution, on the board with its clues; and its grade."""
    from .embedded import carried_path  # these need numpy, which a puzzle as text does not
    from .scenes.pages import booklet_pages, heading_for

    if format == "pdf":
        from .pictures.pdf import document
    else:
        from .pictures.tikz import document

    pages = booklet_pages(puzzles, look, with_clues, with_solutions)
    carried = "\n".join(carried_path(tour) for tour, _ in puzzles if with_solutions)
    return document(pages, heading_for(puzzles), carried)
