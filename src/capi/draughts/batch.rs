//! Many games at once.

use std::mem::MaybeUninit;

use super::board::boardcount_draughts_board;
use super::moves::boardcount_draughts_move;
use crate::Result;
use crate::capi::boundary::{Failure, array, check_buffer, give, guard, guard_quick, options, required, write_array};
use crate::capi::control::{boardcount_control, read_control};
use crate::capi::reentry::copy_of;
use crate::capi::status::boardcount_status;
use crate::draughts::{Batch, PlayOptions, Playouts, playouts};
use crate::error::bail;

/// The planes of a game in a batch: white men, black men, white kings, black kings, and all 1 if Black is to move.
pub const BOARDCOUNT_DRAUGHTS_PLANES: u32 = 5;
const _: () = assert!(BOARDCOUNT_DRAUGHTS_PLANES as usize == Batch::PLANES);

/// Options for a batch or for playouts.
#[repr(C)]
pub struct boardcount_draughts_play_options {
    /// sizeof(boardcount_draughts_play_options).
    pub size: u32,
    /// A game that reaches so many plies is a draw. Default, and the most: 65535.
    pub max_plies: u32,
    /// The same seed gives the same random moves, on any number of threads.
    pub seed: u64,
}

/// # Safety
/// `given` is NULL or follows the header's rules.
unsafe fn read_options(given: *const boardcount_draughts_play_options) -> Result<PlayOptions> {
    // SAFETY: the caller's promise; every field takes any bytes.
    let boardcount_draughts_play_options { max_plies, seed, .. } = unsafe { options(given, "options") }?;
    match u16::try_from(max_plies) {
        Ok(0) => Ok(PlayOptions { seed, ..PlayOptions::default() }),
        Ok(max_plies) => Ok(PlayOptions { seed, max_plies }),
        Err(_) => bail!(InvalidArgument, "max_plies is at most {}, not {max_plies}", u16::MAX),
    }
}

/// The results of random games.
#[repr(C)]
pub struct boardcount_draughts_playouts {
    /// The games that White won.
    pub white_wins: u64,
    /// The drawn games.
    pub draws: u64,
    /// The games that Black won.
    pub black_wins: u64,
    /// The plies of all games together.
    pub plies: u64,
}

/// Plays so many games on from a board, under all its rules. Every legal move is as likely as any other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_board_playouts(
    board: *const boardcount_draughts_board,
    games: u64,
    options: *const boardcount_draughts_play_options,
    control: *const boardcount_control,
    results: Option<&mut MaybeUninit<boardcount_draughts_playouts>>,
) -> boardcount_status {
    guard(|| {
        let output = required(results, "results")?;
        // SAFETY: the header's rules for handles and options.
        let (board, options, control) =
            unsafe { (copy_of(board, "board")?, read_options(options)?, read_control(control)?) };
        let Playouts { white_wins, draws, black_wins, plies } = playouts(&board.0, games, &options, &control)?;
        output.write(boardcount_draughts_playouts { white_wins, draws, black_wins, plies });
        Ok(())
    })
}

/// Games that each make one whole move in a step, under all the variant's rules. One that ends starts again at once.
///
/// On a board of S played squares there are (S + 1) * S actions. That of a move is from * S + to - 1. If several
/// captures share a start and an end, the first keeps that action, and the others get the lowest actions that are
/// free, from 0. The order is by start, end, the rising list of captured squares, and crowning.
pub struct boardcount_draughts_batch(Batch);

/// The caller's arrays for what the games of a batch show. Each is filled with 0 and 1, unless it is NULL.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boardcount_draughts_observation {
    /// By game, plane, row and column, from White's top left.
    pub planes: *mut u8,
    /// At least games * BOARDCOUNT_DRAUGHTS_PLANES * height * width.
    pub planes_capacity: usize,
    /// By game and action: whether it is legal.
    pub legal_mask: *mut u8,
    /// At least games * actions.
    pub legal_mask_capacity: usize,
}

impl boardcount_draughts_observation {
    fn check(&self, batch: &Batch) -> Result<(), Failure> {
        let arrays = [
            (self.planes, self.planes_capacity, batch.planes_len()),
            (self.legal_mask, self.legal_mask_capacity, batch.mask_len()),
        ];
        let mut given = arrays.into_iter().filter(|(array, ..)| !array.is_null());
        given.try_for_each(|(array, capacity, needed)| check_buffer(array, capacity, needed, None))
    }

    /// # Safety
    /// [`check`](Self::check) has passed, and each array has its capacity.
    unsafe fn fill(&self, batch: &Batch) -> Result<()> {
        if !self.planes.is_null() {
            // SAFETY: the caller's promise.
            batch.write_planes(unsafe { std::slice::from_raw_parts_mut(self.planes, batch.planes_len()) })?;
        }
        if !self.legal_mask.is_null() {
            // SAFETY: the caller's promise.
            batch.write_legal_mask(unsafe { std::slice::from_raw_parts_mut(self.legal_mask, batch.mask_len()) })?;
        }
        Ok(())
    }
}

/// Makes so many games, which start from the position of a board with its counts toward a draw.
/// They must fit in the memory budget of control.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_batch_new(
    board: Option<&boardcount_draughts_board>,
    games: usize,
    options: *const boardcount_draughts_play_options,
    control: *const boardcount_control,
    batch: Option<&mut MaybeUninit<*mut boardcount_draughts_batch>>,
) -> boardcount_status {
    guard(|| {
        let (output, board) = (required(batch, "batch")?, &required(board, "board")?.0);
        // SAFETY: the header's rule for options.
        let (options, control) = unsafe { (read_options(options)?, read_control(control)?.without_progress()) };
        give(output, boardcount_draughts_batch(Batch::new(board, games, &options, &control)?));
        Ok(())
    })
}

/// The number of games.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_batch_games(batch: Option<&boardcount_draughts_batch>) -> usize {
    batch.map_or(0, |batch| batch.0.games())
}

/// The number of actions, legal or not.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_batch_actions(batch: Option<&boardcount_draughts_batch>) -> usize {
    batch.map_or(0, |batch| batch.0.action_count())
}

/// Fills the arrays of observation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_batch_observe(
    batch: Option<&boardcount_draughts_batch>,
    observation: Option<&boardcount_draughts_observation>,
) -> boardcount_status {
    guard_quick(|| {
        let (batch, observation) = (&required(batch, "batch")?.0, required(observation, "observation")?);
        observation.check(batch)?;
        // SAFETY: the header's rule for buffers.
        Ok(unsafe { observation.fill(batch) }?)
    })
}

/// Plays one action in each game. An illegal one fails with BOARDCOUNT_ILLEGAL and the number of its game.
///
/// actions, rewards and ends have count items, which is the number of games. A reward is for the side that moved: 1 if
/// it has won, -1 if it has lost, and else 0. observation then shows the games that go on, and the start for each that
/// has ended. rewards, ends and observation may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_batch_step(
    batch: Option<&mut boardcount_draughts_batch>,
    actions: *const i64,
    count: usize,
    rewards: *mut f32,
    ends: *mut bool,
    observation: Option<&boardcount_draughts_observation>,
) -> boardcount_status {
    guard(|| {
        let batch = &mut required(batch, "batch")?.0;
        observation.map_or(Ok(()), |observation| observation.check(batch))?;
        // SAFETY: each array that is not NULL has `count` items, or its capacity.
        unsafe {
            let results = batch.step(array(actions, count, "actions")?)?;
            if !rewards.is_null() {
                write_array(results.iter().map(|result| result.reward), rewards, count, None)?;
            }
            if !ends.is_null() {
                write_array(results.iter().map(|result| result.has_ended), ends, count, None)?;
            }
            Ok(observation.map_or(Ok(()), |observation| observation.fill(batch))?)
        }
    })
}

/// Draws a legal action for each game, each as likely as any other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_batch_random_actions(
    batch: Option<&mut boardcount_draughts_batch>,
    buffer: *mut i64,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> boardcount_status {
    // SAFETY: the header's rule for buffers.
    guard_quick(|| unsafe { write_array(required(batch, "batch")?.0.random_actions(), buffer, capacity, length) })
}

/// Takes every game back to the start.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_batch_reset(batch: Option<&mut boardcount_draughts_batch>) -> boardcount_status {
    guard(|| Ok(required(batch, "batch")?.0.reset()?))
}

/// The move of an action that is legal in the game with this index.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_batch_move(
    batch: Option<&boardcount_draughts_batch>,
    index: usize,
    action: i64,
    found: Option<&mut MaybeUninit<boardcount_draughts_move>>,
) -> boardcount_status {
    guard_quick(|| {
        required(found, "found")?.write(required(batch, "batch")?.0.decode(index, action)?.into());
        Ok(())
    })
}

/// The action of a move that is legal in the game with this index.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_batch_action(
    batch: Option<&boardcount_draughts_batch>,
    index: usize,
    played: Option<&boardcount_draughts_move>,
    action: Option<&mut MaybeUninit<i64>>,
) -> boardcount_status {
    guard_quick(|| {
        let (batch, played) = (required(batch, "batch")?, required(played, "played")?);
        required(action, "action")?.write(batch.0.encode(index, &played.into())?);
        Ok(())
    })
}

/// Makes a board with the position and the counters of the game with this index, but without its history.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_batch_board(
    batch: Option<&boardcount_draughts_batch>,
    index: usize,
    board: Option<&mut MaybeUninit<*mut boardcount_draughts_board>>,
) -> boardcount_status {
    guard(|| {
        give(required(board, "board")?, boardcount_draughts_board(required(batch, "batch")?.0.board(index)?));
        Ok(())
    })
}

/// Frees a batch.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_batch_free(batch: Option<Box<boardcount_draughts_batch>>) {
    drop(batch);
}
