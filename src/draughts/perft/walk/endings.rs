//! Choosing the legal captures among the finished routes of a block: those of the highest rank, each once.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::queue::Queue;
use crate::draughts::bits::{Bit, Bitboard};
use crate::draughts::rules::{Duplicates, Kings, Priority};
use crate::draughts::spec::Spec;

// A route's label is its parent's index in the low 32 bits, then these.
pub(super) const FROM_SHIFT: u32 = 32;
pub(super) const IS_KING: u64 = 1 << 48;
/// A man was crowned in mid-capture, and went on as a king.
pub(super) const WAS_CROWNED: u64 = 1 << 49;
/// The number of jumps fills the top.
pub(super) const ONE_JUMP: u64 = 1 << 50;

/// In place of a best rank: the lanes cannot settle this parent.
const LEFT_TO_GENERATOR: u32 = u32::MAX;
/// Comparing each capture with the others of its parent is quadratic.
const MOST_RIVALS: u32 = 64;

/// The captures of one piece that take the same pieces.
#[derive(Clone, Copy)]
pub(super) struct Ending<const N: usize> {
    pub parent: usize,
    pub from: Bit,
    pub was_crowned: bool,
    pub captured: Bitboard<N>,
    pub landings: Bitboard<N>,
    /// The number of `landings`.
    pub count: u32,
    /// The parent's previous legal ending, plus one, or 0.
    previous: u32,
}

impl<const N: usize> Ending<N> {
    /// Whether a landing square that both have is one and the same move.
    #[inline(always)]
    fn rivals(&self, other: &Self) -> bool {
        (self.from, self.captured, self.was_crowned) == (other.from, other.captured, other.was_crowned)
    }

    /// One of 64 bits, which rivals share.
    #[inline(always)]
    fn mark(&self) -> u64 {
        1 << ((self.captured.folded() ^ u64::from(self.from)).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 58)
    }
}

#[derive(Clone, Copy, Default)]
struct Parent {
    best_rank: u32,
    /// Its latest legal ending, plus one, or 0.
    latest: u32,
    endings: u32,
    /// The [`mark`](Ending::mark) of each of those.
    marks: u64,
}

pub(super) struct Endings<const N: usize> {
    /// Each stored like a position: `own` is its landing squares, `opponent` the pieces that it could have taken and
    /// did not, `kings` the square right behind its last victim, and `streaks` its label.
    pub routes: Queue<N>,
    /// By route.
    ranks: Vec<u32>,
    /// The routes that have their parent's best rank.
    winners: Vec<u32>,
    legal: Vec<Ending<N>>,
    parents: Vec<Parent>,
}

impl<const N: usize> Endings<N> {
    pub(super) fn new() -> Self {
        Self { routes: Queue::new(), ranks: Vec::new(), winners: Vec::new(), legal: Vec::new(), parents: Vec::new() }
    }

    pub(super) fn legal(&self) -> impl Iterator<Item = &Ending<N>> {
        self.legal.iter().filter(|ending| self.is_settled(ending.parent))
    }

    /// Whether [`legal`](Self::legal) has the captures of this parent.
    pub(super) fn is_settled(&self, parent: usize) -> bool {
        self.parents[parent].best_rank != LEFT_TO_GENERATOR
    }

    /// Settles the captures of `parents`. The token is for the CPU's bit counting.
    #[simd]
    #[inline(never)]
    pub(super) fn settle<S: Simd>(&mut self, _: S, spec: &Spec<N>, duplicates: Duplicates, parents: &Queue<N>) {
        self.rank_routes(spec, parents);
        self.find_winners(parents.len());
        self.legal.clear();
        for &route in &self.winners {
            let (mut ending, index) = (self.read(spec, parents, route as usize), self.legal.len());
            let parent = &mut self.parents[ending.parent];
            (ending.previous, parent.latest, parent.endings) = (parent.latest, index as u32 + 1, parent.endings + 1);
            let may_have_rivals = parent.marks & ending.mark() != 0;
            parent.marks |= ending.mark();
            let order_matters = spec.rules.priority == Priority::Italian
                && ending.previous != 0
                && (ending.captured & parents.get(ending.parent).kings).any();
            if order_matters || parent.endings > MOST_RIVALS {
                parent.best_rank = LEFT_TO_GENERATOR;
            } else if may_have_rivals && duplicates == Duplicates::Drop {
                let mut earlier = ending.previous;
                while let Some(other) = earlier.checked_sub(1).map(|index| &self.legal[index as usize]) {
                    ending.landings = ending.landings - other.landings.when(other.rivals(&ending));
                    earlier = other.previous;
                }
            }
            self.legal.push(Ending { count: ending.landings.count() as u32, ..ending });
        }
    }

    #[inline(always)]
    fn rank_routes(&mut self, spec: &Spec<N>, parents: &Queue<N>) {
        let (values, labels) = (spec.values, self.routes.streaks());
        let rank =
            |label: &u64| (label / ONE_JUMP) as u32 * values.man + u32::from(label & IS_KING != 0) * values.by_king;
        self.ranks.clear();
        self.ranks.extend(labels.iter().map(rank));
        let has_royal_prey = |index| (parents.get(index).opponent & parents.get(index).kings).any();
        if values.king != values.man && (0..parents.len()).any(has_royal_prey) {
            for route in 0..labels.len() {
                let ending = self.read(spec, parents, route);
                let kings = ending.captured & parents.get(ending.parent).kings;
                self.ranks[route] += kings.count() as u32 * (values.king - values.man);
            }
        }
    }

    /// Finds the best rank of each of so many `parents`, and the routes that have it.
    #[inline(always)]
    fn find_winners(&mut self, parents: usize) {
        self.parents.clear();
        self.parents.resize(parents, Parent::default());
        self.winners.resize(self.ranks.len(), 0);
        let (parents, winners, mut found) = (&mut self.parents[..], &mut self.winners[..], 0);
        let routes = self.routes.streaks().iter().map(|label| *label as u32 as usize).zip(&self.ranks);
        for (parent, &rank) in routes.clone() {
            parents[parent].best_rank = rank.max(parents[parent].best_rank);
        }
        for (route, (parent, &rank)) in (0..).zip(routes) {
            winners[found] = route;
            found += usize::from(rank == parents[parent].best_rank);
        }
        self.winners.truncate(found);
    }

    #[inline(always)]
    fn read(&self, spec: &Spec<N>, parents: &Queue<N>, index: usize) -> Ending<N> {
        let route = self.routes.get(index);
        let label = route.streaks;
        let (parent, is_king) = (label as u32 as usize, label & IS_KING != 0);
        let position = parents.get(parent);
        let captured = (if is_king { position.opponent } else { spec.prey_of_men(&position) }) ^ route.opponent;

        let mut landings = route.own;
        if spec.rules.kings == Kings::Killer && landings != route.kings {
            // The landing squares run on from the last victim in equal steps.
            let (behind, further) = (route.kings.first(), landings - route.kings);
            let second = if further.first() > behind { further.first() } else { further.last() };
            if position.kings.has(2 * behind - second) {
                landings = route.kings;
            }
        }
        let (from, was_crowned) = ((label >> FROM_SHIFT) as Bit, label & WAS_CROWNED != 0);
        Ending { parent, from, was_crowned, captured, landings, count: 0, previous: 0 }
    }
}
