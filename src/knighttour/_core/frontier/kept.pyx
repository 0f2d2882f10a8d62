"""A sweep that keeps its layers. A walk back through them is a tour, and meets no dead end.

Taking each step back in proportion to the counts makes every tour equally likely. Walks keep
their own plan, so threads can share a sweep. A long sweep keeps only checkpoints, about the square
root of its layers, and a walk sweeps each stretch between two of them again.
"""

from math import isqrt

cimport cython
from libc.stdint cimport INT64_MAX
from libc.stdlib cimport free, malloc

from ..arena cimport Arena
from ..bits cimport bit, i64, u32, u64
from ..goal cimport Goal
from ..graph cimport Graph
from ..moves cimport MoveSet, Vertex, count_moves
from ..propagate.loops cimport toggle, trace
from ..route cimport Listed
from ..watch cimport Watch
from .layers cimport CHUNK_WORDS, Chunk, Layer
from .layout cimport Layout
from .plans cimport AN_END, NUMBER_SHIFT, Plan, bucket_of
from .states cimport State, degrees
from .sweep cimport Sweep
from .transitions cimport Job, Origin, Origins, expand

cdef enum:
    MOST_REMEMBERED = 100000
    WATCHED_STEPS = 2048
    LONG_SWEEP = 256       # steps
    FREELY_KEPT = 1 << 25  # bytes


@cython.final
cdef class KeptSweep(Sweep):
    cdef dict kept    # by step: the layer before it, its states, and the limbs of the next
    cdef i64 spacing  # of the checkpoints
    cdef i64 stop
    cdef list endings
    cdef dict remembered  # the ways to some states, for the next walk

    def __init__(self, Layout layout, u32 threads, bint counts):
        Sweep.__init__(self, layout, threads)
        self.kept, self.counts, self.remembered = {}, counts, {}
        self.spacing, self.stop = isqrt(layout.last) if layout.last > LONG_SWEEP else 1, INT64_MAX

    def begin_step(self):
        self.keeps = self.index % self.spacing == 0 or self.index >= self.layout.all_seated
        self.keeps = self.keeps or self.memory < FREELY_KEPT
        if self.keeps:
            self.kept[self.index] = self.source, self.states, self.limbs
        return self.index < self.stop and Sweep.begin_step(self)

    cdef dict layers_up_to(self, i64 index, sweep_all):
        """From the checkpoint before that step."""
        cdef KeptSweep repeat = KeptSweep(self.layout, self.threads, self.counts)
        repeat.is_repeat, repeat.spacing, repeat.stop = True, 1, index
        repeat.index = index - index % self.spacing
        repeat.source, repeat.states, repeat.limbs = self.kept[repeat.index]
        sweep_all(repeat)
        return repeat.kept

    def tour(self, below, Watch watch, sweep_all):
        """Once swept: a route, or None. `below(n)` picks a number from 0 to n - 1."""
        cdef dict layers = self.kept
        if self.endings is None:
            steps = range(max(self.layout.all_seated, 0), self.index)
            self.endings = [way for at in steps for way in self.ways_to(layers[at][0], at, None)]
        if not self.endings:
            return None
        edges, ways = [], self.endings
        while True:
            _, index, state, targets = pick(ways, below)
            edges += [(index, target) for target in targets]
            if index == 0:
                return route_along(self.layout, self.layout.moves_of(edges), below)
            if index % WATCHED_STEPS == 0:
                watch.check()
            ways = self.remembered.get((index, state))
            if ways is None:
                if index - 1 not in layers:
                    layers = self.kept  # which lets go of the last stretch first
                if index - 1 not in layers:
                    layers = self.layers_up_to(index - 1, sweep_all)
                ways = self.ways_to(layers[index - 1][0], index - 1, state)
            if len(self.remembered) < MOST_REMEMBERED:
                self.remembered[index, state] = ways

    cdef list ways_to(self, Layer layer, i64 index, state):
        """How the step on this square leads to the state, or with None to a whole tour."""
        cdef State steady
        cdef Origins origins
        cdef u64 first = 0, stop = layer.buckets, bucket
        cdef u32 thread
        cdef Chunk* chunk
        cdef Plan plan = self.plan
        with cython.critical_section(self.layout):  # which lends out one list of edges at a time
            self.make_plan(&plan, index)
            steady = self.steady_at(index) if state is not None else State(0, 0)
        origins.wants_finish = state is None
        origins.wanted = State(0, 0) if state is None else State(state[0], state[1])
        if state is not None:  # the step kept most degrees, and those chose the bucket
            first = bucket_of(origins.wanted, steady, layer.buckets)
            stop = first + 1
        cdef size_t pairs = plan.edge_count * (plan.edge_count + 1) // 2 + 1
        origins.found = <Origin*>malloc(pairs * CHUNK_WORDS // 3 * sizeof(Origin))
        if not origins.found:
            raise MemoryError()
        try:
            ways = []
            for bucket in range(first, stop):
                for thread in range(layer.threads):
                    chunk = layer.chains[thread * layer.buckets + bucket]
                    ways += self.ways_in(chunk, layer.limbs, steady, &plan, &origins)
        finally:
            free(origins.found)
        # Threads and buckets shuffle the states, and must not change what a seed picks.
        ways.sort()
        return ways

    cdef list ways_in(self, Chunk* chunk, u32 limbs, State steady, Plan* plan, Origins* origins):
        cdef Job job
        cdef const u64* record
        cdef size_t found
        job.plan, job.origins = plan, origins
        ways = []
        while chunk:
            record, origins.count = chunk.words, 0
            while record < chunk.words + chunk.used:
                if not (
                    (degrees(record[0]) ^ degrees(origins.wanted.low)) & steady.low
                    or (degrees(record[1]) ^ degrees(origins.wanted.high)) & steady.high
                ):
                    origins.trying.record = record
                    origins.trying.choices[0] = origins.trying.choices[1] = AN_END
                    expand(&job, State(record[0], record[1]), record + 2, True)
                record += 2 + limbs
            for found in range(origins.count):
                ways.append(self.way(origins.found[found], limbs, plan))
            chunk = chunk.next
        return ways

    cdef tuple way(self, Origin origin, u32 limbs, const Plan* plan):
        """Its weight, its square's index, the state before, and the names of its edges."""
        cdef int n
        weight = whole_number(origin.record + 2, limbs) if self.counts else 1
        targets = [
            plan.names[origin.choices[n] >> NUMBER_SHIFT]
            for n in range(2)
            if origin.choices[n] != AN_END
        ]
        return weight, plan.index, (origin.record[0], origin.record[1]), targets


cdef object whole_number(const u64* limbs, u32 count):
    """By halves, as each shift takes time in its length."""
    if count == 1:
        return limbs[0]
    high = whole_number(limbs + count // 2, count - count // 2)
    return high << int(64 * (count // 2)) | whole_number(limbs, count // 2)


cdef tuple pick(list ways, below):
    place = below(sum([way[0] for way in ways]))
    for way in ways:
        place -= way[0]
        if place < 0:
            return way


cdef Listed route_along(Layout layout, list moves, below):
    """Where the goal leaves the start or the direction open, chance picks it."""
    cdef Goal goal = layout.goal
    cdef Graph graph = goal.graph
    cdef Arena scratch = Arena()
    cdef MoveSet* links = <MoveSet*>scratch.zeroed(graph.room, sizeof(MoveSet))
    cdef Listed route = graph.blank_route()
    cdef Vertex one, other, first = goal.start or goal.end
    pairs = [(layout.vertex_at(move[0]), layout.vertex_at(move[1])) for move in moves]
    for one, other in pairs:
        toggle(graph, links, one, graph.move_to(one, other))
    if not first:
        tips = [n for move in moves for n in move if count_moves(links[layout.vertex_at(n)]) == 1]
        first = layout.vertex_at(sorted(tips)[below(2)] if tips else min(moves)[0])
    onward = [one + other - first for one, other in pairs if first in (one, other)]
    onward = [other for other in onward if other != goal.end]
    trace(graph, links, first, bit(graph.move_to(first, onward[below(len(onward))])), route.cells)
    for one in range(0 if goal.start or not goal.end else graph.size // 2):
        other = graph.size - 1 - one
        route.cells[one], route.cells[other] = route.cells[other], route.cells[one]
    return route
