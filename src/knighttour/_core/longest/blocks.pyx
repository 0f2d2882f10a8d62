"""The tree of a graph's blocks, which bounds its longest path.

A block is a largest part that no one vertex cuts in two. Blocks share only cut vertices, so a loop
lies within one, and a path goes through a chain of them. Within each, colours alternate
if the graph has two.
"""

cimport cython
from libc.stdint cimport INT32_MAX

from ..arena cimport Arena
from ..bits cimport i32, lowest_bit, u8, u32, without_lowest
from ..graph cimport Graph
from ..moves cimport MoveSet, Vertex

cdef enum:
    NO_WAY = -(1 << 30)

cdef struct Frame:
    Vertex vertex
    u32 low  # the earliest vertex that a move from its subtree reaches
    MoveSet untried

cdef struct Fork:
    # The highest place of a chain: a block with two ways down, or two blocks under one vertex.
    i32 length
    u32 block
    u32 arms[2]
    Vertex exits[2]


@cython.final
cdef class BlockTree(Arena):
    def __init__(self, Graph graph, Vertex start, Vertex end, bint closed):
        cdef Frame* stack = <Frame*>self.unset(graph.size, sizeof(Frame))
        cdef Vertex root
        self.graph, self.start, self.end, self.closed = graph, start, end, closed
        self.blocks = <Block*>self.unset(graph.size + 1, sizeof(Block))
        self.blocks[0].stop = 0
        self.members = <Vertex*>self.unset(graph.size, sizeof(Vertex))
        self.below = <i32*>self.dense(graph.room, sizeof(i32))
        self.via = <u32*>self.dense(graph.room, sizeof(u32))
        with nogil:
            for root in range(start or graph.first, start + 1 if start else graph.stop):
                if graph.moves[root] and not self.via[root]:
                    find_blocks(self, root, stack)

    cdef i32 choose_chain(self) except -1:
        """Set the chain that may hold the most vertices, and return how many; 0 if none fits."""
        cdef Fork best
        with nogil:
            best = best_loop(self) if self.closed else best_fork(self)
        self.chain, self.joints = [], []
        if best.block and not self.closed:
            descend(self, self.via[best.exits[0]], best.exits[0])
        else:
            descend(self, best.arms[0], 0)
        self.chain.reverse()
        self.joints.reverse()
        if best.block:
            self.chain.append(best.block)
            descend(self, 0 if self.closed else self.via[best.exits[1]], best.exits[1])
        else:
            descend(self, best.arms[1], best.exits[1] if self.chain else 0)
        return max(best.length, 0)

    cdef Graph graph_of(self, list blocks):
        cdef Arena scratch = Arena()
        cdef u8* kept = <u8*>scratch.dense(self.graph.room, 1)
        cdef u32 block, index
        for block in blocks:
            kept[self.blocks[block].top] = True
            for index in range(self.blocks[block].first, self.blocks[block].stop):
                kept[self.members[index]] = True
        return self.graph.part(kept)

    cdef Vertex member(self, u32 block, u32 number) noexcept nogil:
        """Any number will do."""
        number %= self.blocks[block].stop - self.blocks[block].first + 1
        return self.members[self.blocks[block].first + number - 1] if number else (
            self.blocks[block].top
        )


cdef int descend(BlockTree tree, u32 block, Vertex joint) except -1:
    while block:
        tree.joints += [joint] if joint else []
        tree.chain.append(block)
        joint = tree.blocks[block].exit
        block = tree.via[joint]
    return 0


cdef void find_blocks(BlockTree tree, Vertex root, Frame* stack) noexcept nogil:
    """Hopcroft and Tarjan's search. For now `via` is the order in which it finds the vertices."""
    cdef u32* order = tree.via
    cdef Vertex* waiting = <Vertex*>tree.below  # in that order: those that have no block yet
    cdef u32 waiting_count = 1, kept
    cdef Frame* frame = stack
    cdef Vertex target
    frame[0], order[root] = Frame(root, 1, tree.graph.moves[root]), 1
    while frame.untried or frame > stack:
        if frame.untried:
            target = tree.graph.neighbour(frame.vertex, lowest_bit(frame.untried))
            frame.untried = without_lowest(frame.untried)
            if order[target]:
                frame.low = min(frame.low, order[target])
            else:
                waiting[waiting_count], waiting_count = target, waiting_count + 1
                order[target], frame = waiting_count, frame + 1
                frame[0] = Frame(target, waiting_count, tree.graph.moves[target])
            continue
        frame -= 1
        frame.low = min(frame.low, frame[1].low)
        if frame[1].low >= order[frame.vertex]:
            kept = order[frame[1].vertex] - 1
            add_block(tree, frame.vertex, waiting + kept, waiting + waiting_count)
            waiting_count = kept


cdef void add_block(BlockTree tree, Vertex top, Vertex* first, Vertex* stop) noexcept nogil:
    cdef Block* block = tree.blocks + tree.count + 1
    tree.count += 1
    block.top, block.first, block.is_capped = top, (block - 1).stop, False
    block.stop, block.cap = block.first, 1 + (stop - first)
    block.count[0] = block.count[1] = 0
    block.count[tree.graph.colour(top)] = 1
    while first < stop:
        tree.members[block.stop], tree.via[first[0]] = first[0], INT32_MAX  # it is never low again
        block.count[tree.graph.colour(first[0])] += 1
        block.stop, first = block.stop + 1, first + 1


cdef inline i32 span(const Block* block, int one, int other) noexcept nogil:
    """The most vertices on a path through it, between two of these colours."""
    cdef i32 most = 2 * min(block.count[0], block.count[1])
    if not most:  # the graph has no two colours
        return block.cap
    if one == other:
        most = 2 * min(block.count[one] - 1, block.count[1 - one]) + 1
    return min(most, block.cap - ((block.cap ^ most) & 1))


cdef Fork best_loop(BlockTree tree) noexcept nogil:
    cdef Fork best = Fork(0, 0, [0, 0], [0, 0])
    cdef u32 index
    for index in range(1, tree.count + 1):
        if span(tree.blocks + index, 0, 1) > max(best.length, 2):
            if tree.start in (0, tree.blocks[index].top):
                best.length, best.block = span(tree.blocks + index, 0, 1), index
    return best


cdef Fork best_fork(BlockTree tree) noexcept nogil:
    cdef Fork best = Fork(1, 0, [0, 0], [0, 0])
    cdef Vertex vertex
    cdef u32 index
    for vertex in range(tree.graph.first, tree.graph.stop):
        tree.below[vertex], tree.via[vertex] = 0 if tree.end in (0, vertex) else NO_WAY, 0
    for index in range(1, tree.count + 1):
        climb(tree, index, &best)
    if tree.start:
        best = Fork(1 + tree.below[tree.start], 0, [0, tree.via[tree.start]], [0, 0])
    return best


cdef void climb(BlockTree tree, u32 index, Fork* best) noexcept nogil:
    """Take the best chains below a block up through it."""
    cdef Block* block = tree.blocks + index
    cdef Vertex exits[4]  # of each colour, the two with the most below them
    cdef Vertex vertex, top = block.top
    cdef i32* below = tree.below
    cdef i32 length, down = NO_WAY
    cdef int one, other
    cdef u32 place
    exits[0] = exits[1] = exits[2] = exits[3] = 0
    for place in range(block.first, block.stop):
        vertex = tree.members[place]
        one = 2 * tree.graph.colour(vertex)
        if not exits[one] or below[vertex] > below[exits[one]]:
            exits[one], exits[one + 1] = vertex, exits[one]
        elif not exits[one + 1] or below[vertex] > below[exits[one + 1]]:
            exits[one + 1] = vertex
    for one in range(4):
        if not exits[one] or below[exits[one]] < 0:
            continue
        length = span(block, tree.graph.colour(top), one // 2) - 1 + below[exits[one]]
        if length > down:
            down, block.exit = length, exits[one]
        for other in range(one):
            if exits[other] and below[exits[other]] >= 0:
                length = span(block, one // 2, other // 2) + below[exits[one]] + below[exits[other]]
                if length > best.length:
                    best[0] = Fork(length, index, [0, 0], [exits[one], exits[other]])
    if down > 0 and top != tree.end:
        if 1 + max(below[top], 0) + down > best.length:
            best[0] = Fork(1 + below[top] + down, 0, [tree.via[top], index], [top, top])
        if down > below[top]:
            below[top], tree.via[top] = down, index
