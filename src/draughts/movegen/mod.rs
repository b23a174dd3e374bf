//! The move generator, for every variant and width.

mod captures;
mod patience;
mod reach;

use super::bits::{Bit, Bitboard};
use super::position::{BitMove, Position};
use super::rules::Duplicates;
use super::spec::Spec;
use crate::Result;
use captures::CaptureSearch;
pub(crate) use patience::{LazyJob, Watch};

/// A list of any length, which allocates only when it outgrows nearly every real position.
pub(crate) type MoveList<const N: usize> = smallvec::SmallVec<[BitMove<N>; 128]>;

/// The squares on which a capturing piece lands, in order.
pub(crate) type Route = Vec<Bit>;

/// Lists legal moves. It can fail only in positions with a vast number of capture routes, when `watch` says so.
#[derive(Clone, Copy)]
pub(crate) struct Generator<'a, const N: usize> {
    pub spec: &'a Spec<N>,
    pub duplicates: Duplicates,
    pub watch: &'a dyn Watch,
}

impl<'a, const N: usize> Generator<'a, N> {
    pub(crate) fn new(spec: &'a Spec<N>, watch: &'a dyn Watch) -> Self {
        Self { spec, duplicates: Duplicates::Drop, watch }
    }

    /// Appends the legal moves to `moves`.
    #[inline]
    pub(crate) fn generate(&self, position: &Position<N>, moves: &mut MoveList<N>) -> Result<()> {
        let position = &self.spec.in_play(*position);
        let capturers = self.spec.capturers(position);
        if capturers.any() {
            return CaptureSearch::run(self, position, capturers, moves, None);
        }
        self.spec.for_each_quiet_move_of(position.own, position, |quiet| moves.push(quiet));
        Ok(())
    }

    #[inline]
    pub(crate) fn is_legal(&self, position: &Position<N>, candidate: &BitMove<N>) -> Result<bool> {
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
        CaptureSearch::run(self, position, capturers, &mut moves, None)?;
        Ok(moves.contains(candidate))
    }

    /// The legal captures, each with its route.
    pub(crate) fn routes(&self, position: &Position<N>) -> Result<Vec<(BitMove<N>, Route)>> {
        let position = &self.spec.in_play(*position);
        let (mut moves, mut routes) = (MoveList::new(), Vec::new());
        CaptureSearch::run(self, position, self.spec.capturers(position), &mut moves, Some(&mut routes))?;
        Ok(moves.into_iter().zip(routes).collect())
    }
}
