//! Looking up captures and promotions in the finished tables.

use crate::Result;
use crate::draughts::bits::{Bit, Bitboard};
use crate::draughts::endgame::file::Codes;
use crate::draughts::endgame::index::Locator;
use crate::draughts::endgame::material::{KINDS, Kind, Material, by_kind, kings_of, men_of};
use crate::draughts::endgame::prober::Prober;
use crate::draughts::endgame::value::{Coding, GAME_OVER};
use crate::draughts::position::{BitMove, Position};
use crate::draughts::spec::Spec;
use crate::draughts::{Colour, Goal};

/// The tables that the exits of one side lead to.
pub(super) struct Destinations<'a> {
    /// By men taken, kings taken and whether a man is crowned. `None` where the exit ends the game.
    tables: Vec<Option<(Locator<'a>, Codes<'a>)>>,
    step_of_a_man: usize,
    coding: Coding,
}

impl<'a> Destinations<'a> {
    const STEP_OF_A_KING: usize = 2;

    pub(super) fn new(prober: &'a Prober, goal: Goal, material: Material, mover: Colour) -> Result<Self> {
        let (shelf, next) = (&*prober.shelf, mover.opponent());
        let exits = itertools::iproduct!(0..=material.men(next) as u16, 0..=material.kings(next) as u16, 0..=1);
        let tables = exits.map(|(men, kings, crowned)| {
            let mut left = material;
            left.0[men_of(next)] -= men;
            left.0[kings_of(next)] -= kings;
            let crowned = crowned.min(left.0[men_of(mover)]);
            left.0[men_of(mover)] -= crowned;
            left.0[kings_of(mover)] += crowned;
            if left == material || left.pieces_of(next) == 0 || !left.is_in_play(goal) {
                return Ok(None);
            }
            let table = shelf.get(shelf.geometry.stored(left))?;
            let locator = table.index.locator(&prober.places, next, shelf.geometry.is_stored_flipped(left, next));
            Ok(Some((locator, table.codes())))
        });
        let step_of_a_man = (material.kings(next) + 1) * Self::STEP_OF_A_KING;
        Ok(Self { tables: tables.collect::<Result<_>>()?, step_of_a_man, coding: shelf.coding })
    }

    /// The table that `exit` leads to, unless it ends the game.
    #[inline(always)]
    fn table<const N: usize>(&self, position: &Position<N>, exit: &BitMove<N>) -> Option<&(Locator<'a>, Codes<'a>)> {
        let step = |victim| if position.kings.has(victim) { Self::STEP_OF_A_KING } else { self.step_of_a_man };
        self.tables[exit.captured.bits().map(step).sum::<usize>() + usize::from(exit.crowns)].as_ref()
    }

    /// Gives `offer` each of `squares` with the merit of a move to `pieces` and one more of `kind` on that square.
    #[inline(always)]
    fn try_squares<const N: usize>(
        &self,
        table: Option<&(Locator<'a>, Codes<'a>)>,
        pieces: [Bitboard<N>; KINDS],
        kind: Kind,
        squares: impl Iterator<Item = Bit>,
        mut offer: impl FnMut(Bit, i32),
    ) {
        let Some((locator, codes)) = table else {
            return squares.for_each(|square| offer(square, self.coding.merit_of_move(GAME_OVER)));
        };
        let likes = (0..KINDS).fold(Bitboard::EMPTY, |likes, each| likes | pieces[each].when(each == kind));
        let without_digit = locator.entry(&pieces.map(|each| each - likes));
        for square in squares {
            let entry = without_digit + locator.term(kind, likes | Bitboard::single(square));
            offer(square, self.coding.merit_of_move(codes.get(entry)));
        }
    }

    /// The merit of the best of `exits`, which are moves of `position`.
    #[inline(always)]
    pub(super) fn best<const N: usize>(&self, position: &Position<N>, exits: &[BitMove<N>]) -> i32 {
        let mut best = i32::MIN;
        for alike in exits.chunk_by(|a, b| (a.from, a.crowns, a.captured) == (b.from, b.crowns, b.captured)) {
            let BitMove { captured, from, crowns, .. } = alike[0];
            let kind = men_of(position.mover) + usize::from(crowns | position.kings.has(from));
            let left = by_kind(position).map(|pieces| pieces - (captured | Bitboard::single(from)));
            let landings = alike.iter().map(|exit| exit.to);
            self.try_squares(self.table(position, &alike[0]), left, kind, landings, |_, merit| best = best.max(merit));
        }
        best
    }

    /// Sets `merits`, by bit, to the best of `exits`, which are moves of `position` whichever of `squares` holds one
    /// more piece of `kind`.
    pub(super) fn best_of_each<const N: usize>(
        &self,
        spec: &Spec<N>,
        (position, exits): (&Position<N>, &[BitMove<N>]),
        (kind, squares): (Kind, Bitboard<N>),
        merits: &mut [i32],
    ) {
        merits.fill(i32::MIN);
        for exit in exits {
            let pieces = by_kind(&spec.play(position, exit));
            self.try_squares(self.table(position, exit), pieces, kind, squares.bits(), |square, merit| {
                merits[usize::from(square)] = merit.max(merits[usize::from(square)]);
            });
        }
    }
}
