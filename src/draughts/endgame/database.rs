//! The tables of one variant, for the inner loop of an engine that has its own board.

use std::fmt;
use std::sync::Arc;

use super::build::{Materials, goals};
use super::tables::Renewal;
use super::{Prober, TableKind, Tables, Wdl};
use crate::draughts::movegen::{BitboardLayout, CompiledVariant, with_spec};
use crate::draughts::{Bitboards, Variant};
use crate::error::bail;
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
    /// first needed. It fails if all of them are distance tables, which a database does not read.
    pub fn database(&self, variant: Variant) -> Result<Database> {
        // The tables lay their bits out in the same way.
        let layout = Arc::new(BitboardLayout::new(CompiledVariant::new(variant, 0)?)?);
        let prober = self.renew(&layout.compiled, Renewal::KeepUnchanged)?;
        if prober.most_pieces() > 0 && !prober.has_results() {
            bail!(InvalidArgument, "these tables hold only distances: a database needs the kind results or conversion");
        }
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

impl fmt::Debug for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Database").field("pieces", &self.pieces).finish_non_exhaustive()
    }
}
