//! The engine with its settings, as one end of a connection.

use super::message::SQUARES;
use crate::draughts::search::{Engine, Limits};
use crate::draughts::{Board, Grid, Variant};
use crate::error::bail;
use crate::{Control, Result, Size};

/// The engine as a follower.
pub struct Player {
    pub(super) engine: Engine,
    /// The variant's start position.
    pub(super) start: Board,
    pub(super) limits: Limits,
    pub(super) control: Control<'static>,
    /// The number of games so far.
    pub(super) games: u32,
}

pub(super) fn require_ten_by_ten(variant: &Variant) -> Result<()> {
    if variant.size != Size::new(10, 10) || Grid::new(variant)?.squares().len() != SQUARES {
        let Variant { name, size, .. } = variant;
        bail!(Unsupported, "DXP has only the {SQUARES} squares of 10x10, not those of {name} on {size}");
    }
    Ok(())
}

impl Player {
    /// A player of `variant`, which must have 50 squares. Each search keeps to `limits` as well as to the clock.
    ///
    /// The cancel token and a shared time limit of `control` end all play, and any wait for the other program.
    pub fn new(variant: Variant, mut engine: Engine, limits: Limits, control: &Control<'_>) -> Result<Self> {
        let (start, control) = (Board::new(variant)?, control.without_progress());
        require_ten_by_ten(&variant)?;
        engine.prepare(&start, &control)?;
        Ok(Self { engine, start, limits, control, games: 0 })
    }
}
