"""`compare --depths`: the nodes of each search at each step."""

from __future__ import annotations

from collections import Counter
from itertools import zip_longest
from typing import NamedTuple

from ..._engines.experiments.trials import Experiment, Limits
from ..._engines.experiments.watching import added, tally_depths
from ..console import status_words
from . import layout
from .results import Labels, json_lines, method_names

_FIELDS = ("board", "method", "ties", "step", "nodes")


class Profile(NamedTuple):
    """Of one experiment, summed over its starts."""

    labels: Labels
    nodes: list[int]
    status: str


def profile_of(experiment: Experiment, labels: Labels, limits: Limits) -> Profile:
    nodes: list[int] = []
    ended: Counter[str] = Counter()
    for start in range(len(experiment.starts)):
        watch = limits.new_watch()
        more, status = tally_depths(experiment.task(start), experiment.options, watch)
        nodes = added(nodes, more)
        ended[status] += 1
        limits.overall.nodes += watch.nodes
        limits.overall.check()
    status = status_words(ended.total(), ended["solved"], ended["no tour"])
    return Profile(labels, nodes, status)


def names_of(profiles: list[Profile]) -> list[str]:
    """The method, with the board and the ties where those differ."""
    every = [profile.labels for profile in profiles]
    has_boards = len({labels.board_name for labels in every}) > 1
    return [
        f"{labels.board_name} {name}" if has_boards else name
        for labels, name in zip(every, method_names(every), strict=True)
    ]


def write(profiles: list[Profile], format: str) -> str:
    if format in layout.FOR_READING:
        columns = [[f"{count:,}" for count in profile.nodes] for profile in profiles]
        steps = enumerate(zip_longest(*columns, fillvalue=""), 1)
        lines = [["step", *names_of(profiles)], *([str(step), *cells] for step, cells in steps)]
        lines.append(["all", *(f"{sum(profile.nodes):,}" for profile in profiles)])
        lines.append(["status", *(profile.status for profile in profiles)])
        return layout.FOR_READING[format](lines, ())
    rows = [
        (labels.board_name, labels.method, labels.ties or None, step, count)
        for labels, nodes, _ in profiles
        for step, count in enumerate(nodes, 1)
    ]
    if format == "json":
        return json_lines(dict(zip(_FIELDS, row, strict=True)) for row in rows)
    return layout.comma_separated([_FIELDS, *rows])
