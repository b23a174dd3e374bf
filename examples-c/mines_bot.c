/* Plays a game of Minesweeper: keeps a board up to date cell by cell, and asks what to open next. */
#include "check.h"

enum { WIDTH = 9, HEIGHT = 6, MINES = 9 };

static const char *const HIDDEN[HEIGHT] = {
    "....*....",
    ".*.......",
    "......*..",
    "*...*..*.",
    ".......*.",
    ".*...*...",
};

static int is_mine(int x, int y) { return x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT && HIDDEN[y][x] == '*'; }

/* Tells the solver what a safe cell shows. */
static void reveal(boardcount_mines_board *board, uint32_t x, uint32_t y) {
    int number = 0;
    for (int near = 0; near < 9; near++) number += is_mine((int)x + near % 3 - 1, (int)y + near / 3 - 1);
    check(boardcount_mines_board_set(board, x, y, (uint8_t)number));
}

static void print_odds(const boardcount_mines_board *board) {
    boardcount_mines_solution *solution;
    boardcount_count *layouts;
    check(boardcount_mines_solve(board, NULL, &solution));
    check(boardcount_mines_solution_layouts(solution, NULL, &layouts));
    const double *risk = boardcount_mines_solution_probabilities(solution);
    printf("%s layouts\n", boardcount_count_decimal(layouts));
    for (int cell = 0; cell < WIDTH * HEIGHT; cell++) {
        if (risk[cell] >= 0) printf(" %.2f", risk[cell]); /* Revealed cells are NaN. */
        else printf("    .");
        if (cell % WIDTH == WIDTH - 1) printf("\n");
    }
    boardcount_count_free(layouts);
    boardcount_mines_solution_free(solution);
}

int main(void) {
    boardcount_mines_board *board;
    check(boardcount_mines_board_new(WIDTH, HEIGHT, MINES, &board));
    reveal(board, 0, 0);

    size_t to_open = WIDTH * HEIGHT - MINES - 1;
    int lost = 0;
    while (to_open > 0 && !lost) {
        boardcount_mines_advice *advice;
        check(boardcount_mines_advise(board, NULL, &advice));
        const boardcount_mines_cells *safe = boardcount_mines_advice_safe_cells(advice);
        const boardcount_mines_cell *cells = boardcount_mines_cells_get(safe);
        size_t count = boardcount_mines_cells_length(safe);
        for (size_t i = 0; i < count; i++) reveal(board, cells[i].x, cells[i].y);
        to_open -= count;
        if (count == 0) {
            boardcount_mines_point guess = boardcount_mines_advice_cell(advice);
            print_odds(board);
            printf("Guess (%u,%u). %s\n", (unsigned)guess.x, (unsigned)guess.y, boardcount_mines_advice_reason(advice));
            lost = is_mine((int)guess.x, (int)guess.y);
            if (!lost) reveal(board, guess.x, guess.y);
            to_open--;
        }
        boardcount_mines_advice_free(advice);
    }
    puts(lost ? "Lost." : "Won.");
    boardcount_mines_board_free(board);
    return 0;
}
