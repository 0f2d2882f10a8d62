"""What each step of a sweep needs to know of its layout."""

from ..arena cimport Arena
from ..bits cimport ensure, i64, u64
from .layout cimport Edge, Layout
from .states cimport (
    FRESH, FULL, MOST_SLOTS, SLOT_UNITS, State, code_at, spare_unit, twist_bit, with_code,
)


cdef class Planner(Arena):
    def __init__(self, Layout layout):
        cdef u64 ends = layout.spare[0] * spare_unit(0) + layout.spare[1] * spare_unit(1)
        cdef int slot
        ensure(layout.width <= MOST_SLOTS)
        self.layout, self.first = layout, State(twist_bit(layout.twisted), ends)
        for slot in range(layout.slots):
            self.first = with_code(self.first, slot, layout.first_code(layout.first_in(slot)))
            self.all_full = with_code(self.all_full, slot, FULL)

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
        plan.edge_count, plan.all_full = count, self.all_full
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
