"""Simulated annealing over Pósa's rotations, for a tour of a network at the least cost.

An end of the path joins a neighbour, which drops its link towards that end. That changes two edges,
so its cost is known at once. A loop is opened somewhere, and counts whenever its ends meet again.
All is in whole numbers, so it is alike on every machine.
"""

cimport cython
from libc.stdlib cimport abs
from libc.string cimport memcpy

from ..bits cimport bit, draw, i32, i64, lowest_bit, scramble, u16, u32, u64
from ..moves cimport Square
from .drawing cimport bends
from .network cimport (
    NO_ARC, Arc, Improver, Layout, Links, Network, closing_price, count_links, lay, lift,
    other_link,
)

cdef extern from *:
    "KT_DISPATCH(kt_anneal)"
    void anneal_best "kt_anneal_best"(void* chain) noexcept nogil

cdef enum:
    LANES = 16        # positions are padded to whole vectors
    UNPLACED = 0x8000
    TEMPERATURES = 50
    COST_UNIT = 16    # against the pull between the ends of a loop, which is 1 a square
    HEAT_UNIT = 256   # a step's chance halves with each `heat` that it costs, in these units

cdef struct Chain:
    Layout layout
    const Square* squares
    u16* position  # by vertex
    i32 size
    i32 free_arcs
    i32 ends[2]    # at the first position, and at the last
    bint is_loop
    bint is_anchored  # whether the first end must stay
    bint counts_turns
    Links* best
    i32 least
    i64 heat
    u64 random
    u64 steps


@cython.final
cdef class Annealing(Improver):
    cdef Chain chain
    cdef u64 steps, done, melting, hottest, coldest
    cdef i32 first_cost

    def __init__(self, Network network, u64 steps, heats, u64 seed):
        """It begins with what is drawn. The heats are a first one, and two to cool between."""
        cdef Chain* chain = &self.chain
        self.network, self.steps = network, steps
        self.melting, self.hottest, self.coldest = heats
        self.best = chain.best = <Links*>self.zeroed(network.size, sizeof(Links))
        chain.layout, chain.squares = network.bare_layout(self), network.squares
        chain.position = <u16*>self.zeroed(network.size + LANES, sizeof(u16))
        chain.size, chain.free_arcs, chain.random = network.size, network.free_arcs, scramble(seed)
        chain.is_loop, chain.is_anchored = network.free_ends == 0, network.free_ends == 1
        chain.counts_turns = network.drawing.counts_turns
        network.lay_drawn(&chain.layout)
        if self.open_up():
            self.first_cost = chain.least = closed_cost(chain)
        else:
            self.steps = 0

    cdef bint open_up(self) noexcept:
        """Find the ends and number the path, unless a loop has no edge that could change."""
        cdef Chain* chain = &self.chain
        cdef const Arc* arcs = chain.layout.arcs
        cdef Links* links = chain.layout.links
        cdef i32 vertex, position, arc = NO_ARC
        for vertex in range(chain.size):
            arc = min(links[vertex].one, links[vertex].other)  # free ones come first
            if chain.is_loop and self.network.is_free(arc):
                lift(&chain.layout, arc)
            if count_links(links[vertex]) == 1:
                break
        else:
            return False
        chain.ends[1], arc, chain.position[chain.size] = vertex, NO_ARC, UNPLACED
        for position in reversed(range(chain.size)):
            chain.ends[0], chain.position[vertex] = vertex, position
            arc = other_link(links[vertex], arc)
            vertex, arc = arcs[arc].target, arcs[arc].back
        return True

    def advance(self, u64 steps):
        """Say how many it took."""
        cdef u64 before = self.done, stop = min(self.done + steps, self.steps)
        with nogil:
            while self.done < stop:
                self.chain.steps = min(stop - self.done, self.steps // TEMPERATURES + 1)
                self.chain.heat = self.heat()
                self.done += self.chain.steps
                anneal_best(&self.chain)
        self.gain = self.first_cost - self.chain.least
        return self.done - before

    cdef inline u64 heat(self) noexcept nogil:
        """Unless it melts first, the tour keeps the grain that it has."""
        if self.done < self.steps // TEMPERATURES:
            return self.melting
        return self.hottest - (self.hottest - self.coldest) * self.done // self.steps


cdef inline void anneal "kt_anneal"(void* argument) noexcept nogil:
    cdef Chain chain = (<Chain*>argument)[0]
    cdef const i32* first_arc = chain.layout.first_arc
    cdef i32 end, arc
    cdef u64 noise, _
    cdef int side
    for _ in range(chain.steps):
        noise = draw(&chain.random)
        side = noise & 1 | chain.is_anchored
        end = chain.ends[side]
        arc = first_arc[end] + below(noise >> 1, first_arc[end + 1] - first_arc[end])
        if arc == first_arc[end + 1]:
            continue
        if chain.is_loop and chain.layout.arcs[arc].target == chain.ends[not side]:
            close_and_reopen(&chain, arc, noise)
        else:
            rotate(&chain, side, arc, noise)
    (<Chain*>argument)[0] = chain


cdef inline i32 below(u64 noise, u32 bound) noexcept nogil:
    """From sixteen bits."""
    return (noise & 0xFFFF) * bound >> 16


cdef inline bint dares(const Chain* chain, i32 worse, u64 noise) noexcept nogil:
    """By the upper half of the noise, whose trailing zeros are all but exponential."""
    cdef i64 luck = COST_UNIT * lowest_bit(noise >> 37 | bit(27)) + (noise >> 33) % COST_UNIT
    return <i64>worse * HEAT_UNIT <= chain.heat * luck


cdef inline i32 link_towards(const Chain* chain, i32 vertex, u16 position) noexcept nogil:
    cdef Links links = chain.layout.links[vertex]
    cdef bint is_first = chain.position[chain.layout.arcs[links.one].target] == position
    return links.one if is_first else links.other


cdef inline void rotate(Chain* chain, int side, i32 arc, u64 noise) noexcept nogil:
    cdef const Arc* arcs = chain.layout.arcs
    cdef i32 pivot = arcs[arc].target
    cdef u16 inner = chain.position[pivot] + (1 if side else -1)
    cdef i32 dropped = link_towards(chain, pivot, inner)
    cdef i32 end = chain.ends[side], freed = arcs[dropped].target
    cdef i32 worse = COST_UNIT * cost_of_rotation(chain, arc, dropped)
    if chain.is_loop:
        worse += apart(chain, freed, chain.ends[not side]) - apart(chain, end, chain.ends[not side])
    if not ((freed != end) & (dropped < chain.free_arcs) & dares(chain, worse, noise)):
        return
    lift(&chain.layout, dropped)
    lay(&chain.layout, arc)
    turn_round(chain, inner if side else 0, chain.size - 1 if side else inner)
    chain.ends[side] = freed
    if not chain.is_loop and chain.layout.cost < chain.least:
        note(chain, closed_cost(chain))


cdef inline i32 cost_of_rotation(const Chain* chain, i32 arc, i32 dropped) noexcept nogil:
    cdef const Arc* arcs = chain.layout.arcs
    cdef const Links* links = chain.layout.links
    if not chain.counts_turns:
        return chain.layout.load[arcs[arc].edge] - chain.layout.load[arcs[dropped].edge]
    cdef i32 kept = arcs[other_link(links[arcs[arc].target], dropped)].heading
    cdef Links freed = links[arcs[dropped].target]
    return (
        bends(arcs[links[arcs[arc].source].one].heading, arcs[arc].heading)
        + bends(kept, arcs[arcs[arc].back].heading) - bends(kept, arcs[dropped].heading)
        - bends(arcs[freed.one].heading, arcs[freed.other].heading)
    )


cdef inline void close_and_reopen(Chain* chain, i32 arc, u64 noise) noexcept nogil:
    """That lets the ends leap to any part of the tour."""
    cdef const Arc* arcs = chain.layout.arcs
    cdef i32 vertex = below(noise >> 17, chain.size), before = chain.layout.cost
    cdef u16 position = chain.position[vertex]
    cdef i32 cut = link_towards(chain, vertex, position + 1)
    if arc == chain.layout.links[arcs[arc].source].one:
        return
    lay(&chain.layout, arc)
    note(chain, chain.layout.cost)
    if position + 1 < chain.size and cut < chain.free_arcs:
        lift(&chain.layout, cut)
        if dares(chain, COST_UNIT * (chain.layout.cost - before), noise):
            turn_round(chain, 0, position)
            turn_round(chain, position + 1, chain.size - 1)
            chain.ends[0], chain.ends[1] = vertex, arcs[cut].target
            return
        lay(&chain.layout, cut)
    lift(&chain.layout, arc)


cdef inline void turn_round(Chain* chain, u16 first, u16 last) noexcept nogil:
    """In vector registers it is quicker to look at every vertex than to find those in between."""
    cdef u16* position = chain.position
    cdef u16 span = last - first, both = first + last, old
    cdef i32 vertex
    for vertex in range((chain.size + LANES - 1) // LANES * LANES):
        old = position[vertex]
        position[vertex] = both - old if <u16>(old - first) <= span else old


cdef inline i32 apart(const Chain* chain, i32 one, i32 other) noexcept nogil:
    cdef Square ours = chain.squares[one], theirs = chain.squares[other]
    return max(abs(ours.row - theirs.row), abs(ours.col - theirs.col))


cdef inline i32 closed_cost(const Chain* chain) noexcept nogil:
    return chain.layout.cost + closing_price(&chain.layout, chain.ends[1], chain.ends[0])


cdef inline void note(Chain* chain, i32 cost) noexcept nogil:
    if cost < chain.least:
        chain.least = cost
        memcpy(chain.best, chain.layout.links, chain.size * sizeof(Links))
