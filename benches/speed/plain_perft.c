/* A plain recursive perft on the C API's plain values. Usage: plain_perft VARIANT FEN DEPTH DUPLICATES */
#include "check.h"

#include <inttypes.h>

static boardcount_draughts_movegen *movegen;

static uint64_t perft(const boardcount_draughts_position *position, int depth) {
    boardcount_draughts_compact_move moves[256];
    boardcount_draughts_position next;
    size_t count;
    if (depth == 1) {
        check(boardcount_draughts_movegen_count(movegen, position, &count));
        return count;
    }
    uint64_t leaves = 0;
    check(boardcount_draughts_movegen_moves(movegen, position, moves, 256, &count));
    for (size_t index = 0; index < count; index++) {
        check(boardcount_draughts_movegen_play(movegen, position, &moves[index], &next));
        leaves += perft(&next, depth - 1);
    }
    return leaves;
}

int main(int argc, char **argv) {
    boardcount_draughts_variant *variant;
    boardcount_draughts_board *board;
    boardcount_draughts_position position;
    if (argc != 5) return EXIT_FAILURE;
    check(boardcount_draughts_variant_new(argv[1], &variant));
    check(boardcount_draughts_board_new(variant, argv[2], &board));
    check(boardcount_draughts_board_position(board, &position));
    check(boardcount_draughts_movegen_new(variant, (uint32_t)atoi(argv[4]), &movegen));
    printf("%" PRIu64 "\n", perft(&position, atoi(argv[3])));
    return EXIT_SUCCESS;
}
