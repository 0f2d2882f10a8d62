"""Gives the vertices of a network their seats as a sweep comes near, and plans each step."""

cimport cython
from libc.string cimport memset

from ..arena cimport Arena
from ..best.drawing cimport Drawing, Place
from ..best.network cimport Arc, Network, network_of
from ..bits cimport bit, count_ones, i32, lowest_bit, u8, u64
from .seats cimport MOST_ARCS, MOST_SEATS, PAIRED, TAIL, Seated, bit_of

cdef enum:
    UNSEATED = 255


def seatings(Drawing drawing, bint by_rows):
    """For the whole board but its frozen squares, one from each end; none if it is too wide."""
    cdef Arena scratch = Arena()
    cdef Place* places = <Place*>scratch.unset(2 * drawing.stop, sizeof(Place)) + drawing.stop
    cdef i32 row, col, count = 0
    cdef Place place
    for row in range(drawing.rows if by_rows else drawing.cols):
        for col in range(drawing.cols if by_rows else drawing.rows):
            place = upright_place(drawing, by_rows, row, col)
            if drawing.present[place] and not drawing.is_frozen(place):
                places[count] = places[-1 - count] = place
                count += 1
    both = [Seating(network_of(drawing, places - count * side, count)) for side in range(2)]
    return both * all([0 < seating.width <= MOST_SEATS for seating in both])


@cython.final
cdef class Seating(Arena):
    def __init__(self, Network network):
        cdef i32 vertex, arc
        self.network, self.seats = network, <u8*>self.zeroed(network.size, 1)
        self.forward = <i32*>self.zeroed(network.edges + 1, sizeof(i32))
        for arc in reversed(range(1, network.free_arcs)):
            self.forward[network.arcs[arc].edge] = arc
        self.rewind()
        for vertex in range(network.size):
            if network.first_arc[vertex + 1] - network.first_arc[vertex] > MOST_ARCS:
                self.width = MOST_SEATS + 1
        for vertex in range(network.size if self.width == 0 else 0):
            if not self.seat_for(vertex):
                self.width = MOST_SEATS + 1
                break
            self.width = max(self.width, <int>count_ones(self.taken))
        self.rewind()

    cdef void rewind(self) noexcept nogil:
        cdef Place pinned = self.network.drawing.start or self.network.drawing.end
        cdef i32 vertex
        memset(self.seats, UNSEATED, self.network.size)
        self.taken, self.due, self.needed = 0, 0, -1
        for vertex in range(self.network.size):
            if self.network.drawing.closed and self.network.places[vertex] == pinned:
                self.needed = vertex
            self.due += is_due(self, vertex)

    cdef bint seat_for(self, i32 vertex) noexcept nogil:
        """Free the seat of the one before, and seat all whose arcs this one may close."""
        cdef const Arc* arcs = self.network.arcs
        cdef const i32* bounds
        cdef i32 arc, edge, source
        if vertex:
            self.taken ^= bit(self.seats[vertex - 1])
        memset(self.step.newcomers, 0, sizeof(self.step.newcomers))
        self.step.copy_count = 0
        cdef bint fits = seat(self, vertex, vertex)
        for arc in range(self.network.first_arc[vertex], self.network.first_arc[vertex + 1]):
            if arcs[arc].target > vertex:
                fits &= seat(self, arcs[arc].target, vertex)
                bounds = self.network.first_crosser + arcs[arc].edge
                for edge in self.network.crossers[bounds[0]:bounds[1]]:
                    source = arcs[self.forward[edge]].source
                    fits &= source < vertex or seat(self, source, vertex)
        return fits

    cdef void mark_before(self, i32 stop, u64* benches) noexcept nogil:
        """Set the high bit of each seat whose vertex lies between the one in hand and the stop."""
        cdef int place
        memset(benches, 0, MOST_SEATS)
        for place in range(self.width):
            if self.taken >> place & 1 and place != self.step.seat and self.occupants[place] < stop:
                benches[place // 8] |= bit_of(Seated(place, 0x80))

    cdef void plan(self, i32 vertex) noexcept nogil:
        cdef const Arc* arcs = self.network.arcs
        cdef const i32* first_arc = self.network.first_arc
        cdef Step* step = &self.step
        cdef const i32* bounds
        cdef i32 arc, other, edge, number
        self.seat_for(vertex)
        step.seat = self.seats[vertex]
        step.may_skip, step.may_finish = vertex != self.needed, not self.due
        step.needed_seat = self.seats[self.needed] if self.needed > vertex else -1
        memset(step.own, 0, sizeof(step.own))
        memset(step.crossed, 0, sizeof(step.crossed))
        memset(step.theirs, 0, sizeof(step.theirs))
        for arc in range(first_arc[vertex], first_arc[vertex + 1]):
            if arcs[arc].target < vertex:
                continue
            number, bounds = arc - first_arc[vertex], self.network.first_crosser + arcs[arc].edge
            step.targets[number] = self.seats[arcs[arc].target]
            mark(self, step.own, arc, vertex)
            for other in range(first_arc[arcs[arc].target], first_arc[arcs[arc].target + 1]):
                mark(self, step.theirs[number], other, vertex)
            for edge in self.network.crossers[bounds[0]:bounds[1]]:
                mark(self, step.crossed[number], self.forward[edge], vertex)


cdef inline bint is_due(Seating self, i32 vertex) noexcept nogil:
    return vertex == self.needed or self.network.fixed[vertex].one != 0


cdef inline Seated seated(Seating self, i32 arc, i32 now) noexcept nogil:
    """With a bit of 0 if its source has no seat at this step."""
    cdef i32 source = self.network.arcs[arc].source
    if source < now or self.seats[source] == UNSEATED:
        return Seated(0, 0)
    return Seated(self.seats[source], 1 << (arc - self.network.first_arc[source]))


cdef inline void mark(Seating self, u64* benches, i32 arc, i32 now) noexcept nogil:
    """Both ways."""
    cdef Seated one = seated(self, arc, now), other = seated(self, self.network.arcs[arc].back, now)
    benches[one.seat // 8] |= bit_of(one)
    benches[other.seat // 8] |= bit_of(other)


cdef bint seat(Seating self, i32 vertex, i32 now) noexcept nogil:
    """With the vertex at the other end of its fixed edge. False if the seats run out."""
    cdef const Arc* arcs = self.network.arcs
    cdef Step* step = &self.step
    cdef Seated ours, back
    cdef i32 arc, partner = arcs[self.network.fixed[vertex].one].target
    if self.seats[vertex] != UNSEATED:
        return True
    if not ~self.taken:
        return False
    cdef int place = lowest_bit(~self.taken)
    self.seats[vertex], self.occupants[place] = place, vertex
    self.taken, self.due = self.taken | bit(place), self.due - is_due(self, vertex)
    step.onward[place // 8] &= ~bit_of(Seated(place, 255))
    for arc in range(self.network.first_arc[vertex], self.network.first_arc[vertex + 1]):
        ours, back = seated(self, arc, now), seated(self, arcs[arc].back, now)
        step.onward[place // 8] |= bit_of(ours) * (arcs[arc].target > vertex)
        step.backs[place][lowest_bit(ours.bit)] = back
        if back.bit:
            step.backs[back.seat][lowest_bit(back.bit)] = step.copies[step.copy_count] = ours
            step.copy_count += 1
        elif arcs[arc].target >= now and not self.network.load[arcs[arc].edge]:
            step.newcomers[place // 8].open |= bit_of(ours)
    if partner < self.network.size and not seat(self, partner, now):
        return False
    if self.network.fixed[vertex].one:
        step.newcomers[place // 8].codes |= <u64>(
            PAIRED + self.seats[partner] if partner < self.network.size else TAIL
        ) << place % 8 * 8
    return True
