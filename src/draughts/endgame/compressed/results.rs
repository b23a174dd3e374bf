//! The code of a block of results.
//!
//! A position's value is much like that of a position with one piece on the square before, and those come earlier in
//! the block. So the values are coded in order, each as one or two bits that the [`model`](super::model) predicts from
//! such neighbours. A position that is not stored takes the value of its neighbour, to hand that on. One routine
//! writes, reads and learns, so they cannot disagree.

use super::model::BitCoder;
use super::outline::{FOLLOWED_PIECES, WordOutline};
use crate::draughts::bits::Bitboard;
use crate::draughts::endgame::{GameResult, Wdl};

/// The values of one limb of one row. Results without draw rules are numbered from the table's commonest: 0 is that,
/// 1 is in the first plane and 2 in the second. The third plane has the wins and losses that the draw rules take away.
pub(super) type WordValues = [u64; 3];

/// The results of a table for one side to move, from the commonest on.
#[derive(Clone, Copy)]
pub(super) struct ResultOrder(pub [GameResult; 3]);

impl ResultOrder {
    pub(super) fn starting_with(commonest: GameResult) -> Self {
        Self(match commonest {
            GameResult::Draw => [GameResult::Draw, GameResult::Win, GameResult::Loss],
            decided => [decided, GameResult::Draw, -decided],
        })
    }

    pub(super) fn values(self, wins: u64, losses: u64, cursed: u64) -> WordValues {
        let of = |result: GameResult| [losses, !(wins | losses), wins][result as usize];
        [of(self.0[1]), of(self.0[2]), cursed]
    }

    #[inline(always)]
    pub(super) fn wdl(self, [second, third, cursed]: WordValues, bit: usize) -> Wdl {
        let result = self.0[((second >> bit & 1) + 2 * (third >> bit & 1)) as usize % 3];
        Wdl::from_flags(result == GameResult::Win, result == GameResult::Loss, cursed >> bit & 1 != 0)
    }
}

/// A *cell* is a position's result, plus 3 if there is a threat.
const CELLS: usize = 6;
/// The cells of a word, after a margin that stands for the squares before its first.
type Cells = [u8; 2 * MARGIN];
const MARGIN: usize = 64;

/// Where each group of weights starts. A position's features have a pair of weights, one for each of its bits.
const NEAR: usize = 0;
const FAR: usize = NEAR + 2 * 2 * CELLS.pow(5);
const SURPRISES: usize = FAR + 2 * 2 * 3 * CELLS.pow(4);
const REPEATS: usize = SURPRISES + 2 * 2 * 3 * 4 * 4 * 4 * 4;
const CURSES: usize = REPEATS + 4 * 4 * 4 * 16;
const PAIRS: usize = CURSES + 8 + 1;
const PAIRS_OF_A_PIECE: usize = 2 * 2 * 64 * 64;
pub(super) const WEIGHTS: usize = PAIRS + FOLLOWED_PIECES * PAIRS_OF_A_PIECE;

/// What is the same for all blocks of one table and side to move.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    /// The bits of a step along each axis of quiet moves.
    pub shifts: [usize; 2],
    /// Whether weights for the squares of two pieces pay for their place. They do only in a large table.
    pub has_pairs: bool,
}

/// Codes the block that has `outline`. A coder that needs its bits finds them in `values`, and a reader leaves them
/// there.
pub(super) fn code_block<C: BitCoder>(
    coder: &mut C,
    setting: Setting,
    outline: &[WordOutline],
    values: &mut [WordValues],
) {
    let has_curses =
        coder.code([CURSES + 8], outline.iter().zip(&*values).any(|(word, values)| word.stored & values[2] != 0));
    // Number 0 stands for every word that is not in the block.
    let mut cells: Vec<Cells> = vec![[0; _]; outline.len() + 1];
    let mut surprises = vec![0u8; outline.len() + 1];
    for (number, word) in outline.iter().enumerate() {
        let earlier = |back: usize| if back == 0 || back > number { 0 } else { number + 1 - back };
        let [first, second, third] = word.back.map(usize::from);
        // The neighbours: with each followed piece a step back, with the first two both, and with the first a line
        // back.
        let near = earlier(if first > 0 { first } else { second });
        let (beside, beyond, both) =
            (earlier(second), earlier(third), earlier((first + second) * usize::from(first * second > 0)));
        let line = earlier(first * (setting.shifts[0].min(setting.shifts[1])));
        let values_of =
            |values: &[WordValues], number: usize| number.checked_sub(1).map_or([0; 3], |number| values[number]);
        let (expected, other) = (values_of(values, near), values_of(values, beside));
        let differs = |one: WordValues, other: WordValues| {
            word.stored & ((one[0] ^ other[0]) | (one[1] ^ other[1]) | (one[2] ^ other[2])) != 0
        };
        let given = std::mem::replace(&mut values[number], expected);
        cells[number + 1] = cells[near];
        if word.stored == 0 {
            surprises[number + 1] = surprises[near];
            continue;
        }
        let surprise = |number: usize| usize::from(surprises[number]).min(3);
        let at_hand = usize::from(first > 0) + 2 * usize::from(beside > 0);
        let threats = usize::from(word.threats != 0) + usize::from(word.threats == word.stored);
        let likeness = usize::from(differs(expected, other)) + 2 * usize::from(differs(expected, [0; 3])) + 4 * threats;
        let history = (surprise(near) * 4 + surprise(beside)) * 4 + at_hand;
        if !coder.code([REPEATS + history * 16 + likeness], C::NEEDS_BITS && differs(given, expected)) {
            continue;
        }

        let (before, after) = cells.split_at_mut(number + 1);
        let (own, neighbours) = (&mut after[0], [near, beside, both, line, beyond].map(|number| &before[number]));
        let pairs = std::array::from_fn::<_, FOLLOWED_PIECES, _>(|piece| {
            PAIRS
                + piece * PAIRS_OF_A_PIECE
                + usize::from(setting.has_pairs) * 256 * usize::from(word.ordinals[piece] % 64)
        });
        let (mut found, mut missed, mut last, mut last_near, mut last_cursed) = ([0; 3], 0, 0, 0, false);
        for bit in Bitboard([word.stored]).bits().map(|bit| usize::from(bit) % 64) {
            let [near, beside, both, line, beyond] = neighbours.map(|cells| usize::from(cells[MARGIN + bit]));
            let [left, right] = setting.shifts.map(|shift| usize::from(own[MARGIN + bit - shift % 64]));
            let (threat, is_set) = ((word.threats >> bit & 1) as usize, |plane: u64| plane >> bit & 1 != 0);
            let near_result = near - 3 * usize::from(near >= 3);
            let square = 2 * threat + usize::from(setting.has_pairs) * 4 * bit;
            let features = [
                NEAR + 2
                    * (2 * ((((near * CELLS + beside) * CELLS + both) * CELLS + last_near) * CELLS + last) + threat),
                FAR + 2
                    * (2 * ((((near_result * CELLS + line) * CELLS + beyond) * CELLS + left) * CELLS + right) + threat),
                SURPRISES + 2 * (2 * ((history * 4 + missed.min(3)) * 3 + near_result) + threat),
                pairs[0] + square,
                pairs[1] + square,
                pairs[2] + square,
            ];
            let mut result = 0;
            if coder.code(features, is_set(given[0] | given[1])) {
                result = 1 + usize::from(coder.code(features.map(|feature| feature + 1), is_set(given[1])));
                found[result - 1] |= 1 << bit;
            }
            if has_curses {
                let context =
                    usize::from(is_set(expected[2])) + 2 * usize::from(is_set(other[2])) + 4 * usize::from(last_cursed);
                last_cursed = coder.code([CURSES + context], is_set(given[2]));
                found[2] |= u64::from(last_cursed) << bit;
            }
            (last, last_near, missed) = (result + 3 * threat, near, missed + usize::from(result != near_result));
            own[MARGIN + bit] = last as u8;
        }
        surprises[number + 1] = missed.div_ceil(2) as u8;
        values[number] = std::array::from_fn(|plane| found[plane] | (expected[plane] & !word.stored));
    }
}
