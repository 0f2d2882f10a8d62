"""Tours of a small board that one pass finds. The general way's Python code takes far longer.

It keeps the board's tables from call to call, and never a tour. Whatever it cannot answer at
once, a bad argument too, it leaves to the general way.
"""

cimport cython
from cpython.long cimport PyLong_AsUnsignedLongLongMask

from ..arena cimport Arena
from ..bits cimport clock_seconds
from ..graph cimport Graph
from ..moves cimport Vertex
from ..route cimport Listed, new_tour
from ..watch cimport Watch
from .abreast cimport Passes
from .trials cimport Pass

from ..._errors import InputError, Stats
from ..measure.audit import is_tour


@cython.final
cdef class Shortcut:
    cdef object kind, shape, method
    cdef object rows, cols, holes, leaper
    cdef Graph graph
    cdef Passes passes
    cdef Vertex corner  # the start if none is given, or 0

    def __init__(self, kind, shape, options, method):
        """`kind` is the class of tours, and `method` its name in their stats."""
        self.kind, self.shape, self.method, self.graph = kind, shape, method, shape.graph()
        self.rows, self.cols = shape.rows, shape.cols
        self.holes, self.leaper = shape.mask, shape.leaper
        self.passes = Passes(self.graph, options)
        self.corner = self.graph.first if self.holes is None and self.leaper == (1, 2) else 0

    def tour(self, start, seed, Watch watch):
        """Or None."""
        cdef Pass run
        cdef Listed route = self.prepare(&run, start, seed, watch)
        if route is None:
            return None
        self.passes.make(&run, 1)
        return self.finish(&run, route, self.stats(watch, 1))

    def tours(self, list starts, list seeds, Watch watch):
        cdef Arena scratch = Arena()
        cdef Pass* runs = <Pass*>scratch.zeroed(len(starts), sizeof(Pass))
        cdef size_t count = 0
        cdef Py_ssize_t index
        cdef list found = [None] * len(starts)
        for index in range(len(starts)):
            found[index] = self.prepare(runs + count, starts[index], seeds[index], watch)
            count += found[index] is not None
        with nogil:
            self.passes.make(runs, count)
        stats = self.stats(watch, max(count, 1u))
        for index in range(len(starts)):
            if found[index] is not None:
                found[index] = self.finish(runs, found[index], stats)
                runs += 1
        return found

    cdef Listed prepare(self, Pass* run, start, seed, Watch watch):
        run.start, run.seed = self.corner if start is None else self.read(start), 0
        if not run.start or watch.max_nodes < self.graph.size:
            return None
        if (type(seed) is not int) if self.passes.ranking.seeded else (seed is not None):
            return None
        if seed is not None:
            run.seed = PyLong_AsUnsignedLongLongMask(seed)
        cdef Listed route = self.graph.blank_route()
        run.path = route.cells
        return route

    cdef Vertex read(self, square) except? 0:
        cdef Vertex vertex = self.graph.find(square)
        if not vertex and hasattr(square, "__len__"):  # an iterator could not be read again
            try:
                vertex = self.graph.read(self.shape.read(square, "the start"))
            except InputError:
                pass
        return vertex if self.graph.present[vertex] else 0

    cdef object stats(self, Watch watch, size_t sharers):
        cdef double seconds = (clock_seconds() - watch.started) / sharers
        return tuple.__new__(Stats, (self.method, self.graph.size, 0, seconds))

    cdef object finish(self, const Pass* run, Listed route, stats):
        """None unless it passes the check that `audited` makes."""
        if run.length < self.graph.size or route.cells[0] != run.start:
            return None
        if not is_tour(route, self.rows, self.cols, self.holes, self.leaper):
            return None
        return new_tour(self.kind, self.shape, route, stats)


def alike(list requests, Py_ssize_t first, Py_ssize_t most, start, seed):
    """The starts and seeds of the requests from the first on that differ in nothing else."""
    model, starts, seeds, shared = requests[first], [], [], None
    if isinstance(model, dict):
        shared = [item for item in model.items() if item[0] not in ("start", "seed")]
    for request in requests[first:first + most]:
        if request is not model and not (shared is not None and agrees(request, shared)):
            break
        starts.append(start if shared is None else request.get("start", start))
        seeds.append(seed if shared is None else request.get("seed", seed))
    return starts, seeds


cdef bint agrees(request, list shared) except -1:
    if type(request) is not dict:
        return False
    cdef dict given = request
    for name, value in shared:
        if given.get(name, shared) is not value:
            return False
    return len(given) == len(shared) + ("start" in given) + ("seed" in given)
