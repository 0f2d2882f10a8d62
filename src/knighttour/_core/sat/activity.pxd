"""The variables in a heap, those that took part in recent conflicts first (VSIDS)."""

from ..bits cimport u32
from .clauses cimport Variable

cdef struct Activity:
    double* score    # by variable
    u32* place       # by variable: in the heap, or 0
    Variable* heap   # from 1
    u32 size
    u32 variables
    double gain      # it grows, which is the same as all scores fading


cdef inline void put(Activity* order, Variable variable, u32 place) noexcept nogil:
    order.heap[place], order.place[variable] = variable, place


cdef inline void lift(Activity* order, Variable variable, u32 place) noexcept nogil:
    while place > 1 and order.score[order.heap[place // 2]] < order.score[variable]:
        put(order, order.heap[place // 2], place)
        place //= 2
    put(order, variable, place)


cdef inline void offer(Activity* order, Variable variable) noexcept nogil:
    if not order.place[variable]:
        order.size += 1
        lift(order, variable, order.size)


cdef inline Variable take_most_active(Activity* order) noexcept nogil:
    cdef Variable top = order.heap[1], last = order.heap[order.size]
    cdef u32 place = 1, child = 2
    order.size -= 1
    while child <= order.size:
        child += order.score[order.heap[child + 1]] > order.score[order.heap[child]]
        if order.score[order.heap[child]] <= order.score[last]:
            break
        put(order, order.heap[child], place)
        place, child = child, 2 * child
    put(order, last, place)
    order.place[top] = 0
    return top


cdef inline void bump(Activity* order, Variable variable) noexcept nogil:
    order.score[variable] += order.gain
    if order.place[variable]:
        lift(order, variable, order.place[variable])


cdef inline void fade(Activity* order, double decay) noexcept nogil:
    cdef Variable variable
    order.gain /= decay
    if order.gain > 1e100:
        for variable in range(order.variables + 1):
            order.score[variable] /= order.gain
        order.gain = 1
