"""Puts a graph's vertices in an order that gives the sweep few states.

The frontier is what the vertices so far lead to. Its states are estimated as a product: each of
its vertices may have no edge yet, one or two, as far as its edges behind and ahead allow.
"""

from __future__ import annotations

from collections.abc import Iterable
from heapq import nsmallest
from math import inf, prod
from typing import NamedTuple

from ..._core.frontier.layout import WIDEST_FRONTIER

_PAIRINGS = 2  # about how many states a vertex with one edge stands for; measured
_STATES_PER_TRY = 5000  # what trying one vertex is worth, in estimated states
_BEAMS = 1, 4, 16, 64
_MOST_TRIES = 150_000
_MOST_VERTICES = 1000  # for a search, where a set of them is an int
_STEPS_AHEAD = 8  # for which a beginning is charged its last states


class Rated(NamedTuple):
    is_too_wide: bool
    cost: float  # its states in all
    peak: float  # and at the worst step
    width: int
    order: list[int]


class _Beginning(NamedTuple):
    promise: float  # the lower the better
    cost: float  # its states so far
    states: float
    reached: int
    order: tuple[int, ...]


def narrowest(size: int, edges: Iterable[tuple[int, int]], orders: Iterable[list[int]]) -> Rated:
    """The best of these orders, or one from a search if that is worth its time."""
    near: list[set[int]] = [set() for _ in range(size)]
    for one, other in edges:
        near[one].add(other)
        near[other].add(one)
    ways = [[_ways(behind, len(its) - behind) for behind in range(len(its) + 1)] for its in near]
    best = min(_rated(near, ways, order) for order in orders)
    for beam in _BEAMS if size <= _MOST_VERTICES else ():
        if beam * size * best.width > min(best.cost / _STATES_PER_TRY, _MOST_TRIES):
            break
        best = min(best, _rated(near, ways, _search(near, ways, beam)))
    return best


def _ways(behind: int, ahead: int) -> float:
    return max(1, (ahead >= 2) + _PAIRINGS * (ahead >= 1) + (behind >= 2)) if behind else 1


def _rated(near: list[set[int]], ways: list[list[float]], order: list[int]) -> Rated:
    behind: dict[int, int] = {}  # by vertex of the frontier
    done, states, width = set(), [], 0
    for vertex in order:
        done.add(vertex)
        behind.pop(vertex, None)
        for other in near[vertex] - done:
            behind[other] = behind.get(other, 0) + 1
        width = max(width, len(behind) + 1)
        if width > WIDEST_FRONTIER and len(near) > _MOST_VERTICES:  # no search will ask how bad
            return Rated(True, inf, inf, width, order)
        states.append(prod((ways[other][edges] for other, edges in behind.items()), start=1.0))
    return Rated(width > WIDEST_FRONTIER, sum(states), max(states), width, order)


def _search(near: list[set[int]], ways: list[list[float]], beam: int) -> list[int]:
    """Extend the few best beginnings by each vertex of their frontier, or at first by any."""
    masks = [sum(1 << other for other in its) for its in near]
    everything = (1 << len(near)) - 1
    beginnings = {0: _Beginning(0, 0, 1, 0, ())}  # by their vertices
    for _step in near:
        longer: dict[int, _Beginning] = {}
        for done in nsmallest(beam, beginnings, key=beginnings.__getitem__):
            _, cost, before, reached, order = beginnings[done]
            left = reached & ~done or everything ^ done
            while left:
                vertex = left.bit_length() - 1
                left ^= 1 << vertex
                states = before / ways[vertex][(masks[vertex] & done).bit_count()]
                for other in near[vertex]:
                    if not done >> other & 1:
                        behind = (masks[other] & done).bit_count()
                        states *= ways[other][behind + 1] / ways[other][behind]
                known = longer.get(done | 1 << vertex)
                if known is None or cost + states < known.cost:
                    longer[done | 1 << vertex] = _Beginning(
                        cost + _STEPS_AHEAD * states,
                        cost + states,
                        states,
                        reached | masks[vertex],
                        (*order, vertex),
                    )
        beginnings = longer
    return list(beginnings[everything].order)
