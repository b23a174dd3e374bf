// Plays a random game of Russian draughts through the calls of an engine's inner loop, then takes it all back.
#include <iostream>
#include <memory>
#include <random>
#include <vector>

#include "check.h"

int main() {
    boardcount_draughts_variant *variant;
    boardcount_draughts_board *handle;
    check(boardcount_draughts_variant_new("russian", &variant));
    check(boardcount_draughts_board_new(variant, nullptr, &handle));
    boardcount_draughts_variant_free(variant);
    std::unique_ptr<boardcount_draughts_board, decltype(&boardcount_draughts_board_free)> board(
        handle, boardcount_draughts_board_free);

    const uint64_t start = boardcount_draughts_board_key(board.get());
    std::mt19937 random(1);
    std::vector<boardcount_draughts_move> moves(256);
    int plies = 0;
    for (; boardcount_draughts_board_outcome(board.get()) == BOARDCOUNT_DRAUGHTS_OUTCOME_NONE; plies++) {
        size_t count;
        char text[2048];
        check(boardcount_draughts_board_moves(board.get(), BOARDCOUNT_DRAUGHTS_DROP_DUPLICATES, moves.data(),
                                              moves.size(), &count));
        const boardcount_draughts_move &chosen = moves[random() % count];
        check(boardcount_draughts_board_move_text(board.get(), &chosen, text, sizeof text, nullptr));
        check(boardcount_draughts_board_play(board.get(), &chosen));
        std::cout << text << ' ';
    }
    std::cout << '\n';

    while (plies-- > 0) check(boardcount_draughts_board_undo(board.get()));
    return boardcount_draughts_board_key(board.get()) == start ? EXIT_SUCCESS : EXIT_FAILURE;
}
