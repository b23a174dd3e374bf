/* Solves three kings against one on two boards, then plays out a won ending. */
#include "check.h"

#include <inttypes.h>

static uint64_t three_kings(const boardcount_draughts_tables *tables, uint32_t width, uint32_t height) {
    boardcount_draughts_variant *variant;
    boardcount_draughts_reports *reports;
    boardcount_draughts_statistics white;

    check(boardcount_draughts_variant_new("international", &variant));
    check(boardcount_draughts_variant_set(variant, BOARDCOUNT_DRAUGHTS_TRAIT_WIDTH, width));
    check(boardcount_draughts_variant_set(variant, BOARDCOUNT_DRAUGHTS_TRAIT_HEIGHT, height));
    check(boardcount_draughts_tables_build(tables, variant, "KKKvK", NULL, &reports));
    check(boardcount_draughts_reports_get(reports, 0, BOARDCOUNT_DRAUGHTS_WHITE, &white));
    printf("%s on %" PRIu32 "x%" PRIu32 ": %" PRIu64 " of %" PRIu64 " won, %s in %" PRIu64 " plies\n", white.material,
           width, height, white.wins, white.positions, white.example, white.longest);
    boardcount_draughts_reports_free(reports);
    boardcount_draughts_variant_free(variant);
    return white.wins;
}

static int play_out(const boardcount_draughts_tables *tables, const char *fen) {
    boardcount_draughts_board *board;
    boardcount_draughts_analysis *analysis;
    boardcount_draughts_value value;
    boardcount_draughts_valued_move moves[8];
    boardcount_draughts_move line[64];
    size_t move_count, plies;

    check(boardcount_draughts_board_new(NULL, fen, &board));
    check(boardcount_draughts_tables_probe(tables, board, NULL, &analysis));
    check(boardcount_draughts_analysis_value(analysis, &value));
    check(boardcount_draughts_analysis_moves(analysis, moves, 8, &move_count));
    check(boardcount_draughts_analysis_line(analysis, line, 64, &plies));
    printf("%s wins in %" PRIu32 " plies: %s\n", fen, value.plies, boardcount_draughts_analysis_line_text(analysis));
    int is_right =
        value.result == BOARDCOUNT_DRAUGHTS_ENDGAME_WIN && value.plies == plies && moves[0].value.plies == plies;

    /* The probe has built every table that the line passes through. */
    for (size_t ply = 0; ply < plies; ply++) {
        check(boardcount_draughts_board_play(board, &line[ply]));
        check(boardcount_draughts_tables_value(tables, board, &value));
        is_right &= value.plies == plies - ply - 1;
    }
    boardcount_draughts_analysis_free(analysis);
    boardcount_draughts_board_free(board);
    return is_right && value.result == BOARDCOUNT_DRAUGHTS_ENDGAME_LOSS;
}

int main(void) {
    boardcount_draughts_tables *tables;
    boardcount_count *count;
    uint64_t five_pieces;

    /* Give a folder in place of NULL to keep the tables. */
    check(boardcount_draughts_tables_new(NULL, &tables));
    int is_right = three_kings(tables, 8, 8) == 132240;
    is_right &= three_kings(tables, 9, 8) == 234348;
    is_right &= play_out(tables, "W:W33:B2");
    boardcount_draughts_tables_free(tables);

    check(boardcount_draughts_variant_positions(NULL, 5, 1, &count));
    check(boardcount_count_u64(count, &five_pieces));
    printf("%" PRIu64 " positions of five pieces on 10x10\n", five_pieces);
    boardcount_count_free(count);
    return is_right && five_pieces == 1570600750 ? EXIT_SUCCESS : EXIT_FAILURE;
}
