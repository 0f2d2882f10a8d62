"""The cheapest way of just so many steps between two squares, where each square has a toll.

A pass back from the target, as in Viterbi's algorithm, gives the least toll from each square and
step on. Those ways may cross themselves, so they only guide a short search for one that does not.
"""

cimport cython
from libc.string cimport memcpy

from ..arena cimport Arena
from ..bits cimport draw, i32, i64, lesser, lowest_bit, u8, u32, u64, without_lowest
from ..flood cimport Flood
from ..graph cimport Graph
from ..moves cimport MOVES, MoveSet, MoveWord, Vertex

cdef enum:
    PATIENCE = 60  # steps tried for one way


@cython.final
cdef class Detours(Arena):
    def __init__(self, Graph graph):
        self.graph, self.flood = graph, Flood(graph)
        self.apart = <u8**>self.zeroed(graph.room, sizeof(u8*))
        self.cells = <Cell*>self.zeroed(LONGEST * graph.room, sizeof(Cell))
        self.layer = <Vertex*>self.zeroed(graph.size + 1, sizeof(Vertex))
        self.next_layer = <Vertex*>self.zeroed(graph.size + 1, sizeof(Vertex))
        self.visits = <u8*>self.zeroed(graph.room, 1)

    cdef int improve(self, Vertex source, Vertex target, int length) except -1 nogil:
        """Replace `way` if there is a cheaper one. Without a target it may end anywhere."""
        cdef Vertex vertex
        cdef int step
        if not self.apart[source]:
            measure_from(self, source)
        self.length, self.least, self.patience, self.stamp = length, 0, PATIENCE, self.stamp + 1
        price_back(self, source, target)
        for step in range(length):
            vertex = self.way[step]
            self.least += cell_at(self, step, vertex).toll + self.crossing * self.visits[vertex]
            self.visits[vertex] += 1
        for vertex in self.way[:length]:
            self.visits[vertex] = 0
        try_ways(self, source, 0, 0)
        return 0


cdef inline Cell* cell_at(Detours self, int step, Vertex vertex) noexcept nogil:
    return self.cells + step * self.graph.room + vertex


cdef inline u64 next_congruent(u64 random) noexcept nogil:
    """Knuth's linear generator, which is quicker than `draw` and will do for noise."""
    return random * 6364136223846793005ULL + 1442695040888963407ULL


cdef int measure_from(Detours self, Vertex source) except -1 with gil:
    cdef u8* apart = <u8*>self.zeroed(self.graph.room, 1)
    cdef u32 index
    memcpy(self.flood.seen, self.is_closed, self.graph.room)
    self.flood.begin(source)
    apart[source] = not self.is_closed[source]
    while self.flood.distance < LONGEST and self.flood.spread():
        for index in range(self.flood.layer, self.flood.size):
            apart[self.flood.reached[index]] = self.flood.distance + 1
    self.apart[source] = apart
    return 0


cdef inline bint is_within(const u8* apart, Vertex vertex, int moves) noexcept nogil:
    return <u8>(apart[vertex] - 1) <= moves


cdef void price_back(Detours self, Vertex source, Vertex target) noexcept nogil:
    cdef const u8* apart = self.apart[source]
    cdef Vertex* layer = self.layer
    cdef Vertex* earlier = self.next_layer
    cdef u32 stamp = self.stamp, count = last_layer(self, apart, target), found
    cdef u64 random = draw(&self.random)
    cdef const i32* offsets
    cdef Cell* cells
    cdef Cell* cell
    cdef Vertex vertex, before
    cdef i32 rest
    cdef int step, move
    cdef bint is_new
    cdef MoveWord moves
    cdef size_t room = self.graph.room
    cdef const i32* tolls = self.tolls
    cdef u64 noise = self.noise
    for step in reversed(range(self.length)):
        cells, found = cell_at(self, step, 0), 0
        for vertex in layer[:count]:
            random = next_congruent(random)
            cells[vertex].toll = tolls[vertex] + ((random >> 48) * noise >> 16)
            rest = cells[vertex].rest + cells[vertex].toll
            cells[vertex].rest, offsets = rest, self.graph.offsets(vertex)
            moves = 0
            for move in range(self.graph.degree() if step else 0):
                moves |= <MoveWord>is_within(apart, vertex + offsets[move], step) << move
            while moves:
                before, moves = vertex + offsets[lowest_bit(moves)], without_lowest(moves)
                cell = cells - room + before
                is_new = cell.stamp != stamp
                cell.rest = lesser(rest, cell.rest + (<i64>is_new << 40))  # without a branch
                cell.stamp, earlier[found] = stamp, before
                found += is_new
        layer, earlier, count = earlier, layer, found


cdef inline u32 last_layer(Detours self, const u8* apart, Vertex target) noexcept nogil:
    cdef u32 count = 0, index
    cdef Vertex vertex
    for index in range(self.graph.degree() if target else self.graph.room):
        vertex = self.graph.neighbour(target, index) if target else index
        if is_within(apart, vertex, self.length):
            cell_at(self, self.length - 1, vertex)[0] = Cell(self.stamp, 0, 0)
            self.layer[count], count = vertex, count + 1
    return count


cdef void try_ways(Detours self, Vertex source, int step, i32 toll) noexcept nogil:
    """The most promising move first, as long as one may beat the best way."""
    cdef const Cell* cells = cell_at(self, step, 0)
    cdef MoveSet moves = self.graph.moves[source]
    cdef Vertex[MOVES] options
    cdef i32[MOVES] bounds
    cdef Vertex vertex
    cdef i32 bound
    cdef int count = 0, index
    if step == self.length:
        self.least = toll
        memcpy(self.way, self.trying, sizeof(self.way))
        return
    while moves:
        vertex, moves = self.graph.neighbour(source, lowest_bit(moves)), without_lowest(moves)
        bound = toll + cells[vertex].rest + self.crossing * self.visits[vertex]
        if cells[vertex].stamp == self.stamp and bound < self.least:
            index, count = count, count + 1
            while index and bounds[index - 1] > bound:
                bounds[index], options[index] = bounds[index - 1], options[index - 1]
                index -= 1
            bounds[index], options[index] = bound, vertex
    for index in range(count):
        if bounds[index] >= self.least or self.patience <= 0:
            break
        vertex, self.patience = options[index], self.patience - 1
        self.trying[step] = vertex
        self.visits[vertex] += 1
        try_ways(self, vertex, step + 1, bounds[index] - cells[vertex].rest + cells[vertex].toll)
        self.visits[vertex] -= 1
