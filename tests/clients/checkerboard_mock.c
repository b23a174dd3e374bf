/* A CheckerBoard engine for English draughts that plays its first legal move, to test checkerboard_host.py.
 *
 * It leaves the board as it is, and so forfeits, if what the host has told it does not agree with the interface. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WHITE = 1, BLACK = 2, MAN = 4, KING = 8, UNKNOWN = 3 };
typedef int Board[8][8];

/* The position that the last "set gamehist" leads to. */
static Board told;
static int told_mover, has_history, uses_book = 1;

static int *cell(Board board, int square) {
    int y = (square - 1) / 4;
    return &board[2 * (3 - (square - 1) % 4) + y % 2][y];
}

static void read_history(const char *text) {
    int colour = 0;
    memset(told, 0, sizeof told);
    told_mover = *text++ == 'W' ? WHITE : BLACK;
    has_history = 1;
    while (*text == ':' || *text == ',') {
        if (*text++ == ':') colour = *text++ == 'W' ? WHITE : BLACK;
        int kind = *text == 'K' ? (text++, KING) : MAN;
        *cell(told, (int)strtol(text, (char **)&text, 10)) = colour | kind;
    }
    for (int from, to, length; sscanf(text, " %d-%d%n", &from, &to, &length) == 2; text += length) {
        has_history &= *cell(told, from) == (told_mover | KING);
        *cell(told, to) = *cell(told, from);
        *cell(told, from) = 0;
        told_mover ^= WHITE | BLACK;
    }
}

int enginecommand(const char *command, char *reply) {
    if (strcmp(command, "name") == 0) {
        strcpy(reply, "Mock 1.0");
    } else if (strcmp(command, "set book 0") == 0) {
        uses_book = 0;
    } else if (strncmp(command, "set gamehist ", 13) == 0 && strlen(command) < 256) {
        read_history(command + 13);
    } else {
        return 0;
    }
    return 1;
}

/* Moves the piece on x, y by one step or, if distance is 2, by as many jumps as it can. Tells whether it could. */
static int advance(Board board, int x, int y, int distance) {
    int piece = board[x][y], forward = piece & BLACK ? 1 : -1;
    for (int direction = 0; direction < (piece & KING ? 4 : 2); direction++) {
        int dx = direction % 2 ? 1 : -1, dy = direction < 2 ? forward : -forward;
        int to_x = x + distance * dx, to_y = y + distance * dy;
        if (to_x < 0 || to_x > 7 || to_y < 0 || to_y > 7 || board[to_x][to_y]) continue;
        if (distance == 2 && !(board[x + dx][y + dy] & ~piece & (WHITE | BLACK))) continue;
        int crowns = piece & MAN && to_y == (forward > 0 ? 7 : 0);
        board[x][y] = board[x + dx][y + dy] = 0;
        board[to_x][to_y] = crowns ? piece ^ (MAN | KING) : piece;
        if (distance == 2 && !crowns) advance(board, to_x, to_y, 2);
        return 1;
    }
    return 0;
}

int getmove(Board board, int colour, double seconds, char *status, int *play_now, int info, int more_info, void *move) {
    (void)status, (void)play_now, (void)move;
    puts("done move=1-1");
    fflush(stdout);
    int has_fischer_clock = info >> 2 == 2 && (more_info & 0xffff) == 50;
    int agrees = has_history && colour == told_mover && memcmp(board, told, sizeof told) == 0;
    if (!agrees || uses_book || !has_fischer_clock || !(seconds > 0)) return UNKNOWN;
    for (int distance = 2; distance > 0; distance--) {
        for (int index = 0; index < 64; index++) {
            int x = index / 8, y = index % 8;
            if (board[x][y] & colour && advance(board, x, y, distance)) return UNKNOWN;
        }
    }
    return UNKNOWN;
}
