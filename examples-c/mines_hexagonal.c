/* Plays Minesweeper on hexagons: states what each number says as a constraint, and asks for a proof or the odds. */
#include "check.h"

enum { WIDTH = 6, HEIGHT = 5, CELLS = WIDTH * HEIGHT, MINES = 6 };

/* Each row lies half a cell further right than the one above. */
static const char HIDDEN[] = "....*."
                             "......"
                             "*..*.."
                             ".....*"
                             ".*.*..";

/* Writes the six or fewer neighbours of a cell, and returns how many there are. */
static size_t neighbours(uint32_t cell, uint32_t *found) {
    static const int STEPS[6][2] = {{-1, 0}, {1, 0}, {0, -1}, {1, -1}, {-1, 1}, {0, 1}};
    size_t count = 0;
    for (int step = 0; step < 6; step++) {
        int x = (int)cell % WIDTH + STEPS[step][0], y = (int)cell / WIDTH + STEPS[step][1];
        if (x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT) found[count++] = (uint32_t)(y * WIDTH + x);
    }
    return count;
}

/* What the player knows, as constraints on the covered cells. `covered` gets the board's cell for each of those. */
static boardcount_mines_constraints *position(const int *is_open, uint32_t *covered, uint32_t *covered_count) {
    boardcount_mines_constraints *constraints;
    uint32_t index_of[CELLS], count = 0, numbers = 0;
    char name[32];
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        index_of[cell] = count;
        if (!is_open[cell]) covered[count++] = cell;
    }
    check(boardcount_mines_constraints_new(count, MINES, &constraints));
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        uint32_t near[6], members[6], mines = 0;
        size_t near_count = neighbours(cell, near), member_count = 0;
        if (!is_open[cell]) {
            sprintf(name, "%c%u", 'a' + (int)cell % WIDTH, (unsigned)cell / WIDTH + 1);
            check(boardcount_mines_constraints_name_cell(constraints, index_of[cell], name));
            continue;
        }
        for (size_t i = 0; i < near_count; i++) {
            mines += HIDDEN[near[i]] == '*';
            if (!is_open[near[i]]) members[member_count++] = index_of[near[i]];
        }
        sprintf(name, "the %u at %c%u", (unsigned)mines, 'a' + (int)cell % WIDTH, (unsigned)cell / WIDTH + 1);
        check(boardcount_mines_constraints_add(constraints, members, member_count, mines));
        check(boardcount_mines_constraints_name_constraint(constraints, numbers++, name));
    }
    *covered_count = count;
    return constraints;
}

/* The safest covered cell. If it is safe for certain, this prints why. */
static uint32_t choose(const boardcount_mines_constraints *constraints, uint32_t count) {
    boardcount_mines_odds *odds;
    boardcount_mines_proof *proof;
    const char *step;
    uint32_t best = 0;
    check(boardcount_mines_constraints_solve(constraints, 0, NULL, &odds));
    const double *risk = boardcount_mines_odds_probabilities(odds);
    for (uint32_t index = 0; index < count; index++) best = risk[index] < risk[best] ? index : best;
    if (risk[best] > 0) printf("A guess, with a risk of %.0f%%.\n", 100 * risk[best]);
    check(boardcount_mines_constraints_hint(constraints, (int32_t)best, NULL, &proof));
    for (size_t i = 0; (step = boardcount_mines_proof_step(proof, i)); i++) puts(step);
    boardcount_mines_proof_free(proof);
    boardcount_mines_odds_free(odds);
    return best;
}

int main(void) {
    int is_open[CELLS] = {1};
    for (int opened = 1; opened < CELLS - MINES; opened++) {
        uint32_t covered[CELLS], count;
        boardcount_mines_constraints *constraints = position(is_open, covered, &count);
        uint32_t cell = covered[choose(constraints, count)];
        boardcount_mines_constraints_free(constraints);
        if (HIDDEN[cell] == '*') {
            puts("Lost.");
            return 0;
        }
        is_open[cell] = 1;
    }
    puts("Won.");
    return 0;
}
