//! The tables of one variant, for the inner loop of an engine that has its own board.

use std::fmt;
use std::sync::Arc;

use super::build::{Materials, goals};
use super::move_limits::MoveLimits;
use super::prober::value_without_table;
use super::referee::legal_moves;
use super::tables::Renewal;
use super::{GameResult, Material, Prober, TableKind, Tables, Wdl};
use crate::draughts::movegen::{BitPosition, BitboardLayout, CompiledVariant, Spec, with_spec};
use crate::draughts::{Bitboards, Variant};
use crate::runtime::Job;
use crate::{Control, Result};

/// The tables of results and conversion distances that one variant had when this was made. Threads may share it.
///
/// ```
/// use boardcount::Control;
/// use boardcount::draughts::endgame::{Materials, Selection, TableKind, Tables, Wdl};
/// use boardcount::draughts::{Bitboards, Colour};
/// let (tables, english) = (Tables::in_memory(), "english".parse()?);
/// let selection = Selection { materials: Materials::UpTo(3), kind: TableKind::Results };
/// tables.build_selection(english, selection, &Control::new())?;
/// let database = tables.database(english)?;
/// let (white, black) = (1 << 13 | 1 << 14, 1 << 5);
/// assert_eq!(database.pieces(), 3);
/// assert_eq!(database.wdl(&Bitboards::new(white, black, white | black, Colour::White))?, Some(Wdl::Win));
/// # Ok::<(), boardcount::Error>(())
/// ```
#[derive(Clone)]
pub struct Database {
    prober: Arc<Prober>,
    layout: Arc<BitboardLayout>,
    pieces: usize,
}

impl Tables {
    /// The tables of `variant` for lookups by [`Bitboards`]. This only lists the folder: each file is opened when it is
    /// first needed.
    pub fn database(&self, variant: Variant) -> Result<Database> {
        // The tables lay their bits out in the same way.
        let layout = Arc::new(BitboardLayout::new(CompiledVariant::new(variant, 0)?)?);
        let prober = self.renew(&layout.compiled, Renewal::KeepUnchanged)?;
        let results = prober.cache(TableKind::Results);
        let is_complete = |pieces: &usize| {
            goals(&results.geometry, Materials::UpTo(*pieces))
                .is_ok_and(|all| all.iter().all(|each| results.table_len(*each).is_some()))
        };
        let pieces = (2..=results.most_pieces() as usize).take_while(is_complete).last().unwrap_or(0);
        Ok(Database { prober, layout, pieces })
    }
}

impl Database {
    /// Every position of up to so many pieces has a result. Some with more may have one too.
    pub fn pieces(&self) -> usize {
        self.pieces
    }

    /// The value of `position` when a capture has just restarted the counts toward a draw, or `None` without its table.
    pub fn wdl(&self, position: &Bitboards) -> Result<Option<Wdl>> {
        with_spec!(self.layout.compiled, spec => {
            self.prober.wdl(&Job::new(&Control::new()), spec, &self.layout.bit_position(position)?)
        })
    }

    /// The conversion distance of a `position` that is won or lost under the draw rules: the plies that the win takes
    /// of the count that runs. `None` for other positions, or without its table.
    pub fn conversion_distance(&self, position: &Bitboards) -> Result<Option<u32>> {
        with_spec!(self.layout.compiled, spec => {
            self.prober.conversion_distance(&Job::new(&Control::new()), spec, &self.layout.bit_position(position)?)
        })
    }
}

impl Prober {
    /// As [`Database::conversion_distance`].
    pub(super) fn conversion_distance<const N: usize>(
        &self,
        job: &Job<'_>,
        spec: &Spec<N>,
        position: &BitPosition<N>,
    ) -> Result<Option<u32>> {
        let Some(result) = self.wdl(job, spec, position)?.map(Wdl::result).filter(|result| *result != GameResult::Draw)
        else {
            return Ok(None);
        };
        if let Some(value) = value_without_table(spec, position) {
            return Ok(value.plies());
        }
        let limits = MoveLimits::new(spec, Material::of(position));
        if !spec.capturers(position).any() {
            return Ok(self.conversion_plies(job, &limits, position)?.map(u32::from));
        }
        let mut after_captures = Vec::new();
        for played in legal_moves(job, spec, position)?.iter() {
            let next = &spec.play(position, played);
            if self.wdl(job, spec, next)?.map(Wdl::result) == Some(-result) {
                let goes_on = next.own.any() && limits.goes_on_in(&MoveLimits::new(spec, Material::of(next)));
                after_captures.push(if goes_on { self.conversion_distance(job, spec, next)? } else { Some(0) });
            }
        }
        let Some(plies) = after_captures.into_iter().collect::<Option<Vec<_>>>() else { return Ok(None) };
        Ok(if result == GameResult::Win { plies.iter().min() } else { plies.iter().max() }.map(|plies| plies + 1))
    }
}

impl fmt::Debug for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Database").field("pieces", &self.pieces).finish_non_exhaustive()
    }
}
