"""The programs that we are timed beside. Our Python that states a puzzle is not their time."""

from __future__ import annotations

import ctypes
import functools
import itertools
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

import knighttour as kt

Square = tuple[int, int]


class Answer(NamedTuple):
    has_tour: bool | None  # None if it was stopped
    seconds: float


# A loop through one extra node, as in clingo's own examples of Hamiltonian cycles.
CIRCUIT = """
{ go(X, Y) : arc(X, Y) } = 1 :- node(X).
{ go(X, Y) : arc(X, Y) } = 1 :- node(Y).
reached(Y) :- go(0, Y).
reached(Y) :- go(X, Y), reached(X).
:- node(X), not reached(X).
#show go/2.
"""


@functools.cache
def _library() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        built, source = Path(folder, "textbook.so"), Path(__file__).with_name("textbook.c")
        compiler = os.environ.get("CC", "cc")
        subprocess.run([compiler, "-O3", "-shared", "-fPIC", source, "-o", built], check=True)
        return ctypes.CDLL(str(built))


def textbook(name: str, size: tuple[int, ...], *arguments: int) -> int:
    """Call a function of textbook.c on an empty board."""
    function, grid = getattr(_library(), name), np.zeros(size[0] * size[-1], np.intc)
    function.restype = ctypes.c_longlong
    return function(*size, ctypes.c_void_p(grid.ctypes.data), *arguments)


def outside(name: str) -> float | None:
    """The seconds of a program that was built elsewhere, run now; see docs/performance.md."""
    file = os.environ.get("KNIGHTTOUR_PEERS")
    command = json.loads(Path(file).read_text()).get(name) if file else None
    return command and float(subprocess.check_output(command, shell=True).split()[-1])


def _squares(board: kt.Board) -> list[Square]:
    return sorted(set(itertools.product(range(board.rows), range(board.cols))) - board.holes)


def clingo_on(board: kt.Board, start: Square, seconds: float) -> Answer:
    """Its time is that of grounding and solving."""
    import clingo

    node = {square: number for number, square in enumerate(_squares(board), 1)}
    arcs = [(node[s], node[t]) for s in node for t in board.moves(s)]
    arcs += [(0, node[start]), *((number, 0) for number in node.values())]
    facts = "".join(f"arc({source},{target})." for source, target in arcs)
    control, began = clingo.Control(), time.perf_counter()
    control.add("base", [], f"node(0..{len(node)}). {facts} {CIRCUIT}")
    control.ground([("base", [])])
    with control.solve(async_=True) as handle:
        has_tour = handle.get().satisfiable if handle.wait(seconds) else None
        return Answer(has_tour, time.perf_counter() - began)


def _distances(moves: dict[Square, list[Square]], source: Square) -> dict:
    found, queue = {source: 0}, [source]
    for square in queue:
        for target in moves[square]:
            if target not in found:
                found[target] = found[square] + 1
                queue.append(target)
    return found


def cadical_on(board: kt.Board, conflicts: int) -> Answer:
    """A variable for each square and step that the distances to the nearest clues allow.

    Its time is that of solving alone, with the clauses already loaded.
    """
    from pysat.card import CardEnc
    from pysat.solvers import Cadical195

    moves, clues = {square: board.moves(square) for square in _squares(board)}, board.clues
    away = {step: _distances(moves, square) for step, square in clues.items()}
    free, steps = set(moves) - set(clues.values()), range(1, len(moves) + 1)
    variable: dict[tuple[Square, int], int] = {}
    by_step: dict[int, list[int]] = {step: [] for step in steps}
    by_square: dict[Square, list[int]] = {square: [] for square in moves}
    for step in steps:
        near = [clue for clue in clues if clue < step][-1:] + [c for c in clues if c > step][:1]
        for square in [clues[step]] if step in clues else sorted(free):
            slack = [abs(step - clue) - away[clue].get(square, 10**6) for clue in near]
            if all(spare >= 0 and spare % 2 == 0 for spare in slack):
                variable[square, step] = number = len(variable) + 1
                by_step[step].append(number)
                by_square[square].append(number)
    top = len(variable)
    with Cadical195() as solver:
        for group in *by_step.values(), *by_square.values():
            if not group:
                return Answer(False, 0.0)
            solver.add_clause(group)
            at_most_one = CardEnc.atmost(group, 1, top, encoding=int(len(group) > 6))
            solver.append_formula(at_most_one.clauses)
            top = max(top, at_most_one.nv)
        for (square, step), number in variable.items():
            for other in filter(by_step.__contains__, (step - 1, step + 1)):
                beside = [variable[s, other] for s in moves[square] if (s, other) in variable]
                solver.add_clause([-number, *beside])
        solver.conf_budget(conflicts)
        began = time.perf_counter()
        return Answer(solver.solve_limited(), time.perf_counter() - began)
