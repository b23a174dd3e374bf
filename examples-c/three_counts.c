/* One count for each game. */
#include "check.h"

int main(void) {
    boardcount_draughts_board *start;
    boardcount_go_board *goban;
    boardcount_go_totals *totals;
    boardcount_mines_board *position;
    boardcount_mines_solution *solution;
    boardcount_count *leaves, *layouts;

    check(boardcount_draughts_board_new(NULL, NULL, &start));
    check(boardcount_draughts_board_perft(start, 6, NULL, NULL, &leaves));
    printf("draughts: %s sequences of 6 moves\n", boardcount_count_decimal(leaves));
    boardcount_count_free(leaves);
    boardcount_draughts_board_free(start);

    check(boardcount_go_board_new(5, 5, &goban));
    check(boardcount_go_count(goban, NULL, NULL, &totals));
    printf("go: %s legal positions\n", boardcount_count_decimal(boardcount_go_totals_legal(totals)));
    boardcount_go_totals_free(totals);
    boardcount_go_board_free(goban);

    check(boardcount_mines_board_parse("4x2x2\nH2HH\nHHHH", -1, &position));
    check(boardcount_mines_solve(position, NULL, &solution));
    check(boardcount_mines_solution_layouts(solution, NULL, &layouts));
    printf("mines: %s layouts\n", boardcount_count_decimal(layouts));
    boardcount_count_free(layouts);
    boardcount_mines_solution_free(solution);
    boardcount_mines_board_free(position);
    return EXIT_SUCCESS;
}
