"""Makes puzzles with one solution, and grades them by the reasoning that they need."""

from __future__ import annotations

from .._core.proofs.reasoning import Reasoner
from .._core.watch import Watch
from .._engines.audit import audited
from .._engines.solver import find_route, solve_task
from .._errors import InputError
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

_EASY, _MEDIUM, _HARD = range(3)  # the reasoner's levels
_TRIES = 200


def make_puzzle(task: Task, difficulty: str, seed: object, watch: Watch) -> Walk:
    """The solution, on the board with its clues."""
    check_choice(difficulty, DIFFICULTIES, "difficulty")
    board, level, chance = task.board, DIFFICULTIES.index(difficulty), Chance(digest_of(seed))
    if board.area > MOST_SQUARES:
        raise InputError(
            f"{board.words} is past the limit of {MOST_SQUARES:,} squares for a puzzle"
        )
    reasoner, squares = board.core(Reasoner)(board.graph()), list(board.each_square())
    for _ in range(_TRIES):
        tour = _some_tour(task, chance.shuffled(squares)[:8], chance.below(2**64), watch)
        clues = dict(enumerate(tour, 1))
        kept = {*board.clues, *([1, len(tour)] if task.closed else [])}
        spare = chance.shuffled([step for step in clues if step not in kept])
        # Looking ahead is slow, so the quick rules thin the clues out first.
        for rules in range(min(level, _MEDIUM), level + 1):
            reasoner.thin_out(clues, spare, rules, watch)
        if level == _EASY or not reasoner.solves(clues, level - 1, watch):
            found = board.with_clues(dict(sorted(clues.items())))
            solved = Task(found, task.start, task.end, task.closed, board.clues)
            return Walk(found, audited(tour.route, solved), watch.stats())
    cause = "has too many clues" if board.clues else "is too small"
    raise InputError(
        f"this {board.size} board {cause} for a {difficulty} puzzle; try an easier one"
    )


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
