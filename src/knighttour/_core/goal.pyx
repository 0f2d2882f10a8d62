"""What is asked of a tour on a graph."""

cimport cython

from .arena cimport Arena
from .graph cimport Graph
from .moves cimport Vertex


@cython.final
cdef class Goal(Arena):
    def __init__(
        self, Graph graph, start=None, end=None, bint closed=False, clues=None, symmetry=None
    ):
        """The ends are squares, and `clues` maps steps from 1 to squares."""
        self.graph, self.closed, self.symmetry = graph, closed, symmetry
        self.start = 0 if start is None else graph.read(start)
        self.end = 0 if end is None else graph.read(end)
        if clues:
            self.clue = <Vertex*>self.zeroed(graph.size, sizeof(Vertex))
            for step, square in clues.items():
                self.clue[step - 1] = graph.read(square)

    @property
    def parity(self):
        """1 if the colours give an odd length to all that fits it, 0 if an even one; or None."""
        if self.graph.has_colours and self.closed:
            return 0
        if self.graph.has_colours and self.start and self.end:
            return int(self.graph.colour(self.start) == self.graph.colour(self.end))
        return None
