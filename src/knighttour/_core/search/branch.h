/* A level of paths, and the step that advances a batch of them on this CPU's widest lanes. */
#include "portable.h"

#define KT_BATCH 256
#define KT_LEVEL_ROOM (2 * KT_BATCH + 32) /* under a batch waits, a batch comes, and a vector spills */

typedef struct {
    uint16_t untried[KT_LEVEL_ROOM];   /* the moves from the end of each path */
    uint16_t free_here[KT_LEVEL_ROOM]; /* its unvisited squares of the colour that those reach */
    uint16_t free_next[KT_LEVEL_ROOM]; /* and of the other colour */
    size_t size;
} kt_level;

typedef void (*kt_batch_step)(kt_level *, kt_level *, size_t, const uint16_t *, uint16_t);

#define KT_USER "search/branch_step.h"
#define KT_LANES 1
#include "lanes.h"

#ifdef KT_X86
#include KT_INTRINSICS
#define KT_LANES 16
#include "lanes.h"
#define KT_LANES 32
#include "lanes.h"
#endif

static kt_batch_step kt_best_batch_step(void) {
#ifdef KT_X86
    if (kt_cpu() == KT_CPU_AVX512) return kt_step_batch_32;
    if (kt_cpu() == KT_CPU_AVX2) return kt_fill_compressions(), kt_step_batch_16;
#endif
    return kt_step_batch_1;
}
