"""Counts tours without walking them: the frontier method, as in Knuth's Simpath.

Each step chooses the edges from one square to later ones. Partial tours that look the
same from the frontier are one state with a count. A step changes the degrees of just a few
slots, so states that differ in another slot's degree cannot meet: the states are kept in
buckets by those degrees, and each bucket is done alone, in the cache, by any thread.
"""

from libc.stdlib cimport free
from libc.string cimport memset

from ..arena cimport Arena
from ..bits cimport clock_seconds, ensure, i64, u32, u64
from .layers cimport CHUNK_WORDS, Chunk, Layer, Pool, free_chain, return_chunk, take_chunk
from .layout cimport Edge, Layout
from .states cimport (
    FRESH, FULL, MOST_SLOTS, SLOT_UNITS, TAIL, State, code_at, count_units, fulls, spare_ends,
    spare_unit, twist_bit, with_code,
)
from .tally cimport Tally, make_room
from .transitions cimport (
    MOST_DEMANDS, MOST_LIMBS, NUMBER_SHIFT, TWISTS, Demand, Job, Plan, Worker, expand,
)

cdef extern from *:
    "KT_DISPATCH(kt_do_bucket)"
    void do_bucket_best "kt_do_bucket_best"(void* job) noexcept nogil

cdef enum:
    STATES_PER_BUCKET = 8192
    HEADROOM_BITS = 16  # far fewer states than 2 ** this lead to any one

MOST_BITS = 64 * MOST_LIMBS


cdef class Sweep(Arena):
    """While `begin_step()`: call `work` for each thread until all are done, then `end_step`."""

    def __init__(self, Layout layout, u32 threads):
        cdef u64 ends = layout.spare[0] * spare_unit(0) + layout.spare[1] * spare_unit(1)
        cdef State state = State(twist_bit(layout.twisted), ends)
        cdef int slot
        ensure(layout.width <= MOST_SLOTS)
        self.workers = <Worker*>self.zeroed(threads, sizeof(Worker))
        self.layout, self.threads = layout, threads
        self.states, self.limbs, self.total, self.counts = 1, 1, 0, True
        for slot in range(layout.slots):
            state = with_code(state, slot, layout.first_code(layout.first_in(slot)))
            self.plan.all_full = with_code(self.plan.all_full, slot, FULL)
        self.source = Layer(1, threads, 1)
        cdef u64[3] record = [state.low, state.high, 1]
        if not append(self.source.chains, &self.workers.pool, record, 3):
            raise MemoryError()

    def __dealloc__(self):
        cdef u32 thread
        for thread in range(self.threads):
            free(self.workers[thread].tally.records)
            free(self.workers[thread].tally.index)
            free_chain(self.workers[thread].pool.spare)

    @property
    def memory(self):
        cdef Worker* worker
        cdef i64 held = 0
        cdef u32 thread
        for thread in range(self.threads):
            worker = self.workers + thread
            held += worker.pool.held * <i64>sizeof(Chunk)
            held += 8 * worker.tally.words_held + 4 * worker.tally.index_held
        return held

    def begin_step(self):
        cdef u32 thread
        if self.index > self.layout.last or not self.states:
            return False
        if self.limbs > MOST_LIMBS:
            raise OverflowError()
        self.make_plan(&self.plan, self.index)
        self.target = Layer(self.states // STATES_PER_BUCKET + 1, self.threads, self.limbs)
        for thread in range(self.threads):
            self.workers[thread].next_bucket = thread
            self.workers[thread].states = self.workers[thread].top_limbs = 0
            self.workers[thread].tally.limbs = self.limbs
        return True

    def work(self, u32 thread, double seconds):
        """Do this thread's buckets for about so long, and say whether any is left."""
        cdef Worker* worker = self.workers + thread
        cdef Job job = Job(
            &self.plan, worker, NULL, self.source.buckets, self.threads, self.source.limbs,
            self.target.chains + <size_t>thread * self.target.buckets, self.target.buckets,
            self.keeps, NULL,
        )
        cdef double pause = clock_seconds() + seconds
        with nogil:
            while worker.next_bucket < job.spacing and not worker.tally.failed:
                job.chains = self.source.chains + worker.next_bucket
                do_bucket_best(&job)
                worker.next_bucket += self.threads
                if clock_seconds() > pause:
                    break
        if worker.tally.failed:
            raise MemoryError()
        return worker.next_bucket < job.spacing

    def end_step(self):
        cdef u64 top_limbs = 0
        cdef u32 thread, limb
        self.states = 0
        for thread in range(self.threads):
            self.states += self.workers[thread].states
            top_limbs |= self.workers[thread].top_limbs
            if self.plan.may_finish:
                for limb in range(self.limbs + 1):
                    self.total += int(self.workers[thread].finished[limb]) << int(64 * limb)
                memset(self.workers[thread].finished, 0, (self.limbs + 1) * sizeof(u64))
        self.limbs += self.counts and top_limbs >> (64 - HEADROOM_BITS) != 0
        self.source, self.target = self.target, None
        self.index += 1

    cdef State steady_at(self, i64 index) noexcept:
        """The slots whose degrees the step on this square leaves alone."""
        cdef State steady = State(3 * SLOT_UNITS, 3 * SLOT_UNITS)
        cdef const Edge* edges
        cdef int n
        if index > self.layout.last:
            return steady
        for n in range(self.layout.edges(index, &edges)):
            if edges[n].target > index:
                steady = with_code(steady, self.layout.slot_of(edges[n].target), 0)
        return with_code(steady, self.layout.slot_of(index), 0)

    cdef void make_plan(self, Plan* plan, i64 index) noexcept:
        cdef Layout layout = self.layout
        cdef const Edge* edges
        cdef i64 other
        cdef int n, count = 0
        plan.index, plan.slot, plan.colour = index, layout.slot_of(index), layout.colour(index)
        plan.newcomer = layout.first_code(layout.heir_of(index))
        plan.closed, plan.may_finish = layout.closed, index >= layout.all_seated
        for n in range(layout.edges(index, &edges)):
            if edges[n].target > index:
                plan.choices[count] = layout.slot_of(edges[n].target) | count << NUMBER_SHIFT
                plan.choices[count] |= TWISTS * edges[n].twists
                plan.names[count] = edges[n].name
                count += 1
        plan.edge_count = count
        plan.steady = self.steady_at(index + 1)
        plan.demand_count = 0
        for other in range(index + 1, min(index + layout.lookahead, layout.last) + 1):
            if plan.demand_count < MOST_DEMANDS:
                self.add_demand(plan, index, other)

    cdef void add_demand(self, Plan* plan, i64 step, i64 index) noexcept:
        cdef Layout layout = self.layout
        cdef const Edge* edges
        cdef bint is_second, is_within = layout.is_on_frontier(index, step)
        cdef Demand demand = Demand(layout.slot_of(index) if is_within else -1, 0, State(0, 0))
        cdef int n, slot, code = layout.first_code(index)
        for n in range(layout.edges(index, &edges)):
            if edges[n].target <= step:
                continue
            slot = layout.slot_of(edges[n].target)
            # A second edge to one vertex has no bit of its own, so it passes for always open.
            is_second = code_at(demand.within, slot)
            if layout.is_on_frontier(edges[n].target, step) and not is_second:
                demand.within = with_code(demand.within, slot, 1)
            else:
                demand.beyond += 1
        if code != FULL and demand.beyond < 2 and (code == FRESH or is_within):
            plan.demands[plan.demand_count] = demand
            plan.demand_count += 1


cdef inline bint append(Chunk** chain, Pool* pool, const u64* record, u32 words) noexcept nogil:
    cdef Chunk* chunk = chain[0]
    cdef u32 word
    if not chunk or chunk.used + words > CHUNK_WORDS:
        chunk = take_chunk(pool)
        if not chunk:
            return False
        chunk.next, chain[0] = chain[0], chunk
    for word in range(words):
        chunk.words[chunk.used + word] = record[word]
    chunk.used += words
    return True


cdef inline void do_bucket "kt_do_bucket"(void* argument) noexcept nogil:
    cdef Job* job = <Job*>argument
    cdef Tally* tally = &job.worker.tally
    cdef size_t stride = 2 + job.limbs, words = 0, room = 64, word
    cdef Chunk** chain
    cdef Chunk* chunk
    cdef const u64* record
    cdef u32 thread
    for thread in range(job.threads):
        chunk = job.chains[<size_t>thread * job.spacing]
        while chunk:
            words, chunk = words + chunk.used, chunk.next
    while room < 2 * words // stride:
        room *= 2
    tally.size = 0
    make_room(tally, room)
    for thread in range(job.threads):
        chain = job.chains + <size_t>thread * job.spacing
        chunk = chain[0]
        while chunk:
            word = 0
            while word < chunk.used:
                record = chunk.words + word
                expand(job, State(record[0], record[1]), record + 2, False)
                word += stride
            chunk = chunk.next
            if not job.keeps:
                return_chunk(&job.worker.pool, chain[0])
                chain[0] = chunk
    scatter(job)


cdef inline bint can_finish(const Plan* plan, State state) noexcept nogil:
    """False if more squares lack neighbours than there are ends to place."""
    cdef u64 open_low = ~fulls(state.low), open_high = ~fulls(state.high)
    cdef int n, need, have, short_by = 0
    cdef const Demand* demand
    for n in range(plan.demand_count):
        demand = plan.demands + n
        need = FRESH if demand.slot < 0 else code_at(state, demand.slot)
        need = 2 * (need == FRESH) + (need >= TAIL)
        have = count_units((demand.within.low & open_low) + (demand.within.high & open_high))
        short_by += max(need - have - demand.beyond, 0)
    return short_by <= spare_ends(state, 0) + spare_ends(state, 1)


cdef inline void scatter(Job* job) noexcept nogil:
    """Deal the bucket's states out to the buckets of the next step."""
    cdef Worker* worker = job.worker
    cdef State steady = job.plan.steady
    cdef u32 stride = 2 + worker.tally.limbs
    cdef const u64* record
    cdef size_t number
    cdef u64 bucket
    for number in range(0 if worker.tally.failed else worker.tally.size):
        record = worker.tally.records + number * stride
        if can_finish(job.plan, State(record[0], record[1])):
            bucket = bucket_of(State(record[0], record[1]), steady, job.output_count)
            worker.tally.failed |= not append(job.outputs + bucket, &worker.pool, record, stride)
            worker.top_limbs |= record[stride - 1]
            worker.states += 1
