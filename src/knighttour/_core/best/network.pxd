cimport cython

from ..arena cimport Arena
from ..bits cimport ensure, i32, i64
from ..moves cimport Square
from .drawing cimport Drawing, Place, bends

cdef enum:
    NO_ARC = 0

cdef struct Arc:
    # An edge, as it leaves one of its vertices.
    i32 source
    i32 target   # the network's `size` if it dangles
    i32 back     # the same edge from there
    i32 edge     # the number that both have
    i32 heading
    Place mate   # on the board, where it leads first

cdef struct Links:
    # The arcs that a vertex uses.
    i32 one
    i32 other

cdef struct Layout:
    # A choice of edges, and its cost.
    const Arc* arcs
    const i32* first_arc
    const i32* first_crosser
    const i32* crossers
    Links* links  # by vertex
    i32* load     # by edge: how many lines cross it
    i32 cost


@cython.final
cdef class Network(Arena):
    cdef Drawing drawing
    cdef readonly i32 size
    cdef Place* places        # by vertex
    cdef Square* squares
    cdef Arc* arcs
    cdef i32* first_arc       # by vertex, of its free ones
    cdef i32 free_arcs        # the fixed ones come after these
    cdef Links* fixed         # by vertex
    cdef i32 edges            # the free ones
    cdef i32* first_crosser   # by edge
    cdef i32* crossers
    cdef i32* load            # by edge: how many fixed lines cross it
    cdef int free_ends        # of the path, that may lie on any vertex

    cdef int begin(self, Drawing drawing, const Place* places, i32 size, i64 longest) except -1
    cdef Layout bare_layout(self, Arena owner) except *
    cdef void read(self, Links* out) noexcept nogil
    cdef void lay_drawn(self, Layout* layout) noexcept nogil
    cdef i32 redraw(self, const Links* links) noexcept nogil

    cdef inline i32 vertex_at(self, Place place) noexcept nogil:
        """Or `size`. Of two networks that share a place, only the later may be asked."""
        cdef i32 vertex = self.drawing.vertices[place]
        return vertex if vertex < self.size and self.places[vertex] == place else self.size

    cdef inline i32 arc_to(self, i32 source, i32 target) noexcept nogil:
        """A free one, or `NO_ARC`."""
        cdef i32 arc
        for arc in range(self.first_arc[source], self.first_arc[source + 1]):
            if self.arcs[arc].target == target:
                return arc
        return NO_ARC

    cdef inline bint is_free(self, i32 arc) noexcept nogil:
        return NO_ARC < arc < self.free_arcs


cdef class Improver(Arena):
    cdef readonly Network network
    cdef Links* best
    cdef readonly i32 gain  # of `best` over what was drawn


cdef inline Network network_of(Drawing drawing, const Place* places, i32 size):
    cdef Network network = Network.__new__(Network)
    network.begin(drawing, places, size, drawing.stop)
    return network


cdef inline int count_links(Links links) noexcept nogil:
    return (links.one != NO_ARC) + (links.other != NO_ARC)


cdef inline i32 other_link(Links links, i32 arc) noexcept nogil:
    return links.one ^ links.other ^ arc


cdef inline i32 price(const Layout* layout, i32 arc) noexcept nogil:
    """Of an edge that is not laid, between two vertices that each lack one."""
    cdef const Arc* arcs = layout.arcs
    cdef Arc ours = arcs[arc]
    return (
        layout.load[ours.edge]
        + bends(ours.heading, arcs[layout.links[ours.source].one].heading)
        + bends(arcs[ours.back].heading, arcs[layout.links[ours.target].one].heading)
    )


cdef inline bint is_end(const Layout* layout, i32 vertex) noexcept nogil:
    """Of the whole path, whether free or pinned."""
    cdef Links links = layout.links[vertex]
    return not (layout.arcs[links.one].mate and layout.arcs[links.other].mate)


cdef inline i32 closing_price(const Layout* layout, i32 last, i32 first) noexcept nogil:
    """Of the move from a free end to the other, which counts as part of a tour if there is one."""
    cdef const Arc* arcs = layout.arcs
    cdef Links links = layout.links[first]
    cdef i32 arc, onward = links.one if arcs[links.one].mate else links.other
    if not is_end(layout, first):
        return 0
    for arc in range(layout.first_arc[last], layout.first_arc[last + 1]):
        if arcs[arc].target == first:
            return (
                layout.load[arcs[arc].edge]
                + bends(arcs[arc].heading, arcs[layout.links[last].one].heading)
                + bends(arcs[arcs[arc].back].heading, arcs[onward].heading)
            )
    return 0


cdef inline void lay(Layout* layout, i32 arc) noexcept nogil:
    layout.cost += price(layout, arc)
    change(layout, arc, 1)


cdef inline void lift(Layout* layout, i32 arc) noexcept nogil:
    change(layout, arc, -1)
    layout.cost -= price(layout, arc)


cdef inline void change(Layout* layout, i32 arc, i32 sign) noexcept nogil:
    cdef Arc ours = layout.arcs[arc]
    cdef const i32* bounds = layout.first_crosser + ours.edge
    cdef i32 edge
    toggle_link(layout.links + ours.source, arc)
    toggle_link(layout.links + ours.target, ours.back)
    for edge in layout.crossers[bounds[0]:bounds[1]]:
        layout.load[edge] += sign


cdef inline void toggle_link(Links* links, i32 arc) noexcept nogil:
    """A single link is always `one`."""
    cdef i32 rest = other_link(links[0], arc)
    cdef bint was_there = (links.one == arc) | (links.other == arc)
    ensure(was_there | (links.other == NO_ARC))
    cdef i32 one = rest if was_there else arc
    links[0] = Links(one, rest ^ one)
