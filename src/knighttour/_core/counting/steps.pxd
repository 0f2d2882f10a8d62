from ..bits cimport i64, u8, u32
from ..frontier.plans cimport MOST_CHOICES, Plan
from ..frontier.states cimport State
from .pairings cimport MOST_LINKS, Link

cdef enum:
    MOST_WAYS = (MOST_CHOICES + 1) * MOST_CHOICES // 2
    MOST_GOALS = 3

cdef struct Step:
    Plan plan
    State before[MOST_CHOICES]  # the slots whose vertices come before each choice's
    State before_newcomer
    State goals[MOST_GOALS]     # the patterns that the last edge of a tour leaves
    i64 lengths[MOST_GOALS]     # in lines, of the boards of those tours; or 0
    int goal_count

cdef struct Way:
    # From a pattern, through one step.
    State pattern
    Link links[MOST_LINKS]
    u8 link_count
    u8 degree   # of the vertex in hand
    u8 tips
    u8 ends     # that it places on that vertex


cdef u32 list_ways(const Step* step, State pattern, Way* ways) noexcept nogil
cdef const Step* read_step(bytes step) except NULL


cdef inline int goal_met(const Step* step, State pattern) noexcept nogil:
    """Or -1."""
    cdef int goal
    for goal in range(step.goal_count):
        if pattern.low == step.goals[goal].low and pattern.high == step.goals[goal].high:
            return goal
    return -1
