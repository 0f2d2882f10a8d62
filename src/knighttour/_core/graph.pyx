"""What a graph does out of line, and the builder of a leaper's grid."""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.string cimport memcpy, memset

from .arena cimport Arena
from .bits cimport bit, expect_use, i32, lowest_bit, u8, u32, u64, without_lowest
from .moves cimport MOVES, MOVE_BITS, MoveSet, Square, Vertex
from .route cimport Listed

cdef enum:
    STRETCH = 64  # vertices that are looked at together, in vector registers


cdef inline u8 is_poor(MoveSet moves, int most) noexcept nogil:
    moves &= moves - 1
    moves &= moves - <MoveSet>(most - 1)
    return moves == 0


@cython.final
cdef class Graph(Arena):
    cdef int find_far(self, Vertex vertex, int across, int along, MoveSet theirs) noexcept nogil:
        """A quad's `far_across`, with its `far_along` in the bits below; or a negative number."""
        cdef Vertex beside = self.neighbour(vertex, along), over = self.neighbour(vertex, across)
        cdef int far_along = 0, far_across = -1
        while theirs and far_across < 0:
            far_along, theirs = lowest_bit(theirs), without_lowest(theirs)
            far_across = self.move_to(beside, self.neighbour(over, far_along))
        return far_across * (1 << MOVE_BITS) + far_along

    cdef MoveSet find_alongside(
        self, Vertex vertex, int across, MoveSet ours, MoveSet theirs
    ) noexcept nogil:
        cdef MoveSet rest = ours
        while rest:
            if self.find_far(vertex, across, lowest_bit(rest), theirs) < 0:
                ours ^= bit(lowest_bit(rest))
            rest = without_lowest(rest)
        return ours

    cdef Listed blank_route(self):
        """For a search to write its path into."""
        cdef Listed route = Listed.__new__(Listed)
        route.rows, route.cols, route.length = self.rows, self.cols, self.size
        route.origin, route.stride = self.first, self.stride
        route.cells = <Vertex*>route.dense(self.size, sizeof(Vertex))
        return route

    cdef Graph part(self, const u8* kept):
        """These vertices with the moves between them, all numbered as they are here."""
        cdef Graph part = Graph.__new__(Graph)
        cdef size_t vertex
        cdef int move
        part.whole, part.table, part.offset, part.leaps = self, self.table, self.offset, self.leaps
        part.first, part.stop, part.room = self.first, self.stop, self.room
        part.rows, part.cols, part.stride = self.rows, self.cols, self.stride
        part.has_colours, part.colour_bit = self.has_colours, self.colour_bit
        part.colours, part.most_moves, part.height = self.colours, self.most_moves, self.height
        part.present = <u8*>part.dense(self.room, 1)
        part.moves = <MoveSet*>part.dense(self.room, sizeof(MoveSet))
        with nogil:
            memcpy(part.present, kept, self.room)
            if self.is_grid():
                list_moves(kept, part.moves, self.offset, self.first, self.stop)
            for vertex in range(self.first, self.stop):
                for move in range(0 if self.is_grid() or not kept[vertex] else self.degree()):
                    part.moves[vertex] |= <MoveSet>kept[self.neighbour(vertex, move)] << move
                part.moves[vertex] &= self.moves[vertex]
                part.size += kept[vertex]
        return part

    cdef void cut(self, Vertex vertex, int move) noexcept nogil:
        """Take a move away; or give it back. Only for a graph that nothing else uses."""
        self.moves[vertex] ^= bit(move)
        self.moves[self.neighbour(vertex, move)] ^= bit(self.reverse(vertex, move))

    cdef u32 count_odd(self) noexcept nogil:
        """How many vertices have colour 1."""
        cdef const u8* present = self.present
        cdef int shift = self.colour_bit
        cdef u32 count = 0
        cdef size_t vertex
        if self.table:
            for vertex in range(self.first, self.stop):
                count += present[vertex] & self.colours[vertex]
        else:
            for vertex in range(self.first, self.stop):
                count += present[vertex] & <u32>vertex >> shift
        return count

    cdef Vertex next_poor(self, const MoveSet* moves, size_t vertex, int most) noexcept nogil:
        """The first vertex from this one on with `most`, 1 or 2, or fewer such moves; or 0."""
        cdef const u8* present = self.present
        cdef size_t index, stop
        cdef u8 has_any
        if vertex < self.stop and present[vertex] & is_poor(moves[vertex], most):
            return vertex
        while vertex < self.stop:
            has_any, stop = False, min(vertex + STRETCH, <size_t>self.stop)
            for index in range(vertex, stop):
                has_any |= present[index] & is_poor(moves[index], most)
            for index in range(vertex, stop if has_any else vertex):
                if present[index] & is_poor(moves[index], most):
                    return index
            vertex = stop
        return 0

    cdef int half(self, Vertex vertex) noexcept:
        """0 or 1, if a tour must visit all of one half before the other; else -1.

        A knight on 4 rows first takes the outer squares of one colour and the inner of the other.
        """
        if not self.has_halves:
            return -1
        cdef Square square = self.square(vertex)
        return ((square.row if self.rows == 4 else square.col) % 3 == 0) ^ self.colour(vertex)

    cdef void neighbourhood(self, const u64* vertices, u64* near) noexcept nogil:
        """From one bit set of `room // 64 + 1` words to another, which may take in padding."""
        cdef u32 word, place, words = self.room // 64 + 1
        cdef u64 rest
        cdef int move
        memset(near, 0, words * sizeof(u64))
        for word in range(words):
            rest = vertices[word]
            while self.table and rest:
                for move in range(self.degree()):
                    place = self.neighbour(64 * word + lowest_bit(rest), move)
                    near[place // 64] |= bit(place % 64)
                rest = without_lowest(rest)
            for move in range(MOVES if rest else 0):  # on a grid, a move shifts the whole word
                place = 64 * (word + 1) + self.offset[move]  # from a word above, to stay positive
                if 0 < place // 64 <= words:
                    near[place // 64 - 1] |= rest << place % 64
                if place % 64 and place // 64 < words:
                    near[place // 64] |= rest >> (64 - place % 64)


def new_mask(size_t area, places, bytes earlier=None):
    """A byte a square, 1 on these and where an earlier mask has it."""
    cdef bytes mask = PyBytes_FromStringAndSize(NULL, area)
    cdef char* marks = mask
    expect_use(marks, area)
    if earlier is None:
        memset(marks, 0, area)
    else:
        memcpy(marks, <const char*>earlier, area)
    for place in places:
        marks[<size_t>place] = 1
    return mask


def count_holes(bytes mask):
    """`mask.count(1)`, in vector registers."""
    cdef const u8* marks = mask
    cdef u32 count = 0
    for place in range(len(mask)):
        count += marks[place]
    return count


cpdef Graph grid(i32 rows, i32 cols, bytes holes, leaper):
    """`holes` has a byte a square. Padding as wide as a move surrounds the board."""
    cdef Graph graph = Graph.__new__(Graph)
    cdef i32 p = leaper[0], q = leaper[1]
    cdef Square leaps[MOVES]
    cdef Square rim = Square(0, 0)
    cdef int move
    cdef const u8* missing = NULL
    if holes is not None:
        missing = holes
    for move in range(MOVES):
        leaps[move] = leap_of(move, p, q, Square(max(rows, 2), max(cols, 2)))
        rim = Square(max(rim.row, leaps[move].row), max(rim.col, leaps[move].col))
        if abs(leaps[move].row) < rows and abs(leaps[move].col) < cols:
            graph.leaps[move] = leaps[move]
    graph.rows, graph.cols, graph.has_colours = rows, cols, True
    graph.has_halves = min(rows, cols) == 4 and holes is None and p == 1 and q == 2
    # Without their common twos, one length is odd or both are. An odd stride or an even one
    # then makes each offset odd.
    graph.colour_bit = lowest_bit(p | q)
    graph.stride = cols + rim.col
    graph.stride += (graph.stride ^ (p + q) >> graph.colour_bit) & 1
    graph.first = rim.row * graph.stride + rim.col
    graph.stop = graph.first + (rows - 1) * graph.stride + cols
    graph.room = graph.stop + graph.first
    for move in range(MOVES):
        graph.offset[move] = leaps[move].row * <i32>graph.stride + leaps[move].col
    graph.present = <u8*>graph.dense(graph.room, 1)
    graph.moves = <MoveSet*>graph.dense(graph.room, sizeof(MoveSet))
    if graph.room < WORTH_THE_GIL:
        place_squares(graph, missing)
    else:
        with nogil:
            place_squares(graph, missing)
    return graph


cdef Square leap_of(int move, i32 p, i32 q, Square size) noexcept:
    """Clockwise from (-p, q); but no longer than it takes to leave the board.

    Straight and diagonal leapers have only the odd moves, so the others lead to padding.
    """
    cdef i32 down = q if move & 2 else p, right = p + q - down
    if (p == 0 or p == q) and move % 2 == 0:
        right = size.col
    down, right = min(down, size.row), min(right, size.col)
    return Square(down if 1 <= move <= 4 else -down, -right if 3 <= move <= 6 else right)


cdef void place_squares(Graph graph, const u8* holes) noexcept nogil:
    cdef i32 row, col
    cdef i32 cols = graph.cols
    cdef u32 size = <u32>graph.rows * cols
    cdef u8* line
    for row in range(graph.rows):
        line = graph.present + graph.vertex(Square(row, 0))
        if holes == NULL:
            memset(line, 1, cols)
        else:
            for col in range(cols):
                line[col] = 1 - holes[col]
                size -= holes[col]
            holes += cols
    graph.size = size
    list_moves(graph.present, graph.moves, graph.offset, graph.first, graph.stop)


cdef void list_moves(
    const u8* present, MoveSet* moves, const i32* offset, size_t first, size_t stop
) noexcept nogil:
    cdef const u8* targets[MOVES]
    cdef size_t vertex
    cdef MoveSet legal
    cdef int move
    for move in range(MOVES):
        targets[move] = present + offset[move]
    for vertex in range(first, stop):
        legal = 0
        for move in reversed(range(MOVES)):
            legal += legal + targets[move][vertex]
        moves[vertex] = legal & -present[vertex]
