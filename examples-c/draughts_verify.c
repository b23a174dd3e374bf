/* Finds the bug in a small move generator for English checkers, then shows that the mended one is right.
 * The bug: a jumping piece still blocks the square that it left, so no king can capture in a circle. */
#include "check.h"

typedef struct {
    bool has_bug;
    const boardcount_draughts_board *board;
    uint8_t cells[8][8];
    int forward;
    boardcount_draughts_move *moves;
    size_t count;
} generator;

static uint16_t square_at(const generator *g, int x, int y) {
    return (uint16_t)boardcount_draughts_board_square_at(g->board, (uint32_t)x, (uint32_t)y);
}

static bool is_empty(const generator *g, int x, int y) { return square_at(g, x, y) && !g->cells[y][x]; }

static bool is_own(const generator *g, uint8_t piece) {
    return (piece == BOARDCOUNT_DRAUGHTS_WHITE_MAN || piece == BOARDCOUNT_DRAUGHTS_WHITE_KING) == (g->forward < 0);
}

static void add(generator *g, boardcount_draughts_move move, int x, int y, bool is_king) {
    move.to = square_at(g, x, y);
    move.crowns = !is_king && y == (g->forward < 0 ? 0 : 7);
    g->moves[g->count++] = move;
}

static void add_jumps(generator *g, boardcount_draughts_move move, int x, int y, bool is_king) {
    bool goes_on = false;
    for (int way = 0; way < (is_king ? 4 : 2); way++) {
        int dx = way % 2 ? 1 : -1, dy = way < 2 ? g->forward : -g->forward;
        uint64_t victim = (uint64_t)1 << square_at(g, x + dx, y + dy);
        if (is_empty(g, x + 2 * dx, y + 2 * dy) && g->cells[y + dy][x + dx] &&
            !is_own(g, g->cells[y + dy][x + dx]) && !(move.captured[0] & victim)) {
            boardcount_draughts_move longer = move;
            longer.captured[0] |= victim;
            add_jumps(g, longer, x + 2 * dx, y + 2 * dy, is_king);
            goes_on = true;
        }
    }
    if (!goes_on && move.captured[0]) add(g, move, x, y, is_king);
}

static void add_steps(generator *g, boardcount_draughts_move move, int x, int y, bool is_king) {
    for (int way = 0; way < (is_king ? 4 : 2); way++) {
        int dx = way % 2 ? 1 : -1, dy = way < 2 ? g->forward : -g->forward;
        if (is_empty(g, x + dx, y + dy)) add(g, move, x + dx, y + dy, is_king);
    }
}

/* The callback. The buffer has room to spare, so a generator that is nearly right need not check it. */
static int32_t generate(void *user, const boardcount_draughts_board *board, boardcount_draughts_move *buffer,
                        size_t capacity, size_t *length) {
    generator g = {.has_bug = *(bool *)user, .board = board, .moves = buffer};
    (void)capacity;
    g.forward = boardcount_draughts_board_mover(board) == BOARDCOUNT_DRAUGHTS_WHITE ? -1 : 1;
    for (int cell = 0; cell < 64; cell++)
        g.cells[cell / 8][cell % 8] = boardcount_draughts_board_piece(board, square_at(&g, cell % 8, cell / 8));

    for (int jumping = 1; jumping >= 0 && g.count == 0; jumping--) {
        for (int cell = 0; cell < 64; cell++) {
            int x = cell % 8, y = cell / 8;
            uint8_t piece = g.cells[y][x];
            boardcount_draughts_move move = {.from = square_at(&g, x, y)};
            if (!piece || !is_own(&g, piece)) continue;
            if (!g.has_bug) g.cells[y][x] = BOARDCOUNT_DRAUGHTS_NO_PIECE;
            (jumping ? add_jumps : add_steps)(&g, move, x, y, piece >= BOARDCOUNT_DRAUGHTS_WHITE_KING);
            g.cells[y][x] = piece;
        }
    }
    *length = g.count;
    return 0;
}

static bool agrees(const boardcount_draughts_board *start, bool has_bug) {
    boardcount_draughts_verify_options options = {.size = sizeof options,
                                                  .duplicates = BOARDCOUNT_DRAUGHTS_KEEP_DUPLICATES};
    boardcount_draughts_verdict *verdict;
    check(boardcount_draughts_board_verify(start, 5, generate, &has_bug, &options, NULL, &verdict));
    printf("%s\n\n", boardcount_draughts_verdict_report(verdict));
    bool result = boardcount_draughts_verdict_agrees(verdict);
    boardcount_draughts_verdict_free(verdict);
    return result;
}

int main(void) {
    boardcount_draughts_variant *english;
    boardcount_draughts_board *start;
    check(boardcount_draughts_variant_new("english", &english));
    check(boardcount_draughts_board_new(english, NULL, &start));
    bool is_as_expected = !agrees(start, true) && agrees(start, false);
    boardcount_draughts_board_free(start);
    boardcount_draughts_variant_free(english);
    return is_as_expected ? EXIT_SUCCESS : EXIT_FAILURE;
}
