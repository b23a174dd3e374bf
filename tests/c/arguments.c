/* Bad enum values, short buffers, bad text, and options structs of other versions. */
#include <math.h>

#include "handles.h"

#define REFUSED(call, words) FAILS(call, BOARDCOUNT_INVALID_ARGUMENT, words)

static void bad_enums(uint8_t bad) {
    char named[8];
    uint32_t number;
    uint8_t pieces[50] = {0}, cells[8] = {0};
    boardcount_count *leaves;
    boardcount_text *texts;
    boardcount_mines_cells *found;
    boardcount_mines_record record;
    boardcount_draughts_verdict *verdict;
    boardcount_draughts_statistics statistics;
    boardcount_control control = {.size = sizeof control, .simd = bad};
    boardcount_draughts_perft_options perft = {.size = sizeof perft, .duplicates = bad};
    boardcount_draughts_verify_options verify = {.size = sizeof verify, .duplicates = bad};
    const uint64_t key = boardcount_draughts_board_key(draughts_board);
    sprintf(named, "%d", bad);

    REFUSED(boardcount_draughts_variant_get(draughts_variant, bad, &number), named);
    REFUSED(boardcount_draughts_variant_set(draughts_variant, bad, 0), named);
    for (uint32_t trait = BOARDCOUNT_DRAUGHTS_TRAIT_CORNER_IS_PLAYED; trait <= BOARDCOUNT_DRAUGHTS_TRAIT_GOAL; trait++)
        REFUSED(boardcount_draughts_variant_set(draughts_variant, trait, bad), named);
    REFUSED(boardcount_draughts_variant_layout(draughts_variant, 1, bad, NULL, 0, NULL, NULL), named);
    REFUSED(boardcount_draughts_board_set_mover(draughts_board, bad), named);
    REFUSED(boardcount_draughts_board_set_piece(draughts_board, 20, bad), named);
    REFUSED(boardcount_draughts_board_set_pieces(draughts_board, bad, pieces, 50), named);
    pieces[49] = cells[7] = bad;
    REFUSED(boardcount_draughts_board_set_pieces(draughts_board, BOARDCOUNT_DRAUGHTS_WHITE, pieces, 50), named);
    REFUSED(boardcount_draughts_board_moves(draughts_board, bad, NULL, 0, NULL), named);
    REFUSED(boardcount_draughts_board_move_texts(draughts_board, bad, &texts), named);
    REFUSED(boardcount_draughts_board_perft(draughts_board, 1, &perft, NULL, &leaves), named);
    REFUSED(boardcount_draughts_board_perft(draughts_board, 1, NULL, &control, &leaves), named);
    REFUSED(boardcount_draughts_board_verify(draughts_board, 1, draughts_generator, NULL, &verify, NULL, &verdict),
            named);
    REFUSED(boardcount_draughts_reports_get(draughts_reports, 0, bad, &statistics), named);
    REFUSED(boardcount_go_board_set(go_board, 0, 0, bad), named);
    REFUSED(boardcount_mines_board_set(mines_board, 0, 0, bad), named);
    REFUSED(boardcount_mines_board_set_cells(mines_board, cells, 8), named);
    REFUSED(boardcount_mines_solution_find(mines_solution, bad, NULL, &found), named);
    REFUSED(boardcount_mines_play(9, 9, 10, bad, 1, 1, NULL, &record), named);

    EXPECT(strcmp(boardcount_status_name(bad), "unknown status") == 0);
    EXPECT(boardcount_draughts_board_key(draughts_board) == key);
    OK(boardcount_mines_board_get(mines_board, 1, 0, cells));
    EXPECT(cells[0] == 2);
}

static void bad_moves_and_places(void) {
    boardcount_draughts_move noise;
    uint8_t cell;
    double chances[9];
    memset(&noise, 0xFF, sizeof noise);
    EXPECT(boardcount_draughts_board_play(draughts_board, &noise) == BOARDCOUNT_ILLEGAL);
    noise.from = draughts_move->from, noise.to = draughts_move->to;
    EXPECT(boardcount_draughts_board_play(draughts_board, &noise) == BOARDCOUNT_ILLEGAL);
    EXPECT(boardcount_draughts_board_move_text(draughts_board, &noise, NULL, 0, NULL) == BOARDCOUNT_ILLEGAL);
    EXPECT(boardcount_draughts_board_piece(draughts_board, UINT32_MAX) == BOARDCOUNT_DRAUGHTS_NO_PIECE);
    EXPECT(boardcount_draughts_board_square_at(draughts_board, UINT32_MAX, UINT32_MAX) == 0);
    REFUSED(boardcount_go_board_get(go_board, 2, UINT32_MAX, &cell), "4294967295");
    REFUSED(boardcount_mines_board_get(mines_board, UINT32_MAX, 0, &cell), "4294967295");
    REFUSED(boardcount_mines_solution_numbers(mines_solution, 4, 0, NULL, chances, 9, NULL), "(4,0)");
    EXPECT(boardcount_go_stones_get(go_stones, SIZE_MAX) == NULL);
}

/* `call` uses buffer, capacity and length. It is asked for the length, given one item too few, then just enough.
 * The buffer is on the heap, where valgrind sees a write past its end. */
#define SHORT_BUFFER(type, nul, call)                                           \
    do {                                                                        \
        type *buffer = NULL;                                                    \
        size_t capacity = 0, length = 0;                                        \
        EXPECT((call) == BOARDCOUNT_BUFFER_TOO_SMALL && length > 0);            \
        const size_t needed = length, bytes = (needed + nul) * sizeof(type);    \
        unsigned char *memory = memset(malloc(bytes), 0xA5, bytes);             \
        buffer = (type *)memory, capacity = needed + nul - 1, length = 0;       \
        FAILS(call, BOARDCOUNT_BUFFER_TOO_SMALL, "needed");                     \
        EXPECT(length == needed);                                               \
        for (size_t at = 0; at < bytes; at++) EXPECT(memory[at] == 0xA5);       \
        capacity++;                                                             \
        OK(call);                                                               \
        EXPECT(length == needed && (!nul || strlen((char *)memory) == needed)); \
        free(memory);                                                           \
    } while (0)
#define BUFFER buffer, capacity, &length

static void short_buffers(void) {
    SHORT_BUFFER(uint8_t, 0, boardcount_count_bytes(count, BUFFER));
    SHORT_BUFFER(char, 1, boardcount_draughts_catalogue_name(0, BUFFER));
    SHORT_BUFFER(char, 1, boardcount_draughts_variant_name(draughts_variant, BUFFER));
    SHORT_BUFFER(uint32_t, 0, boardcount_draughts_variant_layout(draughts_variant, 1, 0, BUFFER, NULL));
    SHORT_BUFFER(char, 1, boardcount_draughts_board_fen(draughts_board, BUFFER));
    SHORT_BUFFER(char, 1, boardcount_draughts_board_square_name(draughts_board, 50, BUFFER));
    SHORT_BUFFER(char, 1, boardcount_draughts_board_move_text(draughts_board, draughts_move, BUFFER));
    SHORT_BUFFER(char, 1, boardcount_draughts_board_short_move_text(draughts_board, draughts_move, BUFFER));
    SHORT_BUFFER(uint8_t, 0, boardcount_draughts_board_pieces(draughts_board, BUFFER));
    SHORT_BUFFER(boardcount_draughts_move, 0, boardcount_draughts_board_moves(draughts_board, 0, BUFFER));
    SHORT_BUFFER(boardcount_draughts_move, 0, boardcount_draughts_board_history(draughts_board, BUFFER));
    SHORT_BUFFER(boardcount_draughts_valued_move, 0, boardcount_draughts_analysis_moves(draughts_analysis, BUFFER));
    SHORT_BUFFER(uint8_t, 0, boardcount_go_board_points(go_board, BUFFER));
    SHORT_BUFFER(double, 0, boardcount_mines_solution_numbers(mines_solution, 0, 0, NULL, BUFFER));
    SHORT_BUFFER(double, 0, boardcount_mines_solution_local_probabilities(mines_solution, NULL, BUFFER));
}

static void bad_text(void) {
    boardcount_draughts_board *board = NULL;
    boardcount_mines_board *position = NULL;
    FAILS(boardcount_draughts_board_new(NULL, "W:W\xFF", &board), BOARDCOUNT_PARSE_ERROR, "UTF-8");
    FAILS(boardcount_draughts_board_new(NULL, "W:W31:B31", &board), BOARDCOUNT_ILLEGAL, "31");
    EXPECT(boardcount_mines_board_parse("", -1, &position) == BOARDCOUNT_PARSE_ERROR);
    EXPECT(board == NULL && position == NULL);
}

static boardcount_status count_under(const void *control) {
    boardcount_count *leaves = NULL;
    const boardcount_status status = boardcount_draughts_board_perft(draughts_board, 1, NULL, control, &leaves);
    boardcount_count_free(leaves);
    return status;
}

static void options_of_other_versions(void) {
    struct {
        boardcount_control known;
        uint64_t later;
    } newer = {.known.size = sizeof newer};
    uint32_t *older = calloc(2, sizeof *older);
    const double bad_limits[] = {-1, NAN};

    REFUSED(count_under(older), "size");
    older[0] = 2 * sizeof *older;
    OK(count_under(older));
    OK(count_under(&newer));
    newer.later = 1;
    FAILS(count_under(&newer), BOARDCOUNT_UNSUPPORTED, "field");
    newer.later = 0;
    for (size_t at = 0; at < LENGTH(bad_limits); at++) {
        newer.known.time_limit = bad_limits[at];
        REFUSED(count_under(&newer), "time_limit");
    }
    newer.known.time_limit = INFINITY;
    OK(count_under(&newer));
    free(older);
}

static void plain_values(void) {
    boardcount_draughts_position position, next, bad_side;
    boardcount_draughts_compact_move moves[9] = {{0}};
    size_t length = 0;
    OK(boardcount_draughts_movegen_start(draughts_movegen, &position));
    FAILS(boardcount_draughts_movegen_moves(draughts_movegen, &position, moves, 8, &length),
          BOARDCOUNT_BUFFER_TOO_SMALL, "9 are needed");
    EXPECT(length == 9 && moves[0].from == 0);
    FAILS(boardcount_draughts_movegen_play(draughts_movegen, &position, moves, &next), BOARDCOUNT_ILLEGAL, "square 0");
    OK(boardcount_draughts_movegen_moves(draughts_movegen, &position, moves, 9, NULL));
    OK(boardcount_draughts_movegen_play(draughts_movegen, &position, moves, &next));
    OK(boardcount_draughts_movegen_play(draughts_movegen, &position, moves, &position));
    EXPECT(memcmp(&position, &next, sizeof next) == 0 && next.mover == BOARDCOUNT_DRAUGHTS_BLACK);

    bad_side = position, bad_side.mover = 2;
    REFUSED(boardcount_draughts_movegen_count(draughts_movegen, &bad_side, &length), "the side 2");
    position.king_moves[0] = position.moved_kings[0] = 255;
    FAILS(boardcount_draughts_movegen_count(draughts_movegen, &position, &length), BOARDCOUNT_ILLEGAL, "square 255");
    FAILS(boardcount_draughts_board_set_position(draughts_board, &position), BOARDCOUNT_ILLEGAL, "square 255");
}

static void batches(void) {
    uint8_t planes[BOARDCOUNT_DRAUGHTS_PLANES * 100];
    boardcount_draughts_observation observation = {planes, sizeof planes - 1, NULL, 0};
    boardcount_draughts_board *game;
    const int64_t action = 41 * 50 + 47 - 1;
    FAILS(boardcount_draughts_batch_step(draughts_batch, &action, 1, NULL, NULL, &observation),
          BOARDCOUNT_BUFFER_TOO_SMALL, "500 are needed");
    OK(boardcount_draughts_batch_board(draughts_batch, 0, &game));
    EXPECT(boardcount_draughts_board_equals(game, draughts_board));
    boardcount_draughts_board_free(game);
    REFUSED(boardcount_draughts_batch_board(draughts_batch, 1, &game), "no game 1");
    observation.planes_capacity++;
    OK(boardcount_draughts_batch_step(draughts_batch, &action, 1, NULL, NULL, &observation));
    EXPECT(planes[2 * 100 + 9 * 10 + 2] == 1 && planes[4 * 100] == 1);
}

int main(void) {
    make_handles();
    plain_values();
    batches();
    bad_enums(20);
    bad_enums(255);
    bad_moves_and_places();
    short_buffers();
    bad_text();
    options_of_other_versions();
    free_handles();
    return EXIT_SUCCESS;
}
