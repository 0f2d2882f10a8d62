"""Many single passes of Warnsdorff's rule over one board, which is set up once."""

from ..arena cimport Arena
from ..bits cimport clock_seconds, u8, u32, u64
from ..moves cimport Vertex

cdef enum:
    AT_ONCE = 256  # passes


cdef class Trials(Arena):
    """Passes change nothing in it, so threads may share one."""

    cdef int make(self, Pass* passes, size_t count) except -1 nogil:
        return 0

    def run(self, list starts, u64 first_seed, u32 trials, u32 summed, bint is_final):
        """The nodes and the seconds of each `summed` passes; and a byte each, 1 if it got stuck.

        Unless they are final, stuck passes will run again, so their nodes are left out. Passes
        run together, so the time is shared out by their nodes.
        """
        cdef Arena scratch = Arena()
        cdef u32 total = len(starts) * trials, first = 0, count, index, start, trial
        cdef Vertex* vertices = <Vertex*>scratch.zeroed(len(starts), sizeof(Vertex))
        cdef u64* nodes = <u64*>scratch.zeroed(total // summed, sizeof(u64))
        cdef u8* is_stuck = <u8*>scratch.zeroed(total, 1)
        cdef Pass passes[AT_ONCE]
        cdef u64 all_nodes = 0
        for index, square in enumerate(starts):
            vertices[index] = self.graph.read(square)
        cdef double seconds = clock_seconds()
        with nogil:
            while first < total:
                count = min(total - first, <u32>AT_ONCE)
                for index in range(count):
                    start, trial = (first + index) // trials, (first + index) % trials
                    passes[index] = Pass(vertices[start], 0, first_seed + trial, NULL)
                self.make(passes, count)
                for index in range(count):
                    is_stuck[first + index] = passes[index].length < self.graph.size
                    all_nodes += passes[index].length
                    if is_final or not is_stuck[first + index]:
                        nodes[(first + index) // summed] += passes[index].length
                first += count
        seconds = (clock_seconds() - seconds) / all_nodes
        return (
            [nodes[index] for index in range(total // summed)],
            [nodes[index] * seconds for index in range(total // summed)],
            (<char*>is_stuck)[:total],
        )
