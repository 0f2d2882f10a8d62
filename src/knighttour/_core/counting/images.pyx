"""Remembers where each link takes each rank, once that has been worked out."""

cimport cython

from ..arena cimport Arena
from ..bits cimport has_quick_pdep, u32, u64
from .pairings cimport FIRST_RANK, UNKNOWN, Link, count_pairings, linked

cdef extern from *:
    "KT_DISPATCH(kt_work_out)"
    void work_out_best "kt_work_out_best"(void* question) noexcept nogil

cdef enum:
    BYTES_A_RANK = 200  # in all the tables of its tips, and in the sums

cdef struct Question:
    u64 rank
    Link link

cdef bint BY_PDEP = has_quick_pdep()


@cython.final
cdef class Images(Arena):
    def __init__(self, size_t most_bytes):
        self.most_tips = MOST_TABLED_TIPS
        while self.most_tips and BYTES_A_RANK * count_pairings(self.most_tips) > most_bytes:
            self.most_tips -= 2
        self.most_ranks = FIRST_RANK + count_pairings(self.most_tips)

    cdef Chain chain_of(self, const Link* links, int count) noexcept nogil:
        """Only links from the vertex in hand have tables, as all but a few are."""
        cdef Chain chain = Chain(links, [NULL, NULL, NULL], count, True)
        cdef u32** table
        cdef int number
        cdef Link link
        for number in range(count):
            link = links[number]
            if not link.first and link.tips <= self.most_tips:
                table = &self.tables[link.tips][link.kind][link.second]
                if not table[0]:
                    table[0] = self.new_table(FIRST_RANK + count_pairings(link.tips))
                chain.tables[number] = table[0]
            chain.is_tabled &= chain.tables[number] != NULL
        return chain

    cdef u32* new_table(self, size_t ranks) noexcept with gil:
        self.held += ranks * sizeof(u32)
        try:
            return <u32*>self.zeroed(ranks, sizeof(u32))
        except MemoryError:
            return NULL


cdef u64 image_of(u64 rank, const Chain* chain) noexcept nogil:
    cdef Question question
    cdef u32* table
    cdef int number
    for number in range(chain.count):
        table = chain.tables[number]
        question = Question(rank, chain.links[number])
        if table and table[rank] != UNKNOWN:
            question.rank = table[rank]
        else:
            work_out_best(&question)
            if table:
                table[rank] = question.rank
        rank = question.rank
    return rank


cdef inline void work_out "kt_work_out"(void* argument) noexcept nogil:
    cdef Question* question = <Question*>argument
    question.rank = linked(question.rank, question.link, BY_PDEP)
