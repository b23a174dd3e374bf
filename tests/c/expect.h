/* Assertions that end the test with the place of the failure. */
#ifndef EXPECT_H
#define EXPECT_H

#include <boardcount.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline void expect_at(const char *file, int line, bool holds, const char *what) {
    if (holds) return;
    fprintf(stderr, "%s:%d: expected %s (last error: %s)\n", file, line, what, boardcount_last_error());
    exit(EXIT_FAILURE);
}

#define EXPECT(condition) expect_at(__FILE__, __LINE__, (condition), #condition)
#define OK(call) EXPECT((call) == BOARDCOUNT_OK)
/* The call fails with the status, and the message holds the words. */
#define FAILS(call, status, words) EXPECT((call) == (status) && strstr(boardcount_last_error(), (words)))
#define LENGTH(array) (sizeof(array) / sizeof *(array))

#endif
