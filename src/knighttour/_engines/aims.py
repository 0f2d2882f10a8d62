"""What a solve is for, beyond any one tour; and which search serves that."""

from __future__ import annotations

from .._errors import InputError
from .._model.notation import check_choice
from .._model.task import read_flag
from .solver import solve_task

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._core.watch import Watch
    from .._model.options import Options
    from .._model.task import Task
    from .._model.walk import Walk
    from .finishing import Prefix

MEASURES = ("crossings", "turns")
_LONGEST_LEAP = 32  # for crossings: the moves that cross one grow with its square


def read_aim(longest: object, fewest: object, uncrossed: object) -> str | None:
    """None, "longest", "uncrossed", or one of `MEASURES`."""
    longest, uncrossed = read_flag(longest, "longest"), read_flag(uncrossed, "uncrossed")
    skipping = "uncrossed" if uncrossed else "longest" if longest else None
    if fewest is None:
        return skipping
    check_choice(fewest, MEASURES, "measure for fewest")
    if skipping:
        raise InputError(f"fewest is for whole tours, so it cannot be given with {skipping}")
    return str(fewest)


def aimed_walk(
    task: Task, options: Options, watch: Watch, aim: str | None, prefix: Prefix | None
) -> Walk:
    if aim:
        check_aim(task, options, aim)
    if aim in MEASURES:
        from .best.fewest import fewest_walk

        return fewest_walk(task, options, watch, prefix, aim)
    if aim == "uncrossed" and task.board.squares > 2:  # one move crosses nothing
        from .best.uncrossed import uncrossed_walk

        return uncrossed_walk(task, options, watch, prefix)
    if prefix:
        return prefix.finished(options, watch, bool(aim))
    if aim:
        from .longest import longest_walk

        return longest_walk(task, options, watch)
    return solve_task(task, options, watch)


def check_aim(task: Task, options: Options, aim: str) -> None:
    name, geometry = "fewest" if aim in MEASURES else aim, task.board.geometry
    if options.name != "auto":
        raise InputError(f"{name} is for the method auto, not {options.name}")
    if task.clues or task.symmetry:
        given = "clues but the first and last step" if task.clues else "symmetry"
        raise InputError(f"{name} takes no {given}")
    if aim in ("crossings", "uncrossed"):
        from .._model.measures import check_crossings

        check_crossings(task.board)
    if aim == "crossings" and geometry.reach > _LONGEST_LEAP:
        raise InputError(f"fewest crossings is for leaps of up to {_LONGEST_LEAP} squares each way")
