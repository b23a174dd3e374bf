/* Each feature through the C API, as driver.rs has it. Prints the seconds of one call, and its answer. */
#define _POSIX_C_SOURCE 200809L
#include <inttypes.h>
#include <string.h>
#include <time.h>

#include "check.h"

static const double LEAST_SECONDS = 0.1;

static const char *feature, *folder;
static uint32_t width, height, mines;
static uint64_t amount, seed;
static char text[1 << 22];

static boardcount_draughts_variant *variant;
static boardcount_draughts_board *board;
static boardcount_draughts_engine *engine;
static boardcount_draughts_tables *tables;

static bool is(const char *name) { return strcmp(feature, name) == 0; }

static uint64_t no_driver(void) {
    fprintf(stderr, "%s has no driver\n", feature);
    exit(EXIT_FAILURE);
}

static uint64_t last_digits(const boardcount_count *count) {
    const char *digits = boardcount_count_decimal(count);
    size_t length = strlen(digits);
    return strtoull(digits + (length > 9 ? length - 9 : 0), NULL, 10);
}

static uint64_t occurrences(const char *whole, const char *part) {
    uint64_t count = 0;
    for (; (whole = strstr(whole, part)); whole++) count++;
    return count;
}

static uint64_t words(const char *line) { return *line ? 1 + occurrences(line, " ") : 0; }

/* The length of a picture without its last line end. It frees the picture. */
static uint64_t picture_length(boardcount_text *picture) {
    uint64_t length = strlen(boardcount_text_get(picture)) - 1;
    boardcount_text_free(picture);
    return length;
}

static uint64_t count_moves(void) {
    boardcount_text *moves;
    check(boardcount_draughts_board_move_texts(board, BOARDCOUNT_DRAUGHTS_DROP_DUPLICATES, &moves));
    uint64_t count = words(boardcount_text_get(moves));
    boardcount_text_free(moves);
    return count;
}

static int32_t generate_moves(void *user, const boardcount_draughts_board *position, boardcount_draughts_move *buffer,
                              size_t capacity, size_t *length) {
    (void)user;
    return boardcount_draughts_board_moves(position, BOARDCOUNT_DRAUGHTS_DROP_DUPLICATES, buffer, capacity, length);
}

static uint64_t position_work(void) {
    uint64_t answer;
    check(boardcount_draughts_board_set_fen(board, text));
    if (is("draughts-moves")) {
        answer = count_moves();
    } else if (is("draughts-picture")) {
        boardcount_text *picture;
        check(boardcount_draughts_board_svg(board, true, &picture));
        answer = picture_length(picture);
    } else if (is("draughts-perft")) {
        boardcount_count *leaves;
        check(boardcount_draughts_board_perft(board, (uint32_t)amount, NULL, NULL, &leaves));
        answer = last_digits(leaves);
        boardcount_count_free(leaves);
    } else if (is("draughts-search")) {
        boardcount_draughts_search_options limits = {.size = sizeof limits, .nodes = amount};
        boardcount_control control = {.size = sizeof control, .threads = 1};
        boardcount_draughts_search_result *result;
        check(boardcount_draughts_engine_search(engine, board, &limits, &control, &result));
        answer = boardcount_draughts_search_result_info(result)->depth;
        boardcount_draughts_search_result_free(result);
    } else if (is("draughts-solve")) {
        boardcount_draughts_search_result *result;
        check(boardcount_draughts_board_solve(board, (uint32_t)amount, NULL, &result));
        answer = boardcount_draughts_search_result_line_count(result);
        boardcount_draughts_search_result_free(result);
    } else if (is("endgame-probe")) {
        boardcount_draughts_analysis *analysis;
        check(boardcount_draughts_tables_probe(tables, board, NULL, &analysis));
        answer = words(boardcount_draughts_analysis_line_text(analysis));
        boardcount_draughts_analysis_free(analysis);
    } else {
        answer = no_driver();
    }
    return answer;
}

static uint64_t count_scores(const boardcount_draughts_record *record) {
    static char pdn[1 << 16];
    size_t length;
    boardcount_draughts_record *annotated;
    boardcount_draughts_annotate_options options = {.size = sizeof options, .nodes = amount};
    check(boardcount_draughts_record_annotate(record, &options, NULL, &annotated));
    check(boardcount_draughts_record_pdn(annotated, (uint8_t *)pdn, sizeof pdn - 1, &length));
    boardcount_draughts_record_free(annotated);
    pdn[length] = '\0';
    return occurrences(pdn, "%eval");
}

static uint64_t collection_work(void) {
    uint64_t answer = 0;
    char fen[2048];
    boardcount_draughts_reader *reader;
    boardcount_draughts_record *record;
    check(boardcount_draughts_reader_from_bytes((const uint8_t *)text, strlen(text), NULL, NULL, &reader));
    while (check(boardcount_draughts_reader_next(reader, &record)), record) {
        check(boardcount_draughts_record_fen(record, fen, sizeof fen, NULL));
        answer += is("draughts-annotate") ? count_scores(record) : 1;
        boardcount_draughts_record_free(record);
    }
    boardcount_draughts_reader_free(reader);
    return answer;
}

static uint64_t step_batch(const boardcount_draughts_play_options *options) {
    boardcount_draughts_batch *batch;
    check(boardcount_draughts_batch_new(board, amount, options, NULL, &batch));
    size_t planes = amount * 5 * width * height, mask = amount * boardcount_draughts_batch_actions(batch);
    boardcount_draughts_observation observation = {malloc(planes), planes, malloc(mask), mask};
    int64_t *actions = malloc(amount * sizeof *actions);
    for (int step = 0; step < 20; step++) {
        check(boardcount_draughts_batch_random_actions(batch, actions, amount, NULL));
        check(boardcount_draughts_batch_step(batch, actions, amount, NULL, NULL, &observation));
    }
    uint64_t answer = (uint64_t)actions[0];
    free(actions);
    free(observation.planes);
    free(observation.legal_mask);
    boardcount_draughts_batch_free(batch);
    return answer;
}

static uint64_t draughts_work(void) {
    uint64_t answer;
    boardcount_draughts_play_options play_options = {.size = sizeof play_options, .seed = seed};
    if (is("draughts-pdn") || is("draughts-annotate")) {
        answer = collection_work();
    } else if (is("draughts-batch")) {
        answer = step_batch(&play_options);
    } else if (is("draughts-playouts")) {
        boardcount_draughts_playouts results;
        check(boardcount_draughts_board_playouts(board, amount, &play_options, NULL, &results));
        answer = results.plies;
    } else if (is("draughts-game")) {
        check(boardcount_draughts_board_set_fen(board, NULL));
        check(boardcount_draughts_board_play_text(board, text));
        answer = count_moves();
    } else if (is("draughts-verify")) {
        boardcount_draughts_verify_options options = {.size = sizeof options, .generated = (uint32_t)amount};
        boardcount_draughts_verdict *verdict;
        check(boardcount_draughts_board_verify(board, 1, generate_moves, NULL, &options, NULL, &verdict));
        answer = boardcount_draughts_verdict_positions(verdict);
        boardcount_draughts_verdict_free(verdict);
    } else if (is("endgame-build") || is("endgame-results")) {
        uint32_t kind = is("endgame-build") ? BOARDCOUNT_DRAUGHTS_TABLES_DISTANCE : BOARDCOUNT_DRAUGHTS_TABLES_RESULTS;
        boardcount_draughts_tables *fresh;
        boardcount_draughts_reports *reports;
        boardcount_draughts_statistics statistics;
        check(boardcount_draughts_tables_new(NULL, &fresh));
        check(boardcount_draughts_tables_build_kind(fresh, variant, text, kind, NULL, &reports));
        check(boardcount_draughts_reports_get(reports, 0, BOARDCOUNT_DRAUGHTS_WHITE, &statistics));
        answer = statistics.wins;
        boardcount_draughts_reports_free(reports);
        boardcount_draughts_tables_free(fresh);
    } else {
        answer = position_work();
    }
    return answer;
}

static uint64_t recurrence_work(void) {
    boardcount_go_recurrence *recurrence;
    check(boardcount_go_recurrence_new(width, 30, NULL, &recurrence));
    uint64_t answer = boardcount_go_recurrence_order(recurrence);
    boardcount_go_recurrence_free(recurrence);
    return answer;
}

static uint64_t go_work(void) {
    if (is("go-recurrence")) return recurrence_work();
    uint64_t answer = 0;
    boardcount_go_board *goban;
    check(*text ? boardcount_go_board_parse(text, &goban) : boardcount_go_board_new(width, height, &goban));
    if (is("go-count") || is("go-fixed-points")) {
        boardcount_go_totals *totals;
        check(boardcount_go_count(goban, NULL, NULL, &totals));
        answer = last_digits(boardcount_go_totals_legal(totals));
        boardcount_go_totals_free(totals);
    } else if (is("go-table")) {
        boardcount_go_table *table;
        check(boardcount_go_table_new(width, width, 1, height, NULL, NULL, &table));
        answer = boardcount_go_table_length(table);
        boardcount_go_table_free(table);
    } else if (is("go-colours")) {
        boardcount_go_colours *colours;
        check(boardcount_go_colours_new(goban, NULL, &colours));
        answer = boardcount_go_colours_length(colours);
        boardcount_go_colours_free(colours);
    } else if (is("go-legal") || is("go-sgf")) {
        bool is_legal;
        check(boardcount_go_board_is_legal(goban, &is_legal));
        answer = is_legal;
    } else if (is("go-stones")) {
        boardcount_go_stones *stones;
        check(boardcount_go_stones_new(goban, NULL, &stones));
        answer = last_digits(boardcount_go_stones_get(stones, 5));
        boardcount_go_stones_free(stones);
    } else if (is("go-occupancy")) {
        boardcount_go_occupancy *occupancy;
        check(boardcount_go_occupancy_new(goban, NULL, &occupancy));
        answer = (uint64_t)(boardcount_go_occupancy_probabilities(occupancy)[0] * 1e6);
        boardcount_go_occupancy_free(occupancy);
    } else if (is("go-sample")) {
        boardcount_go_sampler *sampler;
        check(boardcount_go_sampler_new(goban, seed, &sampler));
        for (; answer < amount; answer++) {
            boardcount_go_board *position;
            check(boardcount_go_sampler_draw(sampler, NULL, &position));
            boardcount_go_board_free(position);
        }
        boardcount_go_sampler_free(sampler);
    } else if (is("go-border-states")) {
        check(boardcount_go_border_states(width, height, NULL, &answer));
    } else {
        no_driver();
    }
    boardcount_go_board_free(goban);
    return answer;
}

/* The sets of cells of one kind, or with each_cell the cells. */
static uint64_t find(boardcount_mines_solution *solution, uint32_t kind, bool each_cell) {
    boardcount_mines_cells *cells;
    check(boardcount_mines_solution_find(solution, kind, NULL, &cells));
    size_t length = boardcount_mines_cells_length(cells);
    uint64_t count = each_cell || length == 0 ? length : boardcount_mines_cells_get(cells)[length - 1].set + 1;
    boardcount_mines_cells_free(cells);
    return count;
}

static uint64_t solution_work(const boardcount_mines_board *position) {
    uint64_t answer;
    boardcount_mines_solution *solution;
    boardcount_text *output;
    check(boardcount_mines_solve(position, NULL, &solution));
    if (is("mines-solve")) {
        boardcount_count *layouts;
        boardcount_mines_solution_probabilities(solution);
        check(boardcount_mines_solution_layouts(solution, NULL, &layouts));
        answer = last_digits(layouts);
        boardcount_count_free(layouts);
    } else if (is("mines-picture")) {
        check(boardcount_mines_solution_svg(solution, &output));
        answer = picture_length(output);
    } else if (is("mines-patterns")) {
        answer = find(solution, BOARDCOUNT_MINES_FIND_FIFTY_FIFTIES, false);
        answer += find(solution, BOARDCOUNT_MINES_FIND_DEAD, true);
    } else if (is("mines-explain")) {
        check(boardcount_mines_solution_explain(solution, NULL, &output));
        answer = occurrences(boardcount_text_get(output), "\nRegion ");
        boardcount_text_free(output);
    } else {
        answer = no_driver();
    }
    boardcount_mines_solution_free(solution);
    return answer;
}

static uint64_t constraints_work(void) {
    boardcount_mines_constraints *constraints;
    boardcount_mines_odds *odds;
    check(boardcount_mines_constraints_new((uint32_t)amount, (int32_t)mines, &constraints));
    /* The first two lines repeat the numbers of mines and of cells. */
    for (char *next = strchr(strchr(text, '\n') + 1, '\n'); next[1];) {
        uint32_t cells[8];
        size_t count = 0;
        while (next[1] != '=') cells[count++] = (uint32_t)strtoul(next, &next, 10);
        check(boardcount_mines_constraints_add(constraints, cells, count, (uint32_t)strtoul(next + 2, &next, 10)));
    }
    check(boardcount_mines_constraints_solve(constraints, 0, NULL, &odds));
    uint64_t answer = last_digits(boardcount_mines_odds_layouts(odds));
    boardcount_mines_odds_free(odds);
    boardcount_mines_constraints_free(constraints);
    return answer;
}

static uint64_t review_work(void) {
    static boardcount_mines_click clicks[1 << 13];
    char path[4096];
    snprintf(path, sizeof path, "%s/game.evf", folder);
    FILE *file = fopen(path, "rb");
    size_t length = fread(text, 1, sizeof text, file);
    fclose(file);
    boardcount_mines_replay *replay;
    boardcount_mines_review *review;
    check(boardcount_mines_replay_read((const uint8_t *)text, length, &replay));
    check(boardcount_mines_replay_review(replay, false, NULL, &review));
    check(boardcount_mines_review_clicks(review, clicks, sizeof clicks / sizeof *clicks, &length));
    boardcount_mines_review_free(review);
    boardcount_mines_replay_free(replay);
    return length;
}

static uint64_t mines_work(void) {
    if (is("mines-constraints")) return constraints_work();
    if (is("mines-review")) return review_work();
    uint64_t answer;
    boardcount_mines_board *position = NULL;
    if (*text) check(boardcount_mines_board_read(text, NULL, &position));
    if (is("mines-play")) {
        boardcount_mines_record record;
        check(boardcount_mines_play(width, height, mines, BOARDCOUNT_MINES_START_SAFE, amount, seed, NULL, &record));
        answer = record.wins;
    } else if (is("mines-generate")) {
        boardcount_mines_point first = {4, 4};
        uint32_t start = BOARDCOUNT_MINES_START_OPENING;
        check(boardcount_mines_generate(width, height, mines, start, first, seed, NULL, &position));
        answer = boardcount_mines_board_mines(position);
    } else if (is("mines-advise")) {
        boardcount_mines_advice *advice;
        check(boardcount_mines_advise(position, NULL, &advice));
        answer = boardcount_mines_advice_cell(advice).x;
        boardcount_mines_advice_free(advice);
    } else if (is("mines-rank")) {
        boardcount_mines_ranking *ranking;
        boardcount_mines_candidate candidates[16];
        size_t capacity = sizeof candidates / sizeof *candidates, length;
        check(boardcount_mines_rank(position, NULL, 0, NULL, &ranking));
        check(boardcount_mines_ranking_candidates(ranking, candidates, capacity, &length));
        answer = length;
        boardcount_mines_ranking_free(ranking);
    } else if (is("mines-deduce")) {
        boardcount_mines_deduction *deduction;
        boardcount_mines_cells *cells;
        check(boardcount_mines_deduce(position, NULL, NULL, &deduction));
        check(boardcount_mines_deduction_find(deduction, BOARDCOUNT_MINES_FIND_MINES, &cells));
        answer = boardcount_mines_cells_length(cells);
        boardcount_mines_cells_free(cells);
        boardcount_mines_deduction_free(deduction);
    } else if (is("mines-hint")) {
        boardcount_mines_proof *proof;
        check(boardcount_mines_hint(position, NULL, NULL, &proof));
        for (answer = 0; boardcount_mines_proof_step(proof, answer);) answer++;
        boardcount_mines_proof_free(proof);
    } else if (is("mines-grade")) {
        boardcount_mines_grade *grade;
        check(boardcount_mines_grade_new(position, (boardcount_mines_point){4, 4}, NULL, &grade));
        answer = boardcount_mines_grade_get(grade)->bbbv;
        boardcount_mines_grade_free(grade);
    } else {
        answer = solution_work(position);
    }
    boardcount_mines_board_free(position);
    return answer;
}

static void prepare_draughts(void) {
    check(boardcount_draughts_variant_new("international", &variant));
    check(boardcount_draughts_variant_set(variant, BOARDCOUNT_DRAUGHTS_TRAIT_WIDTH, width));
    check(boardcount_draughts_variant_set(variant, BOARDCOUNT_DRAUGHTS_TRAIT_HEIGHT, height));
    check(boardcount_draughts_board_new(variant, NULL, &board));
    check(boardcount_draughts_engine_new(NULL, &engine));
    check(boardcount_draughts_tables_new(folder, &tables));
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

int main(int count, char **arguments) {
    if (count != 8) return EXIT_FAILURE;
    feature = arguments[1];
    width = (uint32_t)atoi(arguments[2]);
    height = (uint32_t)atoi(arguments[3]);
    mines = (uint32_t)atoi(arguments[4]);
    amount = strtoull(arguments[5], NULL, 10);
    seed = strtoull(arguments[6], NULL, 10);
    folder = arguments[7];
    text[fread(text, 1, sizeof text - 1, stdin)] = '\0';

    uint64_t (*work)(void) = *feature == 'g' ? go_work : *feature == 'm' ? mines_work : draughts_work;
    if (work == draughts_work) prepare_draughts();
    uint64_t answer, calls = 0;
    double started = now(), seconds;
    do {
        answer = work();
        calls++;
    } while ((seconds = now() - started) < LEAST_SECONDS);
    printf("%g %" PRIu64 "\n", seconds / (double)calls, answer);
    return EXIT_SUCCESS;
}
