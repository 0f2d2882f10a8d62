"""Augmenting trails in a graph without two colours, by Edmonds' shrinking of blossoms.

A trail that adds and drops links in turn may come to a vertex on either *side*: outer, to add one
next, or inner, to drop one. A tree grows from each vertex that lacks a link. Where a move leads to
the other side of what has been reached, it is a *bridge*: between two trees it completes a trail,
and within one it closes an odd cycle, a *blossom*, round which each vertex is reached on both
sides. This is the form of Kocay and Stone's balanced network search.
"""

from libc.stdint cimport UINT32_MAX

from ..arena cimport Arena
from ..bits cimport i64, lowest_bit, u32, without_lowest
from ..moves cimport MoveSet, Vertex, count_moves
from .edges cimport Edges
from .loops cimport toggle

ctypedef u32 Side  # twice the vertex, and one more for its inner side

cdef struct Label:
    # Labels are numbered from 1 as sides are reached, so each comes after those above it.
    Side side
    u32 source  # the label from which the last move is made
    u32 bridge  # if the trail goes on from there round a blossom: the label across the bridge
    u32 base    # towards the first label of its blossom
    u32 root    # at a root, 0 once its tree has been used

cdef struct Stretch:
    u32 first
    u32 last

cdef struct Forest:
    MoveSet* links
    u32* label_of  # by side
    Label* labels
    Stretch* pending
    u32 size


cdef inline Forest* new_forest(Edges edges, MoveSet* links) except NULL:
    cdef Arena owner = edges
    cdef Forest* forest = <Forest*>owner.zeroed(1, sizeof(Forest))
    forest.links, forest.label_of = links, <u32*>owner.zeroed(edges.graph.stop, 2 * sizeof(u32))
    forest.labels = <Label*>owner.unset(edges.graph.size + 1, 2 * sizeof(Label))
    forest.pending = <Stretch*>owner.unset(edges.graph.size + 1, sizeof(Stretch))
    return forest


cdef inline bint augment_anywhere(
    Edges edges, Forest* forest, const Vertex* gaps, u32 count, i64 wanted
) noexcept nogil:
    """Fill up to so many of what the gaps lack. If it fills none, no links can fill more."""
    cdef i64 filled = 0
    cdef u32 label, stop = UINT32_MAX
    forest.size = 0
    for label in range(count):
        reach(forest, 2 * gaps[label], 0, 0, label + 1, label + 1)
    label = 0
    while label < min(forest.size, stop) and filled < wanted:
        label += 1
        if not is_used(forest, label) and grow(edges, forest, label):
            filled, stop = filled + 2, worth_growing(label)
    for label in range(1, forest.size + 1):
        forest.label_of[forest.labels[label].side] = 0
    return filled > 0


cdef inline u32 worth_growing(u32 last_gain) noexcept nogil:
    """Trees that used ones hem in would fill the board in vain, where a new round frees them."""
    return 2 * last_gain + 16


cdef inline void reach(
    Forest* forest, Side side, u32 source, u32 bridge, u32 base, u32 root
) noexcept nogil:
    forest.size += 1
    forest.labels[forest.size] = Label(side, source, bridge, base, root)
    forest.label_of[side] = forest.size


cdef inline bint is_used(const Forest* forest, u32 label) noexcept nogil:
    cdef u32 root = forest.labels[label].root
    return not root or not forest.labels[root].root


cdef inline u32 other_side(const Forest* forest, u32 label) noexcept nogil:
    return forest.label_of[forest.labels[label].side ^ 1]


cdef inline u32 base_of(Forest* forest, u32 label) noexcept nogil:
    cdef Label* labels = forest.labels
    while labels[label].base != label:
        labels[label].base = labels[labels[label].base].base
        label = labels[label].base
    return label


cdef inline bint grow(Edges edges, Forest* forest, u32 label) noexcept nogil:
    """Make each move from this side, and say whether one led to a trail."""
    cdef Label here = forest.labels[label]
    cdef Vertex vertex = here.side // 2
    cdef MoveSet links = forest.links[vertex], moves = edges.nodes[vertex].allowed & ~links
    cdef u32 across, opposite = other_side(forest, label), came_by = 0
    cdef Side alike
    if here.side & 1:
        moves = links & ~edges.nodes[vertex].forced
    if opposite and not forest.labels[opposite].bridge:  # no trail may take that move twice
        came_by = forest.labels[opposite].source
    while moves:
        alike = 2 * edges.graph.neighbour(vertex, lowest_bit(moves)) + (here.side & 1)
        across, moves = forest.label_of[alike], without_lowest(moves)
        if not across:
            if not forest.label_of[alike ^ 1]:
                reach(forest, alike ^ 1, label, 0, forest.size + 1, here.root)
        elif forest.labels[across].root == here.root:
            if across != came_by and shrink(edges, forest, label, across):
                return True
        elif not is_used(forest, across):
            toggle_between(edges, forest, label, across)
            flip_trail(edges, forest, label)
            flip_trail(edges, forest, across)
            return True
    return False


cdef inline bint shrink(Edges edges, Forest* forest, u32 near, u32 far) noexcept nogil:
    """Make one blossom of all up to where the two trails meet.

    If that is a root which lacks two links, flip the trail round it, and say so.
    """
    cdef u32 lower = base_of(forest, near), upper = base_of(forest, far)
    cdef Label* label
    cdef bint is_top = lower == upper
    while not is_top:
        if lower < upper:
            lower, upper, near, far = upper, lower, far, near
        label, is_top = forest.labels + lower, lower == upper
        if not other_side(forest, lower):
            reach(forest, label.side ^ 1, far, near, lower, label.root)
            if not label.source and lacks_two(edges, forest, label.side // 2):
                flip_trail(edges, forest, forest.size)
                return True
        if not is_top:
            label.base = lower = base_of(forest, label.source)
    return False


cdef inline bint lacks_two(Edges edges, const Forest* forest, Vertex vertex) noexcept nogil:
    return edges.nodes[vertex].need - count_moves(forest.links[vertex]) == 2


cdef inline void flip_trail(Edges edges, Forest* forest, u32 label) noexcept nogil:
    """From its root, whose tree is then used. Its moves may be toggled in any order."""
    cdef u32 first, root = forest.labels[label].root, count = 1
    cdef Label last
    forest.pending[0] = Stretch(root, label)
    while count:
        count -= 1
        first, label = forest.pending[count].first, forest.pending[count].last
        while label != first:
            last = forest.labels[label]
            toggle_between(edges, forest, last.source, last.bridge or label)
            if last.bridge:
                forest.pending[count] = Stretch(other_side(forest, label), last.bridge)
                count += 1
            label = last.source
    forest.labels[root].root = 0


cdef inline void toggle_between(Edges edges, Forest* forest, u32 one, u32 other) noexcept nogil:
    cdef Vertex source = forest.labels[one].side // 2, target = forest.labels[other].side // 2
    toggle(edges.graph, forest.links, source, edges.graph.move_to(source, target))
