/* Each kind of long call: brief, with its result checked, or so long that only being stopped ends it. */
#ifndef JOBS_H
#define JOBS_H

#include "expect.h"

typedef boardcount_status (*job)(const boardcount_control *control, bool is_long);

static bool equals(const boardcount_count *count, const char *decimal) {
    return strcmp(boardcount_count_decimal(count), decimal) == 0;
}

static boardcount_status perft(const boardcount_control *control, bool is_long) {
    boardcount_draughts_board *board;
    boardcount_count *leaves = NULL;
    OK(boardcount_draughts_board_new(NULL, NULL, &board));
    const boardcount_status status = boardcount_draughts_board_perft(board, is_long ? 25 : 7, NULL, control, &leaves);
    EXPECT(status == BOARDCOUNT_OK ? equals(leaves, "1049442") : leaves == NULL);
    boardcount_count_free(leaves);
    boardcount_draughts_board_free(board);
    return status;
}

/* A search that is stopped succeeds; this reports it like the other jobs. */
static boardcount_status search(const boardcount_control *control, bool is_long) {
    boardcount_draughts_board *board;
    boardcount_draughts_engine *engine;
    boardcount_draughts_search_result *result = NULL;
    boardcount_draughts_engine_options settings = {.size = sizeof settings, .table_size = is_long ? 32 << 20 : 1 << 16};
    boardcount_draughts_search_options limits = {.size = sizeof limits, .depth = is_long ? 99 : 6};
    OK(boardcount_draughts_board_new(NULL, NULL, &board));
    OK(boardcount_draughts_engine_new(&settings, &engine));
    boardcount_status status = boardcount_draughts_engine_search(engine, board, &limits, control, &result);
    if (status == BOARDCOUNT_OK) {
        const boardcount_draughts_search_info *info = boardcount_draughts_search_result_info(result);
        OK(boardcount_draughts_board_play(board, info->line));
        if (info->depth < limits.depth) status = BOARDCOUNT_CANCELLED;
    }
    boardcount_draughts_search_result_free(result);
    boardcount_draughts_engine_free(engine);
    boardcount_draughts_board_free(board);
    return status;
}

static boardcount_status endgame(const boardcount_control *control, bool is_long) {
    boardcount_draughts_tables *tables;
    boardcount_draughts_reports *reports = NULL;
    boardcount_draughts_statistics white;
    OK(boardcount_draughts_tables_new(NULL, &tables));
    const boardcount_status status =
        boardcount_draughts_tables_build(tables, NULL, is_long ? "KKMvKM" : "KKvK", control, &reports);
    if (status == BOARDCOUNT_OK) {
        OK(boardcount_draughts_reports_get(reports, 0, BOARDCOUNT_DRAUGHTS_WHITE, &white));
        EXPECT(white.positions == 50 * 49 / 2 * 48);
    }
    boardcount_draughts_reports_free(reports);
    boardcount_draughts_tables_free(tables);
    return status;
}

static boardcount_status go(const boardcount_control *control, bool is_long) {
    boardcount_go_board *board;
    boardcount_go_totals *totals = NULL;
    OK(boardcount_go_board_new(is_long ? 11 : 6, is_long ? 300 : 6, &board));
    const boardcount_status status = boardcount_go_count(board, NULL, control, &totals);
    EXPECT(status == BOARDCOUNT_OK ? equals(boardcount_go_totals_legal(totals), "62567386502084877") : totals == NULL);
    boardcount_go_totals_free(totals);
    boardcount_go_board_free(board);
    return status;
}

/* The long position is a lattice of numbers, which joins all its cells into one wide region. */
static boardcount_status mines(const boardcount_control *control, bool is_long) {
    boardcount_mines_board *board;
    boardcount_mines_solution *solution = NULL;
    const uint32_t side = is_long ? 61 : 3;
    OK(boardcount_mines_board_new(side, side, is_long ? 900 : 3, &board));
    for (uint32_t y = 1; y < side; y += 2)
        for (uint32_t x = 1; x < side; x += 2) OK(boardcount_mines_board_set(board, x, y, 3));
    const boardcount_status status = boardcount_mines_solve(board, control, &solution);
    EXPECT(status == BOARDCOUNT_OK ? (float)boardcount_mines_solution_probabilities(solution)[0] == 0.375f : !solution);
    boardcount_mines_solution_free(solution);
    boardcount_mines_board_free(board);
    return status;
}

static boardcount_status mines_games(const boardcount_control *control, bool is_long) {
    boardcount_mines_record record = {0};
    const uint64_t games = is_long ? 1000000000 : 4;
    const boardcount_status status =
        boardcount_mines_play(9, 9, 10, BOARDCOUNT_MINES_START_SAFE, games, 1, control, &record);
    EXPECT(record.games == (status == BOARDCOUNT_OK ? games : 0));
    return status;
}

static const job JOBS[] = {perft, search, endgame, go, mines, mines_games};

#endif
