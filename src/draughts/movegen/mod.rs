//! The move generator, for every variant and board.
//!
//! It works on bitboards: one shift moves all pieces a step at once. A variant is first *compiled* to the shifts and
//! masks of its board. Quiet moves then come straight from those, and captures from a depth-first search.

mod bit_position;
mod bitboard_layout;
mod captures;
mod classify;
mod compiled;
pub(crate) mod constants;
pub(crate) mod king_moves;
pub(crate) mod short_captures;
mod spec;
mod steps;

use std::time::Duration;

use super::bits::{Bit, Bitboard};
use super::variant::Duplicates;
use crate::runtime::Job;
use crate::{Control, Result};
pub(crate) use bit_position::{BitMove, BitPosition};
pub(crate) use bitboard_layout::BitboardLayout;
use captures::CaptureSearch;
pub(crate) use compiled::{AnySpec, CompiledKey, CompiledVariant, HAS_MIDDLE_WIDTHS, with_spec};
pub(crate) use spec::{Direction, MAX_AXES, MoveMasks, QUIET_AXES, Spec, direction};

/// A list of any length, which allocates only when it outgrows nearly every real position.
pub(crate) type MoveList<const N: usize> = smallvec::SmallVec<[BitMove<N>; 128]>;

/// The squares on which a capturing piece lands, in order.
pub(crate) type Route = Vec<Bit>;

/// Whose time and memory a long capture search uses.
///
/// On a large board a lattice of men gives a king more capture routes than can ever be listed. An ordinary position is
/// done long before the budget is looked at.
#[derive(Clone, Copy)]
pub(crate) enum Budget<'a> {
    /// That of a running job.
    Job(&'a Job<'a>),
    /// That of a running job, which must also stop when the function fails, as an engine does on its own clock.
    JobAndCheck(&'a Job<'a>, &'a dyn Fn() -> Result<()>),
    /// That of one short call, which becomes a job with a default time limit only if it turns out long.
    Call(&'a Control<'a>),
}

impl Budget<'_> {
    /// The time limit of a call whose control has none.
    pub(crate) const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);
}

/// Lists legal moves. It fails only if a vast number of capture routes exhausts its budget.
#[derive(Clone, Copy)]
pub(crate) struct Generator<'a, const N: usize> {
    pub spec: &'a Spec<N>,
    pub duplicates: Duplicates,
    pub budget: Budget<'a>,
}

impl<'a, const N: usize> Generator<'a, N> {
    /// A generator that drops duplicates.
    pub(crate) fn new(spec: &'a Spec<N>, budget: Budget<'a>) -> Self {
        Self { spec, duplicates: Duplicates::Drop, budget }
    }

    /// Appends the legal moves to `moves`.
    #[inline]
    pub(crate) fn generate(&self, position: &BitPosition<N>, moves: &mut MoveList<N>) -> Result<()> {
        self.generate_at_least(position.own, position, moves)
    }

    /// Appends legal moves to `moves`: all those of `pieces`, and any other captures.
    #[inline(always)]
    pub(crate) fn generate_at_least(
        &self,
        pieces: Bitboard<N>,
        position: &BitPosition<N>,
        moves: &mut MoveList<N>,
    ) -> Result<()> {
        let position = &self.spec.in_play(*position);
        let capturers = self.spec.capturers(position);
        if capturers.any() {
            return self.generate_captures(position, capturers, moves);
        }
        self.spec.for_each_quiet_move_of(pieces, position, |quiet| moves.push(quiet));
        Ok(())
    }

    /// Appends the legal captures. Most are single jumps by men, which need no search.
    #[inline(never)]
    fn generate_captures(
        &self,
        position: &BitPosition<N>,
        capturers: Bitboard<N>,
        moves: &mut MoveList<N>,
    ) -> Result<()> {
        if (capturers & position.kings).any() || self.spec.first_jumps(position).need_search != 0 {
            return CaptureSearch::run(self, position, capturers, moves, None);
        }
        self.spec.for_each_first_jump_of(capturers, position, |jump| moves.push(jump));
        Ok(())
    }

    #[inline]
    pub(crate) fn is_legal(&self, position: &BitPosition<N>, candidate: &BitMove<N>) -> Result<bool> {
        let position = &self.spec.in_play(*position);
        let capturers = self.spec.capturers(position);
        if !capturers.any() {
            let mut found = false;
            self.spec.for_each_quiet_move_of(Bitboard::single(candidate.from), position, |quiet| {
                found |= quiet == *candidate
            });
            return Ok(found);
        }
        let mut moves = MoveList::new();
        self.generate_captures(position, capturers, &mut moves)?;
        Ok(moves.contains(candidate))
    }

    /// The legal captures, each with its route.
    pub(crate) fn routes(&self, position: &BitPosition<N>) -> Result<Vec<(BitMove<N>, Route)>> {
        let position = &self.spec.in_play(*position);
        let (mut moves, mut routes) = (MoveList::new(), Vec::new());
        CaptureSearch::run(self, position, self.spec.capturers(position), &mut moves, Some(&mut routes))?;
        Ok(moves.into_iter().zip(routes).collect())
    }
}
