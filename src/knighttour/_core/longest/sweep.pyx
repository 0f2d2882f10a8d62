"""The longest path or loop of a small or narrow graph, by a sweep in which a square may stay empty.

Its states are those of the counting sweep, but each keeps its most links, and not a count. What a
state has wasted of each colour bounds what it can reach, so one that cannot beat the best path so
far is dropped. With a limit on their number it is a beam search; if that drops none, it is a proof.
"""

cimport cython
from libc.stdlib cimport free, realloc
from libc.string cimport memset

from ..arena cimport Arena
from ..bits cimport bit, i32, i64, lowest_bit, u8, u32, u64, without_lowest
from ..frontier.states cimport (
    FRESH, FULL, MOST_SLOTS, PAIRED, TAIL, State, code_at, hash_of, spare_ends, spare_unit, tips,
    with_code,
)
from ..goal cimport Goal
from ..graph cimport Graph
from ..moves cimport MOVES, MoveSet, MoveWord, Square, Vertex, count_moves
from ..patch.matching cimport ALL_ROUND, Matching
from ..patch.tour cimport mend_all
from ..propagate.loops cimport toggle, trace
from ..route cimport Listed
from ..watch cimport Watch
from .shortages cimport Shortages

from ..frontier.ordering import best_order

cdef enum:
    AN_END = MOVES        # in place of a move
    WORTH_ORDERING = 100  # vertices
    RANKS = 256
    MOST_WAYS = MOST_SLOTS * MOST_SLOTS  # on from one state
    REMEMBERED = 64 // MOVES  # steps, whose moves a way holds itself

cdef struct Way:
    # The best that leads to a state.
    State state
    i32 links
    i32 waste[2]  # by colour, the links that its vertices go without
    u32 past      # in the trail
    u64 recent    # the moves that it took, in `MOVES` bits a step

cdef struct Past:
    u64 moves
    u32 before
    u32 renumbered

cdef struct Step:
    int slot, colour
    bint may_skip, may_finish
    State newcomers  # the codes of those that get their slots
    MoveSet onward
    int slots[MOVES]
    i32 most[3][2]   # by the ends that a colour still gets: its links, if no more were wasted


@cython.final
cdef class LongestSweep(Arena):
    """The goal's end needs a start."""

    cdef readonly i64 width    # of the frontier; it fits up to `MOST_SLOTS`
    cdef readonly bint is_exact  # whether the last run dropped only what could not win
    cdef Goal goal
    cdef Graph graph
    cdef Vertex* order
    cdef u32 length
    cdef u32* place  # by vertex, in the order
    cdef u8* slot
    cdef Matching matching
    cdef Shortages to_come
    cdef Step step
    cdef Way* ways
    cdef Way* next_ways
    cdef u32* table
    cdef Past* trail
    cdef size_t count, next_count, capacity, mask, trail_size, trail_capacity
    cdef i32 least  # links, that are of interest
    cdef Way winner
    cdef u32 winning_step

    def __init__(self, Goal goal, Watch watch):
        cdef Vertex vertex
        self.goal, self.graph = goal, goal.graph
        self.order = <Vertex*>self.zeroed(self.graph.size, sizeof(Vertex))
        self.place = <u32*>self.zeroed(self.graph.room, sizeof(u32))
        self.slot = <u8*>self.zeroed(self.graph.room, 1)
        by_rows = self.order_by_lines(False)
        rows = [vertex for vertex in self.order[:self.length * (self.length <= WORTH_ORDERING)]]
        self.width = self.order_by_lines(True)
        if rows:
            self.search_order(rows, watch)
        elif by_rows < self.width:
            self.width = self.order_by_lines(False)
        if self.width <= MOST_SLOTS:
            self.matching = largest_matching(goal, watch)

    def __dealloc__(self):
        free(self.ways)
        free(self.next_ways)
        free(self.table)
        free(self.trail)

    cdef i64 order_by_lines(self, bint by_columns) noexcept:
        cdef i32 line, along
        cdef Square square
        cdef Vertex vertex
        self.length = 0
        for line in range(self.graph.cols if by_columns else self.graph.rows):
            for along in range(self.graph.rows if by_columns else self.graph.cols):
                square = Square(along, line) if by_columns else Square(line, along)
                vertex = self.graph.vertex(square)
                if self.graph.moves[vertex]:
                    self.order[self.length], self.length = vertex, self.length + 1
        return self.seat()

    cdef int search_order(self, list rows, Watch watch) except -1:
        cdef Vertex vertex
        cdef int move
        numbers = {vertex: number for number, vertex in enumerate(rows)}
        edges = [
            (numbers[vertex], numbers[self.graph.neighbour(vertex, move)])
            for vertex in rows for move in range(MOVES) if self.graph.moves[vertex] >> move & 1
        ]
        orders = [list(range(len(rows))), [numbers[vertex] for vertex in self.order[:self.length]]]
        for index, number in enumerate(best_order(len(rows), edges, orders, watch)[2]):
            self.order[index] = rows[number]
        self.width = self.seat()
        return 0

    cdef i64 seat(self) noexcept:
        """Give each vertex a slot from when the first move to it is decided, and count them."""
        cdef u64 taken = 0, ever = 1
        cdef u32 index
        cdef Vertex vertex, other
        cdef int move
        memset(self.slot, 255, self.graph.room)
        for index in range(self.length):
            vertex = self.order[index]
            self.place[vertex] = index
            for move in range(-1, self.graph.degree()):
                other = vertex if move < 0 else self.graph.neighbour(vertex, move)
                if self.slot[other] == 255 and (move < 0 or self.graph.moves[vertex] >> move & 1):
                    self.slot[other] = lowest_bit(~taken)
                    taken |= taken + 1
            ever |= taken
            if ever >> MOST_SLOTS:
                return MOST_SLOTS + 1
            taken ^= <u64>1 << self.slot[vertex]
        return lowest_bit(~ever)

    def run(self, i64 longer_than, size_t beam, Watch watch):
        """A route of more squares, or None."""
        cdef u32 index
        self.least, self.is_exact, self.winner.links = longer_than + self.goal.closed, True, 0
        self.begin()
        for index in range(self.length):
            self.plan(index)
            self.make_room()
            with nogil:
                self.advance(index)
                if self.count > beam:
                    self.is_exact = False
                    self.narrow(beam)
            if index % REMEMBERED == REMEMBERED - 1:
                self.remember()
            watch.nodes += self.count
            watch.check()
            if not self.count:
                break
        return self.read_route() if self.winner.links else None

    cdef int begin(self) except -1:
        cdef int free_ends = 0 if self.goal.closed else (not self.goal.start) + (not self.goal.end)
        self.to_come = Shortages(self.matching)
        self.count, self.trail_size = 1, 1
        self.make_room()
        self.ways[0] = Way(State(0, free_ends * spare_unit(0)), 0, [0, 0], 0, 0)
        return 0

    cdef inline bint is_end(self, Vertex vertex) noexcept nogil:
        return not self.goal.closed and (vertex == self.goal.start or vertex == self.goal.end)

    cdef bint is_reached(self, Vertex vertex, u32 index) noexcept nogil:
        """Whether it had its slot before that step."""
        cdef int move
        for move in range(MOVES):
            if self.graph.moves[vertex] >> move & 1:
                if self.place[self.graph.neighbour(vertex, move)] < index:
                    return True
        return False

    cdef void plan(self, u32 index) noexcept:
        cdef Step* step = &self.step
        cdef Vertex vertex = self.order[index], other
        cdef int move, ends, colour
        step.slot, step.colour = self.slot[vertex], self.graph.colour(vertex)
        step.may_skip, step.onward, step.newcomers = vertex != self.goal.start, 0, State(0, 0)
        for move in range(-1, self.graph.degree()):
            other = vertex if move < 0 else self.graph.neighbour(vertex, move)
            if move >= 0:
                if not self.graph.moves[vertex] >> move & 1 or self.place[other] < index:
                    continue
                step.onward, step.slots[move] = step.onward | bit(move), self.slot[other]
            if self.is_end(other) and not self.is_reached(other, index):
                step.newcomers = with_code(step.newcomers, self.slot[other], TAIL)
        # A loop must have the start, which is either behind or on the frontier.
        step.may_finish = not (self.goal.closed and self.goal.start)
        step.may_finish |= self.place[self.goal.start] <= index
        self.to_come.forget(vertex)
        for colour in range(2):
            for ends in range(3):
                step.most[ends][colour] = self.to_come.most_links(colour, ends)

    cdef int make_room(self) except -1:
        """For all that the next step may bring, as far as that is likely."""
        if 2 * self.count + 1024 > self.capacity:
            self.grow(4 * self.count + 1024)
        return 0

    cdef int grow(self, size_t capacity) except -1 with gil:
        self.ways = <Way*>resized(self.ways, capacity * sizeof(Way))
        self.next_ways = <Way*>resized(self.next_ways, capacity * sizeof(Way))
        self.table = <u32*>resized(self.table, 4 * capacity * sizeof(u32))
        self.capacity = capacity
        return 0

    cdef int advance(self, u32 index) except -1 nogil:
        cdef size_t number = 0, size = 64
        while size < 4 * self.count and 2 * size <= 4 * self.capacity:
            size *= 2
        self.next_count = 0
        self.rehash(size)
        for number in range(self.count):
            if self.next_count + MOST_WAYS > self.capacity:
                self.grow(2 * self.capacity)
            if 2 * (self.next_count + MOST_WAYS) > self.mask:
                self.rehash(2 * (self.mask + 1))
            self.expand(self.ways[number], index)
        self.ways, self.next_ways, self.count = self.next_ways, self.ways, self.next_count
        return 0

    cdef void rehash(self, size_t size) noexcept nogil:
        cdef size_t number
        self.mask = size - 1
        memset(self.table, 0, size * sizeof(u32))
        for number in range(self.next_count):
            self.find(self.next_ways[number].state)[0] = number + 1

    cdef inline u32* find(self, State state) noexcept nogil:
        cdef size_t place = hash_of(state.low, state.high) >> 32
        cdef const Way* way
        while self.table[place & self.mask]:
            way = self.next_ways + self.table[place & self.mask] - 1
            if way.state.low == state.low and way.state.high == state.high:
                break
            place += 1
        return self.table + (place & self.mask)

    cdef inline void expand(self, Way way, u32 index) noexcept nogil:
        """Give the vertex in hand its missing links, or none, in every way."""
        cdef MoveWord options = <MoveWord>(spare_ends(way.state, 0) != 0) << AN_END
        cdef MoveWord rest = self.step.onward
        cdef int code, first
        cdef Way begun
        way.state.low |= self.step.newcomers.low
        way.state.high |= self.step.newcomers.high
        code = code_at(way.state, self.step.slot)
        way.state, way.recent = with_code(way.state, self.step.slot, FRESH), way.recent << MOVES
        if code == FULL:
            self.arrive(way)
            return
        while rest:
            first, rest = lowest_bit(rest), without_lowest(rest)
            options |= <MoveWord>(code_at(way.state, self.step.slots[first]) != FULL) << first
        while options:
            first, options = lowest_bit(options), without_lowest(options)
            if code != FRESH:
                self.connect(way, code, first, index)
            elif options:
                begun, rest = way, options
                first = self.far_tip(&begun, first)
                while rest:
                    self.connect(begun, first, lowest_bit(rest), index)
                    rest = without_lowest(rest)
        if code == FRESH and self.step.may_skip:
            way.waste[self.step.colour] += 2
            self.arrive(way)

    cdef inline int far_tip(self, Way* way, int move) noexcept nogil:
        """Take the move, and return the code for where the path beyond it ends."""
        cdef int slot = self.step.slots[move], code = code_at(way.state, slot)
        way.state = with_code(way.state, slot, FULL)
        way.links, way.recent = way.links + 1, way.recent | bit(move)
        return PAIRED + slot if code == FRESH else code

    cdef inline void connect(self, Way way, int tip, int move, u32 index) noexcept nogil:
        """Join the path that ends at `tip` by the move, or end it here."""
        cdef int other = TAIL
        if move == AN_END:
            way.state.high -= spare_unit(0)
            way.waste[self.step.colour] += 1
        else:
            other = self.far_tip(&way, move)
            if tip == PAIRED + self.step.slots[move]:
                if self.goal.closed:
                    self.finish(way, index)
                return
        if tip == TAIL and other == TAIL:
            self.finish(way, index)
            return
        if tip != TAIL:
            way.state = with_code(way.state, tip - PAIRED, other)
        if other != TAIL:
            way.state = with_code(way.state, other - PAIRED, tip)
        self.arrive(way)

    cdef void finish(self, Way way, u32 index) noexcept nogil:
        if way.links < self.least or tips(way.state.low) or tips(way.state.high & ~(<u64>15 << 60)):
            return
        if not self.step.may_finish:
            if not self.is_reached(self.goal.start, index + 1):
                return
            if code_at(way.state, self.slot[self.goal.start]) != FULL:
                return
        self.winner, self.winning_step, self.least = way, index, way.links + 1

    cdef inline i32 reach(self, const Way* way) noexcept nogil:
        """The most links that it may come to have."""
        cdef int ends, spare = spare_ends(way.state, 0)
        cdef i32 most = 0
        for ends in range(0 if self.graph.has_colours else spare, spare + 1):
            most = max(most, <i32>self.graph.links_within(
                self.step.most[ends][0] - way.waste[0],
                self.step.most[spare - ends][1] - way.waste[1],
            ))
        return most

    cdef inline void arrive(self, Way way) noexcept nogil:
        if self.reach(&way) < self.least:
            return
        cdef u32* entry = self.find(way.state)
        if not entry[0]:
            self.next_ways[self.next_count] = way
            self.next_count += 1
            entry[0] = self.next_count
        elif way.links > self.next_ways[entry[0] - 1].links:
            self.next_ways[entry[0] - 1] = way

    cdef void narrow(self, size_t beam) noexcept nogil:
        """Keep those that may reach the most, and then those that have wasted the least."""
        cdef size_t counts[RANKS]
        cdef size_t number, kept = 0, left = beam
        cdef i32 most = 0, least = self.ways[0].waste[0] + self.ways[0].waste[1]
        cdef u32* ranks = self.table
        cdef u32 last = 0
        cdef const Way* way
        memset(counts, 0, sizeof(counts))
        for number in range(self.count):
            way = self.ways + number
            most, least = max(most, self.reach(way)), min(least, way.waste[0] + way.waste[1])
        for number in range(self.count):
            way = self.ways + number
            ranks[number] = 16 * min(most - self.reach(way), 15)
            ranks[number] += min(way.waste[0] + way.waste[1] - least, 15)
            counts[ranks[number]] += 1
        while counts[last] < left:
            left, last = left - counts[last], last + 1
        for number in range(self.count):
            if ranks[number] < last or ranks[number] == last and left:
                self.ways[kept], kept = self.ways[number], kept + 1
                left -= ranks[number] == last
        self.count = kept

    cdef int remember(self) except -1:
        """Move each way's recent moves to the trail, which forgets what no way leads back to."""
        cdef size_t number
        if self.trail_size + self.count > self.trail_capacity:
            if self.trail:
                self.forget()
            self.trail_capacity = max(self.trail_capacity, 3 * (self.trail_size + self.count))
            self.trail = <Past*>resized(self.trail, self.trail_capacity * sizeof(Past))
        for number in range(self.count):
            self.trail[self.trail_size] = Past(self.ways[number].recent, self.ways[number].past, 0)
            self.ways[number].past = self.trail_size
            self.trail_size += 1
        return 0

    cdef void forget(self) noexcept:
        cdef Past* trail = self.trail
        cdef size_t number, kept = 1
        for number in range(self.count):
            trail[self.ways[number].past].renumbered = True
        trail[self.winner.past if self.winner.links else 0].renumbered = True
        for number in reversed(range(1, self.trail_size)):
            trail[trail[number].before].renumbered |= trail[number].renumbered
        trail[0].renumbered = 0
        for number in range(1, self.trail_size):
            if trail[number].renumbered:
                trail[number].renumbered, kept = kept, kept + 1
                trail[number].before = trail[trail[number].before].renumbered
        for number in range(self.count):
            self.ways[number].past = trail[self.ways[number].past].renumbered
        self.winner.past = trail[self.winner.past if self.winner.links else 0].renumbered
        for number in range(1, self.trail_size):
            if trail[number].renumbered:
                trail[trail[number].renumbered] = Past(trail[number].moves, trail[number].before, 0)
        self.trail_size = kept

    cdef Listed read_route(self):
        cdef Arena scratch = Arena()
        cdef MoveSet* links = <MoveSet*>scratch.zeroed(self.graph.room, sizeof(MoveSet))
        cdef Listed route = self.graph.blank_route()
        cdef u64 moves = self.winner.recent
        cdef u32 index, past = self.winner.past
        cdef Vertex vertex, first = 0
        cdef int move
        for index in reversed(range(self.winning_step + 1)):
            for move in range(MOVES):
                if moves >> move & 1:
                    toggle(self.graph, links, self.order[index], move)
            moves >>= MOVES
            if index and index % REMEMBERED == 0:
                moves, past = self.trail[past].moves, self.trail[past].before
        for vertex in self.order[:self.length]:
            if count_moves(links[vertex]) == 1 + self.goal.closed and not first:
                first = vertex
        first = self.goal.start or first
        route.length = trace(self.graph, links, first, links[first], route.cells)
        return route


cdef Matching largest_matching(Goal goal, Watch watch):
    """With a search from every gap that is left, so that it shows all shortages."""
    cdef Matching matching = Matching(goal.graph, watch, 0)
    cdef Vertex vertex
    matching.lay_stripes()
    mend_all(matching, goal)
    with nogil:
        for vertex in range(goal.graph.first, goal.graph.stop):
            if goal.graph.present[vertex] and matching.is_gap(vertex):
                matching.seek(vertex, ALL_ROUND, goal.graph.square(vertex), goal.graph.size + 1)
    return matching


cdef void* resized(void* memory, size_t size) except NULL:
    memory = realloc(memory, size)
    if memory == NULL:
        raise MemoryError()
    return memory
