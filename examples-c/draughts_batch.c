/* Steps 256 games of English checkers at once, as a training loop does, with a policy that plays at random. */
#include "check.h"

#include <inttypes.h>

enum { GAMES = 256, PLANE_BYTES = BOARDCOUNT_DRAUGHTS_PLANES * 8 * 8, ACTIONS = 33 * 32 };

static uint8_t planes[GAMES][PLANE_BYTES], legal_mask[GAMES][ACTIONS];

int main(void) {
    boardcount_draughts_variant *english;
    boardcount_draughts_board *start;
    boardcount_draughts_batch *batch;
    boardcount_draughts_play_options options = {.size = sizeof options, .seed = 1};
    check(boardcount_draughts_variant_new("english", &english));
    check(boardcount_draughts_board_new(english, NULL, &start));
    check(boardcount_draughts_batch_new(start, GAMES, &options, NULL, &batch));

    const boardcount_draughts_observation observation = {planes[0], sizeof planes, legal_mask[0], sizeof legal_mask};
    int64_t actions[GAMES];
    float rewards[GAMES];
    bool ends[GAMES], is_right = true;
    int ended = 0, won = 0;
    check(boardcount_draughts_batch_observe(batch, &observation));
    for (int step = 0; step < 100; step++) {
        check(boardcount_draughts_batch_random_actions(batch, actions, GAMES, NULL));
        for (int game = 0; game < GAMES; game++) is_right &= legal_mask[game][actions[game]];
        check(boardcount_draughts_batch_step(batch, actions, GAMES, rewards, ends, &observation));
        for (int game = 0; game < GAMES; game++) ended += ends[game], won += rewards[game] > 0;
    }
    printf("%d games ended in 100 steps, %d of them with a win\n", ended, won);

    boardcount_draughts_playouts results;
    check(boardcount_draughts_board_playouts(start, 1000, &options, NULL, &results));
    printf("White won %" PRIu64 " of 1000 random games\n", results.white_wins);
    boardcount_draughts_batch_free(batch);
    boardcount_draughts_board_free(start);
    boardcount_draughts_variant_free(english);
    return is_right && won > 0 && results.white_wins > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
