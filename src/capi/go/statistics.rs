//! What legal Go positions look like: their stones, their points, and samples.

use std::collections::BTreeMap;
use std::mem::MaybeUninit;

use super::board::boardcount_go_board;
use crate::BigUint;
use crate::capi::boundary::{give, guard, refuse_null, required, write_optional};
use crate::capi::control::{boardcount_control, read_control};
use crate::capi::reentry::{copy_of, free, holding, refuse_if_held};
use crate::capi::results::{boardcount_count, boardcount_text};
use crate::capi::status::boardcount_status;
use crate::go::{self, Occupancy, Sampler, StoneCounts};

/// The numbers of legal Go positions with 0, 1, 2, ... stones.
pub struct boardcount_go_stones {
    table: StoneCounts,
    /// The counts that are not 0, by number of stones. A board with many fixed stones has far more that are.
    counts: BTreeMap<usize, boardcount_count>,
    zero: boardcount_count,
}

impl From<StoneCounts> for boardcount_go_stones {
    fn from(table: StoneCounts) -> Self {
        let counts = table.counts().iter().enumerate().filter(|(_, count)| **count != BigUint::ZERO);
        let counts = counts.map(|(stones, count)| (stones, count.clone().into())).collect();
        Self { table, counts, zero: BigUint::ZERO.into() }
    }
}

/// The numbers of legal Go positions by their numbers of black and of white stones.
pub struct boardcount_go_colours(Vec<(u32, u32, boardcount_count)>);

/// Each point's probabilities over all legal positions of a Go board.
pub struct boardcount_go_occupancy(Occupancy);

/// A seeded source of legal Go positions, each exactly as likely as any other.
pub struct boardcount_go_sampler(Sampler);

/// Counts the legal positions of a board by their number of stones, fixed ones included.
/// It takes a few hundred times as long as boardcount_go_count. control may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_go_stones_new(
    board: *const boardcount_go_board,
    control: *const boardcount_control,
    stones: Option<&mut MaybeUninit<*mut boardcount_go_stones>>,
) -> boardcount_status {
    guard(|| {
        let stones = required(stones, "stones")?;
        // SAFETY: the header's rules for handles and options.
        let (board, control) = unsafe { (copy_of(board, "board")?, read_control(control)?) };
        give(stones, go::count_by_stones(&board.0, &control)?.into());
        Ok(())
    })
}

/// The number of counts: one more than the most stones that the board can hold.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_go_stones_length(stones: Option<&boardcount_go_stones>) -> usize {
    stones.map_or(0, |stones| stones.table.counts().len())
}

/// The legal positions with number stones, or NULL if that is not below the length.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_go_stones_get(
    stones: Option<&boardcount_go_stones>,
    number: usize,
) -> Option<&boardcount_count> {
    let stones = stones.filter(|stones| number < stones.table.counts().len())?;
    Some(stones.counts.get(&number).unwrap_or(&stones.zero))
}

/// A bar chart of the counts.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_go_stones_svg(
    stones: Option<&boardcount_go_stones>,
    svg: Option<&mut MaybeUninit<*mut boardcount_text>>,
) -> boardcount_status {
    guard(|| {
        give(required(svg, "svg")?, required(stones, "stones")?.table.svg().into());
        Ok(())
    })
}

/// Frees the table, with the counts that it lent.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_go_stones_free(stones: Option<Box<boardcount_go_stones>>) {
    drop(stones);
}

/// Counts the legal positions of a board by their numbers of black and of white stones, fixed ones included.
/// It sweeps the board about once for each pair of those numbers. control may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_go_colours_new(
    board: *const boardcount_go_board,
    control: *const boardcount_control,
    colours: Option<&mut MaybeUninit<*mut boardcount_go_colours>>,
) -> boardcount_status {
    guard(|| {
        let colours = required(colours, "colours")?;
        // SAFETY: the header's rules for handles and options.
        let (board, control) = unsafe { (copy_of(board, "board")?, read_control(control)?) };
        let table = go::count_by_colours(&board.0, &control)?;
        let entries = table.iter().map(|(black, white, count)| (black as u32, white as u32, count.clone().into()));
        give(colours, boardcount_go_colours(entries.collect()));
        Ok(())
    })
}

/// The number of entries: one for each count that is not 0. They are ordered by black stones and then by white ones.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_go_colours_length(colours: Option<&boardcount_go_colours>) -> usize {
    colours.map_or(0, |colours| colours.0.len())
}

/// The count of an entry, or NULL if index is not below the length.
/// black and white receive its numbers of stones, and may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_go_colours_get<'a>(
    colours: Option<&'a boardcount_go_colours>,
    index: usize,
    black: Option<&mut MaybeUninit<u32>>,
    white: Option<&mut MaybeUninit<u32>>,
) -> Option<&'a boardcount_count> {
    let (black_stones, white_stones, count) = colours?.0.get(index)?;
    write_optional(black, *black_stones);
    write_optional(white, *white_stones);
    Some(count)
}

/// Frees the table, with the counts that it lent.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_go_colours_free(colours: Option<Box<boardcount_go_colours>>) {
    drop(colours);
}

/// Finds each point's probabilities, as ratios of exact counts.
/// A board with no legal position is BOARDCOUNT_ILLEGAL. control may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_go_occupancy_new(
    board: *const boardcount_go_board,
    control: *const boardcount_control,
    occupancy: Option<&mut MaybeUninit<*mut boardcount_go_occupancy>>,
) -> boardcount_status {
    guard(|| {
        let occupancy = required(occupancy, "occupancy")?;
        // SAFETY: the header's rules for handles and options.
        let (board, control) = unsafe { (copy_of(board, "board")?, read_control(control)?) };
        give(occupancy, boardcount_go_occupancy(go::occupancy(&board.0, &control)?));
        Ok(())
    })
}

/// Three numbers for each point, row by row: its probabilities of being empty, black and white.
/// Those of (x, y) start at 3 * (y * width + x). All three are 0 off the board.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_go_occupancy_probabilities(occupancy: Option<&boardcount_go_occupancy>) -> *const f64 {
    occupancy.map_or(std::ptr::null(), |occupancy| occupancy.0.probabilities().as_flattened().as_ptr())
}

/// A heat map for each of empty, black and white.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_go_occupancy_svg(
    occupancy: Option<&boardcount_go_occupancy>,
    svg: Option<&mut MaybeUninit<*mut boardcount_text>>,
) -> boardcount_status {
    guard(|| {
        give(required(svg, "svg")?, required(occupancy, "occupancy")?.0.svg().into());
        Ok(())
    })
}

/// Frees the probabilities.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_go_occupancy_free(occupancy: Option<Box<boardcount_go_occupancy>>) {
    drop(occupancy);
}

/// Makes a sampler for a copy of a board. The same seed gives the same positions.
/// A board with no legal position is BOARDCOUNT_ILLEGAL.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_go_sampler_new(
    board: Option<&boardcount_go_board>,
    seed: u64,
    sampler: Option<&mut MaybeUninit<*mut boardcount_go_sampler>>,
) -> boardcount_status {
    guard(|| {
        give(required(sampler, "sampler")?, boardcount_go_sampler(Sampler::new(&required(board, "board")?.0, seed)?));
        Ok(())
    })
}

/// Draws the next position, as a new board with no free point. control may be NULL.
/// After a draw that fails, the next one gives the position that was missed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_go_sampler_draw(
    sampler: *mut boardcount_go_sampler,
    control: *const boardcount_control,
    position: Option<&mut MaybeUninit<*mut boardcount_go_board>>,
) -> boardcount_status {
    guard(|| {
        // SAFETY: the header's rules for options.
        let (position, control) = (required(position, "position")?, unsafe { read_control(control) }?);
        refuse_null(sampler, "sampler")?;
        refuse_if_held(sampler, "sampler")?;
        // SAFETY: the header's rule for handles. While the sampler is held, no callback can use it or free it.
        give(position, boardcount_go_board(unsafe { holding(sampler, || (*sampler).0.draw(&control)) }?));
        Ok(())
    })
}

/// Frees a sampler.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_go_sampler_free(sampler: *mut boardcount_go_sampler) {
    // SAFETY: the header's rule for handles.
    unsafe { free(sampler) };
}
