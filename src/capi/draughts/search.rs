//! Choosing a move.

use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::ops::ControlFlow;
use std::time::Duration;

use super::board::boardcount_draughts_board;
use super::moves::boardcount_draughts_move;
use super::search_result::{boardcount_draughts_search_info, boardcount_draughts_search_result};
use super::tables::boardcount_draughts_tables;
use crate::capi::boundary::{array, give, guard, options, required};
use crate::capi::control::{User, boardcount_control, flow, read_control};
use crate::capi::reentry::{copy_of, free, holding, refuse_if_held};
use crate::capi::status::boardcount_status;
use crate::draughts::search::{Clock, Engine, Limits, SearchResult, solve};
use crate::error::{bail, error};
use crate::{Bytes, Result};

/// A draughts player for every variant and board, with what it remembers of earlier searches.
pub struct boardcount_draughts_engine(Engine);

/// The settings of an engine.
#[repr(C)]
pub struct boardcount_draughts_engine_options {
    /// sizeof(boardcount_draughts_engine_options).
    pub size: u32,
    /// How well to play, from 1 to 20. Default: 20.
    pub skill: u32,
    /// The bytes of the transposition table. Default: 64 MiB.
    pub table_size: u64,
    /// Decides the errors that the engine makes at a lower skill, and its choices among the book's moves.
    pub seed: u64,
    /// Endgame tables to play from. The engine keeps a reference of its own. It announces one of their wins only when
    /// it has proved that no draw rule ends the game first.
    pub tables: *const boardcount_draughts_tables,
    /// Non-zero to play the first moves of international and English games from a book. Only a timed search takes a
    /// move from it, and not one with analyse, multipv or root_moves.
    pub book: u32,
    /// Non-zero to keep a timed search from solving small endings in memory, which it does if it has no tables.
    pub no_auto_tables: u32,
}

/// Receives the result of each iteration: with multipv, each of its lines in turn, the best first. Returning non-zero ends the search.
pub type boardcount_draughts_iteration_callback =
    Option<unsafe extern "C" fn(user: *mut c_void, info: *const boardcount_draughts_search_info) -> i32>;

/// When a search ends: at the first limit that it meets. With no limit it takes one second.
#[repr(C)]
pub struct boardcount_draughts_search_options {
    /// sizeof(boardcount_draughts_search_options).
    pub size: u32,
    /// The last iteration. At 99, the most, a search goes on until it is stopped or sees the end of the game.
    pub depth: u32,
    /// The positions to visit.
    pub nodes: u64,
    /// The seconds to spend.
    pub seconds: f64,
    /// The seconds on the mover's clock, of which the search takes a fitting share.
    pub clock_seconds: f64,
    /// The seconds that each later move adds to the clock.
    pub increment_seconds: f64,
    /// The moves, this one included, until the clock is filled again. Default: it never is.
    pub moves_to_go: u32,
    /// Non-zero to spend the time on a forced move too.
    pub analyse: u32,
    /// Receives the result of each iteration.
    pub on_iteration: boardcount_draughts_iteration_callback,
    /// Passed to on_iteration.
    pub iteration_user: *mut c_void,
    /// The number of best moves that each get a line and a score. Default: 1.
    pub multipv: usize,
    /// The legal moves to choose from. Default: all.
    pub root_moves: *const boardcount_draughts_move,
    /// The number of moves in root_moves.
    pub root_move_count: usize,
}

fn read_limits(given: &boardcount_draughts_search_options, root_moves: &[boardcount_draughts_move]) -> Result<Limits> {
    let time = |seconds: f64, name| match Duration::try_from_secs_f64(seconds) {
        Ok(time) => Ok((seconds != 0.0).then_some(time)),
        Err(cause) => Err(error!(InvalidArgument, "options->{name}: {cause}")),
    };
    if given.depth > Limits::MAX_DEPTH {
        bail!(InvalidArgument, "options->depth is {}, but the most is {}", given.depth, Limits::MAX_DEPTH);
    }
    let increment = time(given.increment_seconds, "increment_seconds")?.unwrap_or_default();
    let moves = (given.moves_to_go != 0).then_some(given.moves_to_go);
    let limits = Limits {
        depth: (given.depth != 0).then_some(given.depth),
        nodes: (given.nodes != 0).then_some(given.nodes),
        time: time(given.seconds, "seconds")?,
        clock: time(given.clock_seconds, "clock_seconds")?.map(|time| Clock { time, increment, moves }),
        ponder: None,
        analyse: given.analyse != 0,
        multipv: given.multipv,
        root_moves: root_moves.iter().map(Into::into).collect(),
    };
    Ok(limits.or_default_time())
}

/// Makes an engine. It allocates its table at the first search, within that call's memory budget.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_engine_new(
    settings: *const boardcount_draughts_engine_options,
    engine: Option<&mut MaybeUninit<*mut boardcount_draughts_engine>>,
) -> boardcount_status {
    guard(|| {
        // SAFETY: the header's rule for options; every field takes any bytes.
        let (output, given) = (required(engine, "engine")?, unsafe { options(settings, "settings") }?);
        let mut engine = Engine::new();
        engine.set_skill(if given.skill == 0 { Engine::FULL_SKILL } else { given.skill })?;
        engine.set_seed(given.seed);
        engine.set_book(given.book != 0);
        engine.set_auto_tables(given.no_auto_tables == 0);
        if given.table_size != 0 {
            engine.set_table_size(Bytes(given.table_size));
        }
        // SAFETY: the tables are NULL or a live handle.
        engine.set_tables(unsafe { given.tables.as_ref() }.map(|tables| tables.0.clone()));
        give(output, boardcount_draughts_engine(engine));
        Ok(())
    })
}

/// Makes the engine forget all earlier searches.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_engine_new_game(
    engine: *mut boardcount_draughts_engine,
) -> boardcount_status {
    guard(|| {
        refuse_if_held(engine, "engine")?;
        // SAFETY: the header's rule for handles.
        required(unsafe { engine.as_mut() }, "engine")?.0.new_game();
        Ok(())
    })
}

/// Searches for the best move, and makes a result to be freed by the caller.
///
/// Unlike other calls, a search that a callback, the cancel token or the control's time limit stops still succeeds,
/// with the best move so far. On one thread, one limited only by depth or nodes always gives the same result.
/// From within a callback, another call on this engine fails with BOARDCOUNT_INVALID_ARGUMENT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_engine_search(
    engine: *mut boardcount_draughts_engine,
    board: *const boardcount_draughts_board,
    limits: *const boardcount_draughts_search_options,
    control: *const boardcount_control,
    result: Option<&mut MaybeUninit<*mut boardcount_draughts_search_result>>,
) -> boardcount_status {
    guard(|| {
        let output = required(result, "result")?;
        refuse_if_held(engine, "engine")?;
        // SAFETY: the header's rule for handles.
        let (player, board) = unsafe { (&mut required(engine.as_mut(), "engine")?.0, &copy_of(board, "board")?.0) };
        // SAFETY: the header's rule for options; every field takes any bytes.
        let (given, control) = unsafe { (options(limits, "options")?, read_control(control)?) };
        // SAFETY: the header's rule for arrays.
        let root_moves = unsafe { array(given.root_moves, given.root_move_count, "options->root_moves") }?;
        let (callback, user) = (given.on_iteration, User(given.iteration_user));
        let search = || {
            player.search_with(board, &read_limits(&given, root_moves)?, &control, &mut |searched| {
                let Some(callback) = callback else { return ControlFlow::Continue(()) };
                // A line that cannot be named fails the call below.
                let Ok(found) = boardcount_draughts_search_result::new(board, searched) else {
                    return ControlFlow::Break(());
                };
                // SAFETY: the caller's own function, on the calling thread, with pointers that outlive the call.
                found.lines().try_for_each(|info| flow(unsafe { callback(user.pointer(), info) }))
            })
        };
        // SAFETY: the engine is live, and is not used again.
        let searched = unsafe { holding(engine, search) }?;
        give(output, boardcount_draughts_search_result::new(board, &searched)?);
        Ok(())
    })
}

/// Frees an engine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_engine_free(engine: *mut boardcount_draughts_engine) {
    // SAFETY: the header's rule for handles.
    unsafe { free(engine) };
}

/// Finds every first move with which the side to move forces a win within plies, from 1 to 199, under the draw rules.
///
/// The search is exhaustive, so one line in the result proves a solution unique. Each line is the fastest win against
/// the longest defence, and the fastest comes first. Their nodes, depth and seconds are 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_board_solve(
    board: *const boardcount_draughts_board,
    plies: u32,
    control: *const boardcount_control,
    result: Option<&mut MaybeUninit<*mut boardcount_draughts_search_result>>,
) -> boardcount_status {
    guard(|| {
        let output = required(result, "result")?;
        // SAFETY: the header's rules for handles and for options.
        let (board, control) = unsafe { (&copy_of(board, "board")?.0, read_control(control)?) };
        let wins = SearchResult::default().after(&solve(board, plies, &control)?);
        give(output, boardcount_draughts_search_result::new(board, &wins)?);
        Ok(())
    })
}
