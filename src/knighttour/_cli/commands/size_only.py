"""`knighttour SIZE` without options, spared the third of its time that argparse would take."""

from __future__ import annotations

from ..._board import Board
from ..._errors import NoTourError
from ..._solver.solve import solve
from ..console import on_board, say
from ..output import show, summary


def run(arguments: list[str]) -> int:
    board = Board(" ".join(arguments))
    try:
        tour = solve(board)
    except NoTourError as error:
        raise on_board(error, board) from None
    show(tour, "grid")
    say(summary(tour))
    return 0
