/*
 * boardcount: exact counting on game boards (draughts, Go, Minesweeper).
 * MIT OR Apache-2.0. Generated from src/capi: do not edit.
 *
 * Constants come first, then types, then functions; within each, common parts, draughts, Go, Minesweeper.
 * These rules hold for every function.
 *
 * Status     A function that can fail returns a boardcount_status: BOARDCOUNT_OK (0) or the kind of
 *            failure, with the details in boardcount_last_error(). A failed call writes no results and
 *            leaves its handles unchanged. The library never prints, exits or aborts.
 * Arguments  The handle comes first, then inputs, then outputs. A NULL pointer is refused unless the
 *            function says that it may be NULL; options, control, length and user always may.
 *            Text is NUL-terminated UTF-8, paths included. A yes-or-no input is yes unless it is 0.
 * Handles    A handle that a call writes to an output is yours: free it with its own _free function,
 *            which accepts NULL. A pointer that a getter returns is lent until its handle is freed or
 *            changed. Getters that cannot fail return 0 or NULL for a NULL handle.
 * Buffers    Short results go to (buffer, capacity, length). *length, if not NULL, receives the full
 *            length (for text: without the NUL), also when the call fails with
 *            BOARDCOUNT_BUFFER_TOO_SMALL. With capacity 0 the buffer may be NULL.
 * Options    Zero an options struct, set its size field to its sizeof, then set what you need: zero
 *            means the default. A NULL options pointer means all defaults.
 * Callbacks  They run only on the calling thread, with no lock held. Return non-zero to stop the call,
 *            which then returns BOARDCOUNT_CANCELLED (a search returns its best move so far). What they
 *            receive is lent until they return. They may call the library, but must not throw or longjmp.
 *            If one changes or frees a handle that its call uses, the call goes on with its own copy,
 *            or the change is refused.
 * Threads    A const handle may be shared between threads; a mutable one may not. There is no global
 *            state to set up. Every thread that a call starts has ended when it returns, so a
 *            process may fork between calls.
 */

#ifndef BOARDCOUNT_H
#define BOARDCOUNT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define BOARDCOUNT_VERSION_MAJOR 0
#define BOARDCOUNT_VERSION_MINOR 1
#define BOARDCOUNT_VERSION_PATCH 0

// Status: success.
#define BOARDCOUNT_OK 0

// Status: an argument is NULL, out of its range or past a stated limit.
#define BOARDCOUNT_INVALID_ARGUMENT 1

// Status: a text is not in the expected form.
#define BOARDCOUNT_PARSE_ERROR 2

// Status: a position is impossible, or a move is not legal.
#define BOARDCOUNT_ILLEGAL 3

// Status: the request cannot be served for these rules or by this build.
#define BOARDCOUNT_UNSUPPORTED 4

// Status: the buffer is too short. The needed length was reported.
#define BOARDCOUNT_BUFFER_TOO_SMALL 5

// Status: the job needs more memory than the budget or the system gives.
#define BOARDCOUNT_OUT_OF_MEMORY 6

// Status: the job ran past its time limit.
#define BOARDCOUNT_OUT_OF_TIME 7

// Status: a callback or a cancel token stopped the job.
#define BOARDCOUNT_CANCELLED 8

// Status: reading or writing a file failed.
#define BOARDCOUNT_IO_ERROR 9

// Status: a stored file is damaged, or belongs to another job.
#define BOARDCOUNT_CORRUPT_FILE 10

// Status: the work ran, but did not reach its goal.
#define BOARDCOUNT_FAILED 11

// Status: a fault in the library. A handle that the call was changing can only be freed.
#define BOARDCOUNT_INTERNAL_ERROR 12

// In place of a byte offset: the failure has none.
#define BOARDCOUNT_NO_OFFSET -1

// SIMD level: the best that the CPU has. The others are upper bounds; results are the same at every level.
#define BOARDCOUNT_SIMD_BEST 0

// SIMD level: SSE2 on x86-64, NEON on aarch64.
#define BOARDCOUNT_SIMD_BASELINE 1

// SIMD level: x86-64-v2.
#define BOARDCOUNT_SIMD_SSE4 2

// SIMD level: x86-64-v3.
#define BOARDCOUNT_SIMD_AVX2 3

// SIMD level: AVX-512.
#define BOARDCOUNT_SIMD_AVX512 4

// In place of a rotation: the one that needs the fewest bits.
#define BOARDCOUNT_DRAUGHTS_NARROWEST_ROTATION -1

// Trait: the board's width, 2 to 26 (to 20 on orthogonal lines).
#define BOARDCOUNT_DRAUGHTS_TRAIT_WIDTH 1

// Trait: the board's height, likewise.
#define BOARDCOUNT_DRAUGHTS_TRAIT_HEIGHT 2

// Trait: 1 if White's bottom-left square is played, 0 for the other colouring.
#define BOARDCOUNT_DRAUGHTS_TRAIT_CORNER_IS_PLAYED 3

// Trait: the side that starts, BOARDCOUNT_DRAUGHTS_WHITE or BOARDCOUNT_DRAUGHTS_BLACK.
#define BOARDCOUNT_DRAUGHTS_TRAIT_FIRST_MOVER 4

// Trait: where men start. A BOARDCOUNT_DRAUGHTS_START value.
#define BOARDCOUNT_DRAUGHTS_TRAIT_START 5

// Trait: how squares are written. A BOARDCOUNT_DRAUGHTS_NAMING value.
#define BOARDCOUNT_DRAUGHTS_TRAIT_NAMING 6

// Trait: the lines along which pieces go. A BOARDCOUNT_DRAUGHTS_LINES value.
#define BOARDCOUNT_DRAUGHTS_TRAIT_LINES 7

// Trait: 1 if men capture backwards too.
#define BOARDCOUNT_DRAUGHTS_TRAIT_MEN_CAPTURE_BACKWARDS 8

// Trait: 1 if men may capture kings.
#define BOARDCOUNT_DRAUGHTS_TRAIT_MEN_CAPTURE_KINGS 9

// Trait: how far kings go. A BOARDCOUNT_DRAUGHTS_KINGS value.
#define BOARDCOUNT_DRAUGHTS_TRAIT_KINGS 10

// Trait: which captures are legal. A BOARDCOUNT_DRAUGHTS_PRIORITY value.
#define BOARDCOUNT_DRAUGHTS_TRAIT_PRIORITY 11

// Trait: when captured pieces leave. A BOARDCOUNT_DRAUGHTS_REMOVAL value.
#define BOARDCOUNT_DRAUGHTS_TRAIT_REMOVAL 12

// Trait: what a man does on the far row in mid-capture. A BOARDCOUNT_DRAUGHTS_CROWNING value.
#define BOARDCOUNT_DRAUGHTS_TRAIT_CROWNING 13

// Trait: 1 if a side with a man may not make a fourth quiet move in a row with one king.
#define BOARDCOUNT_DRAUGHTS_TRAIT_KING_MOVE_LIMIT 14

// Trait: who wins. A BOARDCOUNT_DRAUGHTS_GOAL value.
#define BOARDCOUNT_DRAUGHTS_TRAIT_GOAL 15

// Trait: the occurrence of a position that draws, to 255; 0 for no such rule.
#define BOARDCOUNT_DRAUGHTS_TRAIT_DRAW_REPETITIONS 16

// Trait: the plies without progress that draw, to 65535; 0 for no such rule.
#define BOARDCOUNT_DRAUGHTS_TRAIT_DRAW_IDLE_PLIES 17

// Trait: 1 if a man's move is progress, as a capture always is.
#define BOARDCOUNT_DRAUGHTS_TRAIT_MAN_MOVE_IS_PROGRESS 18

// Trait: the move limits in small endings. A BOARDCOUNT_DRAUGHTS_ENDINGS value.
#define BOARDCOUNT_DRAUGHTS_TRAIT_DRAW_ENDINGS 19

// Start: from the back row, leaving two rows in the middle (three on an odd height).
#define BOARDCOUNT_DRAUGHTS_START_LEAVE_TWO_ROWS 0

// Start: from the back row, leaving four rows (or five).
#define BOARDCOUNT_DRAUGHTS_START_LEAVE_FOUR_ROWS 1

// Start: from the second row, leaving two rows (or three).
#define BOARDCOUNT_DRAUGHTS_START_SECOND_ROW 2

// Start: on the back row alone.
#define BOARDCOUNT_DRAUGHTS_START_BACK_ROW 3

// Naming: numbers, with 1 at White's bottom left.
#define BOARDCOUNT_DRAUGHTS_NAMING_NUMBERS_BOTTOM_LEFT 0

// Naming: numbers, with 1 at White's bottom right.
#define BOARDCOUNT_DRAUGHTS_NAMING_NUMBERS_BOTTOM_RIGHT 1

// Naming: numbers, with 1 at White's top left.
#define BOARDCOUNT_DRAUGHTS_NAMING_NUMBERS_TOP_LEFT 2

// Naming: numbers, with 1 at White's top right.
#define BOARDCOUNT_DRAUGHTS_NAMING_NUMBERS_TOP_RIGHT 3

// Naming: letters, with a1 at White's bottom left.
#define BOARDCOUNT_DRAUGHTS_NAMING_LETTERS_BOTTOM_LEFT 4

// Naming: letters, with a1 at White's bottom right.
#define BOARDCOUNT_DRAUGHTS_NAMING_LETTERS_BOTTOM_RIGHT 5

// Naming: letters, with a1 at White's top left.
#define BOARDCOUNT_DRAUGHTS_NAMING_LETTERS_TOP_LEFT 6

// Naming: letters, with a1 at White's top right.
#define BOARDCOUNT_DRAUGHTS_NAMING_LETTERS_TOP_RIGHT 7

// Lines: diagonals.
#define BOARDCOUNT_DRAUGHTS_LINES_DIAGONAL 0

// Lines: diagonals, and for captures rows and columns too.
#define BOARDCOUNT_DRAUGHTS_LINES_FRISIAN 1

// Lines: rows and columns, on every square.
#define BOARDCOUNT_DRAUGHTS_LINES_ORTHOGONAL 2

// Kings: one step.
#define BOARDCOUNT_DRAUGHTS_KINGS_SHORT 0

// Kings: any distance.
#define BOARDCOUNT_DRAUGHTS_KINGS_FLYING 1

// Kings: any distance, but they stop right behind a last victim that is a king.
#define BOARDCOUNT_DRAUGHTS_KINGS_KILLER 2

// Kings: any distance, but they land right behind each victim.
#define BOARDCOUNT_DRAUGHTS_KINGS_HALTING 3

// Priority: any capture.
#define BOARDCOUNT_DRAUGHTS_PRIORITY_FREE 0

// Priority: the most pieces.
#define BOARDCOUNT_DRAUGHTS_PRIORITY_MOST_PIECES 1

// Priority: the most pieces, then the most kings.
#define BOARDCOUNT_DRAUGHTS_PRIORITY_MOST_PIECES_THEN_KINGS 2

// Priority: the most pieces, then by a king, then the most kings, then kings earliest.
#define BOARDCOUNT_DRAUGHTS_PRIORITY_ITALIAN 3

// Priority: the highest value, a king being a little less than two men, then by a king.
#define BOARDCOUNT_DRAUGHTS_PRIORITY_FRISIAN 4

// Priority: any capture by a king, and a man's only if there is none.
#define BOARDCOUNT_DRAUGHTS_PRIORITY_KING_FIRST 5

// Removal: after the move.
#define BOARDCOUNT_DRAUGHTS_REMOVAL_AFTER_MOVE 0

// Removal: as they are jumped.
#define BOARDCOUNT_DRAUGHTS_REMOVAL_AT_ONCE 1

// Removal: as they are jumped, and a king may turn straight back.
#define BOARDCOUNT_DRAUGHTS_REMOVAL_AT_ONCE_WITH_REVERSAL 2

// Crowning: it goes on as a man.
#define BOARDCOUNT_DRAUGHTS_CROWNING_AT_END 0

// Crowning: it goes on as a king.
#define BOARDCOUNT_DRAUGHTS_CROWNING_AT_ONCE 1

// Crowning: it is crowned and stops.
#define BOARDCOUNT_DRAUGHTS_CROWNING_ENDS_MOVE 2

// Goal: the side without a move loses.
#define BOARDCOUNT_DRAUGHTS_GOAL_LAST_MOVE 0

// Goal: the side without a move wins.
#define BOARDCOUNT_DRAUGHTS_GOAL_NO_MOVE 1

// Goal: the first king wins.
#define BOARDCOUNT_DRAUGHTS_GOAL_FIRST_KING 2

// Endings: no move limits.
#define BOARDCOUNT_DRAUGHTS_ENDINGS_NONE 0

// Endings: the international limits.
#define BOARDCOUNT_DRAUGHTS_ENDINGS_INTERNATIONAL 1

// Endings: the Russian limits.
#define BOARDCOUNT_DRAUGHTS_ENDINGS_RUSSIAN 2

// Endings: the Frisian limits.
#define BOARDCOUNT_DRAUGHTS_ENDINGS_FRISIAN 3

// Endings: the Turkish limits.
#define BOARDCOUNT_DRAUGHTS_ENDINGS_TURKISH 4

// Endings: the pool limit.
#define BOARDCOUNT_DRAUGHTS_ENDINGS_POOL 5

// Endings: the Spanish limit.
#define BOARDCOUNT_DRAUGHTS_ENDINGS_SPANISH 6

// Side: the one at the bottom, which moves up.
#define BOARDCOUNT_DRAUGHTS_WHITE 0

// Side: the one at the top.
#define BOARDCOUNT_DRAUGHTS_BLACK 1

// Draughts piece: none.
#define BOARDCOUNT_DRAUGHTS_NO_PIECE 0

// Draughts piece: a white man.
#define BOARDCOUNT_DRAUGHTS_WHITE_MAN 1

// Draughts piece: a black man.
#define BOARDCOUNT_DRAUGHTS_BLACK_MAN 2

// Draughts piece: a white king.
#define BOARDCOUNT_DRAUGHTS_WHITE_KING 3

// Draughts piece: a black king.
#define BOARDCOUNT_DRAUGHTS_BLACK_KING 4

// Outcome: the game goes on.
#define BOARDCOUNT_DRAUGHTS_OUTCOME_NONE 0

// Outcome: White has won.
#define BOARDCOUNT_DRAUGHTS_OUTCOME_WHITE_WINS 1

// Outcome: Black has won.
#define BOARDCOUNT_DRAUGHTS_OUTCOME_BLACK_WINS 2

// Outcome: drawn by repetition.
#define BOARDCOUNT_DRAUGHTS_OUTCOME_DRAW_REPETITION 3

// Outcome: drawn by too many moves without progress.
#define BOARDCOUNT_DRAUGHTS_OUTCOME_DRAW_NO_PROGRESS 4

// Outcome: drawn by the move limit of a small ending.
#define BOARDCOUNT_DRAUGHTS_OUTCOME_DRAW_ENDING 5

// Duplicates: captures are one move when their start, end, captured squares and crowning agree.
#define BOARDCOUNT_DRAUGHTS_DROP_DUPLICATES 0

// Duplicates: each order of captured pieces, with its turning squares, is a move.
#define BOARDCOUNT_DRAUGHTS_KEEP_DUPLICATES 1

// The planes of a game in a batch: white men, black men, white kings, black kings, and all 1 if Black is to move.
#define BOARDCOUNT_DRAUGHTS_PLANES 5

// Item: a move. Its text is its mark, such as "!?", or empty.
#define BOARDCOUNT_DRAUGHTS_ITEM_MOVE 0

// Item: a comment. Its text is what stands between the braces.
#define BOARDCOUNT_DRAUGHTS_ITEM_COMMENT 1

// Item: a line comment. Its text is what follows the %.
#define BOARDCOUNT_DRAUGHTS_ITEM_LINE_COMMENT 2

// Item: a numeric annotation glyph, such as $7.
#define BOARDCOUNT_DRAUGHTS_ITEM_GLYPH 3

// Item: a set-up. Its text is the FEN that replaces the position.
#define BOARDCOUNT_DRAUGHTS_ITEM_SETUP 4

// Item: the start of a line that is played in place of the last move before it.
#define BOARDCOUNT_DRAUGHTS_ITEM_VARIATION_START 5

// Item: the end of that line.
#define BOARDCOUNT_DRAUGHTS_ITEM_VARIATION_END 6

// In place of a table size: no table, and no other merging of equal positions.
#define BOARDCOUNT_DRAUGHTS_NO_TABLE 1

// In place of a number of generated positions: none.
#define BOARDCOUNT_DRAUGHTS_NO_GENERATED_POSITIONS 4294967295

// Kind of table: the plies to the end of the game, without draw rules.
#define BOARDCOUNT_DRAUGHTS_TABLES_DISTANCE 0

// Kind of table: the results with and without the draw rules. These tables are by far the smallest.
#define BOARDCOUNT_DRAUGHTS_TABLES_RESULTS 1

// Kind of table: the plies that a win takes of the count toward a draw. Building them also builds the results.
#define BOARDCOUNT_DRAUGHTS_TABLES_CONVERSION 2

// What to list, in place of a BOARDCOUNT_DRAUGHTS_WDL value: the longest wins of each side to move.
#define BOARDCOUNT_DRAUGHTS_LIST_LONGEST 6

// What to list: the positions in which each side would do better if the other had to move, with White to move.
#define BOARDCOUNT_DRAUGHTS_LIST_ZUGZWANGS 7

// Flag of a list: only White to move.
#define BOARDCOUNT_DRAUGHTS_ONLY_WHITE 1

// Flag of a list: only Black to move.
#define BOARDCOUNT_DRAUGHTS_ONLY_BLACK 2

// Flag of a list: no capture for the side to move, nor in a zugzwang for the other.
#define BOARDCOUNT_DRAUGHTS_ONLY_QUIET 4

// Value with and without the draw rules: a table is missing.
#define BOARDCOUNT_DRAUGHTS_WDL_UNKNOWN 0

// Value with and without the draw rules: the side to move loses.
#define BOARDCOUNT_DRAUGHTS_WDL_LOSS 1

// Value with and without the draw rules: a draw, which would be a loss but for a move limit.
#define BOARDCOUNT_DRAUGHTS_WDL_BLESSED_LOSS 2

// Value with and without the draw rules: a draw, even without move limits.
#define BOARDCOUNT_DRAUGHTS_WDL_DRAW 3

// Value with and without the draw rules: a draw, which would be a win but for a move limit.
#define BOARDCOUNT_DRAUGHTS_WDL_CURSED_WIN 4

// Value with and without the draw rules: the side to move wins.
#define BOARDCOUNT_DRAUGHTS_WDL_WIN 5

// Endgame result: the position has no table.
#define BOARDCOUNT_DRAUGHTS_ENDGAME_UNKNOWN 0

// Endgame result: the side to move wins.
#define BOARDCOUNT_DRAUGHTS_ENDGAME_WIN 1

// Endgame result: neither side can force a win.
#define BOARDCOUNT_DRAUGHTS_ENDGAME_DRAW 2

// Endgame result: the side to move loses.
#define BOARDCOUNT_DRAUGHTS_ENDGAME_LOSS 3

// In place of a number of plies: no table at hand has it.
#define BOARDCOUNT_DRAUGHTS_UNKNOWN_PLIES 4294967295

// Go point: any of empty, black and white. In a diagram: ?
#define BOARDCOUNT_GO_FREE 0

// Go point: no stone. In a diagram: .
#define BOARDCOUNT_GO_EMPTY 1

// Go point: a black stone. In a diagram: X
#define BOARDCOUNT_GO_BLACK 2

// Go point: a white stone. In a diagram: O
#define BOARDCOUNT_GO_WHITE 3

// Go point: not part of the board. In a diagram: #
#define BOARDCOUNT_GO_OFF 4

// Minesweeper cell: not opened. The values 0 to 8 are revealed numbers.
#define BOARDCOUNT_MINES_COVERED 9

// Minesweeper cell: flagged. A flag is an opinion, and counts as covered.
#define BOARDCOUNT_MINES_FLAG 10

// Minesweeper cell: a mine taken on trust. It is part of the mine total.
#define BOARDCOUNT_MINES_MINE 11

// Mine total: the text gives it, or the board has none.
#define BOARDCOUNT_MINES_TOTAL_IN_TEXT 0

// Mine total: `mines` is all mines, flagged ones included.
#define BOARDCOUNT_MINES_TOTAL_ALL 1

// Mine total: `mines` is the game's counter, which is the total less the flags.
#define BOARDCOUNT_MINES_TOTAL_LEFT 2

// Cells to find: the covered cells that are safe in every layout.
#define BOARDCOUNT_MINES_FIND_SAFE 0

// Cells to find: those that are mines in every layout.
#define BOARDCOUNT_MINES_FIND_MINES 1

// Cells to find: the flags on safe cells.
#define BOARDCOUNT_MINES_FIND_WRONG_FLAGS 2

// Cells to find: the flags on uncertain cells.
#define BOARDCOUNT_MINES_FIND_UNPROVEN_FLAGS 3

// Cells to find: the uncertain cells that can show only one number.
#define BOARDCOUNT_MINES_FIND_DEAD 4

// Cells to find: the sets of uncertain cells in which one decides the rest.
#define BOARDCOUNT_MINES_FIND_LINKED 5

// Cells to find: the linked sets that nothing but a guess can ever settle.
#define BOARDCOUNT_MINES_FIND_FIFTY_FIFTIES 6

// Link: a mine exactly when the other cell is one.
#define BOARDCOUNT_MINES_TOGETHER 0

// Link: a mine exactly when the other cell is not.
#define BOARDCOUNT_MINES_OPPOSITE 1

// Link: never a mine when the other cell is one, though both may be safe.
#define BOARDCOUNT_MINES_EXCLUDED 2

// Ground of advice: the cell is safe.
#define BOARDCOUNT_MINES_GROUND_SAFE 0

// Ground of advice: the risk must be run sooner or later, and no move does better.
#define BOARDCOUNT_MINES_GROUND_UNAVOIDABLE 1

// Ground of advice: a search of all play found no better move.
#define BOARDCOUNT_MINES_GROUND_EXHAUSTIVE 2

// Ground of advice: the best estimate after looking ahead.
#define BOARDCOUNT_MINES_GROUND_LOOKAHEAD 3

// Ground of advice: the safest cell, as the position is too large to look ahead.
#define BOARDCOUNT_MINES_GROUND_SAFEST 4

// First click: it is no mine.
#define BOARDCOUNT_MINES_START_SAFE 0

// First click: it shows a zero.
#define BOARDCOUNT_MINES_START_OPENING 1

// Difficulty: none, where there is no proof; or any, when asking for boards.
#define BOARDCOUNT_MINES_DIFFICULTY_ANY 0

// Difficulty: one number has all its mines, or needs all its cells.
#define BOARDCOUNT_MINES_DIFFICULTY_SINGLE 1

// Difficulty: two overlapping numbers decide the cells that they do not share.
#define BOARDCOUNT_MINES_DIFFICULTY_PAIR 2

// Difficulty: a supposed mine breaks a number after at most two rounds of single numbers.
#define BOARDCOUNT_MINES_DIFFICULTY_CHAIN 3

// Difficulty: any other reasoning from the numbers alone.
#define BOARDCOUNT_MINES_DIFFICULTY_CASES 4

// Difficulty: reasoning that needs the mine total.
#define BOARDCOUNT_MINES_DIFFICULTY_TOTAL 5

// Cell to prove: the easiest certain one that is not a flagged mine.
#define BOARDCOUNT_MINES_PROVE_EASIEST 0

// Cell to prove: the easiest safe one.
#define BOARDCOUNT_MINES_PROVE_SAFE 1

// Cell to prove: the one that is named.
#define BOARDCOUNT_MINES_PROVE_CELL 2

// State of a game: safe cells are still covered.
#define BOARDCOUNT_MINES_STATE_PLAYING 0

// State of a game: every safe cell is open.
#define BOARDCOUNT_MINES_STATE_WON 1

// State of a game: a mine was opened.
#define BOARDCOUNT_MINES_STATE_LOST 2

// Verdict on a click: it was the first, which the game keeps safe.
#define BOARDCOUNT_MINES_VERDICT_FIRST 0

// Verdict on a click: it was safe for certain.
#define BOARDCOUNT_MINES_VERDICT_SAFE 1

// Verdict on a click: a guess when no cell was safe.
#define BOARDCOUNT_MINES_VERDICT_FORCED 2

// Verdict on a click: a guess while a cell was safe, but in a 50/50 that nothing could ever settle.
#define BOARDCOUNT_MINES_VERDICT_EARLY 3

// Verdict on a click: any other guess while a cell was safe.
#define BOARDCOUNT_MINES_VERDICT_NEEDLESS 4

// Verdict on a click: it was certain to hit a mine.
#define BOARDCOUNT_MINES_VERDICT_BLUNDER 5

// A flag with which any thread, or a signal handler, can stop running jobs.
typedef struct boardcount_cancel boardcount_cancel;

// An exact count of any size.
typedef struct boardcount_count boardcount_count;

// All that the tables say about one position.
typedef struct boardcount_draughts_analysis boardcount_draughts_analysis;

// Games that each make one whole move in a step, under all the variant's rules. One that ends starts again at once.
//
// On a board of S played squares there are (S + 1) * S actions. That of a move is from * S + to - 1. If several
// captures share a start and an end, the first keeps that action, and the others get the lowest actions that are
// free, from 0. The order is by start, end, the rising list of captured squares, and crowning.
typedef struct boardcount_draughts_batch boardcount_draughts_batch;

// A draughts position with the moves that led to it.
//
// Squares count from 1 as in the variant's FEN; where that has letters, row by row from White's top left.
typedef struct boardcount_draughts_board boardcount_draughts_board;

// The tables of results and conversion distances of one variant, for lookups by bitboards. Threads may share one.
typedef struct boardcount_draughts_database boardcount_draughts_database;

// A draughts player for every variant and board, with what it remembers of earlier searches.
typedef struct boardcount_draughts_engine boardcount_draughts_engine;

// The moves of one variant, for positions that are plain values. No call changes it, so threads may share one.
//
// Counting and listing refuse an impossible position. No call allocates, unless a position has over 128 moves.
// Draw rules are left to the caller.
typedef struct boardcount_draughts_movegen boardcount_draughts_movegen;

// Reads the games of a PDN text one at a time, in constant memory. A game may have up to 4 MiB.
typedef struct boardcount_draughts_reader boardcount_draughts_reader;

// A game of a PDN collection, with its tags, comments, variations, marks and set-ups.
//
// A bad game has only its number, line and tags, and can be written. Any other call fails as its check does.
typedef struct boardcount_draughts_record boardcount_draughts_record;

// The results of one or more materials.
typedef struct boardcount_draughts_reports boardcount_draughts_reports;

// The result of a search: its best lines.
typedef struct boardcount_draughts_search_result boardcount_draughts_search_result;

// Endgame tables of any variants and boards, in a folder or in memory. Threads may share one.
//
// The calls that name no kind of table use distances: the plies until the game ends, without draw rules.
// A file that is damaged, or is truncated or overwritten while it is in use, gives BOARDCOUNT_CORRUPT_FILE, never a
// wrong value.
typedef struct boardcount_draughts_tables boardcount_draughts_tables;

// A kind of draughts: rules, a board and a notation. Boards copy it, so it may be freed or changed after use.
typedef struct boardcount_draughts_variant boardcount_draughts_variant;

// What comparing a generator with ours found.
typedef struct boardcount_draughts_verdict boardcount_draughts_verdict;

// A set of Go positions: a grid whose points are free or fixed. With no free point it is one position.
// A point is (x, y), from 0 at the top left.
typedef struct boardcount_go_board boardcount_go_board;

// The numbers of legal Go positions by their numbers of black and of white stones.
typedef struct boardcount_go_colours boardcount_go_colours;

// Each point's probabilities over all legal positions of a Go board.
typedef struct boardcount_go_occupancy boardcount_go_occupancy;

// The shortest linear recurrence for the numbers L(n) of legal positions of the open Go boards of one width.
typedef struct boardcount_go_recurrence boardcount_go_recurrence;

// A seeded source of legal Go positions, each exactly as likely as any other.
typedef struct boardcount_go_sampler boardcount_go_sampler;

// The numbers of legal Go positions with 0, 1, 2, ... stones.
typedef struct boardcount_go_stones boardcount_go_stones;

// The numbers of legal positions of open Go boards of many sizes.
typedef struct boardcount_go_table boardcount_go_table;

// The numbers of legal and illegal positions of a Go board.
typedef struct boardcount_go_totals boardcount_go_totals;

// The best move in a Minesweeper position.
typedef struct boardcount_mines_advice boardcount_mines_advice;

// A Minesweeper position as the player sees it: the cells, and the mine total if that is known.
//
// Cells are (x, y), from 0 at the top left. Arrays of cells go row by row. A layout places all mines on
// covered cells so that every number is right; each answer is a count of layouts. Calls that count stop
// after 30 seconds unless the control sets another time limit, and never approximate.
typedef struct boardcount_mines_board boardcount_mines_board;

// A list of Minesweeper cells.
typedef struct boardcount_mines_cells boardcount_mines_cells;

// Covered Minesweeper cells, and constraints on how many mines some of them hold. Both count from 0.
// A constraint may have any cells, so this serves hexagonal, wrap-around, knight's-move and other games.
typedef struct boardcount_mines_constraints boardcount_mines_constraints;

// The exact number of layouts with a mine on each cell.
typedef struct boardcount_mines_counts boardcount_mines_counts;

// What the numbers of a Minesweeper position prove for every mine total, whatever lies beyond its open edges.
typedef struct boardcount_mines_deduction boardcount_mines_deduction;

// A game of Minesweeper: hidden mines, and the position that the player sees.
// A move after the end of the game fails with BOARDCOUNT_ILLEGAL.
typedef struct boardcount_mines_field boardcount_mines_field;

// How a Minesweeper layout plays by logic.
typedef struct boardcount_mines_grade boardcount_mines_grade;

// The odds of some constraints.
typedef struct boardcount_mines_odds boardcount_mines_odds;

// Why a Minesweeper cell is certain, or that it is not.
//
// In a proof from constraints, the x of each point is the index of a cell or of a constraint, and y is 0.
typedef struct boardcount_mines_proof boardcount_mines_proof;

// Minesweeper boards that need no guess.
typedef struct boardcount_mines_puzzles boardcount_mines_puzzles;

// The best Minesweeper move, and how other moves compare with it.
typedef struct boardcount_mines_ranking boardcount_mines_ranking;

// A Minesweeper layout, and the moves that were made on it if its file has any.
// A click is a left click or a chord that opened something, or hit a mine. Clicks count from 1.
typedef struct boardcount_mines_replay boardcount_mines_replay;

// The clicks of a Minesweeper game, each with its risk.
typedef struct boardcount_mines_review boardcount_mines_review;

// The odds of a Minesweeper position. It does not change with the board that it came from.
//
// A probability is exactly 0 or 1 only where that is certain. Functions that take a mutable solution
// borrow its buffers; no answer changes, and lent pointers stay valid. A progress callback that uses the solution
// of its own call for anything that takes a control, or for a picture, gets BOARDCOUNT_INVALID_ARGUMENT.
typedef struct boardcount_mines_solution boardcount_mines_solution;

// A text of any length, such as a diagram or an SVG picture.
typedef struct boardcount_text boardcount_text;

// BOARDCOUNT_OK, or the kind of failure. The numbers never change.
typedef int32_t boardcount_status;

// How far a job has come.
typedef struct boardcount_progress {
  // The units of work done in this stage.
  uint64_t done;
  // The units of work in this stage, or 0 if that is unknown.
  uint64_t total;
  // What the job is doing, in a few words.
  const char *stage;
  // Something to tell the user once, such as what a long run will take. Usually NULL.
  const char *note;
} boardcount_progress;

// Receives a job's progress about ten times a second.
typedef int32_t (*boardcount_progress_callback)(void *user, const struct boardcount_progress *progress);

// Options that every long job takes.
typedef struct boardcount_control {
  // sizeof(boardcount_control).
  uint32_t size;
  // The most threads to use, the calling one included. Default: one for each core.
  uint32_t threads;
  // The memory budget in bytes. Default: three quarters of what the process may use.
  uint64_t memory;
  // The seconds after which the job fails with BOARDCOUNT_OUT_OF_TIME. Default: the job's own, mostly none.
  // INFINITY lifts any limit.
  double time_limit;
  // A BOARDCOUNT_SIMD value.
  uint32_t simd;
  // Leave at 0.
  uint32_t reserved;
  // A token that stops the job. It must outlive the call.
  const struct boardcount_cancel *cancel;
  // Receives the progress.
  boardcount_progress_callback on_progress;
  // Passed to on_progress.
  void *progress_user;
} boardcount_control;

// A whole draughts move. It has no padding, so memcmp compares two.
typedef struct boardcount_draughts_move {
  // The square on which the piece starts.
  uint16_t from;
  // The square on which it ends. After a circular capture that is where it started.
  uint16_t to;
  // The number of captured pieces. The library fills it in and never reads it.
  uint16_t capture_count;
  // 1 if a man becomes a king, else 0.
  uint16_t crowns;
  // The captured squares: square n is bit n % 64 of captured[n / 64].
  uint64_t captured[7];
} boardcount_draughts_move;

// What a picture shows.
typedef struct boardcount_draughts_picture_options {
  // sizeof(boardcount_draughts_picture_options).
  uint32_t size;
  // Non-zero for lines of text in place of SVG. They show no route.
  uint32_t as_diagram;
  // Non-zero to add the squares' numbers or names.
  uint32_t with_names;
  // Non-zero to show the board as Black sees it.
  uint32_t flipped;
  // A legal move whose route is drawn, in place of that of the last move.
  const struct boardcount_draughts_move *route;
} boardcount_draughts_picture_options;

// A position on a board of up to 64 played squares. Bit 0 of each set is square 1, bit 1 square 2, and so on.
typedef struct boardcount_draughts_position {
  // White's men and kings.
  uint64_t white;
  // Black's men and kings.
  uint64_t black;
  // The kings of both sides.
  uint64_t kings;
  // BOARDCOUNT_DRAUGHTS_WHITE or BOARDCOUNT_DRAUGHTS_BLACK.
  uint32_t mover;
  // By side: the quiet moves in a row of one king, where the king move limit counts them, and else 0.
  uint8_t king_moves[2];
  // By side: the square of that king.
  uint8_t moved_kings[2];
} boardcount_draughts_position;

// A move of a boardcount_draughts_position, in 16 bytes. It has no padding, so memcmp compares two.
typedef struct boardcount_draughts_compact_move {
  // The captured pieces. Bit 0 is square 1.
  uint64_t captured;
  // The square on which the piece starts.
  uint16_t from;
  // The square on which it ends.
  uint16_t to;
  // 1 if a man becomes a king, else 0.
  uint32_t crowns;
} boardcount_draughts_compact_move;

// Options for a batch or for playouts.
typedef struct boardcount_draughts_play_options {
  // sizeof(boardcount_draughts_play_options).
  uint32_t size;
  // A game that reaches so many plies is a draw. Default, and the most: 65535.
  uint32_t max_plies;
  // The same seed gives the same random moves, on any number of threads.
  uint64_t seed;
} boardcount_draughts_play_options;

// The results of random games.
typedef struct boardcount_draughts_playouts {
  // The games that White won.
  uint64_t white_wins;
  // The drawn games.
  uint64_t draws;
  // The games that Black won.
  uint64_t black_wins;
  // The plies of all games together.
  uint64_t plies;
} boardcount_draughts_playouts;

// The caller's arrays for what the games of a batch show. Each is filled with 0 and 1, unless it is NULL.
typedef struct boardcount_draughts_observation {
  // By game, plane, row and column, from White's top left.
  uint8_t *planes;
  // At least games * BOARDCOUNT_DRAUGHTS_PLANES * height * width.
  size_t planes_capacity;
  // By game and action: whether it is legal.
  uint8_t *legal_mask;
  // At least games * actions.
  size_t legal_mask_capacity;
} boardcount_draughts_observation;

// Bytes in a file's own encoding, with no NUL after them. They are lent until their record is changed or freed.
typedef struct boardcount_bytes {
  // The first byte.
  const uint8_t *data;
  // The number of bytes.
  size_t length;
} boardcount_bytes;

// A tag of a PDN game.
typedef struct boardcount_draughts_tag {
  // Such as Event.
  struct boardcount_bytes name;
  // Without its quotes and escapes.
  struct boardcount_bytes value;
} boardcount_draughts_tag;

// One part of a game's moves.
typedef struct boardcount_draughts_item {
  // A BOARDCOUNT_DRAUGHTS_ITEM value.
  uint32_t kind;
  // The number of a move or a glyph, and else 0.
  uint32_t number;
  // The move, or else zeroes.
  struct boardcount_draughts_move played;
  // As each kind says, or else empty.
  struct boardcount_bytes text;
} boardcount_draughts_item;

// Supplies the next bytes of a text: it writes up to capacity of them, and their number to *length, or 0 at the end.
typedef int32_t (*boardcount_read_callback)(void *user, uint8_t *buffer, size_t capacity, size_t *length);

// Receives a first move with its PDN text and, in decimal, its leaves, as soon as they are counted.
typedef int32_t (*boardcount_draughts_root_move_callback)(void *user,
                                                          const struct boardcount_draughts_move *first,
                                                          const char *text,
                                                          const char *leaves);

// Receives the board at the end of one move sequence. The sequence is the end of the board's history.
typedef int32_t (*boardcount_draughts_leaf_callback)(void *user, const struct boardcount_draughts_board *leaf);

// Options for perft.
typedef struct boardcount_draughts_perft_options {
  // sizeof(boardcount_draughts_perft_options).
  uint32_t size;
  // BOARDCOUNT_DRAUGHTS_DROP_DUPLICATES or BOARDCOUNT_DRAUGHTS_KEEP_DUPLICATES.
  uint32_t duplicates;
  // The most bytes for merging equal positions, taken only as needed, or BOARDCOUNT_DRAUGHTS_NO_TABLE.
  // The count is exact at any size. Default: a quarter of the memory budget.
  uint64_t table_size;
  // Makes the count a "divide".
  boardcount_draughts_root_move_callback on_root_move;
  // Passed to on_root_move.
  void *root_move_user;
  // Makes the count visit every leaf, on one thread and with no table, which is far slower.
  boardcount_draughts_leaf_callback on_leaf;
  // Passed to on_leaf.
  void *leaf_user;
  // A folder in which the count journals its work, and from which it resumes. Not with either callback.
  const char *checkpoint;
} boardcount_draughts_perft_options;

// Your move generator. It writes the legal moves of board, in any order, and their number to *length.
// The buffer comes zeroed, with room for at least 256 moves more than are legal.
typedef int32_t (*boardcount_draughts_generator)(void *user,
                                                 const struct boardcount_draughts_board *board,
                                                 struct boardcount_draughts_move *buffer,
                                                 size_t capacity,
                                                 size_t *length);

// Options for verifying a generator.
typedef struct boardcount_draughts_verify_options {
  // sizeof(boardcount_draughts_verify_options).
  uint32_t size;
  // BOARDCOUNT_DRAUGHTS_KEEP_DUPLICATES if the generator lists a capture once for each route.
  uint32_t duplicates;
  // How many generated positions to try, or BOARDCOUNT_DRAUGHTS_NO_GENERATED_POSITIONS. Default: 5000.
  uint32_t generated;
  // The seed of the generated positions.
  uint32_t seed;
} boardcount_draughts_verify_options;

// One line that a search has found.
typedef struct boardcount_draughts_search_info {
  // The mover's lead in men, within 89 either way. A win in n plies is 100 - n / 100, and always more than 90.
  double score;
  // The time since the search began.
  double seconds;
  // The positions that all threads have visited.
  uint64_t nodes;
  // The iteration in which the line was found.
  uint32_t depth;
  // The plies within which the game ends if a win or loss is forced, else -1.
  int32_t plies_to_end;
  // The number of moves in line. It is 0 only if there is no legal move.
  size_t line_length;
  // The principal variation, which starts with the best move.
  const struct boardcount_draughts_move *line;
  // The same moves in PDN, separated by spaces.
  const char *line_text;
} boardcount_draughts_search_info;

// The settings of an engine.
typedef struct boardcount_draughts_engine_options {
  // sizeof(boardcount_draughts_engine_options).
  uint32_t size;
  // How well to play, from 1 to 20. Default: 20.
  uint32_t skill;
  // The bytes of the transposition table. Default: 64 MiB.
  uint64_t table_size;
  // Decides the errors that the engine makes at a lower skill, and its choices among the book's moves.
  uint64_t seed;
  // Endgame tables to play from. The engine keeps a reference of its own. It announces one of their wins only when
  // it has proved that no draw rule ends the game first.
  const struct boardcount_draughts_tables *tables;
  // Non-zero to play the first moves of international and English games from a book. Only a timed search takes a
  // move from it, and not one with analyse, multipv or root_moves.
  uint32_t book;
  // Non-zero to keep a timed search from solving small endings in memory, which it does if it has no tables.
  uint32_t no_auto_tables;
} boardcount_draughts_engine_options;

// Receives the result of each iteration: with multipv, each of its lines in turn, the best first. Returning non-zero ends the search.
typedef int32_t (*boardcount_draughts_iteration_callback)(void *user, const struct boardcount_draughts_search_info *info);

// When a search ends: at the first limit that it meets. With no limit it takes one second.
typedef struct boardcount_draughts_search_options {
  // sizeof(boardcount_draughts_search_options).
  uint32_t size;
  // The last iteration. At 99, the most, a search goes on until it is stopped or sees the end of the game.
  uint32_t depth;
  // The positions to visit.
  uint64_t nodes;
  // The seconds to spend.
  double seconds;
  // The seconds on the mover's clock, of which the search takes a fitting share.
  double clock_seconds;
  // The seconds that each later move adds to the clock.
  double increment_seconds;
  // The moves, this one included, until the clock is filled again. Default: it never is.
  uint32_t moves_to_go;
  // Non-zero to spend the time on a forced move too.
  uint32_t analyse;
  // Receives the result of each iteration.
  boardcount_draughts_iteration_callback on_iteration;
  // Passed to on_iteration.
  void *iteration_user;
  // The number of best moves that each get a line and a score. Default: 1.
  size_t multipv;
  // The legal moves to choose from. Default: all.
  const struct boardcount_draughts_move *root_moves;
  // The number of moves in root_moves.
  size_t root_move_count;
} boardcount_draughts_search_options;

// What a position or a move is worth to the side to move.
typedef struct boardcount_draughts_value {
  // A BOARDCOUNT_DRAUGHTS_ENDGAME value.
  uint32_t result;
  // The distance of a win or a loss, else 0. Only an adjudication can give BOARDCOUNT_DRAUGHTS_UNKNOWN_PLIES.
  uint32_t plies;
} boardcount_draughts_value;

// What a build would take.
typedef struct boardcount_draughts_estimate {
  // The number of tables that are missing.
  uint64_t tables;
  // The memory budget that is enough, in bytes.
  uint64_t memory;
  // The most bytes of disk in use at any time, roughly.
  uint64_t disk;
  // The bytes of the missing tables, roughly.
  uint64_t table_size;
  // The time on the control's threads, roughly.
  double seconds;
} boardcount_draughts_estimate;

// One position of a list. It lasts until the callback returns.
typedef struct boardcount_draughts_listed {
  // The position.
  const char *fen;
  // Its BOARDCOUNT_DRAUGHTS_WDL value.
  uint32_t wdl;
  // For a zugzwang, Black's value with Black to move.
  uint32_t wdl_of_black;
  // Its distance to win or its conversion distance, or BOARDCOUNT_DRAUGHTS_UNKNOWN_PLIES.
  uint64_t plies;
} boardcount_draughts_listed;

// Receives one position of a list. Anything but 0 ends the list, which is no failure.
typedef int32_t (*boardcount_draughts_list_callback)(void *user, const struct boardcount_draughts_listed *listed);

// How to annotate a game.
typedef struct boardcount_draughts_annotate_options {
  // sizeof(boardcount_draughts_annotate_options).
  uint32_t size;
  // Leave at 0.
  uint32_t reserved;
  // The nodes to search in each position. Default: a game gets the same work in all, however long it is.
  uint64_t nodes;
  // Endgame tables for the searches.
  const struct boardcount_draughts_tables *tables;
} boardcount_draughts_annotate_options;

// The results of one material for one side to move. Its texts last as long as the reports.
typedef struct boardcount_draughts_statistics {
  // The number of positions.
  uint64_t positions;
  // Those that the side to move wins if there are no draw rules.
  uint64_t wins;
  // Those that neither side can win.
  uint64_t draws;
  // Those that the side to move loses if there are no draw rules.
  uint64_t losses;
  // The plies of the longest win, or 0 if there is no win or the table has only results.
  uint64_t longest;
  // The number of wins of that length.
  uint64_t longest_count;
  // The size of the table, which serves both sides to move.
  uint64_t bytes;
  // The material, such as "KKKvK".
  const char *material;
  // The FEN of a longest win, or NULL if there is no win.
  const char *example;
} boardcount_draughts_statistics;

// What the draw rules make of one material for one side to move. A distance table does not know, and has all counts 0.
typedef struct boardcount_draughts_rule_statistics {
  // The table's BOARDCOUNT_DRAUGHTS_TABLES kind.
  uint64_t kind;
  // The wins, draws and losses under the draw rules.
  uint64_t results[3];
  // The wins that the limit of a small ending takes away, here or later in the game.
  uint64_t wins_taken_by_endings;
  // The other wins that are taken away, by the limit on moves without progress.
  uint64_t wins_taken_by_no_progress;
  // The wins, draws and losses without draw rules, among the positions in which the side to move has no capture.
  uint64_t quiet[3];
} boardcount_draughts_rule_statistics;

// A legal move with its value.
typedef struct boardcount_draughts_valued_move {
  // The move.
  struct boardcount_draughts_move played;
  // Its value for the side that makes it, the move itself counted.
  struct boardcount_draughts_value value;
} boardcount_draughts_valued_move;

// Options of boardcount_go_board_read.
typedef struct boardcount_go_read_options {
  // sizeof(boardcount_go_read_options).
  uint32_t size;
  // Which game or diagram of the text to read, from 1. Default: the first game of SGF, or the only diagram.
  uint32_t game;
  // "plain", "csv", "sgf", "sensei", "gnugo", "leela", "katago" or "sgfmill". Default: told by the text's marks.
  const char *format;
  // If not 0, no move after move_number is played. Default: all moves are played.
  uint32_t has_move_number;
  // The last move to play, from 1, or 0 for the position before the first.
  uint32_t move_number;
} boardcount_go_read_options;

// Options of boardcount_go_count.
typedef struct boardcount_go_count_options {
  // sizeof(boardcount_go_count_options).
  uint32_t size;
  // If not 0, confirm the count by another sweep modulo a further prime. A difference is BOARDCOUNT_FAILED.
  uint32_t verify;
  // A folder in which the count saves its state, and from which it resumes. Default: none.
  const char *checkpoint;
} boardcount_go_count_options;

// How to read a Minesweeper position.
typedef struct boardcount_mines_read_options {
  // sizeof(boardcount_mines_read_options).
  uint32_t size;
  // A BOARDCOUNT_MINES_TOTAL value, which says what `mines` is.
  uint32_t total;
  // See `total`.
  int64_t mines;
  // "mine", "minesweepr", "grid" or "printed". Default: recognised from the text.
  const char *format;
  // The writer's own symbols, like ".=covered,x=flag,blank=0". A meaning is covered, flag, mine or 0 to 8.
  const char *symbols;
} boardcount_mines_read_options;

// Something that may be true of a Minesweeper cell.
typedef struct boardcount_mines_claim {
  // The column.
  uint32_t x;
  // The row.
  uint32_t y;
  // Non-zero claims a mine, and 0 a safe cell.
  uint32_t mine;
} boardcount_mines_claim;

// A cell of a list.
typedef struct boardcount_mines_cell {
  // The column.
  uint32_t x;
  // The row.
  uint32_t y;
  // In a list of sets, the set that it is in, from 0; else 0.
  uint32_t set;
  // How it is linked to the first cell of its set, or to the cell asked about; else 0.
  uint32_t link;
} boardcount_mines_cell;

// What is known of the board around a Minesweeper position.
typedef struct boardcount_mines_deduce_options {
  // sizeof(boardcount_mines_deduce_options).
  uint32_t size;
  // Leave at 0.
  uint32_t reserved;
  // The share of the cells that are mines, above 0 and below 1. It gives probabilities. Default: none.
  double density;
  // The sides on which the board goes on: "open", "closed", or a list like "left,top".
  // Default: any side, unless the board has a mine total.
  const char *edges;
} boardcount_mines_deduce_options;

// The place of a Minesweeper cell.
typedef struct boardcount_mines_point {
  // The column.
  uint32_t x;
  // The row.
  uint32_t y;
} boardcount_mines_point;

// The outcome of a series of Minesweeper games.
typedef struct boardcount_mines_record {
  // The games played.
  uint64_t games;
  // The games won.
  uint64_t wins;
  // The low end of the win rate's 95% confidence interval.
  double low;
  // Its high end.
  double high;
} boardcount_mines_record;

// What a Minesweeper hint is to be about.
typedef struct boardcount_mines_hint_options {
  // sizeof(boardcount_mines_hint_options).
  uint32_t size;
  // A BOARDCOUNT_MINES_PROVE value.
  uint32_t prove;
  // The covered cell, for BOARDCOUNT_MINES_PROVE_CELL.
  struct boardcount_mines_point cell;
  // As in boardcount_mines_deduce_options. With an open edge the mine total is not used.
  const char *edges;
} boardcount_mines_hint_options;

// A move in a ranking.
typedef struct boardcount_mines_candidate {
  // The cell to open.
  struct boardcount_mines_point cell;
  // The chance that it is safe.
  double safety;
  // The chance of winning after it with best play, or NaN unless a search of all layouts found that.
  double win_chance;
  // Its chance of winning as a share of the best move's. It is an estimate where win_chance is NaN.
  double worth;
} boardcount_mines_candidate;

// The figures of a grade.
typedef struct boardcount_mines_grade_summary {
  // Non-zero if logic alone does not clear the board.
  uint32_t needs_guess;
  // The hardest reasoning that it needs before any guess, as a BOARDCOUNT_MINES_DIFFICULTY value.
  uint32_t difficulty;
  // The 3BV: the fewest left clicks that clear the board.
  uint64_t bbbv;
  // If it needs a guess, the safest cell where logic ends.
  struct boardcount_mines_point guess;
  // The chance that this cell is safe; else NaN.
  double safety;
} boardcount_mines_grade_summary;

// Which Minesweeper boards to make.
typedef struct boardcount_mines_generate_options {
  // sizeof(boardcount_mines_generate_options).
  uint32_t size;
  // The hardest reasoning that each board must need, as a BOARDCOUNT_MINES_DIFFICULTY value.
  uint32_t difficulty;
  // How many boards. Default: 1.
  uint32_t boards;
  // Non-zero to start at `first`, and not in the middle.
  uint32_t has_first;
  // See `has_first`.
  struct boardcount_mines_point first;
  // The seed of the first board, from which those of the others follow.
  uint64_t seed;
} boardcount_mines_generate_options;

// The facts about one such board.
typedef struct boardcount_mines_puzzle {
  // Where to click first.
  struct boardcount_mines_point first;
  // The seed with which it is the first board of a series.
  uint64_t seed;
  // The hardest reasoning that it needs, as a BOARDCOUNT_MINES_DIFFICULTY value.
  uint32_t difficulty;
  // Always 0.
  uint32_t reserved;
} boardcount_mines_puzzle;

// One click of a review.
typedef struct boardcount_mines_click {
  // The cell that was clicked. For a chord it is the number.
  struct boardcount_mines_point cell;
  // Non-zero for a chord.
  uint32_t is_chord;
  // A BOARDCOUNT_MINES_VERDICT value.
  uint32_t verdict;
  // Its time after the first click.
  double seconds;
  // The chance that it would hit a mine.
  double risk;
  // A better cell to open.
  struct boardcount_mines_point better;
  // The risk of that cell; NaN if there is none.
  double better_risk;
} boardcount_mines_click;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The library's version, such as "0.1.0". The BOARDCOUNT_VERSION macros give the header's.
const char *boardcount_version(void);

// A short, static name for a status, such as "parse error". Never NULL.
const char *boardcount_status_name(boardcount_status status);

// The cause and place of this thread's latest failure, or "" if it had none.
// Valid until the thread's next failing call. Never NULL.
const char *boardcount_last_error(void);

// The line of the input at which this thread's latest failure was found, counted from 1; or 0 if it has none.
uint64_t boardcount_last_error_line(void);

// The byte of the input at which this thread's latest failure was found, counted from 0; or BOARDCOUNT_NO_OFFSET.
int64_t boardcount_last_error_offset(void);

// Makes a token that is not cancelled.
boardcount_status boardcount_cancel_new(struct boardcount_cancel **cancel);

// Stops every job that holds the token, now and until it is reset. Safe in any thread or signal handler.
void boardcount_cancel_request(const struct boardcount_cancel *cancel);

// Makes the token usable for another job.
void boardcount_cancel_reset(const struct boardcount_cancel *cancel);

// Frees a token.
void boardcount_cancel_free(struct boardcount_cancel *cancel);

// The count in decimal digits.
const char *boardcount_count_decimal(const struct boardcount_count *count);

// The count as an integer. Fails with BOARDCOUNT_INVALID_ARGUMENT if it does not fit.
boardcount_status boardcount_count_u64(const struct boardcount_count *count, uint64_t *value);

// The count in base 256, lowest byte first, for a big-integer library.
boardcount_status boardcount_count_bytes(const struct boardcount_count *count,
                                         uint8_t *buffer,
                                         size_t capacity,
                                         size_t *length);

// Frees a count.
void boardcount_count_free(struct boardcount_count *count);

// The text itself.
const char *boardcount_text_get(const struct boardcount_text *text);

// Frees a text.
void boardcount_text_free(struct boardcount_text *text);

// Reads a board's size as the command line does: "19x10", width first, or "9" for 9x9.
boardcount_status boardcount_parse_size(const char *size, uint32_t *width, uint32_t *height);

// Reads an amount of memory as the command line does, such as "512M" or "8G".
boardcount_status boardcount_parse_memory(const char *amount, uint64_t *bytes);

// The number of named variants.
size_t boardcount_draughts_catalogue_length(void);

// Writes the name of the variant at index, from 0.
boardcount_status boardcount_draughts_catalogue_name(size_t index, char *buffer, size_t capacity, size_t *length);

// Makes a variant from a name such as "international" or "checkers", or a PDN GameType such as "21".
boardcount_status boardcount_draughts_variant_new(const char *name, struct boardcount_draughts_variant **variant);

// Copies a variant.
boardcount_status boardcount_draughts_variant_clone(const struct boardcount_draughts_variant *variant,
                                                    struct boardcount_draughts_variant **copy);

// Writes the name of the variant that this one was made from, whatever traits have changed since.
boardcount_status boardcount_draughts_variant_name(const struct boardcount_draughts_variant *variant,
                                                   char *buffer,
                                                   size_t capacity,
                                                   size_t *length);

// Writes the variant's PDN GameType: a number, or the full form if its board or notation is not the usual one.
// Killer has no number of its own, and gets that of international. 64 bytes hold any.
boardcount_status boardcount_draughts_variant_game_type(const struct boardcount_draughts_variant *variant,
                                                        char *buffer,
                                                        size_t capacity,
                                                        size_t *length);

// Changes one BOARDCOUNT_DRAUGHTS_TRAIT. Every combination of rules is playable. The size is checked when it is used.
boardcount_status boardcount_draughts_variant_set(struct boardcount_draughts_variant *variant,
                                                  uint32_t which,
                                                  uint32_t value);

// Reads one BOARDCOUNT_DRAUGHTS_TRAIT.
boardcount_status boardcount_draughts_variant_get(const struct boardcount_draughts_variant *variant,
                                                  uint32_t which,
                                                  uint32_t *value);

// Numbers the squares as bits, for a bitboard of your own, so that each direction is one constant shift.
//
// rotation is 0, 90, 180 or 270 degrees clockwise, or BOARDCOUNT_DRAUGHTS_NARROWEST_ROTATION. The buffer receives
// the bit of each square, square 1 first. The layout needs as many bits as the highest, plus one. used_rotation may
// be NULL.
boardcount_status boardcount_draughts_variant_layout(const struct boardcount_draughts_variant *variant,
                                                     uint32_t ghost_columns,
                                                     int32_t rotation,
                                                     uint32_t *buffer,
                                                     size_t capacity,
                                                     size_t *length,
                                                     int32_t *used_rotation);

// Frees a variant.
void boardcount_draughts_variant_free(struct boardcount_draughts_variant *variant);

// Makes a board. variant may be NULL for international, and fen for the start position.
boardcount_status boardcount_draughts_board_new(const struct boardcount_draughts_variant *variant,
                                                const char *fen,
                                                struct boardcount_draughts_board **board);

// Copies a board with its history.
boardcount_status boardcount_draughts_board_clone(const struct boardcount_draughts_board *board,
                                                  struct boardcount_draughts_board **copy);

// Whether two boards have the same variant and the same FEN, counters included. Their histories may differ.
bool boardcount_draughts_board_equals(const struct boardcount_draughts_board *board,
                                      const struct boardcount_draughts_board *other);

// Frees a board.
void boardcount_draughts_board_free(struct boardcount_draughts_board *board);

// Sets the budgets, the cancel token and the progress callback for the move lists of the board and its later copies.
//
// A position can be built to have more capture routes than can be listed. By default a call that lists or plays its
// moves gives up after ten seconds. The token may be freed after this call; progress_user must last as long as
// those boards. From within the callback, a call that would change the board fails with BOARDCOUNT_INVALID_ARGUMENT.
boardcount_status boardcount_draughts_board_set_control(struct boardcount_draughts_board *board,
                                                        const struct boardcount_control *control);

// Makes a copy of the board's variant.
boardcount_status boardcount_draughts_board_variant(const struct boardcount_draughts_board *board,
                                                    struct boardcount_draughts_variant **variant);

// Starts a new game from a FEN such as "W:W31,32,K45:B1-5", or from the start position if fen is NULL.
boardcount_status boardcount_draughts_board_set_fen(struct boardcount_draughts_board *board, const char *fen);

// Writes the position as a FEN, with the counters that matter to its moves or to a draw. With none, it is standard
// PDN. 2048 bytes hold any.
boardcount_status boardcount_draughts_board_fen(const struct boardcount_draughts_board *board,
                                                char *buffer,
                                                size_t capacity,
                                                size_t *length);

// Writes the pieces and the side to move as a standard FEN, with no counters. 2048 bytes hold any.
boardcount_status boardcount_draughts_board_plain_fen(const struct boardcount_draughts_board *board,
                                                      char *buffer,
                                                      size_t capacity,
                                                      size_t *length);

// The side to move: BOARDCOUNT_DRAUGHTS_WHITE or BOARDCOUNT_DRAUGHTS_BLACK.
uint32_t boardcount_draughts_board_mover(const struct boardcount_draughts_board *board);

// Gives the move to a side, and starts a new game from there.
boardcount_status boardcount_draughts_board_set_mover(struct boardcount_draughts_board *board, uint32_t mover);

// A hash of the pieces, the side to move and any king move counts. It depends only on the squares' numbers.
uint64_t boardcount_draughts_board_key(const struct boardcount_draughts_board *board);

// How the game has ended: a BOARDCOUNT_DRAUGHTS_OUTCOME value.
uint32_t boardcount_draughts_board_outcome(const struct boardcount_draughts_board *board);

// Draws the board as lines of text. with_names adds the squares' numbers or names.
boardcount_status boardcount_draughts_board_diagram(const struct boardcount_draughts_board *board,
                                                    uint32_t with_names,
                                                    struct boardcount_text **picture);

// Draws the board as SVG, with the last move and the side to move. with_names adds the squares' numbers or names.
boardcount_status boardcount_draughts_board_svg(const struct boardcount_draughts_board *board,
                                                uint32_t with_names,
                                                struct boardcount_text **picture);

// Draws the board as the settings say.
boardcount_status boardcount_draughts_board_picture(const struct boardcount_draughts_board *board,
                                                    const struct boardcount_draughts_picture_options *settings,
                                                    struct boardcount_text **picture);

// The number of played squares.
size_t boardcount_draughts_board_square_count(const struct boardcount_draughts_board *board);

// The square in column x and row y, from 0 at White's top left; or 0 if that is off the board or not played.
uint32_t boardcount_draughts_board_square_at(const struct boardcount_draughts_board *board, uint32_t x, uint32_t y);

// Reads a square's name, such as "32" or "c3".
boardcount_status boardcount_draughts_board_parse_square(const struct boardcount_draughts_board *board,
                                                         const char *name,
                                                         uint32_t *square);

// Writes a square's name, such as "32" or "c3". 8 bytes hold any.
boardcount_status boardcount_draughts_board_square_name(const struct boardcount_draughts_board *board,
                                                        uint32_t square,
                                                        char *buffer,
                                                        size_t capacity,
                                                        size_t *length);

// The piece on a square: BOARDCOUNT_DRAUGHTS_WHITE_MAN and so on, or BOARDCOUNT_DRAUGHTS_NO_PIECE if it is empty or
// the board lacks it.
uint8_t boardcount_draughts_board_piece(const struct boardcount_draughts_board *board, uint32_t square);

// Puts a piece on a square, or empties it, and starts a new game from there.
boardcount_status boardcount_draughts_board_set_piece(struct boardcount_draughts_board *board,
                                                      uint32_t square,
                                                      uint8_t piece);

// Writes the piece on every square, square 1 first.
boardcount_status boardcount_draughts_board_pieces(const struct boardcount_draughts_board *board,
                                                   uint8_t *buffer,
                                                   size_t capacity,
                                                   size_t *length);

// Starts a new game from the side to move and the piece on every square, square 1 first.
boardcount_status boardcount_draughts_board_set_pieces(struct boardcount_draughts_board *board,
                                                       uint32_t mover,
                                                       const uint8_t *pieces,
                                                       size_t count);

// Lists the legal moves, in a fixed order. No capacity is enough for every position, though 256 serves real games.
boardcount_status boardcount_draughts_board_moves(const struct boardcount_draughts_board *board,
                                                  uint32_t duplicates,
                                                  struct boardcount_draughts_move *buffer,
                                                  size_t capacity,
                                                  size_t *length);

// Makes the PDN texts of the legal moves, in the same order and separated by spaces.
boardcount_status boardcount_draughts_board_move_texts(const struct boardcount_draughts_board *board,
                                                       uint32_t duplicates,
                                                       struct boardcount_text **texts);

// Plays a legal move. Any other fails with BOARDCOUNT_ILLEGAL and the reason. A draw does not end play.
boardcount_status boardcount_draughts_board_play(struct boardcount_draughts_board *board,
                                                 const struct boardcount_draughts_move *played);

// Plays moves such as "32-28 19-23", or a PDN game: all of them, or on failure none.
boardcount_status boardcount_draughts_board_play_text(struct boardcount_draughts_board *board, const char *moves);

// Takes back the last move. Fails with BOARDCOUNT_ILLEGAL if there is none.
boardcount_status boardcount_draughts_board_undo(struct boardcount_draughts_board *board);

// Lists the moves played since the game started, oldest first.
boardcount_status boardcount_draughts_board_history(const struct boardcount_draughts_board *board,
                                                    struct boardcount_draughts_move *buffer,
                                                    size_t capacity,
                                                    size_t *length);

// Makes the PDN texts of the moves played since the game started, separated by spaces.
boardcount_status boardcount_draughts_board_history_text(const struct boardcount_draughts_board *board,
                                                         struct boardcount_text **texts);

// Finds the legal move that a text names: "32-28", "28x19", "c3d4", a capture's path, or the Hub form.
// An ambiguous or illegal one fails with BOARDCOUNT_ILLEGAL, and the message gives the candidates or the reason.
boardcount_status boardcount_draughts_board_parse_move(const struct boardcount_draughts_board *board,
                                                       const char *name,
                                                       struct boardcount_draughts_move *found);

// Writes a move with no need of its board, in a form that any board reads back: "32-28", "28x19", or for several
// captured pieces the start, the end and their squares, "4x15x13x20x32". 2048 bytes hold any.
boardcount_status boardcount_draughts_move_text(const struct boardcount_draughts_move *named,
                                                char *buffer,
                                                size_t capacity,
                                                size_t *length);

// Writes only a move's start and end, such as "32-28" or "d4:f6", whether or not it is legal. 16 bytes hold any.
// It is a label: to save a move, use boardcount_draughts_board_move_text.
boardcount_status boardcount_draughts_board_short_move_text(const struct boardcount_draughts_board *board,
                                                            const struct boardcount_draughts_move *named,
                                                            char *buffer,
                                                            size_t capacity,
                                                            size_t *length);

// Writes a legal move in PDN, with a capture's path if start and end do not identify it. 2048 bytes hold any.
boardcount_status boardcount_draughts_board_move_text(const struct boardcount_draughts_board *board,
                                                      const struct boardcount_draughts_move *legal,
                                                      char *buffer,
                                                      size_t capacity,
                                                      size_t *length);

// The position of a board, as bitboards. It fails if a piece stands beyond square 64.
boardcount_status boardcount_draughts_board_position(const struct boardcount_draughts_board *board,
                                                     struct boardcount_draughts_position *position);

// Starts a new game from a position. One that is impossible on this board is refused.
boardcount_status boardcount_draughts_board_set_position(struct boardcount_draughts_board *board,
                                                         const struct boardcount_draughts_position *position);

// The key that a board with this position has. It is 0 if the mover is no side.
uint64_t boardcount_draughts_position_key(const struct boardcount_draughts_position *position);

// The exclusive or of the keys of two positions. For the positions before and after a move it takes only a few steps.
uint64_t boardcount_draughts_position_key_change(const struct boardcount_draughts_position *position,
                                                 const struct boardcount_draughts_position *next);

// The same move for a board's calls, such as those that play it or write its text.
boardcount_status boardcount_draughts_compact_move_expand(const struct boardcount_draughts_compact_move *compact,
                                                          struct boardcount_draughts_move *expanded);

// Makes a move generator. variant may be NULL for international. Its board has at most 64 played squares.
boardcount_status boardcount_draughts_movegen_new(const struct boardcount_draughts_variant *variant,
                                                  uint32_t duplicates,
                                                  struct boardcount_draughts_movegen **movegen);

// The position in which a game starts.
boardcount_status boardcount_draughts_movegen_start(const struct boardcount_draughts_movegen *movegen,
                                                    struct boardcount_draughts_position *position);

// Counts the legal moves, which is faster than listing them.
boardcount_status boardcount_draughts_movegen_count(const struct boardcount_draughts_movegen *movegen,
                                                    const struct boardcount_draughts_position *position,
                                                    size_t *count);

// Lists the legal moves, in a fixed order. No capacity is enough for every position, though 256 serves real games.
boardcount_status boardcount_draughts_movegen_moves(const struct boardcount_draughts_movegen *movegen,
                                                    const struct boardcount_draughts_position *position,
                                                    struct boardcount_draughts_compact_move *buffer,
                                                    size_t capacity,
                                                    size_t *length);

// Writes the position after one of its legal moves to next, which may be position itself.
//
// A move that does not fit the pieces fails with BOARDCOUNT_ILLEGAL. Whether the rules allow it is not checked.
boardcount_status boardcount_draughts_movegen_play(const struct boardcount_draughts_movegen *movegen,
                                                   const struct boardcount_draughts_position *position,
                                                   const struct boardcount_draughts_compact_move *played,
                                                   struct boardcount_draughts_position *next);

// Whether the mover can capture, and so must.
boardcount_status boardcount_draughts_movegen_has_capture(const struct boardcount_draughts_movegen *movegen,
                                                          const struct boardcount_draughts_position *position,
                                                          bool *has_capture);

// Frees a move generator.
void boardcount_draughts_movegen_free(struct boardcount_draughts_movegen *movegen);

// Plays so many games on from a board, under all its rules. Every legal move is as likely as any other.
boardcount_status boardcount_draughts_board_playouts(const struct boardcount_draughts_board *board,
                                                     uint64_t games,
                                                     const struct boardcount_draughts_play_options *options,
                                                     const struct boardcount_control *control,
                                                     struct boardcount_draughts_playouts *results);

// Makes so many games, which start from the position of a board with its counts toward a draw.
// They must fit in the memory budget of control.
boardcount_status boardcount_draughts_batch_new(const struct boardcount_draughts_board *board,
                                                size_t games,
                                                const struct boardcount_draughts_play_options *options,
                                                const struct boardcount_control *control,
                                                struct boardcount_draughts_batch **batch);

// The number of games.
size_t boardcount_draughts_batch_games(const struct boardcount_draughts_batch *batch);

// The number of actions, legal or not.
size_t boardcount_draughts_batch_actions(const struct boardcount_draughts_batch *batch);

// Fills the arrays of observation.
boardcount_status boardcount_draughts_batch_observe(const struct boardcount_draughts_batch *batch,
                                                    const struct boardcount_draughts_observation *observation);

// Plays one action in each game. An illegal one fails with BOARDCOUNT_ILLEGAL and the number of its game.
//
// actions, rewards and ends have count items, which is the number of games. A reward is for the side that moved: 1 if
// it has won, -1 if it has lost, and else 0. observation then shows the games that go on, and the start for each that
// has ended. rewards, ends and observation may be NULL.
boardcount_status boardcount_draughts_batch_step(struct boardcount_draughts_batch *batch,
                                                 const int64_t *actions,
                                                 size_t count,
                                                 float *rewards,
                                                 bool *ends,
                                                 const struct boardcount_draughts_observation *observation);

// Draws a legal action for each game, each as likely as any other.
boardcount_status boardcount_draughts_batch_random_actions(struct boardcount_draughts_batch *batch,
                                                           int64_t *buffer,
                                                           size_t capacity,
                                                           size_t *length);

// Takes every game back to the start.
boardcount_status boardcount_draughts_batch_reset(struct boardcount_draughts_batch *batch);

// The move of an action that is legal in the game with this index.
boardcount_status boardcount_draughts_batch_move(const struct boardcount_draughts_batch *batch,
                                                 size_t index,
                                                 int64_t action,
                                                 struct boardcount_draughts_move *found);

// The action of a move that is legal in the game with this index.
boardcount_status boardcount_draughts_batch_action(const struct boardcount_draughts_batch *batch,
                                                   size_t index,
                                                   const struct boardcount_draughts_move *played,
                                                   int64_t *action);

// Makes a board with the position and the counters of the game with this index, but without its history.
boardcount_status boardcount_draughts_batch_board(const struct boardcount_draughts_batch *batch,
                                                  size_t index,
                                                  struct boardcount_draughts_board **board);

// Frees a batch.
void boardcount_draughts_batch_free(struct boardcount_draughts_batch *batch);

// Makes a record of the game that board has had, with no tags.
boardcount_status boardcount_draughts_record_new(const struct boardcount_draughts_board *board,
                                                 struct boardcount_draughts_record **record);

// Copies a record.
boardcount_status boardcount_draughts_record_clone(const struct boardcount_draughts_record *record,
                                                   struct boardcount_draughts_record **copy);

// Frees a record.
void boardcount_draughts_record_free(struct boardcount_draughts_record *record);

// Succeeds for a good game. For a bad one it fails, and the message names the game, the line and the move.
boardcount_status boardcount_draughts_record_check(const struct boardcount_draughts_record *record);

// The game's number in its collection, from 1.
size_t boardcount_draughts_record_number(const struct boardcount_draughts_record *record);

// The line of its collection on which the game starts, from 1.
size_t boardcount_draughts_record_line(const struct boardcount_draughts_record *record);

// The number of moves in the main line, or 0 for a bad game.
size_t boardcount_draughts_record_plies(const struct boardcount_draughts_record *record);

// Makes a copy of the game's variant.
boardcount_status boardcount_draughts_record_variant(const struct boardcount_draughts_record *record,
                                                     struct boardcount_draughts_variant **variant);

// Makes the board after ply moves of the main line. Its history starts at the last set-up.
boardcount_status boardcount_draughts_record_board(const struct boardcount_draughts_record *record,
                                                   size_t ply,
                                                   struct boardcount_draughts_board **board);

// Writes the position at the end of the main line as a FEN. 2048 bytes hold any.
boardcount_status boardcount_draughts_record_fen(const struct boardcount_draughts_record *record,
                                                 char *buffer,
                                                 size_t capacity,
                                                 size_t *length);

// Lists the moves of the main line.
boardcount_status boardcount_draughts_record_moves(const struct boardcount_draughts_record *record,
                                                   struct boardcount_draughts_move *buffer,
                                                   size_t capacity,
                                                   size_t *length);

// Makes the PDN texts of the moves of the main line, separated by spaces.
boardcount_status boardcount_draughts_record_move_texts(const struct boardcount_draughts_record *record,
                                                        struct boardcount_text **texts);

// Lists the seconds left after each move of the main line, from comments such as {[%clk 1:55:21]}, or -1 where unknown.
boardcount_status boardcount_draughts_record_clocks(const struct boardcount_draughts_record *record,
                                                    double *buffer,
                                                    size_t capacity,
                                                    size_t *length);

// Gives a tag a value of count bytes. FEN, GameType and Variant follow from the game, and cannot be set.
boardcount_status boardcount_draughts_record_set_tag(struct boardcount_draughts_record *record,
                                                     const char *name,
                                                     const uint8_t *bytes,
                                                     size_t count);

// Adds a comment of count bytes after ply moves of the main line.
boardcount_status boardcount_draughts_record_add_comment(struct boardcount_draughts_record *record,
                                                         size_t ply,
                                                         const uint8_t *bytes,
                                                         size_t count);

// Adds a variation of count moves, which are played in place of the main line's move at ply, counted from 1.
boardcount_status boardcount_draughts_record_add_variation(struct boardcount_draughts_record *record,
                                                           size_t ply,
                                                           const struct boardcount_draughts_move *line,
                                                           size_t count);

// Writes the game as PDN 3.0, with an empty line after it and no NUL. Tags and comments keep their bytes.
//
// The lines of a bad game are written as line comments.
boardcount_status boardcount_draughts_record_pdn(const struct boardcount_draughts_record *record,
                                                 uint8_t *buffer,
                                                 size_t capacity,
                                                 size_t *length);

// Lists the tags, in their order. For a bad game, they are those that could be read.
boardcount_status boardcount_draughts_record_tags(const struct boardcount_draughts_record *record,
                                                  struct boardcount_draughts_tag *buffer,
                                                  size_t capacity,
                                                  size_t *length);

// The result, such as "2-0": that of the Result tag, or else the one after the moves. It is empty if it is unknown.
boardcount_status boardcount_draughts_record_result(const struct boardcount_draughts_record *record,
                                                    struct boardcount_bytes *result);

// Lists the moves, comments, glyphs, set-ups and variations, in their order.
boardcount_status boardcount_draughts_record_items(const struct boardcount_draughts_record *record,
                                                   struct boardcount_draughts_item *buffer,
                                                   size_t capacity,
                                                   size_t *length);

// Writes the PDN of the move that is the item at index, from 0. 2048 bytes hold any.
boardcount_status boardcount_draughts_record_move_text(const struct boardcount_draughts_record *record,
                                                       size_t index,
                                                       char *buffer,
                                                       size_t capacity,
                                                       size_t *length);

// Makes a reader of the file at path. If variant is NULL, each game's tags choose its variant, and with no such tag it
// is international. The budgets of control are for each game, and its progress_user must last as long as the reader.
boardcount_status boardcount_draughts_reader_open(const char *path,
                                                  const struct boardcount_draughts_variant *variant,
                                                  const struct boardcount_control *control,
                                                  struct boardcount_draughts_reader **reader);

// As boardcount_draughts_reader_open, for a copy of count bytes.
boardcount_status boardcount_draughts_reader_from_bytes(const uint8_t *bytes,
                                                        size_t count,
                                                        const struct boardcount_draughts_variant *variant,
                                                        const struct boardcount_control *control,
                                                        struct boardcount_draughts_reader **reader);

// As boardcount_draughts_reader_open, for any stream, such as stdin. user must last as long as the reader.
boardcount_status boardcount_draughts_reader_new(boardcount_read_callback supply,
                                                 void *user,
                                                 const struct boardcount_draughts_variant *variant,
                                                 const struct boardcount_control *control,
                                                 struct boardcount_draughts_reader **reader);

// Makes a record of the next game, to be freed by the caller, or gives NULL after the last.
//
// A bad game is a record too: see boardcount_draughts_record_check. The call fails only if the reading itself does, and
// the reader then has no more games.
boardcount_status boardcount_draughts_reader_next(struct boardcount_draughts_reader *reader,
                                                  struct boardcount_draughts_record **record);

// Frees a reader, and closes its file. Its records stay valid.
void boardcount_draughts_reader_free(struct boardcount_draughts_reader *reader);

// Counts the sequences of exactly depth legal moves, up to depth 1000. Draw rules are ignored.
//
// To depth 4 it sets up no table and no thread. The caller frees the count.
boardcount_status boardcount_draughts_board_perft(const struct boardcount_draughts_board *board,
                                                  uint32_t depth,
                                                  const struct boardcount_draughts_perft_options *options,
                                                  const struct boardcount_control *control,
                                                  struct boardcount_count **leaves);

// Looks for a small position in which generator disagrees with the library's.
//
// It compares every position whose moves count in a perft of depth (to 100) from board, shallowest first. Then it
// tries generated ones that are rich in long, circular and crowning captures. A disagreement is a result, not a
// failure. The caller frees the verdict.
boardcount_status boardcount_draughts_board_verify(const struct boardcount_draughts_board *board,
                                                   uint32_t depth,
                                                   boardcount_draughts_generator generator,
                                                   void *user,
                                                   const struct boardcount_draughts_verify_options *options,
                                                   const struct boardcount_control *control,
                                                   struct boardcount_draughts_verdict **verdict);

// Whether the generators agreed in every position.
bool boardcount_draughts_verdict_agrees(const struct boardcount_draughts_verdict *verdict);

// The number of positions that were compared.
uint64_t boardcount_draughts_verdict_positions(const struct boardcount_draughts_verdict *verdict);

// The whole verdict in words, with diagrams.
const char *boardcount_draughts_verdict_report(const struct boardcount_draughts_verdict *verdict);

// The position in which the generators disagree, or NULL if they agree.
const char *boardcount_draughts_verdict_fen(const struct boardcount_draughts_verdict *verdict);

// The moves that lead to that position, separated by spaces. NULL if it is a generated one, or if they agree.
const char *boardcount_draughts_verdict_moves(const struct boardcount_draughts_verdict *verdict);

// The legal moves that the generator left out there, separated by spaces, or NULL if they agree.
const char *boardcount_draughts_verdict_missing(const struct boardcount_draughts_verdict *verdict);

// The generator's moves that are not legal there, or NULL if they agree. Each is written as start, end and captured
// squares, with "=K" if it crowns.
const char *boardcount_draughts_verdict_extra(const struct boardcount_draughts_verdict *verdict);

// Frees a verdict.
void boardcount_draughts_verdict_free(struct boardcount_draughts_verdict *verdict);

// The best line of a search, with its score.
const struct boardcount_draughts_search_info *boardcount_draughts_search_result_info(const struct boardcount_draughts_search_result *result);

// The number of lines, each of which has a first move of its own.
size_t boardcount_draughts_search_result_line_count(const struct boardcount_draughts_search_result *result);

// The line with this index, from 0 for the best, or NULL past the last.
const struct boardcount_draughts_search_info *boardcount_draughts_search_result_line(const struct boardcount_draughts_search_result *result,
                                                                                     size_t index);

// Frees the result of a search.
void boardcount_draughts_search_result_free(struct boardcount_draughts_search_result *result);

// Makes an engine. It allocates its table at the first search, within that call's memory budget.
boardcount_status boardcount_draughts_engine_new(const struct boardcount_draughts_engine_options *settings,
                                                 struct boardcount_draughts_engine **engine);

// Makes the engine forget all earlier searches.
boardcount_status boardcount_draughts_engine_new_game(struct boardcount_draughts_engine *engine);

// Searches for the best move, and makes a result to be freed by the caller.
//
// Unlike other calls, a search that a callback, the cancel token or the control's time limit stops still succeeds,
// with the best move so far. On one thread, one limited only by depth or nodes always gives the same result.
// From within a callback, another call on this engine fails with BOARDCOUNT_INVALID_ARGUMENT.
boardcount_status boardcount_draughts_engine_search(struct boardcount_draughts_engine *engine,
                                                    const struct boardcount_draughts_board *board,
                                                    const struct boardcount_draughts_search_options *limits,
                                                    const struct boardcount_control *control,
                                                    struct boardcount_draughts_search_result **result);

// Frees an engine.
void boardcount_draughts_engine_free(struct boardcount_draughts_engine *engine);

// Finds every first move with which the side to move forces a win within plies, from 1 to 199, under the draw rules.
//
// The search is exhaustive, so one line in the result proves a solution unique. Each line is the fastest win against
// the longest defence, and the fastest comes first. Their nodes, depth and seconds are 0.
boardcount_status boardcount_draughts_board_solve(const struct boardcount_draughts_board *board,
                                                  uint32_t plies,
                                                  const struct boardcount_control *control,
                                                  struct boardcount_draughts_search_result **result);

// Makes a handle to the tables in folder, which is made if need be. With NULL, tables last only as long as the handle.
boardcount_status boardcount_draughts_tables_new(const char *folder, struct boardcount_draughts_tables **tables);

// Solves a material such as "KKKvK" or "KMvMM" and all that it depends on, and makes its one report.
//
// Tables that are there already are checked and kept. variant may be NULL for international, and reports may be NULL.
boardcount_status boardcount_draughts_tables_build(const struct boardcount_draughts_tables *tables,
                                                   const struct boardcount_draughts_variant *variant,
                                                   const char *material,
                                                   const struct boardcount_control *control,
                                                   struct boardcount_draughts_reports **reports);

// Solves every material of up to so many pieces, and reports on each table. variant and reports may be NULL.
boardcount_status boardcount_draughts_tables_build_up_to(const struct boardcount_draughts_tables *tables,
                                                         const struct boardcount_draughts_variant *variant,
                                                         uint32_t pieces,
                                                         const struct boardcount_control *control,
                                                         struct boardcount_draughts_reports **reports);

// Checks every table of a variant, and reports on each. variant and reports may be NULL.
boardcount_status boardcount_draughts_tables_check(const struct boardcount_draughts_tables *tables,
                                                   const struct boardcount_draughts_variant *variant,
                                                   const struct boardcount_control *control,
                                                   struct boardcount_draughts_reports **reports);

// Looks up a position without draw rules, and builds nothing: without its distance table the result is
// BOARDCOUNT_DRAUGHTS_ENDGAME_UNKNOWN.
boardcount_status boardcount_draughts_tables_value(const struct boardcount_draughts_tables *tables,
                                                   const struct boardcount_draughts_board *board,
                                                   struct boardcount_draughts_value *value);

// Finds a position's value, moves and line of best play, without draw rules. Missing tables are built, up to two
// billion entries.
boardcount_status boardcount_draughts_tables_probe(const struct boardcount_draughts_tables *tables,
                                                   const struct boardcount_draughts_board *board,
                                                   const struct boardcount_control *control,
                                                   struct boardcount_draughts_analysis **analysis);

// Finds the BOARDCOUNT_DRAUGHTS_ENDGAME result of a position under the draw rules, with the board's counters. It
// builds nothing, and gives BOARDCOUNT_DRAUGHTS_ENDGAME_UNKNOWN if the tables at hand and a short search do not tell.
boardcount_status boardcount_draughts_tables_result(const struct boardcount_draughts_tables *tables,
                                                    const struct boardcount_draughts_board *board,
                                                    uint32_t *result);

// As boardcount_draughts_tables_probe, but under the draw rules, with the board's counters. If the tables that this
// takes are too large to build on demand, a result or its plies may be unknown.
boardcount_status boardcount_draughts_tables_adjudicate(const struct boardcount_draughts_tables *tables,
                                                        const struct boardcount_draughts_board *board,
                                                        const struct boardcount_control *control,
                                                        struct boardcount_draughts_analysis **analysis);

// Limits the memory for decoded blocks of results and conversion distances, also in the databases made from tables.
// At first it is 1 GiB, or a quarter of the default memory budget if that is less.
boardcount_status boardcount_draughts_tables_set_cache_size(const struct boardcount_draughts_tables *tables,
                                                            uint64_t bytes);

// Frees a handle to tables. Their files stay.
void boardcount_draughts_tables_free(struct boardcount_draughts_tables *tables);

// Counts the positions with so many pieces, or with any number if pieces is 0, for one given side to move.
//
// No side has more pieces than at the start, and no man stands on its crowning row. If both_colours is not 0, each
// side has a piece. variant may be NULL for international.
boardcount_status boardcount_draughts_variant_positions(const struct boardcount_draughts_variant *variant,
                                                        uint32_t pieces,
                                                        uint32_t both_colours,
                                                        struct boardcount_count **count);

// Builds tables of a BOARDCOUNT_DRAUGHTS_TABLES kind with all that they depend on, and reports on them.
//
// materials is one such as "KMvMM", or a number such as "6" for all of up to so many pieces. In a folder, a build that
// was stopped goes on where it was. variant may be NULL for international, and reports may be NULL.
boardcount_status boardcount_draughts_tables_build_kind(const struct boardcount_draughts_tables *tables,
                                                        const struct boardcount_draughts_variant *variant,
                                                        const char *materials,
                                                        uint32_t kind,
                                                        const struct boardcount_control *control,
                                                        struct boardcount_draughts_reports **reports);

// Tells what boardcount_draughts_tables_build_kind would take, whether or not that fits the budget.
boardcount_status boardcount_draughts_tables_estimate(const struct boardcount_draughts_tables *tables,
                                                      const struct boardcount_draughts_variant *variant,
                                                      const char *materials,
                                                      uint32_t kind,
                                                      const struct boardcount_control *control,
                                                      struct boardcount_draughts_estimate *estimate);

// Checks tables against the move generator, and counts the positions checked. A wrong value gives BOARDCOUNT_FAILED.
//
// share is the part of each table to check, up to 1 for all, and seed chooses it. variant may be NULL.
boardcount_status boardcount_draughts_tables_verify(const struct boardcount_draughts_tables *tables,
                                                    const struct boardcount_draughts_variant *variant,
                                                    const char *materials,
                                                    uint32_t kind,
                                                    double share,
                                                    uint64_t seed,
                                                    const struct boardcount_control *control,
                                                    uint64_t *positions);

// Gives on_position each position of a material that has a property, as the tables of a kind judge it.
//
// property is a BOARDCOUNT_DRAUGHTS_WDL or BOARDCOUNT_DRAUGHTS_LIST value, and flags are BOARDCOUNT_DRAUGHTS_ONLY
// values joined by |. Missing tables are built, up to two billion entries. variant may be NULL for international.
boardcount_status boardcount_draughts_tables_list(const struct boardcount_draughts_tables *tables,
                                                  const struct boardcount_draughts_variant *variant,
                                                  const char *material,
                                                  uint32_t property,
                                                  uint32_t kind,
                                                  uint32_t flags,
                                                  boardcount_draughts_list_callback on_position,
                                                  void *user,
                                                  const struct boardcount_control *control);

// Makes a database of the tables that variant has now. It reads no table yet, and outlasts the handle tables.
//
// variant may be NULL for international. Its board has at most 64 played squares. Tables that are all of the
// kind distance are refused.
boardcount_status boardcount_draughts_database_new(const struct boardcount_draughts_tables *tables,
                                                   const struct boardcount_draughts_variant *variant,
                                                   struct boardcount_draughts_database **database);

// Every position of up to so many pieces has a value. Some with more may have one too.
uint32_t boardcount_draughts_database_pieces(const struct boardcount_draughts_database *database);

// Looks up the BOARDCOUNT_DRAUGHTS_WDL value of a position, as it is when a capture has just restarted the counts
// toward a draw. A draw stays one with any counts, and a win may not. The position may have a capture pending.
boardcount_status boardcount_draughts_database_wdl(const struct boardcount_draughts_database *database,
                                                   const struct boardcount_draughts_position *position,
                                                   uint32_t *wdl);

// Looks up how many plies of the count toward a draw a win or a loss takes: those up to the next move that restarts
// it. For any other position, or without its table, that is BOARDCOUNT_DRAUGHTS_UNKNOWN_PLIES.
boardcount_status boardcount_draughts_database_conversion(const struct boardcount_draughts_database *database,
                                                          const struct boardcount_draughts_position *position,
                                                          uint32_t *plies);

// Frees a database.
void boardcount_draughts_database_free(struct boardcount_draughts_database *database);

// Makes a copy of record with a score after each move of its main line, and a mark and a better line on each mistake.
//
// A score is White's lead in men, written as {[%eval 0.25]}. The game's own tags, comments, marks and variations stay.
boardcount_status boardcount_draughts_record_annotate(const struct boardcount_draughts_record *record,
                                                      const struct boardcount_draughts_annotate_options *settings,
                                                      const struct boardcount_control *control,
                                                      struct boardcount_draughts_record **annotated);

// The number of materials reported on.
size_t boardcount_draughts_reports_length(const struct boardcount_draughts_reports *reports);

// The results of the material at index, with BOARDCOUNT_DRAUGHTS_WHITE or BOARDCOUNT_DRAUGHTS_BLACK to move.
boardcount_status boardcount_draughts_reports_get(const struct boardcount_draughts_reports *reports,
                                                  size_t index,
                                                  uint32_t mover,
                                                  struct boardcount_draughts_statistics *statistics);

// As boardcount_draughts_reports_get, for what tables of results and of conversion distances add.
boardcount_status boardcount_draughts_reports_get_rules(const struct boardcount_draughts_reports *reports,
                                                        size_t index,
                                                        uint32_t mover,
                                                        struct boardcount_draughts_rule_statistics *statistics);

// Frees reports.
void boardcount_draughts_reports_free(struct boardcount_draughts_reports *reports);

// The value of the position.
boardcount_status boardcount_draughts_analysis_value(const struct boardcount_draughts_analysis *analysis,
                                                     struct boardcount_draughts_value *value);

// Lists every legal move with its value, best first. The best moves are those with the position's own value.
boardcount_status boardcount_draughts_analysis_moves(const struct boardcount_draughts_analysis *analysis,
                                                     struct boardcount_draughts_valued_move *buffer,
                                                     size_t capacity,
                                                     size_t *length);

// The value that the position would have without draw rules.
boardcount_status boardcount_draughts_analysis_value_without_draw_rules(const struct boardcount_draughts_analysis *analysis,
                                                                        struct boardcount_draughts_value *value);

// Lists the same moves in the same order, with the values that they would have without draw rules.
boardcount_status boardcount_draughts_analysis_moves_without_draw_rules(const struct boardcount_draughts_analysis *analysis,
                                                                        struct boardcount_draughts_valued_move *buffer,
                                                                        size_t capacity,
                                                                        size_t *length);

// Lists best play by both sides until the game ends: as many moves as the value has plies, and none for a draw.
boardcount_status boardcount_draughts_analysis_line(const struct boardcount_draughts_analysis *analysis,
                                                    struct boardcount_draughts_move *buffer,
                                                    size_t capacity,
                                                    size_t *length);

// The PDN texts of the line, separated by spaces.
const char *boardcount_draughts_analysis_line_text(const struct boardcount_draughts_analysis *analysis);

// Frees an analysis.
void boardcount_draughts_analysis_free(struct boardcount_draughts_analysis *analysis);

// Makes a board whose points are all free. It can have up to a million points.
boardcount_status boardcount_go_board_new(uint32_t width, uint32_t height, struct boardcount_go_board **board);

// Copies a board.
boardcount_status boardcount_go_board_clone(const struct boardcount_go_board *board, struct boardcount_go_board **copy);

// Whether two boards have the same size and the same points.
bool boardcount_go_board_equals(const struct boardcount_go_board *board, const struct boardcount_go_board *other);

// Frees a board.
void boardcount_go_board_free(struct boardcount_go_board *board);

// The number of columns.
uint32_t boardcount_go_board_width(const struct boardcount_go_board *board);

// The number of rows.
uint32_t boardcount_go_board_height(const struct boardcount_go_board *board);

// The point at (x, y), as a BOARDCOUNT_GO value.
boardcount_status boardcount_go_board_get(const struct boardcount_go_board *board,
                                          uint32_t x,
                                          uint32_t y,
                                          uint8_t *point);

// Sets the point at (x, y) to a BOARDCOUNT_GO value.
boardcount_status boardcount_go_board_set(struct boardcount_go_board *board, uint32_t x, uint32_t y, uint8_t point);

// Sets all points, row by row. count must be the width times the height.
boardcount_status boardcount_go_board_set_points(struct boardcount_go_board *board,
                                                 const uint8_t *points,
                                                 size_t count);

// All points, row by row, as BOARDCOUNT_GO values.
boardcount_status boardcount_go_board_points(const struct boardcount_go_board *board,
                                             uint8_t *buffer,
                                             size_t capacity,
                                             size_t *length);

// Whether every group touches an empty point. With free points: whether some position of the board is legal.
boardcount_status boardcount_go_board_is_legal(const struct boardcount_go_board *board, bool *is_legal);

// For each point, row by row: 0, or if it is a stone whose group has no liberty, the number of that group.
// The dead groups count from 1, in the order of their first stones.
boardcount_status boardcount_go_board_dead_groups(const struct boardcount_go_board *board,
                                                  uint32_t *buffer,
                                                  size_t capacity,
                                                  size_t *length);

// The Go coordinates of the point at (x, y), such as "Q16". A buffer of 16 bytes holds any.
boardcount_status boardcount_go_board_point_name(const struct boardcount_go_board *board,
                                                 uint32_t x,
                                                 uint32_t y,
                                                 char *buffer,
                                                 size_t capacity,
                                                 size_t *length);

// The board as a diagram, with no line end after the last row.
boardcount_status boardcount_go_board_diagram(const struct boardcount_go_board *board,
                                              struct boardcount_text **diagram);

// The board as an SGF game, which reads back as the same board. SGF allows sides up to 52.
boardcount_status boardcount_go_board_sgf(const struct boardcount_go_board *board, struct boardcount_text **sgf);

// Draws the board as SVG.
boardcount_status boardcount_go_board_svg(const struct boardcount_go_board *board, struct boardcount_text **svg);

// Makes a board from a diagram, which has a line for each row and a character for each point.
// It also reads any other text that boardcount_go_board_read reads with no options.
boardcount_status boardcount_go_board_parse(const char *diagram, struct boardcount_go_board **board);

// Makes a board from the count bytes of a file: a diagram, an SGF game, a diagram of Sensei's Library, or a board
// that a Go program has printed. SGF need not be UTF-8. options may be NULL.
boardcount_status boardcount_go_board_read(const uint8_t *bytes,
                                           size_t count,
                                           const struct boardcount_go_read_options *options,
                                           struct boardcount_go_board **board);

// Counts the legal positions of a board exactly. A count that does not fit the memory budget in one sweep makes
// several; one that cannot fit fails at once with BOARDCOUNT_OUT_OF_MEMORY. options and control may be NULL.
boardcount_status boardcount_go_count(const struct boardcount_go_board *board,
                                      const struct boardcount_go_count_options *options,
                                      const struct boardcount_control *control,
                                      struct boardcount_go_totals **totals);

// The positions in which every group has a liberty.
const struct boardcount_count *boardcount_go_totals_legal(const struct boardcount_go_totals *totals);

// The other positions.
const struct boardcount_count *boardcount_go_totals_illegal(const struct boardcount_go_totals *totals);

// The legal share, such as "4.88965795271760e-1". It is text because a double underflows on long boards.
const char *boardcount_go_totals_fraction(const struct boardcount_go_totals *totals);

// Frees totals, with the counts that they lent.
void boardcount_go_totals_free(struct boardcount_go_totals *totals);

// What boardcount_go_count would take with the same arguments: its memory in bytes, and roughly its seconds.
// It fails as the count would if that does not fit. options, control and either output may be NULL.
boardcount_status boardcount_go_forecast(const struct boardcount_go_board *board,
                                         const struct boardcount_go_count_options *options,
                                         const struct boardcount_control *control,
                                         uint64_t *memory,
                                         double *seconds);

// As boardcount_go_forecast, but a count that does not fit the memory budget is no failure. Then fits is false, and
// the figures are those for the least budget that keeps all threads busy. options, control and any output may be NULL.
// A memory of UINT64_MAX stands for any greater one too.
boardcount_status boardcount_go_dry_run(const struct boardcount_go_board *board,
                                        const struct boardcount_go_count_options *options,
                                        const struct boardcount_control *control,
                                        uint64_t *memory,
                                        double *seconds,
                                        bool *fits);

// An estimate, not a count, of the legal positions of a board with sides from 2 and no fixed points:
// about mantissa times ten to the power exponent.
boardcount_status boardcount_go_estimate(uint32_t width, uint32_t height, double *mantissa, int64_t *exponent);

// The "max number of border states" that Farneback's program prints, with width as the border.
// It takes much longer than the count. control may be NULL.
boardcount_status boardcount_go_border_states(uint32_t width,
                                              uint32_t height,
                                              const struct boardcount_control *control,
                                              uint64_t *states);

// Counts the legal positions of each open board whose width and height are from the first to the last.
// All lengths of one width come from one sweep. A checkpoint is refused. options and control may be NULL.
boardcount_status boardcount_go_table_new(uint32_t first_width,
                                          uint32_t last_width,
                                          uint32_t first_height,
                                          uint32_t last_height,
                                          const struct boardcount_go_count_options *options,
                                          const struct boardcount_control *control,
                                          struct boardcount_go_table **table);

// What boardcount_go_table_new would take, as boardcount_go_dry_run tells it for one count.
// options, control and any output may be NULL.
boardcount_status boardcount_go_table_dry_run(uint32_t first_width,
                                              uint32_t last_width,
                                              uint32_t first_height,
                                              uint32_t last_height,
                                              const struct boardcount_go_count_options *options,
                                              const struct boardcount_control *control,
                                              uint64_t *memory,
                                              double *seconds,
                                              bool *fits);

// The number of counts: the widths times the heights.
size_t boardcount_go_table_length(const struct boardcount_go_table *table);

// A count, or NULL if index is not below the length. They are ordered by width and then by height.
const struct boardcount_count *boardcount_go_table_get(const struct boardcount_go_table *table, size_t index);

// Frees the table, with the counts that it lent.
void boardcount_go_table_free(struct boardcount_go_table *table);

// Finds the recurrence of the boards that have width, and its growth constant to so many digits after the point.
// control may be NULL.
boardcount_status boardcount_go_recurrence_new(uint32_t width,
                                               uint32_t digits,
                                               const struct boardcount_control *control,
                                               struct boardcount_go_recurrence **recurrence);

// The number of coefficients.
size_t boardcount_go_recurrence_order(const struct boardcount_go_recurrence *recurrence);

// The factor of L(n - 1 - index) in L(n), in decimal digits after any minus sign. NULL if index is not below the order.
const char *boardcount_go_recurrence_coefficient(const struct boardcount_go_recurrence *recurrence, size_t index);

// The limit of L(n) / L(n - 1), as a decimal number that is cut off, not rounded.
const char *boardcount_go_recurrence_growth(const struct boardcount_go_recurrence *recurrence);

// The growth for each point of a row: the root of the growth whose degree is the width.
const char *boardcount_go_recurrence_growth_per_point(const struct boardcount_go_recurrence *recurrence);

// Frees the recurrence, with the texts that it lent.
void boardcount_go_recurrence_free(struct boardcount_go_recurrence *recurrence);

// Counts the legal positions of a board by their number of stones, fixed ones included.
// It takes a few hundred times as long as boardcount_go_count. control may be NULL.
boardcount_status boardcount_go_stones_new(const struct boardcount_go_board *board,
                                           const struct boardcount_control *control,
                                           struct boardcount_go_stones **stones);

// The number of counts: one more than the most stones that the board can hold.
size_t boardcount_go_stones_length(const struct boardcount_go_stones *stones);

// The legal positions with number stones, or NULL if that is not below the length.
const struct boardcount_count *boardcount_go_stones_get(const struct boardcount_go_stones *stones, size_t number);

// A bar chart of the counts.
boardcount_status boardcount_go_stones_svg(const struct boardcount_go_stones *stones, struct boardcount_text **svg);

// Frees the table, with the counts that it lent.
void boardcount_go_stones_free(struct boardcount_go_stones *stones);

// Counts the legal positions of a board by their numbers of black and of white stones, fixed ones included.
// It sweeps the board about once for each pair of those numbers. control may be NULL.
boardcount_status boardcount_go_colours_new(const struct boardcount_go_board *board,
                                            const struct boardcount_control *control,
                                            struct boardcount_go_colours **colours);

// The number of entries: one for each count that is not 0. They are ordered by black stones and then by white ones.
size_t boardcount_go_colours_length(const struct boardcount_go_colours *colours);

// The count of an entry, or NULL if index is not below the length.
// black and white receive its numbers of stones, and may be NULL.
const struct boardcount_count *boardcount_go_colours_get(const struct boardcount_go_colours *colours,
                                                         size_t index,
                                                         uint32_t *black,
                                                         uint32_t *white);

// Frees the table, with the counts that it lent.
void boardcount_go_colours_free(struct boardcount_go_colours *colours);

// Finds each point's probabilities, as ratios of exact counts.
// A board with no legal position is BOARDCOUNT_ILLEGAL. control may be NULL.
boardcount_status boardcount_go_occupancy_new(const struct boardcount_go_board *board,
                                              const struct boardcount_control *control,
                                              struct boardcount_go_occupancy **occupancy);

// Three numbers for each point, row by row: its probabilities of being empty, black and white.
// Those of (x, y) start at 3 * (y * width + x). All three are 0 off the board.
const double *boardcount_go_occupancy_probabilities(const struct boardcount_go_occupancy *occupancy);

// A heat map for each of empty, black and white.
boardcount_status boardcount_go_occupancy_svg(const struct boardcount_go_occupancy *occupancy,
                                              struct boardcount_text **svg);

// Frees the probabilities.
void boardcount_go_occupancy_free(struct boardcount_go_occupancy *occupancy);

// Makes a sampler for a copy of a board. The same seed gives the same positions.
// A board with no legal position is BOARDCOUNT_ILLEGAL.
boardcount_status boardcount_go_sampler_new(const struct boardcount_go_board *board,
                                            uint64_t seed,
                                            struct boardcount_go_sampler **sampler);

// Draws the next position, as a new board with no free point. control may be NULL.
// After a draw that fails, the next one gives the position that was missed.
boardcount_status boardcount_go_sampler_draw(struct boardcount_go_sampler *sampler,
                                             const struct boardcount_control *control,
                                             struct boardcount_go_board **position);

// Frees a sampler.
void boardcount_go_sampler_free(struct boardcount_go_sampler *sampler);

// Makes a board with every cell covered. It may have up to 4,000,000 cells.
boardcount_status boardcount_mines_board_new(uint32_t width,
                                             uint32_t height,
                                             uint32_t mines,
                                             struct boardcount_mines_board **board);

// Makes an independent copy.
boardcount_status boardcount_mines_board_clone(const struct boardcount_mines_board *board,
                                               struct boardcount_mines_board **copy);

// Whether two boards have the same size, cells and mine total.
bool boardcount_mines_board_equals(const struct boardcount_mines_board *board,
                                   const struct boardcount_mines_board *other);

// Frees a board.
void boardcount_mines_board_free(struct boardcount_mines_board *board);

// The number of columns.
uint32_t boardcount_mines_board_width(const struct boardcount_mines_board *board);

// The number of rows.
uint32_t boardcount_mines_board_height(const struct boardcount_mines_board *board);

// The mine total, flagged mines included; 0 if the board has none.
uint32_t boardcount_mines_board_mines(const struct boardcount_mines_board *board);

// Whether the board has a mine total. One that has none is for boardcount_mines_deduce.
bool boardcount_mines_board_has_total(const struct boardcount_mines_board *board);

// Makes the mine total unknown.
boardcount_status boardcount_mines_board_remove_total(struct boardcount_mines_board *board);

// Changes the mine total.
boardcount_status boardcount_mines_board_set_mines(struct boardcount_mines_board *board, uint32_t mines);

// Reads a cell: 0 to 8, or a BOARDCOUNT_MINES cell value.
boardcount_status boardcount_mines_board_get(const struct boardcount_mines_board *board,
                                             uint32_t x,
                                             uint32_t y,
                                             uint8_t *cell);

// Changes a cell to 0 to 8, or a BOARDCOUNT_MINES cell value.
boardcount_status boardcount_mines_board_set(struct boardcount_mines_board *board,
                                             uint32_t x,
                                             uint32_t y,
                                             uint8_t cell);

// All cells, row by row.
boardcount_status boardcount_mines_board_cells(const struct boardcount_mines_board *board,
                                               uint8_t *buffer,
                                               size_t capacity,
                                               size_t *length);

// Changes every cell. `count` must be the width times the height.
boardcount_status boardcount_mines_board_set_cells(struct boardcount_mines_board *board,
                                                   const uint8_t *cells,
                                                   size_t count);

// Turns every flag into a mine taken on trust.
boardcount_status boardcount_mines_board_trust_flags(struct boardcount_mines_board *board);

// The position as .mine text.
boardcount_status boardcount_mines_board_text(const struct boardcount_mines_board *board,
                                              struct boardcount_text **text);

// The position alone as an SVG picture.
boardcount_status boardcount_mines_board_svg(const struct boardcount_mines_board *board, struct boardcount_text **svg);

// Reads .mine text, minesweepr's text, a typed grid or a printed grid, with or without a mine total.
boardcount_status boardcount_mines_board_read(const char *text,
                                              const struct boardcount_mines_read_options *options,
                                              struct boardcount_mines_board **board);

// As boardcount_mines_board_read, for a position that must have a mine total. `mines` is that total, or negative
// to take it from the text's WxHxM header.
boardcount_status boardcount_mines_board_parse(const char *text, int32_t mines, struct boardcount_mines_board **board);

// Counts the layouts of a position. One that has none fails with BOARDCOUNT_ILLEGAL, and the message
// names the numbers that disagree or the mine totals that would fit.
boardcount_status boardcount_mines_solve(const struct boardcount_mines_board *board,
                                         const struct boardcount_control *control,
                                         struct boardcount_mines_solution **solution);

// Frees a solution.
void boardcount_mines_solution_free(struct boardcount_mines_solution *solution);

// The chance of a mine on each cell, at index y * width + x. Revealed cells have NaN.
const double *boardcount_mines_solution_probabilities(const struct boardcount_mines_solution *solution);

// The base-10 logarithm of the number of layouts.
double boardcount_mines_solution_log10_layouts(const struct boardcount_mines_solution *solution);

// Computes the exact number of layouts. On very large boards this alone may be over budget.
boardcount_status boardcount_mines_solution_layouts(const struct boardcount_mines_solution *solution,
                                                    const struct boardcount_control *control,
                                                    struct boardcount_count **layouts);

// Computes, for each covered cell, the exact number of layouts with a mine on it.
boardcount_status boardcount_mines_solution_counts(const struct boardcount_mines_solution *solution,
                                                   const struct boardcount_control *control,
                                                   struct boardcount_mines_counts **counts);

// Lends the count of the cell at index y * width + x; NULL if it is revealed or off the board.
// Cells with equal counts get the same pointer.
const struct boardcount_count *boardcount_mines_counts_get(const struct boardcount_mines_counts *counts, size_t index);

// Frees the counts.
void boardcount_mines_counts_free(struct boardcount_mines_counts *counts);

// The chance that all `claims` hold, if all of `given` do. An empty array may be NULL.
// Fails with BOARDCOUNT_ILLEGAL if `given` cannot hold.
boardcount_status boardcount_mines_solution_chance(struct boardcount_mines_solution *solution,
                                                   const struct boardcount_mines_claim *claims,
                                                   size_t claim_count,
                                                   const struct boardcount_mines_claim *given,
                                                   size_t given_count,
                                                   const struct boardcount_control *control,
                                                   double *chance);

// Makes the solution of the same position with only the layouts in which all `claims` hold.
// Fails with BOARDCOUNT_ILLEGAL if there are none.
boardcount_status boardcount_mines_solution_assume(const struct boardcount_mines_solution *solution,
                                                   const struct boardcount_mines_claim *claims,
                                                   size_t claim_count,
                                                   const struct boardcount_control *control,
                                                   struct boardcount_mines_solution **assumed);

// For each number from 0 to 8, the chance that the covered cell (x, y) is safe and shows it.
boardcount_status boardcount_mines_solution_numbers(struct boardcount_mines_solution *solution,
                                                    uint32_t x,
                                                    uint32_t y,
                                                    const struct boardcount_control *control,
                                                    double *buffer,
                                                    size_t capacity,
                                                    size_t *length);

// The naive chance of a mine on each cell: as if all layouts of its region were equally likely, whatever
// the mine total. Cells that are revealed or touch no number have NaN.
boardcount_status boardcount_mines_solution_local_probabilities(const struct boardcount_mines_solution *solution,
                                                                const struct boardcount_control *control,
                                                                double *buffer,
                                                                size_t capacity,
                                                                size_t *length);

// Sets out each region's configurations with their weights, and the naive odds beside the true ones.
boardcount_status boardcount_mines_solution_explain(const struct boardcount_mines_solution *solution,
                                                    const struct boardcount_control *control,
                                                    struct boardcount_text **text);

// Draws the probabilities as an SVG heat map.
boardcount_status boardcount_mines_solution_svg(const struct boardcount_mines_solution *solution,
                                                struct boardcount_text **svg);

// Lists the cells of a kind, which is a BOARDCOUNT_MINES_FIND value.
boardcount_status boardcount_mines_solution_find(struct boardcount_mines_solution *solution,
                                                 uint32_t kind,
                                                 const struct boardcount_control *control,
                                                 struct boardcount_mines_cells **cells);

// Lists the uncertain cells that go with, or exclude, the covered cell (x, y).
boardcount_status boardcount_mines_solution_links(const struct boardcount_mines_solution *solution,
                                                  uint32_t x,
                                                  uint32_t y,
                                                  const struct boardcount_control *control,
                                                  struct boardcount_mines_cells **cells);

// The length of the list.
size_t boardcount_mines_cells_length(const struct boardcount_mines_cells *cells);

// The cells, as an array.
const struct boardcount_mines_cell *boardcount_mines_cells_get(const struct boardcount_mines_cells *cells);

// Frees a list.
void boardcount_mines_cells_free(struct boardcount_mines_cells *cells);

// Finds what the numbers prove without a mine total, on a position that may be part of a larger board.
// Fails with BOARDCOUNT_ILLEGAL if the numbers disagree.
boardcount_status boardcount_mines_deduce(const struct boardcount_mines_board *board,
                                          const struct boardcount_mines_deduce_options *options,
                                          const struct boardcount_control *control,
                                          struct boardcount_mines_deduction **deduction);

// Frees a deduction.
void boardcount_mines_deduction_free(struct boardcount_mines_deduction *deduction);

// Lists the cells of a kind: BOARDCOUNT_MINES_FIND_SAFE, _MINES, _WRONG_FLAGS or _UNPROVEN_FLAGS.
boardcount_status boardcount_mines_deduction_find(const struct boardcount_mines_deduction *deduction,
                                                  uint32_t kind,
                                                  struct boardcount_mines_cells **cells);

// Lists the cells of a kind among the further cells that are certain only if no edge is open.
boardcount_status boardcount_mines_deduction_find_if_whole_board(const struct boardcount_mines_deduction *deduction,
                                                                 uint32_t kind,
                                                                 struct boardcount_mines_cells **cells);

// Whether the numbers can all be right if no edge is open.
bool boardcount_mines_deduction_can_be_whole_board(const struct boardcount_mines_deduction *deduction);

// The chance of a mine on each cell, at index y * width + x, with NaN where revealed. NULL if no density was given.
const double *boardcount_mines_deduction_probabilities(const struct boardcount_mines_deduction *deduction);

// Draws the certain cells, or with a density the probabilities, as an SVG picture.
boardcount_status boardcount_mines_deduction_svg(const struct boardcount_mines_deduction *deduction,
                                                 struct boardcount_text **svg);

// Finds all safe cells, or else the guess that best wins the game.
// Fails with BOARDCOUNT_ILLEGAL if the position is impossible or the game is won.
boardcount_status boardcount_mines_advise(const struct boardcount_mines_board *board,
                                          const struct boardcount_control *control,
                                          struct boardcount_mines_advice **advice);

// The cell to open.
struct boardcount_mines_point boardcount_mines_advice_cell(const struct boardcount_mines_advice *advice);

// The chance that the cell is safe; exactly 1 only if that is certain.
double boardcount_mines_advice_safety(const struct boardcount_mines_advice *advice);

// Lends the list of all safe cells, which is empty if the move is a guess.
const struct boardcount_mines_cells *boardcount_mines_advice_safe_cells(const struct boardcount_mines_advice *advice);

// A BOARDCOUNT_MINES_GROUND value.
uint32_t boardcount_mines_advice_ground(const struct boardcount_mines_advice *advice);

// The chance of winning the game with best play, or NaN unless the ground is exhaustive.
double boardcount_mines_advice_win_chance(const struct boardcount_mines_advice *advice);

// The reason, in a sentence or two.
const char *boardcount_mines_advice_reason(const struct boardcount_mines_advice *advice);

// Frees the advice.
void boardcount_mines_advice_free(struct boardcount_mines_advice *advice);

// Plays seeded games by the solver's advice. `start` is a BOARDCOUNT_MINES_START value.
// The result does not depend on the number of threads.
boardcount_status boardcount_mines_play(uint32_t width,
                                        uint32_t height,
                                        uint32_t mines,
                                        uint32_t start,
                                        uint64_t games,
                                        uint64_t seed,
                                        const struct boardcount_control *control,
                                        struct boardcount_mines_record *record);

// Makes a layout that needs no guess after a first click on `first`. Each cell of `layout` is
// BOARDCOUNT_MINES_MINE or its number. Fails with BOARDCOUNT_FAILED if the search finds none.
boardcount_status boardcount_mines_generate(uint32_t width,
                                            uint32_t height,
                                            uint32_t mines,
                                            uint32_t start,
                                            struct boardcount_mines_point first,
                                            uint64_t seed,
                                            const struct boardcount_control *control,
                                            struct boardcount_mines_board **layout);

// Proves a cell from as few numbers as it can. If no cell is certain it still succeeds: see
// boardcount_mines_proof_is_found. Fails with BOARDCOUNT_ILLEGAL if the position is impossible.
boardcount_status boardcount_mines_hint(const struct boardcount_mines_board *board,
                                        const struct boardcount_mines_hint_options *options,
                                        const struct boardcount_control *control,
                                        struct boardcount_mines_proof **proof);

// Whether a cell was proved. If not, a hint on a board has one step, which says why.
bool boardcount_mines_proof_is_found(const struct boardcount_mines_proof *proof);

// The cell that is proved.
struct boardcount_mines_point boardcount_mines_proof_cell(const struct boardcount_mines_proof *proof);

// Whether that cell is a mine, and not safe.
bool boardcount_mines_proof_is_mine(const struct boardcount_mines_proof *proof);

// The kind of the hardest step, as a BOARDCOUNT_MINES_DIFFICULTY value. Only _TOTAL uses the mine total.
uint32_t boardcount_mines_proof_difficulty(const struct boardcount_mines_proof *proof);

// Lends the list of the numbers that the proof uses.
const struct boardcount_mines_cells *boardcount_mines_proof_numbers(const struct boardcount_mines_proof *proof);

// Lends the list of the position's flags that are on safe cells. For constraints it is empty.
const struct boardcount_mines_cells *boardcount_mines_proof_wrong_flags(const struct boardcount_mines_proof *proof);

// A step of the proof in a sentence or two, counted from 0; NULL after the last.
const char *boardcount_mines_proof_step(const struct boardcount_mines_proof *proof, size_t index);

// Draws the position with the proof's cell and numbers as an SVG picture. Constraints have none.
boardcount_status boardcount_mines_proof_svg(const struct boardcount_mines_proof *proof, struct boardcount_text **svg);

// Frees a proof.
void boardcount_mines_proof_free(struct boardcount_mines_proof *proof);

// Finds the move of boardcount_mines_advise, and ranks it with the next best guesses and with `count` covered `cells`.
// An empty array may be NULL.
boardcount_status boardcount_mines_rank(const struct boardcount_mines_board *board,
                                        const struct boardcount_mines_point *cells,
                                        size_t count,
                                        const struct boardcount_control *control,
                                        struct boardcount_mines_ranking **ranking);

// Lends the advice.
const struct boardcount_mines_advice *boardcount_mines_ranking_advice(const struct boardcount_mines_ranking *ranking);

// The advised cell, and then the others by falling worth.
boardcount_status boardcount_mines_ranking_candidates(const struct boardcount_mines_ranking *ranking,
                                                      struct boardcount_mines_candidate *buffer,
                                                      size_t capacity,
                                                      size_t *length);

// Draws the heat map with the candidates as an SVG picture.
boardcount_status boardcount_mines_ranking_svg(const struct boardcount_mines_ranking *ranking,
                                               struct boardcount_text **svg);

// Frees a ranking.
void boardcount_mines_ranking_free(struct boardcount_mines_ranking *ranking);

// Starts game `index`, from 0, of the series that boardcount_mines_play deals from `seed`. The mines are placed at
// the first click, by the BOARDCOUNT_MINES_START rule `start`. After boardcount_mines_first_click they lie as in play.
boardcount_status boardcount_mines_field_new(uint32_t width,
                                             uint32_t height,
                                             uint32_t mines,
                                             uint32_t start,
                                             uint64_t seed,
                                             uint64_t index,
                                             struct boardcount_mines_field **field);

// Where boardcount_mines_play clicks first.
boardcount_status boardcount_mines_first_click(uint32_t width,
                                               uint32_t height,
                                               uint32_t mines,
                                               uint32_t start,
                                               struct boardcount_mines_point *cell);

// Starts a game on a layout, whose mines are the cells that are BOARDCOUNT_MINES_MINE.
boardcount_status boardcount_mines_field_from_layout(const struct boardcount_mines_board *layout,
                                                     struct boardcount_mines_field **field);

// Makes an independent copy.
boardcount_status boardcount_mines_field_clone(const struct boardcount_mines_field *field,
                                               struct boardcount_mines_field **copy);

// Frees a game.
void boardcount_mines_field_free(struct boardcount_mines_field *field);

// Opens a covered cell, and all around each zero that this shows. It leaves a flag or an open cell as it is.
boardcount_status boardcount_mines_field_open(struct boardcount_mines_field *field, uint32_t x, uint32_t y);

// Opens the covered cells around a number that has as many flags beside it. Anywhere else it does nothing.
boardcount_status boardcount_mines_field_chord(struct boardcount_mines_field *field, uint32_t x, uint32_t y);

// Puts a flag on a covered cell, or takes it off.
boardcount_status boardcount_mines_field_flag(struct boardcount_mines_field *field, uint32_t x, uint32_t y);

// A BOARDCOUNT_MINES_STATE value.
uint32_t boardcount_mines_field_state(const struct boardcount_mines_field *field);

// The mine that lost the game, if it is lost.
struct boardcount_mines_point boardcount_mines_field_exploded(const struct boardcount_mines_field *field);

// Copies what the player sees. After a loss, it is the position before the losing move.
boardcount_status boardcount_mines_field_board(const struct boardcount_mines_field *field,
                                               struct boardcount_mines_board **board);

// Copies the layout: each cell is BOARDCOUNT_MINES_MINE or its number. Fails with BOARDCOUNT_ILLEGAL until the mines
// are placed.
boardcount_status boardcount_mines_field_layout(const struct boardcount_mines_field *field,
                                                struct boardcount_mines_board **layout);

// Plays a layout by logic from the click `first`. Its mines are the cells that are BOARDCOUNT_MINES_MINE.
boardcount_status boardcount_mines_grade_new(const struct boardcount_mines_board *layout,
                                             struct boardcount_mines_point first,
                                             const struct boardcount_control *control,
                                             struct boardcount_mines_grade **grade);

// Lends the figures.
const struct boardcount_mines_grade_summary *boardcount_mines_grade_get(const struct boardcount_mines_grade *grade);

// Lends the position in which logic ends; NULL if no guess is needed.
const struct boardcount_mines_board *boardcount_mines_grade_position(const struct boardcount_mines_grade *grade);

// Frees a grade.
void boardcount_mines_grade_free(struct boardcount_mines_grade *grade);

// Makes boards that need no guess. `start` is a BOARDCOUNT_MINES_START value. Fails with BOARDCOUNT_FAILED if the
// search finds no board of exactly the difficulty. The result does not depend on the number of threads.
boardcount_status boardcount_mines_generate_series(uint32_t width,
                                                   uint32_t height,
                                                   uint32_t mines,
                                                   uint32_t start,
                                                   const struct boardcount_mines_generate_options *options,
                                                   const struct boardcount_control *control,
                                                   struct boardcount_mines_puzzles **puzzles);

// Lends the facts about a board, counted from 0; NULL after the last.
const struct boardcount_mines_puzzle *boardcount_mines_puzzles_get(const struct boardcount_mines_puzzles *puzzles,
                                                                   size_t index);

// Lends the layout of a board, in which each cell is BOARDCOUNT_MINES_MINE or its number; NULL after the last.
const struct boardcount_mines_board *boardcount_mines_puzzles_layout(const struct boardcount_mines_puzzles *puzzles,
                                                                     size_t index);

// Frees the boards.
void boardcount_mines_puzzles_free(struct boardcount_mines_puzzles *puzzles);

// The bytes of a file that holds a layout and the click `first`, in the `format` "hill", "jsminesweeper", "mbf" or
// "tatham". JSMinesweeper loads the second and the third as a game.
boardcount_status boardcount_mines_layout_write(const struct boardcount_mines_board *layout,
                                                struct boardcount_mines_point first,
                                                const char *format,
                                                uint8_t *buffer,
                                                size_t capacity,
                                                size_t *length);

// Reads the `count` bytes of a replay (AVF, RMV, MVF or EVF), an MBF board, a game ID of Simon Tatham's Mines, or a
// grid that shows every mine.
boardcount_status boardcount_mines_replay_read(const uint8_t *bytes,
                                               size_t count,
                                               struct boardcount_mines_replay **replay);

// Frees a replay.
void boardcount_mines_replay_free(struct boardcount_mines_replay *replay);

// How many clicks it has.
size_t boardcount_mines_replay_clicks(const struct boardcount_mines_replay *replay);

// Where the first click was, if it has any.
struct boardcount_mines_point boardcount_mines_replay_first_click(const struct boardcount_mines_replay *replay);

// A reason to doubt what is computed from it, counted from 0; NULL after the last.
const char *boardcount_mines_replay_warning(const struct boardcount_mines_replay *replay, size_t index);

// Copies the layout: each cell is BOARDCOUNT_MINES_MINE or its number.
boardcount_status boardcount_mines_replay_layout(const struct boardcount_mines_replay *replay,
                                                 struct boardcount_mines_board **layout);

// Makes the position just before `click`. With 0 it is the last: before a losing click, or else after all clicks.
boardcount_status boardcount_mines_replay_position(const struct boardcount_mines_replay *replay,
                                                   size_t click,
                                                   struct boardcount_mines_board **board);

// Reviews every click. With non-zero `with_advice`, a forced guess is compared with the advice, not the safest cell.
boardcount_status boardcount_mines_replay_review(const struct boardcount_mines_replay *replay,
                                                 uint32_t with_advice,
                                                 const struct boardcount_control *control,
                                                 struct boardcount_mines_review **review);

// Frees a review.
void boardcount_mines_review_free(struct boardcount_mines_review *review);

// How the game stood after the last click, as a BOARDCOUNT_MINES_STATE value.
uint32_t boardcount_mines_review_state(const struct boardcount_mines_review *review);

// The 3BV: the fewest left clicks that clear the board.
size_t boardcount_mines_review_bbbv(const struct boardcount_mines_review *review);

// The chance of surviving all clicks after the first. Flags count as covered cells.
double boardcount_mines_review_luck(const struct boardcount_mines_review *review);

// Each click, in order.
boardcount_status boardcount_mines_review_clicks(const struct boardcount_mines_review *review,
                                                 struct boardcount_mines_click *buffer,
                                                 size_t capacity,
                                                 size_t *length);

// A table of the guesses, and a summary.
boardcount_status boardcount_mines_review_text(const struct boardcount_mines_review *review,
                                               struct boardcount_text **text);

// Starts with `cells` cells, up to 4,000,000, and no constraint. `mines` is their total, or negative if it is unknown.
boardcount_status boardcount_mines_constraints_new(uint32_t cells,
                                                   int32_t mines,
                                                   struct boardcount_mines_constraints **constraints);

// Frees constraints.
void boardcount_mines_constraints_free(struct boardcount_mines_constraints *constraints);

// Adds the constraint that `count` distinct `cells` hold exactly `mines` mines. An empty array may be NULL.
boardcount_status boardcount_mines_constraints_add(struct boardcount_mines_constraints *constraints,
                                                   const uint32_t *cells,
                                                   size_t count,
                                                   uint32_t mines);

// Gives a cell a name for proofs and messages.
boardcount_status boardcount_mines_constraints_name_cell(struct boardcount_mines_constraints *constraints,
                                                         uint32_t index,
                                                         const char *name);

// Gives a constraint a name like "the 2 at c3".
boardcount_status boardcount_mines_constraints_name_constraint(struct boardcount_mines_constraints *constraints,
                                                               uint32_t index,
                                                               const char *name);

// Finds each cell's chance of a mine. A `density` other than 0 takes the place of the total, as in
// boardcount_mines_deduce_options. Fails with BOARDCOUNT_ILLEGAL if there is no layout.
boardcount_status boardcount_mines_constraints_solve(const struct boardcount_mines_constraints *constraints,
                                                     double density,
                                                     const struct boardcount_control *control,
                                                     struct boardcount_mines_odds **odds);

// Proves `cell`, or if that is negative the easiest certain cell.
boardcount_status boardcount_mines_constraints_hint(const struct boardcount_mines_constraints *constraints,
                                                    int32_t cell,
                                                    const struct boardcount_control *control,
                                                    struct boardcount_mines_proof **proof);

// The chance of a mine on each cell. With neither a total nor a density, each uncertain cell has NaN.
const double *boardcount_mines_odds_probabilities(const struct boardcount_mines_odds *odds);

// Lends the exact number of layouts; NULL if no total was used, or if that count alone was over budget.
const struct boardcount_count *boardcount_mines_odds_layouts(const struct boardcount_mines_odds *odds);

// Frees the odds.
void boardcount_mines_odds_free(struct boardcount_mines_odds *odds);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* BOARDCOUNT_H */
