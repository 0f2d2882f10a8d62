"""Which edges a tour must use and which it cannot, with the consequences and undo.

Three rules are applied until nothing changes: a square with just enough edges left
uses them all; a square with enough forced edges uses no other; and a chain of forced
edges may not close before it holds every square. An open tour is treated as a loop
by imagining an edge between its ends.
"""

from ..arena cimport Arena
from ..bits cimport bit, ensure, lowest_bit, without_lowest
from ..goal cimport Goal
from ..graph cimport Graph
from ..moves cimport MoveSet, Vertex, count_moves


cdef class Edges(Arena):
    cdef int set_up(self, Goal goal) except -1:
        """Start from a graph of at least two vertices. Call `settle` next."""
        cdef Vertex vertex
        cdef long surplus = 0  # of colour 0
        self.graph, self.goal = goal.graph, goal
        self.nodes = <Node*>self.zeroed(goal.graph.room, sizeof(Node))
        self.queue = <Vertex*>self.zeroed(goal.graph.size, sizeof(Vertex))
        self.trail = <Change*>self.unset(most_changes(goal.graph), sizeof(Change))
        with nogil:
            for vertex in range(goal.graph.first, goal.graph.stop):
                if goal.graph.present[vertex]:
                    self.nodes[vertex] = Node(goal.graph.moves[vertex], 0, 2, False, vertex)
                    surplus += 1 - 2 * goal.graph.colour(vertex)
            enqueue_scarce(self)
        # Colours alternate along a tour, which fixes the colours of its ends.
        if not goal.graph.has_colours:
            surplus = not goal.closed  # both have colour 0, as all vertices do
        self.broken = abs(surplus) > (0 if goal.closed else 1) or ends_clash(goal)
        if not self.broken and not goal.closed:
            self.now.spare[0], self.now.spare[1] = 1 + surplus, 1 - surplus
            if goal.start:
                self.make_end(goal.start)
            if goal.end:
                self.make_end(goal.end)
        return 0

    cdef void force(self, Vertex vertex, int move) noexcept nogil:
        force_edge(self, vertex, move)

    cdef void forbid(self, Vertex vertex, int move) noexcept nogil:
        forbid_edge(self, vertex, move)

    cdef void make_end(self, Vertex vertex) noexcept nogil:
        cdef Node* node = self.nodes + vertex
        cdef int colour = self.graph.colour(vertex)
        if self.broken or node.need == 1:
            return
        if not self.now.spare[colour] or count_moves(node.forced) == 2:
            self.broken = True
            return
        edit(self, vertex).need = 1
        self.now.spare[colour] -= 1
        if not self.now.spare[colour]:
            enqueue_scarce(self)
        if self.now.first_end:
            join(self, self.now.first_end, vertex)
        else:
            self.now.first_end = vertex

    cdef bint settle(self) noexcept nogil:
        """Draw all consequences. False means that no tour is left."""
        cdef Vertex vertex
        while self.queue_length:
            self.queue_length -= 1
            vertex = self.queue[self.queue_length]
            if not self.broken:
                self.culprit = vertex
                examine(self, vertex)
            self.nodes[vertex].queued = False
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
            self.nodes[change.vertex] = change.before
            self.nodes[change.vertex].queued = False
        self.now = mark
        self.broken = False


cdef inline size_t most_changes(Graph graph) noexcept nogil:
    """Each of a square's edges is decided once, and it is twice a new chain's tip."""
    return <size_t>(graph.degree() + 4) * graph.size


cdef bint ends_clash(Goal goal) noexcept:
    if not (goal.start and goal.end):
        return False
    return goal.start == goal.end or goal.closed and goal.graph.move_to(goal.start, goal.end) < 0


cdef inline void enqueue(Edges edges, Vertex vertex) noexcept nogil:
    if not edges.nodes[vertex].queued:
        edges.nodes[vertex].queued = True
        edges.queue[edges.queue_length] = vertex
        edges.queue_length += 1


cdef void enqueue_scarce(Edges edges) noexcept nogil:
    cdef Vertex vertex
    for vertex in range(edges.graph.first, edges.graph.stop):
        if edges.nodes[vertex].need and count_moves(edges.nodes[vertex].allowed) <= 2:
            enqueue(edges, vertex)


cdef inline Node* edit(Edges edges, Vertex vertex) noexcept nogil:
    """The node, saved for undo and queued for another look."""
    ensure(edges.graph.present[vertex])
    ensure(edges.now.changes < most_changes(edges.graph))
    edges.trail[edges.now.changes] = Change(vertex, edges.nodes[vertex])
    edges.now.changes += 1
    enqueue(edges, vertex)
    return edges.nodes + vertex


cdef inline void examine(Edges edges, Vertex vertex) noexcept nogil:
    cdef Node* node = edges.nodes + vertex
    cdef MoveSet moves
    # Deciding one edge can decide another of the same square, so look afresh each time.
    while not edges.broken:
        moves = undecided(edges, vertex)
        if count_moves(node.allowed) < node.need:
            if not node.allowed:
                edges.broken = True
            edges.make_end(vertex)
        elif not moves:
            return
        elif count_moves(node.forced) == node.need:
            forbid_edge(edges, vertex, lowest_bit(moves))
        elif count_moves(node.allowed) == node.need and not may_become_end(edges, vertex):
            force_edge(edges, vertex, lowest_bit(moves))
        else:
            return


cdef inline bint may_become_end(Edges edges, Vertex vertex) noexcept nogil:
    return edges.nodes[vertex].need == 2 and edges.now.spare[edges.graph.colour(vertex)]


cdef inline bint is_full(const Node* node) noexcept nogil:
    return count_moves(node.forced) == node.need


cdef inline void forbid_edge(Edges edges, Vertex vertex, int move) noexcept nogil:
    cdef int back = edges.graph.reverse(vertex, move)
    if edges.nodes[vertex].forced >> move & 1:
        edges.broken = True
    elif edges.nodes[vertex].allowed >> move & 1:
        edit(edges, vertex).allowed &= ~bit(move)
        edit(edges, edges.graph.neighbour(vertex, move)).allowed &= ~bit(back)


cdef void force_edge(Edges edges, Vertex vertex, int move) noexcept nogil:
    cdef Vertex target = edges.graph.neighbour(vertex, move)
    cdef int back = edges.graph.reverse(vertex, move)
    cdef Node* node = edges.nodes + vertex
    if edges.broken or node.forced >> move & 1:
        return
    if not node.allowed >> move & 1 or is_full(node) or is_full(edges.nodes + target):
        edges.broken = True
        return
    edit(edges, vertex).forced |= bit(move)
    edit(edges, target).forced |= bit(back)
    join(edges, vertex, target)


cdef void join(Edges edges, Vertex one, Vertex other) noexcept nogil:
    """Make one chain of the two with these tips."""
    cdef Vertex head = edges.nodes[one].partner, tail = edges.nodes[other].partner
    cdef MoveSet moves
    edges.now.joins += 1
    if head == other:
        edges.broken = edges.now.joins != edges.graph.size
        return
    edit(edges, head).partner = tail
    edit(edges, tail).partner = head
    if edges.now.joins < edges.graph.size - 1:
        moves = undecided(edges, head)
        while moves:
            if edges.graph.neighbour(head, lowest_bit(moves)) == tail:
                forbid_edge(edges, head, lowest_bit(moves))
            moves = without_lowest(moves)
