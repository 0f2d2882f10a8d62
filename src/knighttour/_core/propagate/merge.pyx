"""Finds a 2-factor and merges its loops into one tour, much as Karp's patching does for the
travelling salesman.

Two loops merge by trading one edge of each for two edges between them. Where no such
trade is left, a tour must still leave each loop somewhere, so the search decides on
an edge out of it. That makes it complete.
"""

from libc.stdint cimport UINT64_MAX
from libc.string cimport memset

from ..bits cimport bit, draw, lowest_bit, u32, u64, without_lowest
from ..engine cimport EXHAUSTED, FOUND, RUNNING, Outcome
from ..goal cimport Goal
from ..graph cimport Quad
from ..moves cimport MoveSet, Vertex, count_moves
from .branching cimport BranchingSearch
from .constraints cimport Constraints
from .edges cimport undecided
from .loops cimport Pieces, trace
from .two_factor cimport tradable, unlinked

cdef enum:
    NOISE_BITS = 16  # an exit's score is its blame, then noise


cdef class MergeSearch(BranchingSearch):
    def __init__(self, Goal goal, options):
        self.begin(goal, options.nonzero_seed(), options.seed is not None)

    cdef MergeSearch begin(self, Goal goal, u64 seed, bint varied):
        """`varied` trades some speed for seeds that seldom give the same tour."""
        self.prepare(goal, Constraints(), seed)
        if varied and goal.graph.size < VARIED_ANYWAY:
            self.factor.shuffled = True
            self.factor.guess(&self.random)
        return self

    cdef int prepare(self, Goal goal, Constraints factor, u64 seed) except -1:
        BranchingSearch.prepare(self, goal, factor, seed)
        self.pieces = Pieces(goal.graph)
        self.exits = <Exit*>self.zeroed(self.pieces.room, sizeof(Exit))
        return 0

    cdef bint attempt(self, u64 patience) except -1 nogil:
        """Search without a watch, for at most `patience` decisions."""
        cdef u64 limit = self.graph.size + min(patience, UINT64_MAX // 2)
        while self.outcome == RUNNING and self.nodes < limit:
            self.outcome = self.explore(limit)
        return self.outcome == FOUND

    cdef void apply(self, Vertex vertex, u32 move, bint wanted) noexcept nogil:
        if wanted:
            self.factor.force(vertex, move)
        else:
            self.factor.forbid(vertex, move)

    cdef Outcome branch(self, u64 limit) noexcept nogil:
        self.pieces.find(self.factor.links)
        if join_pieces(self):
            read_tour(self)
            return FOUND
        return leave_pieces(self, limit)


cdef bint join_pieces(MergeSearch search) noexcept nogil:
    """Trade while that helps, and say whether one piece is left."""
    while search.pieces.apart > 1 and merge_pieces(search):
        pass
    return search.pieces.apart == 1


cdef inline MoveSet exits(MergeSearch search, Vertex vertex, u32 piece) noexcept nogil:
    """The allowed moves from a square into other pieces."""
    cdef MoveSet moves = unlinked(search.factor, vertex)
    cdef MoveSet found = 0
    cdef int move
    while moves:
        move = lowest_bit(moves)
        moves = without_lowest(moves)
        found |= <MoveSet>(search.pieces.at(search.graph.neighbour(vertex, move)) != piece) << move
    return found


cdef bint merge_pieces(MergeSearch search) noexcept nogil:
    """Make one sweep of trades, and say whether there was any."""
    cdef u32 before = search.pieces.apart, main = search.pieces.largest()
    cdef Vertex vertex
    cdef MoveSet moves
    for vertex in range(search.graph.first, search.graph.stop):
        # Every trade involves a square outside the largest piece.
        if not tradable(search.factor, vertex) or search.pieces.at(vertex) == main:
            continue
        moves = exits(search, vertex, search.pieces.at(vertex))
        while moves and not trade(search, vertex, lowest_bit(moves)):
            moves = without_lowest(moves)
        if search.pieces.apart == 1:
            break
    return search.pieces.apart < before


cdef inline bint trade(MergeSearch search, Vertex vertex, int across) noexcept nogil:
    """Merge by the move `across` and the opposite side of a quad, if two links run alongside."""
    cdef Vertex target = search.graph.neighbour(vertex, across), beside
    cdef MoveSet ours = tradable(search.factor, vertex), theirs = tradable(search.factor, target)
    cdef Quad quad
    ours = search.graph.alongside(vertex, across, ours, theirs)
    while ours:
        quad = search.graph.quad(vertex, across, lowest_bit(ours), theirs)
        ours = without_lowest(ours)
        beside = search.graph.neighbour(vertex, quad.along)
        if search.factor.nodes[beside].allowed >> quad.far_across & 1:
            search.factor.toggle_orbit(vertex, quad.along)
            search.factor.toggle_orbit(target, quad.far_along)
            search.factor.toggle_orbit(vertex, across)
            search.factor.toggle_orbit(beside, quad.far_across)
            search.pieces.unite(search.pieces.at(vertex), search.pieces.at(target))
            return True
    return False


cdef void score_exits(MergeSearch search, u32 main) noexcept nogil:
    """Find the best exit of each piece but the main one: where failures gather."""
    cdef Vertex vertex
    cdef MoveSet moves
    cdef u32 piece, move
    cdef u64 score
    memset(search.exits, 0, (search.pieces.count + 1) * sizeof(Exit))
    for vertex in range(search.graph.first, search.graph.stop):
        piece = search.pieces.at(vertex)
        moves = exits(search, vertex, piece) if piece != main else 0
        while moves:
            move, moves = lowest_bit(moves), without_lowest(moves)
            score = <u64>search.blame[vertex] + search.blame[search.graph.neighbour(vertex, move)]
            score = score << NOISE_BITS | draw(&search.random) >> (64 - NOISE_BITS) | 1
            if score > search.exits[piece].score:
                search.exits[piece] = Exit(vertex, move, score)


cdef Outcome leave_pieces(MergeSearch search, u64 limit) noexcept nogil:
    """Decide on the most blamed exit or, while none is blamed, on one of each piece."""
    cdef u32 piece, main = search.pieces.largest()
    cdef Exit way = Exit(0, 0, 0)
    score_exits(search, main)
    for piece in range(1, search.pieces.count + 1):
        if search.pieces.each[piece].merged_into == piece and piece != main:
            if not search.exits[piece].score:
                return EXHAUSTED
            if search.exits[piece].score > way.score:
                way = search.exits[piece]
    if way.score >> NOISE_BITS:
        search.decide(way.vertex, way.move)
        return RUNNING
    for piece in range(1, search.pieces.count + 1):
        way = search.exits[piece]
        if way.score and undecided(search.factor, way.vertex) >> way.move & 1:
            search.decide(way.vertex, way.move)
            if not search.alive or search.nodes >= limit:
                break
    return RUNNING


cdef u32 read_tour(MergeSearch search) noexcept nogil:
    """From the one piece that is left. Return its length."""
    cdef Vertex first = search.goal.start or first_vertex(search)
    cdef MoveSet onward = search.factor.links[first]
    if search.goal.closed and search.goal.end:  # a loop reaches its given end last
        onward &= ~bit(search.graph.move_to(first, search.goal.end))
    return trace(search.graph, search.factor.links, first, onward, search.path)


cdef Vertex first_vertex(MergeSearch search) noexcept nogil:
    """An end other than the wanted last square, or on a loop a square beside that one, or any."""
    cdef Vertex vertex = search.goal.end, any_square = 0
    if search.goal.closed and vertex:
        return search.graph.neighbour(vertex, lowest_bit(search.factor.links[vertex]))
    for vertex in range(search.graph.first, search.graph.stop):
        if count_moves(search.factor.links[vertex]) == 1 and vertex != search.goal.end:
            return vertex
        if search.graph.present[vertex] and not any_square:
            any_square = vertex
    return any_square
