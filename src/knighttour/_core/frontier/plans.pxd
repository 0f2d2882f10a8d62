from ..arena cimport Arena
from ..bits cimport i64, u64
from .layout cimport Layout
from .states cimport (
    FRESH, MOST_SLOTS, TAIL, State, code_at, count_units, degrees, fulls, hash_of, spare_ends,
)

cdef enum:
    MOST_CHOICES = 32
    MOST_DEMANDS = 2 * MOST_SLOTS
    # A choice is an edge to a later square: its slot, whether it twists, and the edge's number.
    SLOT_BITS = 31
    TWISTS = 32
    NUMBER_SHIFT = 6
    AN_END = 31  # in place of a choice: the tour ends here

cdef struct Demand:
    # A square that may run out of neighbours.
    int slot        # or -1 beyond the frontier
    int beyond      # its neighbours beyond the frontier
    State within    # and on it, as the lowest bits of their slots

cdef struct Plan:
    # What one step needs to know of the board.
    i64 index
    int slot
    int colour
    int newcomer       # the code of the square that takes over the slot
    int choices[MOST_CHOICES]
    i64 names[MOST_CHOICES]
    int edge_count
    bint closed
    bint may_finish    # no square lies beyond the frontier
    State all_full
    State steady       # the slots whose degrees the next step leaves alone
    Demand demands[MOST_DEMANDS]
    int demand_count


cdef class Planner(Arena):
    cdef Layout layout
    cdef State first, all_full

    cdef State steady_at(self, i64 index) noexcept
    cdef void make_plan(self, Plan* plan, i64 index) noexcept
    cdef void add_demand(self, Plan* plan, i64 step, i64 index) noexcept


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


cdef inline u64 bucket_of(State state, State steady, u64 buckets) noexcept nogil:
    cdef u64 hashed = hash_of(degrees(state.low) & steady.low, degrees(state.high) & steady.high)
    return (hashed >> 32) * buckets >> 32
