"""Makes puzzles with one solution, and grades them by the reasoning that they need."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from .._core.proofs.reasoning import Reasoner
from .._core.watch import Watch
from .._engines.audit import audited
from .._engines.solver import find_route, solve_task
from .._errors import InputError, SearchLimitError
from .._model.limits import CLUE_SQUARES
from .._model.notation import Square, check_choice
from .._model.options import Options
from .._model.seeds import Chance, digest_of
from .._model.task import Task
from .._model.walk import Walk
from .._proofs import obstacle
from .planner import count_task
from .stores.memory import Store

DIFFICULTIES = ("easy", "medium", "hard")
MOST_SQUARES = 1024
MOST_PUZZLES = 1000

_EASY, _MEDIUM, _HARD = range(3)  # the reasoner's levels
_TRIES = 200


def make_puzzle(task: Task, difficulty: str, seed: object, watch: Watch) -> Walk:
    """The solution, on the board with its clues."""
    return make_puzzles(task, difficulty, seed, watch, 1)[0]


def make_puzzles(task: Task, difficulty: str, seed: object, watch: Watch, count: int) -> list[Walk]:
    """No two have the same solution."""
    check_choice(difficulty, DIFFICULTIES, "difficulty")
    board = task.board
    if board.area > MOST_SQUARES:
        raise InputError(
            f"{board.words} is past the limit of {MOST_SQUARES:,} squares for a puzzle"
        )
    if not 0 < count <= MOST_PUZZLES:
        raise InputError(f"the number of puzzles must be from 1 to {MOST_PUZZLES:,}")
    made = list(islice(_puzzles(task, DIFFICULTIES.index(difficulty), seed, watch), count))
    if not made:
        cause = "has too many clues" if board.clues else "is too small"
        raise InputError(
            f"this {board.size} board {cause} for a {difficulty} puzzle; try an easier one"
        )
    if len(made) < count:
        raise SearchLimitError(
            f"gave up after {len(made):,} of {count:,} puzzles: {_TRIES} more tries found no "
            f"{difficulty} one with another solution",
            watch.stats(),
        )
    return made


def _puzzles(task: Task, level: int, seed: object, watch: Watch) -> Iterator[Walk]:
    """Until so many tries in a row fail."""
    board, chance, used, failures = task.board, Chance(digest_of(seed)), set(), 0
    reasoner, squares = board.core(Reasoner)(board.graph()), list(board.each_square())
    ends = [1] * bool(task.closed or task.start) + [board.squares] * task.closed
    spares = sorted(set(range(1, board.squares + 1)) - {*board.clues, *ends})
    while (failures := failures + 1) <= _TRIES:
        tour = _some_tour(task, chance.shuffled(squares)[:8], chance.below(2**64), watch)
        if (path := bytes(tour.batch(0))) in used:
            continue
        clues, spare = dict(enumerate(tour, 1)), chance.shuffled(spares)
        # Looking ahead is slow, so the quick rules thin the clues out first.
        for rules in range(min(level, _MEDIUM), level + 1):
            reasoner.thin_out(clues, spare, rules, watch)
        if level == _EASY or not reasoner.solves(clues, level - 1, watch):
            found = board.with_clues(dict(sorted(clues.items())))
            solved = Task(found, task.start, task.end, task.closed, board.clues)
            yield Walk(found, audited(tour.route, solved), watch.stats())
            used.add(path)
            failures = 0


def _some_tour(task: Task, starts: list[Square], seed: int, watch: Watch) -> Walk:
    """A puzzle's tour should not always begin in the corner."""
    options = Options("auto" if task.clues else "random", seed=seed)
    for start in [] if task.start else starts:
        case = task.pinned(1, start)
        if not obstacle(case) and (route := find_route(case, options, watch)):
            return Walk(task.board, route, watch.stats())
    return solve_task(task, options, watch)


def grade_of(task: Task, watch: Watch) -> str:
    watch.method = "clues"
    if task.board.area <= CLUE_SQUARES:
        reasoner = task.board.core(Reasoner)(task.board.graph())
        for level in _EASY, _MEDIUM:
            if reasoner.solves(task.board.clues, level, watch):
                return DIFFICULTIES[level]
    solve_task(task, Options("auto"), watch)
    if count_task(task, Store(), 2, watch) > 1:
        raise InputError("the puzzle has several solutions, so it has no grade; add a clue")
    return DIFFICULTIES[_HARD]
