//! Finding the bugs of another move generator by differential testing: its moves are compared with ours.
//!
//! A position in which they differ is then reduced, one piece at a time, as in delta debugging.

mod compare;
mod generate;
mod tested;
mod verdict;

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::bits::WIDEST;
use super::game::Game;
use super::movegen::BitPosition;
use super::notation::line_texts;
use super::{Duplicates, Move, Piece};
use crate::error::bail;
use crate::random::Rng;
use crate::runtime::Job;
use crate::{Control, Result};
pub use compare::{Claim, Difference};
pub use tested::RemoteGenerator;
pub(super) use tested::Tested;
pub use verdict::{Finding, Verdict};

/// The greatest depth of a [`verify`](super::Board::verify).
pub const MAX_VERIFY_DEPTH: u32 = 100;

/// Where to look for a bug.
#[derive(Clone, Copy, Debug)]
pub struct VerifyOptions {
    /// Compares every position whose moves count in a perft of this depth.
    pub depth: u32,
    /// Whether the other generator lists a capture once, or once for each route.
    pub duplicates: Duplicates,
    /// How many generated positions to try after those. They are rich in long, circular and crowning captures.
    pub generated: u32,
    /// The seed of the generated positions.
    pub seed: u64,
}

impl Default for VerifyOptions {
    fn default() -> Self {
        Self { depth: 6, duplicates: Duplicates::Drop, generated: 5000, seed: 0 }
    }
}

/// Compares the moves that `generator` claims with the legal ones: below the game's position, then in generated ones.
pub(super) fn verify(
    game: &Game,
    options: &VerifyOptions,
    control: &Control<'_>,
    generator: &mut Tested<'_>,
) -> Result<Verdict> {
    if options.depth > MAX_VERIFY_DEPTH {
        bail!(InvalidArgument, "the depth is at most {MAX_VERIFY_DEPTH}, not {}", options.depth);
    }
    let job = &Job::new(control);
    let shown = game.under(control);
    let mut comparison = Comparison { generator, options, job, shown, waiting: VecDeque::new(), positions: 0 };
    let found = match comparison.search_tree(game)? {
        None => comparison.try_generated()?,
        found => found,
    };
    let finding = found.map(|found| comparison.finding(game, found)).transpose()?;
    Ok(Verdict { positions: comparison.positions, finding })
}

/// The moves from the root to a position, or `None` for a generated one.
type Origin = Option<Vec<Move>>;
/// A disagreement in the position that is shown.
type Found = Option<(Origin, Difference)>;

/// One run of `verify`.
struct Comparison<'a, 'g> {
    generator: &'a mut Tested<'g>,
    options: &'a VerifyOptions,
    job: &'a Job<'a>,
    /// The game that the generator sees.
    shown: Game,
    /// The positions that the generator has been told of, and that are still to be compared.
    waiting: VecDeque<(BitPosition<WIDEST>, Origin)>,
    positions: u64,
}

impl Comparison<'_, '_> {
    /// Compares the shown position, which must have been announced.
    fn compare_shown(&mut self) -> Result<Option<Difference>> {
        self.positions += 1;
        self.job.advance(1)?;
        let claims = self.generator.claims(&self.shown)?;
        compare::compare(self.job, &self.shown, self.options.duplicates, &claims)
    }

    /// Adds the shown position to those that wait, and compares them if they make a batch.
    fn submit_shown(&mut self, origin: Origin) -> Result<Found> {
        self.generator.announce(&self.shown);
        self.waiting.push_back((self.shown.state.position, origin));
        if self.waiting.len() < self.generator.batch_size() { Ok(None) } else { self.compare_waiting() }
    }

    fn compare_waiting(&mut self) -> Result<Found> {
        while let Some((position, origin)) = self.waiting.pop_front() {
            self.shown.start_from(position);
            if let Some(difference) = self.compare_shown()? {
                return Ok(Some((origin, difference)));
            }
        }
        Ok(None)
    }

    /// Goes one ply deeper at a time, so that the first disagreement is a shallowest one.
    fn search_tree(&mut self, root: &Game) -> Result<Found> {
        for ply in 0..self.options.depth {
            self.job.stage(format_args!("comparing at ply {ply}"), 0);
            let mut game = root.under(self.job.control()).without_history();
            if let Some(found) = self.search_ply(&mut game, ply, &mut FxHashSet::default())? {
                return Ok(Some(found));
            } else if let Some(found) = self.compare_waiting()? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// Submits the positions `plies` below `game`, whose history starts at the root.
    fn search_ply(&mut self, game: &mut Game, plies: u32, seen: &mut FxHashSet<(u64, u32)>) -> Result<Found> {
        const BYTES_PER_SEEN: u64 = 64;
        // Remembering only saves time, so it stops when memory runs out.
        if seen.contains(&(game.key(), plies)) {
            return Ok(None);
        } else if (seen.len() as u64) < self.job.memory_left() / BYTES_PER_SEEN && seen.try_reserve(1).is_ok() {
            seen.insert((game.key(), plies));
        }
        if plies == 0 {
            self.shown.start_from(BitPosition { king_moves: 0, ..game.state.position });
            return self.submit_shown(Some(game.history().copied().collect()));
        }
        self.job.check()?;
        for legal in game.legal_moves()? {
            game.play_listed(&legal)?;
            if let Some(found) = self.search_ply(game, plies - 1, seen)? {
                return Ok(Some(found));
            }
            game.undo();
        }
        Ok(None)
    }

    fn try_generated(&mut self) -> Result<Found> {
        self.job.stage("comparing generated positions", self.options.generated.into());
        let mut random = Rng::new(self.options.seed);
        for _ in 0..self.options.generated {
            generate::generate_position(&mut self.shown, &mut random)?;
            if let Some(found) = self.submit_shown(None)? {
                return Ok(Some(found));
            }
        }
        self.compare_waiting()
    }

    fn finding(&mut self, root: &Game, (origin, difference): (Origin, Difference)) -> Result<Finding> {
        // A generator that fails on a later position of the batch answers no more, but the disagreement stands.
        let still_answers = self.waiting.iter().all(|_| self.generator.claims(&self.shown).is_ok());
        self.job.check()?;
        let reduced = if still_answers { self.reduce(difference.clone())? } else { difference.clone() };
        let Some(line) = origin else { return Ok(Finding { moves: None, difference: reduced, reduced: None }) };
        let reduced = Some(reduced).filter(|reduced| reduced.fen != difference.fen);
        Ok(Finding { moves: Some(line_texts(root, &line)?), difference, reduced })
    }

    /// Removes pieces from the shown game, and makes kings men, for as long as the generators still disagree.
    fn reduce(&mut self, mut difference: Difference) -> Result<Difference> {
        self.job.stage("removing pieces", 0);
        loop {
            let before = difference.fen.clone();
            for (square, piece) in self.shown.pieces().collect::<Vec<_>>() {
                // Some generators cannot read a position in which a side has nothing.
                let is_last = self.shown.pieces().filter(|(_, other)| other.colour == piece.colour).count() == 1;
                let may_be_man = piece.is_king && !self.shown.grid().crowns(piece.colour, square);
                let simpler = [(!is_last, None), (may_be_man, Some(Piece { is_king: false, ..piece }))];
                for (_, replacement) in simpler.into_iter().filter(|(is_allowed, _)| *is_allowed) {
                    self.shown.set(square, replacement)?;
                    self.generator.announce(&self.shown);
                    if let Some(smaller) = self.compare_shown()? {
                        difference = smaller;
                        break;
                    }
                    self.shown.set(square, Some(piece))?;
                }
            }
            if difference.fen == before {
                return Ok(difference);
            }
        }
    }
}
