//! How often each point is empty, black or white.

use super::{Board, answers, pictures};
use crate::runtime::Job;
use crate::{Control, Result};

/// Each point's probabilities over all legal positions of a board.
#[derive(Clone, Debug, PartialEq)]
pub struct Occupancy {
    board: Board,
    probabilities: Vec<[f64; 3]>,
}

impl Occupancy {
    /// The board that was asked about.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// For each point, row by row: `[empty, black, white]`. All three are 0 off the board.
    pub fn probabilities(&self) -> &[[f64; 3]] {
        &self.probabilities
    }

    /// A heat map for each of empty, black and white.
    pub fn svg(&self) -> String {
        pictures::heat_maps(&self.board, &self.probabilities)
    }
}

/// Finds each point's probabilities as ratios of exact counts. A board with no legal position is refused.
///
/// ```
/// use boardcount::{Control, Size, go};
/// let occupancy = go::occupancy(&go::Board::new(Size::new(2, 1))?, &Control::new())?;
/// let [empty, black, white] = occupancy.probabilities()[0];
/// assert!((empty - 0.6).abs() < 1e-15 && black == white);
/// # Ok::<(), boardcount::Error>(())
/// ```
pub fn occupancy(board: &Board, control: &Control) -> Result<Occupancy> {
    board.require_legal()?;
    Ok(Occupancy { probabilities: answers::occupancy(&Job::new(control), board)?, board: board.clone() })
}
