//! The size of the classic method's largest table.

use rustc_hash::FxHashSet;

use super::Point;
use super::classic::{Site, State};
use crate::error::{bail, error};
use crate::runtime::{Job, Reservation};
use crate::{Control, Result, Size};

/// Each further column multiplies the states by about this much.
const GROWTH_PER_COLUMN: f64 = 4.4;
/// Three hash sets at once, which are over a third full.
const BYTES_PER_STATE: f64 = 3.0 * 17.0 * 2.0;
const STATES_PER_CHECK: usize = 1 << 14;

/// The "max number of border states" that Farnebäck's program prints for a border of `size.width` points and
/// `size.height` rows: the most states that occur after any point, with both colourings counted.
///
/// It lists those states, which takes much longer than [`count`](super::count).
///
/// ```
/// use boardcount::{Control, Size, go};
/// assert_eq!(go::border_states(Size::new(5, 5), &Control::new())?, 1197);
/// # Ok::<(), boardcount::Error>(())
/// ```
pub fn border_states(size: Size, control: &Control) -> Result<u64> {
    let Size { width: width @ 1..=State::WIDEST, height: height @ 1.. } = size else {
        bail!(
            InvalidArgument,
            "border states need a width of 1 to {}, not {size}: try it the other way round",
            State::WIDEST
        );
    };
    let job = Job::new(control);
    let _memory = reserve(&job, size)?;
    job.stage("listing border states", (width * height) as u64);

    // Doubling the first row changes no state, so each row has all the states of the row before.
    // Only the new ones have to be carried on, until the last row shows how many there are after each point.
    let (mut reached, mut new) = (FxHashSet::default(), FxHashSet::from_iter([State::default()]));
    for row in 0..height - 1 {
        new = add_row(&job, new, width, row > 0)?.0;
        new.retain(|state| !reached.contains(state));
        if new.is_empty() {
            break;
        }
        grow(&mut reached, new.len())?;
        reached.extend(&new);
    }
    let start = if height > 1 {
        drop(new);
        reached
    } else {
        new
    };
    // Every state but the empty one also stands for its colour swap.
    Ok(2 * add_row(&job, start, width, height > 1)?.1 as u64 - 1)
}

fn reserve<'a>(job: &'a Job, size: Size) -> Result<Reservation<'a>> {
    let growth = if size.height == 1 { 3.0 } else { GROWTH_PER_COLUMN };
    let states = 0.25 * growth.powi(size.width as i32) + 1000.0;
    job.reserve((states * BYTES_PER_STATE) as u64, format_args!("listing the states of a border of {}", size.width))
}

/// The states after another row, and the most that there were after any of its points.
fn add_row(
    job: &Job,
    mut states: FxHashSet<State>,
    width: usize,
    has_above: bool,
) -> Result<(FxHashSet<State>, usize)> {
    let mut most = 0;
    for column in 0..width {
        let (site, mut next) = (Site { column, has_above, has_before: column > 0 }, FxHashSet::default());
        grow(&mut next, states.len())?;
        for (index, state) in states.into_iter().enumerate() {
            if index % STATES_PER_CHECK == 0 {
                job.check()?;
            }
            grow(&mut next, Point::COLOURS.len())?;
            for state in Point::COLOURS.into_iter().filter_map(|point| state.after(site, point)) {
                next.insert(state.normalised());
            }
        }
        (most, states) = (most.max(next.len()), next);
        job.advance(1)?;
    }
    Ok((states, most))
}

fn grow(states: &mut FxHashSet<State>, more: usize) -> Result<()> {
    states.try_reserve(more).map_err(|cause| error!(OutOfMemory, "cannot hold the border states: {cause}"))
}
