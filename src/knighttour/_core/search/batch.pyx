"""Tours that a listing found together. A tour's Python code would take longer than its search."""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.object cimport PyTypeObject
from libc.string cimport memcpy

from ..bits cimport i32, u8, u32, u64
from ..moves cimport Cell, Square
from ..problem cimport Problem
from ..route cimport Listed, blank_route

cdef extern from "Python.h":
    object PyType_GenericAlloc(PyTypeObject* kind, Py_ssize_t items)

cdef struct Name:
    char text[15]
    u8 length


@cython.final
cdef class Batch(Arena):
    def __init__(self, Problem problem, u32 room):
        self.problem = problem
        self.cells = <Cell*>self.zeroed(room, problem.squares * sizeof(Cell))
        self.nodes = <u64*>self.zeroed(room, sizeof(u64))

    @staticmethod
    def of_one_square(Problem problem):
        cdef Batch batch = Batch(problem, 1)
        batch.add(&problem.start, 1)
        return batch

    def __len__(self):
        return self.count

    cdef Listed route(self, u32 index):
        cdef Listed route = blank_route(self.problem)
        cdef size_t squares = self.problem.squares
        memcpy(route.cells, self.cells + index * squares, squares * sizeof(Cell))
        route.listed_at = self.nodes[index]
        return route

    def one_by_one(self, bytes order):
        """Each tour as a batch of its own, after a key that sorts them by this order of moves."""
        cdef size_t squares = self.problem.squares, step
        cdef bytes place_of = bytes([order.index(move) for move in range(8)])
        cdef bytearray key
        cdef const Cell* path
        cdef Batch single
        cdef u32 index
        for index in range(self.count):
            path, key = self.cells + index * squares, bytearray(squares - 1)
            for step in range(squares - 1):
                key[step] = place_of[self.problem.move_to(path[step], path[step + 1])]
            single = Batch(self.problem, 1)
            single.add(path, self.nodes[index])
            yield key, single

    def routes(self):
        return [self.route(index) for index in range(self.count)]

    def tours(self, kind, shape, stats):
        """As `tour_of` makes them, one at a time so that their memory is used again."""
        cdef u32 index
        for index in range(self.count):
            tour = PyType_GenericAlloc(<PyTypeObject*>kind, 0)
            tour._shape, tour._route, tour._stats = shape, self.route(index), stats
            yield tour

    def lines(self, list names, u32 count):
        """The first tours, one a line. `names` has each square's, with a space, row by row."""
        cdef Name* name_of = <Name*>self.zeroed(self.problem.cells, sizeof(Name))
        cdef const Cell* cells = self.cells
        cdef size_t width = 0, step
        cdef i32 index
        cdef Cell cell
        cdef bytes name
        for index, name in enumerate(names):
            cell = self.problem.cell(Square(index // self.problem.cols, index % self.problem.cols))
            name_of[cell].length = len(name)
            memcpy(name_of[cell].text, <const char*>name, len(name))
            width += len(name) * self.problem.present[cell]
        # Names are copied whole, and the last may run over.
        cdef bytes text = PyBytes_FromStringAndSize(NULL, count * width + sizeof(Name))
        cdef char* out = text
        for _ in range(count):
            for step in range(self.problem.squares):
                memcpy(out, name_of + cells[step], sizeof(Name))
                out += name_of[cells[step]].length
            cells += self.problem.squares
            (out - 1)[0] = c"\n"
        return text[:count * width]
