"""The longest uncrossed path or loop of a network, by a sweep over its vertices in their order.

A state has the tips of its paths, as in the counting sweep, and the arcs that no line has closed.
With a limit on their number it is a beam search; if that drops none, it is a proof.

A proof takes two sweeps, from opposite ends. A better path skips at most half of its allowance
in one half of the vertices, so each sweep needs only those that do so in its own first half. What
each must skip there then bounds the other's second half.
"""

cimport cython
from libc.stdint cimport INT32_MAX, INT32_MIN
from libc.string cimport memcpy, memset

from ..best.network cimport Improver, Links, Network, toggle_link
from ..bits cimport count_ones, i32, i64, lowest_bit, prefetch, scramble, u32, u64, without_lowest
from .seating cimport Seating
from .seats cimport (
    FRESH, FULL, HIGH_BITS, MOST_ARCS, MOST_BENCHES, PAIRED, TAIL, Bench, Seated, State,
    bit_of, code_at, open_at, set_code, with_any, with_several,
)

cdef extern from *:
    "KT_DISPATCH(kt_expand_all)"
    void expand_all_best "kt_expand_all_best"(void* sweep) noexcept nogil

cpdef enum:
    MOST_BEAM = 600000

cdef enum:
    AN_END = MOST_ARCS  # in place of an arc
    MOST_WAYS = 64      # on from one state
    LEAST_BEAM = 48
    BET = 3             # while it is exact, a step may take so many times its share of the work
    LINK_SCORE = 64
    SCORE_A_RANK = 4


@cython.final
cdef class Sweep(Improver):
    def __init__(self, Seating seating, i32 most_skipped, i64 work, weights):
        """It looks for a path that skips no more vertices, with about so many states in all."""
        cdef Network network = seating.network
        self.network, self.seating, self.step = network, seating, &seating.step
        self.benches, self.weights, self.stop = (seating.width + 7) // 8, weights, network.size
        self.stride = sizeof(State) - (MOST_BENCHES - self.benches) * sizeof(Bench)
        self.work_left = max(work, <i64>LEAST_BEAM * network.size)
        self.most_beam = min(BET * BET * self.work_left // network.size, MOST_BEAM)
        self.states = <char*>self.unset(self.most_beam, self.stride)
        self.arrivals = <char*>self.unset(3 * self.most_beam + MOST_WAYS, self.stride)
        self.table = <u32*>self.unset(16 * self.most_beam + 8 * MOST_WAYS, sizeof(u32))
        self.trail = <u32*>self.unset(self.work_left + <i64>KINDS * network.size, sizeof(u32))
        self.first_past = <size_t*>self.zeroed(network.size + 1, sizeof(size_t))
        self.kinds = <Kind*>self.unset(KINDS, sizeof(Kind))
        self.floors = <i32*>self.zeroed(network.size + 1, sizeof(i32))
        self.floors_ahead = <i32*>self.zeroed(network.size, sizeof(i32))
        self.most_skipped = self.first_most = most_skipped
        self.count, self.fewest_dropped, self.is_exact = 1, INT32_MAX, True
        memset(self.states, 0, self.stride)
        (<State*>self.states).ends = network.free_ends
        seating.rewind()

    def halve(self, bint has_middle):
        """Have it pause halfway, where it may have used half of its allowance."""
        self.stop = min((self.network.size + has_middle) // 2, self.network.size - 1)

    def resume(self, Sweep opposite):
        """Once both have paused."""
        memcpy(self.floors_ahead, opposite.floors, self.network.size * sizeof(i32))
        self.stop = self.network.size

    cpdef i64 advance(self, i64 work) except -1:
        """Say how many states that took."""
        cdef i64 done = 0
        with nogil:
            while done < work and self.vertex < self.stop:
                done += self.count + 1
                take_step(self)
        return done

    cpdef bint redraw(self) except -1:
        """With the best path, if it has found one."""
        if not self.gain:
            return False
        cdef Links* links = <Links*>self.zeroed(self.network.size, sizeof(Links))
        cdef u32 past = self.winning_past, taken
        cdef i32 vertex
        for vertex in reversed(range(self.winning_vertex + 1)):
            taken = past & 255
            while taken:
                toggle_link(links + vertex, self.network.first_arc[vertex] + lowest_bit(taken))
                taken = without_lowest(taken)
            past = self.trail[self.first_past[vertex - 1] + (past >> 8)] if vertex else 0
        self.network.redraw(links)
        return True


cdef inline State* state_at(Sweep self, char* states, size_t number) noexcept nogil:
    return <State*>(states + number * self.stride)


cdef void take_step(Sweep self) noexcept nogil:
    cdef i32 left = self.network.size - self.vertex - 1, floor
    cdef size_t number, share = max(self.work_left, <i64>0) // (left + 1)
    cdef u32* trail = self.trail + self.first_past[self.vertex]
    cdef const State* state
    self.beam = min(BET * share if self.is_exact and left >= BET else share, self.most_beam)
    self.beam, self.allowed = max(self.beam, <size_t>LEAST_BEAM), self.most_skipped
    cdef bint will_pause = self.stop < self.network.size
    self.allowed -= (self.allowed + 1) // 2 if will_pause else self.floors_ahead[left]
    self.seating.plan(self.vertex)
    self.seating.mark_before(self.stop * will_pause, self.first_half)
    expand_all_best(<void*>self)
    narrow(self)
    memcpy(self.states, self.arrivals, self.arrived * self.stride)
    self.count, floor = self.arrived, self.fewest_dropped
    self.work_left -= self.count
    for number in range(self.count):
        state = state_at(self, self.states, number)
        trail[number], floor = state.past, min(floor, state.skipped)
    self.vertex += 1
    self.first_past[self.vertex] = self.first_past[self.vertex - 1] + self.count
    self.floors[self.vertex] = min(floor, self.most_skipped + 1)


cdef inline void expand_all "kt_expand_all"(void* sweep) noexcept nogil:
    cdef size_t number, size = 4 * MOST_WAYS
    while size < 6 * (<Sweep>sweep).count:
        size *= 2
    (<Sweep>sweep).arrived = 0
    rehash(<Sweep>sweep, size)
    for number in range((<Sweep>sweep).count):
        expand(<Sweep>sweep, number)


cdef inline void expand(Sweep self, size_t number) noexcept nogil:
    """Give the vertex in hand its missing links, or none, in every way."""
    cdef State state, begun
    cdef u32 choices, rest
    cdef int code, first
    if self.arrived > 3 * self.most_beam:
        narrow(self)
        rehash(self, self.mask + 1)
    elif 2 * (self.arrived + MOST_WAYS) > self.mask:
        rehash(self, 2 * (self.mask + 1))
    copy(self, &state, state_at(self, self.states, number))
    admit_newcomers(self, &state)
    code, state.past = code_at(&state, self.step.seat), number << 8
    choices = open_at(&state, self.step.seat) | (state.ends > 0) << AN_END
    set_code(&state, self.step.seat, FRESH)
    close(self, &state, self.step.own)
    while choices and code != FULL:
        first, choices = lowest_bit(choices), without_lowest(choices)
        if code != FRESH:
            connect(self, &state, code, first)
        elif choices:
            copy(self, &begun, &state)
            first, rest = far_tip(self, &begun, first), choices
            while rest:
                connect(self, &begun, first, lowest_bit(rest))
                rest = without_lowest(rest)
    if code == FULL or (code == FRESH and self.step.may_skip):
        state.skipped += code == FRESH
        arrive(self, &state)


cdef inline void copy(Sweep self, State* target, const State* source) noexcept nogil:
    cdef int bench
    memcpy(target, source, sizeof(State) - sizeof(source.benches))
    for bench in range(self.benches):
        target.benches[bench] = source.benches[bench]


cdef inline void admit_newcomers(Sweep self, State* state) noexcept nogil:
    cdef Seated arc, back
    cdef bint is_open
    cdef int bench
    for bench in range(self.benches):
        state.benches[bench].codes |= self.step.newcomers[bench].codes
        state.benches[bench].open |= self.step.newcomers[bench].open
    for arc in self.step.copies[:self.step.copy_count]:
        back = self.step.backs[arc.seat][lowest_bit(arc.bit)]
        is_open = open_at(state, back.seat) & back.bit != 0
        state.benches[arc.seat // 8].open |= bit_of(arc) * is_open


cdef inline void close(Sweep self, State* state, const u64* arcs) noexcept nogil:
    cdef int bench
    for bench in range(self.benches):
        state.benches[bench].open &= ~arcs[bench]


cdef inline int far_tip(Sweep self, State* state, int arc) noexcept nogil:
    """Take the arc, and return the code for where the path beyond it ends."""
    cdef int seat = self.step.targets[arc], code = code_at(state, seat)
    state.links, state.past = state.links + 1, state.past | 1 << arc
    close(self, state, self.step.crossed[arc])
    if code == FRESH:
        return PAIRED + seat
    set_code(state, seat, FULL)
    close(self, state, self.step.theirs[arc])
    return code


cdef inline void connect(Sweep self, const State* before, int tip, int arc) noexcept nogil:
    """Join the path that ends at `tip` by the arc, or end it here."""
    cdef int other = TAIL
    cdef State state
    copy(self, &state, before)
    if arc == AN_END:
        state.ends -= 1
    else:
        other = far_tip(self, &state, arc)
        if tip == PAIRED + self.step.targets[arc]:
            if not self.network.free_ends:
                finish(self, &state)
            return
    if tip == TAIL and other == TAIL:
        finish(self, &state)
        return
    if tip != TAIL:
        set_code(&state, tip - PAIRED, other)
    if other != TAIL:
        set_code(&state, other - PAIRED, tip)
    arrive(self, &state)


cdef inline void finish(Sweep self, const State* state) noexcept nogil:
    cdef i32 skipped = state.skipped + self.network.size - self.vertex - 1
    cdef int bench
    for bench in range(self.benches):
        if state.benches[bench].codes & HIGH_BITS:
            return
        skipped -= count_ones(state.benches[bench].codes)
    if skipped > self.most_skipped or not self.step.may_finish:
        return
    if self.step.needed_seat < 0 or code_at(state, self.step.needed_seat) == FULL:
        self.winning_vertex, self.winning_past = self.vertex, state.past
        self.most_skipped, self.gain = skipped - 1, self.first_most + 1 - skipped


cdef inline void arrive(Sweep self, State* state) noexcept nogil:
    if not state.ends:
        close_blind_alleys(self, state)
    if state.skipped + count_lost(self, state) > self.allowed:
        self.fewest_dropped = min(self.fewest_dropped, state.skipped)
        return
    if not rate(self, state):
        return
    if self.queued - self.served == WAITING:
        serve(self)
    cdef size_t place = self.queued % WAITING
    copy(self, self.waiting + place, state)
    self.hashes[place], self.queued = hash_of(self, state), self.queued + 1
    prefetch(<size_t>(self.table + (self.hashes[place] & self.mask)))


cdef inline void serve(Sweep self) noexcept nogil:
    """Store the state that has waited longest, unless its like is there with as many links."""
    cdef const State* state = self.waiting + self.served % WAITING
    cdef u32* entry = find(self, state, self.hashes[self.served % WAITING])
    self.served += 1
    if not entry[0]:
        self.arrived += 1
        entry[0] = self.arrived
    elif state.links <= state_at(self, self.arrivals, entry[0] - 1).links:
        return
    copy(self, state_at(self, self.arrivals, entry[0] - 1), state)


cdef inline void close_blind_alleys(Sweep self, State* state) noexcept nogil:
    """A fresh vertex with one arc could only be an end."""
    cdef u64 arcs, blind
    cdef int bench, place
    cdef Seated back
    for bench in range(self.benches):
        arcs = state.benches[bench].open
        blind = arcs & ((~with_several(arcs) & ~state.benches[bench].codes & HIGH_BITS) >> 7) * 255
        state.benches[bench].open ^= blind
        while blind:
            place, blind = lowest_bit(blind), without_lowest(blind)
            back = self.step.backs[8 * bench + place // 8][place % 8]
            state.benches[back.seat // 8].open &= ~bit_of(back)


cdef inline i32 count_lost(Sweep self, const State* state) noexcept nogil:
    """The vertices of the first half that it is sure to skip yet."""
    cdef int bench, lost = 0
    cdef u64 alive
    for bench in range(self.benches):
        alive = with_any(state.benches[bench].codes | state.benches[bench].open)
        lost += <int>count_ones(self.first_half[bench] & ~alive)
    return lost


cdef inline bint rate(Sweep self, State* state) noexcept nogil:
    """By its links and its room for more. False if more tips are stuck than may be ends."""
    cdef u32 tips = 0, stuck = 0, room = 0, arcs = 0
    cdef u64 are_tips, have_any
    cdef Bench bench
    cdef int number
    for number in range(self.benches):
        bench = state.benches[number]
        are_tips, have_any = bench.codes & HIGH_BITS, with_any(bench.open)
        tips, stuck = tips + count_ones(are_tips), stuck + count_ones(are_tips & ~have_any)
        room += count_ones(have_any | (with_several(bench.open) & ~are_tips) >> 1)
        arcs += count_ones(bench.open & self.step.onward[number])
    state.score = LINK_SCORE * state.links + self.weights[0] * room + self.weights[1] * arcs
    state.kind = 3 * tips + state.ends - stuck
    return stuck <= state.ends


cdef void serve_all(Sweep self) noexcept nogil:
    while self.served < self.queued:
        serve(self)


cdef inline u64 hash_of(Sweep self, const State* state) noexcept nogil:
    cdef u64 place = state.ends
    cdef int bench
    for bench in range(self.benches):
        place ^= place >> 29 ^ telling(self, state.benches[bench].codes)
        place = place * 0x9E3779B97F4A7C15ULL + state.benches[bench].open
    return scramble(place)


cdef inline u32* find(Sweep self, const State* state, u64 place) noexcept nogil:
    cdef const State* other
    cdef Bench ours, theirs
    cdef u64 difference
    cdef int bench
    while self.table[place & self.mask]:
        other = state_at(self, self.arrivals, self.table[place & self.mask] - 1)
        difference = other.ends ^ state.ends
        for bench in range(self.benches):
            ours, theirs = state.benches[bench], other.benches[bench]
            difference |= telling(self, ours.codes) ^ telling(self, theirs.codes)
            difference |= ours.open ^ theirs.open
        if not difference:
            break
        place += 1
    return self.table + (place & self.mask)


cdef inline u64 telling(Sweep self, u64 codes) noexcept nogil:
    """A full vertex and one that is cut off have the same future. Only a proof tells them apart."""
    return codes if self.is_exact else codes & ((codes & HIGH_BITS) >> 7) * 255


cdef void rehash(Sweep self, size_t size) noexcept nogil:
    cdef const State* state
    cdef size_t number
    self.mask = size - 1
    memset(self.table, 0, size * sizeof(u32))
    for number in range(self.arrived):
        state = state_at(self, self.arrivals, number)
        find(self, state, hash_of(self, state))[0] = number + 1


cdef void narrow(Sweep self) noexcept nogil:
    """Keep as many of each kind. Those with many tips score best, and may never be finished."""
    cdef Kind* kinds = self.kinds
    cdef size_t number, kept = 0
    cdef const State* state
    cdef Kind* kind
    cdef i32 rank
    serve_all(self)
    if self.arrived <= self.beam:
        return
    count_kinds(self, kinds)
    for number in range(self.arrived):
        state = state_at(self, self.arrivals, number)
        kind = kinds + state.kind
        rank = rank_of(state, kind)
        if rank < kind.last_rank or (rank == kind.last_rank and kind.count):
            copy(self, state_at(self, self.arrivals, kept), state)
            kept, kind.count = kept + 1, kind.count - (rank == kind.last_rank)
        else:
            self.fewest_dropped = min(self.fewest_dropped, state.skipped)
    self.arrived, self.is_exact = kept, False


cdef void count_kinds(Sweep self, Kind* kinds) noexcept nogil:
    """And find where each is to be cut. What a rare kind leaves of its share goes to the others."""
    cdef size_t number, left = self.beam, share = 0, wanting = 0
    cdef const State* state
    cdef Kind* kind
    for number in range(<size_t>KINDS):
        kinds[number].count, kinds[number].top_score, kinds[number].last_rank = 0, INT32_MIN, 0
    for number in range(self.arrived):
        state = state_at(self, self.arrivals, number)
        kind = kinds + state.kind
        if not kind.count:
            memset(kind.ranks, 0, sizeof(kind.ranks))
        wanting += not kind.count
        kind.count, kind.top_score = kind.count + 1, max(kind.top_score, state.score)
    for number in range(self.arrived):
        state = state_at(self, self.arrivals, number)
        kinds[state.kind].ranks[rank_of(state, kinds + state.kind)] += 1
    while left >= wanting:
        share, left, wanting = share + left // wanting, self.beam, 0
        for number in range(<size_t>KINDS):
            left -= min(kinds[number].count, share)
            wanting += kinds[number].count > share
    for number in range(<size_t>KINDS):
        kind = kinds + number
        kind.count = min(kind.count, max(share, <size_t>1))
        while kind.count and kind.ranks[kind.last_rank] < kind.count:
            kind.count, kind.last_rank = kind.count - kind.ranks[kind.last_rank], kind.last_rank + 1


cdef inline i32 rank_of(const State* state, const Kind* kind) noexcept nogil:
    return min((kind.top_score - state.score) // SCORE_A_RANK, RANKS - 1)
