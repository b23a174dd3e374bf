/* Searches a position, printing each iteration, then lets the engine play the game to its end. */
#include "check.h"

static int32_t print_iteration(void *user, const boardcount_draughts_search_info *info) {
    ++*(int *)user;
    printf("depth %2u  %+6.2f  %s\n", (unsigned)info->depth, info->score, info->line_text);
    return 0;
}

int main(void) {
    boardcount_draughts_board *board;
    boardcount_draughts_engine *engine;
    boardcount_draughts_search_result *result;
    boardcount_draughts_search_options limits = {0};
    boardcount_control control = {0};
    int iterations = 0, plies = 0, expected;

    check(boardcount_draughts_board_new(NULL, "W:WK4:B13,20,32,37", &board));
    check(boardcount_draughts_engine_new(NULL, &engine));
    control.size = sizeof control;
    control.threads = 1;
    limits.size = sizeof limits;
    limits.depth = 8;
    limits.on_iteration = print_iteration;
    limits.iteration_user = &iterations;

    check(boardcount_draughts_engine_search(engine, board, &limits, &control, &result));
    expected = boardcount_draughts_search_result_info(result)->plies_to_end;

    limits.on_iteration = NULL;
    while (boardcount_draughts_search_result_info(result)->line_length > 0) {
        check(boardcount_draughts_board_play(board, boardcount_draughts_search_result_info(result)->line));
        ++plies;
        boardcount_draughts_search_result_free(result);
        check(boardcount_draughts_engine_search(engine, board, &limits, &control, &result));
    }
    printf("announced a win in %d plies, and won in %d\n", expected, plies);

    boardcount_draughts_search_result_free(result);
    boardcount_draughts_engine_free(engine);
    boardcount_draughts_board_free(board);
    return iterations == 8 && plies == expected ? EXIT_SUCCESS : EXIT_FAILURE;
}
