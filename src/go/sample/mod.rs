//! Exactly uniform random legal positions.
//!
//! There are two exact methods. [`Chain`] suits any board whose constraints are loose or local, and [`Guide`] any whose
//! border has few states, as tight constraints ensure. Each is tried in turn, with more effort each time, until one
//! proves fit. No trial yields a position, so the choice cannot bias them.

mod chain;
mod dice;
mod guide;

use super::Board;
use crate::runtime::Job;
use crate::{Control, Result};
use chain::Chain;
use dice::Dice;
use guide::Guide;

/// The first effort, in rounds of the chain. Open boards of any size need fewer.
const FIRST_ROUNDS: usize = 64;
const EFFORT_GROWTH: usize = 4;
/// A state of a guide costs as much as a round does at this many points.
const POINTS_PER_STATE: usize = 4;

enum Method {
    Chain { chain: Chain, rounds: usize },
    Guide(Guide),
}

impl Method {
    fn choose(job: &Job, board: &Board, dice: &mut Dice) -> Result<Self> {
        let (mut chain, mut most_rounds) = (Chain::new(board), FIRST_ROUNDS);
        loop {
            if let Some(rounds) = chain.trial(job, dice, most_rounds)? {
                return Ok(Self::Chain { chain, rounds });
            }
            let most_states = most_rounds.saturating_mul(board.size().area()) / POINTS_PER_STATE;
            if let Some(guide) = Guide::new(job, board, most_states)? {
                return Ok(Self::Guide(guide));
            }
            most_rounds = most_rounds.saturating_mul(EFFORT_GROWTH);
        }
    }
}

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
    /// Chosen by the first draw, which can be cancelled.
    method: Option<Method>,
}

impl Sampler {
    /// A sampler for `board`, which must have a legal position.
    pub fn new(board: &Board, seed: u64) -> Result<Self> {
        board.require_legal()?;
        Ok(Self { board: board.clone(), dice: Dice::new(seed), method: None })
    }

    /// The next position.
    pub fn draw(&mut self, control: &Control) -> Result<Board> {
        let job = Job::new(control);
        job.stage("drawing a position", 0);
        self.next_position(&job)
    }

    /// Hands the next `count` positions to `take`, as one job with one time limit.
    pub fn draw_many(
        &mut self,
        count: u64,
        control: &Control,
        mut take: impl FnMut(Board) -> Result<()>,
    ) -> Result<()> {
        let job = Job::new(control);
        job.stage("drawing positions", count);
        (0..count).try_for_each(|_| {
            take(self.next_position(&job)?)?;
            job.advance(1)
        })
    }

    fn next_position(&mut self, job: &Job) -> Result<Board> {
        let method = match &mut self.method {
            Some(method) => method,
            unchosen => unchosen.insert(Method::choose(job, &self.board, &mut self.dice)?),
        };
        let mut position = self.board.clone();
        match method {
            Method::Chain { chain, rounds } => chain.draw(job, &mut self.dice, *rounds, &mut position)?,
            Method::Guide(guide) => guide.draw(&mut self.dice, &mut position),
        }
        Ok(position)
    }
}
