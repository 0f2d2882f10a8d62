"""The first climb of a large board, in vector registers.

A read of several bytes waits long for a recent write to any of them. So each colour has its counts
in a *plane* of its own, and a move reads and writes only the plane that the last move left alone.
"""

from libc.string cimport memset

from ..bits cimport cpu_level, i32, i64, u8, u32, u64
from ..graph cimport Graph
from ..moves cimport MoveSet, Vertex
from .accessibility cimport ABSENT, TAKEN, first_count
from .ranking cimport (
    BY_CHANCE, BY_EDGE, BY_EDGE_AND_CHANCE, BY_ORDER, Ranking, jitter_of, outwards_of, turning,
    widest_outwards,
)

cdef extern from "search/sprint.h" nogil:
    ctypedef struct Sprint "kt_sprint":
        u8* planes[2]
        i64 window[4]
        u32 lowering[4]
        u8 counts[2][16]
        u8 noises[2][16]
        i32 keys[8]
        i64 offset[8]
        i64 shift[2][8]
        i32 drift[8][8]
        i32 no_way_back[8][8]
        u64 seed
        u64 jitter
        i64 vertex

    Vertex* run_sprint "kt_run_sprint"(Sprint* sprint, Vertex* path, Vertex* stop, u8 taken)

cdef enum:
    KEYS = 8              # one for each of a grid's moves
    WINDOW = 4            # bytes
    MIDDLE_TIE = 1 << 20  # of those that a key has room for
    NOTHING = 0x80        # in a shuffle


cdef inline size_t plane_bytes(Graph graph) noexcept nogil:
    return graph.room // 2 + WINDOW


cdef inline bint can_sprint(Graph graph, const Ranking* ranking) noexcept nogil:
    """It needs the CPU, ties that do not look at the board, and neighbours in four windows."""
    cdef u8 moves[KEYS]
    cdef int key, gap
    if not (cpu_level() and graph.is_grid()) or ranking.stage.until:
        return False
    if ranking.ties not in (BY_ORDER, BY_EDGE, BY_CHANCE, BY_EDGE_AND_CHANCE):
        return False
    sort_by_offset(graph, moves)
    for key in range(KEYS):
        gap = graph.offset[moves[key | 1]] - graph.offset[moves[key]]
        if not graph.offset[moves[key]] & 1 or gap // 2 >= WINDOW:
            return False
    return 2 * widest_outwards(graph) <= MIDDLE_TIE


cdef inline void sort_by_offset(Graph graph, u8* moves) noexcept nogil:
    cdef int move, key
    for move in range(KEYS):  # by insertion
        key = move
        while key and graph.offset[moves[key - 1]] > graph.offset[move]:
            moves[key] = moves[key - 1]
            key -= 1
        moves[key] = move


cdef inline void plan_sprint(
    Sprint* sprint, Graph graph, const Ranking* ranking, const u8* order, Vertex start
) noexcept nogil:
    """Fill the tables, once it has its planes."""
    cdef u8 moves[KEYS]  # by key
    cdef int key, place, move, colour, byte
    cdef i64 outwards
    cdef bint is_outward = ranking.ties == BY_EDGE or ranking.ties == BY_EDGE_AND_CHANCE
    sort_by_offset(graph, moves)
    sprint.seed, sprint.jitter, sprint.vertex = ranking.seed, jitter_of(ranking.ties), start
    memset(sprint.counts, NOTHING, sizeof(sprint.counts))
    memset(sprint.noises, NOTHING, sizeof(sprint.noises))
    for key in range(KEYS):
        move = moves[key]
        sprint.window[key // 2] = graph.offset[moves[key & ~1]] >> 1
        byte = (graph.offset[move] >> 1) - sprint.window[key // 2]
        sprint.lowering[key // 2] += 1 << 8 * byte
        sprint.counts[key // 4][key % 4 * 4 + 3] = 8 * (key // 2 % 2) + byte
        sprint.noises[key // 4][key % 4 * 4] = move
        outwards = outwards_of(graph, graph.square(start), graph.leaps[move]) * is_outward
        sprint.keys[key] = 8 * (MIDDLE_TIE - outwards) + (ranking.stage.suffix[move] >> 3)
        for place in range(KEYS):
            sprint.drift[place][key] = -8 * turning(graph, order[place], move) * is_outward
            sprint.no_way_back[place][key] = sprint.drift[place][key]
            if graph.offset[move] == -graph.offset[order[place]]:
                sprint.no_way_back[place][key] += TAKEN << 24
    for place in range(KEYS):
        sprint.offset[place] = graph.offset[order[place]]
        for colour in range(2):
            sprint.shift[colour][place] = (
                sprint.planes[colour] - sprint.planes[1 - colour]
                + (sprint.offset[place] + 1 - 2 * colour) // 2
            )


cdef inline void fill_planes(Sprint* sprint, Graph graph) noexcept nogil:
    cdef const u8* present = graph.present
    cdef const MoveSet* moves = graph.moves
    cdef u8* even = sprint.planes[0]
    cdef u8* odd = sprint.planes[1]
    cdef size_t index, pairs = graph.room // 2
    for index in range(pairs):
        even[index] = first_count(present[2 * index], moves[2 * index])
        odd[index] = first_count(present[2 * index + 1], moves[2 * index + 1])
    even[pairs] = ABSENT


cdef inline void merge_counts(const Sprint* sprint, Graph graph, u8* access) noexcept nogil:
    cdef const u8* even = sprint.planes[0]
    cdef const u8* odd = sprint.planes[1]
    cdef size_t index, pairs = graph.room // 2
    access[graph.room - 1] = even[pairs]
    for index in range(pairs):
        access[2 * index], access[2 * index + 1] = even[index], odd[index]
