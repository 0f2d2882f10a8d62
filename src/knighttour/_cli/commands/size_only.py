"""`knighttour SIZE` without options, spared the third of its time that argparse would take."""

from __future__ import annotations

from ..._core.watch import Watch
from ..._engines.solver import solve_task
from ..._errors import NoTourError
from ..._model.notation import read_size
from ..._model.options import Options
from ..._model.shape import Shape
from ..._model.task import read_task
from ..console import on_board, say
from ..output import show, summary


def run(arguments: list[str]) -> int:
    board = Shape(*read_size(" ".join(arguments)))
    try:
        tour = solve_task(read_task(board, None, None, False), Options("auto"), Watch())
    except NoTourError as error:
        raise on_board(error, board, could_skip=True) from None
    show(tour, "grid")
    say(summary(tour))
    return 0
