//! Which positions of a row have an exit, and which of them have the same ones.
//!
//! Only first jumps are looked at here. What follows them, and which captures are legal, is the generator's business.

use super::rows::{Rows, Time};
use crate::draughts::Piece;
use crate::draughts::bits::{Bit, Bitboard, both_ways};
use crate::draughts::endgame::material::{men_of, piece_of};
use crate::draughts::position::{BitMove, Position};
use crate::draughts::spec::{Direction, Spec, direction};

/// A flying king's run at a victim. Where on the line the run starts makes no difference to where the capture leads.
#[derive(Clone, Copy)]
pub(super) struct Strike<const N: usize> {
    /// The king's square, or `None` for the loose piece.
    pub king: Option<Bit>,
    pub heading: Direction,
    /// The positions that have this strike.
    pub positions: Bitboard<N>,
}

/// The exits of one row. Each set holds squares of the loose piece.
pub(super) struct Outlook<const N: usize> {
    pub strikes: Vec<Strike<N>>,
    /// With these there is a strike.
    pub striking: Bitboard<N>,
    /// With these there is one strike and no other way to start a capture.
    pub sole: Bitboard<N>,
    /// With any others there is no capture.
    pub capturing: Bitboard<N>,
    /// On any others the loose piece has no promotion, and no part in the first jump of a capture.
    pub involved: Bitboard<N>,
    /// Whether the other pieces have a capture by themselves.
    pub others_capture: bool,
    /// Whether they have a step to the crowning row.
    pub others_promote: bool,
}

impl<const N: usize> Outlook<N> {
    pub(super) fn new(strikes: Vec<Strike<N>>) -> Self {
        let [striking, sole, capturing, involved] = [Bitboard::EMPTY; _];
        Self { strikes, striking, sole, capturing, involved, others_capture: false, others_promote: false }
    }

    /// Turns to the row of the `others`. The loose piece makes no exit without taking part, though it may block one.
    #[inline(always)]
    pub(super) fn survey(&mut self, spec: &Spec<N>, rows: &Rows<'_, N>, others: &Position<N>) {
        let (loose, mover, empty) = (piece_of(rows.loose), others.mover, spec.empty_squares(others));
        self.strikes.clear();
        *self = Self::new(std::mem::take(&mut self.strikes));
        self.add_hops(spec, others, loose, false);
        if spec.kings_fly() {
            for axis in spec.capture_axes() {
                both_ways!(down => { self.add_strikes(spec, others, loose, (axis, down)); });
            }
        } else {
            self.add_hops(spec, others, loose, true);
        }
        let crowning = empty & spec.crowning_rows[mover as usize];
        let thresholds = rows.man_steps(mover, crowning, spec.squares, Time::Backwards);
        self.others_promote = (thresholds & others.own_men()).any();
        self.involved |= thresholds.when(rows.loose == men_of(mover));
    }

    /// With any other squares there is no exit.
    #[inline(always)]
    pub(super) fn with_exits(&self, positions: Bitboard<N>) -> Bitboard<N> {
        if self.others_promote { positions } else { positions & (self.capturing | self.involved) }
    }

    /// Adds the captures of men, or of kings that do not fly.
    #[inline(always)]
    fn add_hops(&mut self, spec: &Spec<N>, others: &Position<N>, loose: Piece, by_kings: bool) {
        let (pieces, reach, prey) = match by_kings {
            true => (others.own_kings(), &spec.kings, others.opponent),
            false => (others.own_men(), &spec.men[others.mover as usize], spec.prey_of_men(others)),
        };
        let empty = spec.empty_squares(others);
        let launches = spec.short_launches(reach, prey, empty);
        let involved = match loose.colour == others.mover {
            true => launches.when(loose.is_king == by_kings),
            false => spec.covered_by(reach, pieces, empty),
        };
        self.others_capture |= (launches & pieces).any();
        self.involved |= involved;
        self.capturing |= involved | empty.when((launches & pieces).any());
    }

    #[inline(always)]
    fn add_strikes(&mut self, spec: &Spec<N>, others: &Position<N>, loose: Piece, way: (usize, bool)) {
        let (heading, empty) = (direction(way.0, way.1), spec.empty_squares(others));
        let victims = spec.exposed(&spec.kings, others.opponent, empty, way);
        for king in others.own_kings().bits() {
            let run = spec.slide(king, heading, empty);
            let victim = spec.step(&spec.kings, run | Bitboard::single(king), victims, way);
            let needed = run | spec.step(&spec.kings, victim, empty, way);
            let at_loose = spec.exposed(&spec.kings, run, empty, way).when(loose.colour != others.mover);
            self.others_capture |= victim.any();
            self.involved |= at_loose;
            self.add(Strike { king: Some(king), heading, positions: (empty - needed).when(victim.any()) | at_loose });
        }
        if loose.is_king && loose.colour == others.mover {
            for victim in victims.bits() {
                let positions = spec.slide(victim, heading ^ 1, empty);
                self.involved |= positions;
                self.add(Strike { king: None, heading, positions });
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, strike: Strike<N>) {
        self.sole = (self.sole - strike.positions) | (strike.positions - self.capturing);
        self.striking |= strike.positions;
        self.capturing |= strike.positions;
        self.strikes.push(strike);
    }
}

/// Holds the squares on which one more piece could change `captures`, which are the legal moves of `position`, other
/// than by taking part in a first jump. A friend can only block a capture; a victim can also prolong it.
pub(super) fn disturbing<const N: usize>(
    spec: &Spec<N>,
    position: &Position<N>,
    captures: &[BitMove<N>],
    is_victim: bool,
) -> Bitboard<N> {
    // Unless every capture is legal and is one jump, there are routes that the list does not show.
    let is_even = spec.values.king == spec.values.man && spec.values.by_king == 0;
    if !is_even || captures.iter().any(|capture| capture.captured != capture.captured.lowest()) {
        return spec.squares;
    }
    let mut squares = Bitboard::EMPTY;
    for alike in captures.chunk_by(|a, b| (a.from, a.captured) == (b.from, b.captured)) {
        let (from, victim) = (alike[0].from, alike[0].captured);
        let empty = spec.empty_squares(position) | victim | Bitboard::single(from);
        let is_king = position.kings.has(from) || alike[0].crowns;
        if !is_king || !spec.kings_fly() {
            let landing = Bitboard::single(alike[0].to);
            squares |= landing | spec.covered_by(&spec.kings, landing, empty).when(is_victim);
            continue;
        }
        let heading = spec.rays[usize::from(from)].iter().position(|ray| (*ray & victim).any()).unwrap_or(0);
        squares |= spec.slide(from, heading, empty);
        for landing in spec.slide(victim.first(), heading, empty).when(is_victim).bits() {
            for axis in spec.capture_axes() {
                both_ways!(down => {
                    let run = spec.slide(landing, direction(axis, down), empty);
                    squares |= spec.exposed(&spec.kings, run, empty, (axis, down));
                });
            }
        }
    }
    squares
}
