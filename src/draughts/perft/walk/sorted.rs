//! The positions of a block, sorted by how hard they are, so that a vector holds only one kind.

use fearless_simd::prelude::*;

use super::endings::Endings;
use super::pursuit::Pursuit;
use super::queue::Queue;
use crate::Result;
use crate::draughts::movegen::{Generator, MoveList};
use crate::draughts::position::{BitMove, Position};
use crate::draughts::rules::Colour;

/// Fewer positions than this leave most lanes of a pursuit idle.
const WORTH_A_PURSUIT: usize = 8;

pub(super) struct Sorted<const N: usize> {
    pub quiet: Queue<N>,
    pub man_captures: Queue<N>,
    pub king_captures: Queue<N>,
    /// Between the two passes of the chains.
    pub longer: Queue<N>,
    /// After both.
    pub doubtful: Queue<N>,
    pursuit: Option<Box<Pursuit<N>>>,
    moves: MoveList<N>,
}

/// Positions with their legal captures.
#[derive(Clone, Copy)]
pub(super) enum Settled<'a, const N: usize> {
    Block(&'a Queue<N>, &'a Endings<N>),
    One(&'a Position<N>, &'a [BitMove<N>]),
}

impl<const N: usize> Sorted<N> {
    pub(super) fn new() -> Self {
        let [quiet, man_captures, king_captures, longer, doubtful] = std::array::from_fn(|_| Queue::new());
        Self { quiet, man_captures, king_captures, longer, doubtful, pursuit: None, moves: MoveList::new() }
    }

    /// Empties the queues for a block of `len` positions.
    pub(super) fn restart(&mut self, mover: Colour, len: usize) -> Result<()> {
        for queue in
            [&mut self.quiet, &mut self.man_captures, &mut self.king_captures, &mut self.longer, &mut self.doubtful]
        {
            queue.truncate(0);
            queue.reserve(len)?;
            queue.mover = mover;
        }
        Ok(())
    }

    /// Shows `visit` the captures of all positions that are still queued.
    pub(super) fn settle_the_rest<S: Simd>(
        &mut self,
        simd: S,
        generator: &Generator<'_, N>,
        visit: &mut dyn FnMut(Settled<'_, N>) -> Result<()>,
    ) -> Result<()> {
        let rest = &mut self.doubtful;
        rest.append(&mut self.man_captures)?;
        rest.append(&mut self.king_captures)?;
        let mut endings = None;
        if rest.len() >= WORTH_A_PURSUIT {
            let pursuit = self.pursuit.get_or_insert_with(|| Pursuit::new().into());
            if pursuit.follow(simd, generator.spec, rest)? {
                pursuit.endings.settle(simd, generator.spec, generator.duplicates, rest);
                visit(Settled::Block(rest, &pursuit.endings))?;
                endings = Some(&pursuit.endings);
            }
        }
        for index in (0..rest.len()).filter(|index| !endings.is_some_and(|endings| endings.is_settled(*index))) {
            let position = rest.get(index);
            self.moves.clear();
            generator.generate(&position, &mut self.moves)?;
            visit(Settled::One(&position, &self.moves))?;
        }
        Ok(())
    }
}
