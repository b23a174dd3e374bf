/* Asks what the legal positions of a Go corner look like: stones, probabilities and a random one. */
#include "check.h"

static const char CORNER[] = "? X O ?\n"
                             "X X O ?\n"
                             "O O ? ?\n"
                             "? ? ? #\n";

int main(void) {
    boardcount_go_board *board, *position;
    boardcount_go_stones *stones;
    boardcount_go_occupancy *occupancy;
    boardcount_go_sampler *sampler;
    boardcount_text *diagram;
    const double *probabilities;

    check(boardcount_go_board_parse(CORNER, &board));

    check(boardcount_go_stones_new(board, NULL, &stones));
    for (size_t number = 0; number < boardcount_go_stones_length(stones); number++)
        printf("%2zu stones: %s\n", number, boardcount_count_decimal(boardcount_go_stones_get(stones, number)));
    boardcount_go_stones_free(stones);

    check(boardcount_go_occupancy_new(board, NULL, &occupancy));
    probabilities = boardcount_go_occupancy_probabilities(occupancy);
    printf("(0, 0) is empty with probability %g, and (3, 0) with %g\n", probabilities[0], probabilities[3 * 3]);
    boardcount_go_occupancy_free(occupancy);

    check(boardcount_go_sampler_new(board, 2016, &sampler));
    check(boardcount_go_sampler_draw(sampler, NULL, &position));
    check(boardcount_go_board_diagram(position, &diagram));
    puts(boardcount_text_get(diagram));

    boardcount_text_free(diagram);
    boardcount_go_board_free(position);
    boardcount_go_sampler_free(sampler);
    boardcount_go_board_free(board);
    return 0;
}
