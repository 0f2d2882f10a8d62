"""Cuts a drawn tour into windows for local search, and takes what that finds.

The windows of a batch share no square, so they can be searched side by side. Each search takes the
others as they were, and two sound changes may together cut the tour in pieces. So each is tried in
turn, and stays only if the tour is whole and better.
"""

from operator import attrgetter

cimport cython
from libc.string cimport memset

from ..arena cimport Arena
from ..bits cimport draw_below, i32, i64, scramble, u8, u32, u64
from .drawing cimport MOST_NEIGHBOURS, NOWHERE, Drawing, Line, Place
from .network cimport Improver, Links, Network, network_of

cdef enum:
    MOST_MISSES = 2000  # draws in a row that find no place for a window
    OFFERS = 3          # of each change, since another may have made room for it


@cython.final
cdef class Windows(Arena):
    cdef Drawing drawing
    cdef Place* loose  # the places whose lines may change
    cdef readonly u32 size
    cdef Place* taken  # by the windows of the batch
    cdef u32 taken_count
    cdef u8* is_taken
    cdef Place ends[2]  # of the tour, as `is_whole` last saw them
    cdef u64 random

    def __init__(self, Drawing drawing, u64 seed):
        cdef Place place
        self.drawing, self.random = drawing, scramble(seed)
        self.loose = <Place*>self.unset(drawing.stop, sizeof(Place))
        self.taken = <Place*>self.unset(drawing.stop, sizeof(Place))
        self.is_taken = <u8*>self.zeroed(drawing.stop, 1)
        for place in range(drawing.stop):
            if drawing.present[place] and not drawing.given[place].other:
                self.loose[self.size], self.size = place, self.size + 1

    def batch(self, u32 most_windows, u32 most_size):
        """Networks round places that add to the cost."""
        cdef int misses = 0
        cdef Place centre
        cdef u32 first
        memset(self.is_taken, False, self.drawing.stop)
        self.taken_count, bounds = 0, []
        while len(bounds) < most_windows and misses < MOST_MISSES and self.taken_count < self.size:
            centre, misses = self.loose[draw_below(&self.random, self.size)], misses + 1
            if not self.is_taken[centre] and (self.size <= most_size or self.is_costly(centre)):
                first, misses = self.taken_count, 0
                self.take_ball(centre, most_size)
                bounds.append((first, self.taken_count - first))
        if bounds:
            with nogil:
                self.lay_shortcuts()
        return [network_of(self.drawing, self.taken + first, size) for first, size in bounds]

    cdef bint is_costly(self, Place place) noexcept:
        return self.drawing.price(place, self.drawing.mates[place].one)

    cdef void take_ball(self, Place centre, u32 most_size) noexcept:
        """Breadth first. If all will fit, it takes those that are cut off too."""
        cdef Place neighbours[MOST_NEIGHBOURS]
        cdef u32 index = self.taken_count, stop = self.taken_count + most_size
        cdef Place place
        if self.size <= most_size:
            for place in self.loose[:self.size]:
                self.take(place)
            return
        self.take(centre)
        while index < self.taken_count:
            for place in neighbours[:self.drawing.list_neighbours(self.taken[index], neighbours)]:
                if self.taken_count < stop and not self.is_taken[place]:
                    self.take(place)
            index += 1

    cdef inline void take(self, Place place) noexcept:
        if not self.drawing.given[place].other:
            self.is_taken[place], self.taken[self.taken_count] = True, place
            self.taken_count += 1

    cdef void lay_shortcuts(self) noexcept nogil:
        """Over each stretch between two windows, so that no other walk need go its length."""
        cdef Place* shortcuts = self.drawing.shortcuts
        cdef Place place, first
        cdef Line step
        cdef int side
        memset(shortcuts, 0, self.drawing.stop * sizeof(Place))
        for place in self.taken[:self.taken_count]:
            for side in range(2):
                first = self.drawing.mates[place].other if side else self.drawing.mates[place].one
                step = Line(place, first)
                while step.other and not (self.is_taken[step.other] or shortcuts[step.other]):
                    shortcuts[step.other], step = first, self.drawing.onward(step)
                if step.one != place:
                    shortcuts[first] = NOWHERE if step.one == first else step.one

    def adopt(self, searches):
        """Of those that were made on the networks of the last batch."""
        gain = attrgetter("gain")
        waiting = sorted(filter(gain, searches), key=gain, reverse=True)
        for _ in range(OFFERS):
            waiting = [search for search in waiting if not self.offer(search)]

    cdef bint offer(self, Improver search) except -1:
        """Take it if it gains. False if it would cut the tour in pieces."""
        cdef Arena scratch = Arena()
        cdef Network network = search.network
        cdef Links* before = <Links*>scratch.zeroed(network.size, sizeof(Links))
        network.read(before)
        self.is_whole()
        cdef i64 gain = self.closing_price()
        gain -= network.redraw(search.best)
        cdef bint is_whole = self.is_whole()
        if not is_whole or gain <= self.closing_price():
            network.redraw(before)
        return is_whole

    cdef bint is_whole(self) noexcept:
        cdef Place first = self.taken[0]
        cdef Line step, mates = self.drawing.mates[first]
        cdef u32 count = 1
        cdef int side
        for side in range(2):
            step = Line(first, mates.other if side else mates.one)
            while step.other and step.other != first:
                count, step = count + self.is_taken[step.other], self.drawing.leap(step)
            self.ends[side] = step.one
            if step.other:
                return self.drawing.closed and count == self.taken_count
        return count == self.taken_count

    cdef i32 closing_price(self) noexcept:
        """An open tour counts as closed if its ends are a move apart."""
        if self.drawing.closed or self.drawing.number_of(self.ends[0], self.ends[1]) < 0:
            return 0
        return self.drawing.price(self.ends[0], self.ends[1])
