//! The way from a caller's [`Bitboards`], which have no ghost squares, to the generator's bits, and back.

use super::king_moves::BitKingMoveCount;
use super::{BitMove, BitPosition, CompiledVariant};
use crate::draughts::bits::Bitboard;
use crate::draughts::geometry::Square;
use crate::draughts::position::{BitboardMove, Bitboards};
use crate::draughts::variant::Colour;
use crate::error::{bail, error};
use crate::runtime::BitDeposit;
use crate::{Error, Result};

/// A board of up to 64 played squares.
#[derive(Debug)]
pub(crate) struct BitboardLayout {
    pub compiled: CompiledVariant,
    /// As in a caller's bitboards.
    pub squares: u64,
    /// The same, by colour.
    pub crowning_rows: [u64; 2],
    /// The square of each bit, where a lookup needs no check. No board of 64 squares takes more bits.
    square_of_bit: [u8; 128],
    /// The ghosts between the squares, if those lie in their order in one limb.
    ghosts: Option<Ghosts>,
}

/// The unused bits that lie between the squares of a board.
#[derive(Clone, Copy, Debug)]
struct Ghosts {
    /// The other bits, up to the last square.
    squares: u64,
    deposit: Option<BitDeposit>,
}

impl Ghosts {
    /// Each of a caller's `sets`, with the ghosts put in.
    #[inline(always)]
    fn spread(self, mut sets: [u64; 3]) -> [u64; 3] {
        if let Some(deposit) = self.deposit {
            let [own, opponent, kings] = sets;
            return [
                deposit.spread(own, self.squares),
                deposit.spread(opponent, self.squares),
                deposit.spread(kings, self.squares),
            ];
        }
        for ghost in Bitboard([!self.squares & !0 >> self.squares.leading_zeros()]).bits() {
            // Adding bits to themselves moves them up by one.
            sets = sets.map(|set| set + (set & !0 << ghost));
        }
        sets
    }
}

impl BitboardLayout {
    pub(crate) fn new(compiled: CompiledVariant) -> Result<Self> {
        assert!(compiled.bit_count() <= 128 || compiled.grid.squares().len() > Bitboards::MAX_SQUARES);
        let (grid, size) = (&compiled.grid, compiled.variant.size);
        let count = grid.squares().len();
        if count > Bitboards::MAX_SQUARES {
            bail!(Unsupported, "bitboards hold {} squares, and {size} has {count}", Bitboards::MAX_SQUARES);
        }
        let row = |side| grid.squares().filter(|square| grid.crowns(side, *square)).map(|it| 1 << it.index()).sum();
        let bits = grid.squares().map(|square| compiled.bit(square));
        let ghosts = (compiled.bit_count() <= 64 && bits.clone().is_sorted())
            .then(|| Ghosts { squares: bits.map(|bit| 1 << bit).sum(), deposit: BitDeposit::detect() });
        let square_of = |bit| if bit < compiled.bit_count() { compiled.square(bit as u16).number() as u8 } else { 0 };
        let square_of_bit = std::array::from_fn(square_of);
        Ok(Self { square_of_bit, squares: !0 >> (64 - count), crowning_rows: Colour::BOTH.map(row), ghosts, compiled })
    }

    /// The squares at fault, in each of the ways that [`refusal`](Self::refusal) names.
    #[inline(always)]
    fn faults(&self, white: u64, black: u64, kings: u64) -> [u64; 4] {
        let on_crowning_rows = white & self.crowning_rows[0] | black & self.crowning_rows[1];
        [(white | black) & !self.squares, white & black, kings & !(white | black), on_crowning_rows & !kings]
    }

    #[cold]
    fn refusal(&self, white: u64, black: u64, kings: u64) -> Error {
        let first = |squares: u64| squares.trailing_zeros() + 1;
        match self.faults(white, black, kings) {
            [beyond @ (1..), ..] => {
                error!(Illegal, "square {} is not on the board, which has {}", first(beyond), self.squares.count_ones())
            }
            [_, doubled @ (1..), ..] => error!(Illegal, "square {} has both colours", first(doubled)),
            [.., colourless @ (1..), _] => error!(Illegal, "square {} has a king of no colour", first(colourless)),
            [.., uncrowned] => error!(Illegal, "the man on square {} stands on its crowning row", first(uncrowned)),
        }
    }

    /// A position with no king move counts in the bits of one limb, if it is possible and that takes only a few steps.
    #[inline(always)]
    pub(crate) fn quick_position(&self, [white, black, kings]: [u64; 3], mover: Colour) -> Option<BitPosition<1>> {
        let [beyond, doubled, colourless, uncrowned] = self.faults(white, black, kings);
        let ghosts = self.ghosts.filter(|_| beyond | doubled | colourless | uncrowned == 0)?;
        let [own, opponent, kings] =
            ghosts.spread(if mover == Colour::White { [white, black, kings] } else { [black, white, kings] });
        Some(BitPosition {
            own: Bitboard([own]),
            opponent: Bitboard([opponent]),
            kings: Bitboard([kings]),
            king_moves: 0,
            mover,
        })
    }

    /// `position` in the generator's bits, or the reason why it is impossible.
    #[inline(always)]
    pub(crate) fn bit_position<const N: usize>(&self, position: &Bitboards) -> Result<BitPosition<N>> {
        let Bitboards { white, black, kings, mover, .. } = *position;
        let mut found = match self.quick_position([white, black, kings], mover) {
            Some(found) => found.resized(),
            None if self.faults(white, black, kings) != [0; 4] => return Err(self.refusal(white, black, kings)),
            None => {
                let [own, opponent] = [mover, mover.opponent()].map(|side| self.bits_of(position.pieces(side)));
                BitPosition { own, opponent, kings: self.bits_of(kings), king_moves: 0, mover }
            }
        };
        if position.has_king_moves() {
            found.king_moves = self.king_move_word(*position)?;
        }
        Ok(found)
    }

    #[inline(never)]
    pub(crate) fn bits_of<const N: usize>(&self, squares: u64) -> Bitboard<N> {
        Bitboard([squares]).bits().map(|index| self.compiled.bit(Square::new(index + 1))).collect()
    }

    /// The king move counts of `position`, as a [`BitPosition`] has them.
    #[inline(never)]
    fn king_move_word(&self, position: Bitboards) -> Result<u64> {
        let mut found = BitPosition::<1>::empty(position.mover);
        for (side, count) in Colour::BOTH.into_iter().zip(position.king_moves) {
            let Some(count) = count else { continue };
            position.check_king_moves(side, count, self.compiled.variant.rules.king_move_limit)?;
            found.add_king_move_count(
                side,
                BitKingMoveCount { king: self.compiled.bit(count.king), moves: count.moves },
            );
        }
        Ok(found.king_moves)
    }

    /// The move in terms of a caller's bitboards.
    #[inline(always)]
    pub(crate) fn public_move<const N: usize>(&self, inner: &BitMove<N>) -> BitboardMove {
        let square = |bit| Square::new(self.square_of_bit[usize::from(bit) % 128].into());
        let captured = inner.captured.bits().fold(0, |word, bit| word | 1 << square(bit).index());
        BitboardMove { from: square(inner.from), to: square(inner.to), captured, crowns: inner.crowns }
    }
}
