//! Exactly uniform random legal positions.
//!
//! Two exact methods take turns, with more effort each time, until one succeeds. [`Merger`] suits any board whose
//! constraints are loose or local. [`Guide`] suits any whose border has few states, as tight constraints ensure.

mod guide;
mod merger;

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::Board;
use crate::error::bail;
use crate::runtime::Job;
use crate::{Control, Result};
use guide::Guide;
use merger::Merger;

/// The first effort, in points drawn: for each point of the board, and at least.
const EFFORT_PER_POINT: u64 = 256;
const LEAST_EFFORT: u64 = 1 << 16;
/// A state of a guide costs as much as drawing this many points.
const EFFORT_PER_STATE: u64 = 8;

/// Draws legal positions of a board, each exactly as likely as any other. The same seed gives the same positions.
///
/// ```
/// use boardcount::{Control, Size, go};
/// let mut sampler = go::Sampler::new(&go::Board::new(Size::new(19, 19))?, 2016)?;
/// let position = sampler.draw(&Control::new())?;
/// assert!(position.is_legal() && position.free_points() == 0);
/// # Ok::<(), boardcount::Error>(())
/// ```
pub struct Sampler {
    board: Board,
    dice: Dice,
    merger: Merger,
    guide: Option<Guide>,
    effort: u64,
}

impl Sampler {
    /// The most points that the shorter side of the board can have.
    pub const MAX_SHORTER_SIDE: usize = 52;

    /// A sampler for `board`, which must have a legal position.
    pub fn new(board: &Board, seed: u64) -> Result<Self> {
        let size = board.size();
        if size.width.min(size.height) > Self::MAX_SHORTER_SIDE {
            bail!(
                InvalidArgument,
                "to sample a board, one side must be at most {}, not {size}",
                Self::MAX_SHORTER_SIDE
            );
        }
        board.require_legal()?;
        let (dice, effort) =
            (Dice(SeedableRng::seed_from_u64(seed)), LEAST_EFFORT.max(EFFORT_PER_POINT * size.area() as u64));
        Ok(Self { board: board.clone(), dice, merger: Merger::new(board), guide: None, effort })
    }

    /// The next position.
    pub fn draw(&mut self, control: &Control) -> Result<Board> {
        let (job, mut position) = (Job::new(control), self.board.clone());
        job.stage("drawing a position", 0);
        loop {
            if let Some(guide) = &self.guide {
                guide.draw(&mut self.dice, &mut position);
                return Ok(position);
            }
            // Giving up adds no bias: how long a draw takes does not depend on what it yields.
            if self.merger.draw(&job, &mut self.dice, self.effort, &mut position)? {
                return Ok(position);
            }
            self.guide = Guide::new(&job, &self.board, self.effort / EFFORT_PER_STATE)?;
            self.effort = self.effort.saturating_mul(4);
        }
    }
}

/// Unbiased random numbers, by a method that no release of a dependency can change.
struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn below(&mut self, bound: u64) -> u64 {
        // The draws from the last multiple of the bound on would favour low numbers.
        let end = u64::MAX - u64::MAX % bound;
        std::iter::repeat_with(|| self.0.next_u64()).find(|draw| *draw < end).unwrap_or(0) % bound
    }
}
