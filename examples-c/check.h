/* What the examples share: ending the program when a call fails. */
#ifndef CHECK_H
#define CHECK_H

#include <boardcount.h>
#include <stdio.h>
#include <stdlib.h>

static inline void check(boardcount_status status) {
    if (status != BOARDCOUNT_OK) {
        fprintf(stderr, "%s: %s\n", boardcount_status_name(status), boardcount_last_error());
        exit(EXIT_FAILURE);
    }
}

#endif
