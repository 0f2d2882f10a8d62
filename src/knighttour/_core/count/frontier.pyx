"""Counts tours without walking them, by sweeping the board square by square.

Each step chooses the edges from one square to later ones. Partial tours that look the
same from the frontier are one state with a count. A step changes the degrees of just five
slots, so states that differ in another slot's degree cannot meet: the states are kept in
buckets by those degrees, and each bucket is done alone, in the cache, by any thread.
"""

cimport cython
from libc.stdlib cimport free
from libc.string cimport memset

from ..arena cimport Arena
from ..bits cimport clock_seconds, i64, u32, u64
from .layers cimport CHUNK_WORDS, Chunk, Layer, Pool, free_chain, return_chunk, take_chunk
from ..moves cimport Square, jump, shade
from ..problem cimport Problem
from .states cimport (
    FRESH, FULL, MOST_SLOTS, PAIRED, SLOT_UNITS, TAIL, State, code_at, count_units, degrees,
    fulls, hash_of, spare_ends, spare_unit, with_code,
)
from .tally cimport Tally, add, add_limbs, make_room

cdef extern from *:
    "KT_DISPATCH(kt_do_bucket)"
    void do_bucket_best "kt_do_bucket_best"(void* job) noexcept nogil

cdef enum:
    STATES_PER_BUCKET = 8192
    HEADROOM_BITS = 16  # far fewer states than 2 ** this lead to any one
    MOST_LIMBS = 1000
    AN_END = -1         # in place of a slot: the tour ends here

WIDEST = (MOST_SLOTS - 1) // 2
MOST_BITS = 64 * MOST_LIMBS

cdef struct Demand:
    # A square that may run out of neighbours.
    int slot        # or -1 beyond the frontier
    int beyond      # its neighbours beyond the frontier
    State within    # and on it, as the lowest bits of their slots

cdef struct Plan:
    # What one step needs to know of the board.
    int slot
    int colour
    int newcomer       # the code of the square that takes over the slot
    int targets[4]
    int target_count
    bint closed
    bint may_finish    # no square lies beyond the frontier
    State all_full
    State steady       # the slots whose degrees the next step leaves alone
    Demand demands[2 * MOST_SLOTS]
    int demand_count

cdef struct Worker:
    Tally tally
    Pool pool
    u32 next_bucket
    u64 states
    u64 top_limbs      # the OR of the highest limbs written
    u64 finished[MOST_LIMBS + 1]

cdef struct Job:
    const Plan* plan
    Worker* worker
    Chunk** chains     # this bucket's, `spacing` apart
    u32 spacing
    u32 threads
    u32 limbs
    Chunk** outputs
    u32 output_count


@cython.final
cdef class Sweep(Arena):
    """While `begin_step()`: call `work` for each thread until all are done, then `end_step`."""

    cdef Problem problem
    cdef Layer source, target
    cdef Worker* workers
    cdef Plan plan
    cdef u32 threads, limbs
    cdef int slots
    cdef i64 last_index
    cdef readonly i64 index      # of the square in hand, row by row
    cdef readonly u64 states
    cdef readonly object total   # of undirected tours so far

    def __init__(self, Problem problem, u32 threads, int spare_even, int spare_odd):
        """The problem has at least three squares and at most `WIDEST` columns."""
        cdef State state = State(0, spare_even * spare_unit(0) + spare_odd * spare_unit(1))
        cdef int slot
        self.workers = <Worker*>self.zeroed(threads, sizeof(Worker))
        self.problem, self.threads, self.slots = problem, threads, 2 * problem.cols + 1
        self.states, self.limbs, self.total = 1, 1, 0
        self.last_index = <i64>problem.rows * problem.cols - 1
        while self.first_code(self.last_index) == FULL:
            self.last_index -= 1
        for slot in range(self.slots):
            state = with_code(state, slot, self.first_code(slot))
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
        if self.index > self.last_index or not self.states:
            return False
        if self.limbs > MOST_LIMBS:
            raise MemoryError()
        self.make_plan()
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
        self.limbs += top_limbs >> (64 - HEADROOM_BITS) != 0
        self.source, self.target = self.target, None
        self.index += 1

    cdef inline Square square_at(self, i64 index) noexcept:
        return Square(index // self.problem.cols, index % self.problem.cols)

    cdef int first_code(self, i64 index) noexcept:
        """A square's code on entering the frontier. A given end is a tail from the first."""
        if index >= <i64>self.problem.rows * self.problem.cols:
            return FULL
        cdef u32 cell = self.problem.cell(self.square_at(index))
        if not self.problem.present[cell]:
            return FULL
        return TAIL if cell == self.problem.start or cell == self.problem.end else FRESH

    cdef int neighbours(self, i64 index, i64 after, i64* found) noexcept:
        """List the square's neighbours that come after that index, and count them."""
        cdef Square square = self.square_at(index), target
        cdef int move, count = 0
        if index > self.last_index:
            return 0
        for move in range(8):
            if self.problem.moves[self.problem.cell(square)] >> move & 1:
                target = jump(square, move)
                found[count] = <i64>target.row * self.problem.cols + target.col
                count += found[count] > after
        return count

    cdef void make_plan(self) noexcept:
        cdef Plan* plan = &self.plan
        cdef i64 found[8]
        cdef i64 index = self.index, other
        cdef int n
        plan.slot, plan.colour = index % self.slots, shade(self.square_at(index))
        plan.newcomer = self.first_code(index + self.slots)
        plan.closed, plan.may_finish = self.problem.closed, index + self.slots >= self.last_index
        plan.target_count = self.neighbours(index, index, found)
        for n in range(plan.target_count):
            plan.targets[n] = found[n] % self.slots
        plan.steady = with_code(State(3 * SLOT_UNITS, 3 * SLOT_UNITS), (index + 1) % self.slots, 0)
        for n in range(self.neighbours(index + 1, index + 1, found)):
            plan.steady = with_code(plan.steady, found[n] % self.slots, 0)
        plan.demand_count = 0
        for other in range(index + 1, min(index + 2 * self.slots, self.last_index) + 1):
            self.add_demand(other)

    cdef void add_demand(self, i64 index) noexcept:
        cdef i64 found[8]
        cdef i64 edge = self.index + self.slots
        cdef Demand demand = Demand(index % self.slots if index <= edge else -1, 0, State(0, 0))
        cdef int n, code = self.first_code(index)
        for n in range(self.neighbours(index, self.index, found)):
            if found[n] > edge:
                demand.beyond += 1
            else:
                demand.within = with_code(demand.within, found[n] % self.slots, 1)
        if code != FULL and demand.beyond < 2 and (code == FRESH or index <= edge):
            self.plan.demands[self.plan.demand_count] = demand
            self.plan.demand_count += 1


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
        while chain[0]:
            chunk, word = chain[0], 0
            while word < chunk.used:
                expand(job, State(chunk.words[word], chunk.words[word + 1]), chunk.words + word + 2)
                word += stride
            chain[0] = chunk.next
            return_chunk(&job.worker.pool, chunk)
    scatter(job)


cdef inline void expand(Job* job, State state, const u64* count) noexcept nogil:
    """Give the square in hand its missing edges, in every way."""
    cdef const Plan* plan = job.plan
    cdef int code = code_at(state, plan.slot), first, second, size = 0
    cdef int options[5]
    state = with_code(state, plan.slot, plan.newcomer)
    if code == FULL:
        add(&job.worker.tally, state, count, job.limbs)
        return
    for first in range(plan.target_count):
        options[size] = plan.targets[first]
        size += code_at(state, options[size]) != FULL
    options[size] = AN_END
    size += spare_ends(state, plan.colour) != 0
    cdef State extended
    for first in range(size):
        if code != FRESH:
            connect(job, state, code, options[first], count)
        elif first + 1 < size:
            extended = state
            code = far_tip(&extended, options[first])
            for second in range(first + 1, size):
                connect(job, extended, code, options[second], count)
            code = FRESH


cdef inline int far_tip(State* state, int slot) noexcept nogil:
    """Attach an edge to the slot's square, and return the code for where its path now ends."""
    cdef int code = code_at(state[0], slot)
    state[0] = with_code(state[0], slot, FULL)
    return PAIRED + slot if code == FRESH else code


cdef inline void connect(Job* job, State state, int tip, int slot, const u64* count) noexcept nogil:
    """Join the path that ends at `tip` to the slot's square, or end the tour here."""
    cdef int other = TAIL
    if slot == AN_END:
        state.high -= spare_unit(job.plan.colour)
    else:
        other = far_tip(&state, slot)
        if tip == PAIRED + slot:
            if job.plan.closed:
                finish(job, state, count)
            return
    if tip == TAIL and other == TAIL:
        finish(job, state, count)
        return
    if tip != TAIL:
        state = with_code(state, tip - PAIRED, other)
    if other != TAIL:
        state = with_code(state, other - PAIRED, tip)
    add(&job.worker.tally, state, count, job.limbs)


cdef inline void finish(Job* job, State state, const u64* count) noexcept nogil:
    cdef State full = job.plan.all_full
    if job.plan.may_finish and state.low == full.low and state.high == full.high:
        add_limbs(job.worker.finished, job.worker.tally.limbs + 1, count, job.limbs)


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
            bucket = hash_of(degrees(record[0]) & steady.low, degrees(record[1]) & steady.high)
            bucket = (bucket >> 32) * job.output_count >> 32
            worker.tally.failed |= not append(job.outputs + bucket, &worker.pool, record, stride)
            worker.top_limbs |= record[stride - 1]
            worker.states += 1
