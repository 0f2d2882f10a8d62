"""The steps of a count, and the ways in which each leads from one pattern to others.

One more vertex, the *hub*, comes after all others and has an edge to each end. That makes every
tour a loop, and two paths from the ends just another pair of tips.
"""

cimport cython

from ..bits cimport i64, u8, u32
from ..frontier.layout cimport Edge, Layout
from ..frontier.plans cimport SLOT_BITS, TWISTS, Planner
from ..frontier.states cimport (
    FRESH, FULL, MOST_SLOTS, SLOT_UNITS, TAIL, State, code_at, spare_ends, spare_unit, twist_bit,
    with_code,
)
from .groups cimport HEAD, PADDING, Group, all_tips, count_tips, store, write_head
from .pairings cimport FIRST_RANK, Link, tips_after


@cython.final
cdef class Steps(Planner):
    """Its steps are bytes, so that they can go to other machines."""

    cdef i64 occupants[MOST_SLOTS]
    cdef i64 line
    cdef readonly i64 length

    def __init__(self, Layout layout, i64 line=0):
        """With the vertices of a line, it counts the tours of each number of whole lines.

        Those must be followed by four more, whose vertices then never run out of neighbours.
        """
        cdef int slot
        Planner.__init__(self, layout)
        self.line, self.length = line, layout.last + 1 - 4 * line
        for slot in range(layout.slots):
            self.occupants[slot] = layout.first_in(slot)

    def first_piece(self):
        cdef u8 piece[HEAD + 2 + PADDING]
        store(write_head(piece, Group(self.first, 1, 1, 1, NULL)), FIRST_RANK | 1 << 8)
        store(piece + HEAD + 2, 0)
        return piece[:sizeof(piece)]

    def step(self, i64 index):
        """They must be asked for in ascending order."""
        cdef bytes held = bytes(sizeof(Step))
        cdef Step* step = <Step*><char*>held
        cdef int slot, choice
        self.make_plan(&step.plan, index)
        for slot in range(self.layout.slots):
            while self.occupants[slot] <= index:
                self.occupants[slot] = self.layout.heir_of(self.occupants[slot])
        for choice in range(step.plan.edge_count):
            slot = step.plan.choices[choice] & SLOT_BITS
            step.before[choice] = self.slots_before(self.occupants[slot])
        step.before_newcomer = self.slots_before(self.occupants[step.plan.slot])
        if self.line:
            self.list_shorter_boards(step, index)
        else:
            step.goals[0], step.goal_count = self.all_full, step.plan.may_finish
        return held

    def slots_of(self, i64 index):
        """As sets of bits: that of the step's vertex, and those that it may give an edge."""
        cdef const Edge* edges
        cdef u32 targets = 0
        cdef int number
        for number in range(self.layout.edges(index, &edges)):
            if edges[number].target > index:
                targets |= 1 << self.layout.slot_of(edges[number].target)
        return 1 << self.layout.slot_of(index), targets

    cdef State slots_before(self, i64 vertex) noexcept:
        cdef State units = State(0, 0)
        cdef int slot
        for slot in range(self.layout.slots):
            units = with_code(units, slot, self.occupants[slot] < vertex)
        return units

    cdef void list_shorter_boards(self, Step* step, i64 index) noexcept:
        """A tour of the first lines leaves those full, and has not touched the others."""
        cdef i64 lines = index // self.line + 1
        while lines * self.line <= index + 1 + self.layout.slots:
            step.goals[step.goal_count] = self.slots_before(lines * self.line)
            step.lengths[step.goal_count], lines = lines, lines + 1
            step.goal_count += 1


cdef const Step* read_step(bytes step) except NULL:
    if <size_t>len(step) != sizeof(Step):
        raise ValueError("the step is from another build of knighttour")
    return <const Step*><const char*>step


cdef u32 list_ways(const Step* step, State pattern, Way* ways) noexcept nogil:
    """In which the vertex in hand can get its missing edges."""
    cdef int code = code_at(pattern, step.plan.slot), first, second, choices = step.plan.edge_count
    cdef Way way, further
    cdef u32 count = 0
    way.pattern = with_code(pattern, step.plan.slot, FULL if step.plan.newcomer == FULL else FRESH)
    way.degree, way.tips = 2 if code == FULL else code == TAIL, all_tips(pattern)
    way.link_count = way.ends = 0
    if step.plan.newcomer == TAIL:
        pin_newcomer(step, &way)
    if way.degree == 2:
        ways[0] = way
        return 1
    choices += spare_ends(pattern, step.plan.colour) != 0
    for first in range(choices):
        further = way
        if not take(step, &further, first):
            continue
        if further.degree == 2:
            ways[count], count = further, count + 1
        for second in range(first + 1, choices if further.degree < 2 else 0):
            ways[count] = further
            count += take(step, ways + count, second)
    return count


cdef inline bint is_hub_a_tip(const Way* way) noexcept nogil:
    return count_tips(way.pattern, State(SLOT_UNITS, SLOT_UNITS)) + (way.degree == 1) & 1


cdef inline void pin_newcomer(const Step* step, Way* way) noexcept nogil:
    cdef int position = (way.degree == 1) + count_tips(way.pattern, step.before_newcomer)
    cdef bint is_tip = is_hub_a_tip(way)
    add_link(way, Link(way.tips, 2 * is_tip, position, way.tips - is_tip))
    way.pattern = with_code(way.pattern, step.plan.slot, TAIL)


cdef inline bint take(const Step* step, Way* way, int choice) noexcept nogil:
    """The last choice is the hub. False if the vertex that it leads to is full."""
    cdef int slot, code, position
    cdef bint is_tip
    if choice == step.plan.edge_count:
        is_tip = is_hub_a_tip(way)
        position, way.ends = way.tips - is_tip, 1
        way.pattern.high -= spare_unit(step.plan.colour)
    else:
        slot = step.plan.choices[choice] & SLOT_BITS
        if (code := code_at(way.pattern, slot)) == FULL:
            return False
        is_tip = code == TAIL
        position = way.degree + count_tips(way.pattern, step.before[choice])
        way.pattern = with_code(way.pattern, slot, FULL if is_tip else TAIL)
        way.pattern.low ^= twist_bit(step.plan.choices[choice] & TWISTS != 0)
    add_link(way, Link(way.tips, way.degree | 2 * is_tip, 0, position))
    way.degree += 1
    return True


cdef inline void add_link(Way* way, Link link) noexcept nogil:
    way.links[way.link_count], way.tips = link, tips_after(link)
    way.link_count += 1
