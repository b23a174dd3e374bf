/* Counts the legal positions of a Go board, then those with a black stone in the middle, and then those of narrow
 * boards with their recurrence.
 * Usage: go_count [SIDE] */
#include "check.h"

static void print_count(const char *title, const boardcount_go_board *board) {
    boardcount_go_totals *totals;
    check(boardcount_go_count(board, NULL, NULL, &totals));
    printf("%s\n  legal     %s\n  illegal   %s\n  fraction  %s\n", title,
           boardcount_count_decimal(boardcount_go_totals_legal(totals)),
           boardcount_count_decimal(boardcount_go_totals_illegal(totals)), boardcount_go_totals_fraction(totals));
    boardcount_go_totals_free(totals);
}

static void print_sequence(uint32_t width) {
    boardcount_go_table *table;
    boardcount_go_recurrence *recurrence;

    check(boardcount_go_table_new(width, width, 1, 5, NULL, NULL, &table));
    printf("Width %u\n  counts   ", (unsigned)width);
    for (size_t index = 0; index < boardcount_go_table_length(table); index++)
        printf(" %s", boardcount_count_decimal(boardcount_go_table_get(table, index)));
    boardcount_go_table_free(table);

    check(boardcount_go_recurrence_new(width, 10, NULL, &recurrence));
    printf("\n  factors  ");
    for (size_t index = 0; index < boardcount_go_recurrence_order(recurrence); index++)
        printf(" %s", boardcount_go_recurrence_coefficient(recurrence, index));
    printf("\n  growth    %s\n", boardcount_go_recurrence_growth(recurrence));
    boardcount_go_recurrence_free(recurrence);
}

int main(int argc, char **argv) {
    uint32_t side = argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 10) : 7;
    boardcount_go_board *board;

    check(boardcount_go_board_new(side, side, &board));
    print_count("All positions", board);
    check(boardcount_go_board_set(board, side / 2, side / 2, BOARDCOUNT_GO_BLACK));
    print_count("With a black stone in the middle", board);
    boardcount_go_board_free(board);
    print_sequence(2);
    return 0;
}
