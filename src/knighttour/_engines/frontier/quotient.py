"""The tours that a group of turns leaves as they are, as tours of a smaller graph.

A square and its images are one vertex. If the group shifts a loop along itself, the tour is a
loop there, with an odd number of edges that *twist*, or lead from one copy of the graph to the
next. Otherwise it is a path between two pivots, or for an open tour between a pivot and an end.
A group of no turns gives the board's own graph, for any leaper.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations_with_replacement

from ..._core.frontier.layout import WIDEST_FRONTIER, Layout, Table
from ..._model.notation import Square
from ..._model.piece import side_of
from ..._model.shape import Shape
from ..._model.symmetry import Isometry, after, group_of
from ..._model.task import Task
from .narrowing import narrowest
from .tracing import Below, Move, path_along

_Edge = tuple[int, int, Move | None]  # two vertices, and a move that it stands for
_Pivots = list[Move]  # those of which one is an end; a square that stays put is a move to itself


class Quotient:
    def __init__(self, board: Shape, group: list[Isometry]) -> None:
        self.board, self.group = board, group
        self.squares: list[Square] = []  # one for each vertex
        self.vertex: dict[Square, int] = {}
        # The turns that alone give the group, and the squares to which they take those.
        self.shifts = [turn for turn in group if len(group_of(turn)) == len(group)]
        self.shifted: set[Square] = set()
        for square in board.each_square():
            if square not in self.vertex:
                self.vertex |= {board.image(square, turn): len(self.squares) for turn in group}
                self.shifted.update(board.image(square, turn) for turn in self.shifts)
                self.squares.append(square)

    def images(self, move: Move) -> set[Move]:
        """Each with its squares in order."""
        image = self.board.image
        pairs = ((image(move[0], turn), image(move[1], turn)) for turn in self.group)
        return {(min(pair), max(pair)) for pair in pairs}

    def keepers(self, move: Move) -> list[Isometry]:
        """The turns that take it onto itself."""
        return [t for t in self.group[1:] if {self.board.image(at, t) for at in move} == {*move}]

    @cached_property
    def moves(self) -> list[Move]:
        """One of each move and its images."""
        moves = ((square, other) for square in self.squares for other in self.board.moves(square))
        return sorted({min(self.images(move)) for move in moves})

    @cached_property
    def edges(self) -> list[_Edge]:
        """Not a move along an axis: a turn that keeps two steps in place keeps all."""
        edges = ((self.vertex[move[0]], self.vertex[move[1]], move) for move in self.moves)
        return [edge for edge in edges if edge[0] != edge[1] and not self.keepers(edge[2])]

    def graphs(self, task: Task, forced: Iterable[Move] = ()) -> Iterator[Graph]:
        """Their tours are the task's that use these moves, each once whatever its direction.

        With any turns, an open tour is one that does not close.
        """
        given = [square for square in (task.start, task.end) if square]
        if task.closed and len(given) == 2:
            forced = [*forced, (given[0], given[1])]
        ends = set() if task.closed else {self.vertex[square] for square in given}
        moves = {min(self.images(move)) for move in forced}
        needed, others = self._pivots(moves)
        moves.difference_update(pivots[0] for pivots in needed)
        if not moves.issubset(move for _, _, move in self.edges):
            return
        if task.closed:
            yield from (Graph(self, moves, pivots) for pivots in self._loops(needed, others))
        elif len(self.group) == 1:
            yield from self._plain_paths(moves, ends)
        elif len(self.group) == 2 and len(pivots := needed or others) == 1:
            closing = [int(self.board.is_move(at, self._last(at))) for at in self.squares]
            if not any(closing[end] or self.keepers((self.squares[end],) * 2) for end in ends):
                yield Graph(self, moves, pivots, ends, closing, [1 - len(ends), 0])

    def _last(self, square: Square) -> Square:
        return self.board.image(square, self.group[-1])

    def _plain_paths(self, forced: set[Move], ends: set[int]) -> Iterator[Graph]:
        sides = [side_of(square, self.board.leaper) for square in self.squares]
        surplus = len(sides) - 2 * sum(sides)
        spare = [1 + surplus, 1 - surplus]
        for end in ends:
            spare[sides[end]] -= 1
        if min(spare) >= 0:
            yield Graph(self, forced, [], ends, sides, spare)

    def _loops(self, needed: list[_Pivots], others: list[_Pivots]) -> Iterator[list[_Pivots]]:
        """No pivots, if one turn can shift a loop; and each two whose turns give the group."""
        if self.shifts and not needed:
            ends = self.squares[0], self.board.image(self.squares[0], self.shifts[0])
            if sum(side_of(end, self.board.leaper) for end in ends) % 2 == len(self.squares) % 2:
                yield []
        for more in combinations_with_replacement(others, max(2 - len(needed), 0)):
            pivots = [*needed, *more]
            turns = [turn for choice in pivots for turn in self.keepers(choice[0])]
            if len(turns) == 2 and len(group_of(*turns)) == len(self.group):
                yield pivots

    def _pivots(self, forced: set[Move]) -> tuple[list[_Pivots], list[_Pivots]]:
        """Those that a tour must have, one by one, and the others by their kind of turn."""
        needed = [[(at, at)] for at in self.squares if self.keepers((at, at))]
        others = defaultdict(list)
        for move in self.moves:
            if (
                self.vertex[move[0]] == self.vertex[move[1]]
                and len(turns := self.keepers(move)) == 1
            ):
                if move in forced:
                    needed.append([move])
                else:
                    others[self._kind(turns[0])].append(move)
        return needed, list(others.values())

    def _kind(self, turn: Isometry) -> Isometry:
        """The same for a pivot and its images."""
        return min(t for t in self.group if any(after(t, g) == after(g, turn) for g in self.group))


class Graph:
    """One case, for the sweep. A pivot is a further vertex, at which the path ends."""

    def __init__(
        self,
        quotient: Quotient,
        forced: set[Move],
        pivots: list[_Pivots],
        ends: Collection[int] = (),
        colours: Sequence[int] = (),
        spare: Sequence[int] = (0, 0),
    ) -> None:
        """`spare` counts the ends that may lie on any vertex of colour 0, and of colour 1."""
        self._quotient, self._colours, self._spare = quotient, dict(enumerate(colours)), spare
        self._twisted = len(quotient.group) > 1 and not pivots
        # Two ends with the same choices find each tour from both sides.
        self.repeats = 2 if pivots[1:] and pivots[0] is pivots[1] else 1
        self._edges = [edge for edge in quotient.edges if edge[2] not in forced]
        places = list(quotient.squares)
        for move in sorted(forced):  # a vertex in the middle of an edge makes a tour use it
            one, other = (quotient.vertex[square] for square in move)
            self._edges += [(one, len(places), move), (len(places), other, None)]
            places.append(move[0])
        images = [[quotient.board.image(at, turn) for turn in quotient.group] for at in places]
        keys = [min(each) for each in images], [min(at[::-1] for at in each) for each in images]
        orders = (sorted(range(len(places)), key=key.__getitem__) for key in keys)
        best = narrowest(len(places), [edge[:2] for edge in self._edges], orders)
        for end, choice in enumerate(pivots, len(places)):
            self._edges += [(quotient.vertex[move[0]], end, move) for move in choice]
        self._order = [*best.order, *range(len(places), len(places) + len(pivots))]
        self._ends = [*ends, *self._order[len(places) :]]
        self.fits = best.width + len(pivots) <= WIDEST_FRONTIER
        self.peak = best.peak  # of its states, as estimated for a loop

    def layout(self) -> Layout:
        place = {vertex: number for number, vertex in enumerate(self._order)}
        shifted = self._quotient.shifted
        edges: list[list[tuple[int, int, bool]]] = [[] for _ in place]
        for name, (one, other, move) in enumerate(self._edges):
            twists = bool(self._twisted and move and (move[0] in shifted) != (move[1] in shifted))
            edges[place[one]].append((place[other], name, twists))
            edges[place[other]].append((place[one], name, twists))
        colours = [self._colours.get(vertex, 1) for vertex in self._order]
        return Table(edges, colours, {place[end] for end in self._ends}, self._spare, self._twisted)

    def path(self, task: Task, edges: list[tuple[int, int]], below: Below) -> list[Square]:
        """The tour whose edges a walk back through the sweep names."""
        moves = (self._edges[name][2] for _, name in edges)
        lifted = (self._quotient.images(move) for move in moves if move and move[0] != move[1])
        return path_along(sorted(set().union(*lifted)), task, below)
