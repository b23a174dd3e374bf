/* Every callback runs on the calling thread, may call the library, and stops its run by returning non-zero. */
#include <pthread.h>

#include "jobs.h"

typedef struct {
    pthread_t caller;
    unsigned calls, last_call;
} listener;

static listener stopping_at(unsigned last_call) { return (listener){pthread_self(), 0, last_call}; }

static int32_t hear(void *user) {
    listener *heard = user;
    EXPECT(pthread_equal(heard->caller, pthread_self()));
    return ++heard->calls == heard->last_call ? -7 : 0;
}

static int32_t on_progress(void *user, const boardcount_progress *progress) {
    EXPECT(progress->stage != NULL && (progress->total == 0 || progress->done <= progress->total));
    OK(go(NULL, false));
    return hear(user);
}

static int32_t on_root_move(void *user, const boardcount_draughts_move *first, const char *text, const char *leaves) {
    EXPECT(atoi(text) == first->from && atoi(leaves) > 0);
    return hear(user);
}

static int32_t on_leaf(void *user, const boardcount_draughts_board *leaf) {
    boardcount_draughts_move history[3];
    size_t length;
    OK(boardcount_draughts_board_history(leaf, history, LENGTH(history), &length));
    EXPECT(length == 3);
    return hear(user);
}

static int32_t generate(void *user, const boardcount_draughts_board *board, boardcount_draughts_move *buffer,
                        size_t capacity, size_t *length) {
    OK(boardcount_draughts_board_moves(board, BOARDCOUNT_DRAUGHTS_DROP_DUPLICATES, buffer, capacity, length));
    return hear(user);
}

static int32_t on_iteration(void *user, const boardcount_draughts_search_info *info) {
    EXPECT(info->line_length > 0 && atoi(info->line_text) == info->line->from);
    return hear(user);
}

static void perft_listeners(const boardcount_draughts_board *start) {
    listener roots = stopping_at(0), leaves = stopping_at(0);
    boardcount_count *count = NULL;
    boardcount_draughts_perft_options options = {.size = sizeof options,
                                                 .on_root_move = on_root_move,
                                                 .root_move_user = &roots,
                                                 .on_leaf = on_leaf,
                                                 .leaf_user = &leaves};
    OK(boardcount_draughts_board_perft(start, 3, &options, NULL, &count));
    EXPECT(equals(count, "658") && roots.calls == 9 && leaves.calls == 658);
    boardcount_count_free(count);
    count = NULL;

    leaves = stopping_at(100);
    EXPECT(boardcount_draughts_board_perft(start, 3, &options, NULL, &count) == BOARDCOUNT_CANCELLED);
    EXPECT(leaves.calls == 100 && count == NULL);

    roots = stopping_at(2);
    options.on_leaf = NULL;
    EXPECT(boardcount_draughts_board_perft(start, 7, &options, NULL, &count) == BOARDCOUNT_CANCELLED);
    EXPECT(roots.calls == 2 && count == NULL);
}

static void other_listeners(const boardcount_draughts_board *start) {
    listener heard = stopping_at(5);
    boardcount_draughts_verdict *verdict = NULL;
    EXPECT(boardcount_draughts_board_verify(start, 4, generate, &heard, NULL, NULL, &verdict) == BOARDCOUNT_CANCELLED);
    EXPECT(heard.calls == 5 && verdict == NULL);

    boardcount_draughts_engine *engine;
    boardcount_draughts_search_result *result;
    boardcount_draughts_search_options limits = {
        .size = sizeof limits, .depth = 99, .on_iteration = on_iteration, .iteration_user = &heard};
    heard = stopping_at(3);
    OK(boardcount_draughts_engine_new(NULL, &engine));
    OK(boardcount_draughts_engine_search(engine, start, &limits, NULL, &result));
    EXPECT(heard.calls == 3 && boardcount_draughts_search_result_info(result)->line_length > 0);
    boardcount_draughts_search_result_free(result);
    boardcount_draughts_engine_free(engine);
}

static void progress_stops_every_job(void) {
    for (size_t at = 0; at < LENGTH(JOBS); at++) {
        listener heard = stopping_at(2);
        boardcount_control control = {.size = sizeof control,
                                      .threads = 2,
                                      .memory = 2000 << 20,
                                      .on_progress = on_progress,
                                      .progress_user = &heard};
        EXPECT(JOBS[at](&control, true) == BOARDCOUNT_CANCELLED && heard.calls == 2);
    }
}

int main(void) {
    boardcount_draughts_board *start;
    OK(boardcount_draughts_board_new(NULL, NULL, &start));
    perft_listeners(start);
    other_listeners(start);
    progress_stops_every_job();
    boardcount_draughts_board_free(start);
    return EXIT_SUCCESS;
}
