/* Gets a move and all three kinds of count from the executable over pipes, without linking to the library. */
#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static FILE *to_engine, *from_engine;

static void fail(const char *what) {
    fprintf(stderr, "%s\n", what);
    exit(EXIT_FAILURE);
}

static pid_t start_engine(void) {
    int input[2], output[2];
    pid_t child;
    if (pipe(input) != 0 || pipe(output) != 0 || (child = fork()) < 0) fail("cannot start the engine");
    if (child == 0) {
        dup2(input[0], STDIN_FILENO);
        dup2(output[1], STDOUT_FILENO);
        close(input[1]);
        close(output[0]);
        execlp("boardcount", "boardcount", "hub", (char *)NULL);
        _exit(127);
    }
    close(input[0]);
    close(output[1]);
    to_engine = fdopen(input[1], "w");
    from_engine = fdopen(output[0], "r");
    if (!to_engine || !from_engine) fail("cannot open the pipes");
    return child;
}

/* Sends commands, and prints the line that ends their answer, which must start as expected. */
static void ask(const char *commands, const char *expected) {
    char *line = NULL;
    size_t capacity = 0;
    fprintf(to_engine, "%s\n", commands);
    fflush(to_engine);
    do {
        if (getline(&line, &capacity, from_engine) < 0) fail("the engine has gone: is boardcount on the PATH?");
    } while (strncmp(line, "info ", 5) == 0);
    if (strncmp(line, expected, strlen(expected)) != 0) fail(line);
    fputs(line, stdout);
    free(line);
}

int main(void) {
    pid_t engine = start_engine();
    int status;

    ask("pos fen=W:W31-50:B1-20\nlevel depth=8\ngo think", "done move=");
    ask("perft depth=7", "perft depth=7 leaves=1049442");
    ask("go-count size=5x5", "go-count size=5x5 legal=414295148741");
    ask("mines board=4x2x2/H2HH/HHHH", "mines size=4x2 layouts=10");
    ask("perft depth=40 hash=0\nstop", "error message=cancelled");

    /* The engine leaves when its input ends. */
    fclose(to_engine);
    fclose(from_engine);
    return waitpid(engine, &status, 0) == engine && status == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
