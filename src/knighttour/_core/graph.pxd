"""All that an engine knows of a board: vertices, and from each some numbered moves.

On a *grid* a move adds the same offset to every vertex. In a *table* each vertex has offsets of
its own, or shares those of others like it. In both, a move that a vertex lacks leads to a hole or
to padding, so none needs a bounds check; and no more than `degree` moves lead to any number.
"""

cimport cython

from .arena cimport Arena
from .bits cimport bit, ensure, i32, i64, lowest_bit, u8, u32, u64
from .moves cimport MOVES, MOVE_BITS, MoveSet, MoveWord, Square, Vertex
from .route cimport Listed

cdef enum:
    WORTH_THE_GIL = 4096  # vertices, from which handing it over costs nothing to speak of

cdef struct Neighbours:
    i32 offset[MOVES]
    u8 reverse[MOVES]
    MoveSet moves  # those that lead to no padding

cdef struct Quad:
    # Four moves that form a loop. A trade swaps the two that go along for the two that go across.
    Vertex vertex
    int along, across
    int far_along   # from the vertex across
    int far_across  # from the vertex along


@cython.final
cdef class Graph(Arena):
    cdef readonly u32 size          # its vertices
    cdef Vertex first, stop         # which lie in [first, stop)
    cdef u32 room                   # the length of an array by vertex, with the padding
    cdef u8* present                # 1 on vertices, 0 on holes and padding
    cdef MoveSet* moves             # each vertex's legal ones
    cdef readonly bint has_colours  # two, between which every move changes
    cdef readonly i32 rows, cols    # of the squares that name the vertices
    cdef u32 stride
    cdef i32 height                 # in a box, the rows of each layer; else 0

    # The rest belongs to the two forms. Engines ask the methods below.
    cdef Neighbours** table         # by vertex; NULL on a grid
    cdef u8* colours
    cdef int most_moves
    cdef i32 offset[MOVES]
    cdef Square leaps[MOVES]
    cdef int colour_bit             # the bit of a vertex that every move flips
    cdef bint has_halves
    cdef Graph whole                # of which it is a part, and whose table it has

    # Out of line, so that they take no registers from a grid's loops.
    cdef int find_far(self, Vertex vertex, int across, int along, MoveSet theirs) noexcept nogil
    cdef MoveSet find_alongside(
        self, Vertex vertex, int across, MoveSet ours, MoveSet theirs
    ) noexcept nogil

    cdef Listed blank_route(self)
    cdef Graph part(self, const u8* kept)
    cdef void cut(self, Vertex vertex, int move) noexcept nogil
    cdef u32 count_odd(self) noexcept nogil
    cdef Vertex next_poor(self, const MoveSet* moves, size_t vertex, int most) noexcept nogil
    cdef int half(self, Vertex vertex) noexcept
    cdef void neighbourhood(self, const u64* vertices, u64* near) noexcept nogil

    cdef inline bint is_grid(self) noexcept nogil:
        return MOVES == 8 and self.table == NULL

    cdef inline int degree(self) noexcept nogil:
        """All moves have lower numbers. Where it is a constant, loops over them unroll."""
        return MOVES if MOVES == 8 else self.most_moves

    cdef inline int any_move(self, u64 noise) noexcept nogil:
        """One that a vertex may lack. Of eight, it takes just the lowest three bits."""
        return noise & 7 if MOVES == 8 else (<u64><u32>noise * self.most_moves) >> 32

    cdef inline bytes numbers_of(self, order):
        """The moves in a search's order. A table was built with its moves in that order."""
        return order if self.is_grid() else bytes(range(MOVES))

    cdef inline const i32* offsets(self, Vertex vertex) noexcept nogil:
        """What each move adds to the vertex."""
        return &self.offset[0] if self.is_grid() else &self.table[vertex].offset[0]

    cdef inline Vertex neighbour(self, Vertex vertex, int move) noexcept nogil:
        return vertex + (self.offset[move] if self.is_grid() else self.table[vertex].offset[move])

    cdef inline int reverse(self, Vertex vertex, int move) noexcept nogil:
        """The neighbour's move that leads back."""
        return move ^ 4 if self.is_grid() else self.table[vertex].reverse[move]

    cdef inline int colour(self, Vertex vertex) noexcept nogil:
        """Without two colours, all are 0."""
        return vertex >> self.colour_bit & 1 if self.is_grid() else self.colours[vertex]

    cdef inline i64 links_within(self, i64 even, i64 odd) noexcept nogil:
        """The most links, if the vertices of colour 0 and of colour 1 take so many."""
        return min(even, odd) if self.has_colours else even // 2

    cdef inline int move_to(self, Vertex source, Vertex target) noexcept nogil:
        """The legal move from one vertex to the other, or -1."""
        cdef const i32* offset = self.offsets(source)
        cdef MoveWord fitting = 0
        cdef int move
        for move in range(self.degree()):  # without a branch, which changing moves would defeat
            fitting |= <MoveWord>(source + offset[move] == target) << move
        fitting &= self.moves[source]
        return lowest_bit(fitting) if fitting else -1

    cdef inline MoveSet alongside(
        self, Vertex vertex, int across, MoveSet ours, MoveSet theirs
    ) noexcept nogil:
        """Those of our moves that form a quad with one of the neighbour's, which do not join us.

        A leaper's quads are parallelograms.
        """
        if self.is_grid():
            return ours & theirs
        return self.find_alongside(vertex, across, ours, theirs)

    cdef inline Quad quad(
        self, Vertex vertex, int across, int along, MoveSet theirs
    ) noexcept nogil:
        """`far_across` is negative if the move does not run `alongside`."""
        cdef int far_along = along, far_across = across, far
        if not self.is_grid():
            far = self.find_far(vertex, across, along, theirs)
            far_along, far_across = far & bit(MOVE_BITS) - 1, far >> MOVE_BITS
        return Quad(vertex, along, across, far_along, far_across)

    cdef inline Vertex vertex(self, Square square) noexcept nogil:
        ensure(<u32>square.row < <u32>self.rows)
        ensure(<u32>square.col < <u32>self.cols)
        return self.first + <u32>square.row * self.stride + square.col

    cdef inline Vertex read(self, square) except 0:
        """The vertex of a (row, col) pair."""
        return self.vertex(Square(square[0], square[1]))

    cdef inline Vertex find(self, square) except? 0:
        """The same for a user's value: 0 unless it is a plain pair of ints within the board."""
        if type(square) is not tuple or len(<tuple>square) != 2 or self.height:
            return 0
        row, col = <tuple>square
        if type(row) is type(col) is int and 0 <= row < self.rows and 0 <= col < self.cols:
            return self.vertex(Square(row, col))
        return 0

    cdef inline Square square(self, Vertex vertex) noexcept nogil:
        ensure(self.present[vertex])
        vertex -= self.first
        return Square(vertex // self.stride, vertex % self.stride)

    cdef inline tuple name(self, Vertex vertex):
        cdef Square square = self.square(vertex)
        return square.row, square.col

    cdef inline tuple public_name(self, Vertex vertex):
        """As its user knows it. Elsewhere a box's layers lie one below another."""
        cdef Square square = self.square(vertex)
        if self.height:
            return square.row // self.height, square.row % self.height, square.col
        return square.row, square.col

    cdef inline i64 from_centre(self, Vertex vertex) noexcept nogil:
        """The square of twice the distance."""
        cdef Square square = self.square(vertex)
        cdef i32 height = self.height or self.rows
        cdef i64 deep = 2 * (square.row // height) + 1 - self.rows // height
        cdef i64 down = 2 * (square.row % height) + 1 - height
        cdef i64 right = 2 * square.col + 1 - self.cols
        return deep * deep + down * down + right * right

    cdef inline i64 place(self, Vertex vertex) noexcept nogil:
        """Places number all squares from 0, row by row, holes too."""
        cdef Square square = self.square(vertex)
        return <i64>square.row * self.cols + square.col

    cdef inline Vertex at_place(self, i64 place) noexcept nogil:
        return self.vertex(Square(place // self.cols, place % self.cols))

    cdef inline Vertex image(self, Vertex vertex, const int* matrix) noexcept nogil:
        """Where an isometry about the centre takes it; 0 if not to a vertex."""
        cdef Square square = self.square(vertex)
        cdef i64 down = 2 * <i64>square.row + 1 - self.rows
        cdef i64 right = 2 * <i64>square.col + 1 - self.cols
        cdef u64 row = matrix[0] * down + matrix[1] * right + self.rows - 1
        cdef u64 col = matrix[2] * down + matrix[3] * right + self.cols - 1
        if (row | col) & 1 or row // 2 >= <u64>self.rows or col // 2 >= <u64>self.cols:
            return 0
        vertex = self.vertex(Square(row // 2, col // 2))
        return vertex if self.present[vertex] else 0


cpdef Graph grid(i32 rows, i32 cols, bytes holes, leaper)
