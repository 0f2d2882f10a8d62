"""Watches a search one node at a time, at no cost to searches that nobody watches."""

cimport cython

from ..arena cimport Arena
from ..bits cimport u8, u32
from ..engine cimport EXHAUSTED, RUNNING, Outcome
from ..graph cimport Graph
from ..moves cimport Vertex
from ..search.accessibility cimport TAKEN, count_in, count_neighbours, give_back, take
from ..search.backtrack cimport Backtracking
from ..search.queue cimport MoveQueue, first_move, is_empty, later_moves, no_moves
from ..watch cimport Watch

from collections import namedtuple

from ..._errors import SearchLimitError

Event = namedtuple("Event", "action step square candidates", module=__name__)
Event.__doc__ = "A square is placed or taken back, and these (square, accessibility) are next."


@cython.final
cdef class Trace(Arena):
    """An iterator of events. It keeps a board of its own, which a search may run ahead of."""

    cdef readonly Backtracking search
    cdef readonly Outcome outcome
    cdef object later
    cdef Watch watch
    cdef Graph graph
    cdef Vertex* path
    cdef MoveQueue* untried  # by depth
    cdef u32 depth
    cdef u8* access

    def __init__(self, Backtracking search, later, Watch watch):
        """`later` yields searches of the same board, to go on with if this one fails."""
        self.search, self.later, self.watch, self.graph = search, later, watch, search.graph
        self.path = <Vertex*>self.zeroed(self.graph.size, sizeof(Vertex))
        self.untried = <MoveQueue*>self.zeroed(self.graph.size + 1, sizeof(MoveQueue))
        self.access = <u8*>self.zeroed(self.graph.room, 1)
        count_neighbours(self.graph, self.access)

    def __iter__(self):
        return self

    def __next__(self):
        if self.outcome == RUNNING and self.search.nodes and not self.depth:
            search = next(self.later, None)
            self.search, self.outcome = search or self.search, RUNNING if search else EXHAUSTED
        if self.outcome != RUNNING:
            raise StopIteration
        try:
            self.watch.check()
        except SearchLimitError as error:
            error._route = self.search.standing()
            raise
        return self.take_back() if is_empty(self.untried[self.depth]) else self.place()

    def unvisited_neighbours(self):
        """Of the square just placed, as [row, col, accessibility]; those that are cut too."""
        cdef Vertex target
        cdef int move
        found = []
        for move in range(self.graph.degree()):
            target = self.graph.neighbour(self.search.tip(), move)
            if self.access[target] < TAKEN:
                found.append([*self.graph.name(target), self.access[target]])
        return found

    cdef object place(self):
        self.outcome = self.search.explore(self.search.nodes + 1)
        self.untried[self.depth] = later_moves(self.untried[self.depth])
        self.path[self.depth] = self.search.tip()
        take(self.graph, self.access, self.search.tip())
        self.depth += 1
        self.search.list_to_try(self.untried + self.depth)
        self.watch.nodes += 1
        return self.event("place", self.depth)

    cdef object take_back(self):
        self.depth -= 1
        give_back(self.graph, self.access, self.path[self.depth])
        self.watch.backtracks += 1
        return self.event("take back", self.depth + 1)

    cdef object event(self, str action, u32 step):
        cdef MoveQueue moves = self.untried[self.depth] if self.depth else no_moves()
        cdef Vertex target
        candidates = []
        while not is_empty(moves):
            target = self.graph.neighbour(self.path[self.depth - 1], first_move(moves))
            candidates.append((self.graph.public_name(target), count_in(self.access[target])))
            moves = later_moves(moves)
        square = self.graph.public_name(self.path[step - 1])
        return tuple.__new__(Event, (action, step, square, candidates))
