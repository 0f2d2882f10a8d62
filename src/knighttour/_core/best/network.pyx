"""Some squares of a drawing, as a small graph whose edges are to be chosen anew.

All else is fixed. A stretch of the path that leaves those squares and comes back becomes one fixed
edge, and one that ends outside *dangles*. A pinned end has a dangling edge too, and two of those
are joined. So a choice that is one loop or path here is one on the board.
"""

cimport cython
from libc.string cimport memcpy

from ..arena cimport Arena
from ..bits cimport i32, i64
from ..moves cimport Square
from .drawing cimport MOST_NEIGHBOURS, NOWHERE, Drawing, Line, Place, holds


@cython.final
cdef class Network(Arena):
    cdef int begin(self, Drawing drawing, const Place* places, i32 size, i64 longest) except -1:
        """A stretch outside that is longer than so many squares counts as dangling."""
        cdef size_t degree = min(drawing.surface.count, MOST_NEIGHBOURS)
        cdef i32 vertex
        self.drawing, self.size = drawing, size
        self.places = <Place*>self.zeroed(size, sizeof(Place))
        self.squares = <Square*>self.zeroed(size, sizeof(Square))
        self.arcs = <Arc*>self.unset((degree + 2) * size + 1, sizeof(Arc))
        self.first_arc = <i32*>self.zeroed(size + 1, sizeof(i32))
        self.fixed = <Links*>self.zeroed(size, sizeof(Links))
        for vertex in range(size):
            self.places[vertex], drawing.vertices[places[vertex]] = places[vertex], vertex
            self.squares[vertex] = drawing.square(places[vertex])
        self.arcs[NO_ARC] = Arc(size, size, NO_ARC, 0, 0, NOWHERE)
        with nogil:
            list_free_arcs(self)
            list_fixed_arcs(self, longest)
        self.load = <i32*>self.zeroed(self.edges + 1, sizeof(i32))
        self.first_crosser = <i32*>self.zeroed(self.edges + 1, sizeof(i32))
        self.crossers = <i32*>self.unset(self.edges + 1, (drawing.most_crossers + 1) * sizeof(i32))
        with nogil:
            list_crossers(self)
        return 0

    cdef Layout bare_layout(self, Arena owner) except *:
        """With only the fixed edges, at no cost."""
        cdef Links* links = <Links*>owner.zeroed(self.size + 1, sizeof(Links))
        cdef i32* load = <i32*>owner.zeroed(self.edges + 1, sizeof(i32))
        memcpy(links, self.fixed, self.size * sizeof(Links))
        memcpy(load, self.load, self.edges * sizeof(i32))
        return Layout(self.arcs, self.first_arc, self.first_crosser, self.crossers, links, load, 0)

    cdef void read(self, Links* out) noexcept nogil:
        """The links that the drawing has now."""
        cdef i32 arc
        memcpy(out, self.fixed, self.size * sizeof(Links))
        for arc in range(1, self.free_arcs):
            if is_drawn(self, arc):
                toggle_link(out + self.arcs[arc].source, arc)

    cdef void lay_drawn(self, Layout* layout) noexcept nogil:
        """Add the same to a bare layout."""
        cdef i32 arc
        for arc in range(1, self.free_arcs):
            if arc < self.arcs[arc].back and is_drawn(self, arc):
                lay(layout, arc)

    cdef i32 redraw(self, const Links* links) noexcept nogil:
        """Give the drawing these links, and say what that adds to its cost."""
        cdef i32 rubbed_out = toggle_all(self, links, False)
        return toggle_all(self, links, True) - rubbed_out


cdef class Improver(Arena):
    """A search for better links on a network."""


cdef i32 toggle_all(Network network, const Links* links, bint draws) noexcept nogil:
    """Draw the links that are missing, or rub out the lines that are none. Say their price."""
    cdef i32 arc, total = 0
    cdef bint is_wanted
    cdef Arc ours
    for arc in range(1, network.free_arcs):
        ours = network.arcs[arc]
        is_wanted = arc == links[ours.source].one or arc == links[ours.source].other
        if arc < ours.back and is_wanted == draws != is_drawn(network, arc):
            total += network.drawing.price(network.places[ours.source], ours.mate)
            network.drawing.toggle(network.places[ours.source], ours.mate)
    return total


cdef inline bint is_drawn(Network network, i32 arc) noexcept nogil:
    cdef Arc ours = network.arcs[arc]
    return network.drawing.has_line(network.places[ours.source], ours.mate)


cdef inline bint is_fixed(Network network, Place place, Place mate) noexcept nogil:
    """Of a line that is drawn."""
    return network.vertex_at(mate) == network.size or holds(network.drawing.given[place], mate)


cdef bint takes_more(Network network, Place place) noexcept nogil:
    """A pinned end has its arcs even if it is full, as one may be the move between the ends."""
    cdef Line mates = network.drawing.mates[place]
    return not (
        mates.other
        and is_fixed(network, place, mates.one) and is_fixed(network, place, mates.other)
    )


cdef void list_free_arcs(Network network) noexcept nogil:
    cdef Place neighbours[MOST_NEIGHBOURS]
    cdef i32 vertex, target, back, count = 1
    cdef Place place, mate
    for vertex in range(network.size):
        place, network.first_arc[vertex] = network.places[vertex], count
        if not takes_more(network, place):
            continue
        for mate in neighbours[:network.drawing.list_neighbours(place, neighbours)]:
            target = network.vertex_at(mate)
            if is_fixed(network, place, mate) or not takes_more(network, mate):
                continue
            network.arcs[count] = Arc(
                vertex, target, NO_ARC, network.edges, network.drawing.heading(place, mate), mate
            )
            if target < vertex:
                back = network.arc_to(target, vertex)
                network.arcs[back].back, network.arcs[count].back = count, back
                network.arcs[count].edge = network.arcs[back].edge
            else:
                network.edges += 1
            count += 1
    network.first_arc[network.size] = network.free_arcs = count


cdef void list_fixed_arcs(Network network, i64 longest) noexcept nogil:
    cdef i32 vertex, arc, count = network.free_arcs, dangling = 0
    cdef Links ends = Links(NO_ARC, NO_ARC)
    cdef Place mates[3]
    cdef Place place
    cdef int index
    for vertex in range(network.size):
        place = network.places[vertex]
        mates = network.drawing.mates[place].one, network.drawing.mates[place].other, NOWHERE
        for index in range(2 + network.drawing.is_pinned(place)):
            if index == 2 or (mates[index] and is_fixed(network, place, mates[index])):
                network.arcs[count] = Arc(
                    vertex, network.size, NO_ARC, 0,
                    network.drawing.heading(place, mates[index]), mates[index],
                )
                toggle_link(network.fixed + vertex, count)
                count += 1
    for arc in range(network.free_arcs, count):
        if not (network.arcs[arc].back or follow(network, arc, longest)):
            ends, dangling = Links(ends.other, arc), dangling + 1
    network.free_ends = 0 if network.drawing.closed else max(2 - dangling, 0)
    if dangling == 2:
        join(network.arcs, ends.one, ends.other)


cdef bint follow(Network network, i32 arc, i64 longest) noexcept nogil:
    """Find where a fixed arc comes back, if it does."""
    cdef Line step = Line(network.places[network.arcs[arc].source], network.arcs[arc].mate)
    while step.other and network.vertex_at(step.other) == network.size:
        step, longest = network.drawing.leap(step), longest - 1
        if longest < 0:
            return False
    if not step.other:
        return False
    cdef Links theirs = network.fixed[network.vertex_at(step.other)]
    cdef bint is_first = network.arcs[theirs.one].mate == step.one
    join(network.arcs, arc, theirs.one if is_first else theirs.other)
    return True


cdef inline void join(Arc* arcs, i32 one, i32 other) noexcept nogil:
    arcs[one].back, arcs[one].target = other, arcs[other].source
    arcs[other].back, arcs[other].target = one, arcs[one].source


cdef void list_crossers(Network network) noexcept nogil:
    cdef i32 arc, other, source, count = 0, found
    cdef Line line
    cdef Arc ours
    for arc in range(1, network.free_arcs):
        ours = network.arcs[arc]
        if arc > ours.back:
            continue
        found = network.drawing.list_crossers(network.places[ours.source], ours.mate)
        for line in network.drawing.found[:found]:
            source, other = network.vertex_at(line.one), NO_ARC
            if source < network.size:
                other = network.arc_to(source, network.vertex_at(line.other))
            if other:
                network.crossers[count], count = network.arcs[other].edge, count + 1
            else:
                network.load[ours.edge] += network.drawing.has_line(line.one, line.other)
        network.first_crosser[ours.edge + 1] = count
