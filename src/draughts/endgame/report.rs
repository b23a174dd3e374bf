//! What a table says about its material as a whole.

use super::cache::TableCache;
use super::material::{Material, position_of};
use super::numbering::EntryIndex;
use super::summary::Summary;
use super::{TableKind, counts};
use crate::Result;
use crate::draughts::bits::WIDEST;
use crate::draughts::{Board, Colour};
use crate::error::error;
use crate::runtime::Job;

/// The results of one material.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The pieces.
    pub material: Material,
    /// The kind of its table.
    pub kind: TableKind,
    /// The results with White to move, as White sees them.
    pub white_to_move: Statistics,
    /// The results with Black to move, as Black sees them.
    pub black_to_move: Statistics,
    /// The size of the table in bytes, which serves both sides to move.
    pub bytes: u64,
}

/// The results for one side to move. Positions with a capture pending count, and symmetric ones count apart. No count
/// runs in them, neither toward a draw nor of a king's moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// The number of positions.
    pub positions: u64,
    /// Those that the side to move wins if there are no draw rules.
    pub wins: u64,
    /// Those that neither side can win.
    pub draws: u64,
    /// Those that the side to move loses if there are no draw rules.
    pub losses: u64,
    /// The longest win, if there is a win. A table of results has no lengths.
    pub longest: Option<LongestWin>,
    /// What the draw rules change. A distance table does not know.
    pub draw_rules: Option<DrawRuleEffect>,
    /// The positions in which the side to move has no capture, without draw rules. A distance table does not know.
    pub quiet: Option<ResultCounts>,
}

/// Some positions by their result for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct ResultCounts {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

/// What the draw rules make of the positions with one side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DrawRuleEffect {
    /// The results under the draw rules.
    pub results: ResultCounts,
    /// The wins that the limit of a small ending takes away, here or later in the game, even if the other limit would
    /// too.
    pub wins_taken_by_endings: u64,
    /// The other wins that are taken away, by the limit on moves without progress.
    pub wins_taken_by_no_progress: u64,
}

/// The wins that take longest.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LongestWin {
    /// Their distance to win, or their conversion distance in a table of those.
    pub plies: u32,
    /// How many there are.
    pub positions: u64,
    /// One of them.
    pub fen: String,
}

impl Report {
    /// Reads the report of `material` from its table.
    pub(super) fn read(job: &Job<'_>, cache: &TableCache, board: &Board, material: Material) -> Result<Self> {
        let (geometry, kind, stored) = (&*cache.geometry, cache.identity.kind, cache.geometry.stored(material));
        let table = cache.get(job, stored)?;
        let statistics = |mover: Colour| {
            let map = geometry.flip_if(geometry.is_stored_flipped(material, mover));
            let summary = table.summaries()[map.colour(mover) as usize];
            let fen = || {
                let pieces = EntryIndex::new(geometry, stored)?
                    .pieces::<WIDEST>(&geometry.for_entries, summary.example as usize);
                let position = geometry.compiled.public_position(&position_of(&map.pieces(&pieces), mover));
                let mut example = board.clone();
                example.set_position(&position).ok().map(|()| example.fen())
            };
            Statistics::new(u64::try_from(counts::positions(board.grid(), material)).ok()?, &summary, kind, fen)
        };
        let inconsistent = || {
            let name = cache.identity.file_name(stored);
            error!(CorruptFile, "{name}: the table is damaged: its summary does not fit its material")
        };
        let (white_to_move, black_to_move) =
            statistics(Colour::White).zip(statistics(Colour::Black)).ok_or_else(inconsistent)?;
        Ok(Self { material, kind, white_to_move, black_to_move, bytes: table.len() })
    }
}

impl Statistics {
    /// `None` if the numbers do not add up. `fen` gives the summary's example.
    fn new(positions: u64, summary: &Summary, kind: TableKind, fen: impl Fn() -> Option<String>) -> Option<Self> {
        let counts = |all: u64, wins, losses| {
            Some(ResultCounts { wins, draws: all.checked_sub(wins)?.checked_sub(losses)?, losses })
        };
        let ResultCounts { wins, draws, losses } = counts(positions, summary.wins, summary.losses)?;
        let mut statistics = Self { positions, wins, draws, losses, longest: None, draw_rules: None, quiet: None };
        if let Some(plies) = (summary.longest as u32).checked_sub(1) {
            statistics.longest = Some(LongestWin { plies, positions: summary.longest_count, fen: fen()? });
        }
        if kind != TableKind::Distance {
            statistics.quiet = Some(counts(summary.quiet[0], summary.quiet[1], summary.quiet[2])?);
            statistics.draw_rules = Some(DrawRuleEffect {
                results: counts(
                    positions,
                    wins.checked_sub(summary.cursed[0])?,
                    losses.checked_sub(summary.cursed[1])?,
                )?,
                wins_taken_by_endings: summary.cursed_by_ending[0],
                wins_taken_by_no_progress: summary.cursed[0].checked_sub(summary.cursed_by_ending[0])?,
            });
        }
        Some(statistics)
    }
}
