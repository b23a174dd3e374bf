//! The tables of one variant, for the inner loop of an engine that has its own board.

use std::fmt;
use std::sync::Arc;

use super::build::{Materials, goals};
use super::move_limits::MoveLimits;
use super::prober::value_without_table;
use super::referee::legal_moves;
use super::tables::Renewal;
use super::{GameResult, Material, Prober, TableKind, Tables, Wdl};
use crate::draughts::bits::Bitboard;
use crate::draughts::movegen::king_moves::{BitKingMoveCount, KING_MOVE_LIMIT};
use crate::draughts::movegen::{BitPosition, CompiledVariant, Spec, with_spec};
use crate::draughts::{Bitboards, Colour, Square, Variant};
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
    pieces: usize,
}

impl Tables {
    /// The tables of `variant` for lookups by [`Bitboards`]. This only lists the folder: each file is opened when it is
    /// first needed.
    pub fn database(&self, variant: Variant) -> Result<Database> {
        let compiled = &CompiledVariant::new(variant, 0)?;
        if compiled.grid.squares().len() > Bitboards::MAX_SQUARES {
            let (size, squares) = (variant.size, compiled.grid.squares().len());
            bail!(Unsupported, "bitboards hold {} squares, and {size} has {squares}", Bitboards::MAX_SQUARES);
        }
        let prober = self.renew(compiled, Renewal::KeepUnchanged)?;
        let results = prober.cache(TableKind::Results);
        let is_complete = |pieces: &usize| {
            goals(&results.geometry, Materials::UpTo(*pieces))
                .is_ok_and(|all| all.iter().all(|each| results.table_len(*each).is_some()))
        };
        let pieces = (2..=results.most_pieces() as usize).take_while(is_complete).last().unwrap_or(0);
        Ok(Database { prober, pieces })
    }
}

impl Database {
    /// Every position of up to so many pieces has a result. Some with more may have one too.
    pub fn pieces(&self) -> usize {
        self.pieces
    }

    /// The value of `position` when a capture has just restarted the counts toward a draw, or `None` without its table.
    pub fn wdl(&self, position: &Bitboards) -> Result<Option<Wdl>> {
        let (control, compiled) = (&Control::new(), &self.prober.cache(TableKind::Results).geometry.compiled);
        with_spec!(compiled, spec => {
            self.prober.wdl(&Job::new(control), spec, &bit_position(compiled, spec, position)?)
        })
    }

    /// The conversion distance of a `position` that is won or lost under the draw rules: the plies that the win takes
    /// of the count that runs. `None` for other positions, or without its table.
    pub fn conversion_distance(&self, position: &Bitboards) -> Result<Option<u32>> {
        let (control, compiled) = (&Control::new(), &self.prober.cache(TableKind::Results).geometry.compiled);
        with_spec!(compiled, spec => {
            self.prober.conversion_distance(&Job::new(control), spec, &bit_position(compiled, spec, position)?)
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

/// `position` in the layout of `compiled`, or the reason why it is impossible.
#[inline(always)]
fn bit_position<const N: usize>(
    compiled: &CompiledVariant,
    spec: &Spec<N>,
    position: &Bitboards,
) -> Result<BitPosition<N>> {
    let Bitboards { white, black, kings, mover, king_moves } = *position;
    let squares = compiled.grid.squares().len();
    if (white | black).checked_shr(squares as u32).is_some_and(|beyond| beyond != 0) {
        bail!(Illegal, "square {} is not on the board, which has {squares}", (white | black).ilog2() + 1);
    }
    if white & black != 0 || kings & !(white | black) != 0 {
        let (fault, on) = if white & black != 0 {
            ("has both colours", white & black)
        } else {
            ("has a king of no colour", kings & !(white | black))
        };
        bail!(Illegal, "square {} {fault}", on.trailing_zeros() + 1);
    }
    let mut pieces = [Bitboard::EMPTY; 3];
    for index in Bitboard([white | black]).bits() {
        let square = Bitboard::single(compiled.bit(Square::new(index + 1)));
        for (set, word) in pieces.iter_mut().zip([white, black, kings]) {
            *set |= square.when(word >> index & 1 != 0);
        }
    }
    let uncrowned = ((pieces[0] & spec.crowning_rows[0]) | (pieces[1] & spec.crowning_rows[1])) - pieces[2];
    if uncrowned.any() {
        bail!(Illegal, "the man on square {} stands on its crowning row", compiled.square(uncrowned.first()));
    }
    let mut found = BitPosition {
        own: pieces[mover as usize],
        opponent: pieces[mover.opponent() as usize],
        kings: pieces[2],
        ..BitPosition::empty(mover)
    };
    for (side, count) in Colour::BOTH.into_iter().zip(king_moves) {
        let Some(count) = count else { continue };
        let king = compiled.checked_bit(count.king).filter(|king| (found.pieces(side) & found.kings).has(*king));
        match king.filter(|_| spec.rules.king_move_limit && (1..=KING_MOVE_LIMIT).contains(&count.moves)) {
            Some(king) => found.add_king_move_count(side, BitKingMoveCount { king, moves: count.moves }),
            None => {
                bail!(Illegal, "no king of {side} on square {} can have a count of {} moves", count.king, count.moves)
            }
        }
    }
    Ok(found)
}

impl fmt::Debug for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Database").field("pieces", &self.pieces).finish_non_exhaustive()
    }
}
