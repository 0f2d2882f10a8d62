"""From the options of `compare` to its experiments, each with the labels that tell it apart."""

from __future__ import annotations

import os
import re
from argparse import Namespace

from ..._api import compare
from ..._board import board_of as as_board
from ..._engines.experiments.trials import Experiment, Limits
from ..._engines.experiments.watching import check_watchable
from ..._errors import InputError, shown
from ..._model.shape import Shape
from ..arguments import board_of, name_or_rule, names_a_rule
from .results import Labels

Plan = list[tuple[Experiment, Labels]]  # of one board

_LONGEST_RANGE = 10_000


def labelled_plans(options: Namespace, limits: Limits) -> list[Plan]:
    boards, methods = _boards(options), _words(options.methods)
    ties = None if options.ties is None else _words(options.ties)
    loaded = {word: name_or_rule(word) for word in [*methods, *(ties or ())]}
    starts = compare.CORNER if options.start is None else [options.start]
    plans = compare.plan_all(
        [as_board(board) for _, board in boards],
        [loaded[word] for word in methods],
        "all" if options.all_starts else starts,
        ties and [loaded[word] for word in ties],
        options.order,
        1 if options.trials is None else options.trials,
        options.seed or 0,
        options.closed,
        limits.overall,
    )
    compare.check_plans(plans, options.estimate, options.each)
    # Rules of one name, as from several students' files, go by the words that named them.
    rules = {id(rule): word for word, rule in loaded.items() if names_a_rule(word)}
    is_ambiguous = len({getattr(loaded[w], "__name__", "") for w in rules.values()}) < len(rules)

    def labels_of(file: str, experiment: Experiment) -> Labels:
        how = experiment.options
        if options.depths:
            check_watchable(experiment.task(0), how)
        word = rules[id(how.rule.function)] if how.rule and is_ambiguous else ""
        method, ties = (
            (how.name, word or how.ties_name) if how.ties_name else (word or how.name, "")
        )
        return Labels(file, experiment.board.size, method, ties)

    return [
        [(experiment, labels_of(file, experiment)) for experiment in plan]
        for (file, _), plan in zip(boards, plans, strict=True)
    ]


def _boards(options: Namespace) -> list[tuple[str, Shape]]:
    """Each with the name of its file, if it has one."""
    for taken in options.board, options.holes:  # which take the sizes that follow them too
        while taken and re.fullmatch(r"[\d.x×]+", taken[-1]) and not os.path.exists(taken[-1]):
            options.size.insert(0, taken.pop())
    if not (options.size or options.board):
        raise InputError("give a size, such as 8 or 5x6, or --board FILE")
    given = [("", size) for word in options.size for size in _sizes(word)]
    boards = []
    for file, size in [*given, *((file, None) for file in options.board)]:
        try:
            board = board_of(Namespace(**{**vars(options), "board": None if size else file}), size)
        except InputError as error:
            raise InputError(f"{file}: {error}") if file not in str(error) else error from None
        assert board is not None
        boards.append((file, board))
    return boards


def _words(text: str) -> list[str]:
    return [word.strip() for word in text.split(",")]


def _sizes(word: str) -> list[str]:
    if not (found := re.fullmatch(r"(.*?)(\d{1,10})\.\.(\d{1,10})(.*)", word)):
        return [word]
    sides = range(int(found[2]), int(found[3]) + 1)
    if not 0 < len(sides) <= _LONGEST_RANGE:
        raise InputError(f"the range {shown(word)} must rise, by less than {_LONGEST_RANGE:,}")
    return [f"{found[1]}{side}{found[4]}" for side in sides]
