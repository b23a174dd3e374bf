//! Valuing the captures and promotions of every position, from the finished tables that they lead to.

use std::ops::Range;

use super::rows::{Row, Time};
use super::{DRAWING_EXIT, FORCED, Solver, TASK};
use crate::Result;
use crate::draughts::bits::{Bit, Bitboard, both_ways};
use crate::draughts::endgame::build::is_in_play;
use crate::draughts::endgame::file::Codes;
use crate::draughts::endgame::index::Locator;
use crate::draughts::endgame::material::{KINDS, Material, by_kind, kings_of, men_of, piece_of};
use crate::draughts::endgame::prober::Prober;
use crate::draughts::endgame::value::{Code, Coding, DRAW, GAME_OVER, LAST_CODE};
use crate::draughts::endgame::workers::share_ranges;
use crate::draughts::movegen::{Generator, MoveList};
use crate::draughts::position::{BitMove, Position};
use crate::draughts::spec::direction;
use crate::draughts::{Colour, Goal};

/// The tables that the exits of one side lead to.
struct Destinations<'a> {
    /// By men taken, kings taken and whether a man is crowned. `None` where the exit ends the game.
    tables: Vec<Option<(Locator<'a>, Codes<'a>)>>,
    step_of_a_man: usize,
}

impl<'a> Destinations<'a> {
    const STEP_OF_A_KING: usize = 2;

    fn new(prober: &'a Prober, goal: Goal, material: Material, mover: Colour) -> Result<Self> {
        let (shelf, next) = (&*prober.shelf, mover.opponent());
        let exits = itertools::iproduct!(0..=material.men(next) as u16, 0..=material.kings(next) as u16, 0..=1);
        let tables = exits.map(|(men, kings, crowned)| {
            let mut left = material;
            left.0[men_of(next)] -= men;
            left.0[kings_of(next)] -= kings;
            let crowned = crowned.min(left.0[men_of(mover)]);
            left.0[men_of(mover)] -= crowned;
            left.0[kings_of(mover)] += crowned;
            if left == material || left.pieces_of(next) == 0 || !is_in_play(goal, left) {
                return Ok(None);
            }
            let table = shelf.get(shelf.geometry.stored(left))?;
            let locator = table.index.locator(&prober.places, next, shelf.geometry.is_stored_flipped(left, next));
            Ok(Some((locator, table.codes())))
        });
        let step_of_a_man = (material.kings(next) + 1) * Self::STEP_OF_A_KING;
        Ok(Self { tables: tables.collect::<Result<_>>()?, step_of_a_man })
    }

    /// The value of the best of `exits`, which are moves of `position`.
    #[inline(always)]
    fn best<const N: usize>(&self, coding: Coding, position: &Position<N>, exits: &[BitMove<N>]) -> Code {
        let (pieces, mut best) = (by_kind(position), i32::MIN);
        // A king's landing squares differ in one digit of the entry.
        for alike in exits.chunk_by(|a, b| (a.from, a.crowns, a.captured) == (b.from, b.crowns, b.captured)) {
            let BitMove { captured, from, crowns, .. } = alike[0];
            let step = |victim| if position.kings.has(victim) { Self::STEP_OF_A_KING } else { self.step_of_a_man };
            let Some((locator, codes)) = &self.tables[captured.bits().map(step).sum::<usize>() + usize::from(crowns)]
            else {
                best = best.max(coding.merit_of_move(GAME_OVER));
                continue;
            };
            let kind = men_of(position.mover) + usize::from(crowns | position.kings.has(from));
            let mut others: [_; KINDS] = std::array::from_fn(|kind| pieces[kind] - (captured | Bitboard::single(from)));
            let likes = std::mem::replace(&mut others[kind], Bitboard::EMPTY);
            let without_digit = locator.entry(&others);
            for exit in alike {
                let entry = without_digit + locator.term(kind, likes | Bitboard::single(exit.to));
                best = best.max(coding.merit_of_move(codes.get(entry)));
            }
        }
        Coding::code_of_best_move(best)
    }
}

/// The positions of a row that may have an exit. A set may hold too many, but never too few.
struct Suspects<const N: usize> {
    captures: Bitboard<N>,
    promotions: Bitboard<N>,
}

impl<const N: usize> Solver<'_, N> {
    /// Writes the best exit of each position to its cell, and leaves all suspects `waiting`. White must come first.
    pub(super) fn value_exits(&self, prober: &Prober, mover: Colour) -> Result<()> {
        let destinations = Destinations::new(prober, self.spec.rules.goal, self.index.material, mover)?;
        let is_mirror_image = mover == Colour::Black && self.index.sides == 1;
        let images = is_mirror_image.then(|| self.index.locator(&prober.places, mover, true));
        share_ranges(self.job, self.rows.len, TASK, &|rows| {
            self.value_exits_of_rows(&destinations, images, mover, rows.clone())?;
            self.job.advance(rows.len() as u64)
        })
    }

    fn value_exits_of_rows(
        &self,
        destinations: &Destinations<'_>,
        images: Option<Locator<'_>>,
        mover: Colour,
        rows: Range<usize>,
    ) -> Result<()> {
        let (cells, mut moves) = (self.cells_of(mover), MoveList::new());
        for number in rows {
            let row = &self.rows.row(number);
            let positions = self.rows.positions(row);
            if !positions.any() {
                continue;
            }
            let suspects = self.suspects(row, mover);
            let waiting = positions & (suspects.captures | suspects.promotions);
            let state = &self.states[mover as usize][number];
            state.open.set(positions);
            state.waiting.set(waiting);
            let entry = self.rows.entries(row);
            for square in (waiting & self.rows.representatives(row)).bits() {
                let position = &self.position(row, mover, Bitboard::single(square));
                cells[entry(square)].set(match &images {
                    Some(images) => self.cells[images.entry(&by_kind(position))].get(),
                    None => self.best_exit(destinations, position, &suspects, square, &mut moves)?,
                });
            }
        }
        Ok(())
    }

    /// The position of `row` with the loose piece on `loose`, or without it if that is empty.
    #[inline(always)]
    fn position(&self, row: &Row<N>, mover: Colour, loose: Bitboard<N>) -> Position<N> {
        let of = |kind| row.pieces[kind] | loose.only_if(u64::from(kind == self.rows.loose).wrapping_neg());
        let (white, black) = (of(0) | of(1), of(2) | of(3));
        let (own, opponent) = if mover == Colour::White { (white, black) } else { (black, white) };
        Position { own, opponent, kings: of(1) | of(3), ..Position::empty(mover) }
    }

    /// The cell of `position`, whose loose piece is on `square`.
    #[inline(always)]
    fn best_exit(
        &self,
        destinations: &Destinations<'_>,
        position: &Position<N>,
        suspects: &Suspects<N>,
        square: Bit,
        moves: &mut MoveList<N>,
    ) -> Result<Code> {
        moves.clear();
        if suspects.captures.has(square) {
            if self.index.material.pieces_of(position.mover.opponent()) > 1 {
                Generator::new(self.spec, self.job).generate(position, moves)?;
            } else if self.spec.capturers(position).any() {
                return Ok(FORCED | (GAME_OVER + 1));
            }
        }
        let is_forced = moves.first().is_some_and(|first| first.captured.any());
        if !is_forced {
            moves.clear();
            self.spec.for_each_quiet_move_of(position.own_men(), position, |quiet| {
                if quiet.crowns {
                    moves.push(quiet);
                }
            });
            if moves.is_empty() {
                return Ok(DRAW);
            }
        }
        match destinations.best(self.coding, position, moves) {
            code if code > LAST_CODE => Err(self.too_long()),
            code if is_forced => Ok(FORCED | code),
            DRAW => Ok(DRAWING_EXIT),
            code => Ok(code),
        }
    }

    /// Adding the loose piece makes no exit in which it takes no part, though it may block one.
    fn suspects(&self, row: &Row<N>, mover: Colour) -> Suspects<N> {
        let (spec, loose) = (self.spec, piece_of(self.rows.loose));
        let others = &self.position(row, mover, Bitboard::EMPTY);
        let captures = match spec.capturers(others).any() {
            true => spec.squares,
            false if loose.colour == mover => self.attacking_squares(others, row.empty, loose.is_king),
            false => self.attacked_squares(others, row.empty),
        };
        let crowning = row.empty & spec.crowning_rows[mover as usize];
        let thresholds = self.rows.man_steps(mover, crowning, spec.squares, Time::Backwards);
        let promotions = match (thresholds & others.own_men()).any() {
            true => spec.squares,
            false if self.rows.loose == men_of(mover) => thresholds,
            false => Bitboard::EMPTY,
        };
        Suspects { captures, promotions }
    }

    /// The squares from which one more piece of the mover could capture.
    fn attacking_squares(&self, position: &Position<N>, empty: Bitboard<N>, is_king: bool) -> Bitboard<N> {
        let spec = self.spec;
        if !is_king {
            return spec.short_launches(&spec.men[position.mover as usize], spec.prey_of_men(position), empty);
        }
        let mut squares = Bitboard::EMPTY;
        for axis in spec.capture_axes() {
            both_ways!(down => {
                let victims = spec.exposed(&spec.kings, position.opponent, empty, (axis, down));
                squares |= self.sight(victims, empty, (axis, !down));
            });
        }
        squares
    }

    /// The squares on which the mover could capture one more piece of the opponent.
    fn attacked_squares(&self, position: &Position<N>, empty: Bitboard<N>) -> Bitboard<N> {
        let (spec, mut squares) = (self.spec, Bitboard::EMPTY);
        for axis in spec.capture_axes() {
            both_ways!(down => {
                let beside_men = spec.step(&spec.kings, position.own_men(), empty, (axis, down));
                squares |= spec.exposed(&spec.men[position.mover as usize], beside_men, empty, (axis, down));
                let before_kings = self.sight(position.own_kings(), empty, (axis, down));
                squares |= spec.exposed(&spec.kings, before_kings, empty, (axis, down));
            });
        }
        squares
    }

    /// The `empty` squares within a king's range of `pieces`, in one direction.
    #[inline(always)]
    fn sight(&self, pieces: Bitboard<N>, empty: Bitboard<N>, (axis, down): (usize, bool)) -> Bitboard<N> {
        let spec = self.spec;
        if !spec.kings_fly() {
            return spec.step(&spec.kings, pieces, empty, (axis, down));
        }
        let direction = direction(axis, down);
        pieces.bits().fold(Bitboard::EMPTY, |squares, from| squares | spec.slide(from, direction, empty))
    }
}
