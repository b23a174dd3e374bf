//! Choosing the legal captures among the finished routes of a block: those of the highest rank, each once.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::queue::Queue;
use crate::draughts::bits::{Bit, Bitboard};
use crate::draughts::position::Position;
use crate::draughts::rules::{Duplicates, Kings, Priority};
use crate::draughts::spec::Spec;

// A route's label is its parent's index in the low 32 bits, then these.
pub(super) const FROM_SHIFT: u32 = 32;
pub(super) const IS_KING: u64 = 1 << 48;
/// A man was crowned in mid-capture and would go on as a king.
pub(super) const NEEDS_GENERATOR: u64 = 1 << 49;
/// The number of jumps fills the top.
pub(super) const ONE_JUMP: u64 = 1 << 50;

/// No route has this rank, so a parent that has it keeps none.
const LEFT_TO_GENERATOR: u32 = u32::MAX;
/// Comparing each capture with the others of its parent is quadratic.
const MOST_RIVALS: u32 = 64;

/// The captures of one piece that take the same pieces.
#[derive(Clone, Copy)]
pub(super) struct Ending<const N: usize> {
    pub parent: usize,
    pub from: Bit,
    pub captured: Bitboard<N>,
    pub landings: Bitboard<N>,
    /// The number of `landings`.
    pub count: u32,
    /// The parent's previous legal ending, plus one, or 0.
    previous: u32,
}

#[derive(Clone, Copy, Default)]
struct Parent {
    best_rank: u32,
    /// Its latest legal ending, plus one, or 0.
    latest: u32,
    endings: u32,
    /// Whether it has a king to capture that is worth more than a man.
    kings_count: bool,
}

pub(super) struct Endings<const N: usize> {
    /// Each stored like a position: `own` is its landing squares, `opponent` the pieces that it could have taken and
    /// did not, `kings` the square right behind its last victim, and `streaks` its label.
    pub routes: Queue<N>,
    /// Routes with their ranks.
    contenders: Vec<(u32, u32)>,
    legal: Vec<Ending<N>>,
    parents: Vec<Parent>,
}

impl<const N: usize> Endings<N> {
    pub(super) fn new() -> Self {
        Self { routes: Queue::new(), contenders: Vec::new(), legal: Vec::new(), parents: Vec::new() }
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
        self.legal.clear();
        for &(route, rank) in &self.contenders {
            let route = route as usize;
            if rank != self.parents[self.routes.streaks()[route] as u32 as usize].best_rank {
                continue;
            }
            let (mut ending, index) = (self.read(spec, parents, route), self.legal.len());
            let parent = &mut self.parents[ending.parent];
            (ending.previous, parent.latest, parent.endings) = (parent.latest, index as u32 + 1, parent.endings + 1);
            let order_matters = spec.rules.priority == Priority::Italian
                && ending.previous != 0
                && (ending.captured & parents.get(ending.parent).kings).any();
            if order_matters || parent.endings > MOST_RIVALS {
                parent.best_rank = LEFT_TO_GENERATOR;
            } else if duplicates == Duplicates::Drop {
                let mut rival = &ending.clone();
                while let Some(previous) = rival.previous.checked_sub(1) {
                    rival = &self.legal[previous as usize];
                    if (rival.from, rival.captured) == (ending.from, ending.captured) {
                        ending.landings = ending.landings - rival.landings;
                    }
                }
            }
            self.legal.push(Ending { count: ending.landings.count() as u32, ..ending });
        }
    }

    /// Finds each parent's best rank, and the routes that may have it.
    #[inline(always)]
    fn rank_routes(&mut self, spec: &Spec<N>, parents: &Queue<N>) {
        let values = spec.values;
        let parent = |position: Position<N>| {
            let kings_count = values.king != values.man && (position.opponent & position.kings).any();
            Parent { kings_count, ..Parent::default() }
        };
        self.parents.clear();
        self.parents.extend((0..parents.len()).map(|index| parent(parents.get(index))));
        self.contenders.resize(self.routes.len() + 1, (0, 0));
        let mut kept = 0;
        // Long routes finish last, and mostly outrank the others.
        for (route, &label) in self.routes.streaks().iter().enumerate().rev() {
            let index = label as u32 as usize;
            let mut rank = (label / ONE_JUMP) as u32 * values.man + u32::from(label & IS_KING != 0) * values.by_king;
            if self.parents[index].kings_count {
                let kings = self.read(spec, parents, route).captured & parents.get(index).kings;
                rank += kings.count() as u32 * (values.king - values.man);
            }
            let rank = if label & NEEDS_GENERATOR == 0 { rank } else { LEFT_TO_GENERATOR };
            let best_rank = &mut self.parents[index].best_rank;
            self.contenders[kept] = (route as u32, rank);
            kept += usize::from(rank >= *best_rank);
            *best_rank = rank.max(*best_rank);
        }
        self.contenders.truncate(kept);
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
        Ending { parent, from: (label >> FROM_SHIFT) as Bit, captured, landings, count: 0, previous: 0 }
    }
}
