/* The searches as a first course would write them: the stated baseline of the benchmarks.
 * Boards are rows x cols arrays of steps, with 0 on free squares. */
#include <stdlib.h>

static const int DOWN[8] = {-1, 1, 2, 2, 1, -1, -2, -2};
static const int RIGHT[8] = {2, 2, 1, -1, -2, -2, -1, 1};

static int rows, cols, *steps;
static long long nodes;

static int is_free(int row, int col) {
    return row >= 0 && row < rows && col >= 0 && col < cols && !steps[row * cols + col];
}

static int free_neighbours(int row, int col) {
    int count = 0;
    for (int move = 0; move < 8; move++) count += is_free(row + DOWN[move], col + RIGHT[move]);
    return count;
}

static int visit(int row, int col, int step) {
    nodes++;
    steps[row * cols + col] = step;
    if (step == rows * cols) return 1;
    for (int move = 0; move < 8; move++) {
        int down = row + DOWN[move], right = col + RIGHT[move];
        if (is_free(down, right) && visit(down, right, step + 1)) return 1;
    }
    steps[row * cols + col] = 0;
    return 0;
}

/* Plain DFS from the corner. Returns its nodes. */
long long dfs(int size, int *grid) {
    rows = cols = size, steps = grid, nodes = 0;
    visit(0, 0, 1);
    return nodes;
}

/* One pass of Warnsdorff's rule, with ties to the edge or at random. Returns its nodes. */
long long warnsdorff(int size, int *grid, int row, int col, int at_random) {
    rows = cols = size, steps = grid;
    for (int square = 0; square < size * size; square++) steps[square] = 0;
    for (int step = 1;; step++) {
        int best = -1, least = 9;
        long long highest = 0;
        steps[row * cols + col] = step;
        for (int move = 0; move < 8; move++) {
            int down = row + DOWN[-move & 7], right = col + RIGHT[-move & 7];
            if (!is_free(down, right)) continue;
            int count = free_neighbours(down, right);
            if (count > least) continue;
            long long y = 2 * down + 1 - size, x = 2 * right + 1 - size;
            long long tie = at_random ? rand() : y * y + x * x;
            if (count < least || tie > highest) best = -move & 7, least = count, highest = tie;
        }
        if (best < 0) return step;
        row += DOWN[best], col += RIGHT[best];
    }
}

/* So many passes from each square in turn, or from the corner alone. Returns their nodes. */
long long passes(int size, int *grid, int starts, int trials, int at_random) {
    long long total = 0;
    for (int start = 0; start < starts; start++)
        for (int trial = 0; trial < trials; trial++)
            total += warnsdorff(size, grid, start / size, start % size, at_random);
    return total;
}

static long long close_loops(int row, int col, int step) {
    long long loops = 0;
    int stranded = 0, next = -1;
    if (step == rows * cols - 1) return abs((row - 2) * (col - 1)) == 2;
    steps[row * cols + col] = step;
    /* A neighbour with one other way out must come next, and two such end the branch. */
    for (int move = 0; move < 8; move++) {
        int down = row + DOWN[move], right = col + RIGHT[move];
        int is_last = down == 2 && right == 1;
        if (is_free(down, right) && !is_last && free_neighbours(down, right) < 2)
            stranded++, next = move;
    }
    for (int move = 0; move < 8 && stranded < 2; move++) {
        int down = row + DOWN[move], right = col + RIGHT[move];
        if (is_free(down, right) && !(down == 2 && right == 1) && (!stranded || move == next))
            loops += close_loops(down, right, step + 1);
    }
    steps[row * cols + col] = 0;
    return loops;
}

/* Visits each closed tour: all pass from (2, 1) through the corner to (1, 2). */
long long loops(int height, int width, int *grid) {
    rows = height, cols = width, steps = grid;
    steps[0] = 1;
    return close_loops(1, 2, 2);
}
