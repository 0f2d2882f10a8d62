"""The frontier method, as in Knuth's Simpath, state by state: for a walk back through its layers.

Each step chooses the edges from one square to later ones. Partial tours that look the
same from the frontier are one state with a count. A step changes the degrees of just a few
slots, so states that differ in another slot's degree cannot meet: the states are kept in
buckets by those degrees, and each bucket is done alone, in the cache, by any thread.
"""

from ..bits cimport clock_seconds, i64, u32, u64
from .layers cimport CHUNK_WORDS, Chunk, Layer, Pool, free_chain, return_chunk, take_chunk
from .layout cimport Layout
from .plans cimport Planner, bucket_of, can_finish
from .states cimport State
from .tally cimport Tally, bytes_held, clear, release
from .transitions cimport MOST_LIMBS, Job, Worker, expand

cdef extern from *:
    "KT_DISPATCH(kt_do_bucket)"
    void do_bucket_best "kt_do_bucket_best"(void* job) noexcept nogil

cdef enum:
    STATES_PER_BUCKET = 8192
    HEADROOM_BITS = 16  # far fewer states than 2 ** this lead to any one

MOST_BITS = 64 * MOST_LIMBS


cdef class Sweep(Planner):
    """While `begin_step()`: call `work` for each thread until all are done, then `end_step`."""

    def __init__(self, Layout layout, u32 threads):
        Planner.__init__(self, layout)
        self.workers, self.threads = <Worker*>self.zeroed(threads, sizeof(Worker)), threads
        self.states, self.limbs, self.counts = 1, 1, True
        self.source = Layer(1, threads, 1)
        cdef u64[3] record = [self.first.low, self.first.high, 1]
        if not append(self.source.chains, &self.workers.pool, record, 3):
            raise MemoryError()

    def __dealloc__(self):
        cdef u32 thread
        for thread in range(self.threads):
            release(&self.workers[thread].tally)
            free_chain(self.workers[thread].pool.spare)

    @property
    def memory(self):
        cdef Worker* worker
        cdef i64 held = 0
        cdef u32 thread
        for thread in range(self.threads):
            worker = self.workers + thread
            held += worker.pool.held * <i64>sizeof(Chunk)
            held += bytes_held(&worker.tally)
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
        cdef u32 thread
        self.states = 0
        for thread in range(self.threads):
            self.states += self.workers[thread].states
            top_limbs |= self.workers[thread].top_limbs
        self.limbs += self.counts and top_limbs >> (64 - HEADROOM_BITS) != 0
        self.source, self.target = self.target, None
        self.index += 1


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
    cdef size_t stride = 2 + job.limbs, words = 0, word
    cdef Chunk** chain
    cdef Chunk* chunk
    cdef const u64* record
    cdef u32 thread
    for thread in range(job.threads):
        chunk = job.chains[<size_t>thread * job.spacing]
        while chunk:
            words, chunk = words + chunk.used, chunk.next
    clear(tally, tally.limbs, 2 * words // stride)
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
