"""Which edges a tour must use and which it cannot, with the consequences and undo.

Three rules are applied until nothing changes: a square with just enough edges left
uses them all; a square with enough forced edges uses no other; and a chain of forced
edges may not close before it holds every square. An open tour is treated as a loop
by imagining an edge between its ends.
"""

from ..bits cimport count_bits, ensure, lowest_bit, without_lowest
from ..moves cimport Cell, MoveSet, reverse
from ..problem cimport Problem

cdef enum:
    # Each of a square's 8 edges is decided once, and it is twice a new chain's tip.
    CHANGES_PER_SQUARE = 12


cdef class Edges(Arena):
    cdef int set_up(self, Problem problem) except -1:
        """Start from a problem of at least two squares. Call `settle` next."""
        cdef Cell cell
        cdef long surplus = 0  # of colour 0
        self.problem = problem
        self.nodes = <Node*>self.zeroed(problem.cells, sizeof(Node))
        self.queue = <Cell*>self.zeroed(problem.squares, sizeof(Cell))
        self.trail = <Change*>self.zeroed(problem.squares, CHANGES_PER_SQUARE * sizeof(Change))
        with nogil:
            for cell in range(problem.first, problem.stop):
                if problem.present[cell]:
                    self.nodes[cell] = Node(problem.moves[cell], 0, 2, False, cell)
                    surplus += 1 - 2 * problem.colour(cell)
            enqueue_scarce(self)
        # Colours alternate along a tour, which fixes the colours of its ends.
        self.broken = abs(surplus) > (0 if problem.closed else 1)
        if not self.broken and not problem.closed:
            self.now.spare[0], self.now.spare[1] = 1 + surplus, 1 - surplus
            if problem.start:
                self.make_end(problem.start)
            if problem.end:
                self.make_end(problem.end)
        return 0

    cdef void force(self, Cell cell, int move) noexcept nogil:
        force_edge(self, cell, move)

    cdef void forbid(self, Cell cell, int move) noexcept nogil:
        forbid_edge(self, cell, move)

    cdef void make_end(self, Cell cell) noexcept nogil:
        cdef Node* node = self.nodes + cell
        cdef int colour = self.problem.colour(cell)
        if self.broken or node.need == 1:
            return
        if not self.now.spare[colour] or count_bits(node.forced) == 2:
            self.broken = True
            return
        edit(self, cell).need = 1
        self.now.spare[colour] -= 1
        if not self.now.spare[colour]:
            enqueue_scarce(self)
        if self.now.first_end:
            join(self, self.now.first_end, cell)
        else:
            self.now.first_end = cell

    cdef bint settle(self) noexcept nogil:
        """Draw all consequences. False means that no tour is left."""
        cdef Cell cell
        while self.queue_length:
            self.queue_length -= 1
            cell = self.queue[self.queue_length]
            if not self.broken:
                self.culprit = cell
                examine(self, cell)
            self.nodes[cell].queued = False
        return not self.broken

    cdef void undo(self, Mark mark) noexcept nogil:
        """Return to a mark that was taken in a settled state."""
        cdef Change* change
        while self.queue_length:
            self.queue_length -= 1
            self.nodes[self.queue[self.queue_length]].queued = False
        while self.now.changes > mark.changes:
            self.now.changes -= 1
            change = self.trail + self.now.changes
            self.nodes[change.cell] = change.before
            self.nodes[change.cell].queued = False
        self.now = mark
        self.broken = False


cdef inline void enqueue(Edges edges, Cell cell) noexcept nogil:
    if not edges.nodes[cell].queued:
        edges.nodes[cell].queued = True
        edges.queue[edges.queue_length] = cell
        edges.queue_length += 1


cdef void enqueue_scarce(Edges edges) noexcept nogil:
    cdef Cell cell
    for cell in range(edges.problem.first, edges.problem.stop):
        if edges.nodes[cell].need and not without_lowest(without_lowest(edges.nodes[cell].allowed)):
            enqueue(edges, cell)


cdef inline Node* edit(Edges edges, Cell cell) noexcept nogil:
    """The node, saved for undo and queued for another look."""
    ensure(edges.problem.present[cell])
    ensure(edges.now.changes < <size_t>CHANGES_PER_SQUARE * edges.problem.squares)
    edges.trail[edges.now.changes] = Change(cell, edges.nodes[cell])
    edges.now.changes += 1
    enqueue(edges, cell)
    return edges.nodes + cell


cdef inline void examine(Edges edges, Cell cell) noexcept nogil:
    cdef Node* node = edges.nodes + cell
    cdef MoveSet moves
    # Deciding one edge can decide another of the same square, so look afresh each time.
    while not edges.broken:
        moves = undecided(edges, cell)
        if count_bits(node.allowed) < node.need:
            if not node.allowed:
                edges.broken = True
            edges.make_end(cell)
        elif not moves:
            return
        elif count_bits(node.forced) == node.need:
            forbid_edge(edges, cell, lowest_bit(moves))
        elif count_bits(node.allowed) == node.need and not may_become_end(edges, cell):
            force_edge(edges, cell, lowest_bit(moves))
        else:
            return


cdef inline bint may_become_end(Edges edges, Cell cell) noexcept nogil:
    return edges.nodes[cell].need == 2 and edges.now.spare[edges.problem.colour(cell)]


cdef inline bint is_full(const Node* node) noexcept nogil:
    return count_bits(node.forced) == node.need


cdef inline void forbid_edge(Edges edges, Cell cell, int move) noexcept nogil:
    if edges.nodes[cell].forced >> move & 1:
        edges.broken = True
    elif edges.nodes[cell].allowed >> move & 1:
        edit(edges, cell).allowed &= ~(1 << move)
        edit(edges, cell + edges.problem.offset[move]).allowed &= ~(1 << reverse(move))


cdef void force_edge(Edges edges, Cell cell, int move) noexcept nogil:
    cdef Cell target = cell + edges.problem.offset[move]
    cdef Node* node = edges.nodes + cell
    if edges.broken or node.forced >> move & 1:
        return
    if not node.allowed >> move & 1 or is_full(node) or is_full(edges.nodes + target):
        edges.broken = True
        return
    edit(edges, cell).forced |= 1 << move
    edit(edges, target).forced |= 1 << reverse(move)
    join(edges, cell, target)


cdef void join(Edges edges, Cell one, Cell other) noexcept nogil:
    """Make one chain of the two with these tips."""
    cdef Cell head = edges.nodes[one].partner, tail = edges.nodes[other].partner
    cdef MoveSet moves
    edges.now.joins += 1
    if head == other:
        edges.broken = edges.now.joins != edges.problem.squares
        return
    edit(edges, head).partner = tail
    edit(edges, tail).partner = head
    if edges.now.joins < edges.problem.squares - 1:
        moves = undecided(edges, head)
        while moves:
            if head + edges.problem.offset[lowest_bit(moves)] == tail:
                forbid_edge(edges, head, lowest_bit(moves))
            moves = without_lowest(moves)
