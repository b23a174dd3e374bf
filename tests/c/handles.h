/* One valid handle of each kind, named after its type. */
#ifndef HANDLES_H
#define HANDLES_H

#include "expect.h"

#define MINES_TEXT "4x2x2\nH2HH\nHHHH"

static boardcount_cancel *cancel;
static boardcount_count *count;
static boardcount_text *text;
static boardcount_draughts_variant *draughts_variant;
static boardcount_draughts_board *draughts_board;
static boardcount_draughts_move draughts_move[1];
static boardcount_draughts_movegen *draughts_movegen;
static boardcount_draughts_batch *draughts_batch;
static boardcount_draughts_reader *draughts_reader;
static boardcount_draughts_record *draughts_record;
static boardcount_draughts_verdict *draughts_verdict;
static boardcount_draughts_engine *draughts_engine;
static boardcount_draughts_tables *draughts_tables;
static boardcount_draughts_database *draughts_database;
static boardcount_draughts_reports *draughts_reports;
static boardcount_draughts_analysis *draughts_analysis;
static boardcount_go_board *go_board;
static boardcount_go_stones *go_stones;
static boardcount_go_colours *go_colours;
static boardcount_go_table *go_table;
static boardcount_go_recurrence *go_recurrence;
static boardcount_go_occupancy *go_occupancy;
static boardcount_go_sampler *go_sampler;
static boardcount_mines_board *mines_board;
static boardcount_mines_solution *mines_solution;
static boardcount_mines_deduction *mines_deduction;
static boardcount_mines_proof *mines_proof;
static boardcount_mines_ranking *mines_ranking;
static boardcount_mines_field *mines_field;
static boardcount_mines_replay *mines_replay;
static boardcount_mines_review *mines_review;
static boardcount_mines_constraints *mines_constraints;
static boardcount_mines_board *mines_layout;

static int32_t draughts_generator(void *user, const boardcount_draughts_board *board, boardcount_draughts_move *buffer,
                                  size_t capacity, size_t *length) {
    (void)user;
    return boardcount_draughts_board_moves(board, BOARDCOUNT_DRAUGHTS_DROP_DUPLICATES, buffer, capacity, length);
}

static int32_t read_callback(void *user, uint8_t *buffer, size_t capacity, size_t *length) {
    (void)user, (void)buffer, (void)capacity;
    *length = 0;
    return 0;
}

static void make_handles(void) {
    boardcount_draughts_verify_options brief = {.size = sizeof brief,
                                                .generated = BOARDCOUNT_DRAUGHTS_NO_GENERATED_POSITIONS};
    boardcount_draughts_engine_options small = {.size = sizeof small, .table_size = 1 << 16};
    OK(boardcount_cancel_new(&cancel));
    OK(boardcount_draughts_variant_new("international", &draughts_variant));
    OK(boardcount_draughts_board_new(draughts_variant, "W:WK46:BK1", &draughts_board));
    OK(boardcount_draughts_board_play_text(draughts_board, "46-41 1-6"));
    OK(boardcount_draughts_board_parse_move(draughts_board, "41-47", draughts_move));
    OK(boardcount_draughts_movegen_new(NULL, BOARDCOUNT_DRAUGHTS_DROP_DUPLICATES, &draughts_movegen));
    OK(boardcount_draughts_batch_new(draughts_board, 1, NULL, NULL, &draughts_batch));
    OK(boardcount_draughts_reader_new(read_callback, NULL, NULL, NULL, &draughts_reader));
    OK(boardcount_draughts_record_new(draughts_board, &draughts_record));
    OK(boardcount_draughts_board_perft(draughts_board, 3, NULL, NULL, &count));
    OK(boardcount_draughts_board_diagram(draughts_board, 0, &text));
    OK(boardcount_draughts_board_verify(draughts_board, 1, draughts_generator, NULL, &brief, NULL, &draughts_verdict));
    OK(boardcount_draughts_engine_new(&small, &draughts_engine));
    OK(boardcount_draughts_tables_new(NULL, &draughts_tables));
    OK(boardcount_draughts_tables_build(draughts_tables, NULL, "KvK", NULL, &draughts_reports));
    OK(boardcount_draughts_tables_build_kind(draughts_tables, NULL, "KvK", BOARDCOUNT_DRAUGHTS_TABLES_RESULTS, NULL,
                                            NULL));
    OK(boardcount_draughts_database_new(draughts_tables, NULL, &draughts_database));
    OK(boardcount_draughts_tables_probe(draughts_tables, draughts_board, NULL, &draughts_analysis));
    OK(boardcount_go_board_new(2, 2, &go_board));
    OK(boardcount_go_stones_new(go_board, NULL, &go_stones));
    OK(boardcount_go_colours_new(go_board, NULL, &go_colours));
    OK(boardcount_go_table_new(2, 2, 1, 3, NULL, NULL, &go_table));
    OK(boardcount_go_recurrence_new(1, 5, NULL, &go_recurrence));
    OK(boardcount_go_occupancy_new(go_board, NULL, &go_occupancy));
    OK(boardcount_go_sampler_new(go_board, 1, &go_sampler));
    OK(boardcount_mines_board_parse(MINES_TEXT, -1, &mines_board));
    OK(boardcount_mines_solve(mines_board, NULL, &mines_solution));
    OK(boardcount_mines_deduce(mines_board, NULL, NULL, &mines_deduction));
    OK(boardcount_mines_hint(mines_board, NULL, NULL, &mines_proof));
    OK(boardcount_mines_rank(mines_board, NULL, 0, NULL, &mines_ranking));
    OK(boardcount_mines_replay_read((const uint8_t *)"2x2:1,1,u8", 10, &mines_replay));
    OK(boardcount_mines_replay_layout(mines_replay, &mines_layout));
    OK(boardcount_mines_replay_review(mines_replay, 0, NULL, &mines_review));
    OK(boardcount_mines_field_new(4, 4, 1, BOARDCOUNT_MINES_START_SAFE, 1, 0, &mines_field));
    OK(boardcount_mines_constraints_new(2, 1, &mines_constraints));
}

static void free_handles(void) {
    boardcount_cancel_free(cancel);
    boardcount_count_free(count);
    boardcount_text_free(text);
    boardcount_draughts_variant_free(draughts_variant);
    boardcount_draughts_board_free(draughts_board);
    boardcount_draughts_movegen_free(draughts_movegen);
    boardcount_draughts_batch_free(draughts_batch);
    boardcount_draughts_reader_free(draughts_reader);
    boardcount_draughts_record_free(draughts_record);
    boardcount_draughts_verdict_free(draughts_verdict);
    boardcount_draughts_engine_free(draughts_engine);
    boardcount_draughts_tables_free(draughts_tables);
    boardcount_draughts_database_free(draughts_database);
    boardcount_draughts_reports_free(draughts_reports);
    boardcount_draughts_analysis_free(draughts_analysis);
    boardcount_go_board_free(go_board);
    boardcount_go_stones_free(go_stones);
    boardcount_go_colours_free(go_colours);
    boardcount_go_table_free(go_table);
    boardcount_go_recurrence_free(go_recurrence);
    boardcount_go_occupancy_free(go_occupancy);
    boardcount_go_sampler_free(go_sampler);
    boardcount_mines_board_free(mines_board);
    boardcount_mines_board_free(mines_layout);
    boardcount_mines_solution_free(mines_solution);
    boardcount_mines_deduction_free(mines_deduction);
    boardcount_mines_proof_free(mines_proof);
    boardcount_mines_ranking_free(mines_ranking);
    boardcount_mines_field_free(mines_field);
    boardcount_mines_replay_free(mines_replay);
    boardcount_mines_review_free(mines_review);
    boardcount_mines_constraints_free(mines_constraints);
}

#endif
