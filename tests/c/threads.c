/* Cancelling from another thread, many threads at once, a small stack, and a fork after use. */
#include <dirent.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include "jobs.h"

/* musl's default for a thread, and the least that docs/c-api.md promises to work on. */
enum { SMALL_STACK = 128 << 10 };

static const boardcount_control TWO_THREADS = {.size = sizeof TWO_THREADS, .threads = 2, .memory = 2000 << 20};

static void *cancel_soon(void *token) {
    usleep(50000);
    boardcount_cancel_request(token);
    return NULL;
}

static void cancelling(void) {
    boardcount_cancel *token;
    boardcount_control control = TWO_THREADS;
    OK(boardcount_cancel_new(&token));
    control.cancel = token;
    for (size_t at = 0; at < LENGTH(JOBS); at++) {
        pthread_t canceller;
        EXPECT(pthread_create(&canceller, NULL, cancel_soon, token) == 0);
        EXPECT(JOBS[at](&control, true) == BOARDCOUNT_CANCELLED);
        pthread_join(canceller, NULL);
        boardcount_cancel_reset(token);
        OK(JOBS[at](&control, false));
    }
    boardcount_cancel_free(token);
}

/* Also checks that the last error is the thread's own. */
static void *run_every_job(void *name) {
    boardcount_draughts_variant *variant;
    EXPECT(*boardcount_last_error() == '\0');
    EXPECT(boardcount_draughts_variant_new(name, &variant) != BOARDCOUNT_OK);
    for (size_t at = 0; at < LENGTH(JOBS); at++) OK(JOBS[at](&TWO_THREADS, false));
    EXPECT(strstr(boardcount_last_error(), name));
    return NULL;
}

static void many_threads(void) {
    pthread_t threads[8];
    char names[LENGTH(threads)][16];
    for (size_t at = 0; at < LENGTH(threads); at++) {
        sprintf(names[at], "thread%d", (int)at);
        EXPECT(pthread_create(&threads[at], NULL, run_every_job, names[at]) == 0);
    }
    for (size_t at = 0; at < LENGTH(threads); at++) pthread_join(threads[at], NULL);
}

static boardcount_draughts_variant *largest_board(void) {
    boardcount_draughts_variant *variant;
    OK(boardcount_draughts_variant_new("international", &variant));
    OK(boardcount_draughts_variant_set(variant, BOARDCOUNT_DRAUGHTS_TRAIT_WIDTH, 26));
    OK(boardcount_draughts_variant_set(variant, BOARDCOUNT_DRAUGHTS_TRAIT_HEIGHT, 26));
    return variant;
}

/* The most plies of a perft and of a search, and the start of each long job. */
static void *go_deep(void *name) {
    boardcount_draughts_variant *variant = largest_board();
    boardcount_draughts_board *board;
    boardcount_draughts_engine *engine;
    boardcount_draughts_search_result *result;
    boardcount_count *leaves;
    boardcount_draughts_perft_options plain = {.size = sizeof plain, .table_size = BOARDCOUNT_DRAUGHTS_NO_TABLE};
    boardcount_draughts_search_options limits = {.size = sizeof limits, .depth = 99, .nodes = 30000};
    boardcount_control control = {.size = sizeof control, .threads = 1, .time_limit = 0.1};

    OK(boardcount_draughts_board_new(variant, "W:WK338,K337,K300:BK1,K2,K40", &board));
    EXPECT(boardcount_draughts_board_perft(board, 1000, &plain, &control, &leaves) == BOARDCOUNT_OUT_OF_TIME);
    OK(boardcount_draughts_engine_new(NULL, &engine));
    OK(boardcount_draughts_engine_search(engine, board, &limits, &control, &result));
    boardcount_draughts_search_result_free(result);
    boardcount_draughts_board_free(board);

    OK(boardcount_draughts_variant_set(variant, BOARDCOUNT_DRAUGHTS_TRAIT_KINGS, BOARDCOUNT_DRAUGHTS_KINGS_SHORT));
    OK(boardcount_draughts_variant_set(variant, BOARDCOUNT_DRAUGHTS_TRAIT_DRAW_ENDINGS,
                                       BOARDCOUNT_DRAUGHTS_ENDINGS_NONE));
    OK(boardcount_draughts_variant_set(variant, BOARDCOUNT_DRAUGHTS_TRAIT_DRAW_IDLE_PLIES, 0));
    OK(boardcount_draughts_board_new(variant, "W:WK338:BK1", &board));
    control.time_limit = 0.5;
    limits.nodes = 3000000;
    OK(boardcount_draughts_engine_search(engine, board, &limits, &control, &result));
    boardcount_draughts_search_result_free(result);

    boardcount_draughts_engine_free(engine);
    boardcount_draughts_board_free(board);
    boardcount_draughts_variant_free(variant);
    control.time_limit = 0.1;
    for (size_t at = 0; at < LENGTH(JOBS); at++) EXPECT(JOBS[at](&control, true) != BOARDCOUNT_OK);
    return name;
}

/* Victims on every second row of the largest board give a king routes of 144 captures, too many to list. */
static void *capture_far(void *name) {
    boardcount_draughts_variant *variant = largest_board();
    boardcount_draughts_board *board;
    boardcount_count *leaves;
    const boardcount_control control = {.size = sizeof control, .threads = 1, .time_limit = 0.1};
    OK(boardcount_draughts_board_new(variant, "W:WK27:B", &board));
    for (uint32_t y = 1; y < 25; y += 2) {
        for (uint32_t x = 2; x < 25; x += 2) {
            const uint32_t square = boardcount_draughts_board_square_at(board, x, y);
            OK(boardcount_draughts_board_set_piece(board, square, BOARDCOUNT_DRAUGHTS_BLACK_MAN));
        }
    }
    EXPECT(boardcount_draughts_board_perft(board, 1, NULL, &control, &leaves) == BOARDCOUNT_OUT_OF_TIME);
    boardcount_draughts_board_free(board);
    boardcount_draughts_variant_free(variant);
    return name;
}

static void on_a_stack(size_t bytes, void *(*work)(void *)) {
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    EXPECT(pthread_attr_setstacksize(&attributes, bytes) == 0);
    EXPECT(pthread_create(&thread, &attributes, work, "small") == 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
}

static int live_threads(void) {
    int count = 0;
    DIR *tasks = opendir("/proc/self/task");
    for (struct dirent *entry; (entry = readdir(tasks));) count += entry->d_name[0] != '.';
    closedir(tasks);
    return count;
}

static void forking(void) {
    int status;
    /* A thread that has been joined is listed for a moment longer. */
    for (int tries = 0; tries < 100 && live_threads() > 1; tries++) usleep(20000);
    EXPECT(live_threads() == 1);
    const pid_t child = fork();
    if (child == 0) {
        alarm(120);
        for (size_t at = 0; at < LENGTH(JOBS); at++) OK(JOBS[at](&TWO_THREADS, false));
        exit(EXIT_SUCCESS);
    }
    EXPECT(child > 0 && waitpid(child, &status, 0) == child && status == 0);
}

int main(void) {
    /* First, as later threads could be given the larger stacks of earlier ones. */
    on_a_stack(SMALL_STACK, run_every_job);
    on_a_stack(SMALL_STACK, go_deep);
    on_a_stack(4 * SMALL_STACK, capture_far);
    cancelling();
    many_threads();
    forking();
    return EXIT_SUCCESS;
}
