"""Puts a graph's vertices in an order that gives the sweep few states, by beam search.

The frontier is what the vertices so far lead to. Its states are estimated as a product: each of
its vertices may have no edge yet, one or two, as far as its edges behind and ahead allow.
"""

cimport cython
from libc.math cimport INFINITY

from ..arena cimport Arena
from ..bits cimport u8, u32
from ..watch cimport Watch
from .states cimport MOST_SLOTS

from heapq import nsmallest

cdef enum:
    PAIRINGS = 2           # about how many states a vertex with one edge stands for; measured
    STATES_PER_TRY = 5000  # what trying one vertex is worth, in estimated states
    MOST_TRIES = 150000
    MOST_VERTICES = 1000   # for a search, where a set of them is an int
    STEPS_AHEAD = 8        # for which a prefix is charged its last states

cdef struct Neighbourhood:
    u32* vertices
    u32 size


def best_order(u32 size, list edges, orders, Watch watch):
    """The best of these orders, or one from a search if that is worth its time.

    Returns its states at the worst step, the width of its frontier, and the order.
    """
    watch.check()
    cdef Ordering ordering = Ordering(size, edges)
    best = min([ordering.rated(order) for order in orders])
    for beam in (1, 4, 16, 64) if size <= MOST_VERTICES else ():
        _, cost, _, width, _ = best
        if beam * size * width > min(cost / STATES_PER_TRY, MOST_TRIES):
            break
        best = min(best, ordering.rated(ordering.search(beam, watch)))
    return best[2:]


@cython.final
cdef class Ordering(Arena):
    cdef u32 size
    cdef Neighbourhood* near

    def __init__(self, u32 size, list edges):
        # The order within these sets decides how products round, and so the released tours.
        sets = [set() for _ in range(size)]
        for edge in edges:
            sets[edge[0]].add(edge[1])
            sets[edge[1]].add(edge[0])
        cdef u32* place = <u32*>self.zeroed(2 * len(edges) + 1, sizeof(u32))
        self.size, self.near = size, <Neighbourhood*>self.zeroed(size, sizeof(Neighbourhood))
        for vertex, others in enumerate(sets):
            self.near[vertex] = Neighbourhood(place, len(others))
            for other in others:
                place[0] = other
                place += 1

    cdef inline double ways(self, u32 vertex, u32 behind) noexcept:
        cdef u32 ahead = self.near[vertex].size - behind
        return max(1, (ahead >= 2) + PAIRINGS * (ahead >= 1) + (behind >= 2)) if behind else 1

    cdef tuple rated(self, list order):
        """Whether it is too wide, its states in all and at the worst step, its width, itself."""
        cdef u32* behind = <u32*>self.zeroed(self.size, sizeof(u32))
        cdef u32* frontier = <u32*>self.zeroed(self.size, sizeof(u32))
        cdef u8* is_done = <u8*>self.zeroed(self.size, 1)
        cdef u32 vertex, other, count = 0, kept, width = 0
        cdef double states, cost = 0, peak = 0
        for vertex in order:
            is_done[vertex], states, kept = True, 1, 0
            for other in self.near[vertex].vertices[:self.near[vertex].size]:
                if not is_done[other]:
                    frontier[count] = other
                    count += not behind[other]
                    behind[other] += 1
            for other in frontier[:count]:
                if not is_done[other]:
                    frontier[kept], kept = other, kept + 1
                    states *= self.ways(other, behind[other])
            count, width = kept, max(width, kept + 1)
            if width > MOST_SLOTS and self.size > MOST_VERTICES:  # no search will ask how bad
                return True, INFINITY, INFINITY, width, order
            cost, peak = cost + states, max(peak, states)
        return width > MOST_SLOTS, cost, peak, width, order

    cdef list search(self, beam, Watch watch):
        """Extend the few best prefixes by each vertex of their frontier, or at first by any.

        A prefix is its promise, its states in all and now, the set that it reaches, and itself.
        """
        cdef u32 vertex, other
        cdef double cost, before, states
        cdef bytes done_bits, left_bits
        alone = [<object>1 << vertex for vertex in range(self.size)]
        reach = [
            sum([alone[other] for other in self.near[vertex].vertices[:self.near[vertex].size]])
            for vertex in range(self.size)
        ]
        everything, length = sum(alone), self.size // 8 + 1
        prefixes = {0: (0, 0, 1, 0, ())}  # by their sets of vertices
        for _ in range(self.size):
            watch.check()
            longer = {}
            for done in nsmallest(beam, prefixes, key=prefixes.__getitem__):
                _, cost, before, reached, order = prefixes[done]
                done_bits = done.to_bytes(length, "little")
                left_bits = (reached & ~done or everything ^ done).to_bytes(length, "little")
                for vertex in reversed(range(self.size)):
                    if not has(left_bits, vertex):
                        continue
                    states = self.states_after(before, done_bits, vertex)
                    taken = done | alone[vertex]
                    if taken not in longer or cost + states < longer[taken][1]:
                        longer[taken] = (
                            cost + STEPS_AHEAD * states, cost + states, states,
                            reached | reach[vertex], (*order, vertex),
                        )
            prefixes = longer
        return list(prefixes[everything][4])

    cdef double states_after(self, double states, const u8* done, u32 vertex) noexcept:
        cdef u32 other, behind
        states /= self.ways(vertex, self.count_behind(done, vertex))
        for other in self.near[vertex].vertices[:self.near[vertex].size]:
            if not has(done, other):
                behind = self.count_behind(done, other)
                states *= self.ways(other, behind + 1) / self.ways(other, behind)
        return states

    cdef inline u32 count_behind(self, const u8* done, u32 vertex) noexcept:
        cdef u32 other, count = 0
        for other in self.near[vertex].vertices[:self.near[vertex].size]:
            count += has(done, other)
        return count


cdef inline bint has(const u8* bits, u32 vertex) noexcept:
    return bits[vertex // 8] >> vertex % 8 & 1
