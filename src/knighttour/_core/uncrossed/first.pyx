"""A first uncrossed path, as short as need be."""

from ..arena cimport Arena
from ..best.drawing cimport MOST_NEIGHBOURS, NOWHERE, Drawing, Place
from ..bits cimport i64, u32, u64
from ..watch cimport Watch


def connect(Drawing drawing, tip, target, i64 work, Watch watch):
    """Draw on from the tip, depth first and nearest first. With no target, one line will do.

    True if it gets there, False if nothing can, and None if the work runs out.
    """
    cdef Arena scratch = Arena()
    cdef Place here = drawing.read(tip), goal = drawing.read(target), onward
    cdef u32* distances = distances_to(drawing, goal, scratch)
    cdef Place* path = <Place*>scratch.unset(drawing.stop, sizeof(Place))
    cdef size_t depth = 0
    cdef u64 tried = 0
    while work > 0 or depth:
        onward = next_choice(drawing, here, goal, distances, tried) if work > 0 else NOWHERE
        if onward:
            path[depth], depth, tried = here, depth + 1, 0
        elif not depth:
            return False
        else:
            depth, tried = depth - 1, <u64>distances[here] << 32 | here
        drawing.toggle(here, onward or path[depth])
        here, work = onward or path[depth], work - 1
        if onward and goal in (onward, NOWHERE):
            return True
        if work % 4096 == 0:
            watch.check()


cdef u32* distances_to(Drawing drawing, Place goal, Arena owner) except NULL:
    """From 1, and 0 where no way leads."""
    cdef u32* distances = <u32*>owner.zeroed(drawing.stop, sizeof(u32))
    cdef Place* queue = <Place*>owner.unset(drawing.stop, sizeof(Place))
    cdef Place neighbours[MOST_NEIGHBOURS]
    cdef size_t index = 0, count = goal != NOWHERE
    cdef Place place
    queue[0], distances[goal] = goal, 1
    with nogil:
        while index < count:
            for place in neighbours[:drawing.list_neighbours(queue[index], neighbours)]:
                if not (distances[place] or drawing.mates[place].one):
                    distances[place] = distances[queue[index]] + 1
                    queue[count], count = place, count + 1
            index += 1
    return distances


cdef Place next_choice(
    Drawing drawing, Place here, Place goal, const u32* distances, u64 tried
) noexcept:
    """By distance and then by place, the first after the one that was tried."""
    cdef Place neighbours[MOST_NEIGHBOURS]
    cdef u64 least = 0, order
    cdef Place place
    for place in neighbours[:drawing.list_neighbours(here, neighbours)]:
        order = <u64>distances[place] << 32 | place
        if order <= tried or 0 < least < order or (goal and not distances[place]):
            continue
        if not (drawing.has_line(here, place) if place == goal else drawing.mates[place].one):
            least = least if drawing.price(here, place) else order
    return <Place>least
