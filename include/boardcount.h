/*
 * boardcount: exact counting on game boards (draughts, Go, Minesweeper).
 * MIT OR Apache-2.0. Generated from src/capi: do not edit.
 *
 * These rules hold for every function.
 *
 * Status     A function that can fail returns a boardcount_status: BOARDCOUNT_OK (0) or the kind of
 *            failure, with the details in boardcount_last_error(). A failed call writes no results and
 *            leaves its handles unchanged. The library never prints, exits or aborts.
 * Arguments  The handle comes first, then inputs, then outputs. A NULL pointer is refused unless the
 *            function says that it may be NULL. Text is NUL-terminated UTF-8, paths included.
 * Handles    Free each handle with its own _free function, which accepts NULL. Pointers that a getter
 *            returns are lent until the handle is freed or changed. Getters that cannot fail return
 *            0 or NULL for a NULL handle.
 * Buffers    Short results go to (buffer, capacity, length). *length, if not NULL, receives the full
 *            length (for text: without the NUL), also when the call fails with
 *            BOARDCOUNT_BUFFER_TOO_SMALL. With capacity 0 the buffer may be NULL.
 * Options    Zero an options struct, set its size field to its sizeof, then set what you need: zero
 *            means the default. A NULL options pointer means all defaults.
 * Callbacks  They run only on the calling thread, with no lock held. Return non-zero to stop the call,
 *            which then returns BOARDCOUNT_CANCELLED. What they receive is lent until they return.
 *            They may call the library, but must not throw or longjmp.
 * Threads    A const handle may be shared between threads; a mutable one may not. There is no global
 *            state to set up. Every thread that a call starts has ended when it returns.
 */

#ifndef BOARDCOUNT_H
#define BOARDCOUNT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define BOARDCOUNT_VERSION_MAJOR 0
#define BOARDCOUNT_VERSION_MINOR 1
#define BOARDCOUNT_VERSION_PATCH 0

/**
 * SIMD level: the best that the CPU has. The others are upper bounds; results are the same at every level.
 */
#define BOARDCOUNT_SIMD_BEST 0

/**
 * SIMD level: SSE2 on x86-64, NEON on aarch64.
 */
#define BOARDCOUNT_SIMD_BASELINE 1

/**
 * SIMD level: x86-64-v2.
 */
#define BOARDCOUNT_SIMD_SSE4 2

/**
 * SIMD level: x86-64-v3.
 */
#define BOARDCOUNT_SIMD_AVX2 3

/**
 * SIMD level: AVX-512.
 */
#define BOARDCOUNT_SIMD_AVX512 4

/**
 * A flag with which any thread, or a signal handler, can stop running jobs.
 */
typedef struct boardcount_cancel boardcount_cancel;

/**
 * An exact count of any size.
 */
typedef struct boardcount_count boardcount_count;

/**
 * A text of any length, such as a diagram or an SVG picture.
 */
typedef struct boardcount_text boardcount_text;

/**
 * BOARDCOUNT_OK, or the kind of failure. The numbers never change.
 */
typedef int32_t boardcount_status;

/**
 * Status: success.
 */
#define BOARDCOUNT_OK 0

/**
 * Status: an argument is NULL, out of its range or past a stated limit.
 */
#define BOARDCOUNT_INVALID_ARGUMENT 1

/**
 * Status: a text is not in the expected form.
 */
#define BOARDCOUNT_PARSE_ERROR 2

/**
 * Status: a position is impossible, or a move is not legal.
 */
#define BOARDCOUNT_ILLEGAL 3

/**
 * Status: the request cannot be served for these rules or by this build.
 */
#define BOARDCOUNT_UNSUPPORTED 4

/**
 * Status: the buffer is too short. The needed length was reported.
 */
#define BOARDCOUNT_BUFFER_TOO_SMALL 5

/**
 * Status: the job needs more memory than the budget or the system gives.
 */
#define BOARDCOUNT_OUT_OF_MEMORY 6

/**
 * Status: the job ran past its time limit.
 */
#define BOARDCOUNT_OUT_OF_TIME 7

/**
 * Status: a callback or a cancel token stopped the job.
 */
#define BOARDCOUNT_CANCELLED 8

/**
 * Status: reading or writing a file failed.
 */
#define BOARDCOUNT_IO_ERROR 9

/**
 * Status: a stored file is damaged, or belongs to another job.
 */
#define BOARDCOUNT_CORRUPT_FILE 10

/**
 * Status: the work ran, but did not reach its goal.
 */
#define BOARDCOUNT_FAILED 11

/**
 * Status: a fault in the library. A handle that the call was changing can only be freed.
 */
#define BOARDCOUNT_INTERNAL_ERROR 12

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * The library's version, such as "0.1.0". The BOARDCOUNT_VERSION macros give the header's.
 */
const char *boardcount_version(void);

/**
 * A short, static name for a status, such as "parse error". Never NULL.
 */
const char *boardcount_status_name(boardcount_status status);

/**
 * The cause and place of this thread's latest failure, or "" if it had none.
 * Valid until the thread's next failing call. Never NULL.
 */
const char *boardcount_last_error(void);

/**
 * Makes a token that is not cancelled.
 */
boardcount_status boardcount_cancel_new(boardcount_cancel **cancel);

/**
 * Stops every job that holds the token, now and until it is reset. Safe in any thread or signal handler.
 */
void boardcount_cancel_request(const boardcount_cancel *cancel);

/**
 * Makes the token usable for another job.
 */
void boardcount_cancel_reset(const boardcount_cancel *cancel);

/**
 * Frees a token.
 */
void boardcount_cancel_free(boardcount_cancel *cancel);

/**
 * The count in decimal digits.
 */
const char *boardcount_count_decimal(const boardcount_count *count);

/**
 * The count as an integer. Fails with BOARDCOUNT_INVALID_ARGUMENT if it does not fit.
 */
boardcount_status boardcount_count_u64(const boardcount_count *count, uint64_t *value);

/**
 * The count in base 256, lowest byte first, for a big-integer library.
 */
boardcount_status boardcount_count_bytes(const boardcount_count *count,
                                         uint8_t *buffer,
                                         size_t capacity,
                                         size_t *length);

/**
 * Frees a count.
 */
void boardcount_count_free(boardcount_count *count);

/**
 * The text itself.
 */
const char *boardcount_text_get(const boardcount_text *text);

/**
 * Frees a text.
 */
void boardcount_text_free(boardcount_text *text);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* BOARDCOUNT_H */
