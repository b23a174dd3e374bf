//! The priority rule: of a block's finished routes, those of the highest rank in their node are legal, each move once.
//!
//! A capture's *rank* is the sum of the values that the variant's priority gives to its victims and its capturer.

use super::node::NodeStack;
use super::route::{FinishedRoutes, Label};
use crate::draughts::bits::{Bit, Bitboard};
use crate::draughts::movegen::Spec;
use crate::draughts::movegen::constants::Constants;
use crate::draughts::variant::Duplicates;
use crate::runtime::Job;

/// In place of a best rank: this node is left to the move generator.
const LEFT_TO_GENERATOR: u32 = u32::MAX;
/// Looking for duplicates among the groups of one node takes quadratic time, so it stops at this many.
const MOST_GROUPS: u32 = 64;

/// The captures that follow one route, and so differ only in their last landing square.
#[derive(Clone, Copy)]
pub(super) struct CaptureGroup<const N: usize> {
    /// The index of the node in which they are played.
    pub parent: usize,
    pub from: Bit,
    /// Whether a man was crowned on the way.
    pub was_crowned: bool,
    pub captured: Bitboard<N>,
    pub landings: Bitboard<N>,
    /// The number of `landings`.
    pub count: u32,
    /// The index of the parent's previous group, plus one, or 0 for none.
    previous: u32,
}

impl<const N: usize> CaptureGroup<N> {
    /// Whether a landing square that both groups have would be one and the same move.
    #[inline(always)]
    fn may_duplicate(&self, other: &Self) -> bool {
        (self.from, self.captured, self.was_crowned) == (other.from, other.captured, other.was_crowned)
    }

    /// One of 64 bits, which is the same for groups that may duplicate each other.
    #[inline(always)]
    fn filter_bit(&self) -> u64 {
        1 << ((self.captured.folded() ^ u64::from(self.from)).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 58)
    }
}

/// What is known of the captures of one node.
#[derive(Clone, Copy, Default)]
struct Parent {
    best_rank: u32,
    /// The index of its latest group, plus one, or 0 for none.
    latest: u32,
    groups: u32,
    /// A Bloom filter of its groups.
    filter: u64,
}

pub(super) struct Ranking<'a, const N: usize> {
    pub routes: FinishedRoutes<'a, N>,
    /// By route.
    ranks: Vec<u32>,
    /// The indices of the routes that have their parent's best rank.
    best_routes: Vec<u32>,
    groups: Vec<CaptureGroup<N>>,
    parents: Vec<Parent>,
}

impl<'a, const N: usize> Ranking<'a, N> {
    pub(super) fn new(job: &'a Job<'a>) -> Self {
        let routes = FinishedRoutes::new(job);
        Self { routes, ranks: Vec::new(), best_routes: Vec::new(), groups: Vec::new(), parents: Vec::new() }
    }

    /// The legal captures of the nodes that are settled.
    pub(super) fn legal(&self) -> impl Iterator<Item = &CaptureGroup<N>> {
        self.groups.iter().filter(|group| self.is_settled(group.parent))
    }

    /// Whether [`legal`](Self::legal) has the captures of this node.
    pub(super) fn is_settled(&self, parent: usize) -> bool {
        self.parents[parent].best_rank != LEFT_TO_GENERATOR
    }

    /// Finds the legal captures of `parents` among the routes.
    #[inline(always)]
    pub(super) fn choose_legal<C: Constants>(
        &mut self,
        spec: &Spec<N>,
        duplicates: Duplicates,
        parents: &NodeStack<'_, N>,
    ) {
        let spec = C::spec(spec);
        self.rank_routes(spec, parents);
        self.find_best_routes(parents.len());
        self.groups.clear();
        let drops_duplicates = match duplicates {
            Duplicates::Drop => true,
            Duplicates::Keep => false,
        };
        for &route in &self.best_routes {
            let (mut group, index) = (self.group_of(spec, parents, route as usize), self.groups.len());
            let parent = &mut self.parents[group.parent];
            (group.previous, parent.latest, parent.groups) = (parent.latest, index as u32 + 1, parent.groups + 1);
            let may_have_duplicates = parent.filter & group.filter_bit() != 0;
            parent.filter |= group.filter_bit();
            // A route does not remember the order of its victims.
            let order_matters = spec.rules.priority.ranks_by_order()
                && group.previous != 0
                && (group.captured & parents.get(group.parent).position.kings).any();
            if order_matters || parent.groups > MOST_GROUPS {
                parent.best_rank = LEFT_TO_GENERATOR;
            } else if may_have_duplicates && drops_duplicates {
                let mut earlier = group.previous;
                while let Some(other) = earlier.checked_sub(1).map(|index| &self.groups[index as usize]) {
                    group.landings = group.landings - other.landings.when(other.may_duplicate(&group));
                    earlier = other.previous;
                }
            }
            self.groups.push(CaptureGroup { count: group.landings.count() as u32, ..group });
        }
    }

    #[inline(always)]
    fn rank_routes(&mut self, spec: &Spec<N>, parents: &NodeStack<'_, N>) {
        let (values, labels) = (spec.values, self.routes.extras());
        let rank_as_men = |label: Label| label.jumps() * values.man + u32::from(label.is_by_king()) * values.by_king;
        self.ranks.clear();
        self.ranks.extend(labels.iter().map(|word| rank_as_men(Label(*word))));
        let opponent_has_king = |index| {
            let position = parents.get(index).position;
            (position.opponent & position.kings).any()
        };
        if values.king != values.man && (0..parents.len()).any(opponent_has_king) {
            for route in 0..labels.len() {
                let group = self.group_of(spec, parents, route);
                let kings = group.captured & parents.get(group.parent).position.kings;
                self.ranks[route] += kings.count() as u32 * (values.king - values.man);
            }
        }
    }

    /// Finds the best rank of each of so many `parents`, and the routes that have it.
    #[inline(always)]
    fn find_best_routes(&mut self, parents: usize) {
        self.parents.clear();
        self.parents.resize(parents, Parent::default());
        self.best_routes.resize(self.ranks.len(), 0);
        let (parents, best_routes, mut found) = (&mut self.parents[..], &mut self.best_routes[..], 0);
        let routes = self.routes.extras().iter().map(|word| Label(*word).parent()).zip(&self.ranks);
        for (parent, &rank) in routes.clone() {
            parents[parent].best_rank = rank.max(parents[parent].best_rank);
        }
        // Every route is written and only the best are kept, which needs no branch.
        for (route, (parent, &rank)) in (0..).zip(routes) {
            best_routes[found] = route;
            found += usize::from(rank == parents[parent].best_rank);
        }
        self.best_routes.truncate(found);
    }

    /// The captures that follow the route with this `index`.
    #[inline(always)]
    fn group_of(&self, spec: &Spec<N>, parents: &NodeStack<'_, N>, index: usize) -> CaptureGroup<N> {
        let route = self.routes.get(index);
        let (label, mut landings) = (route.label, route.landings);
        let position = parents.get(label.parent()).position;
        let captured =
            (if label.is_by_king() { position.opponent } else { spec.victims_of_men(&position) }) ^ route.capturable;

        if spec.rules.kings.halt_behind_last_king() && landings != route.behind {
            // The landing squares run on from the last victim in equal steps, so the first two show where it stood.
            let (first, further) = (route.behind.first(), landings - route.behind);
            let second = if further.first() > first { further.first() } else { further.last() };
            if position.kings.has(2 * first - second) {
                landings = route.behind;
            }
        }
        let (parent, from, was_crowned) = (label.parent(), label.start(), label.was_crowned());
        CaptureGroup { parent, from, was_crowned, captured, landings, count: 0, previous: 0 }
    }
}
