//! Numbering the sets of squares that like pieces stand on.
//!
//! Each kind of piece numbers the squares that it may stand on from 0. We call that number a square's *ordinal*. The
//! ordinals of one kind's pieces are ranked in the combinatorial number system (Knuth, The Art of Computer Programming,
//! 7.2.1.3).

use crate::draughts::Grid;
use crate::draughts::bits::Bitboard;
use crate::draughts::endgame::material::Material;

pub(super) const MOST_OF_A_KIND: usize = Material::MAX_PIECES_A_SIDE;
const MOST_SQUARES: usize = Grid::MAX_ORTHOGONAL_SIDE * Grid::MAX_ORTHOGONAL_SIDE;

/// `BINOMIALS[k][n]` is n choose k, or `u64::MAX` if that is more.
static BINOMIALS: [[u64; MOST_SQUARES + 1]; MOST_OF_A_KIND + 1] = {
    let mut table = [[1u64; _]; _];
    let mut k = 1;
    while k <= MOST_OF_A_KIND {
        table[k][0] = 0;
        let mut n = 1;
        while n <= MOST_SQUARES {
            table[k][n] = table[k][n - 1].saturating_add(table[k - 1][n - 1]);
            n += 1;
        }
        k += 1;
    }
    table
};

/// n choose k, or `u64::MAX` if that is more.
#[inline(always)]
pub(crate) fn choose(n: usize, k: usize) -> u64 {
    BINOMIALS[k][n]
}

/// The rank of `pieces` among the sets of their size. `ordinals` gives the ordinal of each bit.
#[inline(always)]
pub(crate) fn rank<const N: usize>(pieces: Bitboard<N>, ordinals: &[u16]) -> usize {
    let mut ordinals = pieces.bits().map(|bit| usize::from(ordinals[usize::from(bit)]));
    let Some(first) = ordinals.next() else { return 0 };
    let Some(second) = ordinals.next() else { return first };
    let (low, high) = (first.min(second), first.max(second));
    let Some(third) = ordinals.next() else { return low + BINOMIALS[2][high] as usize };
    let Some(fourth) = ordinals.next() else {
        let middle = low.max(high.min(third));
        return low.min(third) + (BINOMIALS[2][middle] + BINOMIALS[3][high.max(third)]) as usize;
    };
    // Four or more pieces are put in order by an insertion sort.
    let mut sorted = [0; MOST_OF_A_KIND];
    (sorted[0], sorted[1]) = (low, high);
    let mut count = 2;
    for mut ordinal in [third, fourth].into_iter().chain(ordinals) {
        for earlier in &mut sorted[..count] {
            (*earlier, ordinal) = (ordinal.min(*earlier), ordinal.max(*earlier));
        }
        sorted[count] = ordinal;
        count += 1;
    }
    (0..count).map(|index| BINOMIALS[index + 1][sorted[index]] as usize).sum()
}

/// Fills `ordinals`, in rising order, with the set of their size that has `rank`.
#[inline]
pub(super) fn unrank(rank: usize, ordinals: &mut [u16]) {
    let mut rank = rank as u64;
    for (ordinal, binomials) in ordinals.iter_mut().zip(&BINOMIALS[1..]).rev() {
        let found = binomials.partition_point(|sets| *sets <= rank) - 1;
        rank -= binomials[found];
        *ordinal = found as u16;
    }
}

/// Turns rising `ordinals` into those of the next rank.
#[inline(always)]
pub(super) fn step_to_next_rank(ordinals: &mut [u16]) {
    for index in 0..ordinals.len() {
        if ordinals.get(index + 1) != Some(&(ordinals[index] + 1)) {
            ordinals[index] += 1;
            return;
        }
        ordinals[index] = index as u16;
    }
}
