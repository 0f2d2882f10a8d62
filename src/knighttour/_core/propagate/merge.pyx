"""Find a cycle cover and merge its loops into one tour.

Two loops merge by trading one edge of each for two edges between them. Where no such
trade is left, a tour must still leave each loop somewhere, so the search decides on
an edge out of it. That makes it complete.
"""

from libc.stdint cimport UINT64_MAX
from libc.string cimport memset

from ..bits cimport count_bits, draw, ensure, lowest_bit, u32, u64, without_lowest
from .constraints cimport Constraints
from .two_factor cimport toggle_copies, tradable, unlinked
from .edges cimport undecided
from ..moves cimport Cell, MoveSet, reverse
from ..problem cimport Problem
from ..engine cimport EXHAUSTED, FOUND, RUNNING, Outcome

cdef enum:
    NOISE_BITS = 16  # an exit's score is its blame, then noise


cdef class MergeSearch(BranchingSearch):
    def __init__(self, Problem problem, u64 seed, bint varied=False):
        """`varied` trades some speed for seeds that seldom give the same tour."""
        self.prepare(problem, Constraints(), seed)
        if varied and problem.squares < VARIED_ANYWAY:
            self.cover.shuffled = True
            self.cover.guess(&self.random)

    cdef int prepare(self, Problem problem, Constraints cover, u64 seed) except -1:
        BranchingSearch.prepare(self, problem, cover, seed)
        self.piece_of = <u32*>self.zeroed(problem.cells, sizeof(u32))
        self.pieces = <Piece*>self.zeroed(problem.squares // 4 + 4, sizeof(Piece))
        return 0

    cdef bint attempt(self, u64 patience) noexcept nogil:
        """Search without a watch, for at most `patience` decisions."""
        cdef u64 limit = self.problem.squares + min(patience, UINT64_MAX // 2)
        while self.outcome == RUNNING and self.nodes < limit:
            self.outcome = self.advance(limit)
        return self.outcome == FOUND

    cdef void apply(self, Cell cell, u32 move, bint wanted) noexcept nogil:
        if wanted:
            self.cover.force(cell, move)
        else:
            self.cover.forbid(cell, move)

    cdef Outcome branch(self, u64 limit) noexcept nogil:
        if join_pieces(self):
            trace(self)
            return FOUND
        return leave_pieces(self, limit)


cdef inline u32 piece_at(MergeSearch search, Cell cell) noexcept nogil:
    cdef u32 piece = search.piece_of[cell]
    while search.pieces[piece].merged_into != piece:
        piece = search.pieces[piece].merged_into
    search.piece_of[cell] = piece
    return piece


cdef bint join_pieces(MergeSearch search) noexcept nogil:
    """Trade while that helps, and say whether one piece is left. Images count as one."""
    cdef Cell cell
    find_pieces(search)
    for cell in range(search.problem.first, search.problem.stop if search.cover.image else 0):
        if piece_at(search, cell) != piece_at(search, search.cover.image[cell]):
            unite(search, piece_at(search, cell), piece_at(search, search.cover.image[cell]))
    while search.apart > 1 and merge_pieces(search):
        pass
    return search.apart == 1


cdef void find_pieces(MergeSearch search) noexcept nogil:
    cdef Cell first, cell
    cdef MoveSet ways, onward
    cdef u32 piece = 0, size
    cdef int move
    memset(search.piece_of, 0, search.problem.cells * sizeof(u32))
    for first in range(search.problem.first, search.problem.stop):
        if search.piece_of[first] or not search.problem.present[first]:
            continue
        piece += 1
        ensure(piece < search.problem.squares // 4 + 4)
        search.piece_of[first], size = piece, 1
        ways = search.cover.links[first]
        while ways:
            cell, onward = first, ways
            while onward:
                move = lowest_bit(onward)
                cell += search.problem.offset[move]
                if search.piece_of[cell]:
                    break
                search.piece_of[cell] = piece
                size += 1
                onward = search.cover.links[cell] & ~(1 << reverse(move))
            ways = without_lowest(ways)
        search.pieces[piece] = Piece(piece, size, 0, 0, 0)
    search.piece_count = search.apart = piece


cdef inline MoveSet exits(MergeSearch search, Cell cell, u32 piece) noexcept nogil:
    """The allowed moves from a square into other pieces."""
    cdef MoveSet moves = unlinked(search.cover, cell)
    cdef MoveSet found = 0
    cdef int move
    while moves:
        move = lowest_bit(moves)
        moves = without_lowest(moves)
        found |= (piece_at(search, cell + search.problem.offset[move]) != piece) << move
    return found


cdef bint merge_pieces(MergeSearch search) noexcept nogil:
    """Make one sweep of trades, and say whether there was any."""
    cdef u32 before = search.apart, main = largest_piece(search)
    cdef Cell cell
    cdef MoveSet moves
    for cell in range(search.problem.first, search.problem.stop):
        # Every trade involves a square outside the largest piece.
        if not tradable(search.cover, cell) or piece_at(search, cell) == main:
            continue
        moves = exits(search, cell, piece_at(search, cell))
        while moves and not trade(search, cell, lowest_bit(moves)):
            moves = without_lowest(moves)
        if search.apart == 1:
            break
    return search.apart < before


cdef inline bint trade(MergeSearch search, Cell cell, int across) noexcept nogil:
    """Merge by the move `across` and a parallel one, if two links run alongside.

    Four of a leaper's moves that form a loop always form a parallelogram.
    """
    cdef Cell target = cell + search.problem.offset[across], beside
    cdef MoveSet shared = tradable(search.cover, cell) & tradable(search.cover, target)
    cdef int along
    while shared:
        along = lowest_bit(shared)
        shared = without_lowest(shared)
        beside = cell + search.problem.offset[along]
        if search.cover.nodes[beside].allowed >> across & 1:
            toggle_copies(search.cover, cell, along)
            toggle_copies(search.cover, target, along)
            toggle_copies(search.cover, cell, across)
            toggle_copies(search.cover, beside, across)
            unite(search, piece_at(search, cell), piece_at(search, target))
            return True
    return False


cdef inline void unite(MergeSearch search, u32 one, u32 other) noexcept nogil:
    if search.pieces[one].size < search.pieces[other].size:
        one, other = other, one
    search.pieces[other].merged_into = one
    search.pieces[one].size += search.pieces[other].size
    search.apart -= 1


cdef u32 largest_piece(MergeSearch search) noexcept nogil:
    cdef u32 piece, largest = 1
    for piece in range(2, search.piece_count + 1):
        if search.pieces[piece].size > search.pieces[largest].size:
            largest = piece
    return largest


cdef void score_exits(MergeSearch search) noexcept nogil:
    """Find the best exit of each piece but the largest: where failures gather."""
    cdef u32 main = largest_piece(search), move
    cdef Piece* piece
    cdef Cell cell
    cdef MoveSet moves
    cdef u64 score
    for cell in range(search.problem.first, search.problem.stop):
        if not search.problem.present[cell] or piece_at(search, cell) == main:
            continue
        piece = search.pieces + piece_at(search, cell)
        moves = exits(search, cell, piece.merged_into)
        while moves:
            move = lowest_bit(moves)
            moves = without_lowest(moves)
            score = <u64>search.blame[cell] + search.blame[cell + search.problem.offset[move]]
            score = score << NOISE_BITS | draw(&search.random) >> (64 - NOISE_BITS) | 1
            if score > piece.exit_score:
                piece.exit_cell, piece.exit_move, piece.exit_score = cell, move, score


cdef Outcome leave_pieces(MergeSearch search, u64 limit) noexcept nogil:
    """Decide on the most blamed exit or, while none is blamed, on one of each piece."""
    cdef u32 index, main = largest_piece(search)
    cdef Piece* piece
    cdef Piece* worst = search.pieces + main
    score_exits(search)
    for index in range(1, search.piece_count + 1):
        piece = search.pieces + index
        if piece.merged_into == index and index != main:
            if not piece.exit_score:
                return EXHAUSTED
            if piece.exit_score > worst.exit_score:
                worst = piece
    if worst.exit_score >> NOISE_BITS:
        search.decide(worst.exit_cell, worst.exit_move)
        return RUNNING
    for index in range(1, search.piece_count + 1):
        piece = search.pieces + index
        if piece.exit_score and undecided(search.cover, piece.exit_cell) >> piece.exit_move & 1:
            search.decide(piece.exit_cell, piece.exit_move)
            if not search.alive or search.nodes >= limit:
                break
    return RUNNING


cdef void trace(MergeSearch search) noexcept nogil:
    """Read the one piece that is left into `path`."""
    cdef Cell cell = search.problem.start or first_cell(search)
    cdef MoveSet onward = search.cover.links[cell]
    cdef u32 depth
    cdef int move
    if search.problem.closed and search.problem.end:  # a loop reaches its given end last
        onward &= ~(1 << search.problem.move_to(cell, search.problem.end))
    search.path[0] = cell
    for depth in range(1, search.problem.squares):
        move = lowest_bit(onward)
        cell += search.problem.offset[move]
        search.path[depth] = cell
        onward = search.cover.links[cell] & ~(1 << reverse(move))


cdef Cell first_cell(MergeSearch search) noexcept nogil:
    """An end other than the wanted last square, or on a loop a square beside that one, or any."""
    cdef Cell cell = search.problem.end, any_square = 0
    if search.problem.closed and cell:
        return cell + search.problem.offset[lowest_bit(search.cover.links[cell])]
    for cell in range(search.problem.first, search.problem.stop):
        if count_bits(search.cover.links[cell]) == 1 and cell != search.problem.end:
            return cell
        if search.problem.present[cell] and not any_square:
            any_square = cell
    return any_square
