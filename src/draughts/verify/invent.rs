//! Making up positions with the captures that generators get wrong, and that games seldom reach.
//!
//! A few pieces each walk a random route, and an opponent is put wherever they jump. The routes ignore the finer rules,
//! so that they also tempt a generator into captures that are forbidden.

use std::collections::BTreeMap;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use crate::Result;
use crate::draughts::{Board, Colour, Goal, Grid, Kings, Piece, Square, Variant};

/// Few enough for the fixed arrays of other programs, and for every route to be listed at once.
const MOST_PIECES_A_SIDE: usize = 12;
const MOST_MOVES: usize = 100;
const LONGEST_ROUTE: usize = 9;

/// Sets `board` to a new position in which both sides have a piece.
pub(super) fn invent(board: &mut Board, random: &mut impl Rng) -> Result<()> {
    loop {
        let mut sketch = Sketch::new(board.variant(), board.grid(), random);
        for _ in 0..*[0, 1, 1, 1, 2, 2, 3].choose(random).unwrap_or(&1) {
            sketch.add_route(random);
        }
        let (mover, extras) = (sketch.mover, random.random_range(0..5));
        for colour in [mover, mover.opponent()].repeat(1 + extras) {
            sketch.put(random.random_range(sketch.grid.squares()), colour, random);
        }
        let pieces: Vec<_> = sketch.squares.into_iter().filter_map(|(square, piece)| Some((square, piece?))).collect();
        let has_both_sides = pieces.iter().any(|(_, piece)| piece.colour != pieces[0].1.colour);
        board.set_position(mover, pieces)?;
        if has_both_sides && board.legal_moves()?.len() <= MOST_MOVES {
            return Ok(());
        }
    }
}

struct Sketch<'a> {
    variant: &'a Variant,
    grid: &'a Grid,
    mover: Colour,
    share_of_kings: f64,
    /// `None` for a square that a route needs empty.
    squares: BTreeMap<Square, Option<Piece>>,
}

impl<'a> Sketch<'a> {
    fn new(variant: &'a Variant, grid: &'a Grid, random: &mut impl Rng) -> Self {
        let mover = if random.random() { Colour::White } else { Colour::Black };
        let share_of_kings = if variant.rules.goal == Goal::FirstKing { 0.0 } else { random.random_range(0.0..0.7) };
        Self { variant, grid, mover, share_of_kings, squares: BTreeMap::new() }
    }

    /// Puts a piece on `square` unless that is spoken for, and returns what then stands there.
    fn put(&mut self, square: Square, colour: Colour, random: &mut impl Rng) -> Option<Piece> {
        let piece =
            Piece { colour, is_king: random.random_bool(self.share_of_kings) || self.grid.crowns(colour, square) };
        let has_room =
            self.squares.values().flatten().filter(|other| other.colour == colour).count() < MOST_PIECES_A_SIDE;
        let is_allowed = has_room && !(piece.is_king && self.variant.rules.goal == Goal::FirstKing);
        *self.squares.entry(square).or_insert(is_allowed.then_some(piece))
    }

    fn add_route(&mut self, random: &mut impl Rng) {
        // Of two squares, the one nearer to crowning.
        let starts = [(); 2].map(|()| random.random_range(self.grid.squares()));
        let start = std::cmp::max_by_key(starts[0], starts[1], |square| self.grid.advance(self.mover, *square));
        let Some(piece) = self.put(start, self.mover, random) else { return };
        let mut flies = piece.is_king;
        let axes = self.variant.rules.lines.capture_axes();
        let steps: Vec<_> = axes.iter().flat_map(|&(dx, dy)| [(dx, dy), (-dx, -dy)]).collect();
        // Turning the same way after every jump closes a circle.
        let is_circle = random.random_bool(0.3);
        let (mut at, mut step) = (start, steps[random.random_range(0..steps.len())]);
        for _ in 0..random.random_range(1..=2 * LONGEST_ROUTE) {
            let longest = if flies && !is_circle && self.variant.rules.kings != Kings::Short { 3 } else { 1 };
            if let Some(landing) =
                self.jump((start, at), step, [(); 2].map(|()| random.random_range(1..=longest)), random)
            {
                at = landing;
                flies |= self.grid.crowns(self.mover, at);
            }
            step = if is_circle { (-step.1, step.0) } else { steps[random.random_range(0..steps.len())] };
        }
    }

    /// Lays out one jump from `at`, with its steps before and after the victim, and returns where it lands.
    fn jump(
        &mut self,
        (start, at): (Square, Square),
        step: (isize, isize),
        [before, after]: [usize; 2],
        random: &mut impl Rng,
    ) -> Option<Square> {
        let mut line: Vec<_> = std::iter::successors(Some(at), |square| self.grid.neighbour(*square, step))
            .take(1 + before + after)
            .collect();
        let landing = *line.get(before + after)?;
        let victim = line.remove(before);
        let is_free = |square: &Square| *square == start || self.squares.get(square).is_none_or(Option::is_none);
        if !line.iter().all(is_free) || self.put(victim, self.mover.opponent(), random)?.colour == self.mover {
            return None;
        }
        line.into_iter().for_each(|square| _ = self.squares.entry(square).or_insert(None));
        Some(landing)
    }
}
