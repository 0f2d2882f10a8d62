"""Tours that a listing found together. A tour's Python code would take longer than its search."""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.object cimport PyObject
from libc.string cimport memcpy, memmove

from ..arena cimport Arena
from ..bits cimport has_references, i32, u8, u32, u64
from ..graph cimport Graph
from ..moves cimport MOVES, Square, Vertex
from ..route cimport Listed, new_tour

cdef struct Name:
    char text[15]
    u8 length


@cython.final
cdef class Batch(Arena):
    def __init__(self, Graph graph, u32 room):
        self.graph = graph
        self.memory = PyBytes_FromStringAndSize(NULL, room * sizeof(Vertex) * graph.size)
        self.cells = <Vertex*><char*>self.memory
        self.nodes = <u64*>self.zeroed(room, sizeof(u64))

    @staticmethod
    def of_one_square(Graph graph):
        cdef Batch batch = Batch(graph, 1)
        cdef Vertex vertex = graph.first
        while not graph.present[vertex]:
            vertex += 1
        batch.add(&vertex, 1)
        return batch

    def __len__(self):
        return self.count

    cdef Listed route(self, u32 index):
        cdef Listed route = self.graph.blank_route()
        self.write(index, route)
        return route

    def one_by_one(self, bytes order):
        """Each tour as a batch of its own, after a key that sorts them by this order of moves."""
        cdef size_t squares = self.graph.size, step
        cdef bytes place_of = bytes([order.index(move) for move in range(MOVES)])
        cdef bytearray key
        cdef const Vertex* path
        cdef Batch single
        cdef u32 index
        for index in range(self.count):
            path, key = self.cells + index * squares, bytearray(squares - 1)
            for step in range(squares - 1):
                key[step] = place_of[self.graph.move_to(path[step], path[step + 1])]
            single = Batch(self.graph, 1)
            single.add(path, self.nodes[index])
            yield key, single

    def after(self, places, Graph whole):
        """Each tour behind these squares, cut to the length of a tour of the whole board."""
        cdef Batch batch = Batch(whole, self.count)
        cdef size_t step, index, done = len(places), squares = whole.size
        for step in range(done if self.count else 0):
            batch.cells[step] = whole.at_place(places[step])
        for index in range(self.count):
            memmove(batch.cells + index * squares, batch.cells, done * sizeof(Vertex))
            memcpy(
                batch.cells + index * squares + done,
                self.cells + index * self.graph.size,
                (squares - done) * sizeof(Vertex),
            )
            batch.nodes[index] = self.nodes[index] + squares - self.graph.size
        batch.count = self.count
        return batch

    def routes(self):
        return [self.route(index) for index in range(self.count)]

    def lines(self, list names, u32 count):
        """The first tours, one a line. `names` has each square's, with a space, row by row."""
        cdef Name* name_of = <Name*>self.zeroed(self.graph.room, sizeof(Name))
        cdef const Vertex* cells = self.cells
        cdef size_t width = 0, step, squares = self.graph.size
        cdef const Name* written
        cdef i32 index
        cdef Vertex vertex
        cdef bytes name
        for index, name in enumerate(names):
            vertex = self.graph.vertex(Square(index // self.graph.cols, index % self.graph.cols))
            name_of[vertex].length = len(name)
            memcpy(name_of[vertex].text, <const char*>name, len(name))
            width += len(name) * self.graph.present[vertex]
        # Names are copied whole, and the last may run over.
        cdef bytes text = PyBytes_FromStringAndSize(NULL, count * width + sizeof(Name))
        cdef char* out = text
        for _ in range(count):
            for step in range(squares):
                written = name_of + cells[step]
                memcpy(out, written, sizeof(Name))
                out += written.length
            cells += squares
            (out - 1)[0] = c"\n"
        return text[:count * width]


def each_tour(batches, kind, shape, watch):
    """A tour that its user has dropped is filled again, as `zip` does."""
    cdef Batch batch
    cdef Listed route, last_route
    cdef u32 index
    for batch in batches:
        stats, tour, last_tour, route, last_route = watch.stats(), None, None, None, None
        for index in range(batch.count):
            # A loop still holds the last one, so they take turns.
            tour, last_tour = last_tour, tour
            route, last_route = last_route, route
            if index > 1 and is_dropped(<PyObject*>tour, <PyObject*>route):
                batch.write(index, route)
            else:
                route = batch.route(index)
                tour = new_tour(kind, shape, route, stats)
            yield tour


cdef inline bint is_dropped(PyObject* tour, PyObject* route) noexcept:
    """By all but the iterator, whose hold on the route is beside the tour's."""
    return has_references(tour, 1) and has_references(route, 2) and not (<Listed>route).has_arrays
