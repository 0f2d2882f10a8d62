"""Links, up to two at a vertex, and the search for an alternating path that adds one.

It is the matching of `TwoFactor`, for boards on which nothing may cost as much as a pass
over them. It deduces nothing and needs three bytes a square, and its searches are aimed.
Without two colours it passes over a path that takes a move twice, and so may miss another.
"""

cimport cython
from libc.stdint cimport INT64_MAX, UINT64_MAX
from libc.string cimport memset

from ..arena cimport Arena
from ..bits cimport (
    bit, draw, draw_below, i32, i64, lowest_bit, scramble, u8, u32, u64, without_lowest,
)
from ..engine cimport EXHAUSTED, FOUND, RUNNING
from ..graph cimport Graph
from ..moves cimport MOVES, MOVE_BITS, MoveSet, MoveWord, Square, Vertex
from ..propagate.loops cimport toggle
from ..watch cimport Watch
from .chart cimport Chart
from .segments cimport Segments

cdef enum:
    WATCHED_WORK = 50000
    DEEPEST = 1000  # beyond which a search all round goes depth first


@cython.final
cdef class Matching(Arena):
    def __init__(self, Graph graph, Watch watch, u64 seed):
        cdef int move
        self.graph, self.watch, self.random = graph, watch, scramble(seed)
        self.enough, self.most_work, self.journal_size = INT64_MAX, UINT64_MAX, -1
        self.links = <MoveSet*>self.dense(graph.room, sizeof(MoveSet))
        self.segments = Segments(graph)
        self.segments.links = self.links
        self.pinned = <MoveSet*>self.zeroed(graph.room, sizeof(MoveSet))
        self.marks = <u8*>self.dense(graph.room, 1)
        self.gaps = <Gap*>self.unset(2 * <size_t>graph.size, sizeof(Gap))
        self.reached = <Reach*>self.unset(graph.size + 1, sizeof(Reach))
        self.journal = <Link*>self.unset(graph.size + 256, sizeof(Link))
        self.chart = Chart(graph)
        self.buckets = <u32*>self.zeroed(
            2 * (<size_t>graph.rows + graph.cols) + self.chart.size + DEEPEST + 1, sizeof(u32)
        )
        for move in range(graph.degree()):
            if graph.leaps[move].row or graph.leaps[move].col or move < graph.most_moves:
                self.all_moves |= bit(move)
        with nogil:
            self.room[1] = 2 * <i64>graph.count_odd()
        self.room[0] = 2 * <i64>graph.size - self.room[1]

    cdef void lay_stripes(self) noexcept nogil:
        """Link a grid in zigzags along its rows, which leaves gaps only by rims and holes."""
        cdef MoveSet down = 0, up = 0, level = 0, pattern
        cdef i32 drop = self.chart.reach, row, col, cols = self.graph.cols
        cdef const MoveSet* moves
        cdef MoveSet* links
        cdef int move
        for move in range(MOVES if self.graph.is_grid() else 0):
            down |= (self.graph.leaps[move].row == drop) << move
            up |= (self.graph.leaps[move].row == -drop) << move
            level |= (self.graph.leaps[move].row == 0 != self.graph.leaps[move].col) << move
        if level or not drop:  # a straight leaper goes along its row
            down, up, drop = level, level, 1
        for row in range(self.graph.rows if self.graph.is_grid() else 0):
            pattern = up if row // drop & 1 else down
            moves = self.graph.moves + self.graph.vertex(Square(row, 0))
            links = self.links + self.graph.vertex(Square(row, 0))
            for col in range(cols):
                links[col] = moves[col] & pattern
        link_greedily(self)

    cdef void lay_guide(self, const u32* following) noexcept nogil:
        """Link each square to the one that follows it, where it can. Those are places from 1."""
        cdef Vertex vertex, target
        cdef i64 place
        cdef int move
        for place in range(<i64>self.graph.rows * self.graph.cols):
            if not following[place]:
                continue
            vertex, target = self.graph.at_place(place), self.graph.at_place(following[place] - 1)
            move = self.graph.move_to(vertex, target)
            if move >= 0 and self.unlinked(vertex) >> move & 1:
                if self.lack(vertex) and self.lack(target):
                    toggle(self.graph, self.links, vertex, move)

    cdef void list_gaps(self) noexcept nogil:
        """Look at every vertex, and count the links afresh."""
        cdef Vertex vertex = self.graph.next_poor(self.links, 0, 1)
        cdef i64 lacking = 0
        while vertex:
            lacking += self.lack(vertex)
            self.note(vertex)
            vertex = self.graph.next_poor(self.links, vertex + 1, 1)
        self.size = (self.room[0] + self.room[1] - lacking) // 2

    cdef void note(self, Vertex vertex) noexcept nogil:
        if self.is_gap(vertex) and not self.marks[vertex] & LISTED:
            self.marks[vertex] |= LISTED
            self.gaps[self.gap_count] = Gap(vertex, self.graph.square(vertex))
            self.gap_count += 1

    cdef void toggle_link(self, Vertex vertex, int move) noexcept nogil:
        self.size += -1 if self.links[vertex] >> move & 1 else 1
        toggle(self.graph, self.links, vertex, move)
        self.segments.touch(vertex)
        self.segments.touch(self.graph.neighbour(vertex, move))
        if self.journal_size == self.graph.size + 256:
            self.journal_size = -1  # so long a trial stands
        if self.journal_size >= 0:
            self.journal[self.journal_size] = Link(vertex, move)
            self.journal_size += 1

    cdef void make_end(self, Vertex vertex) noexcept nogil:
        self.ends[self.ends[0] != 0] = vertex
        self.room[self.graph.colour(vertex)] -= 1
        make_room(self, vertex)

    cdef bint pin(self, Vertex vertex, int move) noexcept nogil:
        """Link this move for good, in place of others. Earlier pins may forbid that."""
        cdef Vertex target = self.graph.neighbour(vertex, move)
        if not self.links[vertex] >> move & 1:
            if not (self.lack(vertex) or self.loose(vertex)):
                return False
            if not (self.lack(target) or self.loose(target)):
                return False
            self.toggle_link(vertex, move)
        if not self.pinned[vertex] >> move & 1:
            toggle(self.graph, self.pinned, vertex, move)
        make_room(self, vertex)
        make_room(self, target)
        return True

    cdef void unpin(self, Vertex vertex, int move) noexcept nogil:
        if self.pinned[vertex] >> move & 1:
            toggle(self.graph, self.pinned, vertex, move)

    cdef void shake_tips(self) noexcept nogil:
        """Give up each by the toss of a coin. The next has the other colour."""
        cdef u32 index
        for index in range(self.gap_count):
            if self.is_gap(self.gaps[index].vertex) and draw_below(&self.random, 2):
                if may_give_up(self, self.gaps[index].vertex):
                    give_up(self, self.gaps[index].vertex)

    cdef void revive(self) noexcept nogil:
        """Forget what was dead, which holds only until a link is dropped or a pin is pulled."""
        cdef u32 index
        for index in range(1, self.dead_count + 1):
            self.marks[self.reached[index].vertex] &= ~(DEAD | DOUBTED)
            self.note(self.reached[index].vertex)
        self.dead_count = self.unfillable[0] = self.unfillable[1] = 0

    cdef void begin_trial(self) noexcept nogil:
        self.revive()
        self.journal_size = 0

    cdef bint end_trial(self, bint keeps) noexcept nogil:
        """Keep its changes or take them back, and say whether they stand."""
        cdef i64 index, count = self.journal_size
        cdef Link link
        self.journal_size = -1
        self.revive()
        for index in reversed(range(count)):
            link = self.journal[index]
            if not keeps:
                self.toggle_link(link.vertex, link.move)
            self.marks[link.vertex] &= ~GIVEN_UP
            self.note(link.vertex)
            self.note(self.graph.neighbour(link.vertex, link.move))
        return keeps or count < 0

    cdef int spend(self, u64 work) except -1 nogil:
        self.work += work
        if self.work >= self.next_look:
            self.next_look = self.work + WATCHED_WORK
            with gil:
                self.watch.check()
        return 0

    cdef int seek(self, Vertex source, Aim aim, Square target, u64 budget) except -1 nogil:
        """Look for a gap that an alternating path joins to this one, and flip that path.

        If it finds that there is no such path, all that it reached is dead; or, where vertices
        may be skipped, one of them is given up.
        """
        cdef u32 index, first = self.dead_count + 1, nearest = first
        cdef u64 done = 0
        cdef int outcome = RUNNING
        cdef i32 key = 0
        aim = aim if self.graph.is_grid() else ALL_ROUND
        if aim == STRAIGHT:
            key = distance(self.graph.square(source), target)
        elif aim == DOWNHILL:
            key = self.chart.heights[self.chart.point_in_sight(self.graph.square(source))]
        cdef Quest quest = Quest(
            self.links, self.pinned, self.marks, self.reached, self.buckets, &self.graph.leaps[0],
            aim, target, self.graph.any_move(draw(&self.random)), first, key, key, key, 0,
        )
        enqueue(&quest, Reach(source, 0, 0, 0, 0, 0), key)
        while outcome == RUNNING and done < budget:
            if done == quest.stop - first:
                outcome = EXHAUSTED
                break
            while not quest.buckets[quest.low]:
                quest.low += 1
            index = quest.buckets[quest.low]
            quest.buckets[quest.low], done = quest.reached[index].next, done + 1
            nearest = index if quest.low == quest.lowest else nearest
            outcome = FOUND if expand(self, &quest, index) else RUNNING
            if done % WATCHED_WORK == 0:
                self.spend(WATCHED_WORK)
        memset(self.buckets + quest.lowest, 0, (quest.highest - quest.lowest + 1) * sizeof(u32))
        for index in range(first, quest.stop):
            quest.marks[quest.reached[index].vertex] &= ~REACHED
        if outcome == EXHAUSTED and not (self.skips and retreat(self, first, quest.stop, nearest)):
            bury(self, quest.stop, quest.met & DOUBTED)
        self.spend(1 + done % WATCHED_WORK)
        return outcome


cdef void link_greedily(Matching matching) noexcept nogil:
    cdef Vertex vertex = matching.graph.next_poor(matching.links, 0, 1), target
    cdef MoveSet moves
    while vertex:
        moves = matching.unlinked(vertex)
        while moves and not without_lowest(matching.links[vertex]):
            target = matching.graph.neighbour(vertex, lowest_bit(moves))
            if not without_lowest(matching.links[target]):
                toggle(matching.graph, matching.links, vertex, lowest_bit(moves))
            moves = without_lowest(moves)
        vertex = matching.graph.next_poor(matching.links, vertex + 1, 1)


cdef struct Quest:
    # The matching's arrays, as after each store of a byte its fields would be read again.
    const MoveSet* links
    const MoveSet* pinned
    u8* marks
    Reach* reached
    u32* buckets
    const Square* leaps
    Aim aim
    Square target
    unsigned turn  # of the order of the moves
    u32 stop  # of its part of `reached`
    i32 low   # no bucket below this one holds anything
    i32 lowest
    i32 highest
    u8 met    # the marks of those that it passed over


cdef inline void enqueue(Quest* quest, Reach reach, i32 key) noexcept nogil:
    reach.next = quest.buckets[key]
    quest.reached[quest.stop], quest.buckets[key] = reach, quest.stop
    quest.marks[reach.vertex] |= REACHED
    quest.stop += 1
    quest.low, quest.lowest = min(quest.low, key), min(quest.lowest, key)
    quest.highest = max(quest.highest, key)


cdef inline MoveSet rotated(MoveSet moves, unsigned turn) noexcept nogil:
    return moves >> turn | moves << -turn % (1 << MOVE_BITS)


cdef inline Square plus(Square square, Square leap) noexcept nogil:
    return Square(square.row + leap.row, square.col + leap.col)


cdef inline bint expand(Matching matching, Quest* quest, u32 index) noexcept nogil:
    """Add a link at this vertex and drop one at its neighbour, in every way. True at a gap."""
    cdef Vertex vertex = quest.reached[index].vertex, middle, beyond
    cdef i32 depth = min(quest.reached[index].depth + 1, DEEPEST), key = depth, low = quest.low
    cdef u32 point
    cdef Square here = matching.graph.square(vertex), there
    cdef const i32* offsets = matching.graph.offsets(vertex)
    cdef const i32* their_offsets
    cdef MoveWord moves = rotated(matching.unlinked(vertex), quest.turn)
    cdef bint skips = matching.skips
    cdef MoveSet drops
    cdef int added, dropped
    while moves:
        added, moves = (lowest_bit(moves) + quest.turn) % (1 << MOVE_BITS), without_lowest(moves)
        middle, there = vertex + offsets[added], plus(here, quest.leaps[added])
        drops, their_offsets = quest.links[middle], matching.graph.offsets(middle)
        if not without_lowest(drops) and matching.lack(middle):
            if not quest.marks[middle] & GIVEN_UP and may_flip(matching, index, added):
                flip(matching, index)
                matching.toggle_link(vertex, added)
                matching.note(middle)
                return True
            quest.met |= DOUBTED * (not matching.graph.has_colours)
        drops &= ~quest.pinned[middle]
        while drops:
            dropped, drops = lowest_bit(drops), without_lowest(drops)
            beyond = middle + their_offsets[dropped]
            if quest.marks[beyond] & (REACHED | DEAD):
                quest.met |= quest.marks[beyond]
                continue
            if quest.aim == STRAIGHT:
                key = distance(plus(there, quest.leaps[dropped]), quest.target)
            elif quest.aim == DOWNHILL:  # a point inside a wall has no height
                point = matching.chart.point(plus(there, quest.leaps[dropped]))
                key = matching.chart.heights[point] or min(low + 1, <i32>matching.chart.size)
            enqueue(quest, Reach(beyond, index, 0, added, dropped, depth), key)
            if skips and matching.lack(beyond) and may_flip(matching, quest.stop - 1, -1):
                flip(matching, quest.stop - 1)  # a tip, which loses its last link
                return True
    return False


cdef inline bint may_flip(Matching matching, u32 index, int added) noexcept nogil:
    """Whether the path to here, and one more move unless that is -1, can be flipped."""
    return matching.graph.has_colours or is_trail(matching, index, added)


cdef bint is_trail(Matching matching, u32 index, int added) noexcept nogil:
    """It takes no move twice, and gives no vertex a third link. To see that, it is tried."""
    cdef Vertex tip = matching.reached[index].vertex
    cdef bint is_sound = try_flip(matching, index)
    if is_sound and added >= 0:
        toggle(matching.graph, matching.links, tip, added)
        is_sound = matching.links[tip] >> added & 1
        is_sound &= matching.lack(matching.graph.neighbour(tip, added)) >= 0
        toggle(matching.graph, matching.links, tip, added)
    try_flip(matching, index)
    return is_sound


cdef bint try_flip(Matching matching, u32 index) noexcept nogil:
    """Toggle the links alone, and say whether each was added or dropped as it was meant to be."""
    cdef Reach reach = matching.reached[index]
    cdef Vertex before, middle
    cdef bint is_sound = True
    while reach.parent:
        before = matching.reached[reach.parent].vertex
        middle = matching.graph.neighbour(before, reach.added)
        is_sound &= matching.links[middle] >> reach.dropped & ~matching.links[before] >> reach.added
        toggle(matching.graph, matching.links, middle, reach.dropped)
        toggle(matching.graph, matching.links, before, reach.added)
        reach = matching.reached[reach.parent]
    return is_sound


cdef void flip(Matching matching, u32 index) noexcept nogil:
    """Move the gap along the path that the search took to here."""
    cdef Reach reach = matching.reached[index]
    cdef Vertex before
    while reach.parent:
        before = matching.reached[reach.parent].vertex
        matching.toggle_link(matching.graph.neighbour(before, reach.added), reach.dropped)
        matching.toggle_link(before, reach.added)
        reach = matching.reached[reach.parent]


cdef void bury(Matching matching, u32 stop, u8 doubt) noexcept nogil:
    cdef u32 index
    cdef Vertex vertex
    for index in range(matching.dead_count + 1, stop):
        vertex = matching.reached[index].vertex
        matching.marks[vertex] |= DEAD | doubt
        matching.unfillable[matching.graph.colour(vertex)] += 0 if doubt else matching.lack(vertex)
    matching.dead_count = stop - 1


cdef bint retreat(Matching matching, u32 first, u32 stop, u32 preferred) noexcept nogil:
    """Move the tip to one of the vertices that were reached, and give that up.

    The next tip has the other colour, and may pass where this one could not. A vertex in the open
    is best, as it is no door.
    """
    cdef u32 tried, index
    if draw_below(&matching.random, 2):
        preferred = first + draw_below(&matching.random, stop - first)
    for index in range(preferred, stop):
        if matching.is_in_the_open(matching.reached[index].vertex):
            preferred = index
            break
    for tried in range(stop - first):
        index = first + (preferred - first + tried) % (stop - first)
        if may_give_up(matching, matching.reached[index].vertex) and may_flip(matching, index, -1):
            flip(matching, index)
            give_up(matching, matching.reached[index].vertex)
            return True
    return False


cdef inline bint may_give_up(Matching matching, Vertex vertex) noexcept nogil:
    return not matching.pinned[vertex] and matching.ends[0] != vertex != matching.ends[1]


cdef void give_up(Matching matching, Vertex tip) noexcept nogil:
    cdef int move = lowest_bit(matching.links[tip])
    matching.toggle_link(tip, move)
    matching.marks[tip] |= GIVEN_UP
    matching.note(matching.graph.neighbour(tip, move))


cdef void make_room(Matching matching, Vertex vertex) noexcept nogil:
    """If the vertex has a link too many, drop one by chance."""
    cdef MoveSet loose = matching.loose(vertex)
    if matching.lack(vertex) < 0:
        if without_lowest(loose) and draw_below(&matching.random, 2):
            loose = without_lowest(loose)
        matching.toggle_link(vertex, lowest_bit(loose))
        matching.note(matching.graph.neighbour(vertex, lowest_bit(loose)))
    matching.note(vertex)
