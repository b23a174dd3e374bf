//! Following captures of any length: a breadth-first search in which each lane holds one route.
//!
//! A *round* makes the next jump of every open route. A flying king is followed from all its landing squares at once,
//! and those lie along its *heading*, the direction of its last jump. So the open routes wait in one stack for each
//! heading. Finished routes go to [`Ranking`].

use fearless_simd::prelude::*;

use super::node::{LaneSquares, NodeStack};
use super::ranking::Ranking;
use super::route::{FinishedRoute, FinishedRoutes, Label, OpenRoute, OpenRoutes};
use super::stack::{Record, Stack};
use crate::Result;
use crate::draughts::bits::{Bitboard, Lanes, Vector, both_ways, each_axis};
use crate::draughts::movegen::constants::Constants;
use crate::draughts::movegen::{Direction, MAX_AXES, MoveMasks, Spec, direction};
use crate::draughts::variant::Colour;
use crate::runtime::{Job, vectorized};

/// Beyond this many routes for one block, the move generator does better, because it can skip duplicates.
const MOST_ROUTES: usize = 1 << 15;
/// A route costs about this many records: two rounds are stored, each round multiplies them, and stacks have slack.
const RECORDS_PER_ROUTE: usize = 16;
/// The index of the stack of routes whose heading does not matter.
const NO_HEADING: Direction = 2 * MAX_AXES;

type RoutesByHeading<'a, const N: usize> = [OpenRoutes<'a, N>; NO_HEADING + 1];

pub(super) struct RouteSearch<'a, const N: usize> {
    this_round: RoutesByHeading<'a, N>,
    next_round: RoutesByHeading<'a, N>,
    /// The routes of men that were crowned, and that go on when the kings are followed.
    crowned: OpenRoutes<'a, N>,
    pub ranking: Ranking<'a, N>,
}

impl<'a, const N: usize> RouteSearch<'a, N> {
    pub(super) fn new(job: &'a Job<'a>) -> Self {
        let stacks = || std::array::from_fn(|_| Stack::new(job));
        Self { this_round: stacks(), next_round: stacks(), crowned: Stack::new(job), ranking: Ranking::new(job) }
    }

    /// Gives every finished route of `parents` to the ranking. Returns false if they are better left to the move
    /// generator, because of the rules or because they would not fit in `memory` bytes.
    pub(super) fn follow<S: Simd, C: Constants>(
        &mut self,
        simd: S,
        spec: &Spec<N>,
        parents: &mut NodeStack<'_, N>,
        memory: u64,
    ) -> Result<bool> {
        if !can_follow(spec) {
            return Ok(false);
        }
        let route_bytes = RECORDS_PER_ROUTE * OpenRoutes::<N>::BYTES_PER_RECORD;
        let most_routes = (memory / route_bytes as u64).min(MOST_ROUTES as u64) as usize;
        self.ranking.routes.clear();
        self.crowned.clear();
        for by_kings in [false, true] {
            let capturer = Capturer { spec, mover: parents.mover, by_kings };
            self.next_round.iter_mut().for_each(Stack::clear);
            vectorized!(simd, start::<N, S, C>(simd, &capturer, parents, &mut self.next_round[NO_HEADING]))?;
            self.next_round[NO_HEADING].append(&mut self.crowned)?;
            while let waiting @ 1.. = self.next_round.iter().map(Stack::len).sum::<usize>() {
                if waiting + self.ranking.routes.len() > most_routes {
                    return Ok(false);
                }
                std::mem::swap(&mut self.this_round, &mut self.next_round);
                self.next_round.iter_mut().for_each(Stack::clear);
                for (heading, routes) in self.this_round.iter_mut().enumerate().filter(|(_, routes)| routes.len() > 0) {
                    let (next, finished, crowned) = (&mut self.next_round, &mut self.ranking.routes, &mut self.crowned);
                    vectorized!(simd, jump::<N, S, C>(simd, &capturer, heading, routes, next, finished, crowned))?;
                }
            }
        }
        Ok(true)
    }
}

/// Whether a route holds all that these rules need to know. That is so for every named variant.
fn can_follow<const N: usize>(spec: &Spec<N>) -> bool {
    let rules = spec.rules;
    // Turning back from each of several landing squares makes routes that only the generator tells apart.
    let reverses_from_anywhere = rules.removal.allows_reversal() && spec.rules.kings.land_anywhere();
    // A new king may take only what it could as a man, and has no heading that would stop it from turning back.
    let needs_heading = rules.removal.empties_square() && !rules.removal.allows_reversal() && spec.rules.kings.fly();
    let is_wrong_after_crowning = rules.crowning.goes_on_as_king() && (!rules.men_capture_kings || needs_heading);
    !reverses_from_anywhere && !is_wrong_after_crowning
}

/// The kind of piece whose routes are followed.
struct Capturer<'a, const N: usize> {
    spec: &'a Spec<N>,
    mover: Colour,
    by_kings: bool,
}

impl<const N: usize> Capturer<'_, N> {
    #[inline(always)]
    fn reach(&self) -> &MoveMasks<N> {
        if self.by_kings { &self.spec.kings } else { &self.spec.men[self.mover as usize] }
    }

    #[inline(always)]
    fn flies(&self) -> bool {
        self.by_kings && self.spec.rules.kings.fly()
    }
}

/// Starts a route for each piece that can capture.
#[inline(always)]
fn start<const N: usize, S: Simd, C: Constants>(
    simd: S,
    capturer: &Capturer<'_, N>,
    parents: &mut NodeStack<'_, N>,
    routes: &mut OpenRoutes<'_, N>,
) -> Result<()> {
    let spec = C::spec(capturer.spec);
    let capturer = &Capturer { spec, ..*capturer };
    let lane_numbers = Vector::<S>(S::u64s::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7][..Vector::<S>::LANES]));
    for index in parents.vectors::<S>() {
        let positions = parents.load_nodes::<S, C>(simd, index).position;
        let (pieces, capturable) = match capturer.by_kings {
            true => (positions.own_kings(), positions.opponent),
            false => (positions.own_men(), spec.victims_of_men(&positions)),
        };
        if !pieces.any() {
            continue;
        }
        let empty = spec.empty_squares(&positions);
        let mut starts = empty.cleared();
        each_axis!(axis < spec.capture_axes().len() => {
            both_ways!(down => {
                starts |= pieces & spec.jump_starts(capturer.reach(), capturer.flies(), capturable, empty, (axis, down));
            });
        });
        let label = Label::new(lane_numbers.plus(lane_numbers.splat(index as u64)), capturer.by_kings);
        while starts.any() {
            let piece = starts.lowest();
            let label = label.starting_on(piece.bit_of_single());
            push(routes, OpenRoute { behind: piece, capturable, empty: empty | piece, label }, piece.folded())?;
            starts ^= piece;
        }
    }
    Ok(())
}

/// Appends the `routes` of the lanes in which `kept` is not zero.
#[inline(always)]
fn push<const N: usize, S: Simd, R: Record<N>>(
    stack: &mut Stack<'_, N, R>,
    routes: R::In<Vector<S>>,
    kept: Vector<S>,
) -> Result<()> {
    stack.reserve(Vector::<S>::LANES)?;
    stack.writer().push_lanes::<S>(routes, kept.occupied());
    Ok(())
}

/// Extends each of `routes` by every jump that it has. One that has none is `finished`, or `crowned` if it may go on
/// as a king.
#[inline(always)]
fn jump<const N: usize, S: Simd, C: Constants>(
    simd: S,
    capturer: &Capturer<'_, N>,
    heading: Direction,
    routes: &mut OpenRoutes<'_, N>,
    next: &mut RoutesByHeading<'_, N>,
    finished: &mut FinishedRoutes<'_, N>,
    crowned: &mut OpenRoutes<'_, N>,
) -> Result<()> {
    let spec = C::spec(capturer.spec);
    let (capturer, rules) = (&Capturer { spec, ..*capturer }, spec.rules);
    for index in routes.vectors::<S>() {
        let route = routes.load(simd, index);
        let mut behind = route.behind;
        let mut landings = behind;
        if heading != NO_HEADING && spec.rules.kings.land_anywhere() {
            each_axis!(axis < spec.capture_axes().len() => {
                both_ways!(down => {
                    if heading == direction(axis, down) {
                        landings = spec.fill(behind, route.empty, (axis, down));
                    }
                });
            });
        }
        let mut onward = landings;
        if !capturer.by_kings && !rules.crowning.goes_on_as_man() {
            onward = onward - onward.splat(&spec.crowning_rows[capturer.mover as usize]);
            if rules.crowning.goes_on_as_king() {
                push(
                    crowned,
                    OpenRoute { label: route.label.after_crowning(), ..route },
                    (landings - onward).folded(),
                )?;
                behind = onward;
            }
        }
        let jumps = if capturer.flies() {
            flying_jumps(spec, &route, onward, heading, next)
        } else {
            short_jumps(capturer, &route, onward, &mut next[NO_HEADING])
        }?;
        let has_ended = behind.folded().and(jumps.folded().is_zero());
        push(
            finished,
            FinishedRoute { landings, capturable: route.capturable, behind, label: route.label },
            has_ended,
        )?;
    }
    Ok(())
}

/// `route` after a jump over `victim` to `behind`.
#[inline(always)]
fn extended<const N: usize, S: Simd>(
    spec: &Spec<N>,
    route: &OpenRoute<N, Vector<S>>,
    victim: LaneSquares<N, S>,
    behind: LaneSquares<N, S>,
) -> OpenRoute<N, Vector<S>> {
    let empty = if spec.rules.removal.empties_square() { route.empty | victim } else { route.empty };
    OpenRoute { behind, capturable: route.capturable ^ victim, empty, label: route.label.after_jump() }
}

/// Pushes each jump of a flying king from any of `starts`, where it has arrived along `heading`. Returns the victims.
#[inline(always)]
fn flying_jumps<const N: usize, S: Simd>(
    spec: &Spec<N>,
    route: &OpenRoute<N, Vector<S>>,
    starts: LaneSquares<N, S>,
    heading: Direction,
    next: &mut RoutesByHeading<'_, N>,
) -> Result<LaneSquares<N, S>> {
    let forbidden = if spec.rules.removal.allows_reversal() { NO_HEADING } else { heading ^ 1 };
    let mut all_victims = starts.cleared();
    each_axis!(axis < spec.capture_axes().len() => {
        both_ways!(down => {
            let (way, shift) = ((axis, down), spec.shifts[axis]);
            if direction(axis, down) != forbidden {
                let mut reached = starts;
                // A king that may land anywhere already starts from all squares that lie straight on.
                if direction(axis, down) != heading || !spec.rules.kings.land_anywhere() {
                    reached |= spec.king_reach(starts, route.empty, way);
                }
                let exposed = spec.exposed(&spec.kings, route.capturable, route.empty, way);
                let mut victims = reached.shifted(shift, down) & exposed;
                all_victims |= victims;
                // Pushing nothing is cheaper than a branch that guesses whether there is a first jump.
                loop {
                    let victim = victims.lowest();
                    let longer = extended(spec, route, victim, victim.shifted(shift, down));
                    push(&mut next[direction(axis, down)], longer, victim.folded())?;
                    victims ^= victim;
                    if !victims.any() {
                        break;
                    }
                }
            }
        });
    });
    Ok(all_victims)
}

/// Pushes each jump of a man or a short king from `start`, and returns where they land.
#[inline(always)]
fn short_jumps<const N: usize, S: Simd>(
    capturer: &Capturer<'_, N>,
    route: &OpenRoute<N, Vector<S>>,
    start: LaneSquares<N, S>,
    next: &mut OpenRoutes<'_, N>,
) -> Result<LaneSquares<N, S>> {
    let spec = capturer.spec;
    let mut landings = spec.short_landings(capturer.reach(), start, route.capturable, route.empty);
    let (all, from) = (landings, start.bit_of_single());
    loop {
        let landing = landings.lowest();
        // The victim's bit lies halfway between the two.
        let victim = Bitboard::single_at(from.plus(landing.bit_of_single()).down(1));
        push(next, extended(spec, route, victim, landing), landing.folded())?;
        landings ^= landing;
        if !landings.any() {
            return Ok(all);
        }
    }
}
