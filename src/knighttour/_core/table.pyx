"""Builds the graph of a board that is no grid: from its geometry, or from lists of neighbours."""

cimport cython
from libc.stdlib cimport llabs
from libc.string cimport memset

from .arena cimport Arena
from .bits cimport bit, i32, i64, lowest_bit, u8, u32, without_lowest
from .graph cimport Graph, Neighbours
from .moves cimport MOVES, MoveSet, Vertex

from .._errors import InputError

cdef enum:
    LAYER, ROW, COL, AXES
    SEEN = 2  # beside a colour

cdef struct Offset:
    i64 along[AXES]


def table(i32 rows, i32 cols, bytes holes, geometry, offsets):
    """A box's layers lie one below another, and `rows` counts those of all.

    A square's moves are numbered in the order of the (layers, rows, columns) in `offsets`. Those
    that leave the board are left out, and those that land on it or where an earlier one does.
    """
    cdef Graph graph = empty_table(rows, cols)
    cdef Space space = Space(rows, cols, geometry, offsets)
    cdef Neighbours* kinds = <Neighbours*>graph.unset(space.count_kinds(), sizeof(Neighbours))
    cdef const u8* missing = NULL
    cdef size_t place
    if holes is not None:
        missing = holes
    graph.height = space.side[ROW] if geometry.layers else 0
    with nogil:
        space.lay_out(graph, kinds)
        for place in range(<size_t>rows * cols):
            graph.present[graph.first + place] = not (missing and missing[place])
        finish(graph, kinds)
    graph.has_colours = geometry.alternates(space.side[ROW], cols) or colour_in_two(graph)
    return graph


def network(i32 rows, i32 cols, dict neighbours):
    """`neighbours` maps each square to others, in order, which must each list it in turn."""
    cdef Graph graph = empty_table(rows, cols)
    cdef Neighbours* kinds = <Neighbours*>graph.unset(rows * cols, sizeof(Neighbours))
    cdef Vertex vertex
    for vertex in range(graph.first, graph.stop):
        begin_kind(graph, vertex, kinds + vertex - graph.first)
    for square, others in neighbours.items():
        vertex = graph.read(square)
        graph.present[vertex] = True
        for other in others:
            add_move(graph, vertex, graph.read(other))
    finish(graph, kinds)
    graph.has_colours = colour_in_two(graph)
    return graph


@cython.final
cdef class Space(Arena):
    """Far from the rims, square after square is of the same *kind*: it has the same offsets."""
    cdef i64 side[AXES]
    cdef i64 margin[AXES]  # two moves, since a kind also says how its neighbours lead back
    cdef bint is_joined[AXES]
    cdef bint twists
    cdef Offset* offsets
    cdef int count

    def __init__(self, i32 rows, i32 cols, geometry, offsets):
        cdef int axis
        self.side = geometry.layers or 1, rows // (geometry.layers or 1), cols
        self.is_joined = False, geometry.joins_rows, geometry.joins_cols
        self.offsets = <Offset*>self.zeroed(len(offsets), sizeof(Offset))
        for offset in offsets:
            self.offsets[self.count].along = offset
            self.count += 1
            for axis in range(AXES):
                self.margin[axis] = max(self.margin[axis], 2 * llabs(offset[axis]))
        self.twists = geometry.twists
        if self.twists:  # where a move across the seam goes depends on its row
            self.margin[ROW] = self.side[ROW]

    cdef size_t count_kinds(self) noexcept:
        cdef size_t count = 1
        cdef int axis
        for axis in range(AXES):
            count *= min(self.side[axis], 2 * self.margin[axis] + 1)
        return count

    cdef inline bint repeats(self, int axis, i64 line) noexcept nogil:
        return self.margin[axis] < line < self.side[axis] - self.margin[axis]

    cdef int lay_out(self, Graph graph, Neighbours* kind) except -1 nogil:
        cdef Vertex vertex = graph.first
        cdef i64 layer, row, col, cols = self.side[COL]
        for layer in range(self.side[LAYER]):
            for row in range(self.side[ROW]):
                for col in range(cols):
                    if self.repeats(COL, col):
                        graph.table[vertex] = graph.table[vertex - 1]
                    elif self.repeats(ROW, row):
                        graph.table[vertex] = graph.table[vertex - cols]
                    elif self.repeats(LAYER, layer):
                        graph.table[vertex] = graph.table[vertex - cols * self.side[ROW]]
                    else:
                        begin_kind(graph, vertex, kind)
                        self.add_all(graph, vertex, layer, row, col)
                        kind += 1
                    graph.colours[vertex], vertex = (layer + row + col) & 1, vertex + 1
        return 0

    cdef int add_all(self, Graph graph, Vertex vertex, i64 layer, i64 row, i64 col) except -1 nogil:
        cdef Offset offset
        cdef i64 target
        for offset in self.offsets[:self.count]:
            target = self.place_of(
                layer + offset.along[LAYER], row + offset.along[ROW], col + offset.along[COL]
            )
            if target >= 0 and graph.first + target != vertex:
                add_move(graph, vertex, graph.first + target)
        return 0

    cdef inline i64 place_of(self, i64 layer, i64 row, i64 col) noexcept nogil:
        """Of a square that may lie beyond the rims; -1 if no seam leads back from there."""
        cdef i64 rows = self.side[ROW], cols = self.side[COL], laps
        if self.is_joined[COL] and not 0 <= col < cols:
            laps = laps_of(col, cols)
            col, row = col - laps * cols, rows - 1 - row if self.twists and laps & 1 else row
        if self.is_joined[ROW] and not 0 <= row < rows:
            row -= laps_of(row, rows) * rows
        if 0 <= layer < self.side[LAYER] and 0 <= row < rows and 0 <= col < cols:
            return (layer * rows + row) * cols + col
        return -1


cdef inline i64 laps_of(i64 line, i64 side) noexcept nogil:
    """The quotient, rounded down."""
    return line // side if line >= 0 else -((side - 1 - line) // side)


cdef Graph empty_table(i32 rows, i32 cols):
    """Each vertex has padding of its own, a board's area on."""
    cdef Graph graph = Graph.__new__(Graph)
    cdef u32 area = <u32>rows * cols
    graph.rows, graph.cols, graph.stride, graph.most_moves = rows, cols, cols, 1
    graph.first, graph.stop, graph.room = 2, 2 + area, 2 + 2 * area
    graph.present = <u8*>graph.zeroed(graph.room, 1)
    graph.colours = <u8*>graph.zeroed(graph.room, 1)
    graph.moves = <MoveSet*>graph.zeroed(graph.room, sizeof(MoveSet))
    graph.table = <Neighbours**>graph.dense(graph.stop, sizeof(Neighbours*))
    return graph


cdef void begin_kind(Graph graph, Vertex vertex, Neighbours* kind) noexcept nogil:
    cdef int move
    graph.table[vertex], kind.moves = kind, 0
    for move in range(MOVES):
        kind.offset[move], kind.reverse[move] = graph.stop - graph.first, 0


cdef int add_move(Graph graph, Vertex vertex, Vertex target) except -1 nogil:
    """Unless the vertex has one that leads there."""
    cdef Neighbours* kind = graph.table[vertex]
    cdef int move = find_move(kind, target - vertex)
    if move == MOVES:
        raise InputError(f"the piece is past the limit of {MOVES} moves from one square")
    kind.offset[move], kind.moves = target - vertex, kind.moves | bit(move)
    graph.most_moves = max(graph.most_moves, move + 1)
    return 0


cdef inline int find_move(const Neighbours* kind, i32 offset) noexcept nogil:
    """The one with this offset, or else the first that it lacks."""
    cdef int move = 0
    while kind.moves >> move & 1 and kind.offset[move] != offset:
        move += 1
    return move


cdef void finish(Graph graph, Neighbours* kind) noexcept nogil:
    """The kinds lie in the order of their first vertices."""
    cdef Vertex vertex
    cdef MoveSet moves
    cdef int move
    for vertex in range(graph.first, graph.stop):
        moves = graph.moves[vertex] = graph.table[vertex].moves
        graph.size += graph.present[vertex]
        if graph.table[vertex] == kind:
            while moves:
                move, moves = lowest_bit(moves), without_lowest(moves)
                kind.reverse[move] = find_move(
                    graph.table[graph.neighbour(vertex, move)], -kind.offset[move]
                )
            kind += 1
    for vertex in range(graph.first, graph.stop):
        while graph.moves[vertex] and not graph.present[vertex]:
            graph.cut(vertex, lowest_bit(graph.moves[vertex]))


cdef bint colour_in_two(Graph graph) except -1:
    """By the parity of the distance from the first vertex of each part, if that will do."""
    cdef Arena scratch = Arena()
    cdef Vertex* queue = <Vertex*>scratch.unset(graph.size + 1, sizeof(Vertex))
    cdef bint is_sound = True
    cdef Vertex vertex
    with nogil:
        memset(graph.colours, 0, graph.stop)
        for vertex in range(graph.first, graph.stop):
            if is_sound and graph.present[vertex] and not graph.colours[vertex]:
                is_sound = colour_part(graph, vertex, queue)
        for vertex in range(graph.first, graph.stop):
            graph.colours[vertex] &= is_sound
    return is_sound


cdef bint colour_part(Graph graph, Vertex first, Vertex* queue) noexcept nogil:
    cdef u8* colours = graph.colours
    cdef u32 index = 0, size = 1
    cdef const i32* offset
    cdef Vertex vertex, target
    cdef MoveSet moves
    cdef u8 other
    queue[0], colours[first] = first, SEEN
    while index < size:
        vertex, index = queue[index], index + 1
        moves, offset, other = graph.moves[vertex], graph.offsets(vertex), colours[vertex] ^ 1
        while moves:
            target, moves = vertex + offset[lowest_bit(moves)], without_lowest(moves)
            if colours[target] != other:
                if colours[target]:
                    return False
                queue[size], colours[target], size = target, other, size + 1
    return True
