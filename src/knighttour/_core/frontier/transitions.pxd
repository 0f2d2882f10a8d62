"""One step of the sweep for one state: forwards to count, or `tracing` to find where one led."""

from ..bits cimport u32, u64
from .layers cimport Chunk, Pool
from .plans cimport AN_END, MOST_CHOICES, SLOT_BITS, TWISTS, Plan
from .states cimport (
    FRESH, FULL, PAIRED, TAIL, State, code_at, spare_ends, spare_unit, twist_bit, with_code,
)
from .tally cimport Tally, add

cdef enum:
    MOST_LIMBS = 2000  # a record must fit a chunk

cdef struct Worker:
    Tally tally
    Pool pool
    u32 next_bucket
    u64 states
    u64 top_limbs      # the OR of the highest limbs written

cdef struct Origin:
    # A state, and the edges by which it led to the wanted one.
    const u64* record
    int choices[2]

cdef struct Origins:
    State wanted
    bint wants_finish  # a whole tour, in place of a state
    Origin trying
    Origin* found
    size_t count

cdef struct Job:
    const Plan* plan
    Worker* worker
    Chunk** chains     # this bucket's, `spacing` apart
    u32 spacing
    u32 threads
    u32 limbs
    Chunk** outputs
    u32 output_count
    bint keeps         # whether the source layer stays
    Origins* origins   # when tracing back


cdef inline void expand(Job* job, State state, const u64* count, bint tracing) noexcept nogil:
    """Give the square in hand its missing edges, in every way."""
    cdef const Plan* plan = job.plan
    cdef int code = code_at(state, plan.slot), first, second, size = 0
    cdef int options[MOST_CHOICES]
    state = with_code(state, plan.slot, plan.newcomer)
    if code == FULL:
        arrive(job, state, count, tracing)
        return
    for first in range(plan.edge_count):
        options[size] = plan.choices[first]
        size += code_at(state, options[size] & SLOT_BITS) != FULL
    options[size] = AN_END
    size += spare_ends(state, plan.colour) != 0
    cdef State extended
    for first in range(size):
        if tracing:
            job.origins.trying.choices[0] = options[first]
        if code != FRESH:
            connect(job, state, code, options[first], count, tracing)
        elif first + 1 < size:
            extended = twisted(state, options[first])
            code = far_tip(&extended, options[first] & SLOT_BITS)
            for second in range(first + 1, size):
                if tracing:
                    job.origins.trying.choices[1] = options[second]
                connect(job, extended, code, options[second], count, tracing)
            code = FRESH


cdef inline State twisted(State state, int choice) noexcept nogil:
    return State(state.low ^ twist_bit(choice & TWISTS != 0), state.high)


cdef inline int far_tip(State* state, int slot) noexcept nogil:
    """Attach an edge to the slot's square, and return the code for where its path now ends."""
    cdef int code = code_at(state[0], slot)
    state[0] = with_code(state[0], slot, FULL)
    return PAIRED + slot if code == FRESH else code


cdef inline void connect(
    Job* job, State state, int tip, int choice, const u64* count, bint tracing
) noexcept nogil:
    """Join the path that ends at `tip` to the chosen square, or end the tour here."""
    cdef int other = TAIL, slot = choice & SLOT_BITS
    state = twisted(state, choice)
    if slot == AN_END:
        state.high -= spare_unit(job.plan.colour)
    else:
        other = far_tip(&state, slot)
        if tip == PAIRED + slot:
            if job.plan.closed:
                finish(job, state, tracing)
            return
        if other == FULL:  # by this step's other edge, to the same vertex
            return
    if tip == TAIL and other == TAIL:
        finish(job, state, tracing)
        return
    if tip != TAIL:
        state = with_code(state, tip - PAIRED, other)
    if other != TAIL:
        state = with_code(state, other - PAIRED, tip)
    arrive(job, state, count, tracing)


cdef inline void finish(Job* job, State state, bint tracing) noexcept nogil:
    cdef State full = job.plan.all_full
    if not (job.plan.may_finish and state.low == full.low and state.high == full.high):
        return
    if tracing and job.origins.wants_finish:
        note_origin(job.origins)


cdef inline void arrive(Job* job, State state, const u64* count, bint tracing) noexcept nogil:
    if not tracing:
        add(&job.worker.tally, state, count, job.limbs)
    elif state.low == job.origins.wanted.low and state.high == job.origins.wanted.high:
        if not job.origins.wants_finish:
            note_origin(job.origins)


cdef inline void note_origin(Origins* origins) noexcept nogil:
    origins.found[origins.count] = origins.trying
    origins.count += 1
