//! Following captures of any length in lanes, each lane holding one route so far.
//!
//! A round makes the next jump of every unfinished route. A flying king is followed from all its landing squares at
//! once, so routes wait in one queue for each heading. Finished routes go to [`endings`](super::endings).

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::endings::{Endings, FROM_SHIFT, IS_KING, ONE_JUMP, WAS_CROWNED};
use super::queue::{Positions, Queue};
use super::survey::Squares;
use crate::Result;
use crate::draughts::bits::{Bitboard, Lanes, Vector, both_ways};
use crate::draughts::position::Position;
use crate::draughts::rules::{Crowning, Removal};
use crate::draughts::spec::{Direction, MAX_AXES, Reach, Spec, direction};

/// Beyond this many routes for one block, the generator does better: it can skip duplicates and watch the budgets.
const MOST_ROUTES: usize = 1 << 15;
/// The queue of routes whose heading does not matter.
const NO_HEADING: Direction = 2 * MAX_AXES;

/// A route is stored like a position: `own` is the square right behind its last victim, `opponent` the pieces that it
/// may still take, `kings` the empty squares, and `streaks` its label.
type Routes<const N: usize> = [Queue<N>; NO_HEADING + 1];

pub(super) struct Pursuit<const N: usize> {
    current: Routes<N>,
    next: Routes<N>,
    /// The routes of men that go on as kings.
    crowned: Queue<N>,
    pub endings: Endings<N>,
}

impl<const N: usize> Pursuit<N> {
    pub(super) fn new() -> Self {
        let routes = || std::array::from_fn(|_| Queue::new());
        Self { current: routes(), next: routes(), crowned: Queue::new(), endings: Endings::new() }
    }

    /// Puts every finished capture of `parents` into `endings`, unless that is better left to the generator.
    pub(super) fn follow<S: Simd>(&mut self, simd: S, spec: &Spec<N>, parents: &mut Queue<N>) -> Result<bool> {
        if !can_follow(spec) {
            return Ok(false);
        }
        self.endings.routes.truncate(0);
        self.crowned.truncate(0);
        for by_kings in [false, true] {
            let hunter = Hunter { spec, side: parents.mover as usize, by_kings };
            self.next.iter_mut().for_each(|queue| queue.truncate(0));
            start(simd, &hunter, parents, &mut self.next[NO_HEADING])?;
            self.next[NO_HEADING].append(&mut self.crowned)?;
            while let waiting @ 1.. = self.next.iter().map(Queue::len).sum::<usize>() {
                if waiting + self.endings.routes.len() > MOST_ROUTES {
                    return Ok(false);
                }
                std::mem::swap(&mut self.current, &mut self.next);
                self.next.iter_mut().for_each(|queue| queue.truncate(0));
                for (heading, routes) in self.current.iter_mut().enumerate().filter(|(_, routes)| routes.len() > 0) {
                    let ends = [&mut self.endings.routes, &mut self.crowned];
                    jump(simd, &hunter, heading, routes, &mut self.next, ends)?;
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
    let turns_from_anywhere = rules.removal == Removal::AtOnceWithReversal && spec.kings_land_anywhere();
    // A new king has the prey of the man that it was, and no heading to keep it from turning back.
    let misleads_new_kings = !rules.men_capture_kings || (rules.removal == Removal::AtOnce && spec.kings_fly());
    !(turns_from_anywhere || (rules.crowning == Crowning::AtOnce && misleads_new_kings))
}

/// The kind of piece whose routes are followed.
struct Hunter<'a, const N: usize> {
    spec: &'a Spec<N>,
    side: usize,
    by_kings: bool,
}

impl<const N: usize> Hunter<'_, N> {
    #[inline(always)]
    fn reach(&self) -> &Reach<N> {
        if self.by_kings { &self.spec.kings } else { &self.spec.men[self.side] }
    }

    #[inline(always)]
    fn flies(&self) -> bool {
        self.by_kings && self.spec.kings_fly()
    }
}

/// Starts a route for each piece that can capture.
#[simd]
#[inline(never)]
fn start<const N: usize, S: Simd>(
    simd: S,
    hunter: &Hunter<'_, N>,
    parents: &mut Queue<N>,
    routes: &mut Queue<N>,
) -> Result<()> {
    let spec = hunter.spec;
    let lane_numbers = Vector::<S>(S::u64s::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7][..Vector::<S>::LANES]));
    for index in parents.top(usize::MAX).step_by(Vector::<S>::LANES) {
        let positions = parents.load(simd, index);
        let (pieces, prey) = match hunter.by_kings {
            true => (positions.own_kings(), positions.opponent),
            false => (positions.own_men(), spec.prey_of_men(&positions)),
        };
        if !pieces.any() {
            continue;
        }
        let empty = spec.empty_squares(&positions);
        let mut capturers = empty.cleared();
        for axis in spec.capture_axes() {
            both_ways!(down => {
                capturers |= pieces & spec.launches(hunter.reach(), hunter.flies(), prey, empty, (axis, down));
            });
        }
        let label = lane_numbers.plus(lane_numbers.splat(index as u64 | if hunter.by_kings { IS_KING } else { 0 }));
        while capturers.any() {
            let piece = capturers.lowest();
            let streaks = label.or(piece.bit_of_single().up(FROM_SHIFT));
            push(
                routes,
                Position { own: piece, opponent: prey, kings: empty | piece, streaks, ..positions },
                piece.folded(),
            )?;
            capturers ^= piece;
        }
    }
    Ok(())
}

#[inline(always)]
fn push<const N: usize, S: Simd>(queue: &mut Queue<N>, routes: Positions<N, S>, kept: Vector<S>) -> Result<()> {
    queue.reserve(Vector::<S>::LANES)?;
    queue.writer().push_lanes(routes, kept.occupied());
    Ok(())
}

/// Extends each of `routes` by every jump that it has, or else adds it to the first of `ends`. The second is for
/// the men that go on as kings.
#[simd]
#[inline(never)]
fn jump<const N: usize, S: Simd>(
    simd: S,
    hunter: &Hunter<'_, N>,
    heading: Direction,
    routes: &mut Queue<N>,
    next: &mut Routes<N>,
    ends: [&mut Queue<N>; 2],
) -> Result<()> {
    let [finished, crowned] = ends;
    let (spec, rules) = (hunter.spec, hunter.spec.rules);
    let way_back = if rules.removal == Removal::AtOnceWithReversal { NO_HEADING } else { heading ^ 1 };
    for index in routes.top(usize::MAX).step_by(Vector::<S>::LANES) {
        let route = routes.load(simd, index);
        let (mut behind, empty) = (route.own, route.kings);
        let mut landings = behind;
        if heading != NO_HEADING && spec.kings_land_anywhere() {
            both_ways!(down => {
                if heading % 2 == usize::from(down) {
                    landings = spec.spread(behind, empty, (heading / 2, down));
                }
            });
        }
        let mut onward = landings;
        if !hunter.by_kings && rules.crowning != Crowning::AtEnd {
            onward = onward - onward.splat(&spec.crowning_rows[hunter.side]);
            if rules.crowning == Crowning::AtOnce {
                let streaks = route.streaks.or(route.streaks.splat(WAS_CROWNED));
                push(crowned, Position { streaks, ..route }, (landings - onward).folded())?;
                behind = onward;
            }
        }
        let jumps = if hunter.flies() {
            fly(spec, &route, onward, way_back, next)
        } else {
            hop(hunter, &route, onward, &mut next[NO_HEADING])
        }?;
        let has_ended = behind.folded().and(jumps.folded().is_zero());
        push(finished, Position { own: landings, kings: behind, ..route }, has_ended)?;
    }
    Ok(())
}

/// `route` after a jump over `victim` to `behind`.
#[inline(always)]
fn extended<const N: usize, S: Simd>(
    spec: &Spec<N>,
    route: &Positions<N, S>,
    victim: Squares<N, S>,
    behind: Squares<N, S>,
) -> Positions<N, S> {
    let empty = if spec.rules.removal == Removal::AfterMove { route.kings } else { route.kings | victim };
    Position {
        own: behind,
        opponent: route.opponent ^ victim,
        kings: empty,
        streaks: route.streaks.plus(route.streaks.splat(ONE_JUMP)),
        ..*route
    }
}

/// Queues each jump of a flying king from any of `starts`, and returns the victims.
#[inline(always)]
fn fly<const N: usize, S: Simd>(
    spec: &Spec<N>,
    route: &Positions<N, S>,
    starts: Squares<N, S>,
    way_back: Direction,
    next: &mut Routes<N>,
) -> Result<Squares<N, S>> {
    let mut all_victims = starts.cleared();
    for axis in spec.capture_axes() {
        both_ways!(down => {
            let (way, shift) = ((axis, down), spec.shifts[axis]);
            if direction(axis, down) != way_back {
                let reached = starts | spec.king_reach(starts, route.kings, way);
                let exposed = spec.exposed(&spec.kings, route.opponent, route.kings, way);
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
    }
    Ok(all_victims)
}

/// Queues each jump of a man or a short king from `start`, and returns where they land.
#[inline(always)]
fn hop<const N: usize, S: Simd>(
    hunter: &Hunter<'_, N>,
    route: &Positions<N, S>,
    start: Squares<N, S>,
    next: &mut Queue<N>,
) -> Result<Squares<N, S>> {
    let spec = hunter.spec;
    let mut landings = spec.short_landings(hunter.reach(), start, route.opponent, route.kings);
    let (all, from) = (landings, start.bit_of_single());
    loop {
        let landing = landings.lowest();
        let victim = Bitboard::single_at(from.plus(landing.bit_of_single()).down(1));
        push(next, extended(spec, route, victim, landing), landing.folded())?;
        landings ^= landing;
        if !landings.any() {
            return Ok(all);
        }
    }
}
