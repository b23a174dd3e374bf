/* Counts the move sequences of a draughts position, move by move.
 * Usage: draughts_perft [DEPTH [VARIANT [FEN]]] */
#include "check.h"

static int32_t print_root_move(void *user, const boardcount_draughts_move *first, const char *text,
                               const char *leaves) {
    (void)user;
    printf("%-7s %s%s\n", text, leaves, first->crowns ? " (crowns)" : "");
    return 0;
}

static int32_t print_progress(void *user, const boardcount_progress *progress) {
    fprintf((FILE *)user, "%s: %.0f%%\r", progress->stage, 100.0 * (double)progress->done / (double)progress->total);
    return 0;
}

int main(int argc, char **argv) {
    uint32_t depth = argc > 1 ? (uint32_t)atoi(argv[1]) : 7;
    boardcount_draughts_variant *variant;
    boardcount_draughts_board *board;
    boardcount_count *leaves;
    boardcount_draughts_perft_options options = {.size = sizeof options, .on_root_move = print_root_move};
    boardcount_control control = {.size = sizeof control, .on_progress = print_progress, .progress_user = stderr};

    check(boardcount_draughts_variant_new(argc > 2 ? argv[2] : "international", &variant));
    check(boardcount_draughts_board_new(variant, argc > 3 ? argv[3] : NULL, &board));
    check(boardcount_draughts_board_perft(board, depth, &options, &control, &leaves));
    printf("total   %s\n", boardcount_count_decimal(leaves));

    boardcount_count_free(leaves);
    boardcount_draughts_board_free(board);
    boardcount_draughts_variant_free(variant);
    return EXIT_SUCCESS;
}
