/* Looks endings up from bitboards, as an engine with a board of its own does. */
#include "check.h"

#include <inttypes.h>

#define SQUARE(number) (UINT64_C(1) << ((number) - 1))

static int32_t count(void *user, const boardcount_draughts_listed *listed) {
    if (++*(int *)user == 1) {
        printf("a mutual zugzwang: %s\n", listed->fen);
    }
    return 0;
}

/* The result at the root, where the counters matter. */
static uint32_t result_of(const boardcount_draughts_tables *tables, const boardcount_draughts_variant *variant,
                          const char *fen) {
    boardcount_draughts_board *board;
    uint32_t result;

    check(boardcount_draughts_board_new(variant, fen, &board));
    check(boardcount_draughts_tables_result(tables, board, &result));
    boardcount_draughts_board_free(board);
    return result;
}

int main(void) {
    boardcount_draughts_variant *english;
    boardcount_draughts_tables *tables;
    boardcount_draughts_database *database;

    /* Give a folder in place of NULL to use the tables there. Then nothing needs to be built. */
    check(boardcount_draughts_variant_new("english", &english));
    check(boardcount_draughts_tables_new(NULL, &tables));
    check(boardcount_draughts_tables_build_kind(tables, english, "3", BOARDCOUNT_DRAUGHTS_TABLES_CONVERSION, NULL,
                                                NULL));
    check(boardcount_draughts_database_new(tables, english, &database));
    uint32_t pieces = boardcount_draughts_database_pieces(database), wdl, plies;

    boardcount_draughts_position position = {.white = SQUARE(14) | SQUARE(15),
                                             .black = SQUARE(6),
                                             .kings = SQUARE(6) | SQUARE(14) | SQUARE(15),
                                             .mover = BOARDCOUNT_DRAUGHTS_WHITE};
    check(boardcount_draughts_database_wdl(database, &position, &wdl));
    check(boardcount_draughts_database_conversion(database, &position, &plies));
    printf("up to %" PRIu32 " pieces are covered, and two kings capture the third in %" PRIu32 " plies\n", pieces,
           plies);
    int is_right = pieces == 3 && wdl == BOARDCOUNT_DRAUGHTS_WDL_WIN && plies > 10 && plies <= 20;
    is_right &= result_of(tables, english, "W:WK14,K15:BK6:H60") == BOARDCOUNT_DRAUGHTS_ENDGAME_WIN;
    is_right &= result_of(tables, english, "W:WK14,K15:BK6:H70") == BOARDCOUNT_DRAUGHTS_ENDGAME_DRAW;

    int zugzwangs = 0;
    check(boardcount_draughts_tables_list(tables, english, "MvM", BOARDCOUNT_DRAUGHTS_LIST_ZUGZWANGS,
                                          BOARDCOUNT_DRAUGHTS_TABLES_RESULTS, 0, count, &zugzwangs, NULL));
    boardcount_draughts_database_free(database);
    boardcount_draughts_tables_free(tables);
    boardcount_draughts_variant_free(english);
    return is_right && zugzwangs > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
